//! Window functions over a sorted input.
//!
//! The operator gathers whole partitions, as many as end in one batch, and then computes the
//! functions page by page. Many small partitions and one larger than memory thus take the same path.

mod call;
mod framed;
mod frames;
mod group_limit;
mod keys;
mod shifted;
mod store;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::datatypes::{DataType, SchemaRef};
use futures::TryStreamExt;

use halley_kernels::error::located;
use halley_kernels::windows::{Offset, Ranking, WindowFunction};
use halley_kernels::{Piece, Result, SqlType, schema_of, size};
use halley_wire as wire;

use self::call::window_call;
use self::framed::Framed;
use self::frames::Frames;
pub use self::group_limit::build_group_limit;
use self::keys::{Keys, Marked};
use self::shifted::Shifted;
use self::store::{Current, Store, StoreBuilder};
use crate::stream::evaluated::Evaluated;
use crate::stream::operator::{Batches, Operator, stream};
use crate::task::context::{Node, batch_of};

/// The least that a value, or an element of a function such as `collect_list`, is taken to cost.
const VALUE_BYTES: usize = 16;

pub fn build(node: Node, wire: &wire::Window, children: Vec<Batches>) -> Result<Batches> {
    let mut types = node.child_types.concat();
    let passed = types.len();
    let mut functions = Vec::new();
    for call in &wire.functions {
        let (function, result) = Function::new(&node, call, &wire.order)?;
        functions.push(function);
        types.push(result);
    }
    let keys = Keys::new(&node, &wire.partition, &wire.order)?;
    let results = node.compile(&wire.results)?;
    let [input] = node.inputs(children)?;
    let (schema, output) = (schema_of(&types), node.schema.clone());
    let window = Window {
        copies_values: types[passed..]
            .iter()
            .any(|result| result.arrow().is_nested() || result.arrow() == DataType::BinaryView),
        largest: 0,
        node,
        input,
        keys,
        functions,
        schema: schema.clone(),
        carried: None,
        ready: None,
        most_rows: usize::MAX,
    };
    let step = move |piece: Piece| Ok([&piece.input.columns()[..passed], &piece.values].concat());
    Ok(Evaluated::shared(stream(schema, window), results).map(output, step))
}

enum Function {
    Ranking(Ranking),
    Shifted(Box<Shifted>),
    Framed(Box<Framed>),
}

impl Function {
    fn new(
        node: &Node,
        wire: &wire::WindowCall,
        order: &[wire::SortKey],
    ) -> Result<(Self, SqlType)> {
        let call = window_call(node, wire.call.as_ref())?;
        let root = wire.call.as_ref().and_then(|call| call.nodes.last());
        let origin = root.map_or(0, |root| root.origin);
        let frames = Frames::new(node, wire, order)?;
        let function = match WindowFunction::of(&call.resolved) {
            Err(_) => Self::Framed(Box::new(Framed::new(node, &call, frames, origin)?)),
            Ok(WindowFunction::Ranking(ranking)) => Self::Ranking(ranking),
            Ok(WindowFunction::Offset {
                offset,
                ignores_nulls,
                has_default,
            }) => Self::Shifted(Box::new(Shifted {
                offset,
                // The frame of `lead` and `lag` only restates the offset.
                frames: match offset {
                    Offset::FromCurrent(_) => {
                        Frames::new(node, &wire::WindowCall::default(), order)?
                    }
                    Offset::InFrame(_) => frames,
                },
                value: node.compile(call.arguments.first())?,
                default: has_default
                    .then(|| node.compile(call.arguments.get(1)))
                    .transpose()?,
                ignores_nulls,
                valued: None,
            })),
        };
        Ok((function, call.resolved.call.result))
    }

    /// It must be given a store's rows in order.
    fn evaluate(&mut self, store: &mut Store, current: &Current) -> Result<ArrayRef> {
        match self {
            Self::Ranking(ranking) => {
                Ok(ranking.evaluate(current.rows.clone(), &current.partitions, &store.peers))
            }
            Self::Shifted(shifted) => shifted.evaluate(store, current),
            Self::Framed(framed) => framed
                .evaluate(store, current)
                .map_err(|error| located(error, framed.origin)),
        }
    }
}

