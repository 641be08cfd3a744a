//! One file for each way of writing problems out.

pub mod concise;
pub mod github;
pub mod human;
pub mod json;
pub mod sarif;

use std::path::{MAIN_SEPARATOR, Path};

use rustc_hash::FxHashMap;

use crate::base::problem::{Problem, Report};
use crate::base::source::Span;
use crate::base::text::printable;

/// "cell B17" or "sheet Quiz, cell B17", for a place in a table.
fn cell_label(span: &Span) -> Option<String> {
    let cell = span.cell?;
    Some(match &span.source.sheet {
        Some(sheet) if !sheet.is_empty() => format!("sheet {}, cell {cell}", printable(sheet)),
        _ => format!("cell {cell}"),
    })
}

/// Each problem with its file's path in the repository, which is looked up once a file.
fn with_paths(report: &Report) -> Vec<(&Problem, String)> {
    let mut known = FxHashMap::default();
    let mut all = Vec::new();
    for problem in &report.problems {
        let path = known.entry(&problem.span.source.path).or_insert_with(|| repository_path(&problem.span));
        all.push((problem, path.clone()));
    }
    all
}

/// How code hosts name the span's file.
fn repository_path(span: &Span) -> String {
    from_root(&span.source.path).unwrap_or_else(|| span.source.name())
}

/// From the root of its git repository, or else from the working folder.
fn from_root(path: &Path) -> Option<String> {
    let real = path.canonicalize().ok()?;
    let root = match real.ancestors().find(|folder| folder.join(".git").exists()) {
        Some(root) => root.to_owned(),
        None => std::env::current_dir().ok()?,
    };
    Some(real.strip_prefix(root).ok()?.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}
