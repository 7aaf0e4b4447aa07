//! Runs a routine over a batch, and gives its outputs in parts of bounded size.
//!
//! The rows split wherever their values grow too large or a call fails. Both parts keep what has
//! been computed, and the first runs to its end before the second goes on. So no call sees a row
//! twice unless it failed, and an error comes after all the rows before it, as in Spark.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef};
use arrow::compute::concat;

use super::invocation::Invocation;
use super::routine::{Operand, Routine};
use crate::declare::{Datum, flattened};
use crate::error::{Result, malformed};
use crate::size;

pub struct Run {
    /// The rows that have not gone out, from the last part to the first.
    parts: Vec<Part>,
    batch_bytes: usize,
}

/// Some rows, partway through the routine.
struct Part {
    rows: usize,
    inputs: Vec<Datum>,
    /// The result of each instruction so far and its size, while something needs it.
    slots: Vec<Option<(Datum, usize)>>,
    bytes: usize,
}

impl Run {
    pub fn new(inputs: Vec<Datum>, rows: usize, batch_bytes: usize) -> Self {
        let part = Part {
            rows,
            inputs,
            slots: Vec::new(),
            bytes: 0,
        };
        Self {
            parts: vec![part],
            batch_bytes,
        }
    }

    /// The number of the next rows and their outputs, in which nested values stay shared unless
    /// they must be `flat`. Nothing follows an error.
    pub fn next(
        &mut self,
        routine: &Routine,
        flat: bool,
    ) -> Result<Option<(usize, Vec<ArrayRef>)>> {
        let next = self
            .parts
            .pop()
            .map(|part| self.finish(part, routine, flat));
        next.transpose().inspect_err(|_| self.parts.clear())
    }

    fn finish(
        &mut self,
        mut part: Part,
        routine: &Routine,
        flat: bool,
    ) -> Result<(usize, Vec<ArrayRef>)> {
        loop {
            while part.bytes > self.batch_bytes && part.rows > 1 {
                self.keep(part.rows / 2, &mut part);
            }
            let position = part.slots.len();
            let Some(instruction) = routine.instructions.get(position) else {
                break;
            };
            let values = part.read(&instruction.operands)?;
            let mask = instruction.mask.map(|slot| part.slot(slot)).transpose()?;
            let call = Invocation {
                instruction,
                batch_bytes: self.batch_bytes,
            };
            match call.run(values, mask.map(|mask| mask.bits(part.rows)), part.rows) {
                Ok((value, rows)) => {
                    self.keep(rows, &mut part);
                    part.push(Some(value));
                    routine.releases[position]
                        .iter()
                        .for_each(|slot| part.release(*slot));
                }
                Err(_) if part.rows > 1 && call.is_deterministic() => {
                    self.keep(part.rows / 2, &mut part)
                }
                Err(error) => return Err(error),
            }
        }
        let outputs = part.read(&routine.outputs)?;
        if !flat {
            let shared = outputs.iter().map(|output| output.to_shared(part.rows));
            return Ok((part.rows, shared.collect::<Result<_>>()?));
        }
        let (rows, outputs) = flattened(&outputs, part.rows, self.batch_bytes)?;
        self.keep(rows, &mut part);
        Ok((rows, outputs))
    }

    /// Leaves all but the first `rows` of a part for later.
    fn keep(&mut self, rows: usize, part: &mut Part) {
        if rows < part.rows {
            self.parts.push(part.slice(rows, part.rows - rows));
            *part = part.slice(0, rows);
        }
    }
}

impl Part {
    fn read(&self, operands: &[Operand]) -> Result<Vec<Datum>> {
        let read = |operand: &Operand| match operand {
            Operand::Input(position) => Ok(self.inputs[*position].clone()),
            Operand::Constant(value) => Ok(Datum::Scalar(value.clone())),
            Operand::Slot(slot) => self.slot(*slot).cloned(),
        };
        operands.iter().map(read).collect()
    }

    fn slot(&self, slot: usize) -> Result<&Datum> {
        let value = self.slots[slot].as_ref().map(|(value, _)| value);
        value.ok_or_else(|| malformed("a value was released early"))
    }

    fn push(&mut self, value: Option<Datum>) {
        let bytes = match &value {
            Some(Datum::Array(array)) => size::held_bytes(array),
            _ => 0,
        };
        self.bytes += bytes;
        self.slots.push(value.map(|value| (value, bytes)));
    }

    fn release(&mut self, slot: usize) {
        self.bytes -= self.slots[slot].take().map_or(0, |(_, bytes)| bytes);
    }

    fn slice(&self, start: usize, rows: usize) -> Self {
        let inputs = self
            .inputs
            .iter()
            .map(|input| input.slice(start, rows))
            .collect();
        let mut part = Self {
            rows,
            inputs,
            slots: Vec::with_capacity(self.slots.len()),
            bytes: 0,
        };
        for slot in &self.slots {
            part.push(slot.as_ref().map(|(value, _)| value.slice(start, rows)));
        }
        part
    }
}

/// The parts of one output, of which there is at least one.
pub fn joined(parts: &[ArrayRef]) -> Result<ArrayRef> {
    match parts {
        [whole] => Ok(Arc::clone(whole)),
        _ => Ok(concat(
            &parts.iter().map(AsRef::as_ref).collect::<Vec<&dyn Array>>(),
        )?),
    }
}
