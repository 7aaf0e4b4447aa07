//! How a kernel is declared. One declaration gives the signature, the dispatch on types and the
//! row of the manifest. A family starts with `use crate::declare::*`.
//!
//! ```text
//! kernel("length", [row((STRING,), INT).map(|text| count_characters(text))])
//! kernel("reverse", [row((STRING,), STRING).write(|text, out| out.extend(text.iter().rev()))])
//! kernel("like", [row((STRING, STRING.constant()), BOOLEAN)
//!     .prepare(|call| Matcher::new(call.constant(1, STRING)?))
//!     .map(|matcher, text, _| matcher.matches(text))])
//! kernel("size", [generic("(array<T>) -> int where T: CARRIED", size).infallible()])
//! ```

mod call;
mod datum;
mod declining;
mod markers;
pub mod order;
mod row;
mod shortcut;
pub(crate) mod signature;
pub(crate) mod texts;
mod typed;

pub use call::{Args, Call, Function, Lambda};
pub(crate) use datum::trimmed;
pub use datum::{Datum, flattened, share};
pub(crate) use declining::Declined;
pub use declining::declining;
pub use halley_wire::Mode;
pub use markers::*;
pub(crate) use row::Binder;
pub use row::{Kernel, Kind, Row, bound, cheap, generic, kernel};
pub use shortcut::{Shortcut, zip_all};
pub use typed::{Outcome, Prepared, Typed, row};

pub use crate::SqlType;
pub use crate::error::{Error, Result, SparkError};
