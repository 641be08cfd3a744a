//! What a check gives: its report, and the game as far as it can be used.

use std::ops::Deref;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::pool::Selection;
use super::{bundle, presentation};
use crate::base::error::{Error, Result};
use crate::base::problem::{CardKey, Problem, Report, Severity};
use crate::base::text::quoted;
use crate::design::impose::Plan;
use crate::design::layout::{DeckLayout, Resources, Sides};
use crate::design::quiz::Quiz;
use crate::design::rulebook::Rulebook;
use crate::model::bundle::Bundle;
use crate::model::{Card, Deck, Game};

pub struct Outcome {
    pub report: Report,
    /// How the files were read and which cards were chosen, in lines for the writer.
    pub notes: Vec<String>,
    /// Those of `Options::allow` that waived something.
    pub used_allows: FxHashSet<&'static str>,
    /// `None` when game.toml, or the edition's file, could not be read.
    pub draft: Option<Draft>,
}

/// A game as far as it could be laid out. It may have errors.
pub struct Draft {
    pub game: Game,
    pub layouts: Vec<DeckLayout>,
    pub resources: Resources,
    pub rulebook: Option<Rulebook>,
    /// One for each paper.
    pub plans: Vec<Plan>,
    /// Only when that is the layout.
    pub quiz: Option<Quiz>,
    pub selection: Selection,
    /// Whether there is a rules.md. Its rulebook may need a card that has errors, and then is not made.
    pub has_rules: bool,
}

/// A game without errors. Only this is ever written out.
pub struct Checked(Draft);

impl Outcome {
    pub fn unread(problems: Vec<Problem>) -> Self {
        Self {
            report: Report::of(problems),
            notes: Vec::new(),
            used_allows: FxHashSet::default(),
            draft: None,
        }
    }

    pub fn has_errors(&self) -> bool {
        self.report.count(Severity::Error) > 0
    }

    /// The cards that have errors.
    pub fn failed(&self) -> FxHashSet<CardKey> {
        let errors = self.report.problems.iter().filter(|problem| problem.is_error());
        errors.flat_map(Problem::blamed_cards).collect()
    }

    pub fn checked(self) -> Option<Checked> {
        let sound = !self.has_errors();
        self.draft.filter(|_| sound).map(|draft| Checked(draft.chosen()))
    }

    /// The chosen cards, whatever errors there are. Those with errors stay only when no choice was made.
    pub fn chosen(self) -> Option<Draft> {
        let failed = self.failed();
        let mut draft = self.draft?;
        if !draft.selection.left_out.is_empty() {
            draft.selection.left_out.extend(failed);
        }
        Some(draft.chosen())
    }

    /// Whether every error is one card's, and some card has none.
    pub fn can_skip_failed_cards(&self) -> bool {
        self.report.problems.iter().all(|problem| !problem.is_error() || problem.card.is_some())
            && self.failed().len() < self.report.cards
    }

    /// The game without the cards that have errors, when they can be skipped.
    pub fn without_failed_cards(self) -> Option<Checked> {
        let (failed, can_skip) = (self.failed(), self.can_skip_failed_cards());
        let mut draft = self.draft.filter(|_| can_skip)?;
        draft.selection.left_out.extend(failed);
        Some(Checked(draft.chosen()))
    }
}

impl Draft {
    /// The names of the fields that some card has a value for, and that only its back shows.
    pub fn only_on_backs(&self) -> IndexSet<&str> {
        let mut names = IndexSet::new();
        for (deck, DeckLayout { shows: [front, back], .. }) in self.game.decks.iter().zip(&self.layouts) {
            let lost =
                back.iter().filter(|field| !front.contains(field) && deck.column(**field).next().is_some());
            names.extend(lost.map(|field| deck.spec.field_name(*field)));
        }
        names
    }

    /// Without the cards that were not chosen. The others move up, so their keys change.
    fn chosen(mut self) -> Self {
        let left_out = std::mem::take(&mut self.selection.left_out);
        for (deck, layout) in
            self.game.decks.iter_mut().zip(&mut self.layouts).filter(|_| !left_out.is_empty())
        {
            let cards = std::mem::take(&mut deck.cards)
                .into_iter()
                .zip(std::mem::take(&mut layout.cards))
                .enumerate();
            (deck.cards, layout.cards) =
                cards.filter(|(at, _)| !left_out.contains(&deck.key(*at))).map(|(_, card)| card).unzip();
        }
        self
    }

    /// The printed cards, in order.
    pub fn cards(&self) -> impl Iterator<Item = (&Deck, &Card, &Sides)> {
        let decks = self.game.decks.iter().zip(&self.layouts);
        decks.flat_map(|(deck, layout)| layout.printed(deck).map(move |(card, sides)| (deck, card, sides)))
    }

    /// The name of a file or folder, with what the flags add to it.
    pub fn named(&self, start: &str) -> String {
        format!("{start}{}", self.selection.suffix)
    }
}

impl Checked {
    pub fn picture_file(&self, name: &str) -> Result<Vec<u8>> {
        let file = self.resources.pictures.file(name);
        file.map_err(|_| Error::new(format!("the picture {} changed meanwhile; try again", quoted(name))))
    }

    pub fn bundle(&self) -> Bundle {
        let rulebook = self.rulebook.as_ref().map(|rulebook| rulebook.markdown.as_str());
        let mut bundle = bundle::build(&self.game, &self.layouts, rulebook);
        presentation::add_to(&mut bundle, self);
        bundle
    }
}

impl Deref for Checked {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        &self.0
    }
}
