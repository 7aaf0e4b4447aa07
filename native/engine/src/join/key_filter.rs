//! Lets a scan drop the rows that a broadcast join above it would drop, before it decodes them.

use std::sync::{Arc, OnceLock};

use arrow::array::ArrayRef;
use arrow::buffer::BooleanBuffer;
use halley_kernels::{Env, Program, Result};
use halley_wire::plan_node::Kind;
use halley_wire::{self as wire, join};

use super::side::column_of;
use super::spec::{Alone, LEFT, RIGHT, other};
use super::table::Table;

pub struct KeyFilter {
    /// The scan's columns that hold the join's keys, in the join's order. One may come twice.
    pub columns: Vec<usize>,
    /// A join has its table before it asks for its first probe row.
    pub(super) table: OnceLock<Arc<Table>>,
}

impl KeyFilter {
    /// The rows that the join may keep, given an array for each of `columns`. A scan is free not
    /// to ask, and to pass on any row.
    pub fn passes(&self, keys: &[ArrayRef], rows: usize) -> Result<BooleanBuffer> {
        match self.table.get() {
            Some(table) => table.index.contains(keys, rows),
            None => Ok(BooleanBuffer::new_set(rows)),
        }
    }
}

/// For each operator of a valid plan: a join's filter, or the filters that a scan may apply.
pub fn key_filters(plan: &wire::Plan, env: &Env) -> Vec<Vec<Arc<KeyFilter>>> {
    let mut filters = vec![Vec::new(); plan.nodes.len()];
    for (id, node) in plan.nodes.iter().enumerate() {
        if let Some((scan, columns)) = (Tracer { plan, env }).keys_of(node) {
            let filter = Arc::new(KeyFilter {
                columns,
                table: OnceLock::new(),
            });
            filters[scan].push(Arc::clone(&filter));
            filters[id].push(filter);
        }
    }
    filters
}

/// Follows columns down the plan.
struct Tracer<'a> {
    plan: &'a wire::Plan,
    env: &'a Env,
}

/// An operator, and some of its output columns.
type Columns = (usize, Vec<usize>);

impl Tracer<'_> {
    /// Where a join's probe keys come from, if it drops the rows that have no match.
    fn keys_of(&self, node: &wire::PlanNode) -> Option<Columns> {
        let Some(Kind::Join(join)) = &node.kind else {
            return None;
        };
        let probe = probe_side(join);
        let keys = if probe == LEFT {
            &join.left_keys
        } else {
            &join.right_keys
        };
        if keys.is_empty()
            || !matches!(Alone::of(join.kind(), probe), Alone::Never | Alone::Matched)
        {
            return None;
        }
        let keys = keys.iter().map(column_of).collect::<Option<_>>()?;
        let mut columns = self.in_probe_side(node, join, keys)?;
        while !matches!(self.plan.nodes[columns.0].kind, Some(Kind::ParquetScan(_))) {
            columns = self.below(columns)?;
        }
        Some(columns)
    }

    /// The same columns in the operator's input, unless anyone could tell that rows never reached it.
    fn below(&self, (id, columns): Columns) -> Option<Columns> {
        let node = &self.plan.nodes[id];
        let child = *node.children.first()? as usize;
        match node.kind.as_ref()? {
            Kind::Filter(filter) if self.are_pure(&filter.conditions) => Some((child, columns)),
            Kind::Project(project) if self.are_pure(&project.columns) => {
                let sources = columns
                    .iter()
                    .map(|&column| column_of(project.columns.get(column)?));
                Some((child, sources.collect::<Option<_>>()?))
            }
            Kind::Join(join)
                if join.kind() != join::Kind::LeftSingle
                    && self.are_pure(
                        join.left_keys
                            .iter()
                            .chain(&join.right_keys)
                            .chain(&join.condition),
                    ) =>
            {
                self.in_probe_side(node, join, columns)
            }
            _ => None,
        }
    }

    /// Columns of a join's input or output, if all come from the side that probes a broadcast.
    fn in_probe_side(
        &self,
        node: &wire::PlanNode,
        join: &wire::Join,
        columns: Vec<usize>,
    ) -> Option<Columns> {
        let children = <[u32; 2]>::try_from(node.children.as_slice())
            .ok()?
            .map(|child| child as usize);
        let inputs = children.map(|child| &self.plan.nodes[child]);
        let probe = probe_side(join);
        let is_broadcast = matches!(
            inputs[other(probe)].kind,
            Some(Kind::BlockInput(wire::BlockInput { broadcast: Some(_) }))
        );
        if !is_broadcast || Alone::of(join.kind(), other(probe)) != Alone::Never {
            return None;
        }
        let first = if probe == LEFT {
            0
        } else {
            inputs[LEFT].output.len()
        };
        let own = |column: usize| {
            column
                .checked_sub(first)
                .filter(|&own| own < inputs[probe].output.len())
        };
        Some((
            children[probe],
            columns.into_iter().map(own).collect::<Option<_>>()?,
        ))
    }

    fn are_pure<'e>(&self, expressions: impl IntoIterator<Item = &'e wire::Expression>) -> bool {
        let computed: Vec<_> = expressions
            .into_iter()
            .filter(|each| column_of(each).is_none())
            .collect();
        Program::compile(&computed, self.env)
            .is_ok_and(|program| program.is_deterministic() && !program.can_fail())
    }
}

fn probe_side(join: &wire::Join) -> usize {
    if join.build_left { RIGHT } else { LEFT }
}
