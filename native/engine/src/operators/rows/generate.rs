//! Repeats each input row beside the rows that a generator makes from it.

use arrow::array::{Array, ArrayRef, AsArray, ListArray, RecordBatch, UInt32Array, new_null_array};
use arrow::compute::take;
use futures::TryStreamExt;
use halley_kernels::declare::{Args, Datum, Kind};
use halley_kernels::nested::Generator;
use halley_kernels::plan_error;
use halley_kernels::{Result, RootCall, schema_of};
use halley_wire as wire;

use crate::stream::operator::{Batches, Operator, stream};
use crate::stream::transform::Transform;
use crate::task::context::{Node, batch_of};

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
    let schema = schema_of(
        &[
            &program.types()[..kept],
            std::slice::from_ref(&resolved.call.result),
        ]
        .concat(),
    );
    node.operator(children, move |node, [input]| {
        let (repeatable, output) = (program.is_deterministic(), schema.clone());
        let step = move |batch: &RecordBatch| {
            let mut columns = program.evaluate(batch)?;
            let arguments: Vec<_> = columns.drain(kept..).map(Datum::Array).collect();
            columns.push(generate(
                &resolved.call,
                &Args::new(batch.num_rows(), &arguments),
            )?);
            batch_of(&output, columns, batch.num_rows())
        };
        let input = stream(schema, Transform::new(input, repeatable, step));
        Ok(Unnest {
            node,
            input,
            outer,
            current: None,
        })
    })
}

/// Flattens its input's last column, an array of structs, in batches of bounded size.
struct Unnest {
    node: Node,
    input: Batches,
    outer: bool,
    current: Option<Cursor>,
}

struct Cursor {
    kept: Vec<ArrayRef>,
    generated: ListArray,
    row: usize,
    /// How many of that row's elements have gone out.
    done: usize,
}

impl Operator for Unnest {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            if let Some(cursor) = &mut self.current {
                let (rows, elements) = cursor.advance(self.node.context.batch_size, self.outer);
                if !rows.is_empty() {
                    return self
                        .node
                        .batch(cursor.gather(&rows, &elements)?, rows.len())
                        .map(Some);
                }
            }
            let Some(batch) = self.input.try_next().await? else {
                return Ok(None);
            };
            self.current = batch
                .columns()
                .split_last()
                .map(|(generated, kept)| Cursor {
                    kept: kept.to_vec(),
                    generated: generated.as_list().clone(),
                    row: 0,
                    done: 0,
                });
        }
    }
}

impl Cursor {
    /// The input row and the element of each next output row. A null element gives null columns.
    fn advance(&mut self, limit: usize, outer: bool) -> (UInt32Array, UInt32Array) {
        let (mut rows, mut elements) = (Vec::new(), UInt32Array::builder(0));
        let (lists, structs) = (&self.generated, self.generated.values());
        while self.row < lists.len() && rows.len() < limit {
            let length = if lists.is_valid(self.row) {
                lists.value_length(self.row) as usize
            } else {
                0
            };
            let count = (length - self.done).min(limit - rows.len());
            let first = lists.offsets()[self.row] as usize + self.done;
            elements
                .extend((first..first + count).map(|at| structs.is_valid(at).then_some(at as u32)));
            let padding = usize::from(outer && length == 0);
            elements.append_nulls(padding);
            rows.resize(rows.len() + count + padding, self.row as u32);
            self.done += count;
            if self.done == length {
                (self.row, self.done) = (self.row + 1, 0);
            }
        }
        (rows.into(), elements.finish())
    }

    fn gather(&self, rows: &UInt32Array, elements: &UInt32Array) -> Result<Vec<ArrayRef>> {
        let kept = self.kept.iter().map(|column| take(column, rows, None));
        let generated = self
            .generated
            .values()
            .as_struct()
            .columns()
            .iter()
            .map(|column| {
                if column.is_empty() {
                    Ok(new_null_array(column.data_type(), rows.len()))
                } else {
                    take(column, elements, None)
                }
            });
        Ok(kept.chain(generated).collect::<Result<_, _>>()?)
    }
}
