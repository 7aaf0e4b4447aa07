//! Types that fit a signature, and values of a type.

use std::collections::BTreeMap;

use arrow::array::{ArrayRef, BooleanArray};
use arrow::compute::nullif;
use arrow::datatypes::DataType;
use halley_wire::value::Kind;
use halley_wire::{Value, Values};

use crate::declare::signature::{Pattern, Shape, Signature};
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

/// An argument of a kernel. Two kernels are only ever given values that their serde has built.
pub fn argument(kernel: &str, sql_type: &SqlType, position: usize) -> ArrayRef {
    const BLOOM_FILTER: &[u8] = b"\0\0\0\x01\0\0\0\x01\0\0\0\x01any bits";
    let kind = |row| match (kernel, sql_type) {
        ("create_struct", SqlType::Array(field)) => Some(Kind::Members(Values {
            values: vec![value(field, row + position)],
        })),
        ("might_contain", SqlType::Binary) => Some(Kind::Bytes(BLOOM_FILTER.into())),
        _ => None,
    };
    if kind(0).is_none() {
        return column(sql_type, position);
    }
    let values: Vec<_> = (0..ROWS).map(|row| Value { kind: kind(row) }).collect();
    array_of(&values.iter().collect::<Vec<_>>(), sql_type).expect("a sample fits its type")
}

fn value(sql_type: &SqlType, seed: usize) -> Value {
    let number = NUMBERS[seed % ROWS];
    let members = |values| Kind::Members(Values { values });
    let kind = match (sql_type, sql_type.arrow()) {
        (SqlType::Null, _) => return Value::default(),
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
        "struct" => SqlType::Struct(vec![member.clone(); 2]),
        _ => Pattern::Token(token)
            .instantiate(&BTreeMap::new())
            .expect("a simple type"),
    }
}

fn of_pattern(pattern: &Pattern, variables: &BTreeMap<char, SqlType>, wide: bool) -> SqlType {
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
fn bindings(signature: &Signature, position: usize) -> BTreeMap<char, SqlType> {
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
pub fn instances(signature: &Signature) -> Vec<Vec<(SqlType, Shape)>> {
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

/// The row's own result type or, if it leaves that to the plan, the likely ones.
pub fn results(signature: &Signature, arguments: &[(SqlType, Shape)]) -> Vec<SqlType> {
    if let Some(result) = signature.apply(arguments, None) {
        return vec![result];
    }
    let types: Vec<_> = arguments.iter().map(|(each, _)| each.clone()).collect();
    let members = types.iter().flat_map(SqlType::members).cloned();
    let mut likely: Vec<_> = types.iter().cloned().chain(members.clone()).collect();
    likely.push(SqlType::Struct(types.clone()));
    likely.push(SqlType::Array(SqlType::Struct(members.collect()).into()));
    likely.push(of_pattern(&signature.result, &bindings(signature, 0), true));
    likely.retain(|result| signature.apply(arguments, Some(result)).is_some());
    likely
}
