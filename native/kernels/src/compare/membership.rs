//! `IN`: true on a match, and otherwise null if the value or any item is null.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BooleanArray};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::concat;
use arrow::datatypes::DataType;
use arrow::row::{RowConverter, SortField};
use hashbrown::HashSet;

use super::{matches, normalize};
use crate::declare::order::Step;
use crate::declare::*;
use crate::error::malformed;
use crate::number::Integer;

/// Up to here, a vectorised comparison with each item beats a hash table.
const SHORT_LIST: usize = 10;

pub fn kernels() -> [Kernel; 2] {
    let list = bound("(T, T, [T]...) -> boolean where T: ORDERED", |call| {
        let constants = call.constants[1..].iter().map(Option::as_deref);
        match constants.collect::<Option<Vec<_>>>() {
            Some(constants) => among_constants(&concat(&constants)?),
            None => Ok(Function::new(|args| {
                among(&args.values[0], &args.values[1..], args.rows)
            })),
        }
    });
    let set = bound("(T, const array<T>) -> boolean where T: ORDERED", |call| {
        let items = call.constants[1]
            .as_ref()
            .ok_or_else(|| malformed("a set must be constant"))?;
        among_constants(&items.as_list::<i32>().value(0))
    });
    [
        kernel("in_list", [list.order(until_match).infallible()]),
        kernel("in_set", [set.infallible()]),
    ]
}

fn until_match(call: &Call) -> Vec<Step> {
    let differs =
        |_: &Call, args: &Args| Ok(!&matches(&args.values[0], &args.values[1], args.rows)?);
    let items = (1..call.arguments.len())
        .flat_map(|item| [Step::Evaluate(item), Step::Narrow(differs, vec![0, item])]);
    order::chain([0], order::is_not_null)
        .into_iter()
        .chain(items)
        .collect()
}

fn among(value: &Datum, items: &[Datum], rows: usize) -> Result<ArrayRef> {
    let mut found = BooleanBuffer::new_unset(rows);
    let mut item_nulls = None;
    for item in items {
        found |= &matches(value, item, rows)?;
        item_nulls = NullBuffer::union(item_nulls.as_ref(), item.nulls(rows).as_ref());
    }
    Ok(answer(value, found, item_nulls))
}

fn answer(value: &Datum, found: BooleanBuffer, item_nulls: Option<NullBuffer>) -> ArrayRef {
    let unknown = item_nulls.map(|nulls| NullBuffer::new(nulls.inner() | &found));
    let nulls = NullBuffer::union(value.nulls(found.len()).as_ref(), unknown.as_ref());
    Arc::new(BooleanArray::new(found, nulls))
}

fn among_constants(items: &ArrayRef) -> Result<Function> {
    if items.len() <= SHORT_LIST {
        let items: Vec<_> = (0..items.len())
            .map(|item| Datum::Scalar(items.slice(item, 1)))
            .collect();
        return Ok(Function::new(move |args| {
            among(&args.values[0], &items, args.rows)
        }));
    }
    let (contains, has_null) = (lookup(items)?, items.null_count() > 0);
    Ok(Function::new(move |args| {
        let item_nulls = has_null.then(|| NullBuffer::new_null(args.rows));
        Ok(answer(
            &args.values[0],
            contains(&args.array(0)?)?,
            item_nulls,
        ))
    }))
}

type Lookup = Box<dyn Fn(&ArrayRef) -> Result<BooleanBuffer> + Send + Sync>;

fn lookup(items: &ArrayRef) -> Result<Lookup> {
    fn integers<T: Integer>(items: &ArrayRef) -> Lookup {
        let items = items.as_primitive::<T::Arrow>().iter().flatten();
        let set: HashSet<i64> = items.map(T::long).collect();
        Box::new(move |array| {
            let values = T::values(array);
            Ok(BooleanBuffer::collect_bool(values.len(), |row| {
                set.contains(&values[row].long())
            }))
        })
    }
    Ok(match items.data_type() {
        DataType::Int32 => integers::<i32>(items),
        DataType::Int64 => integers::<i64>(items),
        DataType::BinaryView => {
            let set: HashSet<Box<[u8]>> = items
                .as_binary_view()
                .iter()
                .flatten()
                .map(Box::from)
                .collect();
            Box::new(move |array| {
                let found =
                    BooleanArray::from_unary(array.as_binary_view(), |value| set.contains(value));
                Ok(found.into_parts().0)
            })
        }
        layout => {
            let converter = RowConverter::new(vec![SortField::new(layout.clone())])?;
            let items = converter.convert_columns(&[normalize(items)])?;
            let set: HashSet<Box<[u8]>> = items.iter().map(|item| item.data().into()).collect();
            Box::new(move |array| {
                let values = converter.convert_columns(&[normalize(array)])?;
                Ok(values
                    .iter()
                    .map(|value| set.contains(value.data()))
                    .collect())
            })
        }
    })
}
