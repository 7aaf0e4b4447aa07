//! Walks the pairs of one probe batch, a bounded number at a time.

use std::iter::repeat_n;

use arrow::array::{Array, AsArray, RecordBatch};
use halley_kernels::{Error, Result, SparkError};
use halley_wire::join::Kind;

use super::codes::for_null_keys;
use super::index::Pairs;
use super::layout::Pick;
use super::marks::Marks;
use super::spec::{Alone, Condition, RIGHT, Spec, other};
use super::table::{Hits, Table};

pub struct Matching {
    pub batch: RecordBatch,
    /// Whether each probe row has had a match.
    pub matched: Vec<bool>,
    build: usize,
    hits: Hits,
    /// The next hit, and how many of its build rows have been seen.
    cursor: (usize, u32),
    /// How many build rows every hit has seen before the cursor comes to it.
    tested: u32,
    most_pairs: usize,
    /// The pairs in the next step. It falls under `most_pairs` to close in on an error.
    stride: usize,
    /// The error of the very next pair, while the rows before it go out.
    pub failure: Option<Error>,
}

impl Matching {
    pub fn new(
        spec: &Spec,
        table: &Table,
        build: usize,
        batch: RecordBatch,
        mut matched: Vec<bool>,
    ) -> Result<Self> {
        let rows = batch.num_rows();
        let keys = spec.sides[other(build)].keys_of(&batch);
        let hits = table.find(&keys, rows)?;
        matched.resize(rows, false);
        if spec.kind == Kind::NullAwareAnti && table.rows.num_rows() > 0 {
            matched.fill(table.has_null_key);
            for_null_keys(&keys, |row| matched[row] = true);
        }
        let most_pairs = spec.most_pairs;
        let mut matching = Self {
            batch,
            matched,
            build,
            hits,
            cursor: (0, 0),
            most_pairs,
            stride: most_pairs,
            failure: None,
            tested: 0,
        };
        if let Some(condition) = &spec.condition
            && !spec.has_pairs()
            && build == RIGHT
            && !matching.hits.is_unique()
            && condition.program.is_deterministic()
        {
            matching.settle(spec, condition, table)?;
        }
        Ok(matching)
    }

    /// Finds the first match of each left row in rounds of growing length, since most rows have an
    /// early one. It leaves the rest to [`Self::step`] when a pair fails.
    fn settle(&mut self, spec: &Spec, condition: &Condition, table: &Table) -> Result<()> {
        let (mut open, mut round): (Vec<_>, _) = ((0..self.hits.len()).collect(), 1);
        while !open.is_empty() {
            for hits in open.chunks(self.most_pairs / round) {
                spec.node.check_cancelled()?;
                let mut pairs = Pairs::default();
                for &hit in hits {
                    pairs.build.extend(
                        self.hits
                            .build_rows(hit)
                            .skip(self.tested as usize)
                            .take(round),
                    );
                    pairs
                        .probe
                        .resize(pairs.build.len(), self.hits.pairs.probe[hit]);
                }
                let Ok(met) = self.meeting(condition, table, &pairs) else {
                    return Ok(());
                };
                met.probe
                    .iter()
                    .for_each(|&row| self.matched[row as usize] = true);
            }
            self.tested += round as u32;
            round = self.most_pairs.min(2 * round);
            open.retain(|&hit| {
                !self.matched[self.hits.pairs.probe[hit] as usize]
                    && self.hits.build_rows(hit).len() > self.tested as usize
            });
        }
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.cursor.0 == self.hits.len()
    }

    /// Whether a pair not far ahead has failed.
    pub fn is_near_error(&self) -> bool {
        self.stride < self.most_pairs || self.failure.is_some()
    }

    /// How many leading probe rows have met all their build rows.
    pub fn settled(&self) -> usize {
        self.hits
            .pairs
            .probe
            .get(self.cursor.0)
            .map_or(self.batch.num_rows(), |&row| row as usize)
    }

