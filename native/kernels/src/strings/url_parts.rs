//! `parse_url`. It takes two kernels, so that the calls on one URL share the work of reading it.

use std::ops::Range;

use arrow::array::ArrayRef;

use super::batch::optional_parts;
use super::url_layout::Layout;
use crate::declare::*;

/// Stands for the layout of a URL that is not plain.
const ODD: i64 = -1;

pub(super) fn kernels() -> Vec<Kernel> {
    let layout = |url: &[u8]| Layout::of(url).and_then(|it| it.pack()).unwrap_or(ODD);
    let parts = [
        "(string, long, const string) -> string",
        "(string, long, const string, const string) -> string",
    ]
    .map(|signature| declining(signature, Part::new, Part::run).modes(&[Mode::Legacy, Mode::Ansi]));
    vec![
        kernel("url_layout", [row((STRING,), LONG).map(layout)]),
        kernel("url_part", parts).naming("url, layout, part, key"),
    ]
}

enum Part {
    Protocol,
    Authority,
    UserInfo,
    Host,
    Path,
    File,
    Query,
    /// The text with which a parameter of the query starts.
    Parameter(Vec<u8>),
    Fragment,
    Unknown,
}

impl Part {
    fn new(call: &Call) -> Result<Self> {
        let has_key = call.arguments.len() > 3;
        Ok(match call.constant(2, STRING)? {
            b"QUERY" if has_key => Self::Parameter([call.constant(3, STRING)?, b"="].concat()),
            _ if has_key => Self::Unknown,
            b"PROTOCOL" => Self::Protocol,
            b"AUTHORITY" => Self::Authority,
            b"USERINFO" => Self::UserInfo,
            b"HOST" => Self::Host,
            b"PATH" => Self::Path,
            b"FILE" => Self::File,
            b"QUERY" => Self::Query,
            b"REF" => Self::Fragment,
            _ => Self::Unknown,
        })
    }

    fn run(&self, args: &Args) -> Result<ArrayRef> {
        let layouts = Marker::<i64>::reader(&args.values[1], args.rows);
        optional_parts(args, |row, url| {
            if layouts[row] == ODD {
                args.decline(row);
                return Ok(None);
            }
            let found = self.find(url, Layout::unpack(layouts[row]));
            Ok(found.filter(|part| url.get(part.clone()).is_some()))
        })
    }

    #[inline]
    fn find(&self, url: &[u8], layout: Layout) -> Option<Range<usize>> {
        let (has_authority, authority) = (layout.scheme_end > 0, layout.scheme_end + 3);
        let query = layout.path.end + 1..layout.query_end;
        let query = Some(query).filter(|query| query.start <= query.end);
        match self {
            Self::Protocol => has_authority.then_some(0..layout.scheme_end),
            Self::Authority => has_authority.then_some(authority..layout.path.start),
            Self::UserInfo => {
                (layout.host.start > authority).then(|| authority..layout.host.start - 1)
            }
            Self::Host => has_authority.then_some(layout.host),
            Self::Path => Some(layout.path),
            Self::File => Some(layout.path.start..layout.query_end),
            Self::Query => query,
            Self::Parameter(name) => parameter(url, query?, name),
            Self::Fragment => {
                (layout.query_end < url.len()).then_some(layout.query_end + 1..url.len())
            }
            Self::Unknown => None,
        }
    }
}

/// The value of the first parameter that starts with `name`.
#[inline]
fn parameter(url: &[u8], mut query: Range<usize>, name: &[u8]) -> Option<Range<usize>> {
    loop {
        let rest = url.get(query.clone())?;
        let length = memchr::memchr(b'&', rest).unwrap_or(rest.len());
        if rest.first() == name.first() && rest.starts_with(name) {
            return Some(query.start + name.len()..query.start + length);
        }
        query.start += length + 1;
    }
}
