//! A list of instructions, over the values of one batch.

use std::sync::Arc;

use arrow::array::{ArrayRef, BooleanArray};

use super::graph::Applied;
use crate::declare::order::Test;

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
    pub deterministic: bool,
    pub routine: Routine,
}

pub enum BodyInput {
    Variable(usize),
    /// An operand of the call.
    Captured(usize),
}

pub struct Routine {
    pub instructions: Vec<Instruction>,
    pub outputs: Vec<Operand>,
    /// For each instruction, the slots that nothing needs after it.
    pub releases: Vec<Vec<usize>>,
}

impl Operand {
    pub fn placeholder() -> Self {
        Self::Constant(Arc::new(BooleanArray::from(vec![true])))
    }

    pub fn slot(&self) -> Option<usize> {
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

        for (slot, last_use) in last_uses.into_iter().enumerate() {
            if let Some(last_use) = last_use {
                releases[last_use].push(slot);
            }
        }

        Self {
            instructions,
            outputs,
            releases,
        }
    }
}
