//! Writes a game's PDFs for every paper, and clears away those that they outdate.

use std::path::PathBuf;

use super::output::{Batch, Made, OutputFolder};
use super::sheets::{self, ChosenDecks, Handling, Pdf, Subset};
use super::{bundle, outdated, quiz, rulebook, tuck_box};
use crate::base::error::{Error, Result};
use crate::check::Checked;
use crate::design::impose::Plan;

pub struct PrintJob<'a> {
    pub checked: &'a Checked,
    /// One for each paper.
    pub plans: &'a [Plan],
    pub folder: &'a OutputFolder,
    /// Called as each plan is done.
    pub step: &'a dyn Fn(),
}

#[derive(Clone, Copy)]
pub enum Scope<'a> {
    PdfsAndBundle,
    /// The cards and the rulebook.
    Pdfs,
    Cards(&'a Subset<'a>),
}

#[derive(Default)]
pub struct Printed {
    pub made: Vec<Made>,
    /// One for each file of cards.
    pub handling: Vec<Handling>,
    /// Our PDFs for other papers and layouts, from before the game changed. They are not ours to remove.
    pub outdated: Vec<PathBuf>,
}

impl PrintJob<'_> {
    /// The rulebook comes only with all the decks.
    pub fn write_decks(&self, decks: &ChosenDecks) -> Result<Printed> {
        let Some(name) = decks.name() else { return self.write(Scope::Pdfs) };
        let subset =
            Subset { name, copies: &|deck, card| if decks.has(deck.id()) { card.copies } else { 0 } };
        self.write(Scope::Cards(&subset))
    }

    pub fn write(&self, scope: Scope) -> Result<Printed> {
        let Self { checked, folder, .. } = *self;
        let game = &checked.game;
        let subset = if let Scope::Cards(subset) = scope { Some(subset) } else { None };
        if subset.is_some() && self.plans.iter().any(|plan| plan.layout.is_quiz()) {
            return Err(Error::new("--deck and --since print cards; choose a quiz's questions with --only"));
        }
        // The rulebook may show cards, so it comes only with all of them, as the game has them.
        let has_all_cards = subset.is_none() && checked.selection.is_whole_game;
        let batch = folder.begin()?;
        let mut printed = Printed::default();
        // Otherwise sheets would outlive their last card, and a rulebook its rules.md.
        let mut stale = Vec::new();
        for plan in self.plans {
            let pdfs = match plan.layout {
                layout if layout.is_quiz() => quiz::files(checked, plan)?,
                // A stock is the same sheet, whichever paper the rulebook is on.
                _ if plan.stock.is_some() && !printed.handling.is_empty() => Vec::new(),
                _ => sheets::cards(checked, plan, subset)?.into_iter().collect(),
            };
            if pdfs.is_empty() && printed.handling.is_empty() {
                stale.push(sheets::cards_name(checked, plan, subset));
            }
            for pdf in pdfs {
                printed.handling.push(Handling::of(plan, pdf.two_sided));
                printed.made.push(add_pdf(&batch, pdf)?);
            }
            let mut others = if has_all_cards { rulebook::files(checked, plan)? } else { Vec::new() };
            if has_all_cards && matches!(scope, Scope::PdfsAndBundle) {
                others.extend(tuck_box::of_game(checked, plan)?);
            }
            for pdf in others {
                printed.made.push(add_pdf(&batch, pdf)?);
            }
            if !checked.has_rules {
                stale.push(rulebook::name(&game.id, &plan.paper));
            }
            (self.step)();
        }
        let mut has_changed = false;
        if matches!(scope, Scope::PdfsAndBundle) {
            let bundle = checked.bundle();
            let made = bundle::add(folder, &batch, checked, &bundle)?;
            // A part says nothing about the files of the whole.
            has_changed = checked.selection.suffix.is_empty()
                && outdated::holds_other_cards(&folder.files, &made.path, &bundle);
            printed.made.push(made);
        }
        batch.commit_and_remove(stale)?;
        if has_changed {
            let others = outdated::other_pdfs(folder, &printed.made).into_iter();
            printed.outdated =
                others.filter(|name| batch.is_ours(name)).map(|name| folder.path.join(name)).collect();
        }
        Ok(printed)
    }
}

fn add_pdf(batch: &Batch, pdf: Pdf) -> Result<Made> {
    batch.add_listed(&pdf.name, &pdf.bytes, pdf.contents)
}
