//! Spark's types, and the one Arrow layout of each.

use std::fmt;
use std::sync::Arc;

use arrow::datatypes::{
    ArrowPrimitiveType, DataType, Decimal128Type, Field, FieldRef, Fields, Schema, SchemaRef,
};
use halley_wire as wire;
use halley_wire::sql_type::Kind;

use crate::error::{Result, malformed};

/// A Spark SQL type, without field names or nullability.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SqlType {
    Null,
    Boolean,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    Decimal {
        precision: u8,
        scale: u8,
    },
    String,
    CollatedString,
    Binary,
    Date,
    Timestamp,
    TimestampNtz,
    Time,
    YearMonthInterval,
    DayTimeInterval,
    CalendarInterval,
    /// The bytes that Spark's rows hold for one: the length of its value, that, and its metadata.
    Variant,
    /// It has the layout of the type that Spark stores it as, and none of that type's functions.
    UserDefined(Box<SqlType>),
    Array(Box<SqlType>),
    Map(Box<SqlType>, Box<SqlType>),
    Struct(Vec<SqlType>),
}

impl SqlType {
    /// The most digits of a decimal that is held in an `i64`.
    pub const MAX_LONG_DIGITS: u8 = 18;

    /// The types that have neither members nor parameters.
    pub(crate) const SIMPLE: [(Kind, SqlType); 19] = [
        (Kind::Null, Self::Null),
        (Kind::Boolean, Self::Boolean),
        (Kind::Byte, Self::Byte),
        (Kind::Short, Self::Short),
        (Kind::Int, Self::Int),
        (Kind::Long, Self::Long),
        (Kind::Float, Self::Float),
        (Kind::Double, Self::Double),
        (Kind::String, Self::String),
        (Kind::CollatedString, Self::CollatedString),
        (Kind::Binary, Self::Binary),
        (Kind::Date, Self::Date),
        (Kind::Timestamp, Self::Timestamp),
        (Kind::TimestampNtz, Self::TimestampNtz),
        (Kind::Time, Self::Time),
        (Kind::YearMonthInterval, Self::YearMonthInterval),
        (Kind::DayTimeInterval, Self::DayTimeInterval),
        (Kind::CalendarInterval, Self::CalendarInterval),
        (Kind::Variant, Self::Variant),
    ];

    pub fn from_wire(wire: &wire::SqlType) -> Result<Self> {
        let members = wire.members.iter().map(Self::from_wire);
        let members = members.collect::<Result<Vec<_>>>()?;
        let (precision, scale) = (wire.precision, wire.scale);
        Ok(match (wire.kind(), members.as_slice()) {
            (Kind::Decimal, []) if (1..=38).contains(&precision) && scale <= precision => {
                Self::decimal(precision as u8, scale as u8)
            }
            (Kind::Array, [element]) => Self::Array(element.clone().into()),
            (Kind::Map, [key, value]) => Self::Map(key.clone().into(), value.clone().into()),
            (Kind::UserDefined, [stored]) => Self::UserDefined(stored.clone().into()),
            (Kind::Struct, _) => Self::Struct(members),
            (kind, _) => match Self::SIMPLE.into_iter().find(|(each, _)| *each == kind) {
                Some((_, simple)) => simple,
                None => return Err(malformed(format!("invalid type {wire:?}"))),
            },
        })
    }

    pub fn to_wire(&self) -> wire::SqlType {
        let (precision, scale) = self.digits().unwrap_or_default();
        let kind = Kind::from_str_name(&self.token().to_uppercase());
        wire::SqlType {
            kind: kind.unwrap_or_default().into(),
            precision: precision.into(),
            scale: scale.into(),
            members: self.members().into_iter().map(Self::to_wire).collect(),
        }
    }

    pub const fn decimal(precision: u8, scale: u8) -> Self {
        Self::Decimal { precision, scale }
    }

    /// A decimal's precision and scale.
    pub fn digits(&self) -> Option<(u8, u8)> {
        match *self {
            Self::Decimal { precision, scale } => Some((precision, scale)),
            _ => None,
        }
    }

    /// An array's element, a map's key and value, a struct's fields, or what a user-defined type is
    /// stored as.
    pub fn members(&self) -> Vec<&SqlType> {
        match self {
            Self::Array(member) | Self::UserDefined(member) => vec![member],
            Self::Map(key, value) => vec![key, value],
            Self::Struct(fields) => fields.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn arrow(&self) -> DataType {
        match self {
            Self::Null | Self::Boolean => DataType::Boolean,
            Self::Byte => DataType::Int8,
            Self::Short => DataType::Int16,
            Self::Int | Self::Date | Self::YearMonthInterval => DataType::Int32,
            Self::Decimal { precision, .. } if *precision > Self::MAX_LONG_DIGITS => {
                Decimal128Type::DATA_TYPE
            }
            Self::Long
            | Self::Decimal { .. }
            | Self::Timestamp
            | Self::TimestampNtz
            | Self::Time
            | Self::DayTimeInterval => DataType::Int64,
            Self::Float => DataType::Float32,
            Self::Double => DataType::Float64,
            Self::String | Self::CollatedString | Self::Binary | Self::Variant => {
                DataType::BinaryView
            }
            Self::UserDefined(stored) => stored.arrow(),
            Self::CalendarInterval => {
                let parts = [DataType::Int32, DataType::Int32, DataType::Int64];
                DataType::Struct(struct_fields(parts))
            }
            Self::Array(element) => DataType::List(item_field(element.arrow())),
            Self::Map(key, value) => {
                let entry = struct_fields([key.arrow(), value.arrow()]);
                DataType::List(item_field(DataType::Struct(entry)))
            }
            Self::Struct(fields) => DataType::Struct(struct_fields(fields.iter().map(Self::arrow))),
        }
    }

    /// The name of the type's kind in signatures and in the manifest.
    pub fn token(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean => "boolean",
            Self::Byte => "byte",
            Self::Short => "short",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
            Self::Decimal { .. } => "decimal",
            Self::String => "string",
            Self::CollatedString => "collated_string",
            Self::Binary => "binary",
            Self::Date => "date",
            Self::Timestamp => "timestamp",
            Self::TimestampNtz => "timestamp_ntz",
            Self::Time => "time",
            Self::YearMonthInterval => "year_month_interval",
            Self::DayTimeInterval => "day_time_interval",
            Self::CalendarInterval => "calendar_interval",
            Self::Variant => "variant",
            Self::UserDefined(_) => "user_defined",
            Self::Array(_) => "array",
            Self::Map(..) => "map",
            Self::Struct(_) => "struct",
        }
    }
}

impl fmt::Display for SqlType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members: Vec<_> = self.members().iter().map(ToString::to_string).collect();
        match self.digits() {
            Some((precision, scale)) => write!(f, "decimal({precision},{scale})"),
            None if members.is_empty() => f.write_str(self.token()),
            None => write!(f, "{}<{}>", self.token(), members.join(",")),
        }
    }
}

/// The field of a list with elements of this layout.
pub fn item_field(element: DataType) -> FieldRef {
    Arc::new(Field::new("item", element, true))
}

/// The fields of a struct with members of these layouts.
pub fn struct_fields(members: impl IntoIterator<Item = DataType>) -> Fields {
    let field = |(position, member): (usize, _)| Field::new(position.to_string(), member, true);
    members.into_iter().enumerate().map(field).collect()
}

pub fn schema_of(types: &[SqlType]) -> SchemaRef {
    Arc::new(Schema::new(struct_fields(types.iter().map(SqlType::arrow))))
}
