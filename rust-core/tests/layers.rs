//! `lib.rs` declares the layers in order, and each may name only those before it.

use std::fs;
use std::path::Path;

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
