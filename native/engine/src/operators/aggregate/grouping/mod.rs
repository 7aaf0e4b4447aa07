//! Gives each distinct key a number. Keys compare by their bits: Spark has normalised the floats.

mod dictionary;
mod index;
mod layout;
mod table;

use std::ops::Range;

use arrow::array::ArrayRef;
use arrow::datatypes::DataType;
use halley_kernels::Result;

use self::index::Index;
use self::layout::{Layout, Shape};

/// How many groups move to a wider layout at a time.
const MOVED_AT_ONCE: usize = 8192;

pub struct Grouper {
    types: Vec<DataType>,
    shapes: Vec<Shape>,
    layout: Layout,
    index: Index,
    packed: Vec<u64>,
}

impl Grouper {
    pub fn new(types: Vec<DataType>) -> Result<Self> {
        let shapes = vec![Shape::default(); types.len()];
        Self::shaped(types, shapes)
    }

    fn shaped(types: Vec<DataType>, shapes: Vec<Shape>) -> Result<Self> {
        let layout = Layout::new(&types, &shapes)?;
        Ok(Self {
            types,
            shapes,
            index: Index::new(layout.width),
            layout,
            packed: Vec::new(),
        })
    }

    /// Replaces `ids` by the group of each row. Groups are numbered as they first appear.
    pub fn assign(&mut self, keys: &[ArrayRef], ids: &mut Vec<u32>) -> Result<()> {
        let shapes: Vec<_> = self
            .shapes
            .iter()
            .zip(keys)
            .map(|(shape, key)| shape.including(key))
            .collect();
        if shapes != self.shapes {
            let mut wider = Self::shaped(self.types.clone(), shapes)?;
            for start in (0..self.len()).step_by(MOVED_AT_ONCE) {
                wider.assign(
                    &self.keys(start..self.len().min(start + MOVED_AT_ONCE))?,
                    ids,
                )?;
            }
            *self = wider;
        }
        self.layout.pack(keys, &mut self.packed)?;
        ids.resize(self.packed.len() / self.layout.width, 0);
        if !ids.is_empty() {
            self.index.assign(&self.packed, ids);
        }
        Ok(())
    }

    pub fn keys(&self, groups: Range<usize>) -> Result<Vec<ArrayRef>> {
        let width = self.layout.width;
        self.layout
            .unpack(&self.index.keys[groups.start * width..groups.end * width])
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Whether the keys have no pattern that makes finding them cheap.
    pub fn is_hashed(&self) -> bool {
        self.index.is_hashed()
    }

    pub fn bytes(&self) -> usize {
        self.layout.bytes() + self.index.bytes()
    }

    /// Forgets the groups, and frees their memory.
    pub fn clear(&mut self) -> Result<()> {
        self.layout = Layout::new(&self.types, &self.shapes)?;
        self.index = Index::new(self.layout.width);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::sync::Arc;

    use arrow::array::{BinaryViewArray, Decimal128Array, Int64Array, UInt32Array};
    use arrow::compute::take;

    use super::*;

    /// Feeds the rows in batches, and checks the ids against a plain map and the keys by unpacking.
    fn check<K: std::hash::Hash + Eq>(
        rows: &[K],
        columns: impl Fn(&[K]) -> Vec<ArrayRef>,
    ) -> Grouper {
        let types = columns(rows)
            .iter()
            .map(|column| column.data_type().clone())
            .collect();
        let mut grouper = Grouper::new(types).unwrap();
        let (mut known, mut ids) = (HashMap::new(), Vec::new());
        for batch in rows.chunks(100) {
            grouper.assign(&columns(batch), &mut ids).unwrap();
            for (row, &id) in batch.iter().zip(&ids) {
                let fresh = known.len() as u32;
                assert_eq!(id, *known.entry(row).or_insert(fresh));
            }
            let stored = grouper.keys(0..grouper.len()).unwrap();
            for (stored, given) in stored.iter().zip(columns(batch)) {
                assert_eq!(
                    &take(stored, &UInt32Array::from(ids.clone()), None).unwrap(),
                    &given
                );
            }
        }
        grouper
    }

    fn longs(rows: &[Option<i64>]) -> Vec<ArrayRef> {
        vec![Arc::new(Int64Array::from(rows.to_vec()))]
    }

    #[test]
    fn ids_survive_each_change_of_lookup() {
        let mut rows: Vec<_> = (0..350).map(|i| Some(i / 3 * 7)).collect();
        assert!(!check(&rows, longs).is_hashed());
        rows.extend((0..700).map(|i| Some(350 - i * 3)));
        assert!(!check(&rows, longs).is_hashed());
        rows.extend([Some(i64::MIN), Some(i64::MAX)]);
        rows.extend((0..700).map(|i| Some(i * i)));
        assert!(check(&rows, longs).is_hashed());
        rows.extend([None, Some(0), None]);
        check(&rows, longs);
    }

    #[test]
    fn ids_survive_strings_that_keep_growing() {
        let rows: Vec<_> = (0..2000usize)
            .map(|i| {
                (
                    vec![(i % 3) as u8; i % (i / 100 + 2)],
                    (i < 900 || i % 5 > 0).then_some(-(i as i128 % 4)),
                )
            })
            .collect();
        check(&rows, |rows| {
            vec![
                Arc::new(BinaryViewArray::from_iter_values(
                    rows.iter().map(|row| &row.0),
                )),
                Arc::new(rows.iter().map(|row| row.1).collect::<Decimal128Array>()),
            ]
        });
    }
}
