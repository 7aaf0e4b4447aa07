//! A set of rows, such as those that start a partition, which can be counted and searched.

use std::ops::Range;

use arrow::buffer::BooleanBuffer;

pub struct Marks {
    words: Vec<u64>,
    /// The marks before each word.
    before: Vec<usize>,
    rows: usize,
}

impl Marks {
    pub fn new(bits: &BooleanBuffer) -> Self {
        // The padding leaves a word for the position just after the last row.
        let words: Vec<_> = bits.bit_chunks().iter_padded().collect();
        let count = |total: &mut usize, word: &u64| {
            Some(std::mem::replace(
                total,
                *total + word.count_ones() as usize,
            ))
        };
        Self {
            before: words.iter().scan(0, count).collect(),
            words,
            rows: bits.len(),
        }
    }

    pub fn count_before(&self, row: usize) -> usize {
        self.before[row / 64]
            + (self.words[row / 64] & ((1 << (row % 64)) - 1)).count_ones() as usize
    }

    /// The marked row that has `n` others before it.
    pub fn nth(&self, n: usize) -> Option<usize> {
        let position = self.before.partition_point(|&before| before <= n) - 1;
        let skipped = self.before[position]..n.min(self.before[position] + 64);
        let word = skipped.fold(self.words[position], |word, _| word & word.wrapping_sub(1));
        (word != 0).then(|| position * 64 + word.trailing_zeros() as usize)
    }

    /// For each of `rows`, the rows from the mark at or before it to the next. Row 0 must be marked.
    pub fn spans(&self, rows: Range<usize>) -> Vec<Range<usize>> {
        let mut span = 0..self.nth(self.count_before(rows.start + 1) - 1).unwrap_or(0);
        let span_of = |row| {
            if row >= span.end {
                span = span.end..self.after(row);
            }
            span.clone()
        };
        rows.map(span_of).collect()
    }

    fn after(&self, row: usize) -> usize {
        match self.words[row / 64] >> (row % 64) >> 1 {
            0 => self.nth(self.count_before(row + 1)).unwrap_or(self.rows),
            later => row + 1 + later.trailing_zeros() as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_found_across_empty_words() {
        let marks = Marks::new(&BooleanBuffer::collect_bool(256, |row| {
            [0, 63, 64, 200].contains(&row)
        }));
        assert_eq!(
            [0, 1, 64, 65, 256].map(|row| marks.count_before(row)),
            [0, 1, 2, 3, 4]
        );
        assert_eq!(
            [1, 2, 3, 4, 999].map(|n| marks.nth(n)),
            [Some(63), Some(64), Some(200), None, None]
        );
        assert_eq!(marks.spans(62..66), [0..63, 63..64, 64..200, 64..200]);
        assert_eq!(marks.spans(199..201), [64..200, 200..256]);
    }
}
