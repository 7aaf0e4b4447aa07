//! Sort keys as bytes that compare in Spark's order.

use std::sync::Arc;

use arrow::array::{ArrayRef, BinaryViewArray, RecordBatch};
use arrow::compute::{SortOptions, is_null};
use arrow::datatypes::DataType;
use arrow::row::{RowConverter, Rows, SortField};
use halley_kernels::compare::normalize;
use halley_kernels::keys::Key;
use halley_kernels::plan_err;
use halley_kernels::{Env, Program, Result};
use halley_wire as wire;

/// The keys that sort rows by these columns, ascending and with nulls first.
pub fn ascending(columns: &[ArrayRef]) -> Result<BinaryViewArray> {
    let columns: Vec<_> = columns.iter().map(normalize).collect();
    let fields = columns
        .iter()
        .map(|column| SortField::new(column.data_type().clone()));
    let rows = RowConverter::new(fields.collect())?.convert_columns(&columns)?;
    Ok(BinaryViewArray::from(&rows.try_into_binary()?))
}

pub struct SortKeys {
    program: Program,
    converter: RowConverter,
    /// Whether each key follows a field of its own that says if it is null.
    flagged: Vec<bool>,
}

impl SortKeys {
    pub fn compile(keys: &[wire::SortKey], env: &Env) -> Result<Self> {
        let values: Vec<_> = keys.iter().filter_map(|key| key.value.as_ref()).collect();
        if keys.is_empty() || values.len() < keys.len() {
            return plan_err!("an ordering needs a key, and each key a value");
        }
        let program = Program::compile(&values, env)?;
        Key::Sort.admit(&program.types())?;
        let mut fields = Vec::new();
        let mut flagged = Vec::new();
        for (key, key_type) in keys.iter().zip(program.types()) {
            let data_type = key_type.arrow();
            // Inside an array or a struct, Spark takes null as the least value, whatever NULLS FIRST
            // or LAST says of the whole. Arrow has one option for every depth.
            let nulls_first = if data_type.is_nested() {
                !key.descending
            } else {
                key.nulls_first
            };
            flagged.push(nulls_first != key.nulls_first);
            if nulls_first != key.nulls_first {
                fields.push(SortField::new_with_options(
                    DataType::Boolean,
                    SortOptions::new(key.nulls_first, true),
                ));
            }
            fields.push(SortField::new_with_options(
                data_type,
                SortOptions::new(key.descending, nulls_first),
            ));
        }
        Ok(Self {
            program,
            converter: RowConverter::new(fields)?,
            flagged,
        })
    }

    /// Evaluates the keys over a batch.
    pub fn encode(&self, batch: &RecordBatch) -> Result<Rows> {
        self.encode_values(&self.program.evaluate(batch)?)
    }

    /// Takes one array for each key. No row of the result is a prefix of a different one.
    pub fn encode_values(&self, values: &[ArrayRef]) -> Result<Rows> {
        let mut columns = Vec::new();
        for (value, &flagged) in values.iter().zip(&self.flagged) {
            if flagged {
                columns.push(Arc::new(is_null(value)?) as ArrayRef);
            }
            columns.push(normalize(value));
        }
        Ok(self.converter.convert_columns(&columns)?)
    }
}
