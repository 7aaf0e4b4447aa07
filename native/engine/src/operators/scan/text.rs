//! Reads one split of a CSV or JSON file. The engine parses the plain lines, and Spark the odd ones.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch, UInt32Array};
use arrow::compute::{interleave, take};
use arrow::datatypes::Int32Type;
use halley_kernels::records::Records;
use halley_kernels::{Result, SqlType, array_of, exec_err, schema_of};
use halley_wire::{self as wire, record_format::Syntax};
use prost::Message;

use super::coded::Coded;
use super::lines::Lines;
use super::pushdown::Pushdown;
use super::reader::{Reader, Step};
use crate::task::context::Node;
use crate::task::memory::Reservation;

/// A longer odd line may be an array of any number of rows, and leaves the split to Spark.
const LONGEST_ODD_LINE: usize = 64 << 10;

pub struct TextReader {
    lines: Lines,
    records: Records,
    /// The values of the columns that follow a record's.
    constants: Vec<ArrayRef>,
    /// A split's first record of CSV goes to Spark. It may be a header, and it starts Spark's parser.
    awaits_first: bool,
    lines_read: u64,
    memory: Reservation,
}

#[derive(Default)]
struct OddLines {
    lines: Vec<Vec<u8>>,
    /// For each, the number of plain rows before it.
    places: Vec<usize>,
    bytes: usize,
}

impl TextReader {
    pub fn open(node: &Node, format: &wire::RecordFormat, split: wire::ScanFile) -> Result<Self> {
        let lines = Lines::open(node, &split)?;
        let constants = split.constants.unwrap_or_default().values;
        let (parsed, types) = node.types.split_at(node.types.len() - constants.len());
        let constants = constants.iter().zip(types);
        Ok(Self {
            lines,
            records: Records::new(format, &SqlType::Struct(parsed.to_vec()))?,
            constants: (constants.map(|(value, of)| array_of(&[value], of)))
                .collect::<Result<_>>()?,
            awaits_first: matches!(format.syntax, Some(Syntax::Csv(_))),
            lines_read: 0,
            memory: node.reservation(),
        })
    }

    /// Parses the plain lines among the next, and returns the others. `None` at the end.
    fn parse(&mut self, most_rows: usize, most_bytes: usize) -> Result<Option<OddLines>> {
        let (mut odd, mut count) = (OddLines::default(), 0);
        while count < most_rows
            && self.records.bytes() + odd.bytes <= most_bytes
            && let Some(line) = self.lines.next()?
        {
            count += 1;
            if self.awaits_first {
                self.awaits_first = !self.records.is_csv_record(line);
            } else if line.is_empty() || self.records.push(line) {
                continue;
            }
            if line.len() > LONGEST_ODD_LINE {
                return exec_err!("a long line is not a plain record");
            }
            odd.bytes += line.len();
            odd.lines.push(line.to_vec());
            odd.places.push(self.records.rows());
        }
        self.lines_read += count as u64;
        Ok((count > 0).then_some(odd))
    }
}

impl Reader for TextReader {
    fn next(&mut self, node: &Node, most_rows: usize, pushdown: &mut Pushdown) -> Result<Step> {
        let Some(odd) = self.parse(most_rows.min(node.most_rows()), node.batch_bytes())? else {
            return Ok(None);
        };
        self.memory.resize(self.lines.held_bytes());
        let plain = self.records.finish()?;
        let (mut rows, mut columns) = (plain.len(), plain.as_struct().columns().to_vec());
        if !odd.lines.is_empty() {
            rows = add_rows_of(odd, node, rows, &mut columns)?;
        }
        let mut column = |index: usize| {
            Ok(Coded::plain(match index.checked_sub(columns.len()) {
                None => Arc::clone(&columns[index]),
                Some(constant) => {
                    let first = UInt32Array::from_value(0, rows);
                    take(&self.constants[constant], &first, None)?
                }
            }))
        };
        Ok(Some((rows, pushdown.apply(node, rows, None, &mut column)?)))
    }

    fn unread(&self) -> (u64, u64) {
        (self.lines_read, 0)
    }

    fn take_bytes_read(&mut self) -> u64 {
        self.lines.take_bytes_read()
    }
}

/// Puts the rows that Spark makes of the odd lines among the plain rows, and returns their sum.
fn add_rows_of(
    odd: OddLines,
    node: &Node,
    plain_rows: usize,
    columns: &mut [ArrayRef],
) -> Result<usize> {
    let (host, width) = (&node.context.host, columns.len());
    let request = wire::ScanRequest {
        odd_lines: odd.lines,
        ..Default::default()
    };
    host.ask(node.id, &request.encode_to_vec())?;
    let schema = schema_of(&[&node.types[..width], &[SqlType::Int]].concat());
    let (mut parsed, mut order, mut placed) = (Vec::<RecordBatch>::new(), Vec::new(), 0);
    while let Some(batch) = host.next_batch(node.id, &schema)? {
        let lines = batch.column(width).as_primitive::<Int32Type>().values();
        for (row, &line) in lines.iter().enumerate() {
            let before = odd.places[line as usize];
            order.extend((placed..before).map(|plain| (0, plain)));
            order.push((parsed.len() + 1, row));
            placed = before;
        }
        if order.len() > 2 * node.most_rows() {
            return exec_err!("its lines hold several rows each");
        }
        parsed.push(batch);
    }
    order.extend((placed..plain_rows).map(|plain| (0, plain)));
    if !parsed.is_empty() {
        for (index, column) in columns.iter_mut().enumerate() {
            let others = parsed.iter().map(|batch| batch.column(index).as_ref());
            let sources: Vec<_> = [column.as_ref()].into_iter().chain(others).collect();
            *column = interleave(&sources, &order)?;
        }
    }
    Ok(order.len())
}
