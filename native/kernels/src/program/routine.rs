//! Runs a list of instructions over a batch.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BooleanArray, UInt32Array, new_null_array};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::{concat, nullif, take};

use super::graph::Applied;
use crate::declare::order::Test;
use crate::declare::{Args, Datum, Lambda};
use crate::error::{Result, located, malformed};

/// How many intermediate values may be alive at once. A very wide expression takes its batch in
/// slices to stay below it.
const MAX_LIVE_VALUES: usize = 4 << 20;

#[derive(Clone)]
pub enum Operand {
    Input(usize),
    Constant(ArrayRef),
    /// The result of the instruction at this position.
    Slot(usize),
}

pub struct Instruction {
    pub applied: Arc<Applied>,
    pub action: Action,
    pub operands: Vec<Operand>,
    /// The slot that says which rows count.
    pub mask: Option<usize>,
}

pub enum Action {
    Call(Vec<Body>),
    Narrow(Test),
}

/// The lambda at a position among a call's arguments.
pub struct Body {
    pub position: usize,
    pub arity: usize,
    pub inputs: Vec<BodyInput>,
    pub routine: Routine,
}

pub enum BodyInput {
    Variable(usize),
    /// An operand of the call.
    Captured(usize),
}

pub struct Routine {
    instructions: Vec<Instruction>,
    outputs: Vec<Operand>,
    /// For each instruction, the slots that nothing needs after it.
    releases: Vec<Vec<usize>>,
    rows_per_pass: usize,
}

impl Operand {
    pub fn placeholder() -> Self {
        Self::Constant(Arc::new(BooleanArray::from(vec![true])))
    }

    fn slot(&self) -> Option<usize> {
        match self {
            Self::Slot(slot) => Some(*slot),
            _ => None,
        }
    }
}

impl Routine {
    pub fn new(instructions: Vec<Instruction>, outputs: Vec<Operand>) -> Self {
        let mut last_uses: Vec<_> = (0..instructions.len()).map(Some).collect();
        for (position, instruction) in instructions.iter().enumerate() {
            let used = instruction.operands.iter().filter_map(Operand::slot);
            used.chain(instruction.mask)
                .for_each(|slot| last_uses[slot] = Some(position));
        }
        outputs
            .iter()
            .filter_map(Operand::slot)
            .for_each(|slot| last_uses[slot] = None);
        let mut releases = vec![Vec::new(); instructions.len()];
        let (mut live, mut most_live) = (0, 1);
        for (slot, last_use) in last_uses.into_iter().enumerate() {
            if let Some(last_use) = last_use {
                releases[last_use].push(slot);
                live += 1;
            }
            most_live = most_live.max(live);
            live -= releases[slot].len();
        }
        let rows_per_pass = (MAX_LIVE_VALUES / most_live).max(64);
        Self {
            instructions,
            outputs,
            releases,
            rows_per_pass,
        }
    }

    pub fn run(&self, inputs: &[Datum], rows: usize) -> Result<Vec<ArrayRef>> {
        if rows <= self.rows_per_pass {
            return self.pass(inputs, rows);
        }
        let passes = (0..rows).step_by(self.rows_per_pass).map(|start| {
            let length = self.rows_per_pass.min(rows - start);
            let slice = |input: &Datum| match input {
                Datum::Array(array) => Datum::Array(array.slice(start, length)),
                Datum::Scalar(_) => input.clone(),
            };
            self.pass(&inputs.iter().map(slice).collect::<Vec<_>>(), length)
        });
        let passes = passes.collect::<Result<Vec<_>>>()?;
        let join = |output: usize| {
            let parts: Vec<_> = passes.iter().map(|pass| pass[output].as_ref()).collect();
            Ok(concat(&parts)?)
        };
        (0..self.outputs.len()).map(join).collect()
    }

    fn pass(&self, inputs: &[Datum], rows: usize) -> Result<Vec<ArrayRef>> {
        let mut slots: Vec<Option<Datum>> = Vec::with_capacity(self.instructions.len());
        let read = |operand: &Operand, slots: &[Option<Datum>]| match operand {
            Operand::Input(position) => Ok(inputs[*position].clone()),
            Operand::Constant(value) => Ok(Datum::Scalar(value.clone())),
            Operand::Slot(slot) => slots[*slot]
                .clone()
                .ok_or_else(|| malformed("a value was released early")),
        };
        for (instruction, releases) in self.instructions.iter().zip(&self.releases) {
            let values = instruction
                .operands
                .iter()
                .map(|operand| read(operand, &slots));
            let values = values.collect::<Result<_>>()?;
            let mask = instruction
                .mask
                .map(|slot| read(&Operand::Slot(slot), &slots))
                .transpose()?;
            slots.push(Some(instruction.run(
                values,
                mask.map(|mask| mask.bits(rows)),
                rows,
            )?));
            releases.iter().for_each(|slot| slots[*slot] = None);
        }
        self.outputs
            .iter()
            .map(|output| read(output, &slots)?.to_array(rows))
            .collect()
    }
}

