//! Calls one instruction's kernel on the rows that need it, with its lambdas.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BooleanArray, UInt32Array, new_null_array};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::nullif;

use super::routine::{Action, Body, BodyInput, Instruction};
use super::run::{Run, joined};
use super::selection::Selection;
use crate::declare::{Args, Datum, Lambda};
use crate::error::{Result, located, malformed};
use crate::size::{self, check_value, has_lists};

/// How many elements a lambda's body takes at a time.
const BODY_ROWS: usize = 1 << 15;

/// One instruction at work. Each step gives the values of some leading rows, and at least one.
pub struct Invocation<'a> {
    pub instruction: &'a Instruction,
    pub batch_bytes: usize,
}

impl Invocation<'_> {
    fn bodies(&self) -> &[Body] {
        match &self.instruction.action {
            Action::Call(bodies) => bodies,
            Action::Narrow(_) => &[],
        }
    }

    pub fn is_deterministic(&self) -> bool {
        self.instruction.applied.deterministic
            && self.bodies().iter().all(|body| body.deterministic)
    }

    /// The values, which are null outside the mask, and how many rows they are for.
    pub fn run(
        &self,
        mut values: Vec<Datum>,
        mask: Option<BooleanBuffer>,
        rows: usize,
    ) -> Result<(Datum, usize)> {
        let applied = &self.instruction.applied;
        if let Action::Narrow(test) = self.instruction.action {
            let passed = match rows {
                0 => BooleanBuffer::new_unset(0),
                _ => test(&applied.call, &Args::new(rows, &values))?,
            };
            let narrowed = mask.map(|mask| &mask & &passed).unwrap_or(passed);
            return Ok((
                Datum::Array(Arc::new(BooleanArray::new(narrowed, None))),
                rows,
            ));
        }
        let selected = mask.as_ref().map_or(rows, BooleanBuffer::count_set_bits);
        if selected == 0 {
            return Ok((
                Datum::Scalar(new_null_array(&applied.call.result.arrow(), 1)),
                rows,
            ));
        }
        let is_deterministic = self.is_deterministic();
        if is_deterministic && values.iter().all(Datum::is_scalar) {
            return Ok((
                Datum::Scalar(Datum::of(self.invoke(values, 1)?).to_array(1)?),
                rows,
            ));
        }
        let mask = mask.filter(|_| selected < rows);
        let distinct = match is_deterministic && !applied.cheap {
            true => Selection::of_distinct(&values, mask.as_ref()),
            false => None,
        };
        // A strict kernel skips null rows by itself, which saves moving the others.
        let skips_rows =
            applied.strict && is_deterministic && self.bodies().is_empty() && selected > rows / 16;
        let flat = values
            .iter()
            .position(|value| matches!(value, Datum::Array(_)));
        let array = match (distinct, mask, flat.filter(|_| skips_rows)) {
            (Some(distinct), ..) => self.invoke_on(&distinct, &values)?,
            (_, Some(mask), Some(flat)) => {
                values[flat] = Datum::Array(nullif(
                    values[flat].inner(),
                    &BooleanArray::new(!&mask, None),
                )?);
                self.invoke(values, rows)?
            }
            (_, Some(mask), None) => {
                self.invoke_on(&Selection::of_mask(NullBuffer::new(mask)), &values)?
            }
            (_, None, _) => self.invoke(values, rows)?,
        };
        let rows = array.len();
        Ok((Datum::of(array), rows))
    }

    fn invoke_on(&self, selection: &Selection, values: &[Datum]) -> Result<ArrayRef> {
        let values = values.iter().map(|value| value.take(&selection.rows));
        selection.spread(self.invoke(values.collect::<Result<_>>()?, selection.rows.len())?)
    }

    /// Runs the kernel on as many rows as can have their own copies of what it may copy.
    fn invoke(&self, mut operands: Vec<Datum>, mut rows: usize) -> Result<ArrayRef> {
        let applied = &self.instruction.applied;
        let arguments = applied.call.arguments.len();
        // A costly kernel may prepare all the values that its rows choose from, such as a join's table.
        let is_sparse = |first: &Datum| {
            first.positions().is_some()
                && size::copied_bytes(first.inner(), 0..first.inner().len()) > self.batch_bytes
                && Datum::leading(&operands[..1], rows, self.batch_bytes) == rows
        };
        let in_place = applied.in_place && (applied.cheap || !is_sparse(&operands[0]));
        let copied = usize::from(in_place)..arguments;
        let mut fitting = Datum::leading(&operands[copied.clone()], rows, self.batch_bytes);
        if arguments > 16 && has_lists(&applied.call.result.arrow()) {
            // Constants take no room until they become the elements of every row.
            fitting = fitting.min(self.batch_bytes / (arguments * size_of::<u128>()) + 1);
        }
        for (position, operand) in operands.iter_mut().enumerate() {
            if fitting < rows {
                *operand = operand.slice(0, fitting);
            }
            if operand.positions().is_some() && copied.contains(&position) {
                *operand = Datum::Array(operand.to_array(fitting)?);
            }
        }
        rows = fitting;
        let batch_bytes = self.batch_bytes;
        let closures = self.bodies().iter().map(|body| Closure {
            body,
            operands: &operands,
            batch_bytes,
            may_stop: self.is_deterministic(),
        });
        let closures: Vec<_> = closures.collect();
        let lambdas = closures
            .iter()
            .map(|each| (each.body.position, each as &dyn Lambda));
        let args = Args {
            rows,
            values: &operands[..arguments],
            batch_bytes,
            lambdas: &lambdas.collect::<Vec<_>>(),
            declined: None,
        };
        let result = applied
            .function
            .invoke(&args)
            .map_err(|error| located(error, applied.origin))?;
        match result.len() {
            length if (1..=rows).contains(&length) => Ok(result),
            length => Err(malformed(format!(
                "a call gave {length} values for {rows} rows"
            ))),
        }
    }
}

struct Closure<'a> {
    body: &'a Body,
    operands: &'a [Datum],
    batch_bytes: usize,
    /// Whether the elements of a row that is left unfinished may be evaluated again.
    may_stop: bool,
}

impl Lambda for Closure<'_> {
    fn arity(&self) -> usize {
        self.body.arity
    }

    fn apply(
        &self,
        variables: &[ArrayRef],
        rows: &UInt32Array,
        at_least: usize,
    ) -> Result<ArrayRef> {
        let (mut parts, mut done, mut bytes) = (Vec::new(), 0, 0);
        while done < rows.len() {
            let owners = rows.slice(done, BODY_ROWS.min(rows.len() - done));
            let inputs = self.body.inputs.iter().map(|input| match input {
                BodyInput::Captured(operand) => self.operands[*operand].take(&owners),
                BodyInput::Variable(position) => match variables.get(*position) {
                    Some(variable) => Ok(Datum::of(variable.clone()).slice(done, owners.len())),
                    None => Err(malformed("a lambda has too many variables")),
                },
            });
            let mut run = Run::new(
                inputs.collect::<Result<_>>()?,
                owners.len(),
                self.batch_bytes,
            );
            while let Some((count, mut outputs)) = run.next(&self.body.routine, true)? {
                done += count;
                bytes += size::held_bytes(&outputs[0]);
                parts.push(outputs.swap_remove(0));
                if self.may_stop && done >= at_least && bytes > self.batch_bytes {
                    return joined(&parts);
                }
                check_value(bytes)?;
            }
        }
        joined(&parts)
    }
}
