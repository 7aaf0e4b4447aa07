//! Sample calls of a row, with constants that its set-up takes.

use arrow::array::ArrayRef;
use halley_wire::value::Kind;
use halley_wire::{RecordFormat, Value, Values, record_format};
use prost::Message;

use crate::declare::signature::{Parameter, Shape};
use crate::declare::{Mode, Row};
use crate::samples::{ROWS, bindings, column, of_pattern, value};
use crate::{Resolved, SqlType, array_of};

pub struct Sample {
    pub resolved: Resolved,
    pub shapes: Vec<Shape>,
    pub columns: Vec<ArrayRef>,
}

/// One call for each likely result type that the row takes.
pub fn calls(
    kernel: &str,
    row: &'static Row,
    arguments: &[(SqlType, Shape)],
    mode: Mode,
) -> Vec<Sample> {
    let parameters = row
        .signature
        .parameters(arguments.len())
        .expect("a sample has the row's arity");
    let constants: Vec<_> = parameters
        .zip(arguments)
        .map(|(parameter, (each, shape))| {
            (*shape == Shape::Constant).then(|| constant(kernel, parameter, each))
        })
        .collect();
    let columns: Vec<_> = arguments
        .iter()
        .enumerate()
        .map(|(position, (each, _))| argument(kernel, each, position))
        .collect();
    let sample = |result: SqlType| {
        let call = row.take(arguments, &constants, mode, Some(&result))?;
        Some(Sample {
            resolved: Resolved { call, row },
            shapes: arguments.iter().map(|(_, shape)| *shape).collect(),
            columns: columns.clone(),
        })
    };
    results(row, arguments)
        .into_iter()
        .filter_map(sample)
        .collect()
}

fn constant(kernel: &str, parameter: &Parameter, sql_type: &SqlType) -> ArrayRef {
    let longs = |longs: &[i64]| {
        longs
            .iter()
            .flat_map(|each| each.to_be_bytes())
            .collect::<Vec<_>>()
    };
    let doubles = |doubles: &[f64]| {
        doubles
            .iter()
            .flat_map(|each| each.to_be_bytes())
            .collect::<Vec<_>>()
    };
    let bytes = |bytes: &[u8]| Kind::Bytes(bytes.to_vec());
    let kind = match (kernel, parameter.encoding.unwrap_or(sql_type.token())) {
        (_, "zone") => bytes(&longs(&[i64::MAX, 3600, 50, 7200])),
        (_, "regex") => bytes(b"([a-z]+)"),
        ("approx_count_distinct", "doubles") => bytes(&doubles(&[10.0, 11.0, 12.0, 1.0, 2.0])),
        (_, "doubles") => bytes(&doubles(&[0.5])),
        ("mask", "texts") => bytes(b"X\xffx\xffn\xff\xff"),
        (_, "texts") => bytes(b".a\xff"),
        ("approx_count_distinct", "int") => Kind::Integer(4),
        ("bloom_filter_agg" | "percentile_approx", "long") => Kind::Integer(1000),
        ("date_format" | "from_unix_time" | "parse_timestamp" | "unix_timestamp", "string") => {
            bytes(b"yyyy-MM-dd")
        }
        ("format_string", "string") => bytes(b"%5d, %x"),
        ("from_json", "binary") => bytes(
            &RecordFormat {
                names: Some(Default::default()),
                most_bytes: 100,
                zone: longs(&[i64::MAX, 0]),
                syntax: Some(record_format::Syntax::Json(Default::default())),
                ..Default::default()
            }
            .encode_to_vec(),
        ),
        ("url_part", "string") => bytes(b"QUERY"),
        _ => return column(sql_type, 0).slice(0, 1),
    };
    array_of(&[&Value { kind: Some(kind) }], sql_type).expect("a sample fits its type")
}

/// Two kernels are only ever given values that their serde has built.
fn argument(kernel: &str, sql_type: &SqlType, position: usize) -> ArrayRef {
    const BLOOM_FILTER: &[u8] = b"\0\0\0\x01\0\0\0\x01\0\0\0\x01any bits";
    let kind = |row| match (kernel, sql_type) {
        ("create_struct", SqlType::Array(field)) => Some(Kind::Members(Values {
            values: vec![value(field, row + position)],
        })),
        ("might_contain", SqlType::Binary) => Some(Kind::Bytes(BLOOM_FILTER.into())),
        ("percentile", _) if position == 1 => Some(Kind::Integer(row as i64)),
        _ => None,
    };
    if kind(0).is_none() {
        return column(sql_type, position);
    }
    let values: Vec<_> = (0..ROWS).map(|row| Value { kind: kind(row) }).collect();
    array_of(&values.iter().collect::<Vec<_>>(), sql_type).expect("a sample fits its type")
}

/// The row's own result type or, if it leaves that to the plan, right and wrong guesses.
fn results(row: &Row, arguments: &[(SqlType, Shape)]) -> Vec<SqlType> {
    use SqlType::{Array, Double, Int, Struct};
    if let Some(result) = row.signature.apply(arguments, None) {
        return vec![result];
    }
    let types: Vec<_> = arguments.iter().map(|(each, _)| each.clone()).collect();
    let members: Vec<_> = types.iter().flat_map(SqlType::members).cloned().collect();
    let decimals = [(8, 6), (17, 2), (34, 2), (38, 0), (38, 1), (38, 2), (38, 4)]
        .map(|(precision, scale)| SqlType::decimal(precision, scale));
    let structs = [
        &members,
        &[&[Int], &members[..]].concat(),
        types.get(1..).unwrap_or_default(),
    ]
    .map(|fields| Struct(fields.to_vec()));
    let own = of_pattern(&row.signature.result, &bindings(&row.signature, 0), true);
    let guesses = [
        &types[..],
        &members,
        &decimals,
        &structs,
        &[own, Int, Double],
    ]
    .concat();
    guesses
        .into_iter()
        .flat_map(|each| [Array(each.clone().into()), each])
        .collect()
}
