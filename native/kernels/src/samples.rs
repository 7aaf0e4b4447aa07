//! For the probes: types that fit a signature, and values of a type.

use std::collections::BTreeMap;

use arrow::array::{ArrayRef, BooleanArray};
use arrow::compute::nullif;
use arrow::datatypes::DataType;
use halley_wire::value::Kind;
use halley_wire::{Value, Values};

use crate::declare::signature::{Pattern, Shape, Signature};
use crate::registry::KERNELS;
use crate::{SqlType, array_of};

pub const ROWS: usize = 6;
const NUMBERS: [i64; ROWS] = [1, 0, -3, 100, 2, 7];
const TEXTS: [&[u8]; ROWS] = [
    b"a",
    b"",
    b"12",
    b"more than twelve bytes: \xc3\xa9",
    b"\xff",
    b" 2.5",
];

/// Values that depend on `shift`. One row is null, and has a value hidden under it.
pub fn column(sql_type: &SqlType, shift: usize) -> ArrayRef {
    let values: Vec<_> = (0..ROWS).map(|row| value(sql_type, row + shift)).collect();
    let array =
        array_of(&values.iter().collect::<Vec<_>>(), sql_type).expect("a sample fits its type");
    let hidden: BooleanArray = (0..ROWS)
        .map(|row| Some(row == 1 + shift % (ROWS - 1)))
        .collect();
    nullif(&array, &hidden).expect("the lengths agree")
}

/// The types that a kernel's rows take first.
pub fn first_arguments(kernel: &str) -> Vec<SqlType> {
    let calls = KERNELS[kernel]
        .iter()
        .flat_map(|row| instances(&row.signature));
    calls.map(|arguments| arguments[0].0.clone()).collect()
}

pub(crate) fn value(sql_type: &SqlType, seed: usize) -> Value {
    let number = NUMBERS[seed % ROWS];
    let members = |values| Kind::Members(Values { values });
    let kind = match (sql_type, sql_type.arrow()) {
        (SqlType::Null, _) => return Value::default(),
        (SqlType::UserDefined(stored), _) => return value(stored, seed),
        (SqlType::Array(element), _) => {
            let element = |index| {
                if index == 2 {
                    Value::default()
                } else {
                    value(element, seed + index)
                }
            };
            members((0..seed % 4).map(element).collect())
        }
        (SqlType::Map(key, item), _) => {
            let entry = |index| Value {
                kind: Some(members(vec![value(key, index), value(item, seed)])),
            };
            members((0..seed % 3).map(entry).collect())
        }
        (SqlType::Struct(fields), _) => {
            members(fields.iter().map(|field| value(field, seed)).collect())
        }
        (SqlType::CalendarInterval, _) => members(vec![value(&SqlType::Int, seed); 3]),
        (SqlType::Time, _) => Kind::Integer(number.abs() * 1000),
        (_, DataType::Boolean) => Kind::Boolean(number > 0),
        (_, DataType::Float32) => Kind::FloatBits((number as f32 / 4.0).to_bits()),
        (_, DataType::Float64) => Kind::DoubleBits((number as f64 / 4.0).to_bits()),
        (_, DataType::Decimal128(..)) => Kind::Bytes(number.to_be_bytes().into()),
        (_, DataType::BinaryView) => Kind::Bytes(TEXTS[seed % ROWS].into()),
        _ => Kind::Integer(number),
    };
    Value { kind: Some(kind) }
}

/// `member` is what a container holds.
fn of_token(token: &'static str, member: &SqlType, wide: bool) -> SqlType {
    match token {
        "decimal" => SqlType::decimal(if wide { 24 } else { 7 }, 2),
        "array" => SqlType::Array(member.clone().into()),
        "map" => SqlType::Map(member.clone().into(), member.clone().into()),
        "user_defined" => SqlType::UserDefined(SqlType::Array(SqlType::Double.into()).into()),
        "struct" => SqlType::Struct(vec![member.clone(); 2]),
        _ => Pattern::Token(token)
            .instantiate(&BTreeMap::new())
            .expect("a simple type"),
    }
}

pub(crate) fn of_pattern(
    pattern: &Pattern,
    variables: &BTreeMap<char, SqlType>,
    wide: bool,
) -> SqlType {
    let member = |pattern| Box::new(of_pattern(pattern, variables, wide));
    match pattern {
        Pattern::Token(token) => of_token(token, &SqlType::Int, wide),
        Pattern::Decimal(most) => SqlType::decimal(*most, 2),
        Pattern::Variable(name) => variables[name].clone(),
        Pattern::Array(element) => SqlType::Array(member(element)),
        Pattern::Map(key, value) => SqlType::Map(member(key), member(value)),
    }
}

/// Each variable bound to the token at this position in its bound.
pub(crate) fn bindings(signature: &Signature, position: usize) -> BTreeMap<char, SqlType> {
    let each = signature.variables.iter().map(|(name, tokens)| {
        let token = tokens
            .iter()
            .cycle()
            .nth(position)
            .expect("a bound has tokens");
        let member = tokens
            .iter()
            .rfind(|each| !["array", "map", "struct"].contains(each));
        let member = of_token(
            member.expect("a bound has a simple type"),
            &SqlType::Int,
            false,
        );
        (*name, of_token(token, &member, true))
    });
    each.collect()
}

/// Argument lists in which every token of every bound, and both widths of decimal, take a turn.
pub(crate) fn instances(signature: &Signature) -> Vec<Vec<(SqlType, Shape)>> {
    let turns = signature
        .variables
        .values()
        .map(|tokens| tokens.len())
        .fold(2, usize::max);
    let instance = |turn| {
        let variables = bindings(signature, turn);
        let repeated = signature.repeated.iter().chain(&signature.repeated);
        let parameters = signature.arguments.iter().chain(repeated);
        parameters
            .map(|each| {
                (
                    of_pattern(&each.pattern, &variables, turn % 2 == 1),
                    each.shape,
                )
            })
            .collect()
    };
    let mut instances: Vec<Vec<_>> = (0..turns).map(instance).collect();
    instances.dedup();
    instances
}
