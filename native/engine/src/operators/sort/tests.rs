use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, Float64Array, Int64Array, ListArray, RecordBatch};
use arrow::datatypes::{Float64Type, Int64Type};
use halley_wire::sql_type::Kind;
use halley_wire::{self as wire, plan_node};

use crate::test_task::{TestTask, column, type_of};

/// The positions of the keys once sorted, and whether the sort spilled.
fn sort(
    task: &TestTask,
    keys: ArrayRef,
    key_type: wire::SqlType,
    order: (bool, bool),
    fetch: Option<u64>,
) -> (Vec<i64>, bool) {
    let positions = Arc::new(Int64Array::from_iter_values(0..keys.len() as i64));
    let rows = RecordBatch::try_from_iter([("0", keys), ("1", positions as _)]).unwrap();
    let key = wire::SortKey {
        value: Some(column(0, &key_type)),
        descending: order.0,
        nulls_first: order.1,
    };
    let types = vec![key_type, type_of(Kind::Long)];
    let kind = Some(plan_node::Kind::Sort(wire::Sort {
        radix: false,
        keys: vec![key],
        fetch,
    }));
    let outcome = task.run(
        &[(types.clone(), rows)],
        wire::PlanNode {
            output: types,
            kind,
            ..Default::default()
        },
    );
    assert_eq!(outcome.error, None);
    let positions = outcome
        .batches
        .iter()
        .flat_map(|batch| batch.column(1).as_primitive::<Int64Type>().values());
    (positions.copied().collect(), outcome.spilled)
}

#[test]
fn is_stable_with_any_memory_and_any_fetch() {
    let keys: Vec<_> = (0..3000)
        .map(|i| (i % 11 != 0).then_some(i * 7919 % 101 - 50))
        .collect();
    let mut expected: Vec<i64> = (0..3000).collect();
    expected.sort_by_key(|&row| keys[row as usize]);
    // With no memory each batch is a run, which is more runs than one merge takes.
    for memory in [0, 40 << 10, 64 << 20] {
        for fetch in [None, Some(0), Some(1), Some(70), Some(2000), Some(9000)] {
            let keys = Arc::new(Int64Array::from(keys.clone()));
            let (rows, spilled) = sort(
                &TestTask::new(memory, 40),
                keys,
                type_of(Kind::Long),
                (false, true),
                fetch,
            );
            assert_eq!(
                rows,
                expected[..fetch.map_or(3000, |fetch| fetch.min(3000) as usize)]
            );
            if fetch.is_none() {
                assert_eq!(spilled, memory < 64 << 20);
            }
        }
    }
}

#[test]
fn zeros_tie_and_so_do_nans() {
    let keys = Float64Array::from(vec![f64::NAN, 0.0, -f64::NAN, f64::INFINITY, -0.0, -1.0]);
    let (rows, _) = sort(
        &TestTask::new(1 << 20, 4),
        Arc::new(keys),
        type_of(Kind::Double),
        (false, true),
        None,
    );
    assert_eq!(rows, [5, 1, 4, 3, 0, 2]);
}

#[test]
fn a_null_element_is_least_wherever_null_arrays_go() {
    let lists = [
        Some(vec![Some(0.0)]),
        None,
        Some(vec![None]),
        Some(vec![]),
        Some(vec![Some(-0.0)]),
    ];
    let keys: ArrayRef = Arc::new(ListArray::from_iter_primitive::<Float64Type, _, _>(lists));
    let array = wire::SqlType {
        members: vec![type_of(Kind::Double)],
        ..type_of(Kind::Array)
    };
    let sorted = |order| {
        sort(
            &TestTask::new(1 << 20, 2),
            Arc::clone(&keys),
            array.clone(),
            order,
            None,
        )
        .0
    };
    assert_eq!(sorted((false, true)), [1, 3, 2, 0, 4]);
    assert_eq!(sorted((false, false)), [3, 2, 0, 4, 1]);
    assert_eq!(sorted((true, true)), [1, 0, 4, 2, 3]);
    assert_eq!(sorted((true, false)), [0, 4, 2, 3, 1]);
}