impl Instruction {
    fn run(&self, values: Vec<Datum>, mask: Option<BooleanBuffer>, rows: usize) -> Result<Datum> {
        let bodies = match &self.action {
            Action::Call(bodies) => bodies,
            Action::Narrow(test) => {
                let passed = match rows {
                    0 => BooleanBuffer::new_unset(0),
                    _ => test(&self.applied.call, &Args::new(rows, &values))?,
                };
                let narrowed = mask.map(|mask| &mask & &passed).unwrap_or(passed);
                return Ok(Datum::Array(Arc::new(BooleanArray::new(narrowed, None))));
            }
        };
        let selected = mask.as_ref().map_or(rows, BooleanBuffer::count_set_bits);
        if selected == 0 {
            return Ok(Datum::Scalar(new_null_array(
                &self.applied.call.result.arrow(),
                1,
            )));
        }
        if self.applied.deterministic && bodies.is_empty() && values.iter().all(Datum::is_scalar) {
            return self.invoke(bodies, &values, 1).map(Datum::Scalar);
        }
        match mask.filter(|_| selected < rows) {
            Some(mask) => self.invoke_on(mask, bodies, values),
            None => self.invoke(bodies, &values, rows),
        }
        .map(Datum::Array)
    }

    /// Gives null outside the mask.
    fn invoke_on(
        &self,
        mask: BooleanBuffer,
        bodies: &[Body],
        mut values: Vec<Datum>,
    ) -> Result<ArrayRef> {
        let rows = mask.len();
        // A strict kernel skips null rows by itself, which saves moving the others.
        if self.applied.strict
            && self.applied.deterministic
            && bodies.is_empty()
            && let Some(value) = values.iter_mut().find(|value| !value.is_scalar())
        {
            *value = Datum::Array(nullif(value.inner(), &BooleanArray::new(!&mask, None))?);
            return self.invoke(bodies, &values, rows);
        }
        let selected = UInt32Array::from_iter_values(mask.set_indices_u32());
        let values = values.iter().map(|value| value.take(&selected));
        let dense = self.invoke(bodies, &values.collect::<Result<Vec<_>>>()?, selected.len())?;
        let mut sources = vec![0; rows];
        mask.set_indices()
            .zip(0..)
            .for_each(|(row, source)| sources[row] = source);
        let sources = UInt32Array::new(sources.into(), Some(NullBuffer::new(mask)));
        Ok(take(&dense, &sources, None)?)
    }

    fn invoke(&self, bodies: &[Body], operands: &[Datum], rows: usize) -> Result<ArrayRef> {
        let closures: Vec<_> = bodies
            .iter()
            .map(|body| Closure { body, operands })
            .collect();
        let lambdas = closures
            .iter()
            .map(|each| (each.body.position, each as &dyn Lambda));
        let values = &operands[..self.applied.call.arguments.len()];
        let result = self
            .applied
            .function
            .invoke(&Args {
                rows,
                values,
                lambdas: &lambdas.collect::<Vec<_>>(),
            })
            .map_err(|error| located(error, self.applied.origin))?;
        match result.len() {
            length if length == rows => Ok(result),
            length => Err(malformed(format!(
                "a call gave {length} values for {rows} rows"
            ))),
        }
    }
}

struct Closure<'a> {
    body: &'a Body,
    operands: &'a [Datum],
}

impl Lambda for Closure<'_> {
    fn arity(&self) -> usize {
        self.body.arity
    }

    fn apply(&self, variables: &[ArrayRef], rows: &UInt32Array) -> Result<ArrayRef> {
        let inputs = self.body.inputs.iter().map(|input| match input {
            BodyInput::Captured(operand) => self.operands[*operand].take(rows),
            BodyInput::Variable(position) => match variables.get(*position) {
                Some(variable) => Ok(Datum::Array(variable.clone())),
                None => Err(malformed("a lambda has too many variables")),
            },
        });
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        Ok(self.body.routine.run(&inputs, rows.len())?.swap_remove(0))
    }
}
