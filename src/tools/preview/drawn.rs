//! A game's cards and sheets as one check left them. Images and PDFs are made from these on demand.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::choices::{Filter, categories, searched};
use crate::base::limits;
use crate::base::problem::{CardKey, Problem, RuleGroup};
use crate::check::{Checked, Draft, Outcome, bundle};
use crate::design::impose::Imposed;
use crate::design::layout::Sides;
use crate::export::sheets;
use crate::model::bundle::Bundle;
use crate::model::manifest::DeckSpec;
use crate::model::{Card, Deck};

/// Part of a game must not be mistaken for all of it.
const GOOD_CARDS: &str = "-good-cards";

pub struct DrawnGame {
    pub version: u64,
    /// With the broken ones.
    pub cards: Vec<ShownCard>,
    /// How many cards have errors.
    pub failed: usize,
    /// False when a broken file or template has cost it cards.
    pub is_intact: bool,
    game: CheckedOrDraft,
    /// For each paper, or else why the cards cannot be put on it.
    sheets: Vec<OnceLock<Result<Arc<Imposed>, String>>>,
    /// The first of `cards` in each category of each deck.
    firsts: Vec<usize>,
    bundle: OnceLock<Bundle>,
}

enum CheckedOrDraft {
    /// Without the cards that have errors.
    Checked(Checked),
    HeldBack(Draft),
}

pub struct ShownCard {
    /// Stays the same when other cards come and go.
    pub key: String,
    pub deck: usize,
    pub card: Card,
    /// `None` when it could not be laid out.
    pub sides: Option<Sides>,
    pub problems: Vec<Problem>,
    searched: OnceLock<String>,
}

/// The game without the cards that have errors, under a name that says so.
pub fn good_cards(mut outcome: Outcome) -> Option<Checked> {
    if outcome.has_errors() {
        outcome.draft.as_mut()?.selection.suffix += GOOD_CARDS;
    }
    outcome.without_failed_cards()
}

impl DrawnGame {
    /// `None` when game.toml could not be read.
    pub fn new(outcome: Outcome, version: u64) -> Option<Self> {
        let draft = outcome.draft.as_ref()?;
        let cards = shown_cards(draft, &outcome.report.problems);
        let is_intact = is_intact(draft, &outcome.report.problems);
        let sheets = draft.plans.iter().map(|_| OnceLock::new()).collect();
        let mut seen = FxHashSet::default();
        let is_first = |at: &usize| {
            let ShownCard { deck, card, .. } = &cards[*at];
            seen.insert((deck, categories(&draft.game.decks[*deck].spec, card)))
        };
        let firsts = (0..cards.len()).filter(is_first).take(limits::REPEATS).collect();
        let failed = outcome.failed().len();
        let game = if outcome.can_skip_failed_cards() {
            CheckedOrDraft::Checked(good_cards(outcome)?)
        } else {
            CheckedOrDraft::HeldBack(outcome.draft?)
        };
        Some(Self { version, cards, failed, is_intact, game, sheets, firsts, bundle: OnceLock::new() })
    }

    pub fn draft(&self) -> &Draft {
        match &self.game {
            CheckedOrDraft::Checked(checked) => checked,
            CheckedOrDraft::HeldBack(draft) => draft,
        }
    }

    pub fn checked(&self) -> Option<&Checked> {
        match &self.game {
            CheckedOrDraft::Checked(checked) => Some(checked),
            CheckedOrDraft::HeldBack(_) => None,
        }
    }

    pub fn spec(&self, shown: &ShownCard) -> &DeckSpec {
        &self.draft().game.decks[shown.deck].spec
    }

    /// One card of each of a deck's categories, which is enough to give any card its colour.
    pub fn firsts(&self, deck: usize) -> impl Iterator<Item = &Card> {
        self.firsts
            .iter()
            .map(|at| &self.cards[*at])
            .filter(move |shown| shown.deck == deck)
            .map(|shown| &shown.card)
    }

