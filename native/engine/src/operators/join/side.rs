//! Narrows one input to what the join needs: the columns that are read later, and then the keys.

use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::datatypes::{DataType, SchemaRef};
use halley_kernels::keys::Key;
use halley_kernels::plan_err;
use halley_kernels::size::has_lists;
use halley_kernels::{Program, Result, SqlType, schema_of};
use halley_wire as wire;

use crate::task::context::Node;

pub struct Side {
    /// Of a narrowed batch.
    pub schema: SchemaRef,
    /// The input columns that a narrowed batch starts with.
    pub payload: Vec<usize>,
    pub keys: Vec<wire::Expression>,
    /// Where each key is in a narrowed batch. One that is a payload column is not there twice,
    /// unless that may be shared.
    key_positions: Vec<usize>,
    /// Gives the other keys.
    pub program: Program,
}

impl Side {
    /// In `keys` and `read`, this side's columns start at `first`.
    pub fn compile(
        node: &Node,
        keys: &[wire::Expression],
        first: usize,
        types: &[SqlType],
        read: &[bool],
    ) -> Result<Self> {
        let payload: Vec<usize> = (0..types.len())
            .filter(|column| read[first + column])
            .collect();
        let mut computed = Vec::new();
        let mut position = |key| {
            payload
                .iter()
                .position(|&column| {
                    column_of(key) == Some(first + column) && !has_lists(&types[column].arrow())
                })
                .unwrap_or_else(|| {
                    computed.push(key);
                    payload.len() + computed.len() - 1
                })
        };
        let key_positions: Vec<_> = keys.iter().map(&mut position).collect();
        let mut program = node.compile(computed)?;
        if !program
            .columns()
            .iter()
            .all(|column| (first..first + types.len()).contains(column))
        {
            return plan_err!("a join's key reads a column that is not on its side");
        }
        program.remap_columns(|column| column - first);
        let narrow = payload
            .iter()
            .map(|&column| types[column].clone())
            .chain(program.types());
        let narrow: Vec<_> = narrow.collect();
        let key_types: Vec<_> = key_positions
            .iter()
            .map(|&key| narrow[key].clone())
            .collect();
        Key::Join.admit(&key_types)?;
        let schema = schema_of(&narrow);
        Ok(Self {
            schema,
            payload,
            keys: keys.to_vec(),
            key_positions,
            program,
        })
    }

    /// Where a payload column of the input is in a narrowed batch.
    pub fn position(&self, column: usize) -> usize {
        self.payload.partition_point(|&kept| kept < column)
    }

    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    pub fn key_layouts(&self) -> Vec<&DataType> {
        self.key_positions
            .iter()
            .map(|&key| self.schema.field(key).data_type())
            .collect()
    }

    pub fn keys_of(&self, narrowed: &RecordBatch) -> Vec<ArrayRef> {
        self.key_positions
            .iter()
            .map(|&key| Arc::clone(narrowed.column(key)))
            .collect()
    }

    pub fn narrow(&self, batch: &RecordBatch, keys: Vec<ArrayRef>) -> Vec<ArrayRef> {
        let payload = self
            .payload
            .iter()
            .map(|&column| Arc::clone(batch.column(column)));
        payload.chain(keys).collect()
    }
}

/// A side's keys, over its input's own columns.
pub fn key_program(node: &Node, wire: &wire::Join, side: usize) -> Result<Program> {
    let mut program = node.compile([&wire.left_keys, &wire.right_keys][side])?;
    program.remap_columns(|column| column - side * node.child_types[0].len());
    Ok(program)
}

/// The column that an expression is, if it computes nothing.
pub fn column_of(expression: &wire::Expression) -> Option<usize> {
    match expression.nodes.last()?.kind {
        Some(wire::node::Kind::Column(column)) => Some(column as usize),
        _ => None,
    }
}
