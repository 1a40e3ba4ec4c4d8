//! `lib.rs` declares the layers in order, and each may name only those before it. Within a
//! layer, no two files import each other.

use std::fs;
use std::path::{Path, PathBuf};

/// Each path that a file, or any file in a folder, takes from the crate's root: its first name.
fn roots_named_in(path: &Path, depth: usize) -> Vec<(String, String)> {
    if let Ok(entries) = fs::read_dir(path) {
        let inner = entries.map(|entry| roots_named_in(&entry.unwrap().path(), depth + 1));
        return inner.flatten().collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let place = path.display().to_string();
    assert!(!text.contains("crate::{"), "{place} groups several layers");
    let depth = depth - usize::from(path.ends_with("mod.rs"));
    let code = text.split("mod tests {").next().unwrap_or_default();
    assert!(
        !code.contains(&"super::".repeat(depth)),
        "{place} leaves its layer by `super`"
    );
    let first_name = |rest: &str| {
        let name = rest
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next();
        (place.clone(), name.unwrap_or_default().to_owned())
    };
    text.split("crate::").skip(1).map(first_name).collect()
}

#[test]
fn imports_run_one_way_through_the_layers() {
    check("decode/src", "batch");
    check("src", "connection");
}

fn check(folder: &str, known_layer: &str) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let layers: Vec<&str> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "))
        .filter_map(|rest| rest.strip_suffix(';'))
        .collect();
    assert!(layers.contains(&known_layer), "{layers:?}");
    let mut backwards = Vec::new();
    for (at, layer) in layers.iter().enumerate() {
        let named = [layer.to_string(), format!("{layer}.rs")]
            .map(|name| roots_named_in(&source.join(name), 1))
            .concat();
        let is_later = |(_, name): &(String, String)| layers[at + 1..].contains(&name.as_str());
        backwards.extend(named.into_iter().filter(is_later));
    }
    assert_eq!(backwards, []);
}

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                source_files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.split("mod tests {")
        .next()
        .unwrap_or_default()
        .to_owned()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// The files of its folder that `file` names in a `use`, by their own names or their items'.
fn siblings_used_by(file: &Path, siblings: &[PathBuf]) -> Vec<PathBuf> {
    let code = code_of(file);
    let paths = code
        .split("\nuse ")
        .skip(1)
        .filter_map(|rest| rest.split(';').next());
    // What a folder's own file takes from the others has no `super`.
    let is_root = file.ends_with("mod.rs") || file.ends_with("lib.rs");
    let own = paths.filter_map(|path| {
        if is_root {
            Some(path)
        } else {
            path.strip_prefix("super::")
        }
    });
    let names: Vec<_> = own
        .flat_map(|path| match path.split_once("::") {
            Some((module, _)) if !path.starts_with('{') => vec![module],
            _ => words(path).collect(),
        })
        .collect();
    let is_named = |sibling: &&PathBuf| {
        let code = code_of(sibling);
        let items = code
            .lines()
            .filter(|line| !line.starts_with([' ', '/']))
            .filter_map(|line| {
                let mut rest = words(line).skip_while(|word| {
                    !["struct", "enum", "fn", "const", "type", "trait"].contains(word)
                });
                rest.nth(1)
            });
        let stem = sibling.file_stem().unwrap().to_str();
        items.chain(stem).any(|item| names.contains(&item))
    };
    siblings
        .iter()
        .filter(|sibling| *sibling != file)
        .filter(is_named)
        .cloned()
        .collect()
}

#[test]
fn no_two_files_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = [
        source_files(&root.join("src")),
        source_files(&root.join("decode/src")),
    ]
    .concat();
    files.retain(|file| !file.ends_with("tests.rs"));
    let uses = |file: &PathBuf| {
        let siblings = Vec::from_iter(
            files
                .iter()
                .filter(|other| other.parent() == file.parent())
                .cloned(),
        );
        let used = siblings_used_by(file, &siblings).into_iter();
        used.map(|used| (file.clone(), used)).collect::<Vec<_>>()
    };
    let edges: Vec<_> = files.iter().flat_map(uses).collect();
    assert!(edges.len() > files.len(), "{edges:?}");
    let mutual = edges
        .iter()
        .filter(|(a, b)| a < b && edges.contains(&(b.clone(), a.clone())));
    assert_eq!(Vec::from_iter(mutual), [] as [&(PathBuf, PathBuf); 0]);
}