    /// The next matches, which it marks on both sides.
    ///
    /// Spark tests one pair at a time, and stops at a semi join's first match or at a limit. So an
    /// error counts only once its pair is the very next, and is tested alone.
    pub fn step(&mut self, spec: &Spec, table: &Table, mut marks: Option<&mut Marks>) -> Pairs {
        if !spec.has_pairs() && spec.condition.is_none() {
            self.mark_hits(marks);
            return Pairs::default();
        }
        let pairs = loop {
            let cursor = self.cursor;
            let candidates = self.candidates(spec, marks.as_deref_mut());
            let count = candidates.probe.len();
            match self.test(spec, table, candidates) {
                Ok(pairs) => break pairs,
                Err(error) if count <= 1 => {
                    (self.cursor, self.failure) = (cursor, Some(error));
                    return Pairs::default();
                }
                Err(_) => (self.cursor, self.stride) = (cursor, count / 2),
            }
        };
        self.stride = self.most_pairs.min(2 * self.stride);
        if spec.alone(other(self.build)) != Alone::Never {
            pairs
                .probe
                .iter()
                .for_each(|&row| self.matched[row as usize] = true);
        }
        if let Some(marks) = marks {
            pairs.build.iter().for_each(|&row| marks.mark(row));
        }
        pairs
    }

    fn mark_hits(&mut self, marks: Option<&mut Marks>) {
        match marks {
            None => self
                .hits
                .pairs
                .probe
                .iter()
                .for_each(|&row| self.matched[row as usize] = true),
            Some(marks) => {
                for rows in (0..self.hits.len()).map(|hit| self.hits.build_rows(hit)) {
                    if !marks.is_marked(rows.start) {
                        rows.for_each(|row| marks.mark(row));
                    }
                }
            }
        }
        self.cursor.0 = self.hits.len();
    }

    /// The next pairs with equal keys, but for those of a left row that a match has settled.
    fn candidates(&mut self, spec: &Spec, marks: Option<&mut Marks>) -> Pairs {
        let (mut hit, mut seen) = self.cursor;
        let Pairs { probe, build } = &self.hits.pairs;
        if spec.has_pairs() && self.hits.is_unique() {
            let end = probe.len().min(hit + self.stride);
            self.cursor.0 = end;
            return Pairs {
                probe: probe[hit..end].to_vec(),
                build: build[hit..end].to_vec(),
            };
        }
        let skips_probe_rows = !spec.has_pairs() && self.build == RIGHT;
        let mut skipped_build_rows = marks.filter(|_| spec.skips_matched_build_rows());
        let mut pairs = Pairs {
            probe: Vec::with_capacity(self.stride),
            build: Vec::with_capacity(self.stride),
        };
        while hit < probe.len() && pairs.probe.len() < self.stride {
            let rows = self.hits.build_rows(hit);
            let mut next = rows.end.min(rows.start + seen.max(self.tested));
            if skips_probe_rows && self.matched[probe[hit] as usize] {
                next = rows.end;
            } else if let Some(marks) = &mut skipped_build_rows {
                next = marks.next_unmarked(next, rows.end);
                if next < rows.end {
                    pairs.probe.push(probe[hit]);
                    pairs.build.push(next);
                    next += 1;
                }
            } else {
                let count = (rows.end - next).min((self.stride - pairs.probe.len()) as u32);
                pairs.probe.extend(repeat_n(probe[hit], count as usize));
                pairs.build.extend(next..next + count);
                next += count;
            }
            (hit, seen) = if next < rows.end {
                (hit, next - rows.start)
            } else {
                (hit + 1, 0)
            };
        }
        self.cursor = (hit, seen);
        pairs
    }

    fn test(&self, spec: &Spec, table: &Table, mut pairs: Pairs) -> Result<Pairs> {
        if let Some(condition) = &spec.condition
            && !pairs.probe.is_empty()
        {
            pairs = self.meeting(condition, table, &pairs)?;
        }
        if spec.kind == Kind::LeftSingle
            && (pairs.probe.windows(2).any(|rows| rows[0] == rows[1])
                || pairs.probe.iter().any(|&row| self.matched[row as usize]))
        {
            return Err(SparkError::runtime("SCALAR_SUBQUERY_TOO_MANY_ROWS").into());
        }
        Ok(pairs)
    }

    fn meeting(&self, condition: &Condition, table: &Table, pairs: &Pairs) -> Result<Pairs> {
        let picks = [
            Pick::of(&table.rows, pairs.build.clone()),
            Pick::of(&self.batch, pairs.probe.clone()),
        ];
        let input = condition
            .input
            .assemble(self.build, picks, None, pairs.probe.len())?;
        let result = condition.program.evaluate(&input)?;
        let result = result[0].as_boolean();
        let met = result.nulls().map_or_else(
            || result.values().clone(),
            |nulls| result.values() & nulls.inner(),
        );
        let (probe, build) = met
            .set_indices()
            .map(|pair| (pairs.probe[pair], pairs.build[pair]))
            .unzip();
        Ok(Pairs { probe, build })
    }
}
