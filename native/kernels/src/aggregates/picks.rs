//! The functions that keep one row's value, of any type: `first`, `last`, `min_by`, `max_by`, and
//! `min` and `max` where the type is not a number.

use std::cmp::Ordering;

use arrow::array::{ArrayRef, AsArray};
use arrow::buffer::NullBuffer;

use super::accumulator::{Aggregate, Started, aggregate};
use super::codec::{Codec, Encoded, has_floats};
use super::columns::flags;
use super::groups::{Groups, State, States};
use crate::compare::normalize;
use crate::declare::{BOOLEAN, Call, Kernel, Result, SqlType, kernel};

pub fn kernels() -> Vec<Kernel> {
    const END: &str = "(T, const boolean) -> T where T: CARRIED";
    const BY: &str = "(T, U) -> T where T: CARRIED; U: ORDERED";
    vec![
        kernel("first", [aggregate(END, End::<true>::of)]),
        kernel("last", [aggregate(END, End::<false>::of)]),
        kernel(
            "min_by",
            [aggregate(BY, |call| Extreme::of(call, Ordering::Less))],
        ),
        kernel(
            "max_by",
            [aggregate(BY, |call| Extreme::of(call, Ordering::Greater))],
        ),
    ]
}

/// One encoded value, or null. Its memory is reused when it changes.
#[derive(Clone, Default)]
struct Slot {
    bytes: Vec<u8>,
    is_valid: bool,
}

impl Slot {
    fn get(&self) -> Option<&[u8]> {
        self.is_valid.then_some(&self.bytes)
    }

    fn set(&mut self, array: &ArrayRef, encoded: &Encoded, row: usize) {
        self.is_valid = array.is_valid(row);
        self.bytes.clear();
        self.bytes.extend_from_slice(encoded.get(row));
    }
}

#[derive(Clone, Default)]
struct Seen {
    value: Slot,
    is_set: bool,
}

impl State for Seen {
    fn heap_bytes(&self) -> usize {
        self.value.bytes.capacity()
    }
}

/// `first` or `last`.
struct End<const FIRST: bool> {
    sql_type: SqlType,
    codec: Codec,
    ignores_nulls: bool,
}

impl<const FIRST: bool> End<FIRST> {
    fn of(call: &Call) -> Started {
        let (codec, ignores_nulls) = (
            Codec::new(&call.result.arrow())?,
            call.constant(1, BOOLEAN)?,
        );
        Self {
            sql_type: call.result.clone(),
            codec,
            ignores_nulls,
        }
        .start()
    }

    fn offer(
        &self,
        states: &mut States<Seen>,
        values: &ArrayRef,
        skipped: Option<&NullBuffer>,
        groups: Groups,
    ) -> Result<()> {
        let encoded = self.codec.encode(values)?;
        states.fold(groups, skipped, |seen, row| {
            if !(FIRST && seen.is_set) {
                seen.value.set(values, &encoded, row);
                seen.is_set = true;
            }
        });
        Ok(())
    }
}

impl<const FIRST: bool> Aggregate for End<FIRST> {
    type State = Seen;
    const LAZY: bool = FIRST;

    fn buffer_types(&self) -> Vec<SqlType> {
        vec![self.sql_type.clone(), SqlType::Boolean]
    }

    fn ignores(&self, seen: &Seen, _: &[ArrayRef]) -> Result<bool> {
        Ok(seen.is_set)
    }

    fn update(
        &self,
        states: &mut States<Seen>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        self.offer(
            states,
            &arguments[0],
            arguments[0].nulls().filter(|_| self.ignores_nulls),
            groups,
        )
    }

    fn merge(&self, states: &mut States<Seen>, buffers: &[ArrayRef], groups: Groups) -> Result<()> {
        let unset = NullBuffer::new(buffers[1].as_boolean().values().clone());
        self.offer(states, &buffers[0], Some(&unset), groups)
    }

    fn buffers(&self, states: &[Seen]) -> Result<Vec<ArrayRef>> {
        Ok(vec![
            self.evaluate(states)?,
            flags(states.iter().map(|seen| seen.is_set)),
        ])
    }

    fn evaluate(&self, states: &[Seen]) -> Result<ArrayRef> {
        self.codec
            .decode(states.iter().map(|seen| seen.value.get()))
    }
}

#[derive(Clone, Default)]
pub struct Leader {
    key: Slot,
    value: Slot,
}

impl State for Leader {
    fn heap_bytes(&self) -> usize {
        self.key.bytes.capacity() + self.value.bytes.capacity()
    }
}

/// The first argument at the row whose last argument is furthest in a direction.
pub struct Extreme {
    types: Vec<SqlType>,
    direction: Ordering,
    keys: Codec,
    /// Absent where the key is the value.
    values: Option<Codec>,
}

impl Extreme {
    pub fn of(call: &Call, direction: Ordering) -> Started {
        let types = call.arguments.clone();
        let (value, key) = (types[0].arrow(), types[types.len() - 1].arrow());
        let values = (types.len() > 1 || has_floats(&value))
            .then(|| Codec::new(&value))
            .transpose()?;
        Self {
            types,
            direction,
            keys: Codec::new(&key)?,
            values,
        }
        .start()
    }

    /// On a tie, `min` and `max` keep the earlier row, and `min_by` and `max_by` take the later.
    fn yields_to(&self, leader: &Leader, key: &[u8]) -> bool {
        leader.key.get().is_none_or(|old| match key.cmp(old) {
            Ordering::Equal => self.types.len() > 1,
            order => order == self.direction,
        })
    }
}

impl Aggregate for Extreme {
    type State = Leader;
    const LAZY: bool = true;

    fn inputs(&self) -> usize {
        self.types.len()
    }

    fn buffer_types(&self) -> Vec<SqlType> {
        self.types.clone()
    }

    fn ignores(&self, leader: &Leader, after_first: &[ArrayRef]) -> Result<bool> {
        let [key] = after_first else {
            return Ok(false);
        };
        Ok(key.is_null(0) || !self.yields_to(leader, self.keys.encode(&normalize(key))?.get(0)))
    }

    fn update(
        &self,
        states: &mut States<Leader>,
        arguments: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        let keys = normalize(&arguments[arguments.len() - 1]);
        let encoded_keys = self.keys.encode(&keys)?;
        let values = self
            .values
            .as_ref()
            .map(|codec| codec.encode(&arguments[0]))
            .transpose()?;
        states.fold(groups, keys.nulls(), |leader, row| {
            if self.yields_to(leader, encoded_keys.get(row)) {
                leader.key.set(&keys, &encoded_keys, row);
                if let Some(values) = &values {
                    leader.value.set(&arguments[0], values, row);
                }
            }
        });
        Ok(())
    }

    fn merge(
        &self,
        states: &mut States<Leader>,
        buffers: &[ArrayRef],
        groups: Groups,
    ) -> Result<()> {
        self.update(states, buffers, groups)
    }

    fn buffers(&self, states: &[Leader]) -> Result<Vec<ArrayRef>> {
        let mut buffers = vec![self.evaluate(states)?];
        if self.types.len() > 1 {
            buffers.push(
                self.keys
                    .decode(states.iter().map(|leader| leader.key.get()))?,
            );
        }
        Ok(buffers)
    }

    fn evaluate(&self, states: &[Leader]) -> Result<ArrayRef> {
        match &self.values {
            Some(values) => values.decode(states.iter().map(|leader| leader.value.get())),
            None => self
                .keys
                .decode(states.iter().map(|leader| leader.key.get())),
        }
    }
}
