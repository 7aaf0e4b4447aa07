//! A plain record of JSON is one value in strict syntax, well within Jackson's limits. No wanted
//! name comes twice in an object, and each value is of the kind that its column suggests.

use jiter::{Jiter, Peek};

use super::column::{Column, Members, Values};
use super::scalars;
use crate::SqlType;
use crate::time::Spellings;

const MOST_DEPTH: usize = 200;
const MOST_NUMBER_BYTES: usize = 100;
const MOST_NAME_BYTES: usize = 10_000;

pub fn read(record: &[u8], root: &mut Column, times: &Spellings, keeps_source: bool) -> Option<()> {
    let mut reader = Reader {
        tokens: Jiter::new(record),
        record,
        times,
        keeps_source,
    };
    let first = reader.tokens.peek().ok().filter(|it| *it != Peek::Null)?;
    reader.value(first, root)?;
    reader.tokens.finish().ok()
}

struct Reader<'a> {
    tokens: Jiter<'a>,
    record: &'a [u8],
    times: &'a Spellings,
    keeps_source: bool,
}

impl Reader<'_> {
    #[inline]
    fn value(&mut self, first: Peek, column: &mut Column) -> Option<()> {
        use SqlType::*;
        let times = self.times;
        match (first, &column.sql_type) {
            (Peek::Null, _) => self.tokens.known_null().ok().map(|()| column.push_null()),
            (
                Peek::String,
                String | CollatedString | Date | Timestamp | TimestampNtz | Decimal { .. },
            ) => scalars::push(column, self.tokens.known_str().ok()?.as_bytes(), times),
            (_, String | CollatedString) => scalars::push(column, self.source(first)?, times),
            (Peek::True | Peek::False, Boolean) => {
                scalars::push(column, self.source(first)?, times)
            }
            (_, Byte | Short | Int | Long | Float | Double | Decimal { .. }) => {
                scalars::push(column, self.number(first)?, times)
            }
            (_, Timestamp) => {
                let seconds = scalars::whole(self.number(first)?)?;
                if let Values::Whole(values) = &mut column.values {
                    values.push(seconds.checked_mul(1_000_000)?);
                }
                column.valid.append_non_null();
                Some(())
            }
            _ => self.nested(first, column),
        }
    }

    fn nested(&mut self, first: Peek, column: &mut Column) -> Option<()> {
        let row = column.len();
        match (first, &mut column.values, &column.sql_type) {
            (Peek::Object, Values::Struct(members), _) => self.object(members, row)?,
            (Peek::Object, Values::List(offsets, entry), SqlType::Map(..)) => {
                self.map(entry)?;
                offsets.push(entry.len() as i32);
            }
            (Peek::Array, Values::List(offsets, item), SqlType::Array(_)) => {
                self.each_element(|reader, first| reader.value(first, item))?;
                offsets.push(item.len() as i32);
            }
            _ => return None,
        }
        column.valid.append_non_null();
        Some(())
    }

    fn object(&mut self, members: &mut Members, row: usize) -> Option<()> {
        let (record, mut likely) = (self.record, 0);
        let mut next = self.tokens.known_object().ok()?;
        while let Some(name) = next {
            let found = members.find(plain_name(name, record)?, likely);
            let first = self.tokens.peek().ok()?;
            match found {
                Some(position) if members.columns[position].len() > row => return None,
                Some(position) => {
                    self.value(first, &mut members.columns[position])?;
                    likely = position + 1;
                }
                None => self.skip(first, 0)?,
            }
            next = self.tokens.next_key().ok()?;
        }
        members.complete(row);
        Some(())
    }

    /// Spark keeps a key that comes twice, too.
    fn map(&mut self, entry: &mut Column) -> Option<()> {
        let Values::Struct(members) = &mut entry.values else {
            return None;
        };
        let [keys, values] = &mut members.columns[..] else {
            return None;
        };
        let (record, times) = (self.record, self.times);
        let mut next = self.tokens.known_object().ok()?;
        while let Some(name) = next {
            scalars::push(keys, plain_name(name, record)?.as_bytes(), times)?;
            let first = self.tokens.peek().ok()?;
            self.value(first, values)?;
            entry.valid.append_non_null();
            next = self.tokens.next_key().ok()?;
        }
        Some(())
    }

    fn each_element(&mut self, mut visit: impl FnMut(&mut Self, Peek) -> Option<()>) -> Option<()> {
        let mut next = self.tokens.known_array().ok()?;
        while let Some(first) = next {
            visit(self, first)?;
            next = self.tokens.array_step().ok()?;
        }
        Some(())
    }

    /// The text of a value that is no string, where Spark gives the same.
    fn source(&mut self, first: Peek) -> Option<&[u8]> {
        let start = self.tokens.current_index();
        self.skip(first, 0)?;
        let text = self.tokens.slice_to_current(start);
        let has_one_spelling =
            matches!(first, Peek::True | Peek::False) || scalars::whole(text).is_some();
        (self.keeps_source || has_one_spelling).then_some(text)
    }

    /// Jackson's versions differ on the sign of an integer zero.
    #[inline]
    fn number(&mut self, first: Peek) -> Option<&[u8]> {
        let text = self.tokens.known_number_bytes(first).ok()?;
        (text.len() <= MOST_NUMBER_BYTES && text != b"-0").then_some(text)
    }

    fn skip(&mut self, first: Peek, depth: usize) -> Option<()> {
        match first {
            Peek::String => self.tokens.known_str().ok().map(drop),
            Peek::Null | Peek::True | Peek::False => self.tokens.known_skip(first).ok(),
            _ if depth == MOST_DEPTH => None,
            Peek::Array => self.each_element(|reader, first| reader.skip(first, depth + 1)),
            Peek::Object => {
                let record = self.record;
                let mut next = self.tokens.known_object().ok()?;
                while let Some(name) = next {
                    plain_name(name, record)?;
                    let first = self.tokens.peek().ok()?;
                    self.skip(first, depth + 1)?;
                    next = self.tokens.next_key().ok()?;
                }
                Some(())
            }
            _ => self.number(first).map(drop),
        }
    }
}

/// Jackson has a decoder of its own for names, which treats escaped surrogates and NUL oddly.
#[inline]
fn plain_name<'a>(name: &'a str, record: &[u8]) -> Option<&'a str> {
    let has_no_escapes = record.as_ptr_range().contains(&name.as_ptr());
    let is_basic = |character| matches!(character, '\u{1}'..='\u{ffff}');
    (name.len() <= MOST_NAME_BYTES && (has_no_escapes || name.chars().all(is_basic)))
        .then_some(name)
}
