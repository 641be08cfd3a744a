//! Tries new cards at the end of their deck, with the same checks as `deckpress check`.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::objections::{self, Ground, Objection};
use super::{Conversion, Editor, convert};
use crate::base::error::{Error, Result};
use crate::base::files::disk;
use crate::base::problem::{CardKey, Problem};
use crate::base::source::{Source, Span};
use crate::base::text::quoted;
use crate::check::{Options, check_loaded};
use crate::load::{Loaded, cards_of};
use crate::model::entry::Record;
use crate::model::manifest::ReadOptions;
use crate::model::parse::words;
use crate::model::slots::{Slot, Slots};
use crate::model::value::Value;
use crate::model::{Card, Deck, Game, ids};
use crate::rules::{duplicate_card, duplicate_id, empty_deck, too_large};

pub struct Trial {
    /// One for each record, in order.
    pub candidates: Vec<Candidate>,
    /// The errors that the game has with the sound cards in it. None is a new card's.
    pub game_errors: Vec<Problem>,
}

pub struct Candidate {
    pub card: Card,
    pub conversions: Vec<Conversion>,
    pub verdict: Verdict,
}

#[derive(Clone)]
pub enum Verdict {
    /// Holds its warnings.
    Sound(Vec<Problem>),
    /// The same card is at this place, in the deck or earlier among the new ones.
    Present(Span),
    /// Holds its errors.
    Rejected(Vec<Problem>),
}

/// What one check found in a new card.
struct Review {
    objections: Vec<Objection>,
    warnings: Vec<Problem>,
}

/// A new card, with the problems of its reading.
type Tried<'a> = (&'a Card, &'a [Problem]);

/// The new cards' positions, by where each starts in its file.
struct Starts(BTreeMap<(*const Source, usize), usize>);

impl Trial {
    pub fn sound_cards(&self) -> Vec<&Card> {
        let sound = self.candidates.iter().filter(|candidate| matches!(candidate.verdict, Verdict::Sound(_)));
        sound.map(|candidate| &candidate.card).collect()
    }
}

impl Editor {
    /// `options` say how the records' own file is read.
    pub fn try_cards(&self, mut records: Vec<Record>, options: &ReadOptions) -> Result<Trial> {
        let mut conversions = self.convert(&mut records, options);
        let (mut cards, problems) = cards_of(&self.game, self.deck(), records, options);
        for (card, conversions) in cards.iter_mut().zip(&mut conversions) {
            conversions.extend(convert::remove_emphasis(&self.deck().spec, card));
        }
        let problems = self.by_new_card(problems, cards.len()).0;
        let candidates = cards.into_iter().zip(conversions);
        let mut candidates: Vec<Candidate> = candidates
            .map(|(card, conversions)| Candidate { card, conversions, verdict: Verdict::Sound(Vec::new()) })
            .collect();
        let mut objections = vec![Vec::new(); candidates.len()];
        let mut tried: Vec<usize> = (0..candidates.len()).collect();
        // A card may fail only because of an earlier one that is itself left out, so those that stay are tried again.
        loop {
            let new: Vec<_> = tried.iter().map(|at| (&candidates[*at].card, &problems[*at][..])).collect();
            let (reviews, game_errors) = self.round(&new, &tried)?;
            let is_settled = reviews.iter().all(|found| found.objections.is_empty());
            for (at, found) in tried.iter().zip(reviews) {
                objections[*at].extend(found.objections);
                candidates[*at].verdict = Verdict::Sound(found.warnings);
            }
            let refusals = objections::settle(&objections);
            tried = (0..refusals.len()).filter(|at| refusals[*at].is_none()).collect();
            if is_settled {
                for (candidate, refusal) in candidates.iter_mut().zip(refusals) {
                    if let Some(refusal) = refusal {
                        candidate.verdict = refusal;
                    }
                }
                self.keep_old_ids(&mut candidates);
                return Ok(Trial { candidates, game_errors });
            }
        }
    }

