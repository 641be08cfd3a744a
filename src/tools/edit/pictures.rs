//! The pictures that a deck file's cards name, and how they go with those cards into another folder.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::sync::Arc;

use super::contents::Contents;
use crate::base::error::{Error, Result};
use crate::base::files::{Folder, PathKind, has_extension};
use crate::base::limits;
use crate::base::text::{quoted, sha256, slug};
use crate::model::entry::{Form, Record};
use crate::model::manifest::DeckSpec;
use crate::model::{Card, Deck, Game};

/// By the names that the deck file has for them.
#[derive(Default)]
pub struct Pictures(BTreeMap<String, Arc<[u8]>>);

/// A picture that has a name in the folder that it goes to.
pub struct Placed {
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// The folder does not have it yet.
    is_new: bool,
}

/// By the names that the deck file has for them.
pub type Placement = BTreeMap<String, Placed>;

/// Each of a card's pictures, as its field and its name.
pub fn named_by<'a>(spec: &DeckSpec, card: &'a Card) -> Vec<(usize, &'a str)> {
    spec.picture_fields().filter_map(|field| Some((field, card.value(field)?.as_text()?))).collect()
}

impl Pictures {
    /// One that cannot be read is left for the check to report.
    pub fn in_folder(folder: &Folder, spec: &DeckSpec, cards: &[Card]) -> Self {
        let mut pictures = BTreeMap::new();
        for (_, name) in cards.iter().flat_map(|card| named_by(spec, card)) {
            if !pictures.contains_key(name)
                && let Ok(file) = folder.read(name, limits::FILE_BYTES)
            {
                pictures.insert(name.to_owned(), Arc::from(&*file.bytes));
            }
        }
        Self(pictures)
    }

    /// Those in the game's folder, and those that came inside its workbooks.
    pub fn of_cards(game: &Game, deck: &Deck) -> Self {
        let mut pictures = Self::in_folder(&game.picture_folder, &deck.spec, &deck.cards);
        let embedded = |name: String| Some((name.clone(), Arc::clone(game.embedded_pictures.get(&name)?)));
        pictures.0.extend(deck.picture_names().filter_map(embedded));
        pictures
    }

    /// Adds those that came inside a workbook.
    pub fn add_embedded(&mut self, records: &[Record]) {
        for entry in records.iter().flat_map(|record| record.entries.iter().flatten()) {
            if let Form::Picture(bytes) = &entry.form {
                self.0.insert(entry.text.clone(), Arc::clone(bytes));
            }
        }
    }

    /// Those that these cards name.
    pub fn of<'a>(&self, spec: &DeckSpec, cards: impl Iterator<Item = &'a Card>) -> Self {
        let names = cards.flat_map(|card| named_by(spec, card));
        Self(names.filter_map(|(_, name)| Some((name.to_owned(), Arc::clone(self.0.get(name)?)))).collect())
    }

    /// For a folder that takes the deck file as it is.
    pub fn as_named(&self) -> Contents {
        let inside = self.0.iter().filter(|(name, _)| stays_inside(name));
        inside.map(|(name, bytes)| (file_path(name), bytes.to_vec())).collect()
    }

    /// Each keeps its name, unless `folder` has another use for it. Nothing is written.
    pub fn place_in(&self, folder: &Folder) -> Result<Placement> {
        let mut placement = Placement::new();
        for (written, bytes) in &self.0 {
            let placed = place(written, bytes, folder).ok_or_else(|| {
                Error::new(format!(
                    "nothing was imported: {} has other files by the names that the picture {} could take; \
                     rename that picture",
                    folder.path().display(),
                    quoted(written)
                ))
            })?;
            placement.insert(written.clone(), placed);
        }
        Ok(placement)
    }
}

/// The files that the folder lacks.
pub fn new_files<'a>(pictures: impl Iterator<Item = &'a Placed>) -> Contents {
    let new = pictures.filter(|picture| picture.is_new);
    new.map(|picture| (file_path(&picture.name), picture.bytes.to_vec())).collect()
}

pub fn place(written: &str, bytes: &Arc<[u8]>, folder: &Folder) -> Option<Placed> {
    let is_there =
        |name: &str| folder.read(name, limits::FILE_BYTES).is_ok_and(|file| *file.bytes == **bytes);
    for name in [written.to_owned(), name_from_content(written, bytes)] {
        let is_new = !is_there(&name);
        if !is_new || is_free(&name, folder) {
            return Some(Placed { name, bytes: Arc::clone(bytes), is_new });
        }
    }
    None
}

/// The same every time, so that a second import finds its cards already there.
fn name_from_content(written: &str, bytes: &[u8]) -> String {
    let path = Path::new(written);
    let stem = slug(&path.file_stem().unwrap_or_default().to_string_lossy(), 60);
    let stem = if stem.is_empty() { "picture" } else { &stem };
    // A picture is known by its bytes, so any picture's extension serves.
    let extension = path.extension().filter(|_| is_named_as_picture(path)).unwrap_or("png".as_ref());
    format!("{stem}-{}.{}", &sha256(bytes)[..12], extension.to_string_lossy())
}

/// A file that a table calls a picture must not become a deck or a template, or be written through a link.
fn is_free(name: &str, folder: &Folder) -> bool {
    let path = Path::new(name);
    let kind = |within: &Path| folder.files().kind(&folder.path().join(within));
    let mut parents = path.ancestors().skip(1).filter(|parent| parent.file_name().is_some());
    stays_inside(name)
        && is_named_as_picture(path)
        && !is_left_out_of_copies(name)
        && kind(path).is_none()
        && parents.all(|parent| matches!(kind(parent), None | Some(PathKind::Folder)))
}

fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

fn is_named_as_picture(path: &Path) -> bool {
    image::ImageFormat::from_path(path).is_ok() || has_extension(path, &["svg"])
}

/// A game's hidden files and its output do not go with it.
fn is_left_out_of_copies(name: &str) -> bool {
    let path = file_path(name);
    path.starts_with("output/") || path.split('/').any(|part| part.starts_with(['.', '~']))
}

/// One spelling for each file.
fn file_path(name: &str) -> String {
    name.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}
