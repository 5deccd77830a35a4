//! Imports run one way.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each may import those before it.
const LAYERS: [&str; 14] = [
    "model",
    "text",
    "rules",
    "search",
    "solvers",
    "game",
    "format",
    "check",
    "explore",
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

/// The modules that a file or folder imports, as paths from the crate's root.
fn imports(path: &Path, module: &[String]) -> Vec<Vec<String>> {
    if path.is_dir() {
        return children(path, module)
            .iter()
            .flat_map(|(path, module)| imports(path, module))
            .collect();
    }
    let code = code(path);
    let import = |statement: &str| -> Vec<Vec<String>> {
        let (mut base, mut rest) = (module.to_vec(), statement.split(';').next().unwrap());
        if let Some(absolute) = rest.strip_prefix("crate::") {
            (base, rest) = (Vec::new(), absolute);
        }
        while let Some(above) = rest.strip_prefix("super::") {
            (base, rest) = (base[..base.len() - 1].to_vec(), above);
        }
        let (stem, list) = rest.split_once('{').unwrap_or((rest, "*"));
        let item = |item: &str| {
            base.iter().cloned().chain(names(stem).chain(names(item)).map(String::from)).collect()
        };
        list.split(',').map(item).collect()
    };
    code.split("use ").skip(1).flat_map(import).collect()
}

/// The entries of a folder but for its tests, each with the path of its module.
fn children(folder: &Path, module: &[String]) -> Vec<(PathBuf, Vec<String>)> {
    let child = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let is_root = ["mod", "lib", "main"].contains(&name.as_str());
        (path, module.iter().cloned().chain((!is_root).then_some(name)).collect())
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| !path.ends_with("tests.rs")).map(child).collect()
}

/// Returns how many imports it has seen between the modules of one folder.
fn assert_no_circle(folder: &Path, module: &[String]) -> usize {
    let mut entries = children(folder, module);
    entries.retain(|(_, child)| child != module);
    let siblings = |(path, own): &(PathBuf, Vec<String>)| {
        let imports = imports(path, own);
        let others = entries.iter().map(|(_, other)| other).filter(|&other| other != own);
        (
            own.clone(),
            others
                .filter(|other| imports.iter().any(|import| import.starts_with(other)))
                .cloned()
                .collect(),
        )
    };
    let mut graph: BTreeMap<Vec<String>, Vec<Vec<String>>> = entries.iter().map(siblings).collect();
    let count: usize = graph.values().map(Vec::len).sum();
    while let Some(leaf) =
        graph.keys().find(|&own| graph[own].iter().all(|other| !graph.contains_key(other)))
    {
        graph.remove(&leaf.clone());
    }
    assert!(graph.is_empty(), "these import each other in a circle, or import one: {graph:?}");
    let folders = entries.iter().filter(|(path, _)| path.is_dir());
    count + folders.map(|(path, child)| assert_no_circle(path, child)).sum::<usize>()
}

#[test]
fn no_modules_of_one_folder_import_each_other_in_a_circle() {
    assert!(assert_no_circle(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]) > 200);
}
