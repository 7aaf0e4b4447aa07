//! Java's primitive numbers, so that one rule serves every width.

use std::fmt::Display;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Rem, Sub};
use std::str::FromStr;

use crate::declare::*;

pub trait Integer:
    Native
    + Ord
    + Display
    + Into<i64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const MARKER: Marker<Self>;
    const BITS: u32;
    const MIN: Self;
    const MAX: Self;

    /// Keeps the low bits.
    fn wrap(value: i64) -> Self;

    #[inline]
    fn long(self) -> i64 {
        self.into()
    }

    #[inline]
    fn exact(value: i64) -> Option<Self> {
        Some(Self::wrap(value)).filter(|narrow| narrow.long() == value)
    }

    /// Java's cast: it saturates to int or long, and only then drops high bits.
    #[inline]
    fn truncate(value: f64) -> Self {
        Self::wrap(if Self::BITS == 64 {
            value as i64
        } else {
            i64::from(value as i32)
        })
    }
}

pub trait Float:
    Native
    + FromStr
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
{
    const MARKER: Marker<Self>;
    /// The bits of the significand, the hidden one included.
    const PRECISION: u32;
    const NAN: Self;

    fn narrow(value: f64) -> Self;
    fn from_long(value: i64) -> Self;

    #[inline]
    fn double(self) -> f64 {
        self.into()
    }

    /// Java's one NaN for every NaN, and 0.0 for -0.0.
    #[inline]
    fn normalized(self) -> Self {
        if self.double().is_nan() {
            Self::NAN
        } else {
            self + Self::ZERO
        }
    }
}

macro_rules! integers {
    ($($native:ty => $marker:expr),*) => {$(
        impl Integer for $native {
            const MARKER: Marker<Self> = $marker;
            const BITS: u32 = <$native>::BITS;
            const MIN: Self = <$native>::MIN;
            const MAX: Self = <$native>::MAX;

            #[inline]
            fn wrap(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}
integers!(i8 => BYTE, i16 => SHORT, i32 => INT, i64 => LONG);

macro_rules! floats {
    ($($native:ty => $marker:expr, $nan:expr);*) => {$(
        impl Float for $native {
            const MARKER: Marker<Self> = $marker;
            const PRECISION: u32 = <$native>::MANTISSA_DIGITS;
            const NAN: Self = <$native>::from_bits($nan);

            #[inline]
            fn narrow(value: f64) -> Self {
                value as Self
            }

            #[inline]
            fn from_long(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}
floats!(f32 => FLOAT, 0x7fc0_0000; f64 => DOUBLE, 0x7ff8_0000_0000_0000);

/// What a generic function gives for byte, short, int and long, end to end.
macro_rules! each_integer {
    ($declare:ident $(::<$other:ty>)?) => {
        [$declare::<$($other,)? i8>(), $declare::<$($other,)? i16>(), $declare::<$($other,)? i32>(), $declare::<$($other,)? i64>()]
            .into_iter()
            .flatten()
    };
}

/// What a generic function gives for float and double, end to end.
macro_rules! each_float {
    ($declare:ident $(::<$other:ty>)?) => {
        [$declare::<$($other,)? f32>(), $declare::<$($other,)? f64>()].into_iter().flatten()
    };
}

pub(crate) use {each_float, each_integer};

/// `ARITHMETIC_OVERFLOW`. `alternative` names the function that would give null, or is empty.
#[cold]
pub fn overflow(message: &str, alternative: &str) -> Error {
    let advice = match alternative {
        "" => String::new(),
        name => format!(" Use '{name}' to tolerate overflow and return NULL instead."),
    };
    let error = SparkError::arithmetic("ARITHMETIC_OVERFLOW").with("message", message);
    error
        .with("alternative", advice)
        .with_ansi_setting("config")
        .into()
}
