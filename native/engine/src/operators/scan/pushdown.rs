//! Applies the filter above the scan while the batch is read, so that a column is decoded only if
//! some row is still wanted, and copied only for the rows that are.

use std::sync::Arc;
use std::time::Instant;

use arrow::array::{Array, ArrayRef, AsArray, NullArray, RecordBatch, UInt32Array, new_null_array};
use arrow::buffer::BooleanBuffer;
use arrow::datatypes::SchemaRef;
use halley_kernels::{Program, Result, SqlType, schema_of};
use halley_wire as wire;

use super::coded::Coded;
use crate::task::context::{Node, batch_of};
use crate::task::key_filter::{KeyFilter, Pace};

type Read<'a> = dyn FnMut(usize) -> Result<Coded> + 'a;

pub struct Pushdown {
    stages: Vec<Stage>,
    /// For each of the scan's columns, whether a stage reads it.
    pub tested: Vec<bool>,
}

/// A test of one set of columns, and how it has fared.
struct Stage {
    columns: Vec<usize>,
    test: Test,
    verdicts: Option<Verdicts>,
    pace: Pace,
    nanoseconds: f64,
    dropped: f64,
}

enum Test {
    Conditions(Box<Program>, SchemaRef),
    /// The keys of a join above, which tests them again.
    JoinKeys(Arc<KeyFilter>),
}

/// What a stage of one column says about each entry of that column's dictionary.
struct Verdicts {
    dictionary: ArrayRef,
    /// Ends with the verdict on null.
    passes: Vec<bool>,
    all_values_pass: bool,
}

/// A batch that is being read.
struct Pending<'a, 'r> {
    read: &'a mut Read<'r>,
    rows: usize,
    /// The rows that are still wanted, unless all are.
    selection: Option<Vec<u32>>,
    coded: Vec<Option<Coded>>,
    /// The columns that have been gathered for the present selection.
    gathered: Vec<Option<ArrayRef>>,
}

impl Pushdown {
    /// Takes the conditions up to the first whose errors or state depend on which rows it sees,
    /// and returns their number. The order of those before it cannot be observed.
    pub fn new(node: &Node, conditions: &[wire::Expression]) -> Result<(Self, usize)> {
        // A costly condition is a group of its own, so that it sees only the rows that are left.
        let mut groups: Vec<(Vec<usize>, Vec<&wire::Expression>, bool)> = Vec::new();
        for condition in conditions {
            let program = node.compile([condition])?;
            if program.can_fail()
                || !program.is_deterministic()
                || program.types() != [SqlType::Boolean]
            {
                break;
            }
            let mut columns = program.columns();
            columns.sort_unstable();
            columns.dedup();
            match groups
                .iter_mut()
                .find(|group| group.0 == columns && !group.2 && !program.is_costly())
            {
                Some(group) => group.1.push(condition),
                None => groups.push((columns, vec![condition], program.is_costly())),
            }
        }
        let applied = groups.iter().map(|group| group.1.len()).sum();
        let stages = groups.into_iter().map(|(columns, conditions, _)| {
            let mut program = node.compile(conditions)?;
            program.remap_columns(|column| columns.partition_point(|&other| other < column));
            let types: Vec<_> = columns
                .iter()
                .map(|&column| node.types[column].clone())
                .collect();
            Ok(Stage::new(
                columns,
                Test::Conditions(Box::new(program), schema_of(&types)),
            ))
        });
        let joins = node.key_filters.iter().map(|keys| {
            Ok(Stage::new(
                keys.columns.clone(),
                Test::JoinKeys(Arc::clone(keys)),
            ))
        });
        let stages: Vec<Stage> = stages.chain(joins).collect::<Result<_>>()?;
        let mut tested = vec![false; node.types.len()];
        for &column in stages.iter().flat_map(|stage| &stage.columns) {
            tested[column] = true;
        }
        Ok((Self { stages, tested }, applied))
    }

    /// The column that the next batch reads first.
    pub fn first_column(&self, node: &Node) -> Option<usize> {
        match self.stages.first() {
            Some(stage) => stage.columns.first().copied(),
            None => node.needed.iter().position(|&needed| needed),
        }
    }

    /// The output for a batch of `rows` rows, unless none passes. Only those in `selection` count,
    /// if there is one. Each column is read at most once.
    pub fn apply(
        &mut self,
        node: &Node,
        rows: usize,
        selection: Option<Vec<u32>>,
        read: &mut Read,
    ) -> Result<Option<RecordBatch>> {
        let width = node.types.len();
        let mut batch = Pending {
            read,
            rows,
            selection,
            coded: vec![None; width],
            gathered: vec![None; width],
        };
        for stage in &mut self.stages {
            if batch.wanted() > 0 && stage.is_due() {
                stage.run(&mut batch)?;
            }
        }
        self.stages.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let wanted = batch.wanted();
        if wanted == 0 {
            return Ok(None);
        }
        let columns = node.needed.iter().enumerate().map(|(column, &needed)| {
            if needed {
                batch.gather(column)
            } else {
                Ok(Arc::new(NullArray::new(wanted)) as ArrayRef)
            }
        });
        node.batch(columns.collect::<Result<_>>()?, wanted)
            .map(Some)
    }
}

