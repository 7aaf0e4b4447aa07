//! A plain line of CSV is UTF-8, and has as many fields as the schema. A field has no quote in it,
//! or is quoted as a whole, escapes only quotes and the escape, and has no NUL.

use halley_wire::record_format;
use memchr::{memchr, memchr2, memchr3};

use super::column::{Column, Values};
use super::scalars;
use crate::time::Spellings;

/// Spark's parser drops it from the first line that it gets, and from no other.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A field's text, unless it is bare and empty, and what follows its delimiter, if it has one.
type Field<'text, 'line> = (Option<&'text [u8]>, Option<&'line [u8]>);

pub struct Csv {
    options: record_format::Csv,
    delimiter: u8,
    quote: u8,
    escape: u8,
    unescaped: Vec<u8>,
}

impl Csv {
    pub fn new(options: &record_format::Csv) -> Self {
        Self {
            options: options.clone(),
            delimiter: options.delimiter as u8,
            quote: options.quote as u8,
            escape: options.escape as u8,
            unescaped: Vec::new(),
        }
    }

    /// Whether the line is blank or a comment.
    #[inline]
    pub fn is_skipped(&self, line: &[u8]) -> bool {
        line.iter().all(|byte| *byte <= b' ') || self.options.comment == Some(line[0].into())
    }

    pub fn read(&mut self, line: &[u8], root: &mut Column, times: &Spellings) -> Option<()> {
        let is_text = line.is_ascii() || (!self.options.only_ascii && str::from_utf8(line).is_ok());
        let row = root.len();
        let Values::Struct(members) = &mut root.values else {
            return None;
        };
        if !is_text || self.is_skipped(line) || line.starts_with(BYTE_ORDER_MARK) {
            return None;
        }
        let mut unescaped = std::mem::take(&mut self.unescaped);
        let mut unread = Some(line);
        for &member in &self.options.members {
            let (text, rest) = self.field(unread?, member >= 0, &mut unescaped)?;
            unread = rest;
            let Some(column) = members.columns.get_mut(member as usize) else {
                continue;
            };
            match text.filter(|text| *text != self.options.null_text) {
                None => column.push_null(),
                Some(text) if self.is_float_word(column, text) => return None,
                Some(text) => scalars::push(column, text, times)?,
            }
        }
        self.unescaped = unescaped;
        members.complete(row);
        root.valid.append_non_null();
        unread.is_none().then_some(())
    }

    #[inline]
    fn is_float_word(&self, column: &Column, text: &[u8]) -> bool {
        matches!(column.values, Values::Real(_))
            && self.options.float_words.iter().any(|word| word == text)
    }

    /// The line's first field.
    #[inline]
    fn field<'line: 'text, 'text>(
        &'text self,
        mut line: &'line [u8],
        is_read: bool,
        unescaped: &'text mut Vec<u8>,
    ) -> Option<Field<'text, 'line>> {
        if self.options.trims_start && !line.is_empty() {
            while let [b' ', rest @ ..] = line {
                line = rest;
            }
            // Spark's parser takes blanks that end a line for a quoted empty field.
            line.first()?;
        }
        let (mut text, rest) = match memchr2(self.delimiter, self.quote, line) {
            None => (line, None),
            Some(end) if line[end] == self.delimiter => (&line[..end], Some(&line[end + 1..])),
            Some(0) if self.quote != 0 => {
                let (text, after) = self.quoted(&line[1..], unescaped)?;
                let ends_in_escape = line[line.len() - after.len() - 2] == self.escape;
                if ends_in_escape && !is_read && self.seems_to_close(after) {
                    return None;
                }
                let rest = match after {
                    [] => None,
                    [delimiter, rest @ ..] if *delimiter == self.delimiter => Some(rest),
                    _ => return None,
                };
                return Some((Some(text), rest));
            }
            Some(_) => return None,
        };
        if self.options.trims_end && !text.is_empty() {
            while let [rest @ .., b' '] = text {
                text = rest;
            }
            // Spark's parser fails on a line that starts with such a field.
            text.first()?;
        }
        let is_control = |edge: Option<&u8>| edge.is_some_and(|byte| *byte < b' ');
        if (self.options.trims_start && is_control(text.first()))
            || (self.options.trims_end && is_control(text.last()))
        {
            return None;
        }
        Some(((!text.is_empty()).then_some(text), rest))
    }

    /// In a field that it does not need, Spark's parser takes any quote after an escape for escaped,
    /// and may then find the field's end in a later one.
    fn seems_to_close(&self, rest: &[u8]) -> bool {
        memchr(self.quote, rest).is_some_and(|at| rest.get(at + 1) == Some(&self.delimiter))
    }

    /// The text up to the closing quote, and what follows that.
    fn quoted<'line: 'text, 'text>(
        &'text self,
        mut line: &'line [u8],
        unescaped: &'text mut Vec<u8>,
    ) -> Option<(&'text [u8], &'line [u8])> {
        unescaped.clear();
        loop {
            let (part, marked) = line.split_at(memchr3(self.quote, self.escape, 0, line)?);
            match marked {
                [escape, kept, rest @ ..]
                    if *escape == self.escape
                        && *escape != 0
                        && [self.quote, self.escape].contains(kept) =>
                {
                    unescaped.extend_from_slice(part);
                    unescaped.push(*kept);
                    line = rest;
                }
                [quote, rest @ ..] if *quote == self.quote => {
                    return match (unescaped.is_empty(), part.is_empty()) {
                        (true, true) if self.escape == 0 => None,
                        (true, true) => Some((&self.options.empty_text, rest)),
                        (true, false) => Some((part, rest)),
                        (false, _) => {
                            unescaped.extend_from_slice(part);
                            Some((unescaped, rest))
                        }
                    };
                }
                _ => return None,
            }
        }
    }
}
