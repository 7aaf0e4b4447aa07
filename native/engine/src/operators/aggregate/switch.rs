//! Follows Spark's aggregate for functions with a private buffer, which switches from hashing to
//! sorting after a number of groups.
//!
//! The switch shows in the result. The groups leave sorted by their keys, and what the table held is
//! merged in last: a `collect_list` of an early group ends with its earliest values.

use arrow::array::RecordBatch;
use halley_kernels::Program;

pub struct Switch {
    pub groups: usize,
    /// Whether the table has that many. The switch comes with the next row, if there is one.
    is_due: bool,
    /// The keys and buffers at the switch.
    pub set_aside: Option<RecordBatch>,
    /// The one key, if Spark sorts the later rows by radix and their order can be seen.
    pub radix_key: Option<Program>,
}

impl Switch {
    pub fn at(groups: u32, radix_key: Option<Program>) -> Self {
        Self {
            groups: groups as usize,
            is_due: false,
            set_aside: None,
            radix_key,
        }
    }

    /// The first row after the switch, if that is in a batch with these groups.
    pub fn find(&mut self, ids: &[u32]) -> Option<usize> {
        if self.set_aside.is_some() {
            return None;
        }
        let mut row = 0;
        if !self.is_due {
            row = 1 + ids.iter().position(|&id| id as usize + 1 >= self.groups)?;
            self.is_due = true;
        }
        (row < ids.len()).then_some(row)
    }
}
