//! Holds the engine's layers: a file uses only what lies below it, and no files form a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;
use syn::{Item, UseTree};

/// From the bottom up. Operators are one layer, and none may use another.
const LAYERS: [&str; 11] = [
    "hashing",
    "task",
    "boundary",
    "writing",
    "stream",
    "blocks",
    "spill",
    "sorting",
    "operators",
    "plan",
    "execution",
];

/// A file, by its module's path.
type Module = Vec<String>;

#[test]
fn a_file_uses_only_lower_layers_and_its_own_operator() {
    let layer = |module: &Module| {
        LAYERS
            .iter()
            .position(|&name| name == module[0])
            .unwrap_or_else(|| panic!("{module:?} is in no layer"))
    };
    for (user, used) in uses() {
        for other in used {
            let is_sibling =
                other[0] == "operators" && user[0] == "operators" && user.get(1) != other.get(1);
            assert!(
                layer(&other) <= layer(&user) && !is_sibling,
                "{user:?} uses {other:?}"
            );
        }
    }
}

#[test]
fn no_files_form_a_circle() {
    let mut left = uses();
    assert!(
        left.values().flatten().count() > 200,
        "the uses were not found"
    );
    while let Some(free) = left
        .iter()
        .find(|(_, used)| used.iter().all(|other| !left.contains_key(other)))
    {
        let free = free.0.clone();
        left.remove(&free);
    }
    assert!(
        left.is_empty(),
        "these are in a circle, or use one: {:?}",
        left.keys()
    );
}

/// The files that each file names, tests apart.
fn uses() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut files = BTreeMap::new();
    collect(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &[],
        &mut files,
    );
    let resolve = |from: &Module, path: &[String]| {
        let mut module = from.clone();
        for step in path {
            match step.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                name => module.push(name.into()),
            }
        }
        (1..=module.len())
            .rev()
            .map(|length| module[..length].to_vec())
            .find(|each| files.contains_key(each))
    };
    let used = |(module, paths): (&Module, &Paths)| {
        let all = paths.0.iter().filter_map(|path| resolve(module, path));
        (
            module.clone(),
            all.filter(|other| other != module).collect(),
        )
    };
    files.iter().map(used).collect()
}

fn collect(folder: &Path, parent: &[String], files: &mut BTreeMap<Module, Paths>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.to_vec();
        module.extend((name != "mod").then(|| name.into()));
        if path.is_dir() {
            collect(&path, &module, files);
        } else if !["lib", "key_probe", "tests", "test_task"].contains(&name) {
            let mut paths = Paths::default();
            let file = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap();
            let items = file
                .items
                .iter()
                .filter(|item| !matches!(item, Item::Mod(_)));
            items.for_each(|item| paths.visit_item(item));
            files.insert(module, paths);
        }
    }
}

#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add(&mut self, tree: &UseTree, before: &[String]) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(step) => self.add(&step.tree, &with(&step.ident)),
            UseTree::Name(last) => self.0.push(with(&last.ident)),
            UseTree::Rename(last) => self.0.push(with(&last.ident)),
            UseTree::Glob(_) => self.0.push(before.to_vec()),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add(tree, before)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(&item.tree, &[]);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(
                path.segments
                    .iter()
                    .map(|step| step.ident.to_string())
                    .collect(),
            );
        }
        syn::visit::visit_path(self, path);
    }
}
