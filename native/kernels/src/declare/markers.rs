//! The types of a typed row: what each is called in a signature, and how it is read and written.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BinaryViewArray, BooleanArray, PrimitiveArray};
use arrow::buffer::{BooleanBuffer, NullBuffer, ScalarBuffer};
use arrow::datatypes::{
    ArrowNativeTypeOp, ArrowPrimitiveType, DataType, Decimal128Type, Float32Type, Float64Type,
    Int8Type, Int16Type, Int32Type, Int64Type,
};

use super::{Datum, SqlType};

pub const BOOLEAN: Marker<bool> = Marker::new("boolean");
pub const BYTE: Marker<i8> = Marker::new("byte");
pub const SHORT: Marker<i16> = Marker::new("short");
pub const INT: Marker<i32> = Marker::new("int");
pub const LONG: Marker<i64> = Marker::new("long");
pub const FLOAT: Marker<f32> = Marker::new("float");
pub const DOUBLE: Marker<f64> = Marker::new("double");
/// The unscaled value of a decimal of any width. A result must fit the call's precision.
pub const DECIMAL: Marker<Unscaled> = Marker::new("decimal");
pub const SMALL_DECIMAL: Marker<i64> = Marker::new("decimal(..18)");
pub const STRING: Marker<Bytes> = Marker::new("string");
pub const COLLATED_STRING: Marker<Bytes> = Marker::new("collated_string");
pub const BINARY: Marker<Bytes> = Marker::new("binary");
pub const DATE: Marker<i32> = Marker::new("date");
pub const TIMESTAMP: Marker<i64> = Marker::new("timestamp");
pub const TIMESTAMP_NTZ: Marker<i64> = Marker::new("timestamp_ntz");
pub const TIME: Marker<i64> = Marker::new("time");
pub const YEAR_MONTH_INTERVAL: Marker<i32> = Marker::new("year_month_interval");
pub const DAY_TIME_INTERVAL: Marker<i64> = Marker::new("day_time_interval");

/// A time zone's rules. See `time/zone.rs`.
pub const ZONE: Marker<Bytes> = Marker::new("zone").constant();
/// A list of texts. See `strings/tables.rs`.
pub const TEXTS: Marker<Bytes> = Marker::new("texts").constant();
/// A regular expression, translated to Rust's syntax.
pub const REGEX: Marker<Bytes> = Marker::new("regex").constant();

/// A SQL type that is held as `T`. Types with one layout share one compiled loop.
#[derive(Clone, Copy)]
pub struct Marker<T> {
    pub token: &'static str,
    constant: bool,
    layout: PhantomData<T>,
}

/// Read as `&[u8]`, and written by appending to a `Vec<u8>`.
#[derive(Clone, Copy)]
pub struct Bytes;

/// Read and written as `i128`.
#[derive(Clone, Copy)]
pub struct Unscaled;

impl<T> Marker<T> {
    const fn new(token: &'static str) -> Self {
        Self {
            token,
            constant: false,
            layout: PhantomData,
        }
    }

    /// An argument that must be a constant, for the row's set-up step to read.
    pub const fn constant(mut self) -> Self {
        self.constant = true;
        self
    }

    pub(super) fn parameter(&self) -> String {
        format!(
            "{}{}",
            if self.constant { "const " } else { "" },
            self.token
        )
    }
}

/// A number as the engine stores it.
pub trait Native: ArrowNativeTypeOp + Debug {
    type Arrow: ArrowPrimitiveType<Native = Self>;

    fn values(array: &ArrayRef) -> &ScalarBuffer<Self> {
        array.as_primitive::<Self::Arrow>().values()
    }

    fn array(values: Vec<Self>, nulls: Option<NullBuffer>) -> ArrayRef {
        Arc::new(PrimitiveArray::<Self::Arrow>::new(values.into(), nulls))
    }
}

macro_rules! natives {
    ($($native:ty => $arrow:ty),*) => { $(impl Native for $native { type Arrow = $arrow; })* };
}
natives!(i8 => Int8Type, i16 => Int16Type, i32 => Int32Type, i64 => Int64Type);
natives!(i128 => Decimal128Type, f32 => Float32Type, f64 => Float64Type);

