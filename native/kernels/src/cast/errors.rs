//! The errors of casts in ANSI mode.

use crate::declare::*;

/// `value` is written as a SQL literal.
#[cold]
pub fn overflow(value: String, from: &SqlType, to: &SqlType) -> Error {
    between(
        SparkError::arithmetic("CAST_OVERFLOW").with("value", value),
        from,
        to,
    )
}

/// `class` differs by target: Spark has one exception for numbers, and others for booleans and dates.
#[cold]
pub fn invalid_input(class: &'static str, text: &[u8], to: &SqlType) -> Error {
    let escaped = String::from_utf8_lossy(text)
        .replace('\\', "\\\\")
        .replace('\'', "\\'");
    let error =
        SparkError::new(class, "CAST_INVALID_INPUT").with("expression", format!("'{escaped}'"));
    between(error, &SqlType::String, to)
}

fn between(error: SparkError, from: &SqlType, to: &SqlType) -> Error {
    let error = error
        .with("sourceType", quoted(from))
        .with("targetType", quoted(to));
    error.with_ansi_setting("ansiConfig").into()
}

fn quoted(sql_type: &SqlType) -> String {
    let name = match sql_type {
        SqlType::Byte => "tinyint".into(),
        SqlType::Short => "smallint".into(),
        SqlType::Long => "bigint".into(),
        other => other.to_string(),
    };
    format!("\"{}\"", name.to_uppercase())
}
