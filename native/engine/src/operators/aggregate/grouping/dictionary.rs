//! Numbers the distinct values of a key column that is too wide to pack.

use std::hash::BuildHasher;

use arrow::array::ArrayRef;
use arrow::datatypes::DataType;
use foldhash::fast::RandomState;
use halley_kernels::Result;
use halley_kernels::aggregates::Codec;

use super::table::Table;

pub struct Dictionary {
    codec: Codec,
    hasher: RandomState,
    table: Table,
    data: Vec<u8>,
    /// Value `id` lies between `offsets[id]` and the next.
    offsets: Vec<usize>,
}

impl Dictionary {
    pub fn new(data_type: &DataType) -> Result<Self> {
        Ok(Self {
            codec: Codec::new(data_type)?,
            hasher: RandomState::default(),
            table: Table::default(),
            data: Vec::new(),
            offsets: vec![0],
        })
    }

    /// Each row's id. That of a null row means nothing.
    pub fn intern(&mut self, array: &ArrayRef) -> Result<Vec<u32>> {
        let values = self.codec.encode(array)?;
        let hash = |row| (self.hasher.hash_one(values.get(row)) >> 32) as u32;
        let mut ids: Vec<u32> = (0..array.len()).map(hash).collect();
        self.table.reserve(self.offsets.len() + array.len());
        for row in 0..ids.len() {
            self.table.look_ahead(&ids, row);
            let (value, fresh) = (values.get(row), self.offsets.len() as u32 - 1);
            let same = |id| entry(&self.data, &self.offsets, id) == value;
            ids[row] = self.table.find_or_insert(ids[row], fresh, same);
            if ids[row] == fresh {
                self.data.extend_from_slice(value);
                self.offsets.push(self.data.len());
            }
        }
        Ok(ids)
    }

    pub fn values(&self, ids: impl Iterator<Item = Option<u32>>) -> Result<ArrayRef> {
        self.codec
            .decode(ids.map(|id| id.map(|id| entry(&self.data, &self.offsets, id))))
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.data.capacity() + self.offsets.capacity() * size_of::<usize>()
    }
}

fn entry<'a>(data: &'a [u8], offsets: &[usize], id: u32) -> &'a [u8] {
    &data[offsets[id as usize]..offsets[id as usize + 1]]
}
