//! What a print-on-demand shop is sent: a folder of images for each deck, the quantities, and a sheet to check them by.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::images::{self, Drawing};
use super::output::{Batch, Made, OutputFolder};
use super::shops::{BLEED, DPI, Profile};
use crate::base::error::Result;
use crate::base::files::Folder;
use crate::base::text::counted;
use crate::canvas::display::Face;
use crate::canvas::pdf::{self, About, raster};
use crate::check::Checked;
use crate::design::impose::{self, CardCopy, Plan};
use crate::model::Deck;
use crate::model::bundle::Images;
use crate::model::manifest::{Layout, PrintSettings};

const PROOF_FILE: &str = "proof.pdf";

/// Calls `step` for each side of each card.
pub fn write(
    checked: &Checked,
    shop: Profile,
    folder: &OutputFolder,
    step: &(dyn Fn() + Sync),
) -> Result<Vec<Made>> {
    let folder = folder.subfolder(&checked.named(shop.folder()))?;
    let (top, mut batches, mut made) = (folder.begin()?, Vec::new(), Vec::new());
    let (mut paths, mut faces) = (FxHashMap::default(), Vec::new());
    for deck in checked.game.decks.iter().filter(|deck| deck.count() > 0) {
        let drawings = images::drawings(checked, shop, |own| own.index == deck.index);
        let batch = folder.subfolder(deck.id())?.begin()?;
        let files = file_names(deck, &drawings);
        drawings.par_iter().zip(&files).try_for_each(|(drawing, files)| {
            let mut names = files.clone();
            names.sort();
            names.dedup();
            batch
                .add_alike(&names, &raster::png(&drawing.page(shop), DPI)?)
                .map(|()| files.iter().for_each(|_| step()))
        })?;
        let mut all: Vec<&String> = files.iter().flatten().collect();
        all.sort();
        all.dedup();
        let backs = all.iter().filter(|name| !name.ends_with("_front.png")).count();
        made.push(Made::new(
            batch.folder(),
            format!("{} and {}", counted(all.len() - backs, "front"), counted(backs, "back")),
        ));
        for (drawing, files) in drawings.iter().zip(&files) {
            paths.extend(
                drawing.names.iter().cloned().zip(files.iter().map(|file| format!("{}/{file}", deck.id()))),
            );
            faces.push(CardCopy { deck: &deck.spec, front: Face::clone(drawing.face), back: None });
        }
        batches.push(batch);
    }
    let rows = checked.cards().map(|(deck, card, sides)| {
        let Images { front, back } = images::names(deck, card, sides);
        let path = |name: String| paths.get(&name).cloned().unwrap_or_default();
        (deck.id(), Images { front: path(front), back: back.map(path) }, card.copies)
    });
    made.extend([images::add_quantities(&top, rows)?, add_proof(&top, checked, faces)?]);
    // A deck that has gone takes its images with it.
    let around = Folder::whole(folder.files.clone(), folder.path.clone());
    let is_gone = |name: &String| checked.game.deck_named(name).is_none_or(|deck| deck.count() == 0);
    for name in around.entries("").iter().filter(|name| is_gone(name) && around.subfolder(name).is_some()) {
        batches.push(folder.subfolder(name)?.begin()?);
    }
    batches.iter().chain([&top]).try_for_each(Batch::commit_as_set)?;
    Ok(made)
}

/// For each drawing, the file of each side that shows it. A back that cards share is one file.
fn file_names(deck: &Deck, drawings: &[Drawing]) -> Vec<Vec<String>> {
    let is_back = |name: &&String| name.ends_with("_back.png");
    let mut shared = 0;
    let of_drawing = |drawing: &Drawing| {
        if drawing.names.iter().filter(is_back).count() < 2 {
            return drawing.names.clone();
        }
        shared += 1;
        let own = if shared == 1 {
            format!("{}_back.png", deck.id())
        } else {
            format!("{}_back-{shared}.png", deck.id())
        };
        drawing.names.iter().map(|name| if is_back(&name) { &own } else { name }).cloned().collect()
    };
    drawings.iter().map(of_drawing).collect()
}

fn add_proof(batch: &Batch, checked: &Checked, faces: Vec<CardCopy>) -> Result<Made> {
    let (game, usual) = (&checked.game, Plan::new(&PrintSettings::default(), checked.plans[0].paper.clone()));
    let mut plan = Plan {
        layout: Layout::Fronts,
        bleed: BLEED,
        gap: 3.0,
        proof: true,
        marks: false,
        corner_marks: false,
        ..usual
    };
    if impose::misfit(&game.decks.iter().map(|deck| &deck.spec).collect::<Vec<_>>(), &plan).is_some() {
        plan.layout = Layout::Single;
    }
    let pages = impose::impose(game.title(), faces, &plan, &checked.resources.typesetter)?.pages;
    let bytes = pdf::write(&pages, &About { title: game.title(), language: game.language(), duplex: None })?;
    batch.add_listed(PROOF_FILE, &bytes, "every face with its cut and safe lines, to look through")
}
