//! `LIKE` with constant patterns, whose escape character the serde has turned into a backslash.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BinaryViewArray, BooleanArray};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use memchr::memmem::Finder;

use super::batch::prepared;
use super::{matching, tables, utf8};
use crate::declare::*;

pub(super) fn kernels() -> Vec<Kernel> {
    let one = prepared(
        "(string, const string) -> boolean",
        |call| Ok(Pattern::new(call.constant(1, STRING)?)),
        |pattern, args| {
            let bits = pattern.test(args.array(0)?.as_binary_view());
            Ok(Arc::new(BooleanArray::new(bits, args.nulls())))
        },
    );
    let many = "(string, const texts, const boolean, const boolean, const boolean) -> boolean";
    vec![
        kernel("like", [one]),
        kernel("like_many", [prepared(many, Many::new, Many::test)])
            .naming("text, patterns, needsAll, isNegated, hasNullPattern"),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Byte(u8),
    One,
    Many,
}

enum Pattern {
    /// `prefix%inner%inner%suffix`. Bytes decide, since a valid character decodes as itself whatever
    /// stands around it.
    Literals {
        prefix: Vec<u8>,
        inner: Vec<Finder<'static>>,
        suffix: Vec<u8>,
    },
    /// The rest, which is matched against decoded text.
    Tokens(Vec<Token>),
}

impl Pattern {
    fn new(pattern: &[u8]) -> Self {
        let mut bytes = pattern.iter().copied();
        let tokens: Vec<_> = std::iter::from_fn(|| match bytes.next()? {
            b'%' => Some(Token::Many),
            b'_' => Some(Token::One),
            b'\\' => bytes.next().map(Token::Byte),
            byte => Some(Token::Byte(byte)),
        })
        .collect();
        let literal = |run: &[Token]| -> Option<Vec<u8>> {
            run.iter()
                .map(|each| {
                    if let Token::Byte(byte) = each {
                        Some(*byte)
                    } else {
                        None
                    }
                })
                .collect()
        };
        let literals: Option<Vec<_>> = tokens
            .split(|each| *each == Token::Many)
            .map(literal)
            .collect();
        let matches_faults = utf8::decode(pattern).contains(char::REPLACEMENT_CHARACTER);
        match literals.as_deref() {
            Some([prefix, inner @ .., suffix]) if !matches_faults => {
                let inner = inner.iter().filter(|literal| !literal.is_empty());
                let inner = inner
                    .map(|literal| Finder::new(literal).into_owned())
                    .collect();
                Self::Literals {
                    prefix: prefix.clone(),
                    inner,
                    suffix: suffix.clone(),
                }
            }
            _ => Self::Tokens(tokens),
        }
    }

    fn test(&self, column: &BinaryViewArray) -> BooleanBuffer {
        let candidates = self.candidates(column);
        let mut bits = arrow::array::BooleanBufferBuilder::new(column.len());
        bits.append_n(column.len(), false);
        for row in candidates
            .set_indices()
            .filter(|row| self.matches(column.value(*row)))
        {
            bits.set_bit(row, true);
        }
        bits.finish()
    }

    /// The rows that pass the cheapest test over the whole column.
    fn candidates(&self, column: &BinaryViewArray) -> BooleanBuffer {
        let Self::Literals {
            prefix,
            inner,
            suffix,
        } = self
        else {
            return BooleanBuffer::new_set(column.len());
        };
        match inner.iter().max_by_key(|finder| finder.needle().len()) {
            _ if !prefix.is_empty() => matching::starts_with(column, prefix),
            Some(longest) if suffix.is_empty() => matching::contains(column, longest),
            _ => matching::ends_with(column, suffix),
        }
    }

    fn matches(&self, text: &[u8]) -> bool {
        match self {
            Self::Literals {
                prefix,
                inner,
                suffix,
            } => {
                let between = text
                    .strip_prefix(&prefix[..])
                    .and_then(|rest| rest.strip_suffix(&suffix[..]));
                let after = between.and_then(|between| {
                    inner.iter().try_fold(between, |rest, finder| {
                        Some(&rest[finder.find(rest)? + finder.needle().len()..])
                    })
                });
                after.is_some()
            }
            Self::Tokens(tokens) if utf8::is_ascii(text) => matches_tokens(tokens, text),
            Self::Tokens(tokens) => matches_tokens(tokens, utf8::decode(text).as_bytes()),
        }
    }
}

/// On a mismatch only the latest `%` needs to take one more character.
fn matches_tokens(tokens: &[Token], text: &[u8]) -> bool {
    let (mut token, mut at) = (0, 0);
    let mut retry = None;
    while at < text.len() {
        match (tokens.get(token), retry) {
            (Some(Token::Many), _) => retry = Some((token, at)),
            (Some(Token::One), _) => at += utf8::offset(&text[at..], 1),
            (Some(Token::Byte(byte)), _) if *byte == text[at] => at += 1,
            (_, Some((many, start))) => {
                (token, at) = (many, start + utf8::offset(&text[start..], 1));
                retry = Some((token, at));
            }
            (_, None) => return false,
        }
        token += 1;
    }
    tokens[token..].iter().all(|each| *each == Token::Many)
}

/// `[NOT] LIKE ALL` and `[NOT] LIKE ANY`.
struct Many {
    patterns: Vec<Pattern>,
    all: bool,
    negated: bool,
    has_null_pattern: bool,
}

impl Many {
    fn new(call: &Call) -> Result<Self> {
        Ok(Self {
            patterns: tables::unpack(call.constant(1, BINARY)?)
                .map(Pattern::new)
                .collect(),
            all: call.constant(2, BOOLEAN)?,
            negated: call.constant(3, BOOLEAN)?,
            has_null_pattern: call.constant(4, BOOLEAN)?,
        })
    }

    fn test(&self, args: &Args) -> Result<ArrayRef> {
        let column = args.array(0)?;
        // One failing pattern settles ALL, and one passing pattern settles ANY.
        let settled =
            self.patterns
                .iter()
                .fold(BooleanBuffer::new_unset(args.rows), |settled, pattern| {
                    let matched = pattern.test(column.as_binary_view());
                    &settled
                        | &if self.all == self.negated {
                            matched
                        } else {
                            !&matched
                        }
                });
        let known = self
            .has_null_pattern
            .then(|| NullBuffer::new(settled.clone()));
        let nulls = NullBuffer::union(args.nulls().as_ref(), known.as_ref());
        Ok(Arc::new(BooleanArray::new(
            if self.all { !&settled } else { settled },
            nulls,
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn like(text: &[u8], pattern: &str) -> bool {
        Pattern::new(pattern.as_bytes())
            .test(&BinaryViewArray::from_iter_values([text]))
            .value(0)
    }

    #[test]
    fn literals_do_not_overlap() {
        assert!(!like(b"aba", "ab%ba"));
        assert!(!like(b"aba", "%ab%ba%"));
        assert!(like(b"abba", "%ab%ba%"));
    }

    #[test]
    fn an_underscore_takes_one_decoded_character() {
        assert!(like("añb".as_bytes(), "%a_b"));
        assert!(like(b"a\xe9b", "a_b"));
        assert!(!like(b"axb", "a\\_b"));
    }
}
