//! Kernels that are right, and one that goes wrong in each way.

use std::sync::Arc;

use halley_kernel::arrow::array::{Array, ArrayRef, AsArray, Int64Array};
use halley_kernel::arrow::datatypes::Int32Type;
use halley_kernel::{Date, Error, Kernel, Timestamp, Type, library};

library!(
    "com.example.outside.OutsideKernels",
    [
        Kernel::row("root", f64::sqrt),
        Kernel::row("label", label),
        Kernel::row("noon", |Date(day)| Timestamp(
            (i64::from(day) * 24 + 12).wrapping_mul(3_600_000_000)
        )),
        Kernel::arrays("same", [texts()], texts(), |_, lists| Ok(Arc::clone(
            &lists[0]
        ))),
        Kernel::arrays("faulty", [Type::Int], Type::Int, faulty),
    ]
);

fn label(text: &str, number: Option<i64>) -> Option<String> {
    (!text.is_empty()).then(|| format!("{text}:{}", number.unwrap_or(-1)))
}

fn texts() -> Type {
    Type::Array(Type::String.into())
}

fn faulty(rows: usize, arguments: &[ArrayRef]) -> Result<ArrayRef, Error> {
    match arguments[0].as_primitive::<Int32Type>().value(0) {
        1 => Err("one is refused".into()),
        2 => panic!("two is too many"),
        3 => Ok(Arc::new(Int64Array::new_null(rows))),
        4 => Ok(arguments[0].slice(0, rows - 1)),
        _ => Ok(Arc::clone(&arguments[0])),
    }
}
