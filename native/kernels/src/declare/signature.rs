//! The types that a row takes and gives.
//!
//! ```text
//! (array<T>, const int, lambda boolean, [boolean, T]...) -> T where T: int|long; U: ORDERED
//! ```
//!
//! A group in brackets follows zero or more times. A bound lists tokens, and the groups of the Java
//! `SqlType` in capitals; it also limits members, at every depth. A constant may name one of the
//! [`ENCODINGS`] in place of its type.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::SqlType;

const GROUPS: [(&str, &str); 6] = [
    ("INTEGRAL", "byte|short|int|long"),
    ("FLOATING", "float|double"),
    ("NUMERIC", "INTEGRAL|FLOATING|decimal"),
    (
        "ATOMIC",
        "null|boolean|NUMERIC|string|binary|date|timestamp|timestamp_ntz|time|\
         year_month_interval|day_time_interval",
    ),
    ("ORDERED", "ATOMIC|array|struct"),
    (
        "CARRIED",
        "ORDERED|map|collated_string|calendar_interval|variant|user_defined",
    ),
];

/// The constants whose bytes have a form of their own, each with the type that carries it. A serde
/// can make one only from the matching Java type.
const ENCODINGS: [(&str, &str); 4] = [
    ("zone", "binary"),
    ("texts", "binary"),
    ("doubles", "binary"),
    ("regex", "string"),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    Token(&'static str),
    /// A decimal of at most so many digits.
    Decimal(u8),
    Variable(char),
    Array(Box<Pattern>),
    Map(Box<Pattern>, Box<Pattern>),
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    Any,
    Constant,
    Lambda,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub pattern: Pattern,
    pub shape: Shape,
    pub encoding: Option<&'static str>,
    pub name: Option<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Signature {
    pub variables: BTreeMap<char, BTreeSet<&'static str>>,
    pub arguments: Vec<Parameter>,
    pub repeated: Vec<Parameter>,
    pub result: Pattern,
}

type Bindings = BTreeMap<char, SqlType>;

impl Signature {
    /// # Panics
    /// On a misspelt declaration, which fails the export of the manifest and so the build.
    pub fn parse(text: &str) -> Self {
        Self::try_parse(text).unwrap_or_else(|| panic!("invalid kernel signature: {text}"))
    }

    pub fn try_parse(text: &str) -> Option<Self> {
        let (text, bounds) = text.split_once(" where ").unwrap_or((text, ""));
        let (arguments, result) = text.strip_prefix('(')?.split_once(") -> ")?;
        let (arguments, repeated) = match arguments.split_once('[') {
            Some((fixed, group)) => (fixed, group.strip_suffix("]...")?),
            None => (arguments, ""),
        };
        let mut variables = BTreeMap::new();
        for bound in split(bounds, ';') {
            let (name, tokens) = bound.split_once(':')?;
            variables.insert(name.parse().ok()?, expand(tokens)?);
        }
        let pattern = |text| Pattern::parse(text, &|name| variables.contains_key(&name));
        let parameters = |list| {
            let each = split(list, ',').into_iter().map(|text| {
                let (shape, text) = match text.split_once(' ') {
                    Some(("const", rest)) => (Shape::Constant, rest),
                    Some(("lambda", rest)) => (Shape::Lambda, rest),
                    _ => (Shape::Any, text),
                };
                let encoded = ENCODINGS
                    .iter()
                    .find(|(name, _)| *name == text && shape == Shape::Constant);
                Some(Parameter {
                    pattern: pattern(encoded.map_or(text, |(_, carrier)| carrier))?,
                    shape,
                    encoding: encoded.map(|(name, _)| *name),
                    name: None,
                })
            });
            each.collect::<Option<Vec<_>>>()
        };
        let (arguments, repeated) = (parameters(arguments)?, parameters(repeated)?);
        let result = pattern(result)?;
        Some(Self {
            variables,
            arguments,
            repeated,
            result,
        })
    }

    /// Whether a serde could swap two constants for parameters that have no names. The first
    /// parameter is taken to be a column.
    pub fn needs_names(&self) -> bool {
        let later = self.arguments.get(1..).unwrap_or_default();
        later.iter().enumerate().any(|(position, one)| {
            let is_alike = |other: &Parameter| {
                (&other.pattern, other.encoding) == (&one.pattern, one.encoding)
            };
            one.name.is_none() && later[..position].iter().any(is_alike)
        })
    }

    /// The parameters that a call with `count` arguments meets, if that is a valid number.
    pub fn parameters(&self, count: usize) -> Option<impl Iterator<Item = &Parameter>> {
        let extra = count.checked_sub(self.arguments.len())?;
        let all = self.arguments.iter().chain(self.repeated.iter().cycle());
        extra
            .is_multiple_of(self.repeated.len())
            .then(|| all.take(count))
    }

    /// The type of the call's result, if this signature takes the call.
    pub fn apply(
        &self,
        arguments: &[(SqlType, Shape)],
        planned: Option<&SqlType>,
    ) -> Option<SqlType> {
        let mut bindings = Bindings::new();
        for (parameter, (sql_type, shape)) in self.parameters(arguments.len())?.zip(arguments) {
            let fits = parameter.shape == *shape
                || (parameter.shape, *shape) == (Shape::Any, Shape::Constant);
            if !fits || !self.unify(&parameter.pattern, sql_type, &mut bindings) {
                return None;
            }
        }
        match planned {
            Some(planned) => self
                .unify(&self.result, planned, &mut bindings)
                .then(|| planned.clone()),
            None => self.result.instantiate(&bindings),
        }
    }

    fn unify(&self, pattern: &Pattern, actual: &SqlType, bindings: &mut Bindings) -> bool {
        match (pattern, actual) {
            (Pattern::Token(token), _) => *token == actual.token(),
            (Pattern::Decimal(most), SqlType::Decimal { precision, .. }) => precision <= most,
            (Pattern::Array(pattern), SqlType::Array(element)) => {
                self.unify(pattern, element, bindings)
            }
            (Pattern::Map(keys, values), SqlType::Map(key, value)) => {
                self.unify(keys, key, bindings) && self.unify(values, value, bindings)
            }
            (Pattern::Variable(name), _) => {
                within(actual, &self.variables[name])
                    && bindings.entry(*name).or_insert_with(|| actual.clone()) == actual
            }
            _ => false,
        }
    }
}

impl Pattern {
    fn parse(text: &str, is_variable: &dyn Fn(char) -> bool) -> Option<Self> {
        let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let member = |text| Self::parse(text, is_variable).map(Box::new);
        if let Some(element) = inside("array<", '>') {
            Some(Self::Array(member(element)?))
        } else if let Some(entry) = inside("map<", '>') {
            let [key, value] = split(entry, ',').try_into().ok()?;
            Some(Self::Map(member(key)?, member(value)?))
        } else if let Some(digits) = inside("decimal(..", ')') {
            digits.parse().ok().map(Self::Decimal)
        } else if let Ok(name) = text.parse() {
            is_variable(name).then_some(Self::Variable(name))
        } else {
            token(text).map(Self::Token)
        }
    }

    pub fn instantiate(&self, bindings: &Bindings) -> Option<SqlType> {
        let member = |pattern: &Self| pattern.instantiate(bindings).map(Box::new);
        match self {
            Self::Token(token) => {
                let mut simple = SqlType::SIMPLE.into_iter().map(|(_, each)| each);
                simple.find(|each| each.token() == *token)
            }
            Self::Decimal(_) => None,
            Self::Variable(name) => bindings.get(name).cloned(),
            Self::Array(element) => Some(SqlType::Array(member(element)?)),
            Self::Map(key, value) => Some(SqlType::Map(member(key)?, member(value)?)),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Token(token) => f.write_str(token),
            Self::Decimal(most) => write!(f, "decimal(..{most})"),
            Self::Variable(name) => write!(f, "{name}"),
            Self::Array(element) => write!(f, "array<{element}>"),
            Self::Map(key, value) => write!(f, "map<{key},{value}>"),
        }
    }
}

fn within(actual: &SqlType, tokens: &BTreeSet<&str>) -> bool {
    tokens.contains(actual.token()) && actual.members().iter().all(|each| within(each, tokens))
}

fn token(text: &str) -> Option<&'static str> {
    let mut tokens = GROUPS.iter().flat_map(|(_, members)| members.split('|'));
    tokens.find(|each| *each == text && each.starts_with(char::is_lowercase))
}

fn expand(list: &str) -> Option<BTreeSet<&'static str>> {
    let mut tokens = BTreeSet::new();
    for name in split(list, '|') {
        match GROUPS.iter().find(|(group, _)| *group == name) {
            Some((_, members)) => tokens.extend(expand(members)?),
            None => tokens.extend([token(name)?]),
        }
    }
    Some(tokens)
}

