//! The keys and functions of one aggregation stage: evaluates their inputs and holds their states.

use std::ops::Range;

use arrow::array::{Array, ArrayRef, AsArray, BooleanArray, RecordBatch};
use arrow::compute::{filter_record_batch, prep_null_mask_filter};
use arrow::datatypes::SchemaRef;
use halley_kernels::aggregates::{Accumulator, Groups, accumulator};
use halley_kernels::declare::{Datum, Kind};
use halley_kernels::error::{located, malformed};
use halley_kernels::size::Room;
use halley_kernels::{Piece, Program, Result, RootCall, SqlType, schema_of};
use halley_kernels::{exec_error, plan_err};
use halley_wire as wire;

use crate::task::context::Node;

/// Where a function's input comes from.
enum Source {
    /// These results of the stage's shared program.
    Arguments(Range<usize>),
    /// These columns of the input.
    Buffers(Range<usize>),
    Guarded(Box<Guarded>),
}

struct Function {
    accumulator: Box<dyn Accumulator>,
    source: Source,
    /// See `Node.origin`.
    origin: i64,
}

pub struct Functions {
    /// The keys, and then the arguments that are evaluated on every row.
    pub shared: Program,
    key_types: Vec<SqlType>,
    value_types: Vec<SqlType>,
    functions: Vec<Function>,
    room: Room,
}

impl Functions {
    pub fn new(node: &Node, wire: &wire::Aggregate) -> Result<Self> {
        let mut shared = wire.keys.clone();
        let (mut functions, mut value_types) = (Vec::new(), Vec::new());
        // From the last, because buffers are counted from the input's end.
        let mut unread = node.child_types.first().map_or(0, Vec::len);
        for function in wire.functions.iter().rev() {
            let call = function
                .call
                .as_ref()
                .ok_or_else(|| malformed("an aggregate function is missing"))?;
            let RootCall {
                resolved,
                mut arguments,
            } = RootCall::parse(Kind::Aggregate, call, &node.context.env)?;
            let accumulator = accumulator(&resolved, wire.bounded_buffers)?;
            arguments.truncate(accumulator.inputs());
            let source = if function.merges {
                let Some(start) = unread.checked_sub(accumulator.buffer_types().len()) else {
                    return plan_err!("the input has too few columns for the aggregate buffers");
                };
                Source::Buffers(start..std::mem::replace(&mut unread, start))
            } else if function.filter.is_some()
                || accumulator.is_lazy() && node.compile(arguments.first())?.can_fail()
            {
                Source::Guarded(Box::new(Guarded::new(
                    node,
                    function.filter.as_ref(),
                    &arguments,
                )?))
            } else {
                shared.extend_from_slice(&arguments);
                Source::Arguments(shared.len() - arguments.len()..shared.len())
            };
            functions.insert(
                0,
                Function {
                    accumulator,
                    source,
                    origin: call.nodes.last().map_or(0, |root| root.origin),
                },
            );
            value_types.insert(0, resolved.call.result);
        }
        let shared = node.compile(&shared)?;
        let key_types = shared.types()[..wire.keys.len()].to_vec();
        Ok(Self {
            shared,
            key_types,
            value_types,
            functions,
            room: node.context.env.room,
        })
    }

    pub fn key_types(&self) -> &[SqlType] {
        &self.key_types
    }

    pub fn len(&self) -> usize {
        self.functions.len()
    }

    /// Whether a state for each row costs little, and merges to the same value. Floats would be
    /// added up in another order.
    pub fn may_skip_grouping(&self) -> bool {
        self.accumulators()
            .all(|each| each.is_small() && !each.buffer_types().contains(&SqlType::Double))
    }

    /// The schema of the keys followed by the functions' values, if `finished`, or else buffers.
    pub fn schema(&self, finished: bool) -> SchemaRef {
        let buffers = self
            .accumulators()
            .flat_map(Accumulator::buffer_types)
            .collect();
        let rest = if finished {
            self.value_types.clone()
        } else {
            buffers
        };
        schema_of(&[self.key_types.clone(), rest].concat())
    }

    /// Adds a batch of the stage's input to `groups`, of which there are now `total`.
    pub fn absorb(
        &mut self,
        batch: &RecordBatch,
        evaluated: &[ArrayRef],
        groups: Groups,
        total: usize,
    ) -> Result<()> {
        for Function {
            accumulator,
            source,
            ..
        } in &mut self.functions
        {
            accumulator.resize(total);
            match source {
                Source::Arguments(at) => accumulator.update(&evaluated[at.clone()], groups)?,
                Source::Buffers(at) => {
                    let buffers = batch.columns()[at.clone()]
                        .iter()
                        .map(|buffer| Datum::of(buffer.clone()).to_array(batch.num_rows()));
                    accumulator.merge(&buffers.collect::<Result<Vec<_>>>()?, groups)?
                }
                Source::Guarded(guarded) => guarded.update(accumulator.as_mut(), batch, groups)?,
            }
        }
        Ok(())
    }

