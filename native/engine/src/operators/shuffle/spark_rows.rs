//! The bytes that Spark's own shuffle would make of the rows.

use halley_kernels::unsafe_row::Fields;
use halley_kernels::{Result, SqlType, schema_of};

use crate::blocks::decode::BatchBuilder;

/// The bytes that Spark's default codec compresses at a time.
const SAMPLE_BYTES: usize = 32 << 10;

/// One byte in about this many is sampled.
const SAMPLE_RATE: usize = 128;

/// Picks the blocks by which the JVM measures how well Spark's rows would compress.
#[derive(Default)]
pub struct Sampler {
    latest_sample: usize,
    bytes_since: usize,
}

impl Sampler {
    /// Appends the leading rows of a block as Spark writes them, if a sample is due.
    pub fn sample(
        &mut self,
        block: &[u8],
        row_bytes: usize,
        types: &[SqlType],
        sample: &mut Vec<u8>,
    ) -> Result<()> {
        self.bytes_since += row_bytes;
        // A short stream compresses worse than a long one, so it cannot stand for it.
        let is_longer = row_bytes.min(SAMPLE_BYTES) > self.latest_sample / 4 * 5;
        if !is_longer && self.bytes_since < SAMPLE_RATE * self.latest_sample {
            return Ok(());
        }
        let mut batch = BatchBuilder::new(&schema_of(types));
        batch.append(block)?;
        let batch = batch.finish()?;
        let (fields, start) = (Fields::new(batch.columns(), types), sample.len());
        for row in 0..batch.num_rows() {
            if sample.len() - start >= SAMPLE_BYTES {
                break;
            }
            sample.extend((fields.size(&[row as u32]) as u32).to_be_bytes());
            fields.write(row, sample);
        }
        (self.latest_sample, self.bytes_since) = (sample.len() - start, 0);
        Ok(())
    }
}
