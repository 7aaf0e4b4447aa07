//! Kernels from an author's own library, which `halley-kernel` has built.
//!
//! A kernel's name starts with that of the library's Java class, so it is never one of Halley's.

mod call;

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char};
use std::sync::{PoisonError, RwLock};

use libloading::Library;
use serde::Deserialize;

use self::call::{Entry, Overload};
use crate::declare::signature::Signature;
use crate::declare::{Function, Row, bound};
use crate::{Result, exec_err, exec_error};

const INTERFACE: u32 = 1;

static KERNELS: RwLock<BTreeMap<String, &'static [Row]>> = RwLock::new(BTreeMap::new());

#[derive(Deserialize)]
struct Manifest {
    fingerprint: String,
    kernels: Vec<Kernel>,
}

#[derive(Deserialize)]
struct Kernel {
    name: String,
    rows: Vec<Described>,
}

#[derive(Deserialize)]
struct Described {
    arguments: Vec<Slot>,
    result: String,
}

#[derive(Deserialize)]
struct Slot {
    r#type: String,
}

pub(crate) fn rows(name: &str) -> Option<&'static [Row]> {
    let kernels = KERNELS.read().unwrap_or_else(PoisonError::into_inner);
    kernels.get(name).copied()
}

/// Adds the kernels of the library for a Java class, for good, and returns its manifest.
pub fn load_library(path: &str, class: &str, fingerprint: &str) -> Result<String> {
    // SAFETY: the user put the library on the class path, and so trusts it as much as any jar.
    let (entry, text) = unsafe { open(path) }?;
    let manifest: Manifest = serde_json::from_str(&text)
        .map_err(|error| exec_error!("its manifest is damaged: {error}"))?;
    let is_own = |kernel: &Kernel| kernel.name.rsplit_once('.').unzip().0 == Some(class);
    if manifest.fingerprint != fingerprint || !manifest.kernels.iter().all(is_own) {
        let found = manifest.fingerprint;
        return exec_err!(
            "it has the fingerprint {found}, and the jar was built for {fingerprint}"
        );
    }
    let (mut loaded, mut number) = (BTreeMap::new(), 0);
    for Kernel { name, rows } in manifest.kernels {
        let mut own = Vec::new();
        for row in rows {
            own.push(bind(&row, Overload::new(entry, number, &name))?);
            number += 1;
        }
        loaded.insert(name, &*own.leak());
    }
    let mut kernels = KERNELS.write().unwrap_or_else(PoisonError::into_inner);
    kernels.append(&mut loaded);
    Ok(text)
}

/// The library's entry point and its manifest. It is never closed, since arrays may point into it.
unsafe fn open(path: &str) -> Result<(Entry, String)> {
    let unreadable = |error: libloading::Error| {
        let cause = std::error::Error::source(&error).unwrap_or(&error);
        exec_error!("it cannot be loaded: {cause}")
    };
    // SAFETY: the caller's promise. The other symbols have these types once the version is known.
    unsafe {
        let library = Box::leak(Box::new(Library::new(path).map_err(unreadable)?));
        let version = library.get::<extern "C" fn() -> u32>("halley_interface");
        let version = version.map_err(unreadable)?();
        if version != INTERFACE {
            return exec_err!("it has version {version} of the interface, and Halley {INTERFACE}");
        }
        let manifest = library.get::<extern "C" fn() -> *const c_char>("halley_manifest");
        let manifest = manifest.map_err(unreadable)?();
        if manifest.is_null() {
            return exec_err!("it panicked as it declared its kernels");
        }
        let entry = *library.get::<Entry>("halley_call").map_err(unreadable)?;
        Ok((entry, CStr::from_ptr(manifest).to_string_lossy().into()))
    }
}

fn bind(row: &Described, overload: Overload) -> Result<Row> {
    let arguments: Vec<_> = row.arguments.iter().map(|slot| &*slot.r#type).collect();
    let signature = format!("({}) -> {}", arguments.join(", "), row.result);
    Signature::try_parse(&signature)
        .ok_or_else(|| exec_error!("this Halley does not know the types in {signature}"))?;
    Ok(bound(&signature, move |call| {
        let (overload, call) = (overload.clone(), call.clone());
        Ok(Function::new(move |args| overload.run(&call, args)))
    }))
}
