//! Values as the bytes of Spark's `UnsafeRow`.
//!
//! The engine never works on this form. But Spark sizes its partitions and broadcasts by it, and
//! takes the order of a round robin and of a set from its hash.

use std::ops::Range;

use arrow::array::{Array, ArrayRef, AsArray, BinaryViewArray};
use arrow::buffer::{BooleanBuffer, Buffer, NullBuffer, ScalarBuffer};
use arrow::datatypes::Decimal128Type;

use crate::SqlType;
use crate::hashes::{HashFunction, Murmur3};

const WORD: usize = 8;

/// The room that a row keeps for a wide decimal or a calendar interval, even for a null one.
const RESERVED: usize = 16;

/// Spark's `hashCode` of a row or an array with these bytes.
pub fn hash(bytes: &[u8]) -> i32 {
    Murmur3::bytes(bytes, 42).cast_signed()
}

/// The columns of rows, or of a struct. A row is a bitmap of nulls, one word for each field, and
/// then the values that need more than their word.
pub struct Fields(Vec<Column>);

/// The values of one array.
pub struct Column {
    nulls: Option<NullBuffer>,
    values: Values,
}

enum Values {
    Bits(BooleanBuffer),
    Fixed(Buffer, usize),
    WideDecimal(ScalarBuffer<i128>),
    Interval(Vec<Column>),
    Bytes(BinaryViewArray),
    /// One column of items for an array, and two for a map.
    Lists(ScalarBuffer<i32>, Vec<Column>),
    Struct(Fields),
}

fn bitmap_bytes(count: usize) -> usize {
    count.div_ceil(64) * WORD
}

fn pad(bytes: &mut Vec<u8>, start: usize, length: usize) {
    bytes.resize(start + length.next_multiple_of(WORD), 0);
}

fn columns<'a>(arrays: &[ArrayRef], types: impl IntoIterator<Item = &'a SqlType>) -> Vec<Column> {
    let pairs = arrays.iter().zip(types);
    pairs.map(|(array, of)| Column::new(array, of)).collect()
}

impl Fields {
    pub fn new(arrays: &[ArrayRef], types: &[SqlType]) -> Self {
        Self(columns(arrays, types))
    }

    /// The total size of these rows.
    pub fn size(&self, rows: &[u32]) -> usize {
        let beyond_word = |field: &Column| match &field.values {
            Values::Bits(_) | Values::Fixed(..) => 0,
            Values::WideDecimal(_) | Values::Interval(_) => RESERVED * rows.len(),
            Values::Bytes(array) if field.nulls.is_none() => {
                let views: &[u128] = array.views();
                let length = |&row: &u32| views[row as usize] as u32 as usize;
                rows.iter()
                    .map(|row| length(row).next_multiple_of(WORD))
                    .sum()
            }
            _ => rows.iter().map(|&row| field.size(row as usize)).sum(),
        };
        self.head_size() * rows.len() + self.0.iter().map(beyond_word).sum::<usize>()
    }

    fn head_size(&self) -> usize {
        bitmap_bytes(self.0.len()) + WORD * self.0.len()
    }

    /// Appends one row.
    pub fn write(&self, row: usize, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        let words = start + bitmap_bytes(self.0.len());
        pad(bytes, start, self.head_size());
        for (position, field) in self.0.iter().enumerate() {
            let (slot, end) = (words + WORD * position, bytes.len());
            let reserves = matches!(field.values, Values::WideDecimal(_) | Values::Interval(_));
            if field.is_null(row) {
                bytes[start + position / 8] |= 1 << (position % 8);
                match field.values {
                    Values::WideDecimal(_) => point(bytes, slot, end - start, 0),
                    Values::Interval(_) => point(bytes, slot, end - start, RESERVED),
                    _ => {}
                }
            } else {
                field.fill(row, bytes, start, slot);
            }
            if reserves {
                pad(bytes, end, RESERVED);
            }
        }
    }
}

/// Makes a word say where its value is.
fn point(bytes: &mut [u8], slot: usize, offset: usize, length: usize) {
    let word = (offset as u64) << 32 | length as u64;
    bytes[slot..slot + WORD].copy_from_slice(&word.to_le_bytes());
}

/// The length of Java's `BigInteger.toByteArray`.
fn signed_length(value: i128) -> usize {
    16 - ((value ^ (value >> 127)).leading_zeros() as usize - 1) / 8
}

