//! Runs a plain Rust function on each row.

use std::sync::Arc;

use arrow::array::builder::NullBufferBuilder;
use arrow::array::{
    Array, ArrayRef, AsArray, BinaryViewArray, BinaryViewBuilder, BooleanArray, BooleanBuilder,
    PrimitiveArray, StringViewArray, StringViewBuilder,
};
use arrow::buffer::NullBuffer;
use arrow::datatypes::{
    Date32Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type,
    TimestampMicrosecondType,
};

use crate::library::Error;
use crate::types::{Date, Timestamp, TimestampNtz, Type};

/// A type of parameter: a signed number, `bool`, `&str`, `&[u8]`, a time, or an `Option` of one.
pub trait Argument {
    type Column: Array;
    type Value<'a>;
    const TAKES_NULL: bool = false;

    fn sql_type() -> Type;
    fn column(array: &ArrayRef) -> &Self::Column;
    fn value(column: &Self::Column, row: usize) -> Self::Value<'_>;
}

/// A type of result: a signed number, `bool`, `String`, `Vec<u8>`, a time, or an `Option` or a
/// `Result` of one.
pub trait Output: Sized {
    fn sql_type() -> Type;

    /// The array of `rows` values, of which `None` is null.
    fn collect(
        rows: usize,
        value: impl FnMut(usize) -> Result<Option<Self>, Error>,
    ) -> Result<ArrayRef, Error>;
}

/// A function of one to eight [`Argument`]s that gives an [`Output`].
pub trait RowFunction<Signature>: Send + Sync + 'static {
    fn types() -> (Vec<Type>, Type);
    fn apply(&self, rows: usize, arguments: &[ArrayRef]) -> Result<ArrayRef, Error>;
}

macro_rules! argument {
    ($rust:ty, $value:ty, $sql:ident, $column:ty, $cast:expr, $wrap:expr) => {
        impl Argument for $rust {
            type Column = $column;
            type Value<'a> = $value;

            fn sql_type() -> Type {
                Type::$sql
            }

            fn column(array: &ArrayRef) -> &$column {
                $cast(array)
            }

            #[inline]
            fn value(column: &$column, row: usize) -> Self::Value<'_> {
                $wrap(column.value(row))
            }
        }
    };
}

macro_rules! primitive {
    ($rust:ty, $sql:ident, $arrow:ty) => {
        primitive!(
            $rust,
            $sql,
            $arrow,
            std::convert::identity,
            std::convert::identity
        );
    };
    ($rust:ty, $sql:ident, $arrow:ty, $wrap:expr, $unwrap:expr) => {
        argument!(
            $rust,
            $rust,
            $sql,
            PrimitiveArray<$arrow>,
            AsArray::as_primitive,
            $wrap
        );

        impl Output for $rust {
            fn sql_type() -> Type {
                Type::$sql
            }

            #[inline]
            fn collect(
                rows: usize,
                mut value: impl FnMut(usize) -> Result<Option<Self>, Error>,
            ) -> Result<ArrayRef, Error> {
                let (mut values, mut nulls) = (vec![Default::default(); rows], Vec::new());
                for (row, slot) in values.iter_mut().enumerate() {
                    match value(row)? {
                        Some(value) => *slot = $unwrap(value),
                        None => nulls.push(row),
                    }
                }
                let array = PrimitiveArray::<$arrow>::new(values.into(), validity(rows, &nulls));
                Ok(Arc::new(array.with_data_type(Type::$sql.arrow())))
            }
        }
    };
}

macro_rules! built {
    ($rust:ty, $sql:ident, $builder:ty) => {
        impl Output for $rust {
            fn sql_type() -> Type {
                Type::$sql
            }

            fn collect(
                rows: usize,
                mut value: impl FnMut(usize) -> Result<Option<Self>, Error>,
            ) -> Result<ArrayRef, Error> {
                let mut builder = <$builder>::with_capacity(rows);
                for row in 0..rows {
                    builder.append_option(value(row)?);
                }
                Ok(Arc::new(builder.finish()))
            }
        }
    };
}

