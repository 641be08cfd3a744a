//! A game's rulebook: on the cards' paper, at a small size of its own, and as a booklet of that.

use super::sheets::Pdf;
use crate::base::error::Result;
use crate::base::geometry::{Flip, Paper};
use crate::base::text::counted;
use crate::canvas::display::Page;
use crate::canvas::pdf::{self, About};
use crate::check::{Checked, Draft};
use crate::design::impose::{Plan, booklet};
use crate::design::layout::low_ink::LowInk;

pub fn name(id: &str, paper: &Paper) -> String {
    format!("{id}-rules-{}.pdf", paper.name)
}

/// None when the game has no rulebook, or when `--stock` has changed the shape of the cards in its figures.
pub fn files(checked: &Checked, plan: &Plan) -> Result<Vec<Pdf>> {
    let game = &checked.game;
    if checked.rulebook.is_none() || (plan.stock.is_some() && game.manifest.print.stock.is_none()) {
        return Ok(Vec::new());
    }
    let title = format!("{}: {}", game.title(), plan.phrases.say("rules", &[]));
    let suffix = if plan.low_ink && game.manifest.print.low_ink != Some(true) { "-low-ink" } else { "" };
    let file = |what: &str, paper: &Paper, pages: &[Page], contents: String, flip| -> Result<Pdf> {
        let bytes =
            pdf::write(pages, &About { title: &title, language: game.language(), duplex: Some(flip) })?;
        Ok(Pdf {
            name: format!("{}-{what}-{}{suffix}.pdf", game.id, paper.name),
            bytes,
            contents,
            two_sided: what == "booklet",
        })
    };
    let rules = |paper: &Paper, pages: &[Page]| {
        file("rules", paper, pages, format!("the rules, {}", counted(pages.len(), "page")), Flip::Long)
    };
    let mut files = vec![rules(&plan.paper, &pages(checked, plan, &plan.paper))?];
    let Some(size) = &plan.rulebook_size else { return Ok(files) };
    let small = pages(checked, plan, size);
    if checked.plans[0].paper == plan.paper && checked.plans.iter().all(|plan| plan.paper != *size) {
        files.push(rules(size, &small)?);
    }
    if let Some(leaves) = booklet::plan_for(size.size, game, plan) {
        let sheets = booklet::sheets(&small, game, &leaves, &checked.resources.typesetter)?;
        let contents =
            "the rules as a booklet: print on both sides, cut out, stack in order and fold".to_owned();
        files.push(file("booklet", &plan.paper, &sheets, contents, plan.flip)?);
    }
    Ok(files)
}

pub fn pages(draft: &Draft, plan: &Plan, paper: &Paper) -> Vec<Page> {
    let Some(rulebook) = &draft.rulebook else { return Vec::new() };
    let mut pages = rulebook.pages(draft.game.title(), paper.size, &draft.resources.typesetter);
    if plan.low_ink {
        LowInk::pages(&mut pages, paper.size);
    }
    pages
}
