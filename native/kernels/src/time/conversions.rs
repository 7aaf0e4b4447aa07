//! Between dates or timestamps and plain numbers, and between zones.

use std::convert::identity;

use super::calendar::{Clock, Date, SECOND, exact_days};
use super::zone::Zone;
use crate::declare::*;
use crate::variations::{Variation, holds};

pub(super) fn kernels() -> Vec<Kernel> {
    let since_epoch = |name, unit: i64| {
        kernel(
            name,
            [row((TIMESTAMP,), LONG).map(move |micros: i64| micros.div_euclid(unit))],
        )
    };
    let in_zone = || row((TIMESTAMP, ZONE), TIMESTAMP).prepare(Zone::last);
    vec![
        kernel("unix_date", [row((DATE,), INT).map(identity::<i32>)]),
        kernel(
            "date_from_unix_date",
            [row((INT,), DATE).map(identity::<i32>)],
        ),
        since_epoch("unix_seconds", SECOND),
        since_epoch("unix_millis", 1000),
        since_epoch("unix_micros", 1),
        kernel(
            "micros_to_timestamp",
            [row((LONG,), TIMESTAMP).map(identity::<i64>)],
        ),
        kernel(
            "millis_to_timestamp",
            [row((LONG,), TIMESTAMP).map(|millis| since_epoch_in(millis, 1000, "milliseconds"))],
        ),
        kernel(
            "from_utc",
            [in_zone().map(|zone, instant, _| zone.clock(instant).to_micros())],
        ),
        kernel(
            "to_utc",
            [in_zone().map(|zone, local, _| zone.to_utc(Clock::of(local)).to_micros())],
        ),
        kernel(
            "convert_timezone",
            [row((TIMESTAMP_NTZ, ZONE, ZONE), TIMESTAMP_NTZ)
                .prepare(|call| Ok((Zone::at(call, 1)?, Zone::last(call)?)))
                .map(|(from, to), local, _, _| {
                    to.local(from.to_utc(Clock::of(local))).to_micros()
                })],
        )
        .naming("timestamp, from, to"),
        kernel(
            "make_date",
            [row((INT, INT, INT), DATE)
                .prepare(|call| Ok(call.mode == Mode::Ansi))
                .map(|&ansi, year, month, day| make_date(year, month, day, ansi))
                .modes(&[Mode::Legacy, Mode::Ansi])],
        )
        .naming("year, month, day"),
    ]
}

/// The timestamp after so many units. Older Sparks let the exception of `Math.multiplyExact` through.
pub(crate) fn since_epoch_in(count: i64, unit: i64, units: &str) -> Result<i64> {
    count.checked_mul(unit).ok_or_else(|| {
        if holds(Variation::NamedTimestampOverflow) {
            let operation = format!("create a TIMESTAMP from {count}L {units} since the epoch");
            SparkError::arithmetic("DATETIME_OVERFLOW")
                .with("operation", operation)
                .into()
        } else {
            SparkError::java("java.lang.ArithmeticException", "long overflow").into()
        }
    })
}

/// A date that exists but does not fit an int is an error in every mode.
fn make_date(year: i32, month: i32, day: i32, ansi: bool) -> Result<Option<i32>> {
    match Date::checked(year.into(), month.into(), day.into()) {
        Some(date) => exact_days(date.days()).map(Some),
        None if ansi => Err(SparkError::new(
            "SparkDateTimeException",
            "DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION",
        )
        .with(
            "rangeMessage",
            format!("Invalid date: year {year}, month {month}, day {day}"),
        )
        .with_ansi_setting("ansiConfig")
        .into()),
        None => Ok(None),
    }
}
