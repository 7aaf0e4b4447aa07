//! The build rows that have had a match.

/// For each row, zero if it is not marked, and otherwise how many rows from it on are known to be.
/// So a hot key's marked rows are passed in one step, and not once for each probe row.
pub struct Marks(Vec<u32>);

impl Marks {
    pub fn new(rows: usize) -> Self {
        Self(vec![0; rows + 1])
    }

    pub fn mark(&mut self, row: u32) {
        let run = &mut self.0[row as usize];
        *run = (*run).max(1);
    }

    pub fn is_marked(&self, row: u32) -> bool {
        self.0[row as usize] > 0
    }

    /// The first row from `start` on that is not marked, or one that is not before `end`.
    pub fn next_unmarked(&mut self, start: u32, end: u32) -> u32 {
        let mut row = start;
        while row < end && self.is_marked(row) {
            row += self.0[row as usize];
        }
        if row > start {
            self.0[start as usize] = row - start;
        }
        row
    }
}
