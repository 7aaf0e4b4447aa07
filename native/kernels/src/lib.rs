//! Spark's functions over Arrow arrays, the evaluator that runs them, and the manifest of their
//! signatures.

pub mod aggregates;
mod arithmetic;
pub mod cast;
pub mod compare;
mod conditional;
pub mod decimal;
pub mod declare;
pub mod error;
pub mod hashes;
pub mod keys;
mod logic;
mod manifest;
mod math;
pub mod nested;
pub mod number;
mod numeral;
mod outside;
#[cfg(test)]
mod probe;
mod program;
pub mod records;
mod registry;
pub mod samples;
pub mod size;
pub mod strings;
pub mod time;
mod types;
pub mod unsafe_row;
mod values;
pub mod variations;
pub mod windows;

pub use error::{Error, Result, SparkError};
pub use manifest::{declining_kernels, fingerprint, kernel_names, manifest_json};
pub use outside::load_library;
pub use program::{Dispatcher, Env, Piece, Pieces, Program, RootCall, can_fail, misfit};
pub use registry::{Resolved, resolve};
pub use types::{SqlType, item_field, schema_of, struct_fields};
pub use values::array_of;

fn families() -> Vec<Vec<declare::Kernel>> {
    use declare::cheap;
    vec![
        aggregates::kernels(),
        cheap(arithmetic::kernels()),
        cast::kernels(),
        cheap(compare::kernels()),
        cheap(conditional::kernels()),
        hashes::kernels(),
        keys::kernels(),
        cheap(logic::kernels()),
        math::kernels(),
        nested::kernels(),
        records::kernels(),
        strings::kernels(),
        time::kernels(),
        windows::kernels(),
    ]
}
