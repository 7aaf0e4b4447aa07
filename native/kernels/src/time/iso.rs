//! The ISO 8601 text in which Spark writes timestamps to JSON.

use super::calendar::Clock;
use super::casts::write_seconds;
use super::format::write_number;
use super::zone::Zone;

/// `yyyy-MM-dd'T'HH:mm:ss.SSS`.
pub fn write_local(micros: i64, out: &mut Vec<u8>) {
    write_millis(Clock::of(micros), out);
}

/// The same, and then `XXX`. Gives `None` for an offset with seconds, whose text depends on Spark's
/// version and settings.
pub fn write_instant(micros: i64, zone: &Zone, out: &mut Vec<u8>) -> Option<()> {
    let local = zone.clock(micros);
    let offset = local.seconds - Clock::of(micros).seconds;
    write_millis(local, out);
    if offset == 0 {
        out.push(b'Z');
    } else {
        out.push(if offset < 0 { b'-' } else { b'+' });
        write_number(offset.abs() / 3600, 2, out);
        out.push(b':');
        write_number(offset.abs() / 60 % 60, 2, out);
    }
    (offset % 60 == 0).then_some(())
}

fn write_millis(clock: Clock, out: &mut Vec<u8>) {
    write_seconds(clock, b'T', out);
    out.push(b'.');
    write_number(clock.micros / 1000, 3, out);
}
