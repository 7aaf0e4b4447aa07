//! Compares joins with two nested loops. A side is a list of keys, and a row is its position.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BinaryViewArray, Int64Array, RecordBatch};
use arrow::datatypes::Int64Type;
use halley_wire::join::Kind;
use halley_wire::{self as wire, plan_node, sql_type};

use crate::test_task::{Outcome, Predicate, TestTask, column, predicate_of, type_of};

const AMPLE: usize = 64 << 20;
const BATCH: usize = 16;
const KINDS: [Kind; 7] = [
    Kind::Inner,
    Kind::LeftOuter,
    Kind::RightOuter,
    Kind::FullOuter,
    Kind::LeftSemi,
    Kind::LeftAnti,
    Kind::Existence,
];

type Keys = Vec<Option<i64>>;

/// The left row, and the right row or the existence flag.
type Row = (Option<i64>, Option<i64>);

/// Writes one key as columns.
type Spelling = fn(&Keys) -> Vec<ArrayRef>;

#[derive(Clone, Copy, Debug)]
struct Case {
    kind: Kind,
    build_left: bool,
    ordered: bool,
    memory: usize,
    predicate: Option<Predicate>,
    spelling: Spelling,
}

fn longs(keys: &Keys, spell: fn(i64) -> i64) -> ArrayRef {
    Arc::new(
        keys.iter()
            .map(|key| key.map(spell))
            .collect::<Int64Array>(),
    )
}

fn case(kind: Kind) -> Case {
    let spelling = |keys: &Keys| vec![longs(keys, |key| key)];
    Case {
        kind,
        build_left: kind == Kind::RightOuter,
        ordered: true,
        memory: AMPLE,
        predicate: None,
        spelling,
    }
}

impl Case {
    fn run(&self, left: &Keys, right: &Keys) -> (Vec<Row>, Outcome) {
        let [left, right] = [left, right].map(|keys| {
            let mut columns = (self.spelling)(keys);
            columns.insert(
                0,
                Arc::new(Int64Array::from_iter_values(0..keys.len() as i64)),
            );
            let kind = |column: &ArrayRef| {
                if column.data_type().is_integer() {
                    sql_type::Kind::Long
                } else {
                    sql_type::Kind::String
                }
            };
            let types: Vec<_> = columns.iter().map(|column| type_of(kind(column))).collect();
            (
                types,
                RecordBatch::try_from_iter(columns.into_iter().map(|column| ("", column))).unwrap(),
            )
        });
        let width = left.0.len();
        let keys = |first: usize| {
            (1..width)
                .map(|key| column((first + key) as u32, &left.0[key]))
                .collect()
        };
        let join = wire::Join {
            kind: self.kind.into(),
            left_keys: keys(0),
            right_keys: keys(width),
            condition: self.predicate.map(|_| predicate_of([0, width as u32])),
            build_left: self.build_left,
            sort_merge: true,
            ..Default::default()
        };
        let mut output = left.0.clone();
        match self.kind {
            Kind::LeftSemi | Kind::LeftAnti | Kind::NullAwareAnti => {}
            Kind::Existence => output.push(type_of(sql_type::Kind::Boolean)),
            _ => output.extend(right.0.clone()),
        }
        let mut task = TestTask::new(self.memory, BATCH);
        task.predicate = self.predicate.unwrap_or(task.predicate);
        let kind = Some(plan_node::Kind::Join(join));
        let outcome = task.run(
            &[left, right],
            wire::PlanNode {
                output,
                order_matters: self.ordered,
                kind,
                ..Default::default()
            },
        );
        (
            outcome
                .batches
                .iter()
                .flat_map(|batch| rows_of(batch, width))
                .collect(),
            outcome,
        )
    }

    fn expected(&self, left: &Keys, right: &Keys) -> Vec<Row> {
        let meets = |l: i64, r: i64| {
            let equal = left[l as usize].is_some() && left[l as usize] == right[r as usize];
            equal
                && self
                    .predicate
                    .is_none_or(|predicate| predicate(l, r).unwrap())
        };
        let (lefts, rights) = (0..left.len() as i64, 0..right.len() as i64);
        let mut rows = Vec::new();
        for l in lefts.clone() {
            let matches: Vec<_> = rights.clone().filter(|&r| meets(l, r)).collect();
            match (self.kind, matches.is_empty()) {
                (Kind::Existence, none) => rows.push((Some(l), Some(i64::from(!none)))),
                (Kind::LeftSemi, false)
                | (Kind::LeftAnti | Kind::LeftOuter | Kind::FullOuter, true) => {
                    rows.push((Some(l), None))
                }
                (Kind::LeftSemi | Kind::LeftAnti, _) => {}
                _ => rows.extend(matches.iter().map(|&r| (Some(l), Some(r)))),
            }
        }
        if matches!(self.kind, Kind::RightOuter | Kind::FullOuter) {
            rows.extend(
                rights
                    .filter(|&r| !lefts.clone().any(|l| meets(l, r)))
                    .map(|r| (None, Some(r))),
            );
            rows.sort_by_key(|&(l, r)| (r, l));
        }
        rows
    }

    /// Returns whether the join spilled.
    fn check(&self, left: &Keys, right: &Keys) -> bool {
        let (mut rows, outcome) = self.run(left, right);
        let mut expected = self.expected(left, right);
        if !self.ordered || self.kind == Kind::FullOuter {
            rows.sort_unstable();
            expected.sort_unstable();
        }
        assert_eq!(outcome.error, None, "{self:?}");
        assert!(rows == expected, "{self:?}");
        assert!(
            outcome
                .batches
                .iter()
                .all(|batch| batch.num_rows() <= 2 * BATCH),
            "{self:?}"
        );
        outcome.spilled
    }
}

