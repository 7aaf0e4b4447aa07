//! Orders a graph's nodes as Spark evaluates them, and gives a mask to those that need one.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::graph::{Applied, Graph, NodeId, Source};
use super::routine::{Action, Body, BodyInput, Instruction, Operand, Routine};
use crate::declare::order::{Step, Test};
use crate::error::{Result, malformed};

/// A lambda's body is a routine of its own, so lambdas alone recurse.
const MAX_NESTED_LAMBDAS: usize = 64;

/// The routine for `roots`, and the columns and variables that are its inputs.
pub fn routine(graph: &Graph, roots: &[NodeId]) -> Result<(Routine, Vec<NodeId>)> {
    Emitter::new(graph, 0).finish(roots)
}

/// A narrowing of the rows. Its mask is computed only if something inside it needs one.
struct Scope {
    serial: usize,
    applied: Arc<Applied>,
    test: Test,
    operands: Vec<Operand>,
    mask: Option<usize>,
}

/// A call whose arguments are being emitted.
struct Frame {
    node: NodeId,
    applied: Arc<Applied>,
    /// In reverse.
    steps: Vec<Step>,
    operands: Vec<Option<Operand>>,
    outer_scopes: usize,
}

struct Emitter<'a> {
    graph: &'a Graph<'a>,
    lambda_depth: usize,
    inputs: Vec<NodeId>,
    instructions: Vec<Instruction>,
    /// The slots that mean nothing outside some scope.
    partial: HashSet<usize>,
    scopes: Vec<Scope>,
    serials: usize,
    /// Each value, with the depth and serial of the scope outside which it means nothing.
    emitted: HashMap<NodeId, (Operand, Option<(usize, usize)>)>,
}

impl<'a> Emitter<'a> {
    fn new(graph: &'a Graph, lambda_depth: usize) -> Self {
        Self {
            graph,
            lambda_depth,
            inputs: Vec::new(),
            instructions: Vec::new(),
            partial: HashSet::new(),
            scopes: Vec::new(),
            serials: 0,
            emitted: HashMap::new(),
        }
    }

    fn finish(mut self, roots: &[NodeId]) -> Result<(Routine, Vec<NodeId>)> {
        let outputs = roots
            .iter()
            .map(|root| self.emit(*root))
            .collect::<Result<_>>()?;
        Ok((Routine::new(self.instructions, outputs), self.inputs))
    }

    fn emit(&mut self, root: NodeId) -> Result<Operand> {
        let mut frames = Vec::new();
        loop {
            let Some(frame) = frames.last_mut() else {
                match self.visit(root, &mut frames)? {
                    Some(operand) => return Ok(operand),
                    None => continue,
                }
            };
            let frame: &mut Frame = frame;
            match frame.steps.pop() {
                Some(Step::Evaluate(position)) => {
                    let (child, top) =
                        (self.graph[frame.node].children[position], frames.len() - 1);
                    match self.visit(child, &mut frames)? {
                        Some(operand) => frames[top].operands[position] = Some(operand),
                        // The step runs again, and finds the child, once the child's frame is done.
                        None => frames[top].steps.push(Step::Evaluate(position)),
                    }
                }
                Some(Step::Narrow(test, positions)) => {
                    let operands = evaluated(positions.iter().map(|each| &frame.operands[*each]))?;
                    self.serials += 1;
                    let (serial, applied) = (self.serials, frame.applied.clone());
                    self.scopes.push(Scope {
                        serial,
                        applied,
                        test,
                        operands,
                        mask: None,
                    });
                }
                Some(Step::Widen) => drop(self.scopes.pop()),
                None => {
                    self.apply(frame)?;
                    frames.pop();
                }
            }
        }
    }

    /// The node's value if it is at hand. Otherwise starts a frame for it.
    fn visit(&mut self, id: NodeId, frames: &mut Vec<Frame>) -> Result<Option<Operand>> {
        let is_open = |(depth, serial): (usize, usize)| {
            self.scopes
                .get(depth)
                .is_some_and(|scope| scope.serial == serial)
        };
        if let Some((operand, scope)) = self.emitted.get(&id)
            && scope.is_none_or(is_open)
        {
            return Ok(Some(operand.clone()));
        }
        let node = &self.graph[id];
        Ok(match &node.source {
            Source::Column(_) | Source::Variable(_) => Some(self.input(id)),
            Source::Constant(value) => Some(Operand::Constant(value.clone())),
            Source::Lambda(_) => Some(Operand::placeholder()),
            Source::Absent => return Err(malformed("an absent argument cannot be evaluated")),
            Source::Apply(applied) => {
                frames.push(Frame {
                    node: id,
                    applied: applied.clone(),
                    steps: (applied.order)(&applied.call).into_iter().rev().collect(),
                    operands: vec![None; node.children.len()],
                    outer_scopes: self.scopes.len(),
                });
                None
            }
        })
    }

