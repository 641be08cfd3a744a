//! What a game is: its settings, and typed cards whose values still know where they were written.

pub mod bundle;
pub mod categories;
pub mod column_name;
pub mod deck_schema;
pub mod edition;
pub mod engines;
pub mod entry;
mod expansion;
pub mod hand;
pub mod ids;
pub mod kind;
pub mod manifest;
pub mod parse;
pub mod phrases;
pub mod reading;
pub mod slots;
pub mod spelling;
pub mod table;
pub mod value;
pub mod vocabulary;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use ids::title_of;

use crate::base::files::Folder;
use crate::base::problem::{CardKey, Problem, Rule};
use crate::base::rich::{Rich, Style};
use crate::base::source::{Source, Span};
use crate::model::manifest::{DeckSpec, Level, Manifest};
use crate::model::reading::ExtraColumn;
use crate::model::value::Value;

pub const RULEBOOK_FILE: &str = "rules.md";

#[derive(Debug, Clone)]
pub struct Game {
    pub id: String,
    pub manifest: Manifest,
    /// game.toml.
    pub source: Arc<Source>,
    /// Holds its deck files, rules.md and editions. A loose deck's is the built-in one, which has none of them.
    pub folder: Folder,
    /// Where templates are looked for, in order, each with what goes before their names.
    pub template_places: Vec<(Folder, &'static str)>,
    /// A template that follows all others, with what `accent` and `logo` change. Empty when there is nothing.
    pub look: String,
    /// Where its fonts and icons are.
    pub art_folder: Folder,
    pub decks: Vec<Deck>,
    /// The game that it is an expansion of.
    pub base: Option<Arc<Game>>,
    /// When its words have been translated.
    pub edition: Option<Arc<edition::Edition>>,
    /// It was made around a deck file, so its settings are not its writer's own.
    pub loose: bool,
    /// Where its cards' pictures are looked for: the game's folder, or a loose file's own.
    pub picture_folder: Folder,
    /// The pictures that came inside workbooks, by the names that cards know them by.
    pub embedded_pictures: BTreeMap<String, Arc<[u8]>>,
}

#[derive(Debug, Clone)]
pub struct Deck {
    /// Its position in the game.
    pub index: usize,
    pub spec: DeckSpec,
    /// With the broken ones, until they are set aside.
    pub cards: Vec<Card>,
    /// The errors in its files that may have cost it cards.
    pub losses: Vec<Problem>,
}

#[derive(Debug, Clone)]
pub struct Card {
    pub id: String,
    /// Where the id was written, unless it comes from the main text.
    pub id_span: Option<Span>,
    pub copies: u32,
    pub waivers: Vec<(&'static Rule, Span)>,
    pub span: Span,
    /// One for each field. `None` when it is left out or could not be read, as most are, so the others are boxed.
    pub values: Vec<Option<Box<Written>>>,
    /// What its row says that no field takes.
    pub extra: Vec<(ExtraColumn, Value)>,
    /// Where its file puts it in a quiz, unless that is only its category. Empty for an empty cell in a column of rounds.
    pub round: Option<Box<Written>>,
    /// The name of each line of an answer that comes from several columns.
    pub answer_parts: Vec<String>,
    /// The main field as `parse::words::plain` gives it.
    pub words: String,
}

/// A value and where it was written.
#[derive(Debug, Clone)]
pub struct Written {
    pub value: Value,
    pub span: Span,
    /// One for each of its texts, unless all of them are plain.
    pub rich: Vec<Rich>,
}

impl Written {
    pub fn plain(value: Value, span: Span) -> Self {
        Self { value, span, rich: Vec::new() }
    }

    pub fn remove_styles(&mut self, styles: Style) {
        self.rich.iter_mut().for_each(|rich| rich.restyle(|style| style.without(styles)));
        if self.rich.iter().all(Rich::is_plain) {
            self.rich.clear();
        }
    }
}

impl Game {
    pub fn title(&self) -> &str {
        &self.manifest.title
    }

    pub fn language(&self) -> &str {
        &self.manifest.language.0
    }

    pub fn card(&self, key: CardKey) -> &Card {
        &self.decks[key.deck].cards[key.card]
    }

    /// The same settings and files, with other decks.
    pub fn with_decks(&self, decks: Vec<Deck>) -> Self {
        Self {
            id: self.id.clone(),
            manifest: self.manifest.clone(),
            source: Arc::clone(&self.source),
            folder: self.folder.clone(),
            template_places: self.template_places.clone(),
            look: self.look.clone(),
            art_folder: self.art_folder.clone(),
            decks,
            base: self.base.clone(),
            edition: self.edition.clone(),
            loose: self.loose,
            picture_folder: self.picture_folder.clone(),
            embedded_pictures: self.embedded_pictures.clone(),
        }
    }

    /// Each rule that a card allows, and where it says so.
    pub fn waivers(&self) -> impl Iterator<Item = (CardKey, &'static Rule, &Span)> {
        let cards = self.decks.iter().flat_map(|deck| (0..).map(|at| deck.key(at)).zip(&deck.cards));
        cards.flat_map(|(key, card)| card.waivers.iter().map(move |(rule, span)| (key, *rule, span)))
    }

    /// Whether `[lint]` turns a rule off, so that there is no need to run it.
    pub fn allows(&self, rule: &Rule) -> bool {
        self.manifest.lint.get(rule.name).is_some_and(|level| level.value == Level::Allow)
    }

    pub fn deck_named(&self, id: &str) -> Option<&Deck> {
        self.decks.iter().find(|deck| deck.id() == id)
    }
}

impl Deck {
    pub fn id(&self) -> &str {
        &self.spec.id
    }

    pub fn key(&self, card: usize) -> CardKey {
        CardKey { deck: self.index, card }
    }

    /// Whether all of its cards were read, so that what it lacks is really lacking.
    pub fn is_whole(&self) -> bool {
        self.losses.is_empty()
    }

    /// How many cards get printed.
    pub fn count(&self) -> usize {
        self.cards.iter().map(|card| card.copies as usize).sum()
    }

    /// Each card that has a value in `field`.
    pub fn column(&self, field: usize) -> impl Iterator<Item = (CardKey, &Card, &Written)> {
        self.cards
            .iter()
            .enumerate()
            .filter_map(move |(at, card)| Some((self.key(at), card, card.values[field].as_deref()?)))
    }

    pub fn picture_names(&self) -> impl Iterator<Item = String> {
        self.spec
            .picture_fields()
            .flat_map(|at| self.column(at))
            .map(|(.., written)| written.value.to_string())
    }

    /// Each card whose main field is a text, with that text.
    pub fn main_texts(&self) -> impl Iterator<Item = (CardKey, &Card, &str, &Span)> {
        let main = self.spec.main_field().filter(|_| self.spec.has_main_text());
        let cards = main.into_iter().flat_map(|main| self.column(main));
        cards.filter_map(|(key, card, written)| Some((key, card, written.value.as_text()?, &written.span)))
    }
}

impl Card {
    /// The one card of a deck without sources.
    pub fn plain(id: String, copies: u32, span: Span) -> Self {
        let (waivers, values, extra, round, answer_parts, words) = Default::default();
        Self { id, id_span: None, copies, waivers, span, values, extra, round, answer_parts, words }
    }

    pub fn value(&self, field: usize) -> Option<&Value> {
        self.values[field].as_ref().map(|written| &written.value)
    }
}
