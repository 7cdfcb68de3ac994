//! The source's floors depend one way. `docs/architecture.md` describes them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the bottom up.
const FLOORS: [&str; 6] = ["value", "graphics", "collide", "formats", "kit", "app"];

/// The one module that may name those that depend on it: it compiles them for both pixel types.
const BRIDGE: [&str; 2] = ["graphics", "pixel"];

type ModulePath = Vec<String>;

/// Each file under `folder`, by its module path, with its code.
fn read_modules(folder: &Path, parent: &[String], modules: &mut Vec<(ModulePath, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own_path = [parent, std::slice::from_ref(&name)].concat();
        if name == "tests" {
            continue;
        }
        if path.is_dir() {
            read_modules(&path, &own_path, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let code = code_of(&fs::read_to_string(&path).unwrap());
            modules.push((if name == "mod" { parent.to_vec() } else { own_path }, code));
        }
    }
}

/// `text` less its comments and unit tests. The `$crate` paths of a macro go too, since it expands
/// in a game's crate, which can name only what `lib.rs` exports.
fn code_of(text: &str) -> String {
    let (mut code, mut is_in_tests) = (String::new(), false);
    for line in text.lines() {
        match line {
            "mod tests {" => is_in_tests = true,
            _ if is_in_tests => is_in_tests = line != "}",
            _ => code = code + line.split("//").next().unwrap() + "\n",
        }
    }
    code.replace("$crate::", "")
}

/// Reads a path such as `a::{b, c::D}` from the start of `code`, and gives what follows it.
fn read_paths<'a>(code: &'a str, mut prefix: ModulePath, paths: &mut Vec<ModulePath>) -> &'a str {
    let code = code.trim_start();
    if let Some(mut rest) = code.strip_prefix('{') {
        loop {
            rest = read_paths(rest, prefix.clone(), paths);
            let (end, tail) = rest[rest.find([',', '}']).unwrap()..].split_at(1);
            rest = tail.trim_start();
            if end == "}" {
                return rest;
            }
            if let Some(rest) = rest.strip_prefix('}') {
                return rest;
            }
        }
    }
    let length = code.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(code.len());
    let (name, rest) = code.split_at(length);
    match name {
        "crate" => prefix.clear(),
        "super" => drop(prefix.pop()),
        "self" | "" => {}
        _ => prefix.push(name.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => read_paths(rest, prefix, paths),
        None => {
            paths.push(prefix);
            rest
        }
    }
}

/// Every path in `code` that starts with `crate` or `super`, made absolute.
fn imports(module: &[String], mut code: &str) -> Vec<ModulePath> {
    let mut paths = Vec::new();
    while let Some(start) = ["crate::", "super::"].iter().filter_map(|word| code.find(word)).min() {
        code = read_paths(&code[start..], module.to_vec(), &mut paths);
    }
    paths
}

fn floor_of(path: &[String]) -> Option<usize> {
    FLOORS.iter().position(|floor| path.first().is_some_and(|first| first == floor))
}

/// A sentence for each import that goes upward or through `lib.rs`, and for each module that a
/// circle of imports among its siblings leads back to.
fn faults(modules: &[(ModulePath, String)]) -> Vec<String> {
    let mut faults = Vec::new();
    let mut uses: BTreeMap<ModulePath, BTreeSet<ModulePath>> = BTreeMap::new();
    let is_module = |path: &[String]| modules.iter().any(|(module, _)| module == path);
    for (module, code) in
        modules.iter().filter(|(path, _)| *path != ["lib"] && *path != ["prelude"])
    {
        let name = module.join("::");
        let Some(floor) = floor_of(module) else {
            faults.push(format!("{name} is on no floor"));
            continue;
        };
        for import in imports(module, code) {
            match floor_of(&import) {
                None => faults.push(format!("{name} imports {} through lib.rs", import.join("::"))),
                Some(other) if other > floor => {
                    faults.push(format!("{name} imports upward: {}", import.join("::")));
                }
                Some(_) => {}
            }
            let shared = module.iter().zip(&import).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), import.get(..=shared))
                && is_module(to)
                && from != BRIDGE
            {
                uses.entry(from.to_vec()).or_default().insert(to.to_vec());
            }
        }
    }
    for (start, direct) in &uses {
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(direct));
        while let Some(next) = pending.pop() {
            if reached.insert(next) {
                pending.extend(uses.get(next).into_iter().flatten());
            }
        }
        if reached.contains(start) {
            faults.push(format!("{} is in a circle of imports", start.join("::")));
        }
    }
    faults
}

#[test]
fn no_module_imports_upward_or_in_a_circle() {
    let mut modules = Vec::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    for floor in FLOORS {
        assert!(modules.iter().any(|(path, _)| *path == [floor]), "{floor} was not read");
    }
    let faults = faults(&modules);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_kind_of_fault_is_found() {
    let module =
        |path: &str, code: &str| (path.split('/').map(String::from).collect(), code_of(code));
    let modules = [
        module("value/rng", "use crate::{value::math, app::{self as up}};"),
        module("value/math", "fn f(_: crate::Vec2) { super::super::formats::file::read() }"),
        module("collide/a", "use super::b::B;"),
        module("collide/b", "use crate::collide::{\n    a::A,\n};"),
        module("collide/c", "mod tests {\n    use crate::Rng;\n}\nuse crate::app; // crate::App"),
        module("app/assets", "macro_rules! assets { () => { $crate::Assets::new() } }"),
        module("stray", ""),
    ];
    let expected = [
        "value::rng imports upward: app",
        "value::math imports Vec2 through lib.rs",
        "value::math imports upward: formats::file::read",
        "collide::c imports upward: app",
        "stray is on no floor",
        "collide::a is in a circle of imports",
        "collide::b is in a circle of imports",
    ];
    assert_eq!(faults(&modules), expected);
}
