use std::sync::{Arc, Mutex};

use arrow::array::{ArrayRef, AsArray, Int32Array, RecordBatch};
use arrow::datatypes::Int32Type;
use halley_wire::node::Kind;
use halley_wire::{self as wire, Mode};

use super::{Dispatcher, Env, Program};
use crate::{Result, SparkError, SqlType, schema_of};

/// Gives its first input back, and notes the values that it saw.
#[derive(Default)]
struct Echo(Mutex<Vec<Option<i32>>>);

impl Dispatcher for Echo {
    fn dispatch(&self, _: i64, inputs: RecordBatch, _: &SqlType) -> Result<ArrayRef> {
        self.0
            .lock()
            .unwrap()
            .extend(inputs.column(0).as_primitive::<Int32Type>());
        Ok(inputs.column(0).clone())
    }
}

/// An expression over one int column, which is node 0.
struct Builder(wire::Expression, Arc<Echo>);

const X: u32 = 0;

impl Builder {
    fn new() -> Self {
        let mut builder = Self(wire::Expression::default(), Arc::default());
        builder.add(Kind::Column(0), &[]);
        builder
    }

    fn add(&mut self, kind: Kind, children: &[u32]) -> u32 {
        let r#type = (!matches!(kind, Kind::Call(_))).then(|| SqlType::Int.to_wire());
        self.0.nodes.push(wire::Node {
            origin: 0,
            r#type,
            children: children.to_vec(),
            kind: Some(kind),
        });
        self.0.nodes.len() as u32 - 1
    }

    fn int(&mut self, value: i32) -> u32 {
        let kind = Some(wire::value::Kind::Integer(value.into()));
        self.add(Kind::Literal(wire::Value { kind }), &[])
    }

    fn call(&mut self, kernel: &str, children: &[u32]) -> u32 {
        let mode = if ["add", "remainder"].contains(&kernel) {
            Mode::Ansi
        } else {
            Mode::Legacy
        };
        self.add(
            Kind::Call(wire::Call {
                locale_site: None,
                remainder: None,
                kernel: kernel.into(),
                mode: mode.into(),
            }),
            children,
        )
    }

    fn with_int(&mut self, kernel: &str, left: u32, right: i32) -> u32 {
        let right = self.int(right);
        self.call(kernel, &[left, right])
    }

    fn site(&mut self, deterministic: bool) -> u32 {
        self.add(
            Kind::Dispatch(wire::Dispatch {
                site: 1,
                deterministic,
            }),
            &[X],
        )
    }

    fn run(&self, values: impl Into<Int32Array>) -> Result<Vec<Option<i32>>> {
        let env = Env {
            partition: 0,
            has_case_rules: false,
            parameters: Default::default(),
            dispatcher: self.1.clone(),
            room: crate::size::Room {
                batch: 256 << 10,
                value: 1 << 20,
            },
        };
        let batch =
            RecordBatch::try_new(schema_of(&[SqlType::Int]), vec![Arc::new(values.into())])?;
        let result = Program::compile(&[&self.0], &env)?.evaluate(&batch)?;
        Ok(result[0].as_primitive::<Int32Type>().iter().collect())
    }

    fn seen(&self) -> Vec<Option<i32>> {
        self.1.0.lock().unwrap().clone()
    }
}

#[test]
fn a_nondeterministic_site_sees_each_of_its_rows_once() {
    let mut builder = Builder::new();
    let (is_positive, site) = (builder.with_int("greater", X, 0), builder.site(false));
    let twice = builder.call("add", &[site, site]);
    builder.call("if_else", &[is_positive, twice, X]);
    assert_eq!(
        builder.run(vec![Some(2), Some(-1), None, Some(5)]).unwrap(),
        [Some(4), Some(-1), None, Some(10)]
    );
    assert_eq!(builder.seen(), [Some(2), Some(5)]);
}

#[test]
fn equal_subexpressions_run_once() {
    let mut builder = Builder::new();
    let sites = [builder.site(true), builder.site(true)];
    builder.call("add", &sites);
    assert_eq!(builder.run(vec![3]).unwrap(), [Some(6)]);
    assert_eq!(builder.seen(), [Some(3)]);
}

#[test]
fn a_value_from_one_branch_is_not_reused_in_another() {
    let mut builder = Builder::new();
    let (is_positive, sum) = (
        builder.with_int("greater", X, 0),
        builder.with_int("add", X, 1),
    );
    builder.call("if_else", &[is_positive, sum, sum]);
    assert_eq!(builder.run(vec![1, -5]).unwrap(), [Some(2), Some(-4)]);
}

#[test]
fn a_failing_constant_fails_only_when_a_row_needs_it() {
    let mut builder = Builder::new();
    let one = builder.int(1);
    let failing = builder.with_int("remainder", one, 0);
    builder.call("coalesce", &[X, failing]);
    assert_eq!(builder.run(vec![7]).unwrap(), [Some(7)]);
    assert_eq!(builder.run(Vec::<i32>::new()).unwrap(), []);
    let error = builder.run(vec![Some(7), None]).unwrap_err();
    assert_eq!(
        SparkError::find(&error).unwrap().condition,
        "REMAINDER_BY_ZERO"
    );
}

#[test]
fn depth_costs_no_stack() {
    let mut builder = Builder::new();
    (0..10_000).fold(X, |inner, level| {
        let (is_above, next) = (
            builder.with_int("greater", X, -level),
            builder.with_int("add", inner, 1),
        );
        builder.call("if_else", &[is_above, next, X])
    });
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    let result = thread
        .spawn(move || builder.run(vec![1, -9_998]).unwrap())
        .unwrap()
        .join();
    assert_eq!(result.unwrap(), [Some(10_001), Some(-9_997)]);
}

#[test]
fn a_wide_case_takes_its_batch_in_slices() {
    let mut builder = Builder::new();
    let mut arguments = vec![X];
    for branch in 0..5_000 {
        arguments.extend([
            builder.with_int("equal", X, branch),
            builder.with_int("add", X, branch),
        ]);
    }
    builder.call("case_when", &arguments);
    let values: Vec<_> = (4_700..5_200).collect();
    let expected: Vec<_> = values
        .iter()
        .map(|x| Some(if *x < 5_000 { 2 * x } else { *x }))
        .collect();
    assert_eq!(builder.run(values).unwrap(), expected);
}

#[test]
fn a_long_list_is_searched() {
    let mut builder = Builder::new();
    let arguments: Vec<_> = [X]
        .into_iter()
        .chain((0..50_000).map(|item| builder.int(2 * item)))
        .collect();
    let (is_in, zero) = (builder.call("in_list", &arguments), builder.int(0));
    builder.call("if_else", &[is_in, X, zero]);
    assert_eq!(
        builder.run(vec![99_998, 99_999]).unwrap(),
        [Some(99_998), Some(0)]
    );
}

#[test]
fn malformed_expressions_are_errors() {
    let cases: [fn(&mut Builder) -> u32; 4] = [
        |builder| builder.call("no_such_kernel", &[X]),
        |builder| builder.call("not", &[X]),
        |builder| builder.call("add", &[X, 9]),
        |builder| builder.add(Kind::Column(3), &[]),
    ];
    for case in cases {
        let mut builder = Builder::new();
        case(&mut builder);
        assert!(matches!(
            builder.run(vec![1]),
            Err(crate::Error::Plan(_) | crate::Error::NoRow(_))
        ));
    }
}