impl Stage {
    fn new(columns: Vec<usize>, test: Test) -> Self {
        Self {
            columns,
            test,
            verdicts: None,
            pace: Pace::default(),
            nanoseconds: 0.0,
            dropped: 0.0,
        }
    }

    fn is_due(&mut self) -> bool {
        !matches!(self.test, Test::JoinKeys(_)) || self.pace.is_due()
    }

    /// The time that it has taken to drop one row.
    fn cost(&self) -> f64 {
        self.nanoseconds / (self.dropped + 1.0)
    }

    fn run(&mut self, batch: &mut Pending) -> Result<()> {
        let (start, before) = (Instant::now(), batch.wanted());
        let only = if let [column] = self.columns[..] {
            Some(batch.coded(column)?)
        } else {
            None
        };
        if let Some((dictionary, keys)) = only.as_ref().and_then(Coded::as_dictionary) {
            let verdicts = match self.verdicts.take() {
                Some(verdicts) if Arc::ptr_eq(&verdicts.dictionary, dictionary) => verdicts,
                _ => self.judge(dictionary)?,
            };
            self.verdicts.insert(verdicts).select(keys, batch);
        } else {
            let columns = self.columns.iter().map(|&column| batch.gather(column));
            let passes = self.evaluate(columns.collect::<Result<_>>()?, before)?;
            batch.keep(&passes);
        }
        self.nanoseconds += start.elapsed().as_nanos() as f64;
        self.dropped += (before - batch.wanted()) as f64;
        self.pace.note(before, batch.wanted());
        Ok(())
    }

    fn judge(&self, dictionary: &ArrayRef) -> Result<Verdicts> {
        let values = self.evaluate(vec![Arc::clone(dictionary)], dictionary.len())?;
        let null = self.evaluate(vec![new_null_array(dictionary.data_type(), 1)], 1)?;
        Ok(Verdicts {
            dictionary: Arc::clone(dictionary),
            passes: values.iter().chain(&null).collect(),
            all_values_pass: values.count_set_bits() == values.len(),
        })
    }

    fn evaluate(&self, columns: Vec<ArrayRef>, rows: usize) -> Result<BooleanBuffer> {
        let results = match &self.test {
            Test::JoinKeys(keys) => return keys.passes(&columns, rows),
            Test::Conditions(program, schema) => {
                program.evaluate(&batch_of(schema, columns, rows)?)?
            }
        };
        let mut passes = BooleanBuffer::new_set(rows);
        for result in results {
            passes &= result.as_boolean().values();
            if let Some(nulls) = result.nulls() {
                passes &= nulls.inner();
            }
        }
        Ok(passes)
    }
}

impl Verdicts {
    fn select(&self, keys: &UInt32Array, batch: &mut Pending) {
        let (codes, passes) = (&keys.values()[..], &self.passes[..]);
        let Some(null) = passes.len().checked_sub(1) else {
            return;
        };
        if !self.all_values_pass || keys.null_count() > 0 {
            batch.keep_if(move |row| passes[(codes[row] as usize).min(null)]);
        }
    }
}

impl Pending<'_, '_> {
    fn wanted(&self) -> usize {
        self.selection.as_ref().map_or(self.rows, Vec::len)
    }

    fn coded(&mut self, column: usize) -> Result<Coded> {
        match &self.coded[column] {
            Some(coded) => Ok(coded.clone()),
            None => Ok(self.coded[column].insert((self.read)(column)?).clone()),
        }
    }

    fn gather(&mut self, column: usize) -> Result<ArrayRef> {
        if let Some(array) = &self.gathered[column] {
            return Ok(Arc::clone(array));
        }
        let array = self.coded(column)?.gather(self.selection.as_deref())?;
        Ok(Arc::clone(self.gathered[column].insert(array)))
    }

    /// Narrows the selection by a mask over its rows.
    fn keep(&mut self, mask: &BooleanBuffer) {
        let count = mask.count_set_bits();
        if count < mask.len() {
            let mut kept = Vec::with_capacity(count);
            match &self.selection {
                Some(rows) => kept.extend(mask.set_indices().map(|index| rows[index])),
                None => kept.extend(mask.set_indices_u32()),
            }
            self.select(kept);
        }
    }

    fn keep_if(&mut self, passes: impl Fn(usize) -> bool) {
        let kept = match &self.selection {
            Some(rows) => compact(rows.iter().copied(), passes),
            None => compact(0..self.rows as u32, passes),
        };
        if kept.len() < self.wanted() {
            self.select(kept);
        }
    }

    fn select(&mut self, rows: Vec<u32>) {
        self.selection = Some(rows);
        self.gathered.fill(None);
    }
}

/// Filters without a branch, which would be mispredicted.
fn compact(rows: impl ExactSizeIterator<Item = u32>, passes: impl Fn(usize) -> bool) -> Vec<u32> {
    let mut kept = vec![0; rows.len()];
    let mut count = 0;
    for row in rows {
        kept[count] = row;
        count += usize::from(passes(row as usize));
    }
    kept.truncate(count);
    kept
}
