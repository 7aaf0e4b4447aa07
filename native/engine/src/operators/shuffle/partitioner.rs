//! Assigns each row to a partition.

use arrow::array::{AsArray, RecordBatch};
use arrow::datatypes::Int32Type;
use arrow::row::Rows;
use halley_kernels::keys::Key;
use halley_kernels::plan_err;

use halley_kernels::hashes::murmur3;
use halley_kernels::{Program, Result, SqlType, array_of};
use halley_wire::block_writer::{Bounds, Partitioning};
use halley_wire::{self as wire};

use crate::sorting::keys::SortKeys;
use crate::task::context::Node;

/// The seed of Spark's `HashPartitioning`. A join's other side may have been partitioned by Spark.
const SEED: u32 = 42;

pub struct Partitioner {
    partitions: u32,
    scheme: Scheme,
}

enum Scheme {
    Single,
    Hash(Program, Vec<SqlType>),
    Direct(Program),
    Range(SortKeys, Rows),
    RoundRobin { next: u32 },
}

/// The rows of a batch, grouped by partition and otherwise in order.
pub struct Groups {
    rows: Vec<u32>,
    ends: Vec<u32>,
}

impl Groups {
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[u32])> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(&start, &end)| &self.rows[start as usize..end as usize])
            .enumerate()
    }
}

impl Partitioner {
    pub fn new(node: &Node, wire: &wire::BlockWriter) -> Result<Self> {
        let partitions = wire.partitions;
        // The serde's limit, which keeps a damaged plan from asking for any amount of memory.
        if !(1..=1 << 24).contains(&partitions) {
            return plan_err!("a shuffle cannot have {partitions} partitions");
        }
        let scheme = match &wire.partitioning {
            Some(Partitioning::Single(_)) => Scheme::Single,
            Some(Partitioning::Hash(hash)) => {
                let keys = node.compile(&hash.keys)?;
                let types = keys.types();
                Key::Partition.admit(&types)?;
                Scheme::Hash(keys, types)
            }
            Some(Partitioning::Direct(id)) if id.keys.len() == 1 => {
                Scheme::Direct(node.compile(&id.keys)?)
            }
            Some(Partitioning::Range(bounds)) if bounds.upper.len() < partitions as usize => {
                range(node, bounds)?
            }
            Some(Partitioning::RoundRobin(_)) => Scheme::RoundRobin { next: 0 },
            _ => return plan_err!("a shuffle's partitioning is missing or has too many bounds"),
        };
        Ok(Self { partitions, scheme })
    }

    pub fn partitions(&self) -> usize {
        self.partitions as usize
    }

    pub fn split(&mut self, batch: &RecordBatch) -> Result<Groups> {
        let count = batch.num_rows();
        let partitions = self.partitions;
        let modulo = |value: i32| value.rem_euclid(partitions as i32) as u32;
        let ids: Vec<u32> = match &mut self.scheme {
            Scheme::Single => {
                return Ok(Groups {
                    rows: (0..count as u32).collect(),
                    ends: vec![count as u32],
                });
            }
            Scheme::Hash(keys, types) => {
                let mut hashes = vec![SEED; count];
                for (key, key_type) in keys.evaluate(batch)?.iter().zip(types) {
                    murmur3(key.as_ref(), key_type, &mut hashes)?;
                }
                if partitions.is_power_of_two() {
                    hashes
                        .into_iter()
                        .map(|hash| hash & (partitions - 1))
                        .collect()
                } else {
                    hashes.into_iter().map(|hash| modulo(hash as i32)).collect()
                }
            }
            Scheme::Direct(id) => {
                let ids = id.evaluate(batch)?;
                ids[0]
                    .as_primitive::<Int32Type>()
                    .iter()
                    .map(|id| modulo(id.unwrap_or(0)))
                    .collect()
            }
            Scheme::Range(keys, upper) => {
                let upper: Vec<_> = upper.iter().collect();
                let rows = keys.encode(batch)?;
                rows.iter()
                    .map(|row| upper.partition_point(|bound| *bound < row) as u32)
                    .collect()
            }
            Scheme::RoundRobin { next } => {
                let ids = (*next..*next + count as u32)
                    .map(|id| id % partitions)
                    .collect();
                *next = (*next + count as u32) % partitions;
                ids
            }
        };
        Ok(group(&ids, partitions as usize))
    }
}

fn range(node: &Node, bounds: &Bounds) -> Result<Scheme> {
    let keys = SortKeys::compile(&bounds.keys, &node.context.env)?;
    let types = node
        .compile(bounds.keys.iter().filter_map(|key| key.value.as_ref()))?
        .types();
    let columns = types.iter().enumerate().map(|(i, key_type)| {
        let values: Vec<_> = bounds
            .upper
            .iter()
            .filter_map(|row| row.values.get(i))
            .collect();
        array_of(&values, key_type)
    });
    let upper = keys.encode_values(&columns.collect::<Result<Vec<_>>>()?)?;
    Ok(Scheme::Range(keys, upper))
}

/// A counting sort.
fn group(ids: &[u32], partitions: usize) -> Groups {
    let mut ends = vec![0_u32; partitions];
    ids.iter().for_each(|&id| ends[id as usize] += 1);
    let mut start = 0;
    for end in &mut ends {
        start += std::mem::replace(end, start);
    }
    let mut rows = vec![0; ids.len()];
    for (row, &id) in ids.iter().enumerate() {
        let end = &mut ends[id as usize];
        rows[*end as usize] = row as u32;
        *end += 1;
    }
    Groups { rows, ends }
}