/// How the values of an argument are read.
pub trait Input: Copy + Send + Sync + 'static {
    type Value<'a>;
    type Reader<'a>;

    fn reader(datum: &Datum, rows: usize) -> Self::Reader<'_>;
    fn get<'a>(reader: &Self::Reader<'a>, row: usize) -> Self::Value<'a>;
    fn first(array: &ArrayRef) -> Self::Value<'_>;
}

/// How fixed-width results become an array.
pub trait Output: 'static {
    type Value: Copy + Default;

    fn finish(values: Vec<Self::Value>, nulls: Option<NullBuffer>, result: &SqlType) -> ArrayRef;
}

impl<T: Native> Input for Marker<T> {
    type Value<'a> = T;
    type Reader<'a> = ScalarBuffer<T>;

    /// A constant is spread out, so that one loop serves every mix of shapes and still vectorises.
    fn reader(datum: &Datum, rows: usize) -> ScalarBuffer<T> {
        match datum {
            Datum::Scalar(value) => vec![Self::first(value); rows].into(),
            _ => T::values(datum.inner()).clone(),
        }
    }

    #[inline(always)]
    fn get<'a>(reader: &Self::Reader<'a>, row: usize) -> Self::Value<'a> {
        reader[row]
    }

    fn first(array: &ArrayRef) -> T {
        T::values(array)[0]
    }
}

impl<T: Native> Output for Marker<T> {
    type Value = T;

    fn finish(values: Vec<T>, nulls: Option<NullBuffer>, _: &SqlType) -> ArrayRef {
        T::array(values, nulls)
    }
}

impl Input for Marker<Unscaled> {
    type Value<'a> = i128;
    type Reader<'a> = ScalarBuffer<i128>;

    fn reader(datum: &Datum, rows: usize) -> ScalarBuffer<i128> {
        match datum {
            Datum::Scalar(value) => vec![Self::first(value); rows].into(),
            Datum::Array(array) if array.data_type() == &DataType::Int64 => i64::values(array)
                .iter()
                .map(|value| i128::from(*value))
                .collect(),
            _ => i128::values(datum.inner()).clone(),
        }
    }

    #[inline(always)]
    fn get<'a>(reader: &Self::Reader<'a>, row: usize) -> Self::Value<'a> {
        reader[row]
    }

    fn first(array: &ArrayRef) -> i128 {
        match array.data_type() {
            DataType::Int64 => i64::values(array)[0].into(),
            _ => i128::values(array)[0],
        }
    }
}

impl Output for Marker<Unscaled> {
    type Value = i128;

    fn finish(values: Vec<i128>, nulls: Option<NullBuffer>, result: &SqlType) -> ArrayRef {
        match result.arrow() {
            DataType::Int64 => {
                i64::array(values.iter().map(|value| *value as i64).collect(), nulls)
            }
            _ => i128::array(values, nulls),
        }
    }
}

impl Input for Marker<bool> {
    type Value<'a> = bool;
    type Reader<'a> = BooleanBuffer;

    fn reader(datum: &Datum, rows: usize) -> BooleanBuffer {
        datum.bits(rows)
    }

    #[inline(always)]
    fn get<'a>(reader: &Self::Reader<'a>, row: usize) -> Self::Value<'a> {
        reader.value(row)
    }

    fn first(array: &ArrayRef) -> bool {
        array.as_boolean().value(0)
    }
}

impl Output for Marker<bool> {
    type Value = bool;

    fn finish(values: Vec<bool>, nulls: Option<NullBuffer>, _: &SqlType) -> ArrayRef {
        let bits = BooleanBuffer::collect_bool(values.len(), |row| values[row]);
        Arc::new(BooleanArray::new(bits, nulls))
    }
}

impl Input for Marker<Bytes> {
    type Value<'a> = &'a [u8];
    type Reader<'a> = (&'a BinaryViewArray, usize);

    fn reader(datum: &Datum, _: usize) -> Self::Reader<'_> {
        (datum.inner().as_binary_view(), datum.index_mask())
    }

    #[inline(always)]
    fn get<'a>(reader: &Self::Reader<'a>, row: usize) -> Self::Value<'a> {
        reader.0.value(row & reader.1)
    }

    fn first(array: &ArrayRef) -> &[u8] {
        array.as_binary_view().value(0)
    }
}
