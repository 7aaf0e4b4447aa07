//! Puts chosen rows of the two sides beside each other.

use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanArray, RecordBatch, UInt32Array, new_null_array};

use arrow::datatypes::{FieldRef, SchemaRef};
use halley_kernels::Result;
use halley_kernels::declare::Datum;

use crate::task::context::batch_of;

#[derive(Clone, Copy)]
pub enum Source {
    /// A side, and a position in its narrowed batches.
    Column(usize, usize),
    /// Whether the row has a match.
    Exists,
    Unread,
}

/// The columns of a joined batch.
#[derive(Clone)]
pub struct Layout {
    pub schema: SchemaRef,
    pub sources: Vec<Source>,
}

/// Rows of one side.
pub enum Pick<'a> {
    /// These, which need no copy.
    All(&'a RecordBatch),
    /// A null position gives a row of nulls.
    Rows(&'a RecordBatch, UInt32Array),
    Nulls,
}

impl<'a> Pick<'a> {
    pub fn of(batch: &'a RecordBatch, rows: Vec<u32>) -> Self {
        if rows.len() == batch.num_rows() && is_identity(&rows) {
            Self::All(batch)
        } else {
            Self::Rows(batch, rows.into())
        }
    }
}

pub fn is_identity(rows: &[u32]) -> bool {
    rows.iter()
        .zip(0..)
        .fold(true, |same, (&row, position)| same & (row == position))
}

impl Layout {
    /// Takes `rows` rows from each of the `picks`, the first of which is of side `first`.
    pub fn assemble(
        &self,
        first: usize,
        picks: [Pick; 2],
        exists: Option<BooleanArray>,
        rows: usize,
    ) -> Result<RecordBatch> {
        let column = |(source, field): (&Source, &FieldRef)| -> Result<ArrayRef> {
            let nulls = || new_null_array(field.data_type(), rows);
            Ok(match *source {
                Source::Column(side, column) => match &picks[usize::from(side != first)] {
                    Pick::All(batch) => Arc::clone(batch.column(column)),
                    Pick::Rows(batch, picked) if batch.num_rows() > 0 => {
                        Datum::of(Arc::clone(batch.column(column)))
                            .take(picked)?
                            .to_shared(rows)?
                    }
                    _ => nulls(),
                },
                Source::Exists => exists.clone().map_or_else(nulls, |exists| Arc::new(exists)),
                Source::Unread => nulls(),
            })
        };
        let columns = self.sources.iter().zip(self.schema.fields()).map(column);
        batch_of(&self.schema, columns.collect::<Result<_>>()?, rows)
    }
}