impl Column {
    pub fn new(array: &ArrayRef, sql_type: &SqlType) -> Self {
        let offsets = || array.as_list::<i32>().offsets().inner().clone();
        let items = || array.as_list::<i32>().values();
        let values = match sql_type {
            // An array gives each void a whole word, and none is ever read.
            SqlType::Null => Values::Fixed(Buffer::default(), WORD),
            SqlType::UserDefined(stored) => return Self::new(array, stored),
            SqlType::Boolean => Values::Bits(array.as_boolean().values().clone()),
            SqlType::String | SqlType::CollatedString | SqlType::Binary | SqlType::Variant => {
                Values::Bytes(array.as_binary_view().clone())
            }
            SqlType::CalendarInterval => {
                let parts = [SqlType::Int, SqlType::Int, SqlType::Long];
                Values::Interval(columns(array.as_struct().columns(), &parts))
            }
            SqlType::Array(item) => Values::Lists(offsets(), vec![Self::new(items(), item)]),
            SqlType::Map(..) => Values::Lists(
                offsets(),
                columns(items().as_struct().columns(), sql_type.members()),
            ),
            SqlType::Struct(types) => {
                Values::Struct(Fields::new(array.as_struct().columns(), types))
            }
            _ => match array.as_primitive_opt::<Decimal128Type>() {
                Some(wide) => Values::WideDecimal(wide.values().clone()),
                None => Values::Fixed(
                    array.to_data().buffers()[0].clone(),
                    array.data_type().primitive_width().unwrap_or(WORD),
                ),
            },
        };
        let nulls = match sql_type {
            SqlType::Null => Some(NullBuffer::new_null(array.len())),
            _ => array.nulls().filter(|each| each.null_count() > 0).cloned(),
        };
        Self { nulls, values }
    }

    fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    /// The width of a value that lies in its slot.
    fn width(&self) -> Option<usize> {
        match self.values {
            Values::Bits(_) => Some(1),
            Values::Fixed(_, width) => Some(width),
            _ => None,
        }
    }

    /// The bytes that a value takes beyond its slot.
    fn size(&self, row: usize) -> usize {
        let length = match &self.values {
            _ if self.is_null(row) => 0,
            Values::Bits(_) | Values::Fixed(..) => 0,
            Values::WideDecimal(values) => signed_length(values[row]),
            Values::Interval(_) => RESERVED,
            Values::Bytes(array) => array.value(row).len(),
            Values::Lists(offsets, lists) => {
                let rows = offsets[row] as usize..offsets[row + 1] as usize;
                let sizes = lists.iter().map(|items| items.array_size(rows.clone()));
                WORD * (lists.len() - 1) + sizes.sum::<usize>()
            }
            Values::Struct(fields) => fields.size(&[row as u32]),
        };
        length.next_multiple_of(WORD)
    }

    /// An array is its length, a bitmap of nulls, and a slot for each item.
    fn array_head_size(&self, items: usize) -> usize {
        WORD + bitmap_bytes(items) + (items * self.width().unwrap_or(WORD)).next_multiple_of(WORD)
    }

    fn array_size(&self, rows: Range<usize>) -> usize {
        let head = self.array_head_size(rows.len());
        match self.width() {
            Some(_) => head,
            None => head + rows.map(|row| self.size(row)).sum::<usize>(),
        }
    }

    /// Puts a value in its `slot`, or after the container that began at `start`.
    fn fill(&self, row: usize, bytes: &mut Vec<u8>, start: usize, slot: usize) {
        match &self.values {
            Values::Bits(bits) => bytes[slot] = bits.value(row).into(),
            Values::Fixed(values, width) => {
                bytes[slot..slot + width].copy_from_slice(&values[row * width..][..*width]);
            }
            _ => {
                let at = bytes.len();
                self.write(row, bytes);
                let length = bytes.len() - at;
                point(bytes, slot, at - start, length);
                pad(bytes, at, length);
            }
        }
    }

    /// Appends a value that is not null.
    pub fn write(&self, row: usize, bytes: &mut Vec<u8>) {
        match &self.values {
            Values::Bits(bits) => bytes.push(bits.value(row).into()),
            Values::Fixed(values, width) => bytes.extend(&values[row * width..][..*width]),
            Values::WideDecimal(values) => {
                bytes.extend(&values[row].to_be_bytes()[16 - signed_length(values[row])..]);
            }
            Values::Interval(parts) => parts.iter().for_each(|part| part.write(row, bytes)),
            Values::Bytes(array) => bytes.extend(array.value(row)),
            Values::Lists(offsets, lists) => {
                let rows = offsets[row] as usize..offsets[row + 1] as usize;
                if let [keys, _] = lists.as_slice() {
                    bytes.extend((keys.array_size(rows.clone()) as u64).to_le_bytes());
                }
                for items in lists {
                    items.write_array(rows.clone(), bytes);
                }
            }
            Values::Struct(fields) => fields.write(row, bytes),
        }
    }

    fn write_array(&self, rows: Range<usize>, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        let slots = start + WORD + bitmap_bytes(rows.len());
        bytes.extend((rows.len() as u64).to_le_bytes());
        pad(bytes, start, self.array_head_size(rows.len()));
        for (position, row) in rows.enumerate() {
            if self.is_null(row) {
                bytes[start + WORD + position / 8] |= 1 << (position % 8);
            } else {
                let slot = slots + position * self.width().unwrap_or(WORD);
                self.fill(row, bytes, start, slot);
            }
        }
    }
}

/// Appends a binary as an array of bytes.
pub fn write_byte_array(value: &[u8], bytes: &mut Vec<u8>) {
    let start = bytes.len();
    bytes.extend((value.len() as u64).to_le_bytes());
    pad(bytes, start, WORD + bitmap_bytes(value.len()));
    bytes.extend(value);
    let length = bytes.len() - start;
    pad(bytes, start, length);
}
