//! The engine's upcalls, as calls on a `dev.halley.engine.Host`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Instant;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::datatypes::SchemaRef;
use arrow::ffi::FFI_ArrowArray;
use halley_engine::{Host, boundary};
use halley_kernels::{Dispatcher, Result, SqlType, schema_of};
use jni::objects::{GlobalRef, JByteArray, JObject, JValue};
use jni::{JNIEnv, JavaVM};

use crate::allocator;
use crate::errors::{jni_error, upcall_error};

/// How often the JVM is asked whether the task was killed.
const CANCEL_POLL_MILLIS: u64 = 20;

pub struct JvmHost {
    vm: JavaVM,
    host: GlobalRef,
    started: Instant,
    next_poll_millis: AtomicU64,
    granted: AtomicUsize,
}

impl JvmHost {
    pub fn new(env: &JNIEnv, host: &JObject) -> jni::errors::Result<Self> {
        Ok(Self {
            vm: env.get_java_vm()?,
            host: env.new_global_ref(host)?,
            started: Instant::now(),
            next_poll_millis: AtomicU64::new(0),
            granted: AtomicUsize::new(0),
        })
    }

    /// One entry into the engine may make millions of upcalls, so each frees its local references.
    fn call<T>(
        &self,
        body: impl FnOnce(&mut JNIEnv, &JObject) -> jni::errors::Result<T>,
    ) -> Result<T> {
        let mut env = self.vm.get_env().map_err(jni_error)?;
        env.with_local_frame(4, |env| body(env, &self.host))
            .map_err(|error| upcall_error(&mut env, error))
    }
}

fn address_of(array: &mut FFI_ArrowArray) -> JValue<'static, 'static> {
    JValue::Long(std::ptr::from_mut(array) as i64)
}

fn int(value: usize) -> JValue<'static, 'static> {
    JValue::Int(value as i32)
}

impl Dispatcher for JvmHost {
    fn dispatch(&self, site: i64, inputs: RecordBatch, result: &SqlType) -> Result<ArrayRef> {
        let (mut input, mut output) = (boundary::export(&inputs)?, FFI_ArrowArray::empty());
        let arguments = [site.into(), address_of(&mut input), address_of(&mut output)];
        self.call(|env, host| env.call_method(host, "dispatch", "(JJJ)V", &arguments)?.v())?;
        let output = boundary::import(output, &schema_of(std::slice::from_ref(result)))?;
        Ok(Arc::clone(output.column(0)))
    }
}

impl Host for JvmHost {
    fn next_batch(&self, input: usize, schema: &SchemaRef) -> Result<Option<RecordBatch>> {
        let mut array = FFI_ArrowArray::empty();
        let arguments = [int(input), address_of(&mut array)];
        let found =
            self.call(|env, host| env.call_method(host, "nextBatch", "(IJ)Z", &arguments)?.z())?;
        found.then(|| boundary::import(array, schema)).transpose()
    }

    fn next_block(&self, input: usize) -> Result<Option<Vec<u8>>> {
        self.call(|env, host| {
            let block = env
                .call_method(host, "nextBlock", "(I)[B", &[int(input)])?
                .l()?;
            (!block.is_null())
                .then(|| env.convert_byte_array(JByteArray::from(block)))
                .transpose()
        })
    }

    fn read(&self, input: usize, parts: &mut [(u64, Vec<u8>)]) -> Result<()> {
        self.call(|env, host| {
            let count = parts.len() as i32;
            let positions = env.new_long_array(count)?;
            let views = env.new_object_array(count, "java/nio/ByteBuffer", JObject::null())?;
            for (i, (position, buffer)) in (0..).zip(parts) {
                env.set_long_array_region(&positions, i, &[*position as i64])?;
                // SAFETY: the JVM uses the view only during this call, while `buffer` is borrowed.
                let view =
                    unsafe { env.new_direct_byte_buffer(buffer.as_mut_ptr(), buffer.len())? };
                env.set_object_array_element(&views, i, env.auto_local(view))?;
            }
            let arguments = [int(input), (&positions).into(), (&views).into()];
            env.call_method(host, "read", "(I[J[Ljava/nio/ByteBuffer;)V", &arguments)?
                .v()
        })
    }

    fn ask(&self, input: usize, request: &[u8]) -> Result<Vec<u8>> {
        self.call(|env, host| {
            let request = env.byte_array_from_slice(request)?;
            let answer =
                env.call_method(host, "ask", "(I[B)[B", &[int(input), (&request).into()])?;
            env.convert_byte_array(JByteArray::from(answer.l()?))
        })
    }

    fn share(&self) -> Result<usize> {
        let share =
            self.call(|env, host| env.call_method(host, "share", "()J", &[])?.j())? as usize;
        if self.granted.load(Ordering::Relaxed) > share / 5 * 3 {
            allocator::memory_is_scarce();
        }
        Ok(share)
    }

    fn reserve(&self, bytes: usize, in_use: bool) -> Result<bool> {
        self.call(|env, host| {
            env.call_method(
                host,
                "reserve",
                "(JZ)Z",
                &[(bytes as i64).into(), in_use.into()],
            )?
            .z()
        })
        .inspect(|&is_granted| {
            self.granted
                .fetch_add(if is_granted { bytes } else { 0 }, Ordering::Relaxed);
        })
    }

    fn release(&self, bytes: usize) {
        self.granted.fetch_sub(bytes, Ordering::Relaxed);
        // The JVM takes back whatever is still reserved when the run closes.
        let _ = self.call(|env, host| {
            env.call_method(host, "release", "(J)V", &[(bytes as i64).into()])?
                .v()
        });
    }

    fn check_cancelled(&self) -> Result<()> {
        let now = self.started.elapsed().as_millis() as u64;
        if now >= self.next_poll_millis.load(Ordering::Relaxed) {
            self.call(|env, host| env.call_method(host, "checkCancelled", "()V", &[])?.v())?;
            self.next_poll_millis
                .store(now + CANCEL_POLL_MILLIS, Ordering::Relaxed);
        }
        Ok(())
    }
}
