//! Takes every type of the manifest's key rows through its operator.

use std::collections::BTreeSet;

use arrow::array::{Array, ArrayRef, RecordBatch};
use arrow::compute::{concat, concat_batches};
use halley_kernels::compare::comparator;
use halley_kernels::hashes::murmur3;
use halley_kernels::keys::Key;
use halley_kernels::{SqlType, samples};
use halley_wire::block_writer::{Keys, Partitioning};
use halley_wire::plan_node::Kind;
use halley_wire::{self as wire};

use crate::test_task::{TestTask, column};

const PARTITIONS: u32 = 64;

#[test]
fn every_key_row_runs_in_its_operator() {
    for key in Key::ALL {
        for sql_type in samples::first_arguments(key.kernel()) {
            let (once, again) = (samples::column(&sql_type, 0), samples::column(&sql_type, 2));
            let values = concat(&[&once, &again]).unwrap();
            let output = run(key, &sql_type, &values);
            let expected = expected_rows(key, &sql_type, &values);
            assert_eq!(
                output.num_rows(),
                expected,
                "{} of {sql_type}",
                key.kernel()
            );
            if let Key::Sort = key {
                let sorted = output.column(0);
                let compare = comparator(sorted, sorted).unwrap();
                let mut rows = sorted.null_count() + 1..sorted.len();
                assert!(
                    rows.all(|row| sorted.is_valid(row - 1) && compare(row - 1, row).is_le()),
                    "{sorted:?}"
                );
            }
        }
    }
}

#[test]
#[should_panic(expected = "no key kernel takes group_key(collated_string)")]
fn a_type_without_a_row_is_refused() {
    let sql_type = SqlType::CollatedString;
    run(Key::Group, &sql_type, &samples::column(&sql_type, 0));
}

/// By the kernels for `=` and `hash`, which the fuzzer holds against Spark.
fn expected_rows(key: Key, sql_type: &SqlType, values: &ArrayRef) -> usize {
    let compare = comparator(values, values).unwrap();
    let valid = || (0..values.len()).filter(|&row| values.is_valid(row));
    let equals = |row| {
        valid()
            .filter(|&other| compare(row, other).is_eq())
            .collect::<Vec<_>>()
    };
    match key {
        Key::Sort => values.len(),
        Key::Join => valid().flat_map(equals).count(),
        Key::Group => valid().filter(|&row| equals(row)[0] == row).count() + 1,
        Key::Partition => {
            let mut hashes = vec![42; values.len()];
            murmur3(values, sql_type, &mut hashes).unwrap();
            hashes
                .iter()
                .map(|hash| hash % PARTITIONS)
                .collect::<BTreeSet<_>>()
                .len()
        }
    }
}

fn run(key: Key, sql_type: &SqlType, values: &ArrayRef) -> RecordBatch {
    use SqlType::{Binary, Int, Long};
    let key_type = sql_type.to_wire();
    let keys = vec![column(0, &key_type)];
    let (kind, inputs, output) = match key {
        Key::Sort => {
            let keys = vec![wire::SortKey {
                value: keys.into_iter().next(),
                descending: false,
                nulls_first: true,
            }];
            (
                Kind::Sort(wire::Sort {
                    keys,
                    ..Default::default()
                }),
                1,
                vec![key_type.clone()],
            )
        }
        Key::Join => {
            let join = wire::Join {
                left_keys: keys,
                right_keys: vec![column(1, &key_type)],
                ..Default::default()
            };
            (Kind::Join(join), 2, vec![key_type.clone(); 2])
        }
        Key::Group => (
            Kind::Aggregate(wire::Aggregate {
                keys,
                ..Default::default()
            }),
            1,
            vec![key_type.clone()],
        ),
        Key::Partition => {
            let writer = wire::BlockWriter {
                checksums: false,
                partitions: PARTITIONS,
                samples: false,
                partitioning: Some(Partitioning::Hash(Keys { keys })),
            };
            (
                Kind::BlockWriter(writer),
                1,
                [Int, Int, Long, Binary, Binary]
                    .iter()
                    .map(SqlType::to_wire)
                    .collect(),
            )
        }
    };
    let rows = RecordBatch::try_from_iter([("0", values.clone())]).unwrap();
    let operator = wire::PlanNode {
        kind: Some(kind),
        output,
        ..Default::default()
    };
    let outcome = TestTask::new(64 << 20, 100).run(&vec![(vec![key_type], rows); inputs], operator);
    assert_eq!(outcome.error, None);
    let schema = outcome
        .batches
        .first()
        .map_or(halley_kernels::schema_of(&[]), RecordBatch::schema);
    concat_batches(&schema, &outcome.batches).unwrap()
}