/// Splits outside angle brackets.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|each| {
        depth += i32::from(each == '<') - i32::from(each == '>');
        depth == 0 && each == separator
    });
    parts
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply(signature: &str, types: &[SqlType]) -> Option<SqlType> {
        let arguments: Vec<_> = types
            .iter()
            .map(|each| (each.clone(), Shape::Any))
            .collect();
        Signature::parse(signature).apply(&arguments, None)
    }

    #[test]
    fn a_variable_has_one_type_within_its_bound() {
        use SqlType::*;
        let signature = "(map<K, V>, [K]...) -> array<V> where K: INTEGRAL; V: ORDERED";
        let map = |value| Map(Int.into(), Box::new(value));
        assert_eq!(
            apply(signature, &[map(Date), Int, Int]),
            Some(Array(Date.into()))
        );
        assert_eq!(apply(signature, &[map(Date), Long]), None);
        assert_eq!(apply(signature, &[map(Array(CollatedString.into()))]), None);
    }

    #[test]
    fn shapes_and_groups_are_checked() {
        use SqlType::Int;
        assert_eq!(apply("(const int) -> int", &[Int]), None);
        assert_eq!(apply("([int, int]...) -> int", &[Int]), None);
        assert_eq!(apply("(int) -> int", &[Int, Int]), None);
        assert_eq!(
            apply("(decimal(..18)) -> int", &[SqlType::decimal(19, 0)]),
            None
        );
    }

    #[test]
    fn open_and_misspelt_signatures_are_refused() {
        for text in [
            "(T) -> int",
            "(integer) -> int",
            "(NUMERIC) -> int",
            "int -> int",
        ] {
            assert!(Signature::try_parse(text).is_none(), "{text}");
        }
    }
}
