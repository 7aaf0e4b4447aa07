//! Builds the operator tree from the wire plan.

use std::sync::Arc;
use std::time::Instant;

use futures::StreamExt;
use halley_kernels::plan_err;
use halley_kernels::{Result, SqlType, schema_of, size};
use halley_wire::plan_node::Kind;
use halley_wire::{self as wire, Metric};

use crate::operators::{aggregate, join, rows, scan, shuffle, sort, window};
use crate::stream::conditions::mark_columns;
use crate::stream::flat::flat;
use crate::stream::operator::{Batches, batches_of};
use crate::task::context::{Context, Node};
use crate::task::metrics::Metrics;

/// The root of the tree, and each operator's counters in the order of the wire plan.
pub fn build(plan: &wire::Plan, context: &Arc<Context>) -> Result<(Batches, Vec<Arc<Metrics>>)> {
    let parents = parents(plan)?;
    let types = plan
        .nodes
        .iter()
        .map(|node| node.output.iter().map(SqlType::from_wire).collect())
        .collect::<Result<Vec<Vec<_>>>>()?;
    let needed = needed_columns(plan);
    let mut key_filters = join::key_filters(plan, &context.env);
    let mut built: Vec<Option<Batches>> = Vec::new();
    let mut metrics = Vec::new();
    let mut applied = 0;
    for (id, wire) in plan.nodes.iter().enumerate() {
        let children = || wire.children.iter().map(|&child| child as usize);
        let filters = std::mem::take(&mut key_filters[id]);
        let node = Node {
            id,
            context: Arc::clone(context),
            schema: schema_of(&types[id]),
            types: types[id].clone(),
            child_types: children().map(|child| types[child].clone()).collect(),
            needed: needed[id].clone(),
            order_matters: wire.order_matters,
            metrics: Arc::default(),
            key_filters: filters.own,
            child_broadcasts: children()
                .map(|child| broadcast_of(&plan.nodes[child]))
                .collect(),
        };
        metrics.push(Arc::clone(&node.metrics));
        let inputs = children().filter_map(|child| built[child].take());
        let inputs = inputs
            .map(|input| {
                if takes_shared(wire) {
                    input
                } else {
                    flat(input, node.batch_bytes())
                }
            })
            .collect();
        let parent = parents[id]
            .filter(|&parent| parent == id + 1)
            .map(|parent| (&plan.nodes[parent], &needed[parent][..]));
        let operator = operator(node, wire, parent, inputs, &mut applied)?;
        let operator = metered(operator, Arc::clone(&metrics[id]), Arc::clone(context));
        built.push(Some(join::screened(operator, filters.after)));
    }
    match built.pop().flatten() {
        Some(root) => Ok((flat(root, context.env.room.batch), metrics)),
        None => plan_err!("the plan has no operators"),
    }
}

/// Whether an operator reads its input as it comes, or flattens what it must by itself.
fn takes_shared(wire: &wire::PlanNode) -> bool {
    use Kind::*;
    matches!(
        wire.kind,
        Some(
            Project(_)
                | Filter(_)
                | Limit(_)
                | Expand(_)
                | Generate(_)
                | Sample(_)
                | Replicate(_)
                | Aggregate(_)
                | Join(_)
        )
    )
}

