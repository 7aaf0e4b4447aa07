//! Spark's order of values: NaN equals NaN and is above every number, -0.0 equals 0.0, and inside an
//! array or struct null comes first.

mod membership;

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BooleanArray, DynComparator, ListArray, StructArray, make_comparator,
};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::SortOptions;
use arrow::compute::kernels::cmp;
use arrow::datatypes::DataType;

use crate::declare::*;
use crate::number::{Float, each_float};

pub(crate) fn kernels() -> Vec<Kernel> {
    const SIGNATURE: &str = "(T, T) -> boolean where T: ORDERED";
    let relation = |name, relation| {
        let run = move |args: &Args| {
            relate(relation, &args.values[0], &args.values[1])?.to_array(args.rows)
        };
        kernel(
            name,
            [bound(SIGNATURE, move |_| Ok(Function::new(run)))
                .strict()
                .infallible()],
        )
    };
    fn normalizer<T: Float>() -> [Row; 1] {
        [row((T::MARKER,), T::MARKER).map(T::normalized)]
    }
    let mut kernels = vec![
        relation("equal", Relation::Equal),
        relation("less", Relation::Less),
        relation("less_or_equal", Relation::LessOrEqual),
        relation("greater", Relation::Greater),
        relation("greater_or_equal", Relation::GreaterOrEqual),
        kernel(
            "equal_null_safe",
            [generic(SIGNATURE, equal_null_safe).infallible()],
        ),
        kernel("normalize_float", each_float!(normalizer)),
    ];
    kernels.extend(membership::kernels());
    kernels
}

/// Gives every float, at any depth, the one bit pattern of the values that equal it. Arrow's
/// comparisons, hashes and row format then agree with Spark.
pub fn normalize(array: &ArrayRef) -> ArrayRef {
    fn floats<T: Float>(array: &ArrayRef) -> ArrayRef {
        let values = T::values(array).iter().map(|value| value.normalized());
        T::array(values.collect(), array.nulls().cloned())
    }
    let nulls = || array.nulls().cloned();
    match array.data_type() {
        DataType::Float32 => floats::<f32>(array),
        DataType::Float64 => floats::<f64>(array),
        DataType::List(item) => {
            let list = array.as_list::<i32>();
            Arc::new(ListArray::new(
                item.clone(),
                list.offsets().clone(),
                normalize(list.values()),
                nulls(),
            ))
        }
        DataType::Struct(fields) if !fields.is_empty() => {
            let columns = array.as_struct().columns().iter().map(normalize);
            Arc::new(StructArray::new(fields.clone(), columns.collect(), nulls()))
        }
        _ => array.clone(),
    }
}

/// Compares a row of `left` with a row of `right`. Null equals null, and comes first.
pub fn comparator(left: &ArrayRef, right: &ArrayRef) -> Result<DynComparator> {
    let options = SortOptions {
        descending: false,
        nulls_first: true,
    };
    Ok(make_comparator(
        &normalize(left),
        &normalize(right),
        options,
    )?)
}

#[derive(Clone, Copy)]
pub enum Relation {
    Equal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// Null where either side is.
pub fn relate(relation: Relation, left: &Datum, right: &Datum) -> Result<Datum> {
    let shape = if left.is_scalar() { right } else { left };
    if left.inner().data_type().is_nested() {
        let rows = shape.positions().map_or(shape.inner().len(), Array::len);
        let related = relate_nested(relation, left, right, rows)?;
        return Ok(match shape {
            Datum::Scalar(_) => Datum::Scalar(related),
            _ => Datum::Array(related),
        });
    }
    let compare = match relation {
        Relation::Equal => cmp::eq,
        Relation::Less => cmp::lt,
        Relation::LessOrEqual => cmp::lt_eq,
        Relation::Greater => cmp::gt,
        Relation::GreaterOrEqual => cmp::gt_eq,
    };
    let [left, right] = [left, right].map(|side| side.with(normalize(side.inner())));
    Ok(shape.with(Arc::new(compare(&left, &right)?)))
}

fn relate_nested(relation: Relation, left: &Datum, right: &Datum, rows: usize) -> Result<ArrayRef> {
    let compare = comparator(left.inner(), right.inner())?;
    let nulls = NullBuffer::union(left.nulls(rows).as_ref(), right.nulls(rows).as_ref());
    // The test by which `IN` skips its later items meets shared values.
    let position = |side: &Datum, row: usize| match side.positions() {
        Some(positions) => positions.value(row) as usize,
        None => row & side.index_mask(),
    };
    let bits = BooleanBuffer::collect_bool(rows, |row| {
        if nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) {
            return false;
        }
        let order = compare(position(left, row), position(right, row));
        match relation {
            Relation::Equal => order.is_eq(),
            Relation::Less => order.is_lt(),
            Relation::LessOrEqual => order.is_le(),
            Relation::Greater => order.is_gt(),
            Relation::GreaterOrEqual => order.is_ge(),
        }
    });
    Ok(Arc::new(BooleanArray::new(bits, nulls)))
}

/// The rows where neither side is null, and both are equal.
fn matches(left: &Datum, right: &Datum, rows: usize) -> Result<BooleanBuffer> {
    Ok(relate(Relation::Equal, left, right)?.rows_where(true, rows))
}

fn equal_null_safe(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (left, right, rows) = (&args.values[0], &args.values[1], args.rows);
    let both_null = !&(&left.valid(rows) | &right.valid(rows));
    Ok(Arc::new(BooleanArray::new(
        &matches(left, right, rows)? | &both_null,
        None,
    )))
}
