//! Dates, timestamps and intervals. A kernel that depends on a time zone takes the JVM's rules for
//! it as its last argument.

mod arithmetic;
mod calendar;
mod casts;
pub(crate) mod conversions;
mod fields;
mod format;
mod from_text;
pub(crate) mod iso;
mod parse;
mod reading;
mod spelling;
mod truncate;
mod zone;

pub(crate) use self::{casts::write_date, spelling::Spellings, zone::Zone};
use crate::declare::Kernel;

pub(crate) fn kernels() -> Vec<Kernel> {
    let families = [
        fields::kernels,
        arithmetic::kernels,
        truncate::kernels,
        conversions::kernels,
        casts::kernels,
        format::kernels,
        from_text::kernels,
        parse::kernels,
    ];
    families.iter().flat_map(|family| family()).collect()
}
