//! Gathers rows for one partition, and writes them as a block.
//!
//! A column is a byte that says whether a validity bitmap follows, and then its values: a bitmap of
//! booleans; packed fixed-width values; packed lengths and then the bytes or the elements; or each
//! field of a struct.

use arrow::array::{
    Array, ArrayRef, AsArray, BinaryViewArray, BooleanBufferBuilder, NullBufferBuilder,
};
use arrow::buffer::{BooleanBuffer, Buffer, MutableBuffer, NullBuffer, OffsetBuffer};
use arrow::datatypes::{DataType, Schema};

use super::packing::{Packed, grow, with_integer};

/// An array, taken apart once so that every partition can gather from it.
pub struct Source<'a> {
    nulls: Option<&'a NullBuffer>,
    values: Values<'a>,
}

enum Values<'a> {
    Bits(&'a BooleanBuffer),
    Fixed(Buffer, usize),
    Bytes(&'a BinaryViewArray),
    List(&'a OffsetBuffer<i32>, Box<Source<'a>>),
    Struct(Vec<Source<'a>>),
}

impl<'a> Source<'a> {
    pub fn of(array: &'a ArrayRef) -> Self {
        let values = match array.data_type() {
            DataType::Boolean => Values::Bits(array.as_boolean().values()),
            DataType::BinaryView => Values::Bytes(array.as_binary_view()),
            DataType::List(_) => {
                let list = array.as_list::<i32>();
                Values::List(list.offsets(), Box::new(Source::of(list.values())))
            }
            DataType::Struct(_) => {
                Values::Struct(array.as_struct().columns().iter().map(Source::of).collect())
            }
            fixed => Values::Fixed(array.to_data().buffers()[0].clone(), width_of(fixed)),
        };
        Self {
            nulls: array.nulls().filter(|nulls| nulls.null_count() > 0),
            values,
        }
    }

    fn is_null(&self, row: u32) -> bool {
        self.nulls.is_some_and(|nulls| nulls.is_null(row as usize))
    }
}

pub fn member_types(data_type: &DataType) -> impl Iterator<Item = &DataType> {
    let fields = match data_type {
        DataType::List(item) => std::slice::from_ref(item),
        DataType::Struct(fields) => fields,
        _ => &[][..],
    };
    fields.iter().map(|field| field.data_type())
}

pub fn width_of(fixed: &DataType) -> usize {
    fixed.primitive_width().unwrap_or(1)
}

/// The rows gathered so far for one partition.
pub struct BlockBuilder {
    pub rows: usize,
    pub bytes: usize,
    columns: Vec<Column>,
}

impl BlockBuilder {
    pub fn new(schema: &Schema) -> Self {
        let columns = schema
            .fields()
            .iter()
            .map(|field| Column::new(field.data_type()));
        Self {
            rows: 0,
            bytes: 0,
            columns: columns.collect(),
        }
    }

    pub fn append(&mut self, sources: &[Source], rows: &[u32]) {
        self.rows += rows.len();
        self.bytes += append_all(&mut self.columns, sources, rows);
    }

    /// About what a builder costs before it has any rows.
    pub fn overhead(schema: &Schema) -> usize {
        fn columns(data_type: &DataType) -> usize {
            1 + member_types(data_type).map(columns).sum::<usize>()
        }
        let fields = schema
            .fields()
            .iter()
            .map(|field| columns(field.data_type()));
        fields.sum::<usize>() * (size_of::<Column>() + 128)
    }

    /// Writes the rows, and starts afresh in the same buffers.
    pub fn write(&mut self, block: &mut Vec<u8>) {
        block.reserve(self.bytes);
        block.extend((self.rows as u32).to_le_bytes());
        self.columns
            .iter_mut()
            .for_each(|column| column.write(block));
        (self.rows, self.bytes) = (0, 0);
    }
}

fn append_all(columns: &mut [Column], sources: &[Source], rows: &[u32]) -> usize {
    columns
        .iter_mut()
        .zip(sources)
        .map(|(column, source)| column.append(source, rows))
        .sum()
}

struct Column {
    data_type: DataType,
    validity: NullBufferBuilder,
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
            validity: NullBufferBuilder::new(0),
            bits: BooleanBufferBuilder::new(0),
            numbers: MutableBuffer::new(0),
            bytes: Vec::new(),
            members: member_types(data_type).map(Column::new).collect(),
        }
    }

    /// Returns the bytes added.
    fn append(&mut self, source: &Source, rows: &[u32]) -> usize {
        match source.nulls {
            None => self.validity.append_n_non_nulls(rows.len()),
            Some(nulls) => self
                .validity
                .append_buffer(&gather_bits(nulls.inner(), rows).into()),
        }
        match &source.values {
            Values::Bits(bits) => {
                self.bits.append_buffer(&gather_bits(bits, rows));
                rows.len().div_ceil(8)
            }
            Values::Fixed(values, width) => {
                with_integer!(width, T => gather::<T>(values.typed_data(), rows, &mut self.numbers));
                rows.len() * width
            }
            Values::Bytes(array) => {
                let before = self.bytes.len();
                for (length, &row) in grow::<i32>(&mut self.numbers, rows.len())
                    .iter_mut()
                    .zip(rows)
                {
                    if !source.is_null(row) {
                        *length = append_value(array, row as usize, &mut self.bytes) as i32;
                    }
                }
                rows.len() * 4 + self.bytes.len() - before
            }
            Values::List(offsets, elements) => {
                let mut positions = Vec::new();
                for (length, &row) in grow::<i32>(&mut self.numbers, rows.len())
                    .iter_mut()
                    .zip(rows)
                {
                    if !source.is_null(row) {
                        let (start, end) = (offsets[row as usize], offsets[row as usize + 1]);
                        *length = end - start;
                        positions.extend(start as u32..end as u32);
                    }
                }
                rows.len() * 4 + self.members[0].append(elements, &positions)
            }
            Values::Struct(fields) => append_all(&mut self.members, fields, rows),
        }
    }

    fn write(&mut self, block: &mut Vec<u8>) {
        let validity = self.validity.as_slice();
        block.push(validity.is_some().into());
        block.extend(validity.unwrap_or_default());
        match &self.data_type {
            DataType::Boolean => block.extend(self.bits.as_slice()),
            DataType::BinaryView | DataType::List(_) => i32::pack(self.numbers.typed_data(), block),
            DataType::Struct(_) => {}
            fixed => with_integer!(width_of(fixed), T => T::pack(self.numbers.typed_data(), block)),
        }
        block.extend(&self.bytes);
        self.validity = NullBufferBuilder::new(0);
        self.bits.truncate(0);
        self.numbers.clear();
        self.bytes.clear();
        self.members
            .iter_mut()
            .for_each(|member| member.write(block));
    }
}

fn gather<T: Packed>(values: &[T], rows: &[u32], into: &mut MutableBuffer) {
    for (slot, &row) in grow::<T>(into, rows.len()).iter_mut().zip(rows) {
        *slot = values[row as usize];
    }
}

fn gather_bits(bits: &BooleanBuffer, rows: &[u32]) -> BooleanBuffer {
    BooleanBuffer::collect_bool(rows.len(), |i| bits.value(rows[i] as usize))
}

/// Appends one string and returns its length.
fn append_value(array: &BinaryViewArray, row: usize, bytes: &mut Vec<u8>) -> usize {
    let view = array.views()[row];
    let length = view as u32 as usize;
    if length <= 12 {
        // A copy of fixed size is two moves, where one of `length` bytes is a call.
        let end = bytes.len() + length;
        bytes.extend_from_slice(&(view >> 32).to_le_bytes());
        bytes.truncate(end);
    } else {
        bytes.extend_from_slice(array.value(row));
    }
    length
}
