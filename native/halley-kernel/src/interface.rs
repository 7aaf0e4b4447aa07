//! The C interface between Halley and a library, which [`library!`](crate::library!) exports.
//!
//! It passes only Arrow's C Data structs, so either side may change its Rust and its Arrow.

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use arrow::array::make_array;
use arrow::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type, to_ffi};

use crate::library::{Error, Library};

pub const VERSION: u32 = 1;

#[repr(C)]
pub struct Call {
    /// Counted over all kernels of the manifest.
    overload: usize,
    rows: usize,
    /// One for each argument, of `rows` values or of one. The library takes them over.
    arguments: *mut FFI_ArrowArray,
    result: *mut FFI_ArrowArray,
    result_type: *mut FFI_ArrowSchema,
    /// Zeroed room for the message of an error, in UTF-8.
    message: *mut u8,
    message_room: usize,
}

/// Null if the declarations panic.
pub fn manifest(library: &'static LazyLock<Library>) -> *const c_char {
    catch_unwind(AssertUnwindSafe(|| library.manifest.as_ptr())).unwrap_or(std::ptr::null())
}

/// Returns 0 with a result, or 1 with a message.
///
/// # Safety
/// The call is as its fields describe it.
pub unsafe fn call(library: &LazyLock<Library>, call: &mut Call) -> u32 {
    // SAFETY: the caller's promise.
    let message = match catch_unwind(AssertUnwindSafe(|| unsafe { run(library, call) })) {
        Ok(Ok(())) => return 0,
        Ok(Err(error)) => error.to_string(),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            format!("it panicked: {}", text.unwrap_or_default())
        }
    };
    let length = message.len().min(call.message_room);
    // SAFETY: there is that much room.
    unsafe { call.message.copy_from(message.as_ptr(), length) };
    1
}

unsafe fn run(library: &Library, call: &Call) -> Result<(), Error> {
    let overload = &library.overloads[call.overload];
    let mut arguments = Vec::new();
    for (position, sql_type) in overload.arguments.iter().enumerate() {
        // SAFETY: Halley gives an array of each type that the manifest names.
        let data = unsafe {
            let array = FFI_ArrowArray::from_raw(call.arguments.add(position));
            from_ffi_and_data_type(array, sql_type.arrow())?
        };
        arguments.push(make_array(data));
    }
    let (result, result_type) = to_ffi(&(overload.run)(call.rows, &arguments)?.to_data())?;
    // SAFETY: both point to empty structs.
    unsafe {
        call.result.write(result);
        call.result_type.write(result_type);
    }
    Ok(())
}
