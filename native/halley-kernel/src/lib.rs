//! Turns Rust functions into a library of kernels that Halley's serdes can call.
//!
//! ```
//! use halley_kernel::{Kernel, library};
//!
//! fn shout(text: &str, times: i32) -> String {
//!     text.to_uppercase().repeat(times.max(0) as usize)
//! }
//!
//! library!("com.example.Loud", [Kernel::row("shout", shout)]);
//! ```

#[cfg(panic = "abort")]
compile_error!("a kernel's panic must unwind, or it would end the JVM");

#[cfg(feature = "datafusion")]
mod datafusion;
mod export;
#[doc(hidden)]
pub mod interface;
mod library;
mod row;
mod types;

pub use arrow;

pub use self::export::export;
pub use self::library::{Error, Kernel, Library};
pub use self::row::{Argument, Output, RowFunction};
pub use self::types::{Date, Timestamp, TimestampNtz, Type};

/// Declares a crate's kernels, as `LIBRARY` and through the C interface. The name is that of the
/// Java class that is to hold their constants. Kernels with one name are its overloads.
#[macro_export]
macro_rules! library {
    ($class:expr, $kernels:expr) => {
        pub static LIBRARY: ::std::sync::LazyLock<$crate::Library> =
            ::std::sync::LazyLock::new(|| {
                $crate::Library::new($class, env!("CARGO_CRATE_NAME"), $kernels)
            });

        #[unsafe(no_mangle)]
        extern "C" fn halley_interface() -> u32 {
            $crate::interface::VERSION
        }

        #[unsafe(no_mangle)]
        extern "C" fn halley_manifest() -> *const ::std::ffi::c_char {
            $crate::interface::manifest(&LIBRARY)
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn halley_call(call: *mut $crate::interface::Call) -> u32 {
            // SAFETY: Halley follows the version of the interface that it was told.
            unsafe { $crate::interface::call(&LIBRARY, &mut *call) }
        }
    };
}