    fn input(&mut self, id: NodeId) -> Operand {
        let entry = self.emitted.entry(id).or_insert_with(|| {
            self.inputs.push(id);
            (Operand::Input(self.inputs.len() - 1), None)
        });
        entry.0.clone()
    }

    fn apply(&mut self, frame: &Frame) -> Result<()> {
        self.scopes.truncate(frame.outer_scopes);
        let (graph, applied) = (self.graph, frame.applied.clone());
        let node = &graph[frame.node];
        let mut operands = evaluated(frame.operands.iter())?;
        let mut observable = applied.function.can_fail || !applied.deterministic;
        let mut bodies = Vec::new();
        for (position, child) in node.children.iter().map(|child| &graph[*child]).enumerate() {
            if let Source::Lambda(variables) = &child.source {
                observable |= child.is_observable();
                bodies.push(self.body(position, variables, child.children[0], &mut operands)?);
            }
        }
        // A strict call's test for null is no branch: it seldom saves as much as its mask costs.
        let is_branch = |scope: &Scope| !scope.applied.strict;
        let mask = match self.scopes.iter().rposition(is_branch) {
            _ if observable => self.mask(self.scopes.len()),
            Some(branch) if !applied.cheap => self.mask(branch + 1),
            _ => None,
        };
        let mut slots = operands.iter().filter_map(Operand::slot);
        let is_partial = mask.is_some()
            || node.is_observable()
            || slots.any(|slot| self.partial.contains(&slot));
        let slot = self.push(Instruction {
            applied,
            action: Action::Call(bodies),
            operands,
            mask,
        });
        let innermost = self.scopes.last().filter(|_| is_partial);
        let scope = innermost.map(|scope| (self.scopes.len() - 1, scope.serial));
        self.partial.extend(scope.map(|_| slot));
        self.emitted
            .insert(frame.node, (Operand::Slot(slot), scope));
        Ok(())
    }

    /// What the body captures becomes further operands of the call.
    fn body(
        &mut self,
        position: usize,
        variables: &[i64],
        root: NodeId,
        operands: &mut Vec<Operand>,
    ) -> Result<Body> {
        if self.lambda_depth == MAX_NESTED_LAMBDAS {
            return Err(malformed(format!(
                "more than {MAX_NESTED_LAMBDAS} lambdas are nested"
            )));
        }
        let (routine, inputs) = Emitter::new(self.graph, self.lambda_depth + 1).finish(&[root])?;
        let inputs = inputs.into_iter().map(|input| {
            let own = match self.graph[input].source {
                Source::Variable(id) => variables.iter().position(|each| *each == id),
                _ => None,
            };
            own.map(BodyInput::Variable).unwrap_or_else(|| {
                operands.push(self.input(input));
                BodyInput::Captured(operands.len() - 1)
            })
        });
        Ok(Body {
            position,
            arity: variables.len(),
            inputs: inputs.collect(),
            deterministic: self.graph[root].deterministic,
            routine,
        })
    }

    /// The slot of the mask within this many scopes.
    fn mask(&mut self, scopes: usize) -> Option<usize> {
        let known = self.scopes[..scopes]
            .iter()
            .rposition(|scope| scope.mask.is_some());
        let mut mask = known.and_then(|depth| self.scopes[depth].mask);
        for depth in known.map_or(0, |depth| depth + 1)..scopes {
            let Scope {
                applied,
                test,
                operands,
                ..
            } = &self.scopes[depth];
            let (applied, operands) = (applied.clone(), operands.clone());
            mask = Some(self.push(Instruction {
                applied,
                action: Action::Narrow(*test),
                operands,
                mask,
            }));
            self.scopes[depth].mask = mask;
        }
        mask
    }

    fn push(&mut self, instruction: Instruction) -> usize {
        self.instructions.push(instruction);
        self.instructions.len() - 1
    }
}

fn evaluated<'a>(operands: impl Iterator<Item = &'a Option<Operand>>) -> Result<Vec<Operand>> {
    let all: Option<_> = operands.cloned().collect();
    all.ok_or_else(|| malformed("a kernel's order uses an argument that it did not evaluate"))
}
