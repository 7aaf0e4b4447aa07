//! Which stored types Spark reads as which SQL types.

use std::ops::RangeInclusive;

use halley_wire as wire;
use halley_wire::sql_type::Kind;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as Physical};
use parquet::schema::types::ColumnDescriptor;

pub const MICROS_PER_DAY: i64 = 86_400_000_000;

/// 1582-10-15. From this day on, Spark's old calendar and its new one agree.
const FIRST_SHARED_DAY: i128 = -141_427;

/// 1900-01-01. From this instant on, they agree in every time zone.
const FIRST_SHARED_MICROS: i128 = -2_208_988_800_000_000;

/// What a file and the session say about how to read values.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether a column may be read as a wider type than it was written with.
    pub widens: bool,
    pub gregorian: bool,
    pub gregorian_int96: bool,
    pub shifts_int96: bool,
}

/// How to turn PLAIN values into the engine's layout.
#[derive(Clone)]
pub enum Conversion {
    Boolean,
    Float,
    Double,
    FloatToDouble,
    IntToDouble,
    /// With their fixed length, if they have one.
    Bytes(Option<usize>),
    Integer(Stored, Scaling),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stored {
    Int32,
    UInt32,
    Int64,
    UInt64,
    Int96,
    BigEndian(Option<usize>),
}

#[derive(Clone)]
pub struct Scaling {
    pub factor: i128,
    /// The results that Spark would give unchanged.
    pub allowed: RangeInclusive<i128>,
    /// The size of one result.
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Annotation {
    /// Also stands for no annotation on an integer.
    Signed(i8),
    Unsigned(i8),
    Decimal {
        precision: i32,
        scale: i32,
    },
    Date,
    /// With the microseconds in one unit.
    Timestamp(i128),
    TimeMicros,
    Opaque,
    Other,
}

/// The conversion that Spark would apply, if the engine has it.
pub fn choose(
    column: &ColumnDescriptor,
    to: &wire::SqlType,
    dialect: Dialect,
) -> Option<Conversion> {
    use Annotation::{Date, Opaque, Signed, TimeMicros, Timestamp, Unsigned};
    use Physical::{BOOLEAN, BYTE_ARRAY, DOUBLE, FIXED_LEN_BYTE_ARRAY, FLOAT, INT32, INT64, INT96};

    let widens = dialect.widens;
    let integer = |stored, bytes| Conversion::Integer(stored, Scaling::to(bytes));
    let time = |stored, bytes, factor, gregorian, first_shared| {
        let scaling = Scaling {
            factor,
            ..Scaling::to(bytes)
        };
        Conversion::Integer(
            stored,
            if gregorian {
                scaling
            } else {
                scaling.from(first_shared)
            },
        )
    };
    let day = i128::from(MICROS_PER_DAY);
    Some(
        match (column.physical_type(), annotation(column), to.kind()) {
            (_, annotation, Kind::Decimal) => return decimal(column, annotation, to, widens),
            (BOOLEAN, Opaque, Kind::Boolean) => Conversion::Boolean,
            (FLOAT, Opaque, Kind::Float) => Conversion::Float,
            (FLOAT, Opaque, Kind::Double) if widens => Conversion::FloatToDouble,
            (DOUBLE, Opaque, Kind::Double) => Conversion::Double,
            (INT32, Signed(8), Kind::Byte) => integer(Stored::Int32, 1),
            (INT32, Signed(8 | 16) | Unsigned(8), Kind::Short) => integer(Stored::Int32, 2),
            (INT32, Signed(_) | Unsigned(8 | 16), Kind::Int) => integer(Stored::Int32, 4),
            (INT32, Signed(32), Kind::YearMonthInterval) => integer(Stored::Int32, 4),
            (INT32, Signed(_), Kind::Long) if widens => integer(Stored::Int32, 8),
            (INT32, Signed(_), Kind::Double) if widens => Conversion::IntToDouble,
            (INT32, Unsigned(32), Kind::Long) => integer(Stored::UInt32, 8),
            (INT32, Date, Kind::Date) => {
                time(Stored::Int32, 4, 1, dialect.gregorian, FIRST_SHARED_DAY)
            }
            (INT32, Date, Kind::TimestampNtz) if widens => time(
                Stored::Int32,
                8,
                day,
                dialect.gregorian,
                FIRST_SHARED_DAY * day,
            ),
            (INT64, Signed(64), Kind::Long | Kind::DayTimeInterval) => integer(Stored::Int64, 8),
            (INT64, Timestamp(unit), Kind::Timestamp) => time(
                Stored::Int64,
                8,
                unit,
                dialect.gregorian,
                FIRST_SHARED_MICROS,
            ),
            (INT64, Timestamp(unit), Kind::TimestampNtz) if widens => {
                time(Stored::Int64, 8, unit, true, 0)
            }
            (INT64, TimeMicros, Kind::Time) => time(Stored::Int64, 8, 1000, true, 0),
            (INT96, Opaque, Kind::Timestamp) if !dialect.shifts_int96 => time(
                Stored::Int96,
                8,
                1,
                dialect.gregorian_int96,
                FIRST_SHARED_MICROS,
            ),
            (INT96, Opaque, Kind::TimestampNtz) if widens => integer(Stored::Int96, 8),
            (BYTE_ARRAY, Opaque, Kind::String | Kind::CollatedString | Kind::Binary) => {
                Conversion::Bytes(None)
            }
            (FIXED_LEN_BYTE_ARRAY, Opaque, Kind::Binary) => {
                Conversion::Bytes(Some(length(column)?))
            }
            _ => return None,
        },
    )
}

/// Spark widens a decimal when no digit can be lost on either side of the point.
fn decimal(
    column: &ColumnDescriptor,
    annotation: Annotation,
    to: &wire::SqlType,
    widens: bool,
) -> Option<Conversion> {
    let stored = match (column.physical_type(), annotation) {
        (Physical::INT32, _) => Stored::Int32,
        (Physical::INT64, Annotation::Unsigned(64)) => Stored::UInt64,
        (Physical::INT64, _) => Stored::Int64,
        (Physical::BYTE_ARRAY, _) => Stored::BigEndian(None),
        (Physical::FIXED_LEN_BYTE_ARRAY, _) => Stored::BigEndian(Some(length(column)?)),
        _ => return None,
    };
    let wanted = (to.precision as i32, to.scale as i32);
    let (precision, scale) = match (stored, annotation) {
        (_, Annotation::Decimal { precision, scale }) => (precision, scale),
        (Stored::UInt64, _) if wanted == (20, 0) => wanted,
        (Stored::Int32, Annotation::Signed(_)) if widens => (10, 0),
        (Stored::Int64, Annotation::Signed(_)) if widens => (20, 0),
        _ => return None,
    };
    let added_scale = u32::try_from(wanted.1.checked_sub(scale)?).ok()?;
    let fits = widens && wanted.0 - wanted.1 >= precision.checked_sub(scale)?;
    let greatest = 10i128.checked_pow(to.precision)? - 1;
    let scaling = Scaling {
        factor: 10i128.checked_pow(added_scale)?,
        allowed: -greatest..=greatest,
        bytes: if to.precision <= 18 { 8 } else { 16 },
    };
    // Spark fails on most files whose decimals are byte arrays, unless it can keep them as bytes.
    if stored == Stored::BigEndian(None) && (scaling.bytes == 8 || added_scale > 0) {
        return None;
    }
    (fits || wanted == (precision, scale)).then_some(Conversion::Integer(stored, scaling))
}

impl Scaling {
    fn to(bytes: usize) -> Self {
        let greatest = i128::MAX >> (128 - 8 * bytes);
        Self {
            factor: 1,
            allowed: -greatest - 1..=greatest,
            bytes,
        }
    }

