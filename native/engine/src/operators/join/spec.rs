//! A compiled join, and what its kind asks for.

use halley_kernels::{Program, Result, SqlType, schema_of, size};
use halley_kernels::{plan_err, plan_error};
use halley_wire::{self as wire, join::Kind};

use super::layout::{Layout, Source};
use super::side::Side;

use crate::spill::Held;
use crate::stream::conditions::mark_columns;
use crate::task::context::Node;

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

pub fn other(side: usize) -> usize {
    1 - side
}

pub fn build_then_probe<T>([left, right]: [T; 2], build: usize) -> (T, T) {
    if build == LEFT {
        (left, right)
    } else {
        (right, left)
    }
}

pub fn build_side(wire: &wire::Join) -> usize {
    if wire.build_left { LEFT } else { RIGHT }
}

/// The rows of one side that go out with no row of the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Alone {
    Never,
    Unmatched,
    Matched,
    Always,
}

impl Alone {
    pub fn of(kind: Kind, side: usize) -> Self {
        match (kind, side) {
            (Kind::FullOuter, _) | (Kind::RightOuter, RIGHT) => Self::Unmatched,
            (Kind::Inner | Kind::RightOuter, _) | (_, RIGHT) => Self::Never,
            (Kind::LeftSemi, _) => Self::Matched,
            (Kind::Existence, _) => Self::Always,
            _ => Self::Unmatched,
        }
    }
}

/// The memory that a table needs for each row while it is built, beside the row itself.
pub const ROW_BYTES: usize = 40;

/// What a lookup gives when several rows have the key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Grouping {
    /// Any one of them.
    Presence,
    OldestFirst,
    NewestFirst,
}

pub struct Condition {
    pub program: Program,
    pub input: Layout,
}

pub struct Spec {
    pub node: Node,
    pub kind: Kind,
    pub sides: [Side; 2],
    pub condition: Option<Condition>,
    pub output: Layout,
    /// The side that the plan builds.
    pub build: usize,
    pub sorts_probe: bool,
    /// How many pairs fill a batch, of the output or of the condition.
    pub most_pairs: usize,
    sort_merge: bool,
}

impl Spec {
    pub fn compile(node: Node, wire: &wire::Join) -> Result<Self> {
        let kind = Kind::try_from(wire.kind).map_err(|_| plan_error!("unknown kind of join"))?;
        let [left, right] = &node.child_types[..] else {
            return plan_err!("a join takes two inputs");
        };
        let types = [left.as_slice(), right].concat();
        let passed = if has_pairs(kind) {
            types.len()
        } else {
            left.len()
        };
        if node.types.len() != passed + usize::from(kind == Kind::Existence) {
            return plan_err!("a join's output does not fit its inputs");
        }
        let mut read = node.needed[..passed].to_vec();
        read.resize(types.len(), false);
        wire.condition
            .iter()
            .for_each(|condition| mark_columns(condition, &mut read));
        let sides = [
            Side::compile(&node, &wire.left_keys, 0, left, &read)?,
            Side::compile(&node, &wire.right_keys, left.len(), right, &read)?,
        ];
        if sides[LEFT].key_layouts() != sides[RIGHT].key_layouts() {
            return plan_err!("a join's keys must have the same types on both sides");
        }
        let source = |column: usize| match column.checked_sub(left.len()) {
            None => Source::Column(LEFT, sides[LEFT].position(column)),
            Some(column) => Source::Column(RIGHT, sides[RIGHT].position(column)),
        };
        let outputs = node
            .needed
            .iter()
            .enumerate()
            .map(|(column, needed)| match needed {
                false => Source::Unread,
                true if column == passed => Source::Exists,
                true => source(column),
            });
        let output = Layout {
            schema: node.schema.clone(),
            sources: outputs.collect(),
        };
        let condition = wire
            .condition
            .as_ref()
            .map(|wire| condition(&node, wire, &types, source));
        let read = types.iter().zip(read).filter(|(_, read)| *read);
        let width: usize = read.map(|(each, _)| size::width(&each.arrow())).sum();
        Ok(Self {
            most_pairs: node
                .context
                .batch_size
                .min(node.batch_bytes() / (width + 1) + 1),
            condition: condition.transpose()?,
            build: build_side(wire),
            sorts_probe: wire.sorts_probe,
            sort_merge: wire.sort_merge,
            node,
            kind,
            sides,
            output,
        })
    }

