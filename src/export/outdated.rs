//! What earlier runs left in a game's output folder.

use std::path::Path;

use super::output::{Made, OutputFolder};
use crate::base::files::{FileSystem, has_extension};
use crate::model::bundle::Bundle;

/// A bundle's hash is within this many bytes of its start.
const BUNDLE_HEAD: usize = 200;

/// Whether there is a file at `path`, and it is not this bundle.
pub fn holds_other_cards(files: &FileSystem, path: &Path, bundle: &Bundle) -> bool {
    let Ok(bytes) = files.read(path, u64::MAX) else { return false };
    !String::from_utf8_lossy(&bytes[..bytes.len().min(BUNDLE_HEAD)]).contains(&bundle.content_hash)
}

/// The names of the PDFs in a folder, but for those `just_made`, in order.
pub fn other_pdfs(folder: &OutputFolder, just_made: &[Made]) -> Vec<String> {
    let mut paths = folder.files.list(&folder.path);
    paths.retain(|path| has_extension(path, &["pdf"]) && just_made.iter().all(|made| made.path != *path));
    paths.sort();
    paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
}