    /// Adds buffers that this stage gave out earlier.
    pub fn merge(&mut self, mut buffers: &[ArrayRef], groups: Groups, total: usize) -> Result<()> {
        for Function { accumulator, .. } in &mut self.functions {
            let own = buffers.split_off(..accumulator.buffer_types().len());
            accumulator.resize(total);
            accumulator.merge(own.ok_or_else(|| exec_error!("too few buffers"))?, groups)?;
        }
        Ok(())
    }

    /// Appends the functions' values, if `finished`, or else their buffers.
    pub fn output(
        &self,
        groups: Range<usize>,
        finished: bool,
        columns: &mut Vec<ArrayRef>,
    ) -> Result<()> {
        for Function {
            accumulator,
            origin,
            ..
        } in &self.functions
        {
            if finished {
                columns.push(
                    accumulator
                        .evaluate(groups.clone())
                        .map_err(|error| located(error, *origin))?,
                );
            } else {
                columns.extend(accumulator.buffers(groups.clone())?);
            }
        }
        Ok(())
    }

    pub fn resize(&mut self, groups: usize) {
        self.functions
            .iter_mut()
            .for_each(|function| function.accumulator.resize(groups));
    }

    /// Drops every group but `kept`, which becomes group 0.
    pub fn retain(&mut self, kept: Option<usize>) {
        self.functions
            .iter_mut()
            .for_each(|function| function.accumulator.retain(kept));
    }

    pub fn bytes(&self) -> usize {
        self.accumulators().map(Accumulator::bytes).sum()
    }

    /// Refuses a group whose state alone is past the size of a value. It may be half unused.
    pub fn admit_one_group(&self) -> Result<()> {
        self.accumulators()
            .try_for_each(|each| self.room.admit(each.bytes() / 2))
    }

    fn accumulators(&self) -> impl Iterator<Item = &(dyn Accumulator + 'static)> {
        self.functions
            .iter()
            .map(|function| function.accumulator.as_ref())
    }
}

/// Arguments that Spark evaluates on some rows only, so that the others must raise no error: those
/// that pass a `FILTER`, and those whose value a function such as `first` still wants.
struct Guarded {
    filter: Option<Program>,
    /// The input columns that the arguments read. Both programs read just these.
    columns: Vec<usize>,
    arguments: Program,
    after_first: Program,
}

impl Guarded {
    fn new(
        node: &Node,
        filter: Option<&wire::Expression>,
        expressions: &[wire::Expression],
    ) -> Result<Self> {
        let mut arguments = node.compile(expressions)?;
        let mut after_first = node.compile(expressions.iter().skip(1))?;
        let columns = arguments.columns();
        let position = |column| {
            columns
                .iter()
                .position(|&read| read == column)
                .unwrap_or(column)
        };
        arguments.remap_columns(position);
        after_first.remap_columns(position);
        let filter = filter.map(|filter| node.compile([filter])).transpose()?;
        Ok(Self {
            filter,
            columns,
            arguments,
            after_first,
        })
    }

    fn update(
        &self,
        accumulator: &mut dyn Accumulator,
        batch: &RecordBatch,
        groups: Groups,
    ) -> Result<()> {
        let mut ids = groups.ids(batch.num_rows());
        let mut rows = batch.project(&self.columns)?;
        if let Some(filter) = &self.filter {
            let passed = passed(&filter.evaluate(batch)?[0]);
            ids = passed.values().set_indices().map(|row| ids[row]).collect();
            rows = filter_record_batch(&rows, &passed)?;
        }
        if ids.is_empty() {
            return Ok(());
        }
        let (mut pieces, mut done) = (self.arguments.pieces(rows.clone())?, 0);
        let error = loop {
            match pieces.next_flat() {
                Ok(Some(Piece { input, values })) => {
                    accumulator.update(&values, Groups::Each(&ids[done..][..input.num_rows()]))?;
                    done += input.num_rows();
                }
                Ok(None) => return Ok(()),
                Err(error) => break error,
            }
        };
        match accumulator.is_lazy() {
            true => ids
                .iter()
                .enumerate()
                .skip(done)
                .try_for_each(|(row, &id)| {
                    let row = rows.slice(row, 1);
                    if accumulator.ignores(id as usize, &self.after_first.evaluate(&row)?)? {
                        return Ok(());
                    }
                    accumulator.update(&self.arguments.evaluate(&row)?, Groups::Each(&[id]))
                }),
            false => Err(error),
        }
    }
}

fn passed(condition: &ArrayRef) -> BooleanArray {
    let condition = condition.as_boolean();
    if condition.nulls().is_some() {
        prep_null_mask_filter(condition)
    } else {
        condition.clone()
    }
}
