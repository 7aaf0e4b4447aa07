//! A program's values over a stream, in pieces of bounded size.

use arrow::array::{ArrayRef, RecordBatch};
use arrow::datatypes::SchemaRef;
use futures::{StreamExt, TryStreamExt};
use halley_kernels::{Piece, Pieces, Program, Result};

use crate::stream::operator::{Batches, batches_of};
use crate::task::context::batch_of;

pub struct Evaluated {
    input: Batches,
    program: Program,
    current: Option<Pieces>,
    next: fn(&mut Pieces) -> Result<Option<Piece>>,
}

impl Evaluated {
    /// The values may be shared. See [`crate::stream::flat`].
    pub fn shared(input: Batches, program: Program) -> Self {
        Self {
            input,
            program,
            current: None,
            next: Pieces::next_shared,
        }
    }

    pub fn flat(input: Batches, program: Program) -> Self {
        Self {
            next: Pieces::next_flat,
            ..Self::shared(input, program)
        }
    }

    /// The next piece, which has rows.
    pub async fn next(&mut self) -> Result<Option<Piece>> {
        loop {
            if let Some(pieces) = &mut self.current
                && let Some(piece) = (self.next)(pieces)?
            {
                return Ok(Some(piece));
            }
            self.current = match self.input.try_next().await? {
                Some(batch) if batch.num_rows() == 0 => None,
                Some(batch) => Some(self.program.pieces(batch)?),
                None => return Ok(None),
            };
        }
    }

    /// A batch for each piece, of the columns that `step` makes from it.
    pub fn map(
        self,
        schema: SchemaRef,
        step: impl FnMut(Piece) -> Result<Vec<ArrayRef>> + Send + 'static,
    ) -> Batches {
        let batches = futures::stream::try_unfold(
            (self, schema.clone(), step),
            |(mut pieces, schema, mut step)| async move {
                let Some(piece) = pieces.next().await? else {
                    return Ok(None);
                };
                let rows = piece.input.num_rows();
                Ok(Some((
                    batch_of(&schema, step(piece)?, rows)?,
                    (pieces, schema, step),
                )))
            },
        );
        batches_of(schema, batches.fuse())
    }

    /// After an error, the row for which the program raised it.
    pub fn failed_row(&self) -> Option<RecordBatch> {
        Some(self.current.as_ref()?.rest.as_ref()?.slice(0, 1))
    }

    /// The rows that have been in no piece, after some `earlier` ones.
    pub fn into_input(self, earlier: RecordBatch) -> Batches {
        let read = [earlier]
            .into_iter()
            .chain(self.current.and_then(|pieces| pieces.rest));
        batches_of(
            self.input.schema(),
            futures::stream::iter(read).map(Ok).chain(self.input),
        )
    }
}
