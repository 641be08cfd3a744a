//! One PDF/X-1a file for each deck, with a face on each page, for offset printers and DriveThruCards.

use std::path::Path;

use super::output::{Made, OutputFolder};
use super::shops::{BLEED, Profile};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::{counted, hex, joined, quoted};
use crate::canvas::display::{Page, Piece};
use crate::canvas::inks::Inks;
use crate::canvas::pdf::{About, press};
use crate::check::Checked;
use crate::design::impose::Plan;
use crate::model::Deck;
use crate::model::manifest::{Layout, PrintSettings};

/// It is not among the built-in files, all of which the site would have to download.
const BUILT_IN_PROFILE: &[u8] = include_bytes!("profiles/swop.icc");
/// In per cent, for coated paper.
const MOST_INK: u32 = 300;
const MOST_INK_AT_DRIVE_THRU: u32 = 240;
const NAMED_SHIFTS: usize = 5;

/// Also gives what the designer should know before ordering.
pub fn write(
    checked: &Checked,
    shop: Profile,
    icc: Option<&Path>,
    folder: &OutputFolder,
) -> Result<(Vec<Made>, Vec<String>)> {
    let (game, is_drive_thru) = (&checked.game, shop == Profile::DriveThruCards);
    let profile = match icc {
        Some(path) => {
            folder.files.open(path, limits::FILE_BYTES).map_err(|problem| problem.stops_at(path))?.bytes
        }
        None => BUILT_IN_PROFILE.into(),
    };
    let most_ink = if is_drive_thru { MOST_INK_AT_DRIVE_THRU } else { MOST_INK };
    let inks = Inks::new(profile.into_owned(), most_ink).ok_or_else(|| {
        let name = icc.unwrap_or(Path::new("swop.icc")).display();
        Error::new(format!("{name} is not the ICC profile of a CMYK press; ask the shop for its own"))
    })?;
    let plan = Plan {
        layout: Layout::Single,
        bleed: BLEED,
        ..Plan::new(&PrintSettings::default(), checked.plans[0].paper.clone())
    };
    let (batch, mut made, mut warnings) = (folder.begin()?, Vec::new(), shop.warnings(game));
    for deck in &game.decks {
        let imposed =
            checked.imposed(&plan, &|own, card| if own.index == deck.index { card.copies } else { 0 })?;
        let (mut pages, cards) = (imposed.pages, imposed.cards);
        if cards == 0 {
            continue;
        }
        let mut order = if pages.len() > cards { "each front before its back" } else { "with no backs" };
        if is_drive_thru {
            warnings.extend(text_near_the_cut(deck, &pages));
            pages = pages.chunks(pages.len() / cards).flat_map(back_then_front).collect();
            order = "each back before its front";
        }
        let name = checked.named(&format!("{}-{}-pdfx", game.id, deck.id())) + ".pdf";
        let title = format!("{}: {}", game.title(), deck.spec.title());
        let bytes = press::write(&pages, &About { title: &title, ..About::default() }, &inks)?;
        made.push(batch.add_listed(&name, &bytes, format!("{} in CMYK, {order}", counted(cards, "card")))?);
    }
    if made.is_empty() {
        return Err(Error::new("there are no cards to print"));
    }
    batch.commit()?;
    warnings.extend(shifted_colors(&inks));
    Ok((made, warnings))
}

/// A card with no back gets a blank one.
fn back_then_front(sides: &[Page]) -> [Page; 2] {
    let blank = || Page { placements: Vec::new(), ..sides[0].clone() };
    [sides.get(1).cloned().unwrap_or_else(blank), sides[0].clone()]
}

fn text_near_the_cut(deck: &Deck, pages: &[Page]) -> Option<String> {
    let safe = deck.spec.size.size.to_rect().inset(0.05 - BLEED);
    let mut pieces =
        pages.iter().flat_map(|page| &page.placements).flat_map(|placement| placement.face.iter());
    let is_near =
        pieces.any(|piece| matches!(&**piece, Piece::Text(text) if !safe.contains_rect(text.bounds())));
    let help = "set `safe = \"0.125in\"` on the deck, and `check` shows where";
    is_near.then(|| {
        format!(
            "the deck {} has text within ⅛ in of the cut, which the shop advises against; {help}",
            quoted(deck.id())
        )
    })
}

fn shifted_colors(inks: &Inks) -> Option<String> {
    let shifts = inks.shifts();
    let mut named: Vec<String> = shifts
        .iter()
        .take(NAMED_SHIFTS)
        .map(|[asked, printed]| format!("#{} (as about #{})", hex(asked), hex(printed)))
        .collect();
    named.extend(
        shifts.len().checked_sub(NAMED_SHIFTS).filter(|more| *more > 0).map(|more| format!("{more} more")),
    );
    (!named.is_empty())
        .then(|| format!("ink cannot reach these colours, so they will print duller: {}", joined(named)))
}
