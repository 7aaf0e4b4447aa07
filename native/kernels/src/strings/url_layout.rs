//! Finds the parts of a plain URL, as `java.net.URI` would.
//!
//! A plain URL is ASCII. It is `scheme://[user@]host[:port]` or nothing, and then a path, a query and
//! a fragment. Its host is a name or an IPv4 address. Java judges all others.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr2};

/// Positions in a URL. Without an authority, all up to `path_start` are zero.
#[derive(Debug, Default, PartialEq)]
pub struct Layout {
    pub scheme_end: usize,
    pub host: Range<usize>,
    pub path: Range<usize>,
    /// The end of the path, if there is no query.
    pub query_end: usize,
}

/// The bits of each position in a packed layout.
const WIDTHS: [u32; 6] = [6, 9, 9, 9, 15, 15];

const SCHEME: u8 = 1;
const LABEL: u8 = 2;
const ENDS_AUTHORITY: u8 = 4;

const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' => SCHEME | LABEL,
            b'+' | b'.' => SCHEME,
            b'/' | b'?' | b'#' => ENDS_AUTHORITY,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

impl Layout {
    pub fn of(url: &[u8]) -> Option<Self> {
        let mut layout = Self::default();
        let is_simple = is_simple(url);
        if !is_simple && !is_well_escaped(url) {
            return None;
        }
        let scheme = span(url, 0, SCHEME);
        if url[scheme..].starts_with(b"://") && url[0].is_ascii_alphabetic() {
            layout.scheme_end = scheme;
            (layout.host, layout.path.start) = authority(url, scheme + 3)?;
        } else if url.starts_with(b"//") || url[..end_of_authority(url, 0)].contains(&b':') {
            return None;
        }
        let start = layout.path.start;
        layout.path.end = memchr2(b'?', b'#', &url[start..]).map_or(url.len(), |at| start + at);
        layout.query_end = url.len();
        if !is_simple {
            let mut fragments = memchr_iter(b'#', url);
            layout.query_end = fragments.next().unwrap_or(url.len());
            if fragments.next().is_some() || memchr2(b'[', b']', &url[..layout.path.end]).is_some()
            {
                return None;
            }
        }
        Some(layout)
    }

    /// As one number, unless the URL is too long for that.
    #[inline]
    pub fn pack(&self) -> Option<i64> {
        let positions = [
            self.scheme_end,
            self.host.start,
            self.host.end,
            self.path.start,
            self.path.end,
            self.query_end,
        ];
        let mut fields = positions.into_iter().zip(WIDTHS).rev();
        fields.try_fold(0, |packed, (position, width)| {
            (position >> width == 0).then_some(packed << width | position as i64)
        })
    }

    #[inline]
    pub fn unpack(mut packed: i64) -> Self {
        let [scheme_end, a, b, c, d, query_end] = WIDTHS.map(|width| {
            let position = packed & ((1 << width) - 1);
            packed >>= width;
            position as usize
        });
        Self {
            scheme_end,
            host: a..b,
            path: c..d,
            query_end,
        }
    }
}

/// Whether a byte may stand anywhere in a path or a query.
#[inline(always)]
fn is_ordinary(byte: u8) -> bool {
    let within = |first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    (within(b'&', b'Z') & (byte | 2 != b'>'))
        | within(b'a', b'z')
        | (byte == b'_')
        | (byte == b'!')
        | (byte == b'$')
        | (byte == b'~')
}

/// Whether all bytes are ordinary. Whole chunks are tested without a branch, which vectorises.
#[inline]
fn is_simple(url: &[u8]) -> bool {
    let test = |chunk: &[u8; 16]| {
        chunk
            .iter()
            .fold(true, |all, byte| all & is_ordinary(*byte))
    };
    match url.last_chunk() {
        Some(last) => test(last) && url.as_chunks().0.iter().all(test),
        None => url.iter().all(|byte| is_ordinary(*byte)),
    }
}

/// Whether the other bytes are escapes, or brackets and `#`, whose places are yet to be checked.
fn is_well_escaped(url: &[u8]) -> bool {
    let is_legal = |byte: u8| {
        is_ordinary(byte) | (byte == b'%') | (byte == b'#') | (byte == b'[') | (byte == b']')
    };
    let is_escape = |at: usize| {
        url.get(at + 1..at + 3)
            .is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
    };
    url.iter().fold(true, |all, byte| all & is_legal(*byte))
        && memchr_iter(b'%', url).all(is_escape)
}

/// The end of the run of bytes of a class.
#[inline]
fn span(url: &[u8], mut at: usize, class: u8) -> usize {
    while at < url.len() && CLASSES[usize::from(url[at])] & class != 0 {
        at += 1;
    }
    at
}

#[inline]
fn end_of_authority(url: &[u8], start: usize) -> usize {
    let ends = |byte: &u8| CLASSES[usize::from(*byte)] == ENDS_AUTHORITY;
    let found = url[start..].iter().position(ends);
    found.map_or(url.len(), |at| start + at)
}

/// The host of the authority at `start`, and the authority's end.
#[inline]
fn authority(url: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    server(url, start).or_else(|| {
        let user = memchr(b'@', &url[start..end_of_authority(url, start)])?;
        server(url, start + user + 1)
    })
}

/// The same, for a host and an optional port alone.
#[inline]
fn server(url: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let mut label = start;
    let end = loop {
        let end = span(url, label, LABEL);
        if end == label || url[label] == b'-' || url[end - 1] == b'-' {
            return None;
        } else if url.get(end) != Some(&b'.') {
            break end;
        }
        label = end + 1;
    };
    // Only an address may end in a label that starts with a digit.
    if url[label].is_ascii_digit() && !is_address(&url[start..end]) {
        return None;
    }
    let after = end_of_authority(url, end);
    match &url[end..after] {
        [] => Some((start..end, after)),
        [b':', port @ ..] if port.len() <= 5 && port.iter().all(u8::is_ascii_digit) => {
            Some((start..end, after))
        }
        _ => None,
    }
}

fn is_address(host: &[u8]) -> bool {
    str::from_utf8(host).is_ok_and(|host| host.parse::<std::net::Ipv4Addr>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Declining gives Spark's answer too, so no query can tell which URLs are read here.
    #[test]
    fn plain_urls_are_read() {
        for (url, host, path) in [
            (
                "https://a-b.example.org/p/q.html?x=1&y=2",
                "a-b.example.org",
                "/p/q.html",
            ),
            ("http://user:pw@10.0.0.1:8080?a[]=%20#top", "10.0.0.1", ""),
            ("/only/a%20path?x=a:b", "", "/only/a%20path"),
            ("", "", ""),
        ] {
            let layout = Layout::of(url.as_bytes()).expect(url);
            assert_eq!(layout.pack().map(Layout::unpack).as_ref(), Some(&layout));
            assert_eq!((&url[layout.host], &url[layout.path]), (host, path));
        }
    }

    #[test]
    fn the_ordinary_bytes_are_those_of_the_standard() {
        for byte in 0..=u8::MAX {
            let expected = byte.is_ascii_alphanumeric() || b"_-!.~*'();/?:@&=+$,".contains(&byte);
            assert_eq!(is_ordinary(byte), expected, "{byte}");
        }
    }
}
