//! The entry points that make blocks for the JVM to keep.

use arrow::ffi::FFI_ArrowArray;
use halley_kernels::Result;
use jni::JNIEnv;
use jni::objects::{JByteArray, JClass, JIntArray, JObject, JObjectArray};
use jni::sys::{jint, jlong};

use crate::errors::{guarded, jni_error};

/// # Safety
/// `address` is a filled `ArrowArray`.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_halley_engine_Native_encodeColumns<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    types: JByteArray<'a>,
    address: jlong,
    ends: JIntArray<'a>,
) -> JObjectArray<'a> {
    // SAFETY: the caller's promise.
    let batch = unsafe { FFI_ArrowArray::from_raw(address as *mut _) };
    guarded(&mut env, &class, |env| {
        let types = env.convert_byte_array(types).map_err(jni_error)?;
        let mut rows = vec![0; env.get_array_length(&ends).map_err(jni_error)? as usize];
        env.get_int_array_region(ends, 0, &mut rows)
            .map_err(jni_error)?;
        arrays(env, &halley_engine::encode_columns(&types, batch, &rows)?)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_halley_engine_Native_splitBlock<'a>(
    mut env: JNIEnv<'a>,
    class: JClass<'a>,
    types: JByteArray<'a>,
    block: JByteArray<'a>,
    rows: jint,
) -> JObjectArray<'a> {
    guarded(&mut env, &class, |env| {
        let types = env.convert_byte_array(types).map_err(jni_error)?;
        let block = env.convert_byte_array(block).map_err(jni_error)?;
        arrays(
            env,
            &halley_engine::split_block(&types, &block, rows as u32)?,
        )
    })
}

fn arrays<'a>(env: &mut JNIEnv<'a>, blocks: &[Vec<u8>]) -> Result<JObjectArray<'a>> {
    let all = env
        .new_object_array(blocks.len() as jint, "[B", JObject::null())
        .map_err(jni_error)?;
    for (position, block) in (0..).zip(blocks) {
        let bytes = env.byte_array_from_slice(block).map_err(jni_error)?;
        env.set_object_array_element(&all, position, &bytes)
            .and_then(|()| env.delete_local_ref(bytes))
            .map_err(jni_error)?;
    }
    Ok(all)
}
