//! Runs one operator over batches, with a chosen amount of memory and no JVM.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use arrow::array::{ArrayRef, AsArray, BooleanArray, RecordBatch};
use arrow::datatypes::{Int64Type, SchemaRef};
use halley_kernels::size::Room;
use halley_kernels::{Dispatcher, Env, Result, SqlType, schema_of};
use halley_kernels::{exec_err, exec_error};
use halley_wire::{self as wire, Metric, plan_node, sql_type};
use prost::Message;
use tempfile::TempDir;

use crate::execution::Execution;
use crate::task::context::{Context, Node};
use crate::task::host::Host;
use crate::task::memory::Pool;

/// What dispatched expressions compute from two longs. `None` is an error.
pub type Predicate = fn(i64, i64) -> Option<bool>;

const ROOM: Room = Room {
    batch: 256 << 10,
    value: 64 << 20,
};

pub struct TestTask {
    memory: usize,
    batch_size: usize,
    directory: TempDir,
    pub predicate: Predicate,
}

pub struct Outcome {
    pub batches: Vec<RecordBatch>,
    /// What followed the batches, if they did not simply end.
    pub error: Option<String>,
    pub spilled: bool,
}

impl TestTask {
    pub fn new(memory: usize, batch_size: usize) -> Self {
        Self {
            memory,
            batch_size,
            directory: TempDir::new().unwrap(),
            predicate: |_, _| None,
        }
    }

    pub fn node(&self) -> Node {
        let host = self.host(&[]);
        let context = Context {
            env: Env {
                partition: 0,
                has_case_rules: false,
                parameters: Default::default(),
                dispatcher: Arc::clone(&host) as _,
                room: ROOM,
            },
            memory: Arc::new(Pool::new(Arc::clone(&host) as _, self.memory)),
            host,
            batch_size: self.batch_size,
            spill_directories: vec![self.directory.path().into()],
            disk: Default::default(),
            memory_share: self.memory,
        };
        Node {
            id: 0,
            context: Arc::new(context),
            types: Vec::new(),
            schema: schema_of(&[]),
            child_types: Vec::new(),
            needed: Vec::new(),
            order_matters: true,
            metrics: Arc::default(),
            key_filters: Vec::new(),
            child_broadcasts: Vec::new(),
        }
    }

    pub fn run(
        &self,
        inputs: &[(Vec<wire::SqlType>, RecordBatch)],
        mut operator: wire::PlanNode,
    ) -> Outcome {
        let leaf = |(types, _): &(Vec<wire::SqlType>, _)| wire::PlanNode {
            output: types.clone(),
            kind: Some(plan_node::Kind::BatchInput(wire::BatchInput {})),
            ..Default::default()
        };
        operator.children = (0..inputs.len() as u32).collect();
        let plan = wire::Plan {
            nodes: inputs.iter().map(leaf).chain([operator]).collect(),
        };
        let task = wire::Task {
            batch_size: self.batch_size as u32,
            spill_directories: vec![self.directory.path().display().to_string()],
            memory_share: self.memory as u64,
            batch_bytes: ROOM.batch as u64,
            value_bytes: ROOM.value as u64,
            ..Default::default()
        };
        let host = self.host(&inputs.iter().map(|(_, rows)| rows).collect::<Vec<_>>());
        let mut execution =
            Execution::start(&plan.encode_to_vec(), &task.encode_to_vec(), host).unwrap();
        let mut batches = Vec::new();
        let error = loop {
            match execution.next_batch() {
                Ok(Some(batch)) => batches.push(batch),
                end => break end.err().map(|error| error.to_string()),
            }
        };
        let metrics = execution.finish();
        let own = metrics.len() / plan.nodes.len() * inputs.len();
        Outcome {
            batches,
            error,
            spilled: metrics[own + Metric::SpilledBytes as usize] > 0,
        }
    }

    fn host(&self, inputs: &[&RecordBatch]) -> Arc<TestHost> {
        let slices = |all: &&RecordBatch| {
            let starts = (0..all.num_rows()).step_by(self.batch_size);
            starts
                .map(|start| all.slice(start, self.batch_size.min(all.num_rows() - start)))
                .collect()
        };
        Arc::new(TestHost {
            inputs: Mutex::new(inputs.iter().map(slices).collect()),
            predicate: self.predicate,
            memory: self.memory,
        })
    }
}

pub fn type_of(kind: sql_type::Kind) -> wire::SqlType {
    wire::SqlType {
        kind: kind.into(),
        ..Default::default()
    }
}

pub fn column(position: u32, sql_type: &wire::SqlType) -> wire::Expression {
    let kind = Some(wire::node::Kind::Column(position));
    wire::Expression {
        nodes: vec![wire::Node {
            origin: 0,
            r#type: Some(sql_type.clone()),
            children: Vec::new(),
            kind,
        }],
    }
}

/// The task's predicate, over two columns.
pub fn predicate_of(columns: [u32; 2]) -> wire::Expression {
    let long = type_of(sql_type::Kind::Long);
    let mut nodes: Vec<_> = columns
        .iter()
        .flat_map(|&position| column(position, &long).nodes)
        .collect();
    nodes.push(wire::Node {
        origin: 0,
        r#type: Some(type_of(sql_type::Kind::Boolean)),
        children: vec![0, 1],
        kind: Some(wire::node::Kind::Dispatch(wire::Dispatch {
            site: 1,
            deterministic: true,
        })),
    });
    wire::Expression { nodes }
}

struct TestHost {
    inputs: Mutex<Vec<VecDeque<RecordBatch>>>,
    memory: usize,
    predicate: Predicate,
}

impl Dispatcher for TestHost {
    fn dispatch(&self, _: i64, inputs: RecordBatch, _: &SqlType) -> Result<ArrayRef> {
        let [left, right] = [0, 1].map(|i| inputs.column(i).as_primitive::<Int64Type>().values());
        let results = left.iter().zip(right).map(|(&left, &right)| {
            (self.predicate)(left, right).ok_or_else(|| exec_error!("failed on {left} and {right}"))
        });
        Ok(Arc::new(BooleanArray::from(
            results.collect::<Result<Vec<_>>>()?,
        )))
    }
}

impl Host for TestHost {
    fn next_batch(&self, input: usize, schema: &SchemaRef) -> Result<Option<RecordBatch>> {
        let batch = self.inputs.lock().unwrap()[input].pop_front();
        batch
            .map(|batch| {
                crate::task::context::batch_of(schema, batch.columns().to_vec(), batch.num_rows())
            })
            .transpose()
    }

    fn next_block(&self, _: usize) -> Result<Option<Vec<u8>>> {
        exec_err!("the test has no blocks")
    }

    fn read(&self, _: usize, _: &mut [(u64, Vec<u8>)]) -> Result<()> {
        exec_err!("the test has no files")
    }

    fn ask(&self, _: usize, _: &[u8]) -> Result<Vec<u8>> {
        exec_err!("the test has no files")
    }

    fn share(&self) -> Result<usize> {
        Ok(self.memory)
    }

    fn reserve(&self, _: usize, _: bool) -> Result<bool> {
        Ok(true)
    }

    fn release(&self, _: usize) {}

    fn check_cancelled(&self) -> Result<()> {
        Ok(())
    }
}
