//! Evaluates the expressions of one operator.
//!
//! The expressions become one graph, in which equal subexpressions are one node, and then a flat
//! list of instructions, so that no step recurses on their depth. Every value covers the whole batch.
//! A call that cannot fail or be observed runs on all rows; any other runs under a mask of the rows on
//! which Spark would evaluate it.

mod emit;
mod examine;
mod graph;
mod root_call;
mod routine;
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
use crate::SqlType;
use crate::declare::Datum;
use crate::error::{Error, Result, SparkError, malformed};

/// Runs Spark's own code for an expression that has no kernel.
pub trait Dispatcher: Send + Sync {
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
}

#[derive(Clone)]
pub struct Program {
    routine: Arc<Routine>,
    /// The column behind each of the routine's inputs.
    inputs: Vec<(usize, SqlType)>,
    types: Vec<SqlType>,
    deterministic: bool,
    can_fail: bool,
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
        })
    }

    pub fn evaluate(&self, batch: &RecordBatch) -> Result<Vec<ArrayRef>> {
        self.run(batch)
            .map_err(|error| self.earliest_error(batch, error))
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

    pub fn remap_columns(&mut self, map: impl Fn(usize) -> usize) {
        self.inputs
            .iter_mut()
            .for_each(|(position, _)| *position = map(*position));
    }

    fn run(&self, batch: &RecordBatch) -> Result<Vec<ArrayRef>> {
        let inputs =
            self.inputs.iter().map(
                |(position, sql_type)| match batch.columns().get(*position) {
                    Some(column) if *column.data_type() == sql_type.arrow() => {
                        Ok(Datum::Array(column.clone()))
                    }
                    _ => Err(malformed(format!(
                        "the input has no {sql_type} in column {position}"
                    ))),
                },
            );
        self.routine
            .run(&inputs.collect::<Result<Vec<_>>>()?, batch.num_rows())
    }

    /// Spark works row by row, so of several errors it reports the one in the earliest row.
    fn earliest_error(&self, batch: &RecordBatch, error: Error) -> Error {
        if !self.deterministic || SparkError::find(&error).is_none() {
            return error;
        }
        let (mut start, mut length) = (0, batch.num_rows());
        while length > 1 {
            let half = length / 2;
            match self.run(&batch.slice(start, half)) {
                Ok(_) => (start, length) = (start + half, length - half),
                Err(_) => length = half,
            }
        }
        self.run(&batch.slice(start, length)).err().unwrap_or(error)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Program({:?} -> {:?})", self.columns(), self.types)
    }
}
