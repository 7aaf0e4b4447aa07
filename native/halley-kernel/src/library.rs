//! Kernels, and the manifest of their signatures.

use std::collections::BTreeMap;
use std::ffi::CString;

use arrow::array::{ArrayRef, UInt32Array};
use arrow::compute::take;
use serde_json::{Value, json};

use crate::row::RowFunction;
use crate::types::Type;

/// It fails the task, whose message then names the kernel.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// Takes a number of rows, and for each argument that many values, or the one that all rows have.
type Run = dyn Fn(usize, &[ArrayRef]) -> Result<ArrayRef, Error> + Send + Sync;

/// A function of its arguments alone. Halley may call it on any thread, or not at all for a value
/// that it has seen.
pub struct Kernel {
    pub(crate) name: String,
    pub(crate) overloads: Vec<Overload>,
}

pub(crate) struct Overload {
    pub arguments: Vec<Type>,
    pub result: Type,
    pub run: Box<Run>,
}

impl Kernel {
    /// From a function for one row, whose own types are the signature. The result is null wherever
    /// an argument is, unless that is an `Option`.
    pub fn row<Signature, F: RowFunction<Signature>>(name: &str, function: F) -> Self {
        let (arguments, result) = F::types();
        Self::arrays(name, arguments, result, move |rows, arrays| {
            function.apply(rows, arrays)
        })
    }

    /// From a function of a number of rows and an array of that length for each argument. Each array,
    /// and the result, is of its [`Type::arrow`].
    pub fn arrays(
        name: &str,
        arguments: impl Into<Vec<Type>>,
        result: Type,
        function: impl Fn(usize, &[ArrayRef]) -> Result<ArrayRef, Error> + Send + Sync + 'static,
    ) -> Self {
        let run = move |rows, given: &[ArrayRef]| {
            let whole = given.iter().map(|array| match array.len() == rows {
                true => Ok(array.clone()),
                false => take(array, &UInt32Array::from_value(0, rows), None),
            });
            function(rows, &whole.collect::<Result<Vec<_>, _>>()?)
        };
        let overload = Overload {
            arguments: arguments.into(),
            result,
            run: Box::new(run),
        };
        Self {
            name: name.into(),
            overloads: vec![overload],
        }
    }
}

/// What [`library!`](crate::library!) declares.
pub struct Library {
    pub(crate) class: &'static str,
    pub(crate) crate_name: &'static str,
    /// In the manifest's order, by which a call names one.
    pub(crate) overloads: Vec<Overload>,
    /// Each kernel's own name, and its entry in the manifest.
    pub(crate) kernels: Vec<(String, Value)>,
    pub(crate) fingerprint: String,
    pub(crate) manifest: CString,
}

impl Library {
    /// Panics on a name that Java could not take, and on two overloads with the same arguments.
    pub fn new(
        class: &'static str,
        crate_name: &'static str,
        declared: impl IntoIterator<Item = Kernel>,
    ) -> Self {
        assert!(
            class.contains('.') && class.split('.').all(is_identifier),
            "`{class}` is not the name of a Java class in a package"
        );
        let mut by_name = BTreeMap::<String, Vec<Overload>>::new();
        for Kernel { name, overloads } in declared {
            assert!(
                is_identifier(&name) && name == name.to_lowercase(),
                "the kernel `{name}` needs a name of small letters, digits and underscores"
            );
            let known = by_name.entry(name.clone()).or_default();
            for overload in overloads {
                let arguments = &overload.arguments;
                assert!(
                    known.iter().all(|other| other.arguments != *arguments),
                    "the kernel `{name}` is declared twice for {arguments:?}"
                );
                known.push(overload);
            }
        }
        let describe = |(name, overloads): (&String, &Vec<Overload>)| {
            let rows: Vec<_> = overloads.iter().map(Overload::describe).collect();
            let entry = json!({"name": format!("{class}.{name}"), "kind": "scalar", "rows": rows});
            (name.clone(), entry)
        };
        let kernels: Vec<_> = by_name.iter().map(describe).collect();
        let entries: Value = kernels.iter().map(|(_, entry)| entry.clone()).collect();
        let fingerprint = format!("{:08x}", crc32fast::hash(entries.to_string().as_bytes()));
        let manifest = json!({"format": 1, "fingerprint": fingerprint, "kernels": entries});
        Self {
            class,
            crate_name,
            overloads: by_name.into_values().flatten().collect(),
            kernels,
            fingerprint,
            manifest: CString::new(manifest.to_string()).expect("JSON has no NUL"),
        }
    }
}

impl Overload {
    fn describe(&self) -> Value {
        let slot = |each: &Type| json!({"type": each.to_string(), "shape": "any"});
        json!({
            "variables": {},
            "arguments": self.arguments.iter().map(slot).collect::<Vec<_>>(),
            "repeated": [],
            "result": self.result.to_string(),
            "modes": ["legacy"],
        })
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .chars()
            .all(|each| each.is_ascii_alphanumeric() || each == '_')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "`twice` is declared twice for [Int]")]
    fn two_overloads_cannot_take_the_same_arguments() {
        let kernels = [
            Kernel::row("twice", |n: i32| n),
            Kernel::row("twice", |n: i64| n),
            Kernel::row("twice", |n: i32| i64::from(n)),
        ];
        Library::new("a.B", "b", kernels);
    }

    #[test]
    #[should_panic(expected = "needs a name")]
    fn a_name_cannot_become_code() {
        Library::new("a.B", "b", [Kernel::row("x\"; int y", |n: i32| n)]);
    }
}
