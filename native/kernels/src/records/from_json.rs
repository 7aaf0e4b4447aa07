//! `from_json`.

use arrow::array::ArrayRef;
use halley_wire::RecordFormat;
use prost::Message;

use super::Records;
use crate::declare::*;
use crate::error::malformed;
use crate::strings::texts;

pub fn kernels() -> Vec<Kernel> {
    let rows = ["struct", "array", "map"].map(|result| {
        let signature = format!("(string, const binary) -> {result}");
        declining(&signature, format_of, run)
    });
    vec![kernel("from_json", rows)]
}

fn format_of(call: &Call) -> Result<(RecordFormat, SqlType)> {
    let format = RecordFormat::decode(call.constant(1, BINARY)?).map_err(malformed)?;
    Ok((format, call.result.clone()))
}

fn run((format, result): &(RecordFormat, SqlType), args: &Args) -> Result<ArrayRef> {
    let mut records = Records::new(format, result)?;
    let (text, valid) = (texts(args, 0), args.values[0].valid(args.rows));
    for row in 0..args.rows {
        if !valid.value(row) {
            records.push_null();
        } else if !records.push(text(row)) {
            args.decline(row);
            records.push_null();
        }
        if records.bytes() > args.batch_bytes {
            break;
        }
    }
    records.finish()
}
