//! Spark's order for a join that also gives the build rows without a match.
//!
//! Those are known only at the end, and a full sort-merge join puts them among the others. So each
//! input row gets a rank, as bytes. The join then runs in any order, and its rows are sorted by rank.

use std::sync::Arc;

use arrow::array::{Array, AsArray, BinaryViewArray, BinaryViewBuilder, RecordBatch};
use halley_kernels::plan_err;
use halley_kernels::{Program, Result, SqlType, schema_of};
use halley_wire as wire;

use super::side::key_program;
use super::spec::{LEFT, RIGHT, Spec, build_side, other};
use super::unranked::joined;
use crate::sorting::keyed::{keyed_schema, with_keys};
use crate::sorting::{self, keys::ascending};
use crate::stream::operator::Batches;
use crate::stream::transform::transformed;
use crate::task::context::Node;

pub fn join(node: &Node, wire: &wire::Join, [left, right]: [Batches; 2]) -> Result<Batches> {
    let widths = [LEFT, RIGHT].map(|side| node.child_types[side].len());
    if node.types.len() != widths[LEFT] + widths[RIGHT] {
        return plan_err!("only an outer join can keep both its build rows and their order");
    }
    let inputs = [
        Ranks::new(node, wire, LEFT)?.append_to(left),
        Ranks::new(node, wire, RIGHT)?.append_to(right),
    ];
    let rows = joined(with_ranks(node, wire)?, inputs);
    // The left rank moves behind the right columns, where the sort leaves both out.
    let mut columns: Vec<_> = (0..node.types.len() + 2).collect();
    columns[widths[LEFT]..=node.types.len()].rotate_left(1);
    let schema = Arc::new(rows.schema().project(&columns)?);
    let step = move |batch: &RecordBatch| Ok(batch.project(&columns)?);
    let rows = transformed(schema, rows, step);
    let (first, build) = (node.types.len(), build_side(wire));
    let keys = move |batch: &RecordBatch| {
        let ranks = |side: usize| batch.column(first + side).as_binary_view();
        Ok(pair_ranks(ranks(other(build)), ranks(build)))
    };
    Ok(sorting::by(node, Arc::clone(&node.schema), rows, keys))
}

/// The same join, in any order, over sides that each end with one more column.
fn with_ranks(node: &Node, wire: &wire::Join) -> Result<Spec> {
    let (mut node, mut wire) = (node.clone(), wire.clone());
    let width = node.child_types[LEFT].len();
    node.order_matters = false;
    node.child_types
        .iter_mut()
        .for_each(|types| types.push(SqlType::Binary));
    node.types = node.child_types.concat();
    node.schema = schema_of(&node.types);
    node.needed.insert(width, true);
    node.needed.push(true);
    let expressions = wire.right_keys.iter_mut().chain(&mut wire.condition);
    for each in expressions.flat_map(|expression| &mut expression.nodes) {
        if let Some(wire::node::Kind::Column(column)) = &mut each.kind {
            *column += u32::from(*column as usize >= width);
        }
    }
    Spec::compile(node.prune(), &wire)
}

/// A joined row goes where its probe row does, if it has one.
fn pair_ranks(probe: &BinaryViewArray, build: &BinaryViewArray) -> BinaryViewArray {
    let (mut keys, mut key) = (BinaryViewBuilder::with_capacity(probe.len()), Vec::new());
    for ranks in probe.iter().zip(build) {
        key.clear();
        key.extend(ranks.0.unwrap_or_default());
        key.extend(ranks.1.unwrap_or_default());
        keys.append_value(&key);
    }
    keys.finish()
}

/// Ranks the rows of one side: by key in a sort-merge join, then probe rows before build rows, and
/// then by their number.
struct Ranks {
    keys: Option<Program>,
    is_build: bool,
    rows: u64,
    /// The latest key without a null.
    latest: Option<Vec<u8>>,
}

impl Ranks {
    fn new(node: &Node, wire: &wire::Join, side: usize) -> Result<Self> {
        let keys = wire
            .sort_merge
            .then(|| key_program(node, wire, side))
            .transpose()?;
        Ok(Self {
            keys,
            is_build: side == build_side(wire),
            rows: 0,
            latest: None,
        })
    }

    fn append_to(mut self, input: Batches) -> Batches {
        let schema = keyed_schema(&input.schema());
        let output = Arc::clone(&schema);
        let step = move |batch: &RecordBatch| {
            with_keys(&schema, batch.columns().to_vec(), self.of(batch)?)
        };
        transformed(output, input, step)
    }

    fn of(&mut self, batch: &RecordBatch) -> Result<BinaryViewArray> {
        let values = self
            .keys
            .as_ref()
            .map(|keys| keys.evaluate(batch))
            .transpose()?;
        let keys = values.as_deref().map(ascending).transpose()?;
        let (mut ranks, mut rank) = (
            BinaryViewBuilder::with_capacity(batch.num_rows()),
            Vec::new(),
        );
        for row in 0..batch.num_rows() {
            // Spark gives up on a key with a null as soon as it meets it, so such a row follows all
            // the rows of the key before it.
            let has_null = values.iter().flatten().any(|value| value.is_null(row));
            if let Some(keys) = keys.as_ref().filter(|_| !has_null) {
                let latest = self.latest.get_or_insert_default();
                latest.clear();
                latest.extend(keys.value(row));
            }
            // Spark's hash joins give a row's matches from the last to the first.
            let is_reversed = self.is_build && keys.is_none();
            rank.clear();
            rank.push(u8::from(self.latest.is_some()));
            rank.extend(self.latest.iter().flatten());
            rank.push(2 * u8::from(has_null) + u8::from(self.is_build));
            rank.extend(if is_reversed { !self.rows } else { self.rows }.to_be_bytes());
            ranks.append_value(&rank);
            self.rows += 1;
        }
        Ok(ranks.finish())
    }
}
