//! The rows on which a call runs in place of all rows.

use arrow::array::{Array, ArrayRef, UInt32Array};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use hashbrown::HashMap;

use crate::Result;
use crate::declare::{Datum, share};

pub struct Selection {
    /// In ascending order.
    pub rows: UInt32Array,
    /// For every row, the position in `rows` of the one whose value it gets. That is never a later row.
    sources: UInt32Array,
}

impl Selection {
    pub fn of_mask(mask: NullBuffer) -> Self {
        let rows = UInt32Array::from_iter_values(mask.inner().set_indices_u32());
        let mut sources = vec![0; mask.len()];
        rows.values()
            .iter()
            .zip(0..)
            .for_each(|(&row, source)| sources[row as usize] = source);
        Self {
            rows,
            sources: UInt32Array::new(sources.into(), Some(mask)),
        }
    }

    /// The first row under the mask with each set of operands, if all rows take theirs from a few
    /// shared ones.
    pub fn of_distinct(operands: &[Datum], mask: Option<&BooleanBuffer>) -> Option<Self> {
        let mut varying = operands.iter().filter(|operand| !operand.is_scalar());
        let positions = varying.next()?.positions()?;
        if !varying.all(|operand| operand.positions() == Some(positions)) {
            return None;
        }
        let (mut rows, mut known) = (Vec::new(), HashMap::new());
        let sources = positions.iter().enumerate().map(|(row, position)| {
            mask.is_none_or(|mask| mask.value(row)).then(|| {
                *known.entry(position).or_insert_with(|| {
                    rows.push(row as u32);
                    rows.len() as u32 - 1
                })
            })
        });
        let sources: UInt32Array = sources.collect();
        (rows.len() < sources.len()).then(|| Self {
            rows: rows.into(),
            sources,
        })
    }

    /// The values of as many leading rows as the `values` of the selected ones cover.
    pub fn spread(&self, values: ArrayRef) -> Result<ArrayRef> {
        let uncovered = self.rows.values().get(values.len());
        let sources = self
            .sources
            .slice(0, uncovered.map_or(self.sources.len(), |row| *row as usize));
        match Datum::of(values) {
            Datum::Array(values) => share(&values, &sources),
            shared => shared.take(&sources)?.to_shared(sources.len()),
        }
    }
}
