//! Carries failures across JNI in both directions. No panic unwinds into the JVM.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use halley_kernels::{Error, Result, SparkError};
use jni::JNIEnv;
use jni::objects::{GlobalRef, JClass, JObject, JThrowable};

/// An exception from an upcall, on its way back to the JVM unchanged.
#[derive(Debug)]
struct Thrown(GlobalRef);

impl fmt::Display for Thrown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an exception in the JVM")
    }
}

impl std::error::Error for Thrown {}

pub fn jni_error(error: jni::errors::Error) -> Error {
    Error::Host(Box::new(error))
}

/// The error for a failed upcall. It takes over the pending exception, so that JNI works again.
pub fn upcall_error(env: &mut JNIEnv, error: jni::errors::Error) -> Error {
    let pending = env.exception_occurred().and_then(|exception| {
        env.exception_clear()?;
        let exception = env.auto_local(exception);
        env.new_global_ref(&exception)
    });
    match pending {
        Ok(exception) if !exception.is_null() => Error::Host(Box::new(Thrown(exception))),
        _ => jni_error(error),
    }
}

/// Runs an entry point. When it fails, an exception is pending and the value is ignored.
pub fn guarded<'a, T: Default>(
    env: &mut JNIEnv<'a>,
    class: &JClass,
    body: impl FnOnce(&mut JNIEnv<'a>) -> Result<T>,
) -> T {
    let error = match catch_unwind(AssertUnwindSafe(|| body(env))) {
        Ok(Ok(value)) => return value,
        Ok(Err(error)) => error,
        Err(panic) => {
            Error::Execution(format!("Halley's engine panicked: {}", message_of(&*panic)))
        }
    };
    // If raising fails, the JVM has an exception of its own pending, such as being out of memory.
    if !env.exception_check().unwrap_or(false) {
        let _ = raise(env, class, &error);
    }
    T::default()
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned
        .or_else(|| panic.downcast_ref::<&str>().copied())
        .unwrap_or("no message")
}

fn raise(env: &mut JNIEnv, class: &JClass, error: &Error) -> jni::errors::Result<()> {
    if let Error::Spark(spark) = error {
        let exception = spark_exception(env, class, spark)?;
        return env.throw(JThrowable::from(exception));
    }
    let first: &(dyn std::error::Error + 'static) = error;
    for cause in std::iter::successors(Some(first), |cause| cause.source()) {
        if let Some(Thrown(exception)) = cause.downcast_ref() {
            return env.throw(<&JThrowable>::from(exception.as_obj()));
        }
    }
    env.throw_new("dev/halley/engine/EngineException", error.to_string())
}

fn spark_exception<'a>(
    env: &mut JNIEnv<'a>,
    class: &JClass,
    error: &SparkError,
) -> jni::errors::Result<JObject<'a>> {
    let texts: Vec<&str> = error
        .parameters
        .iter()
        .flat_map(|(key, value)| [&**key, &**value])
        .collect();
    let parameters =
        env.new_object_array(texts.len() as i32, "java/lang/String", JObject::null())?;
    for (i, text) in texts.into_iter().enumerate() {
        env.set_object_array_element(&parameters, i as i32, env.new_string(text)?)?;
    }
    let (error_class, condition) = (
        env.new_string(error.class)?,
        env.new_string(error.condition)?,
    );
    env.call_static_method(
        class,
        "sparkError",
        "(Ljava/lang/String;Ljava/lang/String;[Ljava/lang/String;J)Ljava/lang/Throwable;",
        &[
            (&error_class).into(),
            (&condition).into(),
            (&parameters).into(),
            error.origin.into(),
        ],
    )?
    .l()
}
