//! The scan of Parquet, CSV and JSON files.
//!
//! The engine reads only what it can prove that Spark reads the same way. Every error here,
//! whether a damaged page or an odd schema, hands the rest of the file to Spark's reader, which
//! then gives Spark's rows or Spark's error. So does an error in the filter above the scan,
//! because Spark's reader may skip the row that raised it.

mod ahead;
mod coded;
mod column;
mod conversion;
mod drops;
mod file;
mod footer;
mod footprint;
mod leaf;
mod lines;
mod page;
mod plain;
mod pruning;
mod pushdown;
mod reader;
mod rle;
mod schema;
mod spread;
mod statistics;
mod storage;
mod text;
mod transcode;
mod window;

use std::sync::Arc;
use std::time::{Duration, Instant};

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use halley_kernels::exec_error;
use halley_kernels::{Error, Result};
use halley_wire::scan_file::Storage;
use halley_wire::scan_request::HandOver;
use halley_wire::{self as wire, Metric};
use prost::Message;

use self::coded::Coded;
use self::file::FileReader;
use self::pushdown::Pushdown;
use self::reader::{Reader, contained};
use self::text::TextReader;
use crate::stream::conditions::Conditions;
use crate::stream::conditions::mark_columns;
use crate::stream::operator::{Batches, Operator};

use crate::task::context::Node;

/// How long a limit above the scan may have to wait for rows that it does not need.
const PATIENCE: Duration = Duration::from_millis(200);

/// Builds the scan, and says how many of the leading `conditions` of the filter above it applies.
/// `kept` flags the columns that are read above that filter.
pub fn build(
    mut node: Node,
    wire: &wire::ParquetScan,
    conditions: &[wire::Expression],
    kept: &[bool],
) -> Result<(Batches, usize)> {
    let (pushdown, pushed) = Pushdown::new(&node, conditions)?;
    let mut applied = pushed;
    while applied < conditions.len() && node.compile([&conditions[applied]])?.is_deterministic() {
        applied += 1;
    }
    if applied > 0 {
        node.needed = kept.to_vec();
        conditions[applied..]
            .iter()
            .for_each(|rest| mark_columns(rest, &mut node.needed));
    }
    let fallible = &conditions[pushed..applied];
    let mut nodes = fallible.iter().flat_map(|condition| &condition.nodes);
    let dispatches = nodes.any(|node| matches!(node.kind, Some(wire::node::Kind::Dispatch(_))));
    let mut reading = node.clone();
    fallible
        .iter()
        .for_each(|condition| mark_columns(condition, &mut reading.needed));
    let scan = Scan {
        node: reading.prune(),
        wire: wire.clone(),
        whole: Arc::clone(&node.schema),
        pushdown,
        fallible: (pushed < applied)
            .then(|| Conditions::compile(&node, fallible))
            .transpose()?,
        deferred: None,
        dispatches,
        pace: if dispatches { 8 } else { usize::MAX },
        source: Source::None,
    };
    let plan = node.prune().operator(Vec::new(), move |_, []| Ok(scan))?;
    Ok((plan, applied))
}

struct Scan {
    node: Node,
    wire: wire::ParquetScan,
    /// The output's schema, before pruning.
    whole: SchemaRef,
    pushdown: Pushdown,
    /// The conditions from the first that can fail, which keep their order.
    fallible: Option<Conditions>,
    deferred: Option<Error>,
    /// Whether those call into the JVM, where one row may take any time.
    dispatches: bool,
    /// The most rows in the next step.
    pace: usize,
    source: Source,
}

enum Source {
    None,
    Engine(Box<dyn Reader>),
    Spark,
}

impl Operator for Scan {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        loop {
            let batch = match self.source {
                Source::None => {
                    if !self.open_next_file()? {
                        return Ok(None);
                    }
                    None
                }
                Source::Engine(_) => self.read_natively()?,
                Source::Spark => self.read_from_spark()?,
            };
            if batch.as_ref().is_some_and(|batch| batch.num_rows() > 0) {
                return Ok(batch);
            }
            self.node.check_cancelled()?;
        }
    }
}

