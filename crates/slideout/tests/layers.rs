//! Imports run one way.

use std::fs;
use std::path::Path;

/// Each may import those before it.
const LAYERS: [&str; 13] = [
    "model",
    "text",
    "rules",
    "search",
    "solvers",
    "check",
    "game",
    "format",
    "report",
    "route",
    "challenge",
    "generate",
    "render",
];

/// The code of a file or folder, without its comments and its tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

#[test]
fn no_module_imports_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&source.join("lib.rs"));
    let exports: Vec<Vec<&str>> =
        root.split("pub use ").skip(1).map(|line| names(line).collect()).collect();
    let rank = |module: &str| LAYERS.iter().position(|&layer| layer == module);
    let mut imports = 0;
    for path in fs::read_dir(&source).unwrap().map(|entry| entry.unwrap().path()) {
        let (module, code) = (path.file_stem().unwrap().to_str().unwrap(), code(&path));
        for import in code.split("crate::").skip(1) {
            let list = import.strip_prefix('{').and_then(|list| list.split('}').next());
            for name in
                names(list.unwrap_or(import)).take(if list.is_some() { usize::MAX } else { 1 })
            {
                let theirs = rank(
                    exports
                        .iter()
                        .find(|export| export.contains(&name))
                        .map_or(name, |export| export[0]),
                );
                assert!(theirs <= rank(module), "{module} imports {name}");
                imports += usize::from(theirs.is_some());
            }
        }
    }
    assert!(imports > LAYERS.len());
}
