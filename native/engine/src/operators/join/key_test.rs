//! Answers a [`KeyFilter`] from a join's table.

use std::sync::Arc;

use arrow::array::{ArrayRef, UInt32Array};
use arrow::buffer::BooleanBuffer;
use arrow::compute::take;
use halley_kernels::Result;

use super::side::Side;
use super::table::Table;
use crate::task::key_filter::KeyFilter;

/// A filter further up, and where its keys are in the table's rows.
type Further = (Arc<KeyFilter>, Vec<usize>);

pub fn arm(filter: &KeyFilter, table: &Arc<Table>, build: &Side) {
    let place = |further: &Arc<KeyFilter>| {
        let positions = further.columns.iter().map(|&column| build.position(column));
        (Arc::clone(further), positions.collect())
    };
    let further: Vec<Further> = filter.further.iter().map(place).collect();
    let table = Arc::clone(table);
    filter.arm(Box::new(move |keys, rows| {
        if further.is_empty() || !table.is_unique() {
            table.index.contains(keys, rows)
        } else {
            passes_further(&table, &further, keys, rows)
        }
    }));
}

/// The rows whose one match the joins further up may keep.
fn passes_further(
    table: &Table,
    further: &[Further],
    keys: &[ArrayRef],
    rows: usize,
) -> Result<BooleanBuffer> {
    let pairs = table.find(keys, rows)?.pairs;
    let matches = UInt32Array::from(pairs.build);
    let mut kept = BooleanBuffer::new_set(matches.len());
    for (filter, positions) in further {
        let keys = positions
            .iter()
            .map(|&position| take(table.rows.column(position), &matches, None));
        kept &= &filter.passes(&keys.collect::<Result<Vec<_>, _>>()?, matches.len())?;
    }
    let mut passes = vec![false; rows];
    kept.set_indices()
        .for_each(|pair| passes[pairs.probe[pair] as usize] = true);
    Ok(BooleanBuffer::collect_bool(rows, |row| passes[row]))
}
