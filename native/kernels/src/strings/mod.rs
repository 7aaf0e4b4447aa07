//! Functions on strings and binaries. A string is any bytes; [`utf8`] says how Spark reads them.

mod batch;
mod building;
mod case;
mod characters;
mod charsets;
mod encodings;
pub mod java_float;
mod json;
mod json_reader;
mod json_tuple;
mod like;
mod matching;
mod padding;
mod printf;
mod radix;
mod regexp;
mod regexp_set;
mod search;
mod short;
mod slices;
mod tables;
mod to_json;
mod url;
mod url_layout;
mod url_parts;
pub(crate) mod utf8;

pub(crate) use self::{
    batch::{build, texts},
    building::append,
};
use crate::declare::{Kernel, Result, SparkError};

pub(crate) fn kernels() -> Vec<Kernel> {
    let families = [
        building::kernels(),
        case::kernels(),
        characters::kernels(),
        charsets::kernels(),
        encodings::kernels(),
        json::kernels(),
        json_tuple::kernels(),
        like::kernels(),
        matching::kernels(),
        padding::kernels(),
        printf::kernels(),
        radix::kernels(),
        regexp::kernels(),
        search::kernels(),
        slices::kernels(),
        to_json::kernels(),
        url::kernels(),
        url_parts::kernels(),
    ];
    families.into_iter().flatten().collect()
}

fn illegal_argument(condition: &'static str) -> SparkError {
    SparkError::new("SparkIllegalArgumentException", condition)
}

/// Refuses a result that no Java array holds, or the task's room, before memory is spent on it.
fn check_size(bytes: usize) -> Result<()> {
    match i32::try_from(bytes) {
        Ok(_) => crate::size::check_value(bytes),
        Err(_) => Err(SparkError::java("java.lang.ArithmeticException", "integer overflow").into()),
    }
}

/// What a rule appends to an empty vector.
#[cfg(test)]
fn written<R>(rule: impl FnOnce(&mut Vec<u8>) -> R) -> String {
    let mut out = Vec::new();
    rule(&mut out);
    String::from_utf8(out).unwrap()
}
