//! Tells the JVM what the scan will read of distant files, so that it arrives while rows are decoded.

use std::ops::Range;

use halley_kernels::{Result, exec_error};
use halley_wire as wire;
use halley_wire::scan_request::{Expected, Read};
use prost::Message;

use super::file::{FileReader, read_ahead};
use super::pushdown::Pushdown;
use super::reader::contained;
use super::storage::File;
use crate::task::context::Node;

/// Takes the upcoming files to be read as `current` is. A wrong guess only wastes a request, and a
/// damaged file fails in its turn.
pub fn announce(
    node: &Node,
    columns: &[wire::ScanColumn],
    current: &wire::ScanFile,
    pushdown: &Pushdown,
) -> Result<()> {
    let mut reads = Vec::new();
    loop {
        let request = wire::ScanRequest {
            expected: Some(Expected { reads }),
            ..Default::default()
        };
        let reply = node.context.host.ask(node.id, &request.encode_to_vec())?;
        if reply.is_empty() {
            return Ok(());
        }
        let next = wire::UpcomingFile::decode(reply.as_slice())
            .map_err(|error| exec_error!("the scan's input named no upcoming file: {error}"))?;
        let split = wire::ScanFile {
            start: next.start,
            length: next.length,
            options: current.options.clone(),
            columns: current.columns.clone(),
            constants: current.constants.clone(),
            ..Default::default()
        };
        let file = File::of_tail(next.size, next.tail.into(), read_ahead(node, columns));
        let guess = || Ok(FileReader::over(file, node, columns, split)?.reads(node, pushdown));
        let ranges = contained(guess).unwrap_or_default();
        reads = ranges.iter().map(|ranges| read_of(ranges)).collect();
    }
}

fn read_of(ranges: &[Range<u64>]) -> Read {
    let length = |range: &Range<u64>| (range.end - range.start) as u32;
    Read {
        positions: ranges.iter().map(|range| range.start).collect(),
        lengths: ranges.iter().map(length).collect(),
    }
}