/// `applied` carries from a scan to the filter right after it how many conditions the scan applies.
fn operator(
    node: Node,
    wire: &wire::PlanNode,
    parent: Option<(&wire::PlanNode, &[bool])>,
    children: Vec<Batches>,
    applied: &mut usize,
) -> Result<Batches> {
    let already_applied = std::mem::take(applied);
    match &wire.kind {
        Some(Kind::BatchInput(_)) => rows::input::build(node),
        Some(Kind::BlockInput(_)) => shuffle::reader::build(node),
        Some(Kind::BlockWriter(wire)) => shuffle::writer::build(node, wire, children),
        Some(Kind::ParquetScan(wire)) => {
            let (parent, kept) = parent.unzip();
            let (scan, conditions) =
                scan::build(node, wire, conditions_of(parent), kept.unwrap_or_default())?;
            *applied = conditions;
            Ok(scan)
        }
        Some(Kind::Range(wire)) => rows::range::build(node, wire),
        Some(Kind::Project(wire)) => rows::project::build(node, wire, children),
        Some(Kind::Filter(wire)) => {
            rows::filter::build(node, &wire.conditions[already_applied..], children)
        }
        Some(Kind::Sift(_)) => rows::sift::build(node, children),
        Some(Kind::Limit(wire)) => rows::limit::build(node, wire, children),
        Some(Kind::Expand(wire)) => rows::expand::build(node, wire, children),
        Some(Kind::Generate(wire)) => rows::generate::build(node, wire, children),
        Some(Kind::Sample(_)) => rows::repeat::build_sample(node, children),
        Some(Kind::Replicate(wire)) => rows::repeat::build_replicate(node, wire, children),
        Some(Kind::Aggregate(wire)) => aggregate::build(node, wire, children),
        Some(Kind::Window(wire)) => window::build(node, wire, children),
        Some(Kind::WindowGroupLimit(wire)) => window::build_group_limit(node, wire, children),
        Some(Kind::Sort(wire)) => sort::build(node, wire, children),
        Some(Kind::Join(wire)) => join::build(node, wire, children),
        None => plan_err!(
            "operator {} is of a kind that this library does not know",
            node.id
        ),
    }
}

/// Each operator's parent. Fails unless the operators form a tree, children first.
fn parents(plan: &wire::Plan) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; plan.nodes.len()];
    for (id, node) in plan.nodes.iter().enumerate() {
        for &child in &node.children {
            if child as usize >= id || parents[child as usize].replace(id).is_some() {
                return plan_err!("operator {id} cannot have operator {child} as a child");
            }
        }
    }
    Ok(parents)
}

/// Which output columns of each operator are read. Spark prunes columns with a projection, so only
/// the operators below one, and below its filter, can have unread columns.
fn needed_columns(plan: &wire::Plan) -> Vec<Vec<bool>> {
    let mut needed: Vec<_> = plan
        .nodes
        .iter()
        .map(|node| vec![true; node.output.len()])
        .collect();
    for (id, node) in plan.nodes.iter().enumerate().rev() {
        let (expressions, mut read) = match &node.kind {
            Some(Kind::Project(project)) => (&project.columns, Vec::new()),
            Some(Kind::Filter(filter)) => (&filter.conditions, needed[id].clone()),
            _ => continue,
        };
        if let [child] = node.children[..] {
            read.resize(needed[child as usize].len(), false);
            expressions
                .iter()
                .for_each(|expression| mark_columns(expression, &mut read));
            needed[child as usize] = read;
        }
    }
    needed
}

fn conditions_of(parent: Option<&wire::PlanNode>) -> &[wire::Expression] {
    match parent.and_then(|parent| parent.kind.as_ref()) {
        Some(Kind::Filter(filter)) => &filter.conditions,
        _ => &[],
    }
}

fn broadcast_of(node: &wire::PlanNode) -> Option<i64> {
    match &node.kind {
        Some(Kind::BlockInput(input)) => input.broadcast,
        _ => None,
    }
}

/// Counts an operator's rows and time, its children's included, and stops it when the task is
/// killed.
fn metered(mut input: Batches, metrics: Arc<Metrics>, context: Arc<Context>) -> Batches {
    let schema = input.schema();
    let batches = futures::stream::poll_fn(move |waker| {
        context.host.check_cancelled()?;
        let start = Instant::now();
        let next = input.poll_next_unpin(waker);
        metrics.add(Metric::Nanoseconds, start.elapsed().as_nanos() as usize);
        if let std::task::Poll::Ready(Some(Ok(batch))) = &next {
            metrics.add(Metric::OutputRows, batch.num_rows());
            if batch.num_rows() > 1 {
                metrics.raise(
                    Metric::LargestBatch,
                    batch.columns().iter().map(size::held_bytes).sum(),
                );
            }
        }
        next
    });
    batches_of(schema, batches)
}