    /// Checks the game with these cards, which have these `positions` among all the new ones.
    fn round(&self, new: &[Tried], positions: &[usize]) -> Result<(Vec<Review>, Vec<Problem>)> {
        let (game, old) = (self.game_with(new)?, &self.deck().cards);
        let twins = twins(&game.decks[self.deck]).split_off(old.len());
        let (problems, game_errors) = self.check_with(game, new)?;
        let starts = Starts::of(new);
        let mut reviews = Vec::new();
        for (at, (problems, twin)) in problems.into_iter().zip(twins).enumerate() {
            let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
            let mut objections = Vec::new();
            if let Some(twin) = twin {
                let earlier = twin.checked_sub(old.len());
                let first = earlier.map_or_else(|| &old[twin], |earlier| new[earlier].0);
                let ground = Ground::Repeat(self.as_repeat(new[at].0, first));
                objections.push(Objection { because_of: earlier.map(|earlier| positions[earlier]), ground });
            }
            for error in errors {
                let other = error.related.as_ref().and_then(|(span, _)| starts.card_at(span));
                let because_of = other.filter(|other| *other < at).map(|other| positions[other]);
                objections.push(Objection { because_of, ground: Ground::Error(error) });
            }
            reviews.push(Review { objections, warnings });
        }
        Ok((reviews, game_errors))
    }

    fn game_with(&self, new: &[Tried]) -> Result<Game> {
        let mut game = self.game.clone();
        game.decks[self.deck].cards.extend(new.iter().map(|(card, _)| (*card).clone()));
        match too_large::game(&game) {
            Some(problem) => Err(Error::new(format!("nothing was added, since then {}", problem.message))),
            None => Ok(game),
        }
    }

    /// The problems of each new card, and the other errors of the `game` that has them.
    fn check_with(&self, game: Game, new: &[Tried]) -> Result<(Vec<Vec<Problem>>, Vec<Problem>)> {
        let loaded = Loaded { game, problems: self.reading_problems(new), notes: Vec::new() };
        let found = check_loaded(&disk(), loaded, &Options::default())?;
        let (mut problems, mut others) = self.by_new_card(found.report.problems, new.len());
        others.retain(Problem::is_error);
        let slots = Slots::new(&self.deck().spec);
        for (problems, (card, _)) in problems.iter_mut().zip(new) {
            problems.extend(self.misfits(card, &slots));
        }
        Ok((problems, others))
    }

    /// What reading the game would find, were these cards in its file.
    fn reading_problems(&self, new: &[Tried]) -> Vec<Problem> {
        let is_filled = |problem: &Problem| {
            problem.is(&empty_deck::RULE) && !new.is_empty() && problem.span.source.name() == self.file_name()
        };
        let mut found: Vec<Problem> =
            self.problems.iter().filter(|problem| !is_filled(problem)).cloned().collect();
        for (at, (_, problems)) in new.iter().enumerate() {
            let key = self.deck().key(self.deck().cards.len() + at);
            found.extend(problems.iter().map(|problem| problem.clone().on(key)));
        }
        found
    }

    /// A repeat is skipped only when it says nothing that the card already there does not.
    fn as_repeat(&self, new: &Card, first: &Card) -> Verdict {
        let spec = &self.deck().spec;
        for (at, (name, field)) in spec.fields.iter().enumerate().filter(|(_, (_, field))| !field.required) {
            let Some(brought) = new.values[at].as_ref().filter(|_| !field.distinct) else { continue };
            let plain = |value: &Value| words::plain(&value.to_string());
            if first.value(at).map(plain) != Some(plain(&brought.value)) {
                let shown = |value: &Value| quoted(&value.to_string());
                let has = match first.value(at) {
                    Some(value) => format!("another `{name}`: {}, not", shown(value)),
                    None => format!("no `{name}`, where this row has"),
                };
                let message = format!("the deck already has this card, with {has} {}", shown(&brought.value));
                let help = format!("to use this `{name}`, copy it to that card; then remove this row");
                let problem = duplicate_card::RULE.at(&brought.span, message, help);
                return Verdict::Rejected(vec![problem.related_to(&first.span, "the card already there")]);
            }
        }
        Verdict::Present(first.span.clone())
    }