primitive!(i8, Byte, Int8Type);
primitive!(i16, Short, Int16Type);
primitive!(i32, Int, Int32Type);
primitive!(i64, Long, Int64Type);
primitive!(f32, Float, Float32Type);
primitive!(f64, Double, Float64Type);
primitive!(Date, Date, Date32Type, Date, |Date(days)| days);
primitive!(
    Timestamp,
    Timestamp,
    TimestampMicrosecondType,
    Timestamp,
    |Timestamp(micros)| micros
);
primitive!(
    TimestampNtz,
    TimestampNtz,
    TimestampMicrosecondType,
    TimestampNtz,
    |TimestampNtz(micros)| micros
);
argument!(
    bool,
    bool,
    Boolean,
    BooleanArray,
    AsArray::as_boolean,
    std::convert::identity
);
argument!(
    &str,
    &'a str,
    String,
    StringViewArray,
    AsArray::as_string_view,
    std::convert::identity
);
argument!(
    &[u8],
    &'a [u8],
    Binary,
    BinaryViewArray,
    AsArray::as_binary_view,
    std::convert::identity
);
built!(bool, Boolean, BooleanBuilder);
built!(String, String, StringViewBuilder);
built!(Vec<u8>, Binary, BinaryViewBuilder);

fn validity(rows: usize, nulls: &[usize]) -> Option<NullBuffer> {
    let mut valid = NullBufferBuilder::new_with_len(rows);
    nulls.iter().for_each(|&row| valid.set_bit(row, false));
    valid.finish()
}

impl<T: Argument> Argument for Option<T> {
    type Column = T::Column;
    type Value<'a> = Option<T::Value<'a>>;
    const TAKES_NULL: bool = true;

    fn sql_type() -> Type {
        T::sql_type()
    }

    fn column(array: &ArrayRef) -> &T::Column {
        T::column(array)
    }

    #[inline]
    fn value(column: &T::Column, row: usize) -> Self::Value<'_> {
        column.is_valid(row).then(|| T::value(column, row))
    }
}

impl<T: Output> Output for Option<T> {
    fn sql_type() -> Type {
        T::sql_type()
    }

    #[inline]
    fn collect(
        rows: usize,
        mut value: impl FnMut(usize) -> Result<Option<Self>, Error>,
    ) -> Result<ArrayRef, Error> {
        T::collect(rows, |row| Ok(value(row)?.flatten()))
    }
}

impl<T: Output, E: Into<Error>> Output for Result<T, E> {
    fn sql_type() -> Type {
        T::sql_type()
    }

    #[inline]
    fn collect(
        rows: usize,
        mut value: impl FnMut(usize) -> Result<Option<Self>, Error>,
    ) -> Result<ArrayRef, Error> {
        T::collect(rows, |row| value(row)?.transpose().map_err(Into::into))
    }
}

macro_rules! row_function {
    ($($argument:ident $position:tt),+) => {
        // The first bound finds the types, and the second lets a value borrow from its array.
        impl<F, R: Output, $($argument: Argument),+> RowFunction<fn($($argument),+) -> R> for F
        where
            F: Fn($($argument),+) -> R + Send + Sync + 'static,
            F: for<'a> Fn($($argument::Value<'a>),+) -> R,
        {
            fn types() -> (Vec<Type>, Type) {
                (vec![$($argument::sql_type()),+], R::sql_type())
            }

            fn apply(&self, rows: usize, arguments: &[ArrayRef]) -> Result<ArrayRef, Error> {
                let columns = ($($argument::column(&arguments[$position]),)+);
                let needed = [$(columns.$position.nulls().filter(|_| !$argument::TAKES_NULL)),+];
                let nulls = needed.into_iter().fold(None, |all: Option<NullBuffer>, each| {
                    NullBuffer::union(all.as_ref(), each)
                });
                let call = |row| self($($argument::value(columns.$position, row)),+);
                match nulls {
                    None => R::collect(rows, |row| Ok(Some(call(row)))),
                    Some(nulls) => R::collect(rows, |row| Ok(nulls.is_valid(row).then(|| call(row)))),
                }
            }
        }
    };
}

row_function!(A 0);
row_function!(A 0, B 1);
row_function!(A 0, B 1, C 2);
row_function!(A 0, B 1, C 2, D 3);
row_function!(A 0, B 1, C 2, D 3, E 4);
row_function!(A 0, B 1, C 2, D 3, E 4, G 5);
row_function!(A 0, B 1, C 2, D 3, E 4, G 5, H 6);
row_function!(A 0, B 1, C 2, D 3, E 4, G 5, H 6, I 7);