    /// Whether matching rows go out side by side. If not, a left row's first match settles it.
    pub fn has_pairs(&self) -> bool {
        has_pairs(self.kind)
    }

    pub fn alone(&self, side: usize) -> Alone {
        Alone::of(self.kind, side)
    }

    pub fn grouping(&self, build: usize) -> Grouping {
        if !self.has_pairs() && self.condition.is_none() && build == RIGHT {
            Grouping::Presence
        } else if self.sort_merge || self.sides[build].key_count() == 0 {
            Grouping::OldestFirst
        } else {
            Grouping::NewestFirst
        }
    }

    /// Whether the join is this task's own, and can be split by its keys.
    pub fn can_spill(&self) -> bool {
        self.node.child_broadcast(self.build).is_none()
            && self.sides[self.build].key_count() > 0
            && self.kind != Kind::NullAwareAnti
    }

    /// Whether it is a Cartesian product, with no broadcast.
    pub fn is_own_product(&self) -> bool {
        self.node.child_broadcast(self.build).is_none()
            && self.sides[self.build].key_count() == 0
            && self.kind == Kind::Inner
    }

    /// Whether a build row that has had a match needs no more tests. Spark's nested loop goes on
    /// testing it, and so raises the errors of those pairs.
    pub fn skips_matched_build_rows(&self) -> bool {
        let can_fail = |condition: &Condition| condition.program.can_fail();
        let shows_every_test = self.sides[self.build].key_count() == 0
            && self.condition.as_ref().is_some_and(can_fail);
        !self.has_pairs() && !shows_every_test
    }

    /// Whether the plan's probe side may be built instead.
    pub fn can_swap(&self) -> bool {
        !self.node.order_matters && self.kind != Kind::LeftSingle
    }

    /// The side with fewer `bytes`, if that one can be built, and otherwise the plan's.
    pub fn smaller_side(&self, bytes: [usize; 2]) -> usize {
        if self.can_swap() && bytes[other(self.build)] < bytes[self.build] {
            other(self.build)
        } else {
            self.build
        }
    }

    /// The side to read next, after these `bytes` of each.
    ///
    /// Spark's sort-merge join starts with its probe side, and if that is empty it never evaluates
    /// the other. A probe side that must be sorted is read to its end anyway.
    pub fn side_to_read(&self, bytes: [usize; 2]) -> usize {
        let probe = other(self.build);
        if self.sort_merge && bytes[probe] == 0
            || self.sorts_probe && bytes[probe] < bytes[self.build]
        {
            probe
        } else {
            self.smaller_side(bytes)
        }
    }

    /// Whether Spark knows the answer from its table alone, and so raises no error from a key.
    pub fn ignores_probe_keys(&self, build_rows: usize, has_null_key: bool) -> bool {
        match self.kind {
            Kind::Inner | Kind::LeftSemi | Kind::LeftAnti => build_rows == 0,
            Kind::NullAwareAnti => build_rows == 0 || has_null_key,
            _ => false,
        }
    }

    /// Room for the rows of a table.
    pub fn held(&self, side: usize) -> Held {
        Held::new(self.sides[side].schema.clone(), ROW_BYTES)
    }
}

fn has_pairs(kind: Kind) -> bool {
    !matches!(
        kind,
        Kind::LeftSemi | Kind::LeftAnti | Kind::NullAwareAnti | Kind::Existence
    )
}

fn condition(
    node: &Node,
    wire: &wire::Expression,
    types: &[SqlType],
    source: impl Fn(usize) -> Source,
) -> Result<Condition> {
    let mut program = node.compile([wire])?;
    let columns = program.columns();
    if program.types() != [SqlType::Boolean] || columns.iter().any(|&column| column >= types.len())
    {
        return plan_err!("a join's condition must be a boolean over its inputs");
    }
    program.remap_columns(|column| columns.iter().take_while(|&&read| read != column).count());
    let types: Vec<_> = columns
        .iter()
        .map(|&column| types[column].clone())
        .collect();
    let input = Layout {
        schema: schema_of(&types),
        sources: columns.into_iter().map(source).collect(),
    };
    Ok(Condition { program, input })
}
