//! Packs the key columns of a row into a few words, and unpacks them again.
//!
//! A layout is cut to the values seen so far: a column gets a null bit only once it has held a
//! null, and a string only as many bytes as the longest one.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayData, ArrayRef, AsArray, BinaryViewArray, BooleanArray, make_array,
};
use arrow::buffer::{BooleanBuffer, Buffer, NullBuffer};
use arrow::datatypes::DataType;
use halley_kernels::Result;

use super::dictionary::Dictionary;

/// The string lengths that are packed. The last is the most that Arrow keeps inside a view.
const SHORT_LENGTHS: [u32; 4] = [1, 3, 7, 12];

/// What a column needs room for.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Shape {
    nullable: bool,
    longest: u32,
}

impl Shape {
    /// The least shape that also holds `array`.
    pub fn including(self, array: &ArrayRef) -> Self {
        let mut longest = self.longest;
        if let Some(strings) = array.as_binary_view_opt()
            && longest != u32::MAX
        {
            let seen = strings
                .views()
                .iter()
                .fold(longest, |most, &view| most.max(view as u32));
            longest = SHORT_LENGTHS
                .into_iter()
                .find(|&length| length >= seen)
                .unwrap_or(u32::MAX);
        }
        Self {
            nullable: self.nullable || array.null_count() > 0,
            longest,
        }
    }
}

/// Some bits of one word of a key.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    /// Finds room in the first word that has it, given the bits `used` in each.
    fn allocate(used: &mut Vec<u32>, bits: u32) -> Self {
        let word = used
            .iter()
            .position(|used| used + bits <= 64)
            .unwrap_or(used.len());
        used.resize(used.len().max(word + 1), 0);
        used[word] += bits;
        Self {
            word,
            shift: used[word] - bits,
            mask: u64::MAX >> (64 - bits),
        }
    }

    #[inline(always)]
    fn put(self, keys: &mut [u64], width: usize, values: impl Iterator<Item = u64>) {
        let place = |value: u64| (value & self.mask) << self.shift;
        if width == 1 {
            keys.iter_mut()
                .zip(values)
                .for_each(|(key, value)| *key |= place(value));
        } else {
            let rows = keys.chunks_exact_mut(width).zip(values);
            rows.for_each(|(key, value)| key[self.word] |= place(value));
        }
    }

    fn get(self, key: &[u64]) -> u64 {
        key[self.word] >> self.shift & self.mask
    }
}

struct Column {
    data_type: DataType,
    low: Field,
    high: Option<Field>,
    null: Option<Field>,
    /// When present, `low` holds an id in it.
    dictionary: Option<Dictionary>,
}

impl Column {
    fn new(data_type: &DataType, shape: Shape, used: &mut Vec<u32>) -> Result<Self> {
        let packed_bits = match data_type {
            DataType::Boolean => Some(1),
            DataType::BinaryView => (shape.longest != u32::MAX).then(|| 8 * (shape.longest + 1)),
            other => other.primitive_width().map(|bytes| 8 * bytes as u32),
        };
        let bits = packed_bits.unwrap_or(u32::BITS);
        Ok(Self {
            data_type: data_type.clone(),
            low: Field::allocate(used, bits.min(64)),
            high: (bits > 64).then(|| Field::allocate(used, bits - 64)),
            null: shape.nullable.then(|| Field::allocate(used, 1)),
            dictionary: packed_bits
                .is_none()
                .then(|| Dictionary::new(data_type))
                .transpose()?,
        })
    }

