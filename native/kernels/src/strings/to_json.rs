//! `to_json` without options, in the text that Jackson writes.

use arrow::array::{Array, ArrayRef, AsArray};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::batch::build;
use super::java_float::{write_double, write_float};
use super::{check_size, tables, utf8};
use crate::cast::write_scientific;
use crate::declare::*;
use crate::time::{Zone, iso, write_date};

pub(super) fn kernels() -> Vec<Kernel> {
    const SIGNATURE: &str = "(T, const texts, const boolean, const zone) -> string where T: \
        null|boolean|NUMERIC|string|binary|date|timestamp|timestamp_ntz|array|map|struct";
    let row = declining(SIGNATURE, Json::new, Json::run).infallible();
    vec![kernel("to_json", [row]).naming("value, names, omitsNulls, zone")]
}

struct Json {
    sql_type: SqlType,
    /// Each field's name in quotes, with its colon. A field comes before those inside it.
    labels: Vec<Vec<u8>>,
    omits_nulls: bool,
    zone: Zone,
}

/// Why a value was not written.
enum Stop {
    Declined,
    Failed(Error),
}

type Written = std::result::Result<(), Stop>;

/// Appends the value at a position of one array, which is not null there.
type Writer<'a> = Box<dyn Fn(usize, &mut Vec<u8>) -> Written + 'a>;

type Labels<'a> = std::slice::Iter<'a, Vec<u8>>;

impl Json {
    fn new(call: &Call) -> Result<Self> {
        let label = |name| {
            let mut label = Vec::new();
            write_string(name, &mut label);
            label.push(b':');
            label
        };
        let names = tables::unpack(call.constant(1, TEXTS)?);
        Ok(Self {
            sql_type: call.arguments[0].clone(),
            labels: names.map(label).collect(),
            omits_nulls: call.constant(2, BOOLEAN)?,
            zone: Zone::last(call)?,
        })
    }

    fn run(&self, args: &Args) -> Result<ArrayRef> {
        let values = args.array(0)?;
        let write = self.writer(&values, &self.sql_type, &mut self.labels.iter());
        build(args, |row, out| {
            match values.is_valid(row).then(|| write(row, out)) {
                Some(Ok(())) => return Ok(true),
                Some(Err(Stop::Failed(error))) => return Err(error),
                Some(Err(Stop::Declined)) => args.decline(row),
                None => {}
            }
            Ok(false)
        })
    }

    fn writer<'a>(
        &'a self,
        array: &'a ArrayRef,
        of: &SqlType,
        labels: &mut Labels<'a>,
    ) -> Writer<'a> {
        match of {
            SqlType::Struct(fields) => self.object(array.as_struct().columns(), fields, labels),
            SqlType::Array(element) => {
                let elements = array.as_list::<i32>().values();
                sequence(array, *b"[]", self.or_null(elements, element, labels))
            }
            SqlType::Map(key, value) => {
                let entries = array.as_list::<i32>().values().as_struct();
                let is_text = **key == SqlType::String;
                let key = self.writer(entries.column(0), key, labels);
                let value = self.or_null(entries.column(1), value, labels);
                let entry = move |at, out: &mut Vec<u8>| {
                    match is_text {
                        true => key(at, out)?,
                        false => quoted(out, |out| key(at, out))?,
                    }
                    out.push(b':');
                    value(at, out)
                };
                sequence(array, *b"{}", Box::new(entry))
            }
            SqlType::Timestamp => Box::new(|at, out| {
                let micros = i64::values(array)[at];
                quoted(out, |out| iso::write_instant(micros, &self.zone, out)).ok_or(Stop::Declined)
            }),
            _ => scalar(array, of),
        }
    }

    fn or_null<'a>(
        &'a self,
        array: &'a ArrayRef,
        of: &SqlType,
        labels: &mut Labels<'a>,
    ) -> Writer<'a> {
        let write = self.writer(array, of, labels);
        let Some(nulls) = array.nulls() else {
            return write;
        };
        Box::new(move |at, out| {
            if nulls.is_valid(at) {
                return write(at, out);
            }
            out.extend(b"null");
            Ok(())
        })
    }

    fn object<'a>(
        &'a self,
        columns: &'a [ArrayRef],
        types: &[SqlType],
        labels: &mut Labels<'a>,
    ) -> Writer<'a> {
        let field = |(column, of): (&'a ArrayRef, _)| {
            let label = labels.next().map_or(&[][..], Vec::as_slice);
            let omitted = column.nulls().filter(|_| self.omits_nulls);
            (label, omitted, self.or_null(column, of, labels))
        };
        let fields: Vec<_> = columns.iter().zip(types).map(field).collect();
        Box::new(move |at, out| {
            out.push(b'{');
            let start = out.len();
            for (label, omitted, write) in &fields {
                if omitted.is_none_or(|nulls| nulls.is_valid(at)) {
                    out.extend((out.len() > start).then_some(b','));
                    out.extend_from_slice(label);
                    write(at, out)?;
                }
            }
            out.push(b'}');
            check_size(out.len()).map_err(Stop::Failed)
        })
    }
}

