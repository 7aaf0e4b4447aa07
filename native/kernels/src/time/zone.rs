//! A time zone, with the rules of the driver's JVM.
//!
//! They arrive as big-endian longs: the instant from which transitions repeat with the calendar,
//! the first offset, and then each transition's instant and new offset, all in seconds.

use super::calendar::{CYCLE_DAYS, Clock, DAY_SECONDS};
use crate::declare::*;
use crate::error::malformed;

const CYCLE: i64 = CYCLE_DAYS * DAY_SECONDS;

pub struct Zone {
    repeats_from: i64,
    instants: Vec<i64>,
    /// For each transition, the wall-clock time at which its gap or overlap is over.
    local_ends: Vec<i64>,
    /// The offset before each transition, and after the last.
    offsets: Vec<i64>,
}

impl Zone {
    /// The set-up step of a kernel whose last argument is a zone.
    pub fn last(call: &Call) -> Result<Self> {
        Self::at(call, call.arguments.len() - 1)
    }

    pub fn at(call: &Call, position: usize) -> Result<Self> {
        Self::of(call.constant(position, BINARY)?)
    }

    pub fn of(rules: &[u8]) -> Result<Self> {
        let longs = rules.as_chunks().0;
        let longs: Vec<i64> = longs.iter().copied().map(i64::from_be_bytes).collect();
        let (pairs, []) = longs.as_chunks::<2>() else {
            return Err(malformed("a time zone is damaged"));
        };
        let ([repeats_from, _], transitions) = pairs
            .split_first()
            .ok_or_else(|| malformed("a time zone is empty"))?;
        let offsets: Vec<i64> = pairs.iter().map(|pair| pair[1]).collect();
        let end = |([instant, after], before): (&[i64; 2], &i64)| instant + after.max(before);
        Ok(Self {
            repeats_from: *repeats_from,
            instants: transitions.iter().map(|transition| transition[0]).collect(),
            local_ends: transitions.iter().zip(&offsets).map(end).collect(),
            offsets,
        })
    }

    /// The same moment of the calendar's cycle, within the transitions that are listed.
    fn listed(&self, seconds: i64) -> i64 {
        if seconds > self.repeats_from {
            self.repeats_from + (seconds - self.repeats_from) % CYCLE
        } else {
            seconds
        }
    }

    #[inline]
    fn offset_at(&self, utc: Clock) -> i64 {
        let seconds = self.listed(utc.seconds);
        self.offsets[self
            .instants
            .partition_point(|&transition| transition <= seconds)]
    }

    #[inline]
    pub fn local(&self, utc: Clock) -> Clock {
        utc.plus(self.offset_at(utc))
    }

    #[inline]
    pub fn clock(&self, instant: i64) -> Clock {
        self.local(Clock::of(instant))
    }

    /// The offset before a gap or overlap that the clock is in, and the one after it, with how far
    /// into it the clock is.
    fn resolve(&self, clock: Clock) -> (i64, Option<(i64, i64)>) {
        let seconds = self.listed(clock.seconds);
        let next = self.local_ends.partition_point(|&end| end <= seconds);
        let before = self.offsets[next];
        let unclear = self.instants.get(next).and_then(|instant| {
            let after = self.offsets[next + 1];
            let into = seconds - (instant + before.min(after));
            (into >= 0).then_some((after, into))
        });
        (before, unclear)
    }

    /// In UTC. A gap moves the clock forward by its length, and an overlap takes the earlier instant.
    pub fn to_utc(&self, clock: Clock) -> Clock {
        clock.plus(-self.resolve(clock).0)
    }

    /// Changes the wall clock of an instant. An overlap keeps the offset that the instant had.
    pub fn adjust(&self, instant: i64, change: impl FnOnce(Clock) -> Clock) -> Clock {
        let had = self.offset_at(Clock::of(instant));
        let clock = change(Clock::of(instant).plus(had));
        match self.resolve(clock) {
            (before, Some((after, _))) if after < before && after == had => clock.plus(-after),
            (before, _) => clock.plus(-before),
        }
    }

    /// Where midnight was skipped, the day starts as the gap ends.
    pub fn start_of_day(&self, days: i64) -> Result<i64> {
        let midnight = Clock {
            seconds: days * DAY_SECONDS,
            micros: 0,
        };
        match self.resolve(midnight) {
            (before, Some((after, into))) if after > before => midnight.plus(-before - into),
            (before, _) => midnight.plus(-before),
        }
        .to_micros()
    }
}
