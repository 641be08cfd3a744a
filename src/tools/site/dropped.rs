//! What a visitor has dropped on the page, as games to preview.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::files::{FileSystem, has_extension};
use crate::base::limits;
use crate::canvas::typeset::Fonts;
use crate::check::Options;
use crate::export::output::USUAL_FOLDER;
use crate::load::{Target, find_game, find_targets};
use crate::tools::preview::{Snapshot, Subject};

const FONTS: [&str; 6] = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];
/// With kinds that cannot be printed, which a card that names one reports.
const PICTURES: [&str; 11] =
    ["png", "jpg", "jpeg", "webp", "svg", "gif", "bmp", "tif", "tiff", "heic", "avif"];

/// `shipped` names a built-in game to show as well. A game that `before` has too carries on from it.
pub fn snapshot(
    files: &FileSystem,
    shipped: Option<&str>,
    version: u64,
    before: &Snapshot,
) -> Result<Snapshot> {
    let is_font = |path: &PathBuf| has_extension(path, &FONTS);
    let (fonts, others): (Vec<_>, Vec<_>) = files.list(Path::new("")).into_iter().partition(is_font);
    let is_new = |font: &&PathBuf| before.subjects.iter().all(|known| !known.options.fonts.contains(font));
    for font in fonts.iter().filter(is_new) {
        check_font(files, font)?;
    }
    let mut targets = targets(files, others)?;
    if let Some(name) = shipped {
        targets.push(Target::Game(find_game(files, name)?.0));
    }
    if targets.is_empty() {
        return Err(Error::new(
            "there are no cards here; choose a spreadsheet, a deck file or a game's folder",
        ));
    }
    let options = Options { fonts, ..Options::default() };
    let subject = |target: Target| {
        let before = before.subjects.iter().find(|known| known.name == target.name());
        Arc::new(Subject::new(version, files.clone(), target, options.clone(), before.map(|it| &**it)))
    };
    Ok(Snapshot { version, subjects: targets.into_iter().map(subject).collect() })
}

/// A bad font is refused as it comes, since it would otherwise stop every game.
fn check_font(files: &FileSystem, path: &Path) -> Result<()> {
    let bytes = files.read(path, limits::FILE_BYTES).map_err(|problem| problem.stops_at(path))?;
    if Fonts::built_in(files, "en").add(Arc::new(bytes)) {
        return Ok(());
    }
    let name = path.display();
    Err(Error::new(format!(
        "{name} is not a font that can be printed; use an undamaged TTF, OTF or TTC file"
    )))
}

/// Pictures, folders of them, and the bundles in `output` are not decks, so they are passed over.
fn targets(files: &FileSystem, mut paths: Vec<PathBuf>) -> Result<Vec<Target>> {
    paths.retain(|path| {
        !has_extension(path, &PICTURES)
            && path != Path::new(USUAL_FOLDER)
            && find_targets(files, std::slice::from_ref(path), None).is_ok()
    });
    if paths.is_empty() { Ok(Vec::new()) } else { find_targets(files, &paths, None) }
}
