//! Answers the planner's questions about an expression, without running it.

use std::collections::HashMap;
use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch};
use halley_wire as wire;
use halley_wire::conversion::Role;

use super::graph::Graph;
use super::{Dispatcher, Env, Program, RootCall};
use crate::SqlType;
use crate::aggregates::accumulator;
use crate::declare::Kind;
use crate::error::{Error, Result, malformed};
use crate::size::Room;
use crate::windows::WindowFunction;

/// Whether an expression can fail on some row, whatever the values of its subqueries.
pub fn can_fail(mut expression: wire::Expression) -> bool {
    for (node, unused) in expression.nodes.iter_mut().zip((0..=u32::MAX).rev()) {
        if let Some(wire::node::Kind::Parameter(_)) = node.kind {
            node.kind = Some(wire::node::Kind::Column(unused));
        }
    }
    Program::compile(&[&expression], &no_task()).map_or(true, |program| program.can_fail())
}

/// Why a task could not set a serde's conversion up, if it could not. The text quotes no value.
pub fn misfit(conversion: &wire::Conversion) -> Option<String> {
    set_up(conversion).err().map(|error| match error {
        Error::NoRow(text) => text,
        _ => "a kernel refuses what it is given".to_owned(),
    })
}

fn set_up(conversion: &wire::Conversion) -> Result<()> {
    let expression = conversion
        .expression
        .as_ref()
        .ok_or_else(|| malformed("an expression is missing"))?;
    let env = no_task();
    let root = |kind| RootCall::parse(kind, expression, &env).map(|call| call.resolved);
    let buffers = || Ok::<_, Error>(accumulator(&root(Kind::Aggregate)?, false)?.buffer_types());
    match conversion.role() {
        Role::Scalar => Graph::new(&env).add(&expression.nodes).map(drop),
        Role::Generator => root(Kind::Generator).map(drop),
        Role::Window => match root(Kind::Window) {
            Ok(function) => WindowFunction::of(&function).map(drop),
            Err(error) => buffers().map(drop).or(Err(error)),
        },
        Role::Aggregate => {
            let sparks = conversion.buffers.iter().map(SqlType::from_wire);
            let (sparks, own) = (
                SqlType::Struct(sparks.collect::<Result<_>>()?),
                SqlType::Struct(buffers()?),
            );
            match own == sparks {
                true => Ok(()),
                false => Err(Error::NoRow(format!(
                    "the kernel's buffer is {own}, and Spark's is {sparks}"
                ))),
            }
        }
    }
}

fn no_task() -> Env {
    struct Nowhere;
    impl Dispatcher for Nowhere {
        fn dispatch(&self, _: i64, _: RecordBatch, _: &SqlType) -> Result<ArrayRef> {
            Err(malformed(
                "an expression was run that was only to be examined",
            ))
        }
    }
    Env {
        partition: 0,
        parameters: HashMap::new(),
        has_case_rules: false,
        dispatcher: Arc::new(Nowhere),
        room: Room::UNBOUNDED,
    }
}
