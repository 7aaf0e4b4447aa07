//! Gives each row the value of another: `lead`, `lag` and `nth_value`.

use std::ops::Range;

use arrow::array::{Array, ArrayRef, BooleanBufferBuilder, UInt32Array, new_null_array};
use arrow::compute::{interleave, is_not_null, take};
use halley_kernels::windows::{Marks, Offset};
use halley_kernels::{Program, Result};

use super::frames::Frames;
use super::store::{Current, Store};

pub struct Shifted {
    pub offset: Offset,
    pub frames: Frames,
    pub value: Program,
    pub default: Option<Program>,
    pub ignores_nulls: bool,
    /// When nulls are ignored, the store's rows that have a value.
    pub valued: Option<Marks>,
}

impl Shifted {
    pub fn evaluate(&mut self, store: &mut Store, current: &Current) -> Result<ArrayRef> {
        if self.ignores_nulls && current.rows.start == 0 {
            self.valued = Some(self.rows_with_values(store)?);
        }
        let frames = self.frames.of(store, current)?;
        let target = |(row, frame): (usize, &Range<usize>)| {
            self.offset.target(row, frame, self.valued.as_ref())
        };
        let targets: Vec<_> = current.rows.clone().zip(&frames).map(target).collect();

        // Source 0 is the default, and each later one the values that one page supplies.
        let mut sources = vec![match &self.default {
            Some(default) => default.evaluate(&current.batch)?.swap_remove(0),
            None => new_null_array(&self.value.types()[0].arrow(), targets.len()),
        }];
        let mut picks: Vec<_> = (0..targets.len()).map(|row| (0, row)).collect();
        let mut found = targets
            .into_iter()
            .enumerate()
            .filter_map(|(row, target)| Some((row, target?)))
            .peekable();
        while let Some(&(_, first)) = found.peek() {
            let page = store.page_of(first);
            let rows = store.rows_of(page);
            let mut wanted = Vec::new();
            while let Some((row, target)) = found.next_if(|(_, target)| rows.contains(target)) {
                picks[row] = (sources.len(), wanted.len());
                wanted.push((target - rows.start) as u32);
            }
            sources.push(take(
                &self.value.evaluate(&store.read(page)?)?[0],
                &UInt32Array::from(wanted),
                None,
            )?);
        }
        Ok(interleave(
            &sources
                .iter()
                .map(AsRef::as_ref)
                .collect::<Vec<&dyn Array>>(),
            &picks,
        )?)
    }

    fn rows_with_values(&self, store: &mut Store) -> Result<Marks> {
        let mut valued = BooleanBufferBuilder::new(store.rows());
        for page in 0..store.pages() {
            valued
                .append_buffer(is_not_null(&self.value.evaluate(&store.read(page)?)?[0])?.values());
        }
        Ok(Marks::new(&valued.finish()))
    }
}
