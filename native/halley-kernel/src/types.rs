//! The Spark types that a kernel can take and give.

use std::fmt;

use arrow::datatypes::{DataType, TimeUnit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Boolean,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    String,
    Binary,
    Date,
    Timestamp,
    TimestampNtz,
    Array(Box<Type>),
}

/// Days since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Date(pub i32);

/// Microseconds since 1970 began in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timestamp(pub i64);

/// Microseconds since 1970 began on a wall clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimestampNtz(pub i64);

impl Type {
    /// The Arrow type of its arrays.
    pub fn arrow(&self) -> DataType {
        match self {
            Self::Boolean => DataType::Boolean,
            Self::Byte => DataType::Int8,
            Self::Short => DataType::Int16,
            Self::Int => DataType::Int32,
            Self::Long => DataType::Int64,
            Self::Float => DataType::Float32,
            Self::Double => DataType::Float64,
            Self::String => DataType::Utf8View,
            Self::Binary => DataType::BinaryView,
            Self::Date => DataType::Date32,
            Self::Timestamp => DataType::Timestamp(TimeUnit::Microsecond, Some("+00:00".into())),
            Self::TimestampNtz => DataType::Timestamp(TimeUnit::Microsecond, None),
            Self::Array(element) => DataType::new_list(element.arrow(), true),
        }
    }
}

/// As the manifest spells it.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Array(element) => write!(out, "array<{element}>"),
            Self::TimestampNtz => out.write_str("timestamp_ntz"),
            other => out.write_str(&format!("{other:?}").to_lowercase()),
        }
    }
}
