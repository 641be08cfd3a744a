//! The step between checking cards and laying them out: which are kept, and which share a printed card.

mod choosing;
mod except;
mod filter;
mod groups;
mod name;
mod sample;
mod selectable;

use rustc_hash::FxHashSet;

pub use choosing::narrowed;

use super::Options;
use crate::base::error::{Error, Result};
use crate::base::files::FileSystem;
use crate::base::problem::{CardKey, Problem};
use crate::base::text::{counted, grouped};
use crate::design::quiz::QuizForm;
use crate::model::hand::Hand;
use crate::model::manifest::{At, Layout};
use crate::model::{Deck, Game};
use crate::rules::setting;
use choosing::Choosing;

/// What game.toml and the flags together ask of a game's cards.
pub struct Pool {
    /// One for each deck.
    choosings: Vec<Choosing>,
    /// The same, before the flags overruled them.
    own: Vec<Choosing>,
    pub product: Product,
    /// What is made of the questions, unless they go only on cards.
    pub quiz: Option<QuizForm>,
    /// What `--except` and the page's filter add to names.
    except_name: String,
    except_notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Cards,
    /// A flag asks for the quiz, so it does not matter whether its questions would fit on cards.
    Quiz,
    /// game.toml asks for the quiz, and its cards can still be exported.
    Both,
}

/// How what was laid out differs from the cards that were read.
#[derive(Default)]
pub struct Selection {
    /// Cards without errors that were not chosen.
    pub left_out: FxHashSet<CardKey>,
    /// What the flags add to file names: nothing, or a hyphen and more.
    pub suffix: String,
    /// The flags left all the cards as game.toml has them.
    pub is_whole_game: bool,
    /// What the flags kept, in a line for each deck.
    pub notes: Vec<String>,
}

impl Pool {
    /// Writes `--per-card` into the decks that it is for. Problems in game.toml are given, and those of flags stop the command.
    pub fn of(files: &FileSystem, game: &mut Game, options: &Options) -> Result<(Self, Vec<Problem>)> {
        let mut problems = Vec::new();
        let own: Vec<_> = game.decks.iter().map(|deck| Choosing::own(game, deck, &mut problems)).collect();
        let mut choosings = own.clone();
        let asked = options.printing.print.layout;
        let layout = asked.or(game.manifest.print.layout).filter(|layout| layout.is_quiz());
        let product = match layout {
            None => Product::Cards,
            Some(_) if asked.is_some() => Product::Quiz,
            Some(_) => Product::Both,
        };
        let version = options.choice.seed.filter(|_| layout == Some(Layout::Test));
        let (mut except_name, mut except_notes) = (String::new(), Vec::new());
        // When a file could not be read at all, that is the thing to say.
        if game.decks.iter().all(|deck| deck.is_whole() || !deck.cards.is_empty()) {
            choosing::overrule(&mut choosings, &game.decks, &options.choice)?;
            let seed_is_unused = options.choice.seed.is_some() && version.is_none();
            if seed_is_unused && choosings.iter().all(|choosing| choosing.sample.is_none()) {
                return Err(Error::new("--seed is for --sample, or for --layout test"));
            }
            if !options.except.is_empty() {
                (except_name, except_notes) = except::apply(files, options, &game.decks, &mut choosings)?;
            }
            if let Some(shows) = &options.filter {
                except_name += "-filtered";
                for (deck, choosing) in game.decks.iter().zip(&mut choosings) {
                    choosing.unshown =
                        (0..deck.cards.len()).filter(|card| !shows(deck, &deck.cards[*card])).collect();
                }
            }
            if let Some(size) = options.per_card {
                set_group(game, size, product)?;
            }
            problems.extend(quiz_without_questions(game, product)?);
        }
        let quiz = layout.map(|layout| QuizForm { layout, version });
        Ok((Self { choosings, own, product, quiz, except_name, except_notes }, problems))
    }

    /// Whether one card's place depends on the others, so that one with an error must be given none.
    pub fn is_dealt(&self, deck: &Deck) -> bool {
        self.choosings[deck.index].sample.is_some()
            || deck.spec.group.is_some()
            || self.product != Product::Cards
    }

