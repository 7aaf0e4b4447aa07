//! `collect_list` and `collect_set`. A buffer is the encoded values, each after its length.

use std::hash::BuildHasher;

use arrow::array::{ArrayRef, AsArray, UInt32Array};
use arrow::compute::take;
use arrow::datatypes::DataType;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::accumulator::{Aggregate, Started, aggregate};
use super::codec::Codec;
use super::columns::{doubles, lists, longs, nearest_doubles, opaque};
use super::groups::{Groups, State, States};
use super::items::{append, items};
use crate::declare::{Call, Kernel, Result, SqlType, kernel};
use crate::hashes::{HashFunction, Murmur3};
use crate::unsafe_row;
use crate::variations::{Variation, holds};

/// Inside a container, Spark tells floats apart by how the row that holds them was built.
const WITHOUT_FLOATS: &str = "(T) -> array<T> where T: null|boolean|INTEGRAL|decimal|string|binary|date|timestamp|\
     timestamp_ntz|time|year_month_interval|day_time_interval|array|struct";

pub fn kernels() -> Vec<Kernel> {
    let set = |signature| aggregate(signature, |call| Collect::of(call, true));
    vec![
        kernel(
            "collect_list",
            [aggregate("(T) -> array<T> where T: CARRIED", |call| {
                Collect::of(call, false)
            })],
        ),
        kernel(
            "collect_set",
            [
                set(WITHOUT_FLOATS),
                set("(T) -> array<T> where T: FLOATING"),
            ],
        ),
    ]
}

#[derive(Clone, Default)]
struct Items {
    bytes: Vec<u8>,
    /// For a set, where each item starts.
    known: HashTable<usize>,
}

impl State for Items {
    fn heap_bytes(&self) -> usize {
        self.bytes.capacity() + self.known.allocation_size()
    }
}

struct Collect {
    element: SqlType,
    codec: Codec,
    distinct: bool,
    hasher: RandomState,
    /// For a set of floats, the encoded zeros and infinities, and Java's NaN. Any NaN sorts beyond the infinities.
    special: Vec<Vec<u8>>,
}

impl Collect {
    fn of(call: &Call, distinct: bool) -> Started {
        let element = call.arguments[0].clone();
        let codec = Codec::new(&element.arrow())?;
        let mut special = Vec::new();
        if element.arrow().is_floating() {
            let values = arrow::array::Float64Array::from(vec![
                0.0,
                -0.0,
                f64::INFINITY,
                f64::NEG_INFINITY,
                f64::NAN,
            ]);
            let encoded = codec.encode(&arrow::compute::cast(&values, &element.arrow())?)?;
            special.extend((0..values.len()).map(|row| encoded.get(row).to_vec()));
        }
        Self {
            element,
            codec,
            distinct,
            hasher: RandomState::default(),
            special,
        }
        .start()
    }

    /// The bytes by which a set knows an item. Scala's `==` equates the zeros, and no NaNs.
    fn identity<'a>(&'a self, item: &'a [u8]) -> Option<&'a [u8]> {
        match self.special.as_slice() {
            [zero, minus_zero, ..] if item == minus_zero => Some(zero),
            [_, _, top, bottom, nan] if item > top.as_slice() || item < bottom.as_slice() => {
                holds(Variation::SetOfFloatBits).then_some(nan)
            }
            _ => Some(item),
        }
    }

    fn add<'a>(&'a self, Items { bytes, known }: &mut Items, mut item: &'a [u8]) {
        if self.distinct
            && let Some(identity) = self.identity(item)
        {
            let at = |start: &usize| {
                items(&bytes[*start..])
                    .next()
                    .and_then(|item| self.identity(item))
            };
            let hash = self.hasher.hash_one(Some(identity));
            if known
                .find(hash, |start| at(start) == Some(identity))
                .is_some()
            {
                return;
            }
            known.insert_unique(hash, bytes.len(), |start| self.hasher.hash_one(at(start)));
            if holds(Variation::SetOfFloatBits) {
                item = identity;
            }
        }
        append(bytes, item);
    }

    /// The items of all groups, how many each group has, and for sets the order of the items.
    fn decode(&self, states: &[Items]) -> Result<(ArrayRef, Vec<usize>, Option<UInt32Array>)> {
        let of_groups = || states.iter().map(|state| items(&state.bytes));
        let lengths: Vec<_> = of_groups().map(Iterator::count).collect();
        let elements = self.codec.decode(of_groups().flatten().map(Some))?;
        let order = self
            .distinct
            .then(|| hash_set_order(&scala_hashes(&elements, &self.element), &lengths));
        Ok((elements, lengths, order))
    }
}

