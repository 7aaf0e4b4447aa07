//! The kernels' signatures, as the annotation processor reads them.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::declare::Row;
use crate::declare::signature::Parameter;
use crate::registry::KERNELS;

const FORMAT: u32 = 1;

/// The text of `dev/halley/tables/kernels.json`.
pub fn manifest_json() -> String {
    let kernels = kernels();
    let fingerprint = digest(&kernels);
    format!(
        "{{\"format\":{FORMAT},\"fingerprint\":\"{fingerprint}\",\"kernels\":[\n{kernels}\n]}}\n"
    )
}

/// Changes whenever a signature does.
pub fn fingerprint() -> String {
    digest(&kernels())
}

pub fn kernel_names() -> impl Iterator<Item = &'static str> {
    KERNELS.keys().copied()
}

/// The kernels with a row that may leave values to Spark.
pub fn declining_kernels() -> impl Iterator<Item = &'static str> {
    kernel_names().filter(|name| KERNELS[name].iter().any(|row| row.declines))
}

fn digest(text: &str) -> String {
    Sha256::digest(text)[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// One kernel on each line.
fn kernels() -> String {
    let lines = KERNELS.iter().map(|(name, rows)| {
        let described: Vec<_> = rows.iter().map(row).collect();
        json!({"name": name, "kind": rows[0].kind, "rows": described}).to_string()
    });
    lines.collect::<Vec<_>>().join(",\n")
}

fn row(row: &Row) -> Value {
    let modes = row
        .modes
        .iter()
        .map(|mode| mode.as_str_name().to_lowercase());
    let mut described = json!({
    "variables": row.signature.variables,
            "arguments": parameters(&row.signature.arguments),
            "repeated": parameters(&row.signature.repeated),
            "result": row.signature.result.to_string(),
            "modes": modes.collect::<Vec<_>>(),
    });
    if let Some(proviso) = row.proviso {
        described["only_if"] = proviso.text.into();
    }
    described
}

fn parameters(parameters: &[Parameter]) -> Value {
    let describe = |each: &Parameter| {
        let mut described = json!({"type": each.pattern.to_string(), "shape": each.shape});
        for (key, value) in [("name", each.name), ("encoding", each.encoding)] {
            if let Some(value) = value {
                described[key] = value.into();
            }
        }
        described
    };
    parameters.iter().map(describe).collect()
}
