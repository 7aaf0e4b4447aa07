//! Evaluates the expressions of one operator.
//!
//! The expressions become one graph, in which equal subexpressions are one node, and then a flat
//! list of instructions, so that no step recurses on their depth. A cheap call that cannot fail or be
//! observed runs on all rows; any other runs under a mask of the rows on which Spark would evaluate it.

mod emit;
mod examine;
mod graph;
mod invocation;
mod remainder;
mod root_call;
mod routine;
mod run;
mod selection;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch};
use halley_wire as wire;

pub use self::examine::{can_fail, misfit};
use self::graph::{Graph, Source};
pub use self::root_call::RootCall;
use self::routine::Routine;
use self::run::Run;
use crate::SqlType;
use crate::declare::{Datum, trimmed};
use crate::error::{Result, malformed};
use crate::size::Room;

/// Runs Spark's own code for an expression that has no kernel.
pub trait Dispatcher: Send + Sync {
    /// The values of the leading rows: of all, unless they grow large or take long.
    fn dispatch(&self, site: i64, inputs: RecordBatch, result: &SqlType) -> Result<ArrayRef>;
}

/// What expressions need from their task.
#[derive(Clone)]
pub struct Env {
    pub partition: u32,
    pub parameters: HashMap<i64, wire::Value>,
    /// See `Task.has_case_rules`.
    pub has_case_rules: bool,
    pub dispatcher: Arc<dyn Dispatcher>,
    pub room: Room,
}

#[derive(Clone)]
pub struct Program {
    routine: Arc<Routine>,
    /// The column behind each of the routine's inputs.
    inputs: Vec<(usize, SqlType)>,
    types: Vec<SqlType>,
    deterministic: bool,
    can_fail: bool,
    costly: bool,
    room: Room,
}

impl Program {
    pub fn compile(roots: &[&wire::Expression], env: &Env) -> Result<Program> {
        let mut graph = Graph::new(env);
        let roots = roots.iter().map(|root| graph.add(&root.nodes));
        let roots = roots.collect::<Result<Vec<_>>>()?;
        let (routine, inputs) = emit::routine(&graph, &roots)?;
        let inputs = inputs.iter().map(|input| match graph[*input].source {
            Source::Column(position) => Ok((position, graph[*input].sql_type.clone())),
            _ => Err(malformed("a variable is used outside its lambda")),
        });
        Ok(Program {
            routine: Arc::new(routine),
            inputs: inputs.collect::<Result<_>>()?,
            types: roots
                .iter()
                .map(|root| graph[*root].sql_type.clone())
                .collect(),
            deterministic: roots.iter().all(|root| graph[*root].deterministic),
            can_fail: roots.iter().any(|root| graph[*root].can_fail),
            costly: roots.iter().any(|root| graph[*root].costly),
            room: env.room,
        })
    }

    /// The values of a whole batch at once, for outputs that cannot be much larger than it.
    pub fn evaluate(&self, batch: &RecordBatch) -> Result<Vec<ArrayRef>> {
        let mut parts = vec![Vec::new(); self.types.len()];
        let mut pieces = self.pieces(batch.clone())?;
        while let Some(piece) = pieces.next_flat()? {
            parts
                .iter_mut()
                .zip(piece.values)
                .for_each(|(parts, value)| parts.push(value));
        }
        parts.iter().map(|parts| run::joined(parts)).collect()
    }

    /// Starts on a batch, whose nested columns may be [shared](crate::declare::share).
    pub fn pieces(&self, batch: RecordBatch) -> Result<Pieces> {
        let inputs = self.inputs.iter().map(|(position, sql_type)| {
            let column = batch
                .columns()
                .get(*position)
                .cloned()
                .map(trimmed)
                .map(Datum::of);
            column
                .filter(|column| *column.inner().data_type() == sql_type.arrow())
                .ok_or_else(|| {
                    malformed(format!("the input has no {sql_type} in column {position}"))
                })
        });
        Ok(Pieces {
            run: Run::new(
                inputs.collect::<Result<_>>()?,
                batch.num_rows(),
                self.room.batch,
            ),
            routine: Arc::clone(&self.routine),
            room: self.room,
            rest: Some(batch),
        })
    }

    pub fn types(&self) -> Vec<SqlType> {
        self.types.clone()
    }

    /// The input columns that it reads, in ascending order.
    pub fn columns(&self) -> Vec<usize> {
        let mut columns: Vec<_> = self.inputs.iter().map(|(position, _)| *position).collect();
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    pub fn is_deterministic(&self) -> bool {
        self.deterministic
    }

    pub fn can_fail(&self) -> bool {
        self.can_fail
    }

    /// Whether it is worth sparing it the rows whose values nothing reads.
    pub fn is_costly(&self) -> bool {
        self.costly
    }

    pub fn remap_columns(&mut self, map: impl Fn(usize) -> usize) {
        self.inputs
            .iter_mut()
            .for_each(|(position, _)| *position = map(*position));
    }
}

/// Consecutive rows of a batch, and a program's values for them.
pub struct Piece {
    pub input: RecordBatch,
    pub values: Vec<ArrayRef>,
}

/// A program at work on one batch. A row's error comes after the pieces with the rows before it.
pub struct Pieces {
    run: Run,
    routine: Arc<Routine>,
    room: Room,
    /// The rows that have not gone out, if any.
    pub rest: Option<RecordBatch>,
}

impl Pieces {
    /// The next piece, whose nested values may be shared.
    pub fn next_shared(&mut self) -> Result<Option<Piece>> {
        self.advance(false)
    }

    pub fn next_flat(&mut self) -> Result<Option<Piece>> {
        self.advance(true)
    }

    fn advance(&mut self, flat: bool) -> Result<Option<Piece>> {
        self.room.enter();
        let Some(((rows, values), mut input)) =
            self.run.next(&self.routine, flat)?.zip(self.rest.take())
        else {
            return Ok(None);
        };
        if rows < input.num_rows() {
            self.rest = Some(input.slice(rows, input.num_rows() - rows));
            input = input.slice(0, rows);
        }
        Ok(Some(Piece { input, values }))
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Program({:?} -> {:?})", self.columns(), self.types)
    }
}
