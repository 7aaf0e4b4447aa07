//! All kernels by name, and the choice of a row for a call.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use arrow::array::ArrayRef;

use crate::declare::signature::Shape;
use crate::declare::{Binder, Call, Function, Kind, Mode, Row};
use crate::error::{Error, Result, malformed};
use crate::{SqlType, outside};

pub(crate) static KERNELS: LazyLock<BTreeMap<&str, Vec<Row>>> = LazyLock::new(|| {
    let mut kernels = BTreeMap::<_, Vec<Row>>::new();
    for kernel in crate::families().into_iter().flatten() {
        let rows = kernels.entry(kernel.name).or_default();
        rows.extend(kernel.rows);
        let one_kind = rows
            .first()
            .is_some_and(|first| rows.iter().all(|row| row.kind == first.kind));
        assert!(
            one_kind,
            "kernel {} needs rows, all of one kind",
            kernel.name
        );
        let needs_names = rows.iter().any(|row| row.signature.needs_names());
        assert!(
            !needs_names,
            "kernel {} needs names for its parameters",
            kernel.name
        );
    }
    kernels
});

/// A call, and the row that takes it.
pub struct Resolved {
    pub call: Call,
    pub(crate) row: &'static Row,
}

/// Finds the row for a call whose arguments have exactly these types: nothing is coerced.
///
/// `constants` gives the leading arguments' values where they are constant, and may be empty.
/// `result` is needed where the row leaves the exact type to the plan.
pub fn resolve(
    kind: Kind,
    name: &str,
    arguments: &[SqlType],
    constants: &[Option<ArrayRef>],
    mode: Mode,
    result: Option<&SqlType>,
) -> Result<Resolved> {
    let mut constants = constants.to_vec();
    constants.resize(arguments.len(), None);
    let shapes = constants
        .iter()
        .map(|each| each.as_ref().map_or(Shape::Any, |_| Shape::Constant));
    let arguments: Vec<_> = arguments.iter().cloned().zip(shapes).collect();
    resolve_shapes(kind, name, &arguments, constants, mode, result)
}

pub(crate) fn resolve_shapes(
    kind: Kind,
    name: &str,
    arguments: &[(SqlType, Shape)],
    constants: Vec<Option<ArrayRef>>,
    mode: Mode,
    planned: Option<&SqlType>,
) -> Result<Resolved> {
    let own = KERNELS.get(name).map(Vec::as_slice);
    let rows = own.or_else(|| outside::rows(name)).into_iter().flatten();
    let found = rows.filter(|row| row.kind == kind).find_map(|row| {
        let call = row.take(arguments, &constants, mode, planned)?;
        Some(Resolved { call, row })
    });
    found.ok_or_else(|| {
        let types: Vec<_> = arguments.iter().map(|(each, _)| each.to_string()).collect();
        let result = planned.map_or(String::new(), |planned| format!(" -> {planned}"));
        let (kind, mode) = (format!("{kind:?}").to_lowercase(), mode.as_str_name());
        Error::NoRow(format!(
            "no {kind} kernel takes {name}({}){result} in {mode} mode",
            types.join(", ")
        ))
    })
}

impl Resolved {
    /// What the row's author passed to [`Row::new`].
    pub fn implementation<T: Any>(&self) -> Result<&'static T> {
        let found = self.row.implementation.downcast_ref();
        found.ok_or_else(|| malformed(format!("the kernel is no {}", std::any::type_name::<T>())))
    }

    /// Sets a scalar kernel up.
    pub fn function(&self) -> Result<Function> {
        let mut function = self.implementation::<Binder>()?(&self.call)?;
        function.can_fail &= !self.row.infallible;
        Ok(function)
    }
}
