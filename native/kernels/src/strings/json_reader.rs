//! Reads JSON as Spark's Jackson parser does: strictly and within Jackson's limits, except that
//! strings may have single quotes and raw control characters. `None` stands for a syntax error.

const MAX_DEPTH: usize = 1000;
const MAX_DIGITS: usize = 1000;
const MAX_NAME_UNITS: usize = 50_000;
const MAX_STRING_UNITS: usize = 20_000_000;

/// The start of a value.
pub enum Token<'a> {
    Object,
    Array,
    String(Text<'a>),
    Integer(&'a str),
    Float(&'a str),
    Word(&'static str),
}

/// What stands between the quotes of a well-formed string.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    source: &'a str,
    has_escapes: bool,
}

impl<'a> Text<'a> {
    /// The string itself, if it needs no decoding.
    pub fn plain(&self) -> Option<&'a str> {
        (!self.has_escapes).then_some(self.source)
    }

    /// An escape can make half a surrogate pair, so the text is UTF-16.
    pub fn units(&self) -> impl Iterator<Item = u16> + use<'a> {
        let mut units = self.source.encode_utf16();
        std::iter::from_fn(move || match units.next()? {
            0x5c => unescape(&mut units),
            unit => Some(unit),
        })
    }

    pub fn is(&self, name: &str) -> bool {
        self.plain().map_or_else(
            || self.units().eq(name.encode_utf16()),
            |plain| plain == name,
        )
    }

    /// Jackson limits a value only when it is asked for the text.
    pub fn read(self) -> Option<Self> {
        self.at_most(MAX_STRING_UNITS)
    }

    fn at_most(self, units: usize) -> Option<Self> {
        (self.source.len() <= units || self.units().count() <= units).then_some(self)
    }
}

/// Reads what follows a backslash.
fn unescape(units: &mut impl Iterator<Item = u16>) -> Option<u16> {
    let unit = match u8::try_from(units.next()?).ok()? {
        b'b' => 8,
        b'f' => 12,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        plain @ (b'"' | b'\'' | b'/' | b'\\') => plain,
        // Jackson looks only at the low byte of each digit.
        b'u' => {
            let digit = |unit: u16| char::from(unit as u8).to_digit(16);
            return (0..4).try_fold(0, |value, _| {
                Some(value << 4 | digit(units.next()?)? as u16)
            });
        }
        _ => return None,
    };
    Some(unit.into())
}

pub struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a str) -> Self {
        Self {
            rest: document,
            depth: 0,
        }
    }

    pub fn token(&mut self) -> Option<Token<'a>> {
        match self.peek()? {
            b'{' => self.take(b'{').then_some(Token::Object),
            b'[' => self.take(b'[').then_some(Token::Array),
            b'"' | b'\'' => self.text().map(Token::String),
            b'-' | b'0'..=b'9' => self.number(),
            _ => {
                let word = ["true", "false", "null"]
                    .into_iter()
                    .find(|word| self.rest.starts_with(word))?;
                self.advance(word.len());
                Some(Token::Word(word))
            }
        }
    }

    /// After [`Token::Array`]: `visit` must read each element.
    pub fn elements(&mut self, visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.items(b']', visit)
    }

    /// After [`Token::Object`]: `visit` gets each name, and must read its value.
    pub fn fields(
        &mut self,
        mut visit: impl FnMut(&mut Self, Text<'a>) -> Option<()>,
    ) -> Option<()> {
        self.items(b'}', |reader| {
            let name = reader.text()?.at_most(MAX_NAME_UNITS)?;
            reader.take(b':').then_some(())?;
            visit(reader, name)
        })
    }

    pub fn skip_value(&mut self) -> Option<()> {
        let token = self.token()?;
        self.skip_rest(&token)
    }

    pub fn skip_rest(&mut self, token: &Token) -> Option<()> {
        match token {
            Token::Object => self.fields(|reader, _| reader.skip_value()),
            Token::Array => self.elements(Self::skip_value),
            _ => Some(()),
        }
    }

    fn items(&mut self, closing: u8, mut visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        (self.depth < MAX_DEPTH).then_some(())?;
        if self.take(closing) {
            return Some(());
        }
        self.depth += 1;
        visit(self)?;
        while self.take(b',') {
            visit(self)?;
        }
        self.depth -= 1;
        self.take(closing).then_some(())
    }

    fn text(&mut self) -> Option<Text<'a>> {
        let quote = self.peek().filter(|byte| matches!(byte, b'"' | b'\''))?;
        self.advance(1);
        let (bytes, mut end, mut has_escapes) = (self.rest.as_bytes(), 0, false);
        loop {
            end += memchr::memchr2(quote, b'\\', &bytes[end..])?;
            if bytes[end] == quote {
                let source = self.advance(end);
                self.advance(1);
                return Some(Text {
                    source,
                    has_escapes,
                });
            }
            unescape(&mut self.rest[end + 1..].encode_utf16())?;
            (end, has_escapes) = (end + 2, true);
        }
    }

    fn number(&mut self) -> Option<Token<'a>> {
        let bytes = self.rest.as_bytes();
        let is_one_of =
            |at: usize, set: &[u8]| bytes.get(at).is_some_and(|byte| set.contains(byte));
        let mut total = 0;
        let mut digits_from = |at: usize| {
            let count = bytes[at..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            total += count;
            (count > 0 && total <= MAX_DIGITS).then_some(at + count)
        };
        let start = usize::from(is_one_of(0, b"-"));
        let integer_end =
            digits_from(start).filter(|end| bytes[start] != b'0' || *end == start + 1)?;
        let mut end = integer_end;
        if is_one_of(end, b".") {
            end = digits_from(end + 1)?;
        }
        if is_one_of(end, b"eE") {
            end = digits_from(end + 1 + usize::from(is_one_of(end + 1, b"+-")))?;
        }
        let number = self.advance(end);
        Some(if end == integer_end {
            Token::Integer(number)
        } else {
            Token::Float(number)
        })
    }

    /// The next byte that is not white space.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        let blanks = self
            .rest
            .bytes()
            .position(|byte| !matches!(byte, b' ' | b'\t' | b'\n' | b'\r'))?;
        self.advance(blanks);
        self.rest.bytes().next()
    }

    #[inline]
    fn take(&mut self, wanted: u8) -> bool {
        let found = self.peek() == Some(wanted);
        self.advance(usize::from(found));
        found
    }

    #[inline]
    fn advance(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nesting_is_limited_as_in_jackson() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(Reader::new(&nested(MAX_DEPTH)).skip_value().is_some());
        assert!(Reader::new(&nested(MAX_DEPTH + 1)).skip_value().is_none());
    }
}