impl Scan {
    /// Returns whether there was another file.
    fn open_next_file(&mut self) -> Result<bool> {
        let reply = self.ask(None)?;
        if reply.is_empty() {
            return Ok(false);
        }
        let file = wire::ScanFile::decode(reply.as_slice())
            .map_err(|error| exec_error!("the scan's input named no file: {error}"))?;
        let start = file.start;
        if let Some(Storage::Size(_)) = file.storage {
            ahead::announce(&self.node, &self.wire.columns, &file, &self.pushdown)?;
        }
        let open = || -> Result<Box<dyn Reader>> {
            Ok(match &self.wire.lines {
                Some(format) => Box::new(TextReader::open(&self.node, format, file)?),
                None => Box::new(FileReader::open(&self.node, &self.wire.columns, file)?),
            })
        };
        match contained(open) {
            Ok(reader) => self.source = Source::Engine(reader),
            Err(error) => self.hand_over((0, start), error.to_string())?,
        }
        Ok(true)
    }

    /// Takes one step through the file, which may yield no rows.
    fn read_natively(&mut self) -> Result<Option<RecordBatch>> {
        let Source::Engine(reader) = &mut self.source else {
            return Ok(None);
        };
        let (unread, start) = (reader.unread(), Instant::now());
        let step =
            contained(|| reader.next(&self.node, self.pace, &mut self.pushdown)).and_then(|step| {
                match (step, &mut self.fallible) {
                    (Some((rows, Some(batch))), Some(conditions)) => {
                        let (kept, error) = conditions.apply(batch)?;
                        error.map_or(Ok(Some((rows, Some(kept)))), Err)
                    }
                    (step, _) => Ok(step),
                }
            });
        let bytes = reader.take_bytes_read();
        self.node.metrics.add(Metric::BytesRead, bytes as usize);

        match step {
            Ok(Some((rows, batch))) => {
                if batch.is_some() && self.dispatches {
                    self.pace = if start.elapsed() < PATIENCE {
                        self.pace.saturating_mul(8)
                    } else {
                        rows.div_ceil(2).max(1)
                    };
                }
                self.count_dropped(rows, batch.as_ref());
                return Ok(batch);
            }
            Ok(None) => self.source = Source::None,
            Err(error) => self.hand_over(unread, error.to_string())?,
        }
        Ok(None)
    }

    fn read_from_spark(&mut self) -> Result<Option<RecordBatch>> {
        if let Some(error) = self.deferred.take() {
            return Err(error);
        }
        let Some(input) = self
            .node
            .context
            .host
            .next_batch(self.node.id, &self.whole)?
        else {
            self.source = Source::None;
            return Ok(None);
        };
        let mut column = |index| Ok(Coded::plain(Arc::clone(input.column(index))));
        let mut batch = self
            .pushdown
            .apply(&self.node, input.num_rows(), None, &mut column)?;
        if let (Some(rows), Some(conditions)) = (&batch, &mut self.fallible) {
            let kept;
            (kept, self.deferred) = conditions.apply(rows.clone())?;
            batch = Some(kept);
        }
        self.count_dropped(input.num_rows(), batch.as_ref());
        Ok(batch)
    }

    /// Spark counts a scan's rows before the filter.
    fn count_dropped(&self, rows: usize, kept: Option<&RecordBatch>) {
        self.node.metrics.add(
            Metric::OutputRows,
            rows - kept.map_or(0, RecordBatch::num_rows),
        );
    }

    fn hand_over(&mut self, (first_row, first_byte): (u64, u64), reason: String) -> Result<()> {
        self.source = Source::Spark;
        self.node.metrics.add(Metric::FilesReadBySpark, 1);
        self.ask(Some(HandOver {
            first_row,
            first_byte,
            reason,
        }))
        .map(drop)
    }

    fn ask(&mut self, hand_over: Option<HandOver>) -> Result<Vec<u8>> {
        let request = wire::ScanRequest {
            hand_over,
            ..Default::default()
        };
        self.node
            .context
            .host
            .ask(self.node.id, &request.encode_to_vec())
    }
}
