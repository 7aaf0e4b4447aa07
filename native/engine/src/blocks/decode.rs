//! Reads blocks into one batch, checking every length against the block.

use std::sync::Arc;

use arrow::array::{
    ArrayData, ArrayRef, BinaryViewArray, BooleanArray, BooleanBufferBuilder, ListArray,
    RecordBatch, StructArray, make_array, make_view,
};
use arrow::buffer::{Buffer, MutableBuffer, NullBuffer, OffsetBuffer};
use arrow::datatypes::{DataType, SchemaRef};
use halley_kernels::Result;

use super::encode::width_of;
use super::packing::{Packed, damaged, take, take_array, with_integer};
use crate::task::context::batch_of;

pub struct BatchBuilder {
    pub rows: usize,
    schema: SchemaRef,
    columns: Vec<Column>,
}

impl BatchBuilder {
    pub fn new(schema: &SchemaRef) -> Self {
        let columns = schema
            .fields()
            .iter()
            .map(|field| Column::new(field.data_type()));
        Self {
            rows: 0,
            schema: Arc::clone(schema),
            columns: columns.collect(),
        }
    }

    pub fn append(&mut self, mut block: &[u8]) -> Result<()> {
        let rows = u32::from_le_bytes(take_array(&mut block)?) as usize;
        self.rows += rows;
        self.columns
            .iter_mut()
            .try_for_each(|column| column.append(&mut block, rows))?;
        if block.is_empty() {
            Ok(())
        } else {
            Err(damaged())
        }
    }

    /// The size of the batch so far.
    pub fn bytes(&self) -> usize {
        self.columns.iter().map(Column::size).sum()
    }

    pub fn finish(self) -> Result<RecordBatch> {
        let columns = self.columns.into_iter().map(Column::finish);
        batch_of(&self.schema, columns.collect::<Result<_>>()?, self.rows)
    }
}

struct Column {
    data_type: DataType,
    rows: usize,
    /// Covers the rows up to the last block that had a null.
    validity: BooleanBufferBuilder,
    bits: BooleanBufferBuilder,
    /// Fixed-width values, or lengths.
    numbers: MutableBuffer,
    bytes: Vec<u8>,
    members: Vec<Column>,
}

impl Column {
    fn new(data_type: &DataType) -> Self {
        Self {
            data_type: data_type.clone(),
            rows: 0,
            validity: BooleanBufferBuilder::new(0),
            bits: BooleanBufferBuilder::new(0),
            numbers: MutableBuffer::new(0),
            bytes: Vec::new(),
            members: super::encode::member_types(data_type)
                .map(Column::new)
                .collect(),
        }
    }

    fn append(&mut self, block: &mut &[u8], rows: usize) -> Result<()> {
        if take_array(block)? != [0] {
            let bitmap = take(block, rows.div_ceil(8))?;
            self.validity
                .append_n(self.rows - self.validity.len(), true);
            self.validity.append_packed_range(0..rows, bitmap);
        }
        self.rows += rows;
        match &self.data_type {
            DataType::Boolean => self
                .bits
                .append_packed_range(0..rows, take(block, rows.div_ceil(8))?),
            DataType::BinaryView => {
                let total = self.append_lengths(block, rows)?;
                self.bytes.extend(take(block, total)?);
            }
            DataType::List(_) => {
                let total = self.append_lengths(block, rows)?;
                self.members[0].append(block, total)?;
            }
            DataType::Struct(_) => self
                .members
                .iter_mut()
                .try_for_each(|f| f.append(block, rows))?,
            fixed => {
                with_integer!(width_of(fixed), T => T::unpack(block, rows, &mut self.numbers)?)
            }
        }
        Ok(())
    }

    fn size(&self) -> usize {
        let members: usize = self.members.iter().map(Column::size).sum();
        let views = if self.data_type == DataType::BinaryView {
            3 * self.numbers.len()
        } else {
            0
        };
        self.numbers.len() + views + self.bytes.len() + self.bits.len() / 8 + members
    }

    /// Returns their sum.
    fn append_lengths(&mut self, block: &mut &[u8], rows: usize) -> Result<usize> {
        i32::unpack(block, rows, &mut self.numbers)?;
        let lengths = &self.numbers.typed_data::<u32>()[self.rows - rows..];
        let total = lengths.iter().map(|&length| length as usize).sum();
        if total > i32::MAX as usize {
            Err(damaged())
        } else {
            Ok(total)
        }
    }

    fn finish(mut self) -> Result<ArrayRef> {
        let nulls = (!self.validity.is_empty()).then(|| {
            self.validity
                .append_n(self.rows - self.validity.len(), true);
            NullBuffer::new(self.validity.finish())
        });
        let members = self.members.into_iter().map(Column::finish);
        let mut members = members.collect::<Result<Vec<_>>>()?;
        let lengths = || {
            self.numbers
                .typed_data::<u32>()
                .iter()
                .map(|&length| length as usize)
        };
        Ok(match self.data_type {
            DataType::Boolean => Arc::new(BooleanArray::new(self.bits.finish(), nulls)),
            DataType::BinaryView => Arc::new(views(lengths(), self.bytes, nulls)?),
            DataType::List(item) => {
                i32::try_from(members[0].len()).map_err(|_| damaged())?;
                let offsets = OffsetBuffer::from_lengths(lengths());
                Arc::new(ListArray::try_new(item, offsets, members.remove(0), nulls)?)
            }
            DataType::Struct(fields) => Arc::new(StructArray::try_new_with_length(
                fields, members, nulls, self.rows,
            )?),
            fixed => {
                let data = ArrayData::builder(fixed).len(self.rows).nulls(nulls);
                make_array(data.add_buffer(self.numbers.into()).build()?)
            }
        })
    }
}

fn views(
    lengths: impl Iterator<Item = usize>,
    mut bytes: Vec<u8>,
    nulls: Option<NullBuffer>,
) -> Result<BinaryViewArray> {
    u32::try_from(bytes.len()).map_err(|_| damaged())?;
    // With this padding, a short value can be read by one load of fixed size.
    bytes.extend([0; 16]);
    let mut start = 0;
    let mut any_long = false;
    let view = |length: usize| {
        let at = start;
        start += length;
        match bytes[at..].first_chunk() {
            Some(&chunk) if length <= 12 => {
                (u128::from_le_bytes(chunk) & ((1 << (8 * length)) - 1)) << 32 | length as u128
            }
            _ => {
                any_long = true;
                make_view(&bytes[at..start], 0, at as u32)
            }
        }
    };
    let views: Vec<u128> = lengths.map(view).collect();
    let buffers: Vec<Buffer> = if any_long {
        vec![bytes.into()]
    } else {
        Vec::new()
    };
    // SAFETY: each view was made from the bytes that it points at, and binary has no other rule.
    Ok(unsafe { BinaryViewArray::new_unchecked(views.into(), buffers.into(), nulls) })
}
