//! Joins strings, perhaps sorted. A buffer is the values in their order, each after its sort key.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BinaryViewArray};
use arrow::row::{RowConverter, SortField};

use super::accumulator::{Aggregate, Started, aggregate};
use super::columns::{opaque, unboxed};
use super::groups::{Groups, States};
use super::items::{append, pairs};
use crate::compare::normalize;
use crate::declare::{BINARY, BOOLEAN, Call, Kernel, Result, SqlType, kernel};

pub fn kernels() -> Vec<Kernel> {
    // Each sort key is in an array of one, and says if it descends and if its nulls come first.
    const SIGNATURE: &str =
        "(T, const binary, [array, const boolean, const boolean]...) -> T where T: string|binary";
    vec![kernel("listagg", [aggregate(SIGNATURE, ListAgg::of)])]
}

struct SortKey {
    argument: usize,
    descending: bool,
    nulls_first: bool,
}

struct ListAgg {
    delimiter: Vec<u8>,
    keys: Vec<SortKey>,
}

impl ListAgg {
    fn of(call: &Call) -> Started {
        let key = |argument| {
            Ok(SortKey {
                argument,
                descending: call.constant(argument + 1, BOOLEAN)?,
                nulls_first: call.constant(argument + 2, BOOLEAN)?,
            })
        };
        Self {
            delimiter: call.constant(1, BINARY)?.to_vec(),
            keys: (2..call.arguments.len())
                .step_by(3)
                .map(key)
                .collect::<Result<_>>()?,
        }
        .start()
    }

    fn joined(&self, state: &[u8]) -> Option<Vec<u8>> {
        let mut values: Vec<_> = pairs(state).collect();
        if !self.keys.is_empty() {
            values.sort_by_key(|(key, _)| *key);
        }
        let values: Vec<_> = values.into_iter().map(|(_, value)| value).collect();
        (!values.is_empty()).then(|| values.join(&self.delimiter[..]))
    }
}

impl Aggregate for ListAgg {
    type State = Vec<u8>;
    const SMALL: bool = false;

    fn inputs(&self) -> usize {
        self.keys.last().map_or(1, |key| key.argument + 1)
    }

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Binary]
    }

    fn update(
        &self,
        states: &mut States<Vec<u8>>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let encode = |key: &SortKey| {
            let column = normalize(&unboxed(&arguments[key.argument])?);
            let converter = RowConverter::new(vec![SortField::new(column.data_type().clone())])?;
            let rows = converter.convert_columns(std::slice::from_ref(&column))?;
            Ok((column, rows))
        };
        let encoded: Vec<_> = self.keys.iter().map(encode).collect::<Result<_>>()?;
        let (values, mut bytes) = (arguments[0].as_binary_view(), Vec::new());
        states.fold(groups, arguments[0].nulls(), |state, row| {
            bytes.clear();
            for (key, (column, rows)) in self.keys.iter().zip(&encoded) {
                bytes.push(u8::from(column.is_null(row) != key.nulls_first));
                // No encoded value is a prefix of another, so flipped bits sort in reverse.
                let flip = if key.descending { u8::MAX } else { 0 };
                bytes.extend(rows.row(row).data().iter().map(|byte| byte ^ flip));
            }
            append(state, &bytes);
            append(state, values.value(row));
        });
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Vec<u8>>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let others = buffers[0].as_binary_view();
        states.fold(groups, None, |state, row| {
            state.extend_from_slice(others.value(row))
        });
        Ok(())
    }

    fn buffers(&self, states: &[Vec<u8>]) -> Result<Vec<ArrayRef>> {
        Ok(opaque(states.iter()))
    }

    fn evaluate(&self, states: &[Vec<u8>]) -> Result<ArrayRef> {
        let joined = states.iter().map(|state| self.joined(state));
        Ok(Arc::new(joined.collect::<BinaryViewArray>()))
    }
}
