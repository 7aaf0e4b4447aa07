//! The entry points that encode a Parquet file. A handle came from `startFile`, is in use by no other
//! thread, and has not been to `dropFile`.

use arrow::ffi::FFI_ArrowArray;
use halley_engine::FileEncoder;
use halley_kernels::Result;
use jni::JNIEnv;
use jni::objects::{JByteArray, JClass};
use jni::sys::{jint, jlong};

use crate::allocator;
use crate::errors::{guarded, jni_error};

/// # Safety
/// The module's promise about `handle`.
unsafe fn with_file<'a, T: Default>(
    mut env: JNIEnv<'a>,
    class: &JClass,
    handle: jlong,
    body: impl FnOnce(&mut JNIEnv<'a>, &mut FileEncoder) -> Result<T>,
) -> T {
    // SAFETY: the caller's promise.
    let file = unsafe { &mut *(handle as *mut FileEncoder) };
    guarded(&mut env, class, |env| body(env, file))
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_startFile<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    encoding: JByteArray<'a>,
) -> jlong {
    guarded(&mut env, &class, |env| {
        let file = FileEncoder::start(&env.convert_byte_array(encoding).map_err(jni_error)?)?;
        allocator::run_has_started();
        Ok(Box::into_raw(Box::new(file)) as jlong)
    })
}

/// # Safety
/// The module's promise, and `address` is a filled `ArrowArray`.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_encode<'a>(
    env: JNIEnv<'a>,
    class: JClass<'a>,
    handle: jlong,
    address: jlong,
    start: jint,
    rows: jint,
) -> jlong {
    // SAFETY: the caller's promise.
    unsafe {
        let batch = FFI_ArrowArray::from_raw(address as *mut _);
        with_file(env, &class, handle, |_, file| {
            file.encode(batch, start as usize, rows as usize)?;
            Ok(file.held_bytes() as jlong)
        })
    }
}

/// # Safety
/// The module's promise.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_encodedBytes<'a>(
    env: JNIEnv<'a>,
    class: JClass<'a>,
    handle: jlong,
) -> jlong {
    // SAFETY: the caller's promise.
    unsafe { with_file(env, &class, handle, |_, file| Ok(file.encoded_bytes() as _)) }
}

/// # Safety
/// The module's promise.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_endRowGroup<'a>(
    env: JNIEnv<'a>,
    class: JClass<'a>,
    handle: jlong,
) {
    // SAFETY: the caller's promise.
    unsafe { with_file(env, &class, handle, |_, file| file.end_row_group()) }
}

/// # Safety
/// The module's promise.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_finishFile<'a>(
    env: JNIEnv<'a>,
    class: JClass<'a>,
    handle: jlong,
) -> JByteArray<'a> {
    // SAFETY: the caller's promise.
    unsafe {
        with_file(env, &class, handle, |env, file| {
            let end = file.finish()?;
            env.byte_array_from_slice(&end).map_err(jni_error)
        })
    }
}

/// # Safety
/// The module's promise.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_takeBytes<'a>(
    env: JNIEnv<'a>,
    class: JClass<'a>,
    handle: jlong,
) -> JByteArray<'a> {
    // SAFETY: the caller's promise.
    unsafe {
        with_file(env, &class, handle, |env, file| {
            file.take().map_or(Ok(JByteArray::default()), |bytes| {
                env.byte_array_from_slice(&bytes).map_err(jni_error)
            })
        })
    }
}

/// # Safety
/// The module's promise.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_dropFile(
    _: JNIEnv,
    _: JClass,
    handle: jlong,
) {
    // SAFETY: the caller's promise.
    drop(unsafe { Box::from_raw(handle as *mut FileEncoder) });
    allocator::run_has_ended();
}
