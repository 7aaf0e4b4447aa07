//! Reads the members of a struct, an array or a map.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, Int32Array};

use super::lists::{Lists, field, ints, joined, pick, with_values};
use super::search::finder;
use crate::declare::*;

const BOTH_MODES: [Mode; 2] = [Mode::Legacy, Mode::Ansi];

pub(super) fn kernels() -> Vec<Kernel> {
    let total = |signature, run| {
        [generic(signature, run)
            .strict()
            .infallible()
            .in_place()
            .cheap()]
    };
    let indexed = |signature, run| {
        generic(signature, run)
            .strict()
            .modes(&BOTH_MODES)
            .in_place()
            .cheap()
    };
    let of_map = || {
        generic(
            "(map<K, V>, K) -> V where K: ORDERED; V: CARRIED",
            map_value,
        )
        .strict()
        .infallible()
        .in_place()
    };
    vec![
        kernel(
            "get_field",
            total("(struct, const int) -> T where T: CARRIED", get_field),
        )
        .only_if("the result has the type of that field", |call| {
            field_type(call, &call.arguments[0]) == Some(&call.result)
        }),
        kernel(
            "get_fields",
            total("(array<struct>, const int) -> array", get_fields),
        )
        .only_if("the result holds the type of that field", |call| {
            field_type(call, call.arguments[0].members()[0]) == call.result.members().pop()
        }),
        kernel(
            "map_keys",
            total(
                "(map<K, V>) -> array<K> where K: CARRIED; V: CARRIED",
                |_, args| fields_of(args, 0),
            ),
        ),
        kernel(
            "map_values",
            total(
                "(map<K, V>) -> array<V> where K: CARRIED; V: CARRIED",
                |_, args| fields_of(args, 1),
            ),
        ),
        kernel(
            "map_entries",
            total("(map) -> array", |_, args| {
                args.values[0].to_shared(args.rows)
            }),
        )
        .only_if(
            "the result holds structs of the key and the value",
            |call| call.gives_rows_of(call.arguments[0].members()),
        ),
        kernel(
            "size",
            [
                "(array, const boolean) -> int",
                "(map, const boolean) -> int",
            ]
            .map(|signature| generic(signature, size).infallible().in_place().cheap()),
        ),
        kernel(
            "get_item",
            [indexed("(array<T>, int) -> T where T: CARRIED", get_item)],
        ),
        kernel("map_value", [of_map()]),
        kernel(
            "element_at",
            [
                indexed("(array<T>, int) -> T where T: CARRIED", element_at),
                // The default is the value for an index that is out of bounds, as in `split_part`.
                generic("(array<T>, int, const T) -> T where T: CARRIED", element_at)
                    .order(order::until_null)
                    .modes(&BOTH_MODES),
                of_map().modes(&BOTH_MODES),
            ],
        ),
    ]
}

fn field_type<'a>(call: &Call, of: &'a SqlType) -> Option<&'a SqlType> {
    of.members()
        .get(usize::try_from(call.constant(1, INT).ok()?).ok()?)
        .copied()
}

fn get_field(call: &Call, args: &Args) -> Result<ArrayRef> {
    let values = &args.values[0];
    values
        .with(field(values.inner(), call.constant(1, INT)? as usize)?)
        .to_shared(args.rows)
}

fn get_fields(call: &Call, args: &Args) -> Result<ArrayRef> {
    fields_of(args, call.constant(1, INT)? as usize)
}

fn fields_of(args: &Args, position: usize) -> Result<ArrayRef> {
    let lists = args.values[0].inner().as_list();
    let fields = with_values(lists, field(lists.values(), position)?)?;
    args.values[0].with(fields).to_shared(args.rows)
}

/// The second argument says whether the size of null is -1.
fn size(call: &Call, args: &Args) -> Result<ArrayRef> {
    let (lists, of_null) = (
        Lists::of(&args.values[0]),
        call.constant(1, BOOLEAN)?.then_some(-1),
    );
    let sizes = (0..args.rows).map(|row| {
        lists
            .get(row)
            .map(|elements| elements.len() as i32)
            .or(of_null)
    });
    Ok(Arc::new(sizes.collect::<Int32Array>()))
}

fn positions(
    args: &Args,
    locate: impl Fn(Range<usize>, i32) -> Result<Option<usize>>,
) -> Result<Vec<Option<usize>>> {
    let (lists, index) = (Lists::of(&args.values[0]), ints(&args.values[1]));
    let position = |row| {
        lists
            .get(row)
            .zip(index(row))
            .map_or(Ok(None), |(elements, at)| locate(elements, at))
    };
    (0..args.rows).map(position).collect()
}

fn out_of_bounds(call: &Call, condition: &'static str, index: i32, size: usize) -> Result<()> {
    if call.mode != Mode::Ansi {
        return Ok(());
    }
    let error = SparkError::new("SparkArrayIndexOutOfBoundsException", condition);
    Err(error
        .with("indexValue", index)
        .with("arraySize", size)
        .into())
}

/// Counts from zero.
fn get_item(call: &Call, args: &Args) -> Result<ArrayRef> {
    let positions = positions(args, |elements, index| {
        match usize::try_from(index)
            .ok()
            .and_then(|at| elements.clone().nth(at))
        {
            None => {
                out_of_bounds(call, "INVALID_ARRAY_INDEX", index, elements.len()).map(|()| None)
            }
            found => Ok(found),
        }
    })?;
    pick(Lists::of(&args.values[0]).values(), positions)
}

/// Counts from one, or back from minus one.
fn element_at(call: &Call, args: &Args) -> Result<ArrayRef> {
    let mut values = Arc::clone(Lists::of(&args.values[0]).values());
    let default = args.values.get(2).map(|_| values.len());
    if let Some(default) = args.values.get(2) {
        values = joined(&[&values, default.inner()])?.0;
    }
    let positions = positions(args, |elements, index| {
        match index.unsigned_abs() as usize {
            0 => Err(SparkError::runtime("INVALID_INDEX_OF_ZERO").into()),
            steps if steps > elements.len() => out_of_bounds(
                call,
                "INVALID_ARRAY_INDEX_IN_ELEMENT_AT",
                index,
                elements.len(),
            )
            .map(|()| default),
            steps => Ok(Some(if index > 0 {
                elements.start + steps - 1
            } else {
                elements.end - steps
            })),
        }
    })?;
    pick(&values, positions)
}

fn map_value(_: &Call, args: &Args) -> Result<ArrayRef> {
    let (maps, wanted) = (Lists::of(&args.values[0]), &args.values[1]);
    let keys = field(maps.values(), 0)?;
    let find = finder(&keys, wanted)?;
    let valid = wanted.valid(args.rows);
    let position = |row| find(row, maps.get(row).filter(|_| valid.value(row))?);
    pick(&field(maps.values(), 1)?, (0..args.rows).map(position))
}
