//! Numbers the distinct values of a key column that is too wide to pack.

use std::hash::BuildHasher;

use arrow::array::{Array, ArrayRef, AsArray, BinaryViewArray};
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
        let Some(strings) = array.as_binary_view_opt() else {
            return self.intern_rows(array, &Vec::from_iter(0..array.len() as u32));
        };
        let (heads, mut runs) = runs_of(strings);
        let ids = self.intern_rows(array, &heads)?;
        runs.iter_mut()
            .for_each(|run| *run = ids.get(*run as usize).copied().unwrap_or(0));
        Ok(runs)
    }

    fn intern_rows(&mut self, array: &ArrayRef, rows: &[u32]) -> Result<Vec<u32>> {
        let values = self.codec.encode(array)?;
        let hash = |&row: &u32| (self.hasher.hash_one(values.get(row as usize)) >> 32) as u32;
        let mut ids: Vec<u32> = rows.iter().map(hash).collect();
        self.table.reserve(self.offsets.len() + rows.len());
        for (at, &row) in rows.iter().enumerate() {
            self.table.look_ahead(&ids, at);
            let (value, fresh) = (values.get(row as usize), self.offsets.len() as u32 - 1);
            let same = |id| entry(&self.data, &self.offsets, id) == value;
            ids[at] = self.table.find_or_insert(ids[at], fresh, same);
            if ids[at] == fresh {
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

/// The first row of each run of one view, and each row's run. Nulls start none and end none.
///
/// A join or a rollup repeats a string by copying its view, so one lookup serves all those rows.
fn runs_of(strings: &BinaryViewArray) -> (Vec<u32>, Vec<u32>) {
    let mut heads = vec![0; strings.len() + 1];
    let (mut count, mut last) = (0, u128::MAX);
    let run = |(row, &view): (usize, &u128)| {
        let view = if strings.is_valid(row) { view } else { last };
        heads[count] = row as u32;
        count += usize::from(view != last);
        last = view;
        (count as u32).wrapping_sub(1)
    };
    let runs = strings.views().iter().enumerate().map(run).collect();
    heads.truncate(count);
    (heads, runs)
}

fn entry<'a>(data: &'a [u8], offsets: &[usize], id: u32) -> &'a [u8] {
    &data[offsets[id as usize]..offsets[id as usize + 1]]
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use arrow::array::UInt32Array;
    use arrow::compute::take;

    use super::*;

    #[test]
    fn repeated_views_and_nulls_keep_their_values() {
        let long = "longer than any view";
        let source = BinaryViewArray::from_iter_values([long, "", "longer than any other", long]);
        let rows = [
            None,
            Some(1),
            Some(0),
            None,
            Some(0),
            Some(2),
            Some(2),
            Some(3),
            Some(1),
        ];
        let array = take(&source, &UInt32Array::from(rows.to_vec()), None).unwrap();
        let mut dictionary = Dictionary::new(&DataType::BinaryView).unwrap();
        let nulls: ArrayRef = Arc::new(BinaryViewArray::new_null(2));
        assert_eq!(dictionary.intern(&nulls).unwrap().len(), 2);
        let ids = dictionary.intern(&array).unwrap();
        let ids: Vec<_> = rows
            .iter()
            .zip(ids)
            .map(|(row, id)| row.and(Some(id)))
            .collect();
        assert!(ids.iter().flatten().eq(&[0, 1, 1, 2, 2, 1, 0]));
        assert_eq!(&dictionary.values(ids.into_iter()).unwrap(), &array);
    }
}
