//! Expressions as typed nodes, with their kernels chosen and equal subexpressions merged.

use std::collections::HashMap;
use std::ops::Index;
use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch, RecordBatchOptions};
use halley_wire as wire;
use halley_wire::node::Kind as WireKind;
use prost::Message;

use super::Env;
use super::remainder::completed;
use crate::declare::order::{self, Order};
use crate::declare::signature::Shape;
use crate::declare::{Call, Function, Kind, Mode};
use crate::error::{Error, Result, malformed};
use crate::registry::{Resolved, resolve_shapes};
use crate::{SqlType, array_of, schema_of, size};

pub type NodeId = usize;

pub struct Node {
    pub source: Source,
    pub children: Vec<NodeId>,
    pub sql_type: SqlType,
    /// These cover the node's descendants too.
    pub can_fail: bool,
    pub deterministic: bool,
    pub costly: bool,
}

pub enum Source {
    Column(usize),
    Variable(i64),
    Constant(ArrayRef),
    Lambda(Vec<i64>),
    Apply(Arc<Applied>),
    Absent,
}

/// A kernel or a dispatch site, ready to run.
pub struct Applied {
    pub call: Call,
    pub function: Function,
    pub order: Order,
    pub strict: bool,
    pub origin: i64,
    pub deterministic: bool,
    pub cheap: bool,
    pub in_place: bool,
}

pub struct Graph<'a> {
    env: &'a Env,
    nodes: Vec<Node>,
    known: HashMap<(Vec<u8>, Vec<NodeId>), NodeId>,
}

impl Node {
    /// Whether evaluating it on a row that Spark skips could change the query's outcome.
    pub fn is_observable(&self) -> bool {
        self.can_fail || !self.deterministic
    }
}

impl Index<NodeId> for Graph<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl<'a> Graph<'a> {
    pub fn new(env: &'a Env) -> Self {
        Self {
            env,
            nodes: Vec::new(),
            known: HashMap::new(),
        }
    }

    /// Adds an expression, and returns its root.
    pub fn add(&mut self, nodes: &[wire::Node]) -> Result<NodeId> {
        self.add_all(nodes)?
            .pop()
            .ok_or_else(|| malformed("an expression is empty"))
    }

    pub fn add_all(&mut self, nodes: &[wire::Node]) -> Result<Vec<NodeId>> {
        let mut ids = Vec::with_capacity(nodes.len());
        for node in nodes {
            let mut label = wire::Node {
                children: Vec::new(),
                origin: 0,
                ..node.clone()
            };
            if let Some(WireKind::Call(call)) = &mut label.kind {
                call.remainder = None;
            }
            let key = (label.encode_to_vec(), children(node, &ids)?);
            if let Some(id) = self.known.get(&key) {
                ids.push(*id);
                continue;
            }
            let built = self.build(node, key.1.clone())?;
            if built.deterministic {
                self.known.insert(key, self.nodes.len());
            }
            ids.push(self.nodes.len());
            self.nodes.push(built);
        }
        Ok(ids)
    }

    pub fn resolve(
        &self,
        kind: Kind,
        call: &wire::Call,
        children: &[NodeId],
        planned: Option<&SqlType>,
    ) -> Result<Resolved> {
        let describe = |child: &NodeId| {
            let (shape, constant) = match &self[*child].source {
                Source::Constant(value) => (Shape::Constant, Some(value.clone())),
                Source::Lambda(_) => (Shape::Lambda, None),
                _ => (Shape::Any, None),
            };
            ((self[*child].sql_type.clone(), shape), constant)
        };
        let (arguments, constants): (Vec<_>, _) = children.iter().map(describe).unzip();
        let mut resolved = resolve_shapes(
            kind,
            &call.kernel,
            &arguments,
            constants,
            call.mode(),
            planned,
        )?;
        resolved.call.partition = self.env.partition;
        Ok(resolved)
    }

