//! One call through the C interface, and the checks of what goes in and what comes out.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BinaryViewArray, ListArray, make_array};
use arrow::datatypes::{DataType, TimeUnit};
use arrow::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};

use crate::declare::{Args, Call};
use crate::strings::utf8;
use crate::{Result, SqlType, exec_err};

pub type Entry = unsafe extern "C" fn(*mut Exchange) -> u32;

/// `halley_kernel::interface::Call`, in version 1.
#[repr(C)]
pub struct Exchange {
    overload: usize,
    rows: usize,
    arguments: *mut FFI_ArrowArray,
    result: *mut FFI_ArrowArray,
    result_type: *mut FFI_ArrowSchema,
    message: *mut u8,
    message_room: usize,
}

#[derive(Clone)]
pub struct Overload {
    entry: Entry,
    number: usize,
    kernel: Arc<str>,
}

impl Overload {
    pub fn new(entry: Entry, number: usize, kernel: &str) -> Self {
        let kernel = kernel.into();
        Self {
            entry,
            number,
            kernel,
        }
    }

    pub fn run(&self, call: &Call, args: &Args) -> Result<ArrayRef> {
        let mut arguments = Vec::new();
        for (value, sql_type) in args.values.iter().zip(&call.arguments) {
            let array = value.to_array(if value.is_scalar() { 1 } else { args.rows })?;
            arguments.push(FFI_ArrowArray::new(
                &as_java_sees(array, sql_type)?.to_data(),
            ));
        }
        let (mut result, mut result_type) = (FFI_ArrowArray::empty(), FFI_ArrowSchema::empty());
        let (kernel, mut message) = (&self.kernel, [0; 2000]);
        let mut exchange = Exchange {
            overload: self.number,
            rows: args.rows,
            arguments: arguments.as_mut_ptr(),
            result: &raw mut result,
            result_type: &raw mut result_type,
            message: message.as_mut_ptr(),
            message_room: message.len(),
        };
        // SAFETY: the arguments have the overload's types, and every pointer outlives the call.
        if unsafe { (self.entry)(&raw mut exchange) } != 0 {
            let message = String::from_utf8_lossy(&message);
            return exec_err!(
                "the kernel {kernel} failed: {}",
                message.trim_end_matches('\0')
            );
        }
        let (given, wanted) = (DataType::try_from(&result_type)?, &call.result);
        if !stands_for(&given, wanted) {
            return exec_err!("the kernel {kernel} gave {given}, and declares {wanted}");
        }
        if result.len() != args.rows {
            let (values, rows) = (result.len(), args.rows);
            return exec_err!("the kernel {kernel} gave {values} values for {rows} rows");
        }
        // SAFETY: that type has the layout of the engine's.
        Ok(make_array(unsafe {
            from_ffi_and_data_type(result, wanted.arrow())
        }?))
    }
}

/// Whether this is the interface's type for the Spark type. Each is laid out as the engine's.
fn stands_for(given: &DataType, wanted: &SqlType) -> bool {
    match (given, wanted) {
        (DataType::List(item), SqlType::Array(element)) => stands_for(item.data_type(), element),
        (DataType::Timestamp(TimeUnit::Microsecond, zone), _) => match zone {
            Some(_) => *wanted == SqlType::Timestamp,
            None => *wanted == SqlType::TimestampNtz,
        },
        (_, SqlType::String) => *given == DataType::Utf8View,
        (_, SqlType::Date) => *given == DataType::Date32,
        (_, SqlType::Timestamp | SqlType::TimestampNtz) => false,
        _ => *given == wanted.arrow(),
    }
}

/// Spark's strings need not be UTF-8. A kernel gets what a JVM function would.
fn as_java_sees(array: ArrayRef, sql_type: &SqlType) -> Result<ArrayRef> {
    Ok(match sql_type {
        SqlType::String => {
            let texts = array.as_binary_view();
            let is_text = |bytes: &[u8]| bytes.is_ascii() || str::from_utf8(bytes).is_ok();
            if texts.bytes_iter().all(is_text) {
                return Ok(array);
            }
            let mended = |bytes| utf8::decode(bytes).into_owned().into_bytes();
            Arc::new(BinaryViewArray::from_iter(
                texts.iter().map(|text| text.map(mended)),
            ))
        }
        SqlType::Array(element) => {
            let (field, offsets, items, nulls) = array.as_list::<i32>().clone().into_parts();
            let items = as_java_sees(items, element)?;
            Arc::new(ListArray::try_new(field, offsets, items, nulls)?)
        }
        _ => array,
    })
}
