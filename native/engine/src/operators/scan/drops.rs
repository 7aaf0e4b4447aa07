//! The rows of a file that its table no longer has, named by their positions or by their values.

use std::ops::Range;

use arrow::array::ArrayRef;
use arrow::row::{RowConverter, SortField};
use halley_kernels::error::malformed;
use halley_kernels::{Result, SqlType, array_of};
use halley_wire as wire;
use hashbrown::HashSet;

pub struct Drops {
    /// Ascending, and counted over the whole file.
    positions: Vec<u64>,
    by_value: Vec<ByValue>,
}

struct ByValue {
    /// Among the reader's columns.
    columns: Range<usize>,
    converter: RowConverter,
    values: HashSet<Box<[u8]>>,
}

impl Drops {
    /// Appends to `types` those of the columns that must be read to compare values.
    pub fn new(
        positions: Vec<u64>,
        values: &[wire::DroppedValues],
        types: &mut Vec<SqlType>,
    ) -> Result<Self> {
        let by_value = values.iter().map(|each| ByValue::new(each, types));
        Ok(Self {
            positions,
            by_value: by_value.collect::<Result<_>>()?,
        })
    }

    /// Which of `rows` rows from position `first` remain, unless all do.
    pub fn remaining(
        &self,
        first: u64,
        rows: usize,
        mut read: impl FnMut(usize) -> Result<ArrayRef>,
    ) -> Result<Option<Vec<u32>>> {
        let [start, end] = [first, first + rows as u64]
            .map(|bound| self.positions.partition_point(|&position| position < bound));
        if start == end && self.by_value.is_empty() {
            return Ok(None);
        }
        let mut remains = vec![true; rows];
        for position in &self.positions[start..end] {
            remains[(position - first) as usize] = false;
        }
        for dropped in &self.by_value {
            let columns = dropped
                .columns
                .clone()
                .map(&mut read)
                .collect::<Result<Vec<_>>>()?;
            for (remains, row) in remains
                .iter_mut()
                .zip(&dropped.converter.convert_columns(&columns)?)
            {
                *remains &= !dropped.values.contains(row.data());
            }
        }
        Ok(Some(
            (0..rows as u32)
                .filter(|&row| remains[row as usize])
                .collect(),
        ))
    }
}

impl ByValue {
    fn new(wire: &wire::DroppedValues, types: &mut Vec<SqlType>) -> Result<Self> {
        let (first, mut arrays) = (types.len(), Vec::new());
        for (column, values) in wire.columns.iter().zip(&wire.values) {
            let of = column
                .r#type
                .as_ref()
                .ok_or_else(|| malformed("a column has no type"))?;
            let of = SqlType::from_wire(of)?;
            arrays.push(array_of(&values.values.iter().collect::<Vec<_>>(), &of)?);
            types.push(of);
        }
        let fields = arrays
            .iter()
            .map(|array| SortField::new(array.data_type().clone()));
        let converter = RowConverter::new(fields.collect())?;
        let rows = converter.convert_columns(&arrays)?;
        Ok(Self {
            columns: first..types.len(),
            values: rows.iter().map(|row| row.data().into()).collect(),
            converter,
        })
    }
}
