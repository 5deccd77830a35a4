//! Finds the level files in folders.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::status::{self, Failure};

const ENDINGS: [&str; 7] = ["json", "jsonl", "ndjson", "txt", "grid", "csv", "tsv"];

/// Replaces each folder by the level files in it and below it, in order of their names.
pub fn expand(arguments: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for argument in arguments {
        if argument.is_dir() {
            files.extend(level_files(argument)?)
        } else {
            files.push(argument.clone())
        }
    }
    Ok(files)
}

fn level_files(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let in_order = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| {
        natural_key(a.path()).cmp(&natural_key(b.path()))
    };
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by(in_order)
        .into_iter()
        .filter_entry(is_visible)
    {
        let entry = entry.map_err(Failure::new)?;
        if entry.file_type().is_file() {
            let ending = entry.path().extension().unwrap_or_default();
            let holds_levels = ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
            if holds_levels { &mut files } else { &mut others }.push(entry.into_path());
        }
    }
    let endings = ENDINGS.join(", .");
    if files.is_empty() {
        return Err(Failure::new(format!(
            "{} holds no file that ends in .{endings}",
            folder.display()
        )));
    }
    if let Some(first) = others.first() {
        let more = if others.len() > 1 {
            format!(" and {} more", others.len() - 1)
        } else {
            String::new()
        };
        status::note(format_args!(
            "passed over {}{more}: in folders, level files end in .{endings}",
            first.display()
        ));
    }
    Ok(files)
}

/// Pads numbers, so that `level-2` comes before `level-10` and the curve follows the game.
fn natural_key(path: &Path) -> (Vec<u8>, &Path) {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let mut key = Vec::new();
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 20usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    (key, path)
}