fn sequence<'a>(lists: &'a ArrayRef, [open, close]: [u8; 2], item: Writer<'a>) -> Writer<'a> {
    let offsets = lists.as_list::<i32>().offsets();
    Box::new(move |at, out| {
        out.push(open);
        for (i, position) in (offsets[at]..offsets[at + 1]).enumerate() {
            out.extend((i > 0).then_some(b','));
            item(position as usize, out)?;
            check_size(out.len()).map_err(Stop::Failed)?;
        }
        out.push(close);
        Ok(())
    })
}

fn scalar<'a>(array: &'a ArrayRef, of: &SqlType) -> Writer<'a> {
    fn total<'a>(write: impl Fn(usize, &mut Vec<u8>) + 'a) -> Writer<'a> {
        Box::new(move |at, out| {
            write(at, out);
            Ok(())
        })
    }
    fn each<'a, T: Native>(
        array: &'a ArrayRef,
        write: impl Fn(T, &mut Vec<u8>) + 'a,
    ) -> Writer<'a> {
        let values = T::values(array);
        total(move |at, out| write(values[at], out))
    }
    fn integer(value: impl itoa::Integer, out: &mut Vec<u8>) {
        out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
    }
    fn decimal<T: itoa::Integer>(scale: u8) -> impl Fn(T, &mut Vec<u8>) {
        move |value, out| write_scientific(itoa::Buffer::new().format(value), scale, out)
    }
    match *of {
        SqlType::Byte => each::<i8>(array, integer),
        SqlType::Short => each::<i16>(array, integer),
        SqlType::Int => each::<i32>(array, integer),
        SqlType::Long => each::<i64>(array, integer),
        SqlType::Float => each(array, |value: f32, out| match value.is_finite() {
            true => write_float(value, out),
            false => quoted(out, |out| write_float(value, out)),
        }),
        SqlType::Double => each(array, |value: f64, out| match value.is_finite() {
            true => write_double(value, out),
            false => quoted(out, |out| write_double(value, out)),
        }),
        SqlType::Decimal { precision, scale } if precision <= SqlType::MAX_LONG_DIGITS => {
            each::<i64>(array, decimal(scale))
        }
        SqlType::Decimal { scale, .. } => each::<i128>(array, decimal(scale)),
        SqlType::Date => each(array, |days: i32, out| {
            quoted(out, |out| write_date(days.into(), out));
        }),
        SqlType::TimestampNtz => each(array, |micros, out| {
            quoted(out, |out| iso::write_local(micros, out));
        }),
        SqlType::String => {
            let texts = array.as_binary_view();
            total(|at, out| write_string(texts.value(at), out))
        }
        SqlType::Binary => total(|at, out| {
            let text = STANDARD.encode(array.as_binary_view().value(at));
            quoted(out, |out| out.extend_from_slice(text.as_bytes()));
        }),
        _ => total(|at, out| match array.as_boolean().value(at) {
            true => out.extend(b"true"),
            false => out.extend(b"false"),
        }),
    }
}

fn quoted<R>(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>) -> R) -> R {
    out.push(b'"');
    let outcome = write(out);
    out.push(b'"');
    outcome
}

fn write_string(text: &[u8], out: &mut Vec<u8>) {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    let text = utf8::decode(text);
    let mut rest = text.as_bytes();
    out.push(b'"');
    while let Some(at) = rest
        .iter()
        .position(|byte| matches!(byte, ..b' ' | b'"' | b'\\'))
    {
        out.extend_from_slice(&rest[..at]);
        out.push(b'\\');
        match rest[at] {
            0x08 => out.push(b'b'),
            b'\t' => out.push(b't'),
            b'\n' => out.push(b'n'),
            0x0c => out.push(b'f'),
            b'\r' => out.push(b'r'),
            control @ ..b' ' => {
                out.extend(b"u00");
                out.extend([control >> 4, control & 15].map(|digit| HEX[usize::from(digit)]));
            }
            mark => out.push(mark),
        }
        rest = &rest[at + 1..];
    }
    out.extend_from_slice(rest);
    out.push(b'"');
}
