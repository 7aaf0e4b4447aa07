//! Finds the row whose value `lead`, `lag` or `nth_value` gives.

use std::ops::Range;

use super::Marks;

#[derive(Clone, Copy)]
pub enum Offset {
    FromCurrent(isize),
    /// From the frame's first row.
    InFrame(usize),
}

impl Offset {
    /// The row for `row`, if it is `within` its partition or frame. Only `counted` rows count.
    pub fn target(
        self,
        row: usize,
        within: &Range<usize>,
        counted: Option<&Marks>,
    ) -> Option<usize> {
        let target = match (self, counted) {
            // An offset of zero is the current row, even a null one.
            (Self::FromCurrent(offset @ 0), _) | (Self::FromCurrent(offset), None) => {
                row.checked_add_signed(offset)
            }
            (Self::FromCurrent(ahead @ 1..), Some(counted)) => {
                counted.nth(counted.count_before(row + 1) + ahead as usize - 1)
            }
            (Self::FromCurrent(back), Some(counted)) => {
                counted.nth(counted.count_before(row).checked_add_signed(back)?)
            }
            (Self::InFrame(offset), None) => Some(within.start + offset),
            (Self::InFrame(offset), Some(counted)) => {
                counted.nth(counted.count_before(within.start) + offset)
            }
        };
        target.filter(|target| within.contains(target))
    }
}