    /// `filter` is a plain one.
    pub fn passes(&self, shown: &ShownCard, filter: &Filter) -> bool {
        let words =
            || shown.searched.get_or_init(|| searched(self.spec(shown), &shown.card, &shown.unread()));
        filter.shows(self.spec(shown), &shown.card)
            && (!filter.problems || !shown.problems.is_empty())
            && (filter.search.is_empty() || filter.finds(words()))
    }

    /// The key of the first card that `earlier` does not have as it now reads.
    pub fn first_change(&self, earlier: &Self) -> Option<String> {
        let mut known: FxHashMap<_, usize> = FxHashMap::default();
        for shown in &earlier.cards {
            *known.entry(shown.texts()).or_default() += 1;
        }
        let is_new = |shown: &&ShownCard| {
            known.get_mut(&shown.texts()).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
        };
        self.cards.iter().find(is_new).filter(|_| !earlier.cards.is_empty()).map(|shown| shown.key.clone())
    }

    /// The position of a paper among the game's plans, or else the first.
    pub fn paper(&self, name: &str) -> usize {
        self.draft().plans.iter().position(|plan| plan.paper.name == name).unwrap_or(0)
    }

    pub fn imposed(&self, paper: usize) -> Option<Result<Arc<Imposed>, String>> {
        let impose = || sheets::imposed(self.draft(), &self.draft().plans[paper], None);
        Some(
            self.sheets
                .get(paper)?
                .get_or_init(|| impose().map(Arc::new).map_err(|error| error.to_string()))
                .clone(),
        )
    }

    /// What an engine plays from. `None` unless the game names one.
    pub fn playable(&self) -> Option<&Bundle> {
        let Draft { game, layouts, .. } = &**self.checked()?;
        let build = || bundle::with_base(game).unwrap_or_else(|| bundle::build(game, layouts, None));
        (game.manifest.rules.contains_key("engine") && !game.loose).then(|| self.bundle.get_or_init(build))
    }
}

impl ShownCard {
    /// What was written where it has an error, since such a value may be missing from the card.
    fn unread(&self) -> Vec<&str> {
        let errors = self
            .problems
            .iter()
            .filter(|problem| problem.is_error() && problem.rule.group != RuleGroup::Print);
        errors.flat_map(|problem| [problem.span.text(), self.card.span.text()]).collect()
    }

    fn texts(&self) -> Vec<String> {
        let values = self.card.values.iter().flatten().map(|written| written.value.to_string());
        values.chain(self.unread().into_iter().map(String::from)).collect()
    }
}

fn shown_cards(draft: &Draft, problems: &[Problem]) -> Vec<ShownCard> {
    let mut by_card: FxHashMap<CardKey, Vec<Problem>> = FxHashMap::default();
    for problem in problems {
        if let Some(key) = problem.card {
            by_card.entry(key).or_default().push(problem.clone());
        }
    }
    let mut cards = Vec::new();
    for (deck, layout) in draft.game.decks.iter().zip(&draft.layouts) {
        let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
        for (at, card) in deck.cards.iter().enumerate() {
            let problems = by_card.remove(&deck.key(at)).unwrap_or_default();
            if draft.selection.left_out.contains(&deck.key(at)) && problems.is_empty() {
                continue;
            }
            let number = namesakes.entry(&card.id).and_modify(|count| *count += 1).or_default();
            cards.push(ShownCard {
                key: format!("{}/{}/{number}", deck.id(), card.id),
                deck: deck.index,
                card: card.clone(),
                sides: layout.cards[at].clone(),
                problems,
                searched: OnceLock::new(),
            });
        }
    }
    cards
}

fn is_intact(draft: &Draft, problems: &[Problem]) -> bool {
    let is_drawn = |deck: &Deck| {
        (deck.is_whole() || draft.game.loose) && draft.layouts[deck.index].cards.iter().any(Option::is_some)
    };
    let all_drawn = draft.game.decks.iter().all(is_drawn);
    let mut general_errors = problems.iter().filter(|problem| problem.is_error() && problem.card.is_none());
    general_errors.all(|problem| all_drawn && problem.rule.group != RuleGroup::Reading)
}
