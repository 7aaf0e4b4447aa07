//! Reads an expression whose root is an aggregate, window or generator call.

use std::collections::{BTreeSet, HashMap};

use halley_wire as wire;

use super::Env;
use super::graph::{Graph, children};
use crate::declare::Kind;
use crate::error::{Result, malformed};
use crate::{Resolved, SqlType};

pub struct RootCall {
    pub resolved: Resolved,
    /// For [`super::Program::compile`], which refuses those that are absent.
    pub arguments: Vec<wire::Expression>,
}

impl RootCall {
    pub fn parse(kind: Kind, expression: &wire::Expression, env: &Env) -> Result<Self> {
        let not_a_call = || malformed(format!("expected a call of a {kind:?} kernel"));
        let (root, nodes) = expression.nodes.split_last().ok_or_else(not_a_call)?;
        let Some(wire::node::Kind::Call(call)) = &root.kind else {
            return Err(not_a_call());
        };
        let mut graph = Graph::new(env);
        let children = children(root, &graph.add_all(nodes)?)?;
        let planned = root.r#type.as_ref().map(SqlType::from_wire).transpose()?;
        Ok(Self {
            resolved: graph.resolve(kind, call, &children, planned.as_ref())?,
            arguments: root
                .children
                .iter()
                .map(|child| subtree(nodes, *child))
                .collect(),
        })
    }
}

fn subtree(nodes: &[wire::Node], root: u32) -> wire::Expression {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![root]);
    while let Some(position) = pending.pop() {
        if reached.insert(position) {
            pending.extend(&nodes[position as usize].children);
        }
    }
    let renumbered: HashMap<_, _> = reached.iter().copied().zip(0..).collect();
    let copy = |position: &u32| {
        let mut node = nodes[*position as usize].clone();
        node.children
            .iter_mut()
            .for_each(|child| *child = renumbered[child]);
        node
    };
    wire::Expression {
        nodes: reached.iter().map(copy).collect(),
    }
}
