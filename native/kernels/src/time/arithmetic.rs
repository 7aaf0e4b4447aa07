//! Adds to dates and timestamps, and measures between them. Date arithmetic wraps, as Spark's does.

use super::calendar::{
    DAY, DAY_SECONDS, Date, SECOND, WEEKDAYS, exact_days, exact_micros, java_overflow,
};
use super::zone::Zone;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let add_months = |days: i32, months: i32| exact_days(Date::of(days).plus_months(months).days());
    let times = [TIMESTAMP, TIMESTAMP_NTZ];
    vec![
        kernel("date_add", [row((DATE, INT), DATE).map(i32::wrapping_add)]),
        kernel("date_sub", [row((DATE, INT), DATE).map(i32::wrapping_sub)]),
        kernel("date_diff", [row((DATE, DATE), INT).map(i32::wrapping_sub)]),
        kernel(
            "add_months",
            [INT, YEAR_MONTH_INTERVAL].map(|months| row((DATE, months), DATE).map(add_months)),
        ),
        kernel("last_day", [row((DATE,), DATE).map(last_day)]),
        kernel(
            "next_day",
            [row((DATE, STRING), DATE).map(next_day).null_unless_ansi()],
        ),
        kernel(
            "subtract_dates",
            [row((DATE, DATE), DAY_TIME_INTERVAL).map(subtract_dates)],
        ),
        kernel(
            "subtract_timestamps",
            times.map(|time| {
                row((time, time, ZONE), DAY_TIME_INTERVAL)
                    .prepare(Zone::last)
                    .map(|zone, end, start, _| {
                        exact_micros(zone.clock(end).wide() - zone.clock(start).wide())
                    })
            }),
        ),
        kernel(
            "timestamp_add_months",
            times.map(|time| {
                row((time, YEAR_MONTH_INTERVAL, ZONE), time)
                    .prepare(Zone::last)
                    .map(|zone, instant, months, _| plus_months(zone, instant, months))
            }),
        ),
        kernel(
            "timestamp_add_time",
            times.map(|time| {
                row((time, DAY_TIME_INTERVAL, ZONE), time)
                    .prepare(Zone::last)
                    .map(|zone, instant, micros, _| plus_time(zone, instant, micros))
            }),
        ),
        kernel(
            "months_between",
            [row((TIMESTAMP, TIMESTAMP, BOOLEAN, ZONE), DOUBLE)
                .prepare(Zone::last)
                .map(|zone, end, start, round, _| months_between(zone, end, start, round))],
        ),
    ]
}

fn last_day(days: i32) -> i32 {
    let date = Date::of(days);
    days.wrapping_add((date.month_length() - date.day) as i32)
}

fn next_day(days: i32, name: &[u8]) -> Result<i32> {
    let name = String::from_utf8_lossy(name);
    let upper = name.to_uppercase();
    let spells = |day: &&str| {
        [&day[..2], &day[..3], day]
            .iter()
            .any(|form| form.eq_ignore_ascii_case(&upper))
    };
    match WEEKDAYS.iter().position(spells) {
        Some(weekday) => Ok(next_weekday(days, weekday as i32)),
        None => Err(
            SparkError::new("SparkIllegalArgumentException", "ILLEGAL_DAY_OF_WEEK")
                .with("string", name)
                .into(),
        ),
    }
}

/// The first later day that is this weekday, counted from Monday.
pub fn next_weekday(days: i32, weekday: i32) -> i32 {
    let from_thursday = (weekday + 4) % 7;
    days.wrapping_add(1)
        .wrapping_add((from_thursday - 1).wrapping_sub(days).rem_euclid(7))
}

fn subtract_dates(end: i32, start: i32) -> Result<i64> {
    let days = end
        .checked_sub(start)
        .ok_or_else(|| java_overflow("integer overflow"))?;
    exact_micros(i128::from(days) * i128::from(DAY))
}

fn plus_months(zone: &Zone, instant: i64, months: i32) -> Result<i64> {
    zone.adjust(instant, |clock| {
        let days = Date::of(clock.days()).plus_months(months).days() - clock.days();
        clock.plus(days * DAY_SECONDS)
    })
    .to_micros()
}

/// Whole days move the wall clock, and the rest is elapsed time.
fn plus_time(zone: &Zone, instant: i64, micros: i64) -> Result<i64> {
    let moved = zone.adjust(instant, |clock| clock.plus(micros / DAY * DAY_SECONDS));
    exact_micros(moved.wide() + i128::from(micros % DAY))
}

/// Every month counts as 31 days, unless both dates have one day of the month or end their months.
fn months_between(zone: &Zone, end: i64, start: i64, round: bool) -> Result<f64> {
    let (last, first) = (
        Date::of(zone.clock(end).days()),
        Date::of(zone.clock(start).days()),
    );
    let months =
        ((last.year - first.year) * 12 + i64::from(last.month) - i64::from(first.month)) as f64;
    if last.day == first.day
        || (last.day == last.month_length() && first.day == first.month_length())
    {
        return Ok(months);
    }
    let into_month =
        |instant: i64, date: Date| -> Result<i64> {
            Ok(i64::from(date.day) * DAY_SECONDS
                + (instant - zone.start_of_day(date.days())?) / SECOND)
        };
    let seconds = into_month(end, last)? - into_month(start, first)?;
    let months = months + seconds as f64 / (31 * DAY_SECONDS) as f64;
    Ok(if round {
        round_half_up(months * 1e8) as f64 / 1e8
    } else {
        months
    })
}

/// `Math.round`.
fn round_half_up(value: f64) -> i64 {
    value.floor() as i64 + i64::from(value - value.floor() >= 0.5)
}
