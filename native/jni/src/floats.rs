//! Has a JVM before Java 19 print the floats whose digits only it knows.

use halley_kernels::strings::java_float::{OLDER_JVM, Printer};
use jni::errors::Result;
use jni::objects::{GlobalRef, JStaticMethodID, JString, JValue};
use jni::signature::ReturnType;
use jni::{JNIEnv, JavaVM};

/// Asks this JVM from now on, unless its digits are the shortest.
pub fn follow(env: &mut JNIEnv) -> Result<()> {
    let printer = JvmPrinter {
        vm: env.get_java_vm()?,
        double: ToString::of(env, "java/lang/Double", "(D)Ljava/lang/String;")?,
        float: ToString::of(env, "java/lang/Float", "(F)Ljava/lang/String;")?,
    };
    let mut sample = Vec::new();
    printer.double.write(env, 2e23.into(), &mut sample)?;
    if sample != b"2.0E23" {
        OLDER_JVM.get_or_init(|| Box::new(printer));
    }
    Ok(())
}

struct JvmPrinter {
    vm: JavaVM,
    double: ToString,
    float: ToString,
}

impl JvmPrinter {
    /// Only a JVM without memory fails here. That error stays pending, and fails the task.
    fn write(&self, method: &ToString, value: JValue, out: &mut Vec<u8>) {
        let written = self
            .vm
            .get_env()
            .and_then(|mut env| method.write(&mut env, value, out));
        written.expect("the JVM could not print a number");
    }
}

impl Printer for JvmPrinter {
    fn double(&self, value: f64, out: &mut Vec<u8>) {
        self.write(&self.double, value.into(), out);
    }

    fn float(&self, value: f32, out: &mut Vec<u8>) {
        self.write(&self.float, value.into(), out);
    }
}

struct ToString {
    class: GlobalRef,
    method: JStaticMethodID,
}

impl ToString {
    fn of(env: &mut JNIEnv, class: &str, signature: &str) -> Result<Self> {
        let class = env.find_class(class)?;
        Ok(Self {
            method: env.get_static_method_id(&class, "toString", signature)?,
            class: env.new_global_ref(class)?,
        })
    }

    fn write(&self, env: &mut JNIEnv, value: JValue, out: &mut Vec<u8>) -> Result<()> {
        // SAFETY: the method is this class's, takes one such value, and returns a string.
        unsafe {
            let text = env.call_static_method_unchecked(
                &self.class,
                self.method,
                ReturnType::Object,
                &[value.as_jni()],
            )?;
            let text = env.auto_local(JString::from(text.l()?));
            out.extend(env.get_string_unchecked(&text)?.to_bytes());
        }
        Ok(())
    }
}