    fn build(&self, node: &wire::Node, mut children: Vec<NodeId>) -> Result<Node> {
        let planned = node.r#type.as_ref().map(SqlType::from_wire).transpose()?;
        let typed = || {
            planned
                .as_ref()
                .ok_or_else(|| malformed("an expression has no type"))
        };
        let source = match &node.kind {
            Some(WireKind::Column(position)) => Source::Column(*position as usize),
            Some(WireKind::Variable(id)) => Source::Variable(*id),
            Some(WireKind::Absent(_)) => Source::Absent,
            Some(WireKind::Literal(value)) => Source::Constant(array_of(&[value], typed()?)?),
            Some(WireKind::Parameter(id)) => match self.env.parameters.get(id) {
                Some(value) => Source::Constant(array_of(&[value], typed()?)?),
                None => return Err(malformed(format!("parameter {id} has no value"))),
            },
            Some(WireKind::Lambda(lambda)) if children.len() == 1 => {
                Source::Lambda(lambda.variables.clone())
            }
            Some(WireKind::Call(wire::Call {
                locale_site: Some(site),
                ..
            })) if self.env.has_case_rules => {
                children.truncate(1);
                let site = wire::Dispatch {
                    site: *site,
                    deterministic: true,
                };
                Source::Apply(Arc::new(self.site(&site, &children, typed()?)))
            }
            Some(WireKind::Call(call)) => {
                let resolved = self.resolve(Kind::Scalar, call, &children, planned.as_ref())?;
                Source::Apply(Arc::new(Applied {
                    function: self.function(&resolved, call, &children)?,
                    order: resolved.row.order,
                    strict: resolved.row.strict,
                    origin: node.origin,
                    deterministic: resolved.row.deterministic,
                    cheap: resolved.row.cheap,
                    in_place: resolved.row.in_place,
                    call: resolved.call,
                }))
            }
            Some(WireKind::Dispatch(site)) => {
                Source::Apply(Arc::new(self.site(site, &children, typed()?)))
            }
            Some(WireKind::Lambda(_)) | None => {
                return Err(malformed("an expression is incomplete"));
            }
        };
        let (sql_type, can_fail, deterministic) = match &source {
            Source::Apply(applied) => (
                &applied.call.result,
                applied.function.can_fail,
                applied.deterministic,
            ),
            Source::Lambda(_) => (&self[children[0]].sql_type, false, true),
            _ => (typed()?, false, true),
        };
        Ok(Node {
            sql_type: sql_type.clone(),
            can_fail: can_fail || children.iter().any(|child| self[*child].can_fail),
            deterministic: deterministic && children.iter().all(|child| self[*child].deterministic),
            costly: matches!(&source, Source::Apply(applied) if !applied.cheap)
                || children.iter().any(|child| self[*child].costly),
            source,
            children,
        })
    }

    fn function(
        &self,
        resolved: &Resolved,
        call: &wire::Call,
        children: &[NodeId],
    ) -> Result<Function> {
        let kernel = resolved.function()?;
        if !resolved.row.declines {
            return Ok(kernel);
        }
        let Some(remainder) = &call.remainder else {
            return Err(Error::NoRow(format!(
                "{} leaves some values to Spark, so it must be the outermost call, and take the node's arguments as they are",
                call.kernel
            )));
        };
        let positions: Vec<_> = remainder.inputs.iter().map(|at| *at as usize).collect();
        let inputs = positions.iter().map(|at| children.get(*at).copied());
        let inputs: Option<Vec<_>> = inputs.collect();
        let inputs = inputs.ok_or_else(|| malformed("a call lacks an input of its site"))?;
        let site = wire::Dispatch {
            site: remainder.site,
            deterministic: true,
        };
        let spark = self.site(&site, &inputs, &resolved.call.result).function;
        Ok(completed(kernel, spark, positions))
    }

    fn site(&self, site: &wire::Dispatch, children: &[NodeId], result: &SqlType) -> Applied {
        let arguments: Vec<_> = children
            .iter()
            .map(|child| self[*child].sql_type.clone())
            .collect();
        let (id, schema, sql_type) = (site.site, schema_of(&arguments), result.clone());
        let dispatcher = self.env.dispatcher.clone();
        let function = Function::new(move |args| {
            let options = RecordBatchOptions::new().with_row_count(Some(args.rows));
            let inputs =
                RecordBatch::try_new_with_options(schema.clone(), args.arrays()?, &options)?;
            let fitting = size::leading(inputs.columns(), args.rows, args.batch_bytes);
            dispatcher.dispatch(id, inputs.slice(0, fitting), &sql_type)
        });
        let call = Call {
            constants: vec![None; arguments.len()],
            arguments,
            result: result.clone(),
            mode: Mode::Legacy,
            raises: true,
            partition: self.env.partition,
        };
        Applied {
            call,
            function,
            order: order::all,
            strict: false,
            origin: 0,
            deterministic: site.deterministic,
            cheap: false,
            in_place: false,
        }
    }
}

/// The ids of a node's children, given those of the nodes before it.
pub fn children(node: &wire::Node, ids: &[NodeId]) -> Result<Vec<NodeId>> {
    let found = node
        .children
        .iter()
        .map(|child| ids.get(*child as usize).copied());
    found
        .collect::<Option<_>>()
        .ok_or_else(|| malformed("a node comes before its child"))
}
