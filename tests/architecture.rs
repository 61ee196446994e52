//! The rules of `docs/architecture.md` that the compiler does not enforce.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;
use syn::{Item, UseTree, Visibility};

/// A module's path from its crate's root.
type Module = Vec<String>;

/// A `use` item, as the name that it gives and the path that it follows.
struct Import {
    name: String,
    path: Vec<String>,
    is_reexport: bool,
}

type Imports = BTreeMap<Module, Vec<Import>>;

fn leaves(tree: &UseTree, above: &[String]) -> Vec<(String, Vec<String>)> {
    let below = |name: &syn::Ident| [above, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &below(&path.ident)),
        UseTree::Group(group) => group.items.iter().flat_map(|it| leaves(it, above)).collect(),
        UseTree::Name(name) => vec![(name.ident.to_string(), below(&name.ident))],
        UseTree::Rename(name) => vec![(name.rename.to_string(), below(&name.ident))],
        UseTree::Glob(_) => vec![("*".to_owned(), above.to_vec())],
    }
}

/// Collects the paths that are written out in the code, such as `super::a::B`.
struct Paths(Vec<Import>);

impl Visit<'_> for Paths {
    fn visit_path(&mut self, path: &syn::Path) {
        let names: Vec<String> = path.segments.iter().map(|it| it.ident.to_string()).collect();
        if names.len() > 1 {
            self.0.push(Import { name: String::new(), path: names, is_reexport: false });
        }
        syn::visit::visit_path(self, path);
    }
}

fn read(file: &Path, module: Module, all: &mut Imports) {
    let syntax = syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap();
    let mut paths = Paths(Vec::new());
    paths.visit_file(&syntax);
    let mut imports = paths.0;
    for item in syntax.items {
        match item {
            Item::Use(item) => {
                let is_reexport = !matches!(item.vis, Visibility::Inherited);
                let import = |(name, path)| Import { name, path, is_reexport };
                imports.extend(leaves(&item.tree, &[]).into_iter().map(import));
            }
            Item::Mod(child) if child.content.is_none() => {
                let name = child.ident.to_string();
                let flat = file.with_file_name(format!("{name}.rs"));
                let file =
                    if flat.exists() { flat } else { flat.with_extension("").join("mod.rs") };
                read(&file, [&module[..], &[name]].concat(), all);
            }
            _ => {}
        }
    }
    all.insert(module, imports);
}

/// The module that defines what `path` names in `from`, unless that is in another crate.
fn definition(all: &Imports, from: &Module, path: &[String]) -> Option<Module> {
    let mut at = from.clone();
    for (index, name) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if all.contains_key(&child) => at = child,
            _ if index == 0 => return None,
            _ => {
                return match all[&at].iter().find(|import| import.name == *name) {
                    Some(import) => definition(all, &at, &import.path),
                    None => Some(at),
                };
            }
        }
    }
    Some(at)
}

/// The modules of a crate that lie on a circle of imports. A folder counts as one module to those
/// outside it, and its own `mod.rs` as one more module to those inside.
fn circles(all: &Imports) -> Vec<(String, String)> {
    let mut edges = BTreeSet::new();
    for (from, imports) in all {
        let used = imports.iter().filter(|import| !import.is_reexport);
        for to in used.filter_map(|import| definition(all, from, &import.path)) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let name = |module: &Module| match module.get(..=shared) {
                Some(sibling) => sibling.join("/"),
                None => module.join("/") + "/mod.rs",
            };
            edges.extend((to != *from).then(|| (name(from), name(&to))));
        }
    }
    // An edge on a circle has one before it and one after it.
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|it| it.1 == *from) && before.iter().any(|it| it.0 == *to)
        });
        if edges == before {
            return edges.into_iter().collect();
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut found = Vec::new();
    for folder in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap() {
        let (folder, mut all) = (folder.unwrap(), Imports::new());
        read(&folder.path().join("src/lib.rs"), Vec::new(), &mut all);
        let describe =
            |(from, to)| format!("{}: {from} imports {to}", folder.file_name().display());
        found.extend(circles(&all).into_iter().map(describe));
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn a_circle_through_a_reexport_is_found() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
        ("a.rs", "use super::b::B;"),
        ("b.rs", "use crate::{A, c};"),
        ("c.rs", "use std::fmt;"),
    ] {
        std::fs::write(folder.path().join(file), text).unwrap();
    }
    let mut all = Imports::new();
    read(&folder.path().join("lib.rs"), Vec::new(), &mut all);
    assert_eq!(circles(&all), [("a".into(), "b".into()), ("b".into(), "a".into())]);
}
