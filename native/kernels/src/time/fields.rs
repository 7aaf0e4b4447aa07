//! The parts of a date or a timestamp.

use super::calendar::{Clock, Date, MONTHS, SECOND, WEEKDAYS, weekday};
use super::zone::Zone;
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    vec![
        of_date("year", |days| Date::of(days).year),
        of_date("quarter", |days| Date::of(days).month.div_ceil(3).into()),
        of_date("month", |days| Date::of(days).month.into()),
        of_date("day_of_month", |days| Date::of(days).day.into()),
        of_date("day_of_year", |days| Date::of(days).day_of_year()),
        of_date("day_of_week", |days| (weekday(days) as i64 + 1) % 7 + 1),
        of_date("weekday", |days| weekday(days) as i64),
        of_date("week_of_year", |days| {
            (thursday_of_week(days).day_of_year() + 6) / 7
        }),
        of_date("year_of_week", |days| thursday_of_week(days).year),
        name_of("month_name", |days| {
            MONTHS[Date::of(days).month as usize - 1]
        }),
        name_of("day_name", |days| WEEKDAYS[weekday(days)]),
        of_clock("hour", INT, |clock| (clock.second_of_day() / 3600) as i32),
        of_clock("minute", INT, |clock| {
            (clock.second_of_day() / 60 % 60) as i32
        }),
        of_clock("second", INT, |clock| (clock.second_of_day() % 60) as i32),
        of_clock("second_with_fraction", SMALL_DECIMAL, |clock| {
            clock.second_of_day() % 60 * SECOND + clock.micros
        })
        .only_if("the result is a decimal(8,6)", |call| {
            call.result == SqlType::decimal(8, 6)
        }),
    ]
}

/// An ISO week belongs to the year that has its Thursday.
fn thursday_of_week(days: i32) -> Date {
    Date::of(i64::from(days) - weekday(days) as i64 + 3)
}

fn of_date(
    name: &'static str,
    field: impl Fn(i32) -> i64 + Copy + Send + Sync + 'static,
) -> Kernel {
    kernel(
        name,
        [row((DATE,), INT).map(move |days| field(days) as i32)],
    )
}

fn name_of(name: &'static str, full: fn(i32) -> &'static str) -> Kernel {
    kernel(
        name,
        [row((DATE,), STRING)
            .write(move |days, out: &mut Vec<u8>| out.extend(&full(days).as_bytes()[..3]))],
    )
}

fn of_clock<T: Native>(name: &'static str, result: Marker<T>, field: fn(Clock) -> T) -> Kernel {
    let rule = move |zone: &Zone, instant: i64, _: &[u8]| field(zone.clock(instant));
    kernel(
        name,
        [TIMESTAMP, TIMESTAMP_NTZ]
            .map(|time| row((time, ZONE), result).prepare(Zone::last).map(rule)),
    )
}
