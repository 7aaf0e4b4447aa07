//! Repeats each input row beside the rows that a generator makes from it.

use arrow::array::{Array, ArrayRef, AsArray, ListArray, RecordBatch, UInt32Array, new_null_array};
use futures::TryStreamExt;
use halley_kernels::declare::{Args, Datum, Kind, flattened, share};
use halley_kernels::nested::Generator;
use halley_kernels::plan_error;
use halley_kernels::{Result, RootCall, schema_of};
use halley_wire as wire;
use std::ops::Range;

use crate::stream::evaluated::Evaluated;
use crate::stream::flat::after;
use crate::stream::operator::{Batches, Operator};
use crate::task::context::Node;

pub fn build(node: Node, wire: &wire::Generate, children: Vec<Batches>) -> Result<Batches> {
    let generator = wire
        .generator
        .as_ref()
        .ok_or_else(|| plan_error!("a generator is missing"))?;
    let RootCall {
        resolved,
        arguments,
    } = RootCall::parse(Kind::Generator, generator, &node.context.env)?;
    let generate = *resolved.implementation::<Generator>()?;
    let (kept, outer) = (wire.kept.len(), wire.outer);
    let program = node.compile(wire.kept.iter().chain(&arguments))?;
    let evaluated_schema = schema_of(&program.types());
    node.operator(children, move |node, [input]| {
        // The generator may copy its arguments, and the kept columns stay shared.
        let arguments: Vec<_> = (kept..program.types().len()).collect();
        let evaluated = Evaluated::shared(input, program);
        let input = evaluated.map(evaluated_schema, |piece| Ok(piece.values));
        let generate = move |batch: &RecordBatch, most_bytes| {
            let columns: Vec<_> = arguments
                .iter()
                .map(|&at| Datum::of(batch.column(at).clone()))
                .collect();
            let (rows, columns) = flattened(&columns, batch.num_rows(), most_bytes)?;
            let columns: Vec<_> = columns.into_iter().map(Datum::Array).collect();
            generate(&resolved.call, &Args::new(rows, &columns))
        };
        Ok(Unnest {
            most_rows: node.most_rows(),
            node,
            input,
            outer,
            kept,
            generate: Box::new(generate),
            rest: None,
            current: None,
        })
    })
}

/// The generator's rows for the leading rows of a batch, as arrays of structs.
type Generate = dyn Fn(&RecordBatch, usize) -> Result<ArrayRef> + Send;

/// Runs of generated elements. `None` is one row of nulls.
type Elements = Vec<Option<Range<usize>>>;

/// Its input is the kept columns, and then the generator's arguments.
struct Unnest {
    most_rows: usize,
    node: Node,
    input: Batches,
    outer: bool,
    kept: usize,
    generate: Box<Generate>,
    rest: Option<RecordBatch>,
    current: Option<Cursor>,
}

struct Cursor {
    kept: Vec<Datum>,
    generated: ListArray,
    row: usize,
    /// How many of that row's elements have gone out.
    done: usize,
}

impl Operator for Unnest {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some(cursor) = &mut self.current {
                let (rows, elements) = cursor.advance(self.most_rows, self.outer);
                if !rows.is_empty() {
                    return self
                        .node
                        .batch(cursor.gather(&rows, &elements)?, rows.len())
                        .map(Some);
                }
            }
            let batch = match self.rest.take() {
                Some(rest) => rest,
                None => match self.input.try_next().await? {
                    Some(batch) => batch,
                    None => return Ok(None),
                },
            };
            self.current = None;
            let generated = (self.generate)(&batch, self.node.batch_bytes())?;
            let rows = generated.len();
            self.rest = after(&batch, rows);
            self.current = Some(Cursor {
                kept: batch.columns()[..self.kept]
                    .iter()
                    .cloned()
                    .map(Datum::of)
                    .collect(),
                generated: generated.as_list().clone(),
                row: 0,
                done: 0,
            });
        }
    }
}

impl Cursor {
    /// The input row and the element of each next output row.
    fn advance(&mut self, limit: usize, outer: bool) -> (UInt32Array, Elements) {
        let (mut rows, mut runs) = (Vec::new(), Vec::new());
        let lists = &self.generated;
        while self.row < lists.len() && rows.len() < limit {
            let length = if lists.is_valid(self.row) {
                lists.value_length(self.row) as usize
            } else {
                0
            };
            let count = (length - self.done).min(limit - rows.len());
            let first = lists.offsets()[self.row] as usize + self.done;
            let is_padded = outer && length == 0;
            match runs.last_mut() {
                _ if is_padded => runs.push(None),
                Some(Some(Range { end, .. })) if *end == first => *end += count,
                _ => runs.push(Some(first..first + count)),
            }
            rows.resize(rows.len() + count + usize::from(is_padded), self.row as u32);
            self.done += count;
            if self.done == length {
                (self.row, self.done) = (self.row + 1, 0);
            }
        }
        (rows.into(), runs)
    }

    fn gather(&self, rows: &UInt32Array, elements: &Elements) -> Result<Vec<ArrayRef>> {
        let kept = self
            .kept
            .iter()
            .map(|column| column.take(rows)?.to_shared(rows.len()));
        let structs = self.generated.values().as_struct();
        let generated: Vec<_> = match &elements[..] {
            [Some(run)] if structs.null_count() == 0 => structs
                .columns()
                .iter()
                .map(|column| Ok(column.slice(run.start, run.len())))
                .collect(),
            _ => {
                let mut positions = UInt32Array::builder(rows.len());
                for run in elements {
                    match run.clone() {
                        Some(run) => positions
                            .extend(run.map(|at| structs.is_valid(at).then_some(at as u32))),
                        None => positions.append_null(),
                    }
                }
                let positions = positions.finish();
                let each = structs
                    .columns()
                    .iter()
                    .map(|column| match column.is_empty() {
                        true => Ok(new_null_array(column.data_type(), rows.len())),
                        false => share(column, &positions),
                    });
                each.collect()
            }
        };
        kept.chain(generated).collect()
    }
}