    fn pack(&mut self, array: &ArrayRef, keys: &mut [u64], width: usize) -> Result<()> {
        let low = self.low;
        if let Some(dictionary) = &mut self.dictionary {
            low.put(
                keys,
                width,
                dictionary.intern(array)?.into_iter().map(u64::from),
            );
        } else if let Some(flags) = array.as_boolean_opt() {
            low.put(keys, width, flags.values().iter().map(u64::from));
        } else if let Some(strings) = array.as_binary_view_opt() {
            // A view is four bytes of length and then the string. One byte of length is enough.
            let squeezed = strings.views().iter().map(|&view| view >> 24 | view & 0xff);
            self.put_wide(keys, width, squeezed);
        } else {
            let data = array.to_data();
            match self.data_type.primitive_width() {
                Some(1) => low.put(keys, width, data.buffer::<u8>(0).iter().map(|&v| v.into())),
                Some(2) => low.put(keys, width, data.buffer::<u16>(0).iter().map(|&v| v.into())),
                Some(4) => low.put(keys, width, data.buffer::<u32>(0).iter().map(|&v| v.into())),
                Some(8) => low.put(keys, width, data.buffer::<u64>(0).iter().copied()),
                _ => self.put_wide(keys, width, data.buffer::<u128>(0).iter().copied()),
            }
        }
        if let (Some(null), Some(nulls)) = (self.null, array.nulls()) {
            for row in (!nulls.inner()).set_indices() {
                let key = &mut keys[row * width..];
                for field in [Some(low), self.high].into_iter().flatten() {
                    key[field.word] &= !(field.mask << field.shift);
                }
                key[null.word] |= 1 << null.shift;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn put_wide(&self, keys: &mut [u64], width: usize, values: impl Iterator<Item = u128> + Clone) {
        self.low
            .put(keys, width, values.clone().map(|value| value as u64));
        if let Some(high) = self.high {
            high.put(keys, width, values.map(|value| (value >> 64) as u64));
        }
    }

    fn unpack(&self, keys: &[u64], width: usize) -> Result<ArrayRef> {
        let rows = || keys.chunks_exact(width);
        let is_valid = |key: &[u64]| self.null.is_none_or(|null| null.get(key) == 0);
        if let Some(dictionary) = &self.dictionary {
            return dictionary
                .values(rows().map(|key| is_valid(key).then(|| self.low.get(key) as u32)));
        }
        let nulls = self
            .null
            .map(|_| rows().map(is_valid).collect::<NullBuffer>());
        let low = rows().map(|key| self.low.get(key));
        let wide = rows().map(|key| {
            u128::from(self.low.get(key))
                | u128::from(self.high.map_or(0, |high| high.get(key))) << 64
        });
        let values = match (&self.data_type, self.data_type.primitive_width()) {
            (DataType::Boolean, _) => {
                let flags: BooleanBuffer = low.map(|bit| bit == 1).collect();
                return Ok(Arc::new(BooleanArray::new(flags, nulls)));
            }
            (DataType::BinaryView, _) => {
                let views = wide
                    .map(|squeezed| squeezed >> 8 << 32 | squeezed & 0xff)
                    .collect();
                return Ok(Arc::new(BinaryViewArray::try_new(
                    views,
                    Vec::<Buffer>::new(),
                    nulls,
                )?));
            }
            (_, Some(1)) => Buffer::from_vec(low.map(|value| value as u8).collect()),
            (_, Some(2)) => Buffer::from_vec(low.map(|value| value as u16).collect()),
            (_, Some(4)) => Buffer::from_vec(low.map(|value| value as u32).collect()),
            (_, Some(8)) => Buffer::from_vec(low.collect()),
            _ => Buffer::from_vec(wide.collect()),
        };
        let data = ArrayData::builder(self.data_type.clone()).len(keys.len() / width);
        Ok(make_array(data.add_buffer(values).nulls(nulls).build()?))
    }
}

pub struct Layout {
    columns: Vec<Column>,
    /// The words in a key.
    pub width: usize,
}

impl Layout {
    pub fn new(types: &[DataType], shapes: &[Shape]) -> Result<Self> {
        let mut used = vec![0];
        let columns = types
            .iter()
            .zip(shapes)
            .map(|(of, &shape)| Column::new(of, shape, &mut used));
        Ok(Self {
            columns: columns.collect::<Result<_>>()?,
            width: used.len(),
        })
    }

    /// Replaces `keys` by those of the rows, which must fit the layout's shapes.
    pub fn pack(&mut self, arrays: &[ArrayRef], keys: &mut Vec<u64>) -> Result<()> {
        keys.clear();
        keys.resize(
            arrays.first().map_or(0, |array| array.len()) * self.width,
            0,
        );
        let mut columns = self.columns.iter_mut().zip(arrays);
        columns.try_for_each(|(column, array)| column.pack(array, keys, self.width))
    }

    pub fn unpack(&self, keys: &[u64]) -> Result<Vec<ArrayRef>> {
        self.columns
            .iter()
            .map(|column| column.unpack(keys, self.width))
            .collect()
    }

    pub fn bytes(&self) -> usize {
        self.columns
            .iter()
            .flat_map(|column| &column.dictionary)
            .map(Dictionary::bytes)
            .sum()
    }
}
