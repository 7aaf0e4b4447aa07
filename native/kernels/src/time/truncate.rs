//! `trunc` and `date_trunc`. A unit that they do not know gives null.

use super::arithmetic::next_weekday;
use super::calendar::{Clock, DAY_SECONDS, Date, SECOND, exact_days};
use super::zone::Zone;
use crate::declare::*;

#[derive(Clone, Copy)]
enum Unit {
    Micros(i64),
    Seconds(i64),
    Week,
    Months(u32),
}

pub(super) fn kernels() -> Vec<Kernel> {
    let of_date = row((DATE, STRING), DATE)
        .prepare(|call| Ok(Units::at(call, 1)))
        .map(|units, days, name| {
            units
                .get(name)
                .map_or(Ok(None), |unit| truncate_date(days, unit))
        });
    let of_timestamp = row((STRING, TIMESTAMP, ZONE), TIMESTAMP)
        .prepare(|call| Ok((Units::at(call, 0), Zone::last(call)?)))
        .map(|(units, zone), name, instant, _| {
            units
                .get(name)
                .map_or(Ok(None), |unit| truncate_timestamp(zone, instant, unit))
        });
    vec![
        kernel("truncate_date", [of_date]),
        kernel("truncate_timestamp", [of_timestamp]),
    ]
}

/// Reads a constant unit only once.
struct Units(Option<Unit>);

impl Units {
    fn at(call: &Call, position: usize) -> Self {
        Self(call.constant(position, STRING).ok().and_then(unit))
    }

    fn get(&self, name: &[u8]) -> Option<Unit> {
        self.0.or_else(|| unit(name))
    }
}

fn unit(name: &[u8]) -> Option<Unit> {
    Some(
        match String::from_utf8_lossy(name).to_uppercase().as_str() {
            "MICROSECOND" => Unit::Micros(1),
            "MILLISECOND" => Unit::Micros(1000),
            "SECOND" => Unit::Micros(SECOND),
            "MINUTE" => Unit::Seconds(60),
            "HOUR" => Unit::Seconds(3600),
            "DAY" | "DD" => Unit::Seconds(DAY_SECONDS),
            "WEEK" => Unit::Week,
            "MON" | "MONTH" | "MM" => Unit::Months(1),
            "QUARTER" => Unit::Months(3),
            "YEAR" | "YYYY" | "YY" => Unit::Months(12),
            _ => return None,
        },
    )
}

fn truncate_date(days: i32, unit: Unit) -> Result<Option<i32>> {
    match unit {
        Unit::Week => Ok(Some(next_weekday(days.wrapping_sub(7), 0))),
        Unit::Months(months) => {
            let date = Date::of(days);
            let first = date.first_of((date.month - 1) / months * months + 1).days();
            // Only for a quarter does Spark notice that the result is before its first date.
            if months == 3 {
                exact_days(first).map(Some)
            } else {
                Ok(Some(first as i32))
            }
        }
        Unit::Micros(_) | Unit::Seconds(_) => Ok(None),
    }
}

fn truncate_timestamp(zone: &Zone, instant: i64, unit: Unit) -> Result<Option<i64>> {
    match unit {
        Unit::Micros(step) => Ok(Some(instant.wrapping_sub(instant.rem_euclid(step)))),
        Unit::Seconds(step) => {
            let down = |clock: Clock| Clock {
                seconds: clock.seconds - clock.seconds.rem_euclid(step),
                micros: 0,
            };
            zone.adjust(instant, down).to_micros().map(Some)
        }
        Unit::Week | Unit::Months(_) => truncate_date(zone.clock(instant).days() as i32, unit)?
            .map(|days| zone.start_of_day(days.into()))
            .transpose(),
    }
}
