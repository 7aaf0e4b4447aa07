//! The generator `json_tuple`, which makes one row of a JSON object's fields.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BinaryViewBuilder, ListArray, StructArray};
use arrow::buffer::OffsetBuffer;
use arrow::datatypes::DataType;

use super::batch::texts;
use super::json::write_value;
use super::json_reader::{Reader, Token};
use super::utf8;
use crate::declare::*;
use crate::{item_field, struct_fields};

pub(super) fn kernels() -> Vec<Kernel> {
    type Generator = fn(&Call, &Args) -> Result<ArrayRef>;
    let row = Row::new::<Generator>(
        Kind::Generator,
        "(string, string, [string]...) -> array",
        json_tuple,
    );
    vec![kernel(
        "json_tuple",
        [row.only_if(
            "the result holds structs with a string for each name",
            |call| call.gives_rows_of(&call.arguments[1..]),
        )],
    )]
}

/// A document that is null, malformed or no object gives a row of nulls.
fn json_tuple(_: &Call, args: &Args) -> Result<ArrayRef> {
    let argument = |position: usize| {
        let (text, valid) = (
            texts(args, position),
            args.values[position].valid(args.rows),
        );
        move |row| valid.value(row).then(|| utf8::decode(text(row)))
    };
    let document = argument(0);
    let name_columns: Vec<_> = (1..args.values.len()).map(argument).collect();
    let mut columns: Vec<_> = name_columns
        .iter()
        .map(|_| BinaryViewBuilder::with_capacity(args.rows))
        .collect();
    let (mut names, mut values, mut spans) = (Vec::new(), Vec::new(), vec![None; columns.len()]);
    for row in 0..args.rows {
        names.clear();
        names.extend(name_columns.iter().map(|name| name(row)));
        values.clear();
        let read =
            document(row).and_then(|document| select(&document, &names, &mut values, &mut spans));
        for (column, span) in columns.iter_mut().zip(&mut spans) {
            column.append_option(read.and(span.take()).map(|span| &values[span]));
        }
    }
    let fields = struct_fields(columns.iter().map(|_| DataType::BinaryView));
    let columns = columns
        .iter_mut()
        .map(|column| Arc::new(column.finish()) as ArrayRef);
    let rows = StructArray::try_new(fields, columns.collect(), None)?;
    let offsets = OffsetBuffer::from_repeated_length(1, args.rows);
    Ok(Arc::new(ListArray::try_new(
        item_field(rows.data_type().clone()),
        offsets,
        Arc::new(rows),
        None,
    )?))
}

/// Writes the wanted fields to `values`, and notes where each is. Of the fields with one name, the
/// last that is not null counts.
fn select(
    document: &str,
    names: &[Option<Cow<str>>],
    values: &mut Vec<u8>,
    spans: &mut [Option<Range<usize>>],
) -> Option<()> {
    let mut reader = Reader::new(document);
    matches!(reader.token()?, Token::Object).then_some(())?;
    reader.fields(|reader, name| {
        let is_wanted =
            |wanted: &Option<Cow<str>>| wanted.as_ref().is_some_and(|wanted| name.is(wanted));
        let token = reader.token()?;
        if matches!(token, Token::Word("null")) || !names.iter().any(is_wanted) {
            return reader.skip_rest(&token);
        }
        let start = values.len();
        write_value(reader, token, values)?;
        for (span, _) in spans
            .iter_mut()
            .zip(names)
            .filter(|(_, wanted)| is_wanted(wanted))
        {
            *span = Some(start..values.len());
        }
        Some(())
    })
}

#[cfg(test)]
mod tests {
    use arrow::array::{AsArray, BinaryViewArray};

    use super::*;

    #[test]
    fn every_document_makes_one_row() {
        let column = |values: &[Option<&str>]| -> ArrayRef {
            Arc::new(
                values
                    .iter()
                    .map(|value| value.map(str::as_bytes))
                    .collect::<BinaryViewArray>(),
            )
        };
        let documents = [
            Some(r#"{"a": 1, "b": [1.50], "a": "x", "a": null}"#),
            Some(r#"{"a": 1,"#),
            Some("{}"),
            None,
        ];
        let name = |name| Datum::Scalar(column(&[name]));
        let values = [
            Datum::Array(column(&documents)),
            name(Some("a")),
            name(None),
            name(Some("b")),
            name(Some("a")),
        ];
        let result = SqlType::Array(SqlType::Struct(vec![SqlType::String; 4]).into());
        let types = vec![SqlType::String; 5];
        let resolved = crate::resolve(
            Kind::Generator,
            "json_tuple",
            &types,
            &[],
            Mode::Legacy,
            Some(&result),
        );
        let lists = json_tuple(&resolved.unwrap().call, &Args::new(4, &values)).unwrap();
        assert_eq!(lists.data_type(), &result.arrow());
        let expected = [Some("x"), None, Some("[1.5]"), Some("x")]
            .map(|first| column(&[first, None, None, None]));
        assert_eq!(
            lists.as_list::<i32>().values().as_struct().columns(),
            expected
        );
    }
}
