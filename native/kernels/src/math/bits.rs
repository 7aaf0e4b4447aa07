//! Operations on the bits of integers.

use crate::declare::*;
use crate::number::{Integer, each_integer};

pub fn kernels() -> impl Iterator<Item = Kernel> {
    // Like Rust's wrapping shifts, Java's use only the low bits of the distance.
    macro_rules! shift {
        ($name:literal, $method:ident, $int:ty, $long:ty) => {
            kernel(
                $name,
                [
                    row((INT, INT), INT).map(|value, by| (value as $int).$method(by as u32) as i32),
                    row((LONG, INT), LONG)
                        .map(|value, by| (value as $long).$method(by as u32) as i64),
                ],
            )
        };
    }
    each_integer!(integer).chain([
        kernel("bit_count", [row((BOOLEAN,), INT).map(i32::from)]),
        shift!("shift_left", wrapping_shl, i32, i64),
        shift!("shift_right", wrapping_shr, i32, i64),
        shift!("shift_right_unsigned", wrapping_shr, u32, u64),
    ])
}

fn integer<T: Integer>() -> [Kernel; 6] {
    let two = || row((T::MARKER, T::MARKER), T::MARKER);
    [
        kernel("bitwise_and", [two().map(T::bitand)]),
        kernel("bitwise_or", [two().map(T::bitor)]),
        kernel("bitwise_xor", [two().map(T::bitxor)]),
        kernel("bitwise_not", [row((T::MARKER,), T::MARKER).map(T::not)]),
        // Spark widens first, so a negative byte has the ones of a negative long.
        kernel(
            "bit_count",
            [row((T::MARKER,), INT).map(|value: T| value.long().count_ones() as i32)],
        ),
        kernel("bit_get", [row((T::MARKER, INT), BYTE).map(bit_get::<T>)]),
    ]
}

fn bit_get<T: Integer>(value: T, position: i32) -> Result<i8> {
    if (position as u32) < T::BITS {
        return Ok((value.long() >> position & 1) as i8);
    }
    let error = SparkError::new(
        "SparkIllegalArgumentException",
        "INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE",
    );
    let error = error
        .with("parameter", "`pos`")
        .with("functionName", "`bit_get`");
    Err(error
        .with("upper", T::BITS)
        .with("invalidValue", position)
        .into())
}