/// Yields the input's columns, followed by the functions' values.
struct Window {
    node: Node,
    input: Batches,
    keys: Keys,
    functions: Vec<Function>,
    schema: SchemaRef,
    /// The start of the partition that follows those in the store.
    carried: Option<Marked>,
    /// Whole partitions, and the next of their rows to leave.
    ready: Option<(Store, usize)>,
    /// Shrinks after an error, until the rows before the failing one have gone out.
    most_rows: usize,
    /// Whether a function may repeat a value of any size, and if so the largest in the input so far.
    copies_values: bool,
    largest: usize,
}

impl Window {
    async fn gather(&mut self) -> Result<Option<Store>> {
        let mut store = StoreBuilder::new(&self.node);
        if let Some(carried) = self.carried.take() {
            store.push(&carried)?;
        }
        while let Some(batch) = self.input.try_next().await? {
            let rows = batch.num_rows();
            if rows == 0 {
                continue;
            }
            if self.copies_values {
                self.largest = batch
                    .columns()
                    .iter()
                    .map(size::largest)
                    .fold(self.largest, usize::max);
            }
            let marked = self.keys.mark(batch)?;
            match marked.partitions.set_indices().last() {
                Some(start) if start > 0 || !store.is_empty() => {
                    store.push(&marked.slice(0, start))?;
                    self.carried = Some(marked.slice(start, rows - start));
                    break;
                }
                _ => store.push(&marked)?,
            }
        }
        (!store.is_empty()).then(|| store.finish()).transpose()
    }

    /// The rest of the page from `start`, or less of it where each row collects many others.
    fn current(&self, store: &mut Store, start: usize) -> Result<Current> {
        let end = store.rows().min(start.saturating_add(self.most_rows));
        let (mut rows, batch) = store.read_from(start..end)?;
        let mut partitions = store.partitions.spans(rows.clone());
        let longest = partitions
            .iter()
            .map(ExactSizeIterator::len)
            .max()
            .unwrap_or(0);
        let elements = self.functions.iter().map(|function| match function {
            Function::Framed(framed) => framed.most_elements(longest),
            _ => 0,
        });
        let values = elements.sum::<usize>() + usize::from(self.copies_values);
        if let Some(most_rows) =
            (self.node.batch_bytes() / self.largest.max(VALUE_BYTES)).checked_div(values)
        {
            partitions.truncate(most_rows.max(1));
            rows.end = start + partitions.len();
        }
        Ok(Current {
            batch: batch.slice(0, rows.len()),
            rows,
            partitions,
        })
    }

    fn output(&mut self, store: &mut Store, start: usize) -> Result<RecordBatch> {
        loop {
            let current = self.current(store, start)?;
            match self.evaluate(store, &current) {
                Err(_) if current.rows.len() > 1 => {
                    self.most_rows = current.rows.len() / 2;
                    for function in &mut self.functions {
                        if let Function::Framed(framed) = function {
                            framed.reset();
                        }
                    }
                }
                output => return output,
            }
        }
    }

    fn evaluate(&mut self, store: &mut Store, current: &Current) -> Result<RecordBatch> {
        let mut columns = current.batch.columns().to_vec();
        for function in &mut self.functions {
            columns.push(function.evaluate(store, current)?);
        }
        batch_of(&self.schema, columns, current.rows.len())
    }
}

impl Operator for Window {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        if self.ready.is_none() {
            self.ready = self.gather().await?.map(|store| (store, 0));
        }
        let Some((mut store, start)) = self.ready.take() else {
            return Ok(None);
        };
        let output = self.output(&mut store, start)?;
        let next = start + output.num_rows();
        self.ready = (next < store.rows()).then_some((store, next));
        Ok(Some(output))
    }
}
