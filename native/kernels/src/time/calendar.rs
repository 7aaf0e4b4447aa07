//! The proleptic Gregorian calendar. Days and seconds are `i64`, so that no step overflows before
//! the result is checked.

use crate::declare::{Error, Result, SparkError};

pub const SECOND: i64 = 1_000_000;
pub const DAY_SECONDS: i64 = 86_400;
pub const DAY: i64 = DAY_SECONDS * SECOND;

/// The calendar, weekdays included, repeats after 400 years.
pub const CYCLE_DAYS: i64 = 146_097;

/// From 0000-03-01 to the epoch. Years that start in March have their leap day last.
const EPOCH: i64 = 719_468;

/// Counting from this many cycles earlier makes every number positive, and so quicker to divide.
const CYCLES: i64 = 1 << 40;

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

pub const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    pub year: i64,
    pub month: u32,
    pub day: u32,
}

impl Date {
    #[inline]
    pub fn of(days: impl Into<i64>) -> Self {
        // In quarters of a day, centuries and years are of one length each.
        let quarters = 4 * (days.into() + EPOCH + CYCLES * CYCLE_DAYS) as u64 + 3;
        let centuries = (quarters / CYCLE_DAYS as u64) as i64 - 4 * CYCLES;
        let in_century = (quarters % CYCLE_DAYS as u64) as u32 | 3;
        let (year, in_year) = (in_century / 1461, in_century % 1461 / 4);
        let from_march = (5 * in_year + 2) / 153;
        let is_next_year = from_march >= 10;
        Self {
            year: centuries * 100 + i64::from(year) + i64::from(is_next_year),
            month: from_march + 3 - 12 * u32::from(is_next_year),
            day: in_year - (153 * from_march + 2) / 5 + 1,
        }
    }

    /// The date, if `java.time` has it.
    #[inline]
    pub fn checked(year: i64, month: i64, day: i64) -> Option<Self> {
        let date = Self {
            year,
            month: u32::try_from(month).ok()?,
            day: u32::try_from(day).ok()?,
        };
        let exists = year.abs() <= 999_999_999 && (1..=12).contains(&month);
        (exists && (1..=date.month_length()).contains(&date.day)).then_some(date)
    }

    #[inline]
    pub fn days(self) -> i64 {
        let is_early = self.month <= 2;
        let years = (self.year - i64::from(is_early) + 400 * CYCLES) as u64;
        let from_march = self.month + 12 * u32::from(is_early) - 3;
        let in_year = (153 * from_march + 2) / 5 + self.day - 1;
        let before = years * 1461 / 4 - years / 100 + years / 400;
        before as i64 - CYCLES * CYCLE_DAYS + i64::from(in_year) - EPOCH
    }

    #[inline]
    pub fn month_length(self) -> u32 {
        const LENGTHS: [u8; 16] = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0, 0, 0];
        let every = if self.year % 25 == 0 { 16 } else { 4 };
        let has_leap_day = (self.month == 2) & (self.year & (every - 1) == 0);
        u32::from(LENGTHS[self.month as usize % 16]) + u32::from(has_leap_day)
    }

    /// Counts from one.
    pub fn day_of_year(self) -> i64 {
        self.days() - self.first_of(1).days() + 1
    }

    pub fn first_of(self, month: u32) -> Self {
        Self {
            month,
            day: 1,
            ..self
        }
    }

    /// Ends on the month's last day when the month is too short.
    #[inline]
    pub fn plus_months(self, months: i32) -> Self {
        let months = (self.year + CYCLES) * 12 + i64::from(self.month) - 1 + i64::from(months);
        let first = Self {
            year: (months as u64 / 12) as i64 - CYCLES,
            month: (months as u64 % 12) as u32 + 1,
            day: 1,
        };
        Self {
            day: self.day.min(first.month_length()),
            ..first
        }
    }
}

/// Monday is zero.
pub fn weekday(days: impl Into<i64>) -> usize {
    (days.into() + 3).rem_euclid(7) as usize
}

/// A reading of a wall clock: seconds as if it were UTC, and the microseconds beyond them.
#[derive(Clone, Copy)]
pub struct Clock {
    pub seconds: i64,
    pub micros: i64,
}

impl Clock {
    pub fn of(micros: i64) -> Self {
        Self {
            seconds: micros.div_euclid(SECOND),
            micros: micros.rem_euclid(SECOND),
        }
    }

    pub fn days(self) -> i64 {
        self.seconds.div_euclid(DAY_SECONDS)
    }

    pub fn second_of_day(self) -> i64 {
        self.seconds.rem_euclid(DAY_SECONDS)
    }

    pub fn plus(self, seconds: i64) -> Self {
        Self {
            seconds: self.seconds + seconds,
            ..self
        }
    }

    pub fn wide(self) -> i128 {
        i128::from(self.seconds) * i128::from(SECOND) + i128::from(self.micros)
    }

    pub fn to_micros(self) -> Result<i64> {
        exact_micros(self.wide())
    }
}

pub fn exact_micros(micros: i128) -> Result<i64> {
    i64::try_from(micros).map_err(|_| java_overflow("long overflow"))
}

/// What `Math.multiplyExact` and its relatives throw, where Spark does not catch it.
#[cold]
pub fn java_overflow(message: &str) -> Error {
    SparkError::java("java.lang.ArithmeticException", message).into()
}

#[inline]
pub fn exact_days(days: i64) -> Result<i32> {
    i32::try_from(days).map_err(|_| {
        let error =
            SparkError::arithmetic("ARITHMETIC_OVERFLOW").with("message", "integer overflow");
        error
            .with("alternative", "")
            .with_ansi_setting("config")
            .into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_and_dates_follow_each_other() {
        assert_eq!(
            Date::of(19_782),
            Date {
                year: 2024,
                month: 2,
                day: 29
            }
        );
        assert_eq!(
            Date::of(i32::MIN),
            Date {
                year: -5_877_641,
                month: 6,
                day: 23
            }
        );
        for days in (-800_000..-700_000).chain(-1000..150_000_i64) {
            let (date, next) = (Date::of(days), Date::of(days + 1));
            assert_eq!(date.days(), days);
            assert_eq!(next.day, date.day % date.month_length() + 1);
        }
    }
}
