//! The entry points behind `dev.halley.engine.Native`.

mod allocator;
mod blocks;
mod errors;
mod floats;
mod host;
mod writing;

use std::ffi::c_void;
use std::sync::Arc;

use arrow::ffi::FFI_ArrowArray;
use halley_engine::{Execution, boundary};
use jni::objects::{JByteArray, JClass, JLongArray, JObject, JString};
use jni::sys::{JNI_ERR, JNI_VERSION_1_8, jboolean, jint, jlong};
use jni::{JNIEnv, JavaVM};

use crate::errors::{guarded, jni_error};
use crate::host::JvmHost;

#[unsafe(no_mangle)]
extern "system" fn JNI_OnLoad(vm: JavaVM, _: *mut c_void) -> jint {
    allocator::start();
    vm.get_env()
        .and_then(|mut env| floats::follow(&mut env))
        .map_or(JNI_ERR, |()| JNI_VERSION_1_8)
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_follow(_: JNIEnv, _: JClass, variations: jlong) {
    halley_kernels::variations::follow(variations.cast_unsigned());
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_manifest<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
) -> JString<'a> {
    guarded(&mut env, &class, |env| {
        env.new_string(halley_kernels::manifest_json())
            .map_err(jni_error)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_loadLibrary<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    path: JString<'a>,
    owner: JString<'a>,
    fingerprint: JString<'a>,
) -> JString<'a> {
    guarded(&mut env, &class, |env| {
        let mut text = |java| env.get_string(java).map(String::from).map_err(jni_error);
        let (path, owner, fingerprint) = (text(&path)?, text(&owner)?, text(&fingerprint)?);
        let manifest = halley_kernels::load_library(&path, &owner, &fingerprint)?;
        env.new_string(manifest).map_err(jni_error)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_canFail<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    expression: JByteArray<'a>,
) -> jboolean {
    guarded(&mut env, &class, |env| {
        let expression = env.convert_byte_array(expression).map_err(jni_error)?;
        Ok(halley_engine::can_fail(&expression)?.into())
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_misfit<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    conversion: JByteArray<'a>,
) -> JString<'a> {
    guarded(&mut env, &class, |env| {
        let conversion = env.convert_byte_array(conversion).map_err(jni_error)?;
        halley_engine::misfit(&conversion)?.map_or(Ok(JString::default()), |why| {
            env.new_string(why).map_err(jni_error)
        })
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_broadcastBytes(_: JNIEnv, _: JClass) -> jlong {
    halley_engine::broadcast_bytes() as jlong
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_start<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    plan: JByteArray<'a>,
    task: JByteArray<'a>,
    host: JObject<'a>,
) -> jlong {
    guarded(&mut env, &class, |env| {
        let plan = env.convert_byte_array(plan).map_err(jni_error)?;
        let task = env.convert_byte_array(task).map_err(jni_error)?;
        let host = JvmHost::new(env, &host).map_err(jni_error)?;
        let execution = Execution::start(&plan, &task, Arc::new(host))?;
        allocator::run_has_started();
        Ok(Box::into_raw(Box::new(execution)) as jlong)
    })
}

/// # Safety
/// `handle` came from `start` and is not finished or in use, and `address` is an empty `ArrowArray`.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_next<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    handle: jlong,
    address: jlong,
) -> jboolean {
    guarded(&mut env, &class, |_| {
        // SAFETY: the caller's promise.
        let execution = unsafe { &mut *(handle as *mut Execution) };
        let Some(batch) = execution.next_batch()? else {
            return Ok(false.into());
        };
        // SAFETY: the caller's promise.
        unsafe { (address as *mut FFI_ArrowArray).write(boundary::export(&batch)?) };
        Ok(true.into())
    })
}

/// # Safety
/// `handle` came from `start`, and is never used again.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_finish<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    handle: jlong,
) -> JLongArray<'a> {
    guarded(&mut env, &class, |env| {
        // SAFETY: the caller's promise.
        let execution = unsafe { Box::from_raw(handle as *mut Execution) };
        let counters: Vec<_> = execution
            .finish()
            .into_iter()
            .map(|value| value as jlong)
            .collect();
        allocator::run_has_ended();
        let array = env
            .new_long_array(counters.len() as i32)
            .map_err(jni_error)?;
        env.set_long_array_region(&array, 0, &counters)
            .map_err(jni_error)?;
        Ok(array)
    })
}
