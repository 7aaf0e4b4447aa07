//! Follows the keys of each broadcast join down the plan, to where its filter drops rows earliest.

use std::sync::Arc;

use halley_kernels::{Env, Program};
use halley_wire::plan_node::Kind;
use halley_wire::{self as wire, join};

use super::side::column_of;
use super::spec::{Alone, LEFT, RIGHT, other};
use crate::task::key_filter::KeyFilter;

/// The filters at one operator.
#[derive(Clone, Default)]
pub struct KeyFilters {
    /// A join's own filter, or those that a scan may apply before it decodes its rows.
    pub own: Vec<Arc<KeyFilter>>,
    /// Those that may be applied to the operator's output.
    pub after: Vec<Arc<KeyFilter>>,
}

/// The filters at each operator of a valid plan.
pub fn key_filters(plan: &wire::Plan, env: &Env) -> Vec<KeyFilters> {
    let mut filters = vec![KeyFilters::default(); plan.nodes.len()];
    let mut further = vec![Vec::new(); plan.nodes.len()];
    for (id, node) in plan.nodes.iter().enumerate().rev() {
        let Some((place, columns)) = (Tracer { plan, env }).keys_of(node) else {
            continue;
        };
        let filter = KeyFilter::new(columns, std::mem::take(&mut further[id]));
        filters[id].own.push(Arc::clone(&filter));
        match place {
            Place::Scan(scan) => filters[scan].own.push(filter),
            Place::After(operator) => filters[operator].after.push(filter),
            Place::TableOf(join) => further[join].push(filter),
        }
    }
    filters
}

enum Place {
    Scan(usize),
    /// The output of an operator that has a join above it, whose work the filter saves.
    After(usize),
    /// The build side of a lower join. Tasks share that table, so the join's own filter asks.
    TableOf(usize),
}

struct Tracer<'a> {
    plan: &'a wire::Plan,
    env: &'a Env,
}

/// An operator, and some of its output columns.
type Columns = (usize, Vec<usize>);

impl Tracer<'_> {
    /// Where a join's probe keys come from, if it drops the rows that have no match.
    fn keys_of(&self, node: &wire::PlanNode) -> Option<(Place, Vec<usize>)> {
        let Some(Kind::Join(join)) = &node.kind else {
            return None;
        };
        let (probe, keys) = if join.build_left {
            (RIGHT, &join.right_keys)
        } else {
            (LEFT, &join.left_keys)
        };
        if keys.is_empty()
            || !self.is_broadcast(*node.children.get(other(probe))? as usize)
            || !matches!(Alone::of(join.kind(), probe), Alone::Never | Alone::Matched)
        {
            return None;
        }
        let keys: Vec<_> = keys.iter().map(column_of).collect::<Option<_>>()?;
        self.lowest(self.in_side(node, join, probe, &keys)?)
    }

    fn lowest(&self, (mut id, mut columns): Columns) -> Option<(Place, Vec<usize>)> {
        let mut is_below_join = false;
        while let Some(lower) = self.below(id, &columns) {
            let is_join = matches!(self.plan.nodes[id].kind, Some(Kind::Join(_)));
            if self.is_broadcast(lower.0) {
                return is_join.then_some((Place::TableOf(id), lower.1));
            }
            is_below_join |= is_join;
            (id, columns) = lower;
        }
        match self.plan.nodes[id].kind {
            Some(Kind::ParquetScan(_)) => Some((Place::Scan(id), columns)),
            _ => is_below_join.then_some((Place::After(id), columns)),
        }
    }

    /// The same columns in the operator's input, unless anyone could tell that rows never reached it.
    fn below(&self, id: usize, columns: &[usize]) -> Option<Columns> {
        let node = &self.plan.nodes[id];
        let child = *node.children.first()? as usize;
        match node.kind.as_ref()? {
            Kind::Filter(filter) if self.are_pure(&filter.conditions) => {
                Some((child, columns.to_vec()))
            }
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
                [LEFT, RIGHT]
                    .into_iter()
                    .find_map(|side| self.in_side(node, join, side, columns))
            }
            _ => None,
        }
    }

    /// Columns of a join's input or output, if all come from `side`, and if dropping a row of that
    /// side changes no output row but its own.
    fn in_side(
        &self,
        node: &wire::PlanNode,
        join: &wire::Join,
        side: usize,
        columns: &[usize],
    ) -> Option<Columns> {
        let children = <[u32; 2]>::try_from(node.children.as_slice())
            .ok()?
            .map(|child| child as usize);
        if Alone::of(join.kind(), other(side)) != Alone::Never {
            return None;
        }
        let widths = children.map(|child| self.plan.nodes[child].output.len());
        let first = if side == LEFT { 0 } else { widths[LEFT] };
        let own = |column: &usize| column.checked_sub(first).filter(|&own| own < widths[side]);
        Some((
            children[side],
            columns.iter().map(own).collect::<Option<_>>()?,
        ))
    }

    fn is_broadcast(&self, id: usize) -> bool {
        matches!(
            self.plan.nodes[id].kind,
            Some(Kind::BlockInput(wire::BlockInput { broadcast: Some(_) }))
        )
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
