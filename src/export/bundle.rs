//! The JSON bundle as a file, alone or with its cards' images.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::images::{self, Scale};
use super::output::{Batch, Made, OutputFolder};
use crate::base::error::Result;
use crate::base::text::counted;
use crate::check::Checked;
use crate::check::presentation::PICTURES_FOLDER;
use crate::model::bundle::{Bundle, Images};

/// Beside the bundle.
const IMAGES_FOLDER: &str = "images";

pub fn write(checked: &Checked, folder: &OutputFolder) -> Result<Vec<Made>> {
    let batch = folder.begin()?;
    let made = add(folder, &batch, checked, &checked.bundle())?;
    batch.commit()?;
    Ok(vec![made])
}

/// Calls `step` after each image.
pub fn write_with_images(
    checked: &Checked,
    folder: &OutputFolder,
    scale: Scale,
    step: &(dyn Fn() + Sync),
) -> Result<Vec<Made>> {
    let batch = folder.begin()?;
    let image_batch = folder.subfolder(&checked.named(IMAGES_FOLDER))?.begin()?;
    let made_images = images::add(&image_batch, checked, scale, step)?;
    let made_bundle = add(folder, &batch, checked, &naming_images(checked, scale))?;
    image_batch.commit_as_set()?;
    batch.commit()?;
    Ok(vec![made_bundle, made_images])
}

/// `batch` is that of `folder`. The pictures go in a folder beside the bundle.
pub(super) fn add(folder: &OutputFolder, batch: &Batch, checked: &Checked, bundle: &Bundle) -> Result<Made> {
    let name = format!("{}.json", checked.named(&bundle.game.id));
    batch.add_with(&name, |out| bundle.write(out))?;
    let copies = copy_pictures(checked, bundle, folder)?;
    let contents = match copies {
        0 => "the bundle, for apps".to_owned(),
        count => format!("the bundle, for apps, with {} beside it", counted(count, "picture")),
    };
    Ok(Made::new(batch.folder().join(name), contents))
}

/// Gives their number. A part of a game takes none of the whole game's away.
fn copy_pictures(checked: &Checked, bundle: &Bundle, beside: &OutputFolder) -> Result<usize> {
    let named = bundle.look.iter().flat_map(|look| &look.pictures);
    // Several names may be of one picture.
    let copies: BTreeMap<&str, &String> = named
        .filter_map(|(name, path)| Some((path.strip_prefix(PICTURES_FOLDER)?.strip_prefix('/')?, name)))
        .collect();
    if copies.is_empty() {
        return Ok(0);
    }
    let batch = beside.subfolder(PICTURES_FOLDER)?.begin()?;
    for (copy, name) in &copies {
        batch.add(copy, &checked.picture_file(name)?)?;
    }
    if checked.selection.suffix.is_empty() { batch.commit_as_set() } else { batch.commit() }?;
    Ok(copies.len())
}

/// Questions that share a card share its images.
fn naming_images(checked: &Checked, scale: Scale) -> Bundle {
    let mut bundle = checked.bundle();
    let folder = checked.named(IMAGES_FOLDER);
    let within = |name| format!("{folder}/{name}");
    for ((exported, deck), layout) in bundle.decks.iter_mut().zip(&checked.game.decks).zip(&checked.layouts) {
        exported.image_size = Some(scale.pixels(deck.spec.size.size));
        let members =
            layout.groups.iter().rev().flat_map(|group| group.members.iter().map(move |id| (id, group)));
        let groups: FxHashMap<_, _> = members.collect();
        for ((exported, card), sides) in exported.cards.iter_mut().zip(&deck.cards).zip(&layout.cards) {
            let Some(sides) = sides else { continue };
            let printed = groups.get(&card.id).map_or(card, |group| &group.card);
            let Images { front, back } = images::names(deck, printed, sides);
            exported.images = Some(Images { front: within(front), back: back.map(within) });
        }
    }
    bundle
}