    fn from(self, least: i128) -> Self {
        Self {
            allowed: least..=*self.allowed.end(),
            ..self
        }
    }
}

fn length(column: &ColumnDescriptor) -> Option<usize> {
    usize::try_from(column.type_length())
        .ok()
        .filter(|&length| length > 0)
}

fn annotation(column: &ColumnDescriptor) -> Annotation {
    let decimal = Annotation::Decimal {
        precision: column.type_precision(),
        scale: column.type_scale(),
    };
    match column.logical_type_ref() {
        Some(LogicalType::Integer(int)) if int.is_signed => Annotation::Signed(int.bit_width),
        Some(LogicalType::Integer(int)) => Annotation::Unsigned(int.bit_width),
        Some(LogicalType::Decimal(_)) => decimal,
        Some(LogicalType::Date) => Annotation::Date,
        Some(LogicalType::Timestamp(at)) if at.unit == TimeUnit::MILLIS => {
            Annotation::Timestamp(1000)
        }
        Some(LogicalType::Timestamp(at)) if at.unit == TimeUnit::MICROS => Annotation::Timestamp(1),
        Some(LogicalType::Time(at)) if at.unit == TimeUnit::MICROS && !at.is_adjusted_to_u_t_c => {
            Annotation::TimeMicros
        }
        Some(LogicalType::String | LogicalType::Enum | LogicalType::Json | LogicalType::Bson) => {
            Annotation::Opaque
        }
        Some(_) => Annotation::Other,
        None => match column.converted_type() {
            ConvertedType::NONE if column.physical_type() == Physical::INT32 => {
                Annotation::Signed(32)
            }
            ConvertedType::NONE if column.physical_type() == Physical::INT64 => {
                Annotation::Signed(64)
            }
            ConvertedType::NONE
            | ConvertedType::UTF8
            | ConvertedType::ENUM
            | ConvertedType::JSON
            | ConvertedType::BSON => Annotation::Opaque,
            ConvertedType::INT_8 => Annotation::Signed(8),
            ConvertedType::INT_16 => Annotation::Signed(16),
            ConvertedType::INT_32 => Annotation::Signed(32),
            ConvertedType::INT_64 => Annotation::Signed(64),
            ConvertedType::UINT_8 => Annotation::Unsigned(8),
            ConvertedType::UINT_16 => Annotation::Unsigned(16),
            ConvertedType::UINT_32 => Annotation::Unsigned(32),
            ConvertedType::UINT_64 => Annotation::Unsigned(64),
            ConvertedType::DECIMAL => decimal,
            ConvertedType::DATE => Annotation::Date,
            ConvertedType::TIMESTAMP_MILLIS => Annotation::Timestamp(1000),
            ConvertedType::TIMESTAMP_MICROS => Annotation::Timestamp(1),
            _ => Annotation::Other,
        },
    }
}