    /// One hand for each deck, of the cards that are not set aside.
    pub fn deal(&self, game: &Game, set_aside: &FxHashSet<CardKey>) -> Vec<Hand> {
        let hand = |(deck, choosing): (&Deck, &Choosing)| {
            let cards = choosing.cards(deck, |card| !set_aside.contains(&deck.key(card)));
            let groups = deck.spec.group.as_ref().map(|size| groups::of(deck, &cards, size.value as usize));
            Hand { cards, groups: groups.unwrap_or_default() }
        };
        game.decks.iter().zip(&self.choosings).map(hand).collect()
    }

    /// The cards that game.toml alone leaves out.
    pub fn unchosen_by_game(&self, game: &Game, failed: &FxHashSet<CardKey>) -> FxHashSet<CardKey> {
        let mut keys = FxHashSet::default();
        for (deck, choosing) in game.decks.iter().zip(&self.own).filter(|(_, own)| !own.keeps_all()) {
            keys.extend(unchosen(
                deck,
                &choosing.cards(deck, |card| !failed.contains(&deck.key(card))),
                failed,
            ));
        }
        keys
    }

    pub fn selection(
        &self,
        game: &Game,
        hands: &[Hand],
        failed: &FxHashSet<CardKey>,
        options: &Options,
    ) -> Selection {
        let mut selection = Selection {
            suffix: name::of(&options.choice, &options.read.sheet) + &self.except_name,
            notes: self.except_notes.clone(),
            ..Selection::default()
        };
        for ((deck, hand), choosing) in game.decks.iter().zip(hands).zip(&self.choosings) {
            if choosing.keeps_all() || deck.cards.is_empty() {
                continue;
            }
            selection.left_out.extend(unchosen(deck, &hand.cards, failed));
            if !selection.suffix.is_empty() {
                selection.notes.push(note(game, deck, hand.cards.len(), choosing));
            }
        }
        if let Some(size) = options.per_card {
            selection.suffix += &format!("-{size}-per-card");
        }
        selection.is_whole_game = selection.suffix.is_empty() && self.product != Product::Quiz;
        selection
    }
}

fn unchosen(deck: &Deck, kept: &[usize], failed: &FxHashSet<CardKey>) -> Vec<CardKey> {
    let others = (0..deck.cards.len()).filter(|card| kept.binary_search(card).is_err());
    others.map(|card| deck.key(card)).filter(|key| !failed.contains(key)).collect()
}

fn note(game: &Game, deck: &Deck, kept: usize, choosing: &Choosing) -> String {
    let name = if game.loose { game.title() } else { deck.spec.title() };
    let mut kept_of = format!("{name}: kept {} of {}", grouped(kept), counted(deck.cards.len(), "card"));
    if !choosing.used.is_empty() {
        kept_of += &format!(", without the {} used before", grouped(choosing.used.len()));
    }
    match choosing.sample {
        Some(sample) if kept < sample.count => {
            format!("{kept_of}; there are not {} to choose from.", grouped(sample.count))
        }
        Some(sample) => format!("{kept_of}; --seed {} keeps the same ones again.", sample.seed),
        None => kept_of + ".",
    }
}

fn set_group(game: &mut Game, size: u32, product: Product) -> Result<()> {
    if product == Product::Quiz {
        return Err(Error::new("this --layout prints no cards, so it has no use for --per-card"));
    }
    let is_meant = |deck: &Deck| deck.spec.has_main_text() && choosing::is_foremost(deck, &game.decks);
    let meant: Vec<usize> = game.decks.iter().filter(|deck| is_meant(deck)).map(|deck| deck.index).collect();
    if meant.is_empty() {
        return Err(Error::new(format!(
            "--per-card needs questions or prompts, and {} has none",
            game.title()
        )));
    }
    for deck in meant {
        let spec = &mut game.decks[deck].spec;
        spec.group = Some(At { value: size, bytes: spec.id.bytes.clone() });
    }
    Ok(())
}

fn quiz_without_questions(game: &Game, product: Product) -> Result<Option<Problem>> {
    if product == Product::Cards || game.decks.iter().any(|deck| deck.spec.has_questions()) {
        return Ok(None);
    }
    let message = format!("this layout needs questions with an `answer`, and {} has none", game.title());
    if product == Product::Quiz {
        return Err(Error::new(message));
    }
    let span = crate::load::settings::span_of(&game.source, &["print", "layout"]);
    Ok(Some(setting::RULE.at(&span, message, "give a deck an `answer` field, or choose another layout")))
}