fn rows_of(batch: &RecordBatch, width: usize) -> Vec<Row> {
    let seconds: Keys = match batch.columns().get(width) {
        None => vec![None; batch.num_rows()],
        Some(flags) if !flags.data_type().is_integer() => flags
            .as_boolean()
            .iter()
            .map(|flag| flag.map(i64::from))
            .collect(),
        Some(rows) => rows.as_primitive::<Int64Type>().iter().collect(),
    };
    batch
        .column(0)
        .as_primitive::<Int64Type>()
        .iter()
        .zip(seconds)
        .collect()
}

fn keys(rows: i64, distinct: i64) -> Keys {
    (0..rows)
        .map(|row| (row % 13 != 5).then_some(row * 7919 % distinct - distinct / 2))
        .collect()
}

/// Each kind, in order and not, with and without a condition.
fn cases() -> impl Iterator<Item = Case> {
    let predicates: [Option<Predicate>; 2] =
        [None, Some(|left, right| Some((left + right) % 3 == 0))];
    let kinds = KINDS.into_iter().flat_map(|kind| {
        [true, false].map(|ordered| Case {
            ordered,
            ..case(kind)
        })
    });
    kinds.flat_map(move |case| predicates.map(|predicate| Case { predicate, ..case }))
}

#[test]
fn every_kind_with_either_side_smaller_unique_or_empty() {
    let sides = [
        keys(0, 1),
        keys(20, 31),
        keys(150, 7),
        keys(90, 97),
        vec![None; 3],
    ];
    for case in cases() {
        for (left, right) in sides
            .iter()
            .flat_map(|left| sides.iter().map(move |right| (left, right)))
        {
            assert!(!case.check(left, right));
        }
    }
}

#[test]
fn every_kind_of_index() {
    let spellings: [Spelling; 6] = [
        |keys| vec![longs(keys, |key| key * 1000)],
        |keys| vec![longs(keys, |key| key << 40)],
        |keys| {
            vec![longs(keys, |key| {
                [i64::MIN, i64::MAX]
                    .get(key as usize)
                    .map_or(key, |&end| end)
            })]
        },
        |keys| vec![longs(keys, |key| key / 5), longs(keys, |key| key % 5)],
        |keys| {
            vec![
                longs(keys, |key| (key / 5) << 50),
                longs(keys, |key| (key % 5) << 50),
            ]
        },
        |keys| {
            vec![Arc::new(
                keys.iter()
                    .map(|key| key.map(|key| key.to_string().repeat(6).into_bytes()))
                    .collect::<BinaryViewArray>(),
            )]
        },
    ];
    for spelling in spellings {
        for right in [keys(40, 43), keys(100, 23)] {
            Case {
                spelling,
                ..case(Kind::LeftOuter)
            }
            .check(&keys(120, 61), &right);
        }
    }
}

#[test]
fn spills_and_keeps_the_order() {
    for case in cases() {
        assert!(
            Case {
                memory: 16 << 10,
                ..case
            }
            .check(&keys(400, 211), &keys(300, 397))
        );
    }
}

#[test]
fn spills_a_hot_key_in_passes() {
    let hot = |rows: i64| {
        (0..rows)
            .map(|row| Some(if row % 8 == 0 { row } else { 1 }))
            .collect()
    };
    let rare: Predicate = |left, right| Some(left % 2 == 0 && (left + right) % 150 == 0);
    for case in cases().filter(|case| case.predicate.is_some()) {
        assert!(
            Case {
                memory: 0,
                predicate: Some(rare),
                ..case
            }
            .check(&hot(170), &hot(200))
        );
    }
}

#[test]
fn splits_a_part_again() {
    let all: Keys = (0..6000).map(Some).collect();
    let (rows, outcome) = Case {
        memory: 0,
        ..case(Kind::Inner)
    }
    .run(&all, &all);
    assert!(outcome.spilled && rows.into_iter().eq(all.iter().map(|&key| (key, key))));
}

#[test]
fn a_semi_join_raises_nothing_after_a_first_match() {
    let predicate: Predicate = |_, right| (right <= 2).then_some(right == 2);
    for (ordered, left) in [(true, 50), (false, 5)] {
        let semi = Case {
            predicate: Some(predicate),
            ordered,
            ..case(Kind::LeftSemi)
        };
        let (rows, outcome) = semi.run(&vec![Some(1); left], &vec![Some(1); 40]);
        assert_eq!((rows.len(), outcome.error), (left, None));
    }
}

#[test]
fn the_rows_before_an_error_go_out_first() {
    let predicate: Predicate = |left, _| (left < 5).then_some(true);
    for kind in [Kind::Inner, Kind::LeftSemi] {
        let (rows, outcome) = Case {
            predicate: Some(predicate),
            ..case(kind)
        }
        .run(&vec![Some(1); 9], &vec![Some(1)]);
        assert_eq!(rows.len(), 5);
        assert!(outcome.error.unwrap().contains("failed on 5 and 0"));
    }
}

#[test]
fn a_second_match_fails_a_single_join_even_in_a_later_pass() {
    let predicate: Predicate = |_, right| Some(right % 299 == 0);
    for memory in [0, AMPLE] {
        let single = Case {
            predicate: Some(predicate),
            memory,
            ..case(Kind::LeftSingle)
        };
        assert_eq!(
            single.run(&vec![Some(1), None], &vec![Some(1); 299]).0,
            [(Some(0), Some(0)), (Some(1), None)]
        );
        let (_, outcome) = single.run(&vec![Some(1)], &vec![Some(1); 300]);
        assert!(
            outcome
                .error
                .unwrap()
                .contains("SCALAR_SUBQUERY_TOO_MANY_ROWS")
        );
    }
}