impl Aggregate for Collect {
    type State = Items;
    const SMALL: bool = false;

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![SqlType::Binary]
    }

    fn update(
        &self,
        states: &mut States<Items>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let values = self.codec.encode(&arguments[0])?;
        states.fold(groups, arguments[0].nulls(), |state, row| {
            self.add(state, values.get(row))
        });
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Items>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let others = buffers[0].as_binary_view();
        states.fold(groups, None, |state, row| {
            items(others.value(row)).for_each(|item| self.add(state, item))
        });
        Ok(())
    }

    /// A set's buffer does not show the order of the input, or a retry would change a shuffle's checksum.
    fn buffers(&self, states: &[Items]) -> Result<Vec<ArrayRef>> {
        let sets = self.distinct.then(|| self.decode(states)).transpose()?;
        let Some((_, lengths, Some(order))) = sets else {
            return Ok(opaque(states.iter().map(|state| &state.bytes)));
        };
        let all: Vec<_> = states
            .iter()
            .flat_map(|state| items(&state.bytes))
            .collect();
        let mut order = order.values().iter();
        Ok(opaque(lengths.iter().map(|&length| {
            let mut bytes = Vec::new();
            order
                .by_ref()
                .take(length)
                .for_each(|&item| append(&mut bytes, all[item as usize]));
            bytes
        })))
    }

    fn evaluate(&self, states: &[Items]) -> Result<ArrayRef> {
        let (mut elements, lengths, order) = self.decode(states)?;
        if let Some(order) = order {
            elements = take(&elements, &order, None)?;
        }
        lists(elements, &lengths, None)
    }
}

/// The order in which Scala's `HashSet` yields sets of these lengths. Spark promises no order, but
/// users see this one.
fn hash_set_order(hashes: &[i32], lengths: &[usize]) -> UInt32Array {
    let mut order: Vec<_> = (0..hashes.len() as u32).collect();
    let mut rest = order.as_mut_slice();
    for &length in lengths {
        let buckets = (length * 4 / 3 + 1).next_power_of_two().max(16);
        let set;
        (set, rest) = rest.split_at_mut(length);
        set.sort_by_key(|&element| {
            let hash = hashes[element as usize];
            let spread = hash ^ (hash as u32 >> 16) as i32;
            (spread as usize & (buckets - 1), spread)
        });
    }
    order.into()
}

/// Scala's `##` of each value, in the form that Spark's set holds.
fn scala_hashes(values: &ArrayRef, sql_type: &SqlType) -> Vec<i32> {
    let halves = |bits: i64| (bits ^ bits >> 32) as i32;
    let of_long = |value: i64| i32::try_from(value).unwrap_or(halves(value));
    let of_double = |&value: &f64| match value {
        _ if value as i64 as f64 == value => of_long(value as i64),
        _ if f64::from(value as f32) == value => (value as f32).to_bits() as i32,
        _ => halves(value.to_bits() as i64),
    };
    let of_bytes = |write: &dyn Fn(usize, &mut Vec<u8>)| {
        let mut bytes = Vec::new();
        let hash = |row| {
            bytes.clear();
            write(row, &mut bytes);
            unsafe_row::hash(&bytes)
        };
        (0..values.len()).map(hash).collect()
    };
    match (sql_type, values.data_type()) {
        (SqlType::Binary, _) => of_bytes(&|row, bytes| {
            unsafe_row::write_byte_array(values.as_binary_view().value(row), bytes)
        }),
        (SqlType::Decimal { .. }, _) => nearest_doubles(values, sql_type)
            .iter()
            .map(of_double)
            .collect(),
        (SqlType::String, _) => values
            .as_binary_view()
            .bytes_iter()
            .map(|text| Murmur3::bytes(text, 42) as i32)
            .collect(),
        (_, DataType::Boolean) => values
            .as_boolean()
            .values()
            .iter()
            .map(|flag| if flag { 1231 } else { 1237 })
            .collect(),
        (SqlType::Float, _) if holds(Variation::SetOfFloatBits) => doubles(values)
            .iter()
            .map(|value| (*value as f32).to_bits() as i32)
            .collect(),
        (SqlType::Double, _) if holds(Variation::SetOfFloatBits) => doubles(values)
            .iter()
            .map(|value| of_long(value.to_bits() as i64))
            .collect(),
        (_, layout) if layout.is_floating() => doubles(values).iter().map(of_double).collect(),
        (_, layout) if layout.is_integer() => longs(values).iter().copied().map(of_long).collect(),
        _ => {
            let column = unsafe_row::Column::new(values, sql_type);
            of_bytes(&|row, bytes| column.write(row, bytes))
        }
    }
}