    /// Two cards with one main text both get longer ids, unless the new one has its id written down.
    /// Where every card has, the new ones get theirs too.
    fn keep_old_ids(&self, candidates: &mut [Candidate]) {
        let (mut deck, old) = (self.deck().clone(), &self.deck().cards);
        let mut sound: Vec<&mut Candidate> =
            candidates.iter_mut().filter(|new| matches!(new.verdict, Verdict::Sound(_))).collect();
        deck.cards.extend(sound.iter().map(|new| new.card.clone()));
        ids::assign(&mut deck, &|_| false);
        let moved = old.iter().zip(&deck.cards).filter(|(before, after)| before.id != after.id);
        let moved: FxHashMap<&str, &Card> = moved.map(|(before, _)| (before.id.as_str(), before)).collect();
        let can_write_ids = self.has_place_for(Slot::Id.index(deck.spec.fields.len()));
        let is_pinned = can_write_ids && !old.is_empty() && old.iter().all(|card| card.id_span.is_some());
        for (new, assigned) in sound.iter_mut().zip(&deck.cards[old.len()..]) {
            if is_pinned && new.card.id_span.is_none() {
                (new.card.id, new.card.id_span) = (assigned.id.clone(), Some(new.card.span.clone()));
            }
            let Some(displaced) = moved.get(new.card.id.as_str()).filter(|_| new.card.id_span.is_none())
            else {
                continue;
            };
            if can_write_ids {
                (new.card.id, new.card.id_span) = (assigned.id.clone(), Some(new.card.span.clone()));
            } else if let Verdict::Sound(warnings) = &mut new.verdict {
                let help = format!(
                    "to keep it, give {} an `id` column, and that card the id `{}`",
                    self.file_name(),
                    displaced.id
                );
                let problem = duplicate_id::RULE.at(
                    &new.card.span,
                    "this changes the id of a card with the same text",
                    help,
                );
                warnings.push(problem.related_to(&displaced.span, "the card already there").softened());
            }
        }
    }

    /// The problems of each of `count` new cards, and all other problems.
    fn by_new_card(&self, problems: Vec<Problem>, count: usize) -> (Vec<Vec<Problem>>, Vec<Problem>) {
        let (mut own, mut others) = (vec![Vec::new(); count], Vec::new());
        let position =
            |key: CardKey| key.card.checked_sub(self.deck().cards.len()).filter(|_| key.deck == self.deck);
        for problem in problems {
            problem.card.and_then(position).map_or(&mut others, |at| &mut own[at]).push(problem);
        }
        (own, others)
    }
}

impl Starts {
    fn of(new: &[Tried]) -> Self {
        Self(new.iter().enumerate().map(|(at, (card, _))| (Self::place(&card.span), at)).collect())
    }

    fn place(span: &Span) -> (*const Source, usize) {
        (Arc::as_ptr(&span.source), span.range().start)
    }

    fn card_at(&self, span: &Span) -> Option<usize> {
        let ((source, _), at) = self.0.range(..=Self::place(span)).next_back()?;
        (*source == Arc::as_ptr(&span.source)).then_some(*at)
    }
}

/// For each card, the first earlier one that says the same. Unlike `duplicate-card` this cannot be waived,
/// so importing a file twice never adds a card twice.
fn twins(deck: &Deck) -> Vec<Option<usize>> {
    let mut seen = FxHashMap::default();
    let cards = deck.cards.iter().zip(duplicate_card::identities(deck)).enumerate();
    cards
        .map(|(at, (card, identity))| {
            let text = match card.words.as_str() {
                "" => card.values.iter().flatten().map(|written| format!("{}\0", written.value)).collect(),
                words => words::squeezed(words),
            };
            let key = (!text.is_empty()).then_some((text, identity.context, identity.answer))?;
            Some(*seen.entry(key).or_insert(at)).filter(|first| *first != at)
        })
        .collect()
}
