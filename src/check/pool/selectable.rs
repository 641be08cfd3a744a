//! A deck as choosing sees it, whether it was read from its sources or from a bundle.

use indexmap::IndexSet;

use crate::model::categories::Categories;
use crate::model::value::Value;
use crate::model::{Deck, bundle};

pub trait Selectable {
    fn count(&self) -> usize;
    fn id(&self, card: usize) -> &str;
    fn copies(&self, card: usize) -> u32;
    /// Its fields, and then its cards' extra columns.
    fn columns(&self) -> IndexSet<&str>;
    fn field_or_extra(&self, card: usize, column: &str) -> Option<&Value>;
    /// How well `--sample` and `--per-card` suit it. They go to the decks that they suit best.
    fn kind(&self) -> DeckKind;

    /// In an edition, what the source calls a card's category or choice, so that both choose the same cards.
    fn source_name(&self, _card: usize, _column: &str) -> Option<&str> {
        None
    }

    /// A list gives each of its items, and no value gives an empty text.
    fn texts(&self, card: usize, column: &str) -> Vec<String> {
        match self.field_or_extra(card, column) {
            _ if column == "id" => vec![self.id(card).to_owned()],
            Some(value) if let Some(source) = self.source_name(card, column) => {
                vec![value.to_string(), source.to_owned()]
            }
            Some(value) if !value.texts().is_empty() => value.texts().to_vec(),
            value => vec![value.map(Value::to_string).unwrap_or_default()],
        }
    }

    fn categories(&self) -> Categories {
        Categories::of((0..self.count()).map(|card| self.field_or_extra(card, "category")))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeckKind {
    Marker,
    Values,
    Texts,
    Questions,
}

impl DeckKind {
    fn of(has_fields: bool, has_text: bool, has_answer: bool) -> Self {
        match (has_fields, has_text, has_answer) {
            (false, ..) => Self::Marker,
            (_, false, _) => Self::Values,
            (_, _, false) => Self::Texts,
            _ => Self::Questions,
        }
    }
}

impl Selectable for Deck {
    fn count(&self) -> usize {
        self.cards.len()
    }

    fn id(&self, card: usize) -> &str {
        &self.cards[card].id
    }

    fn copies(&self, card: usize) -> u32 {
        self.cards[card].copies
    }

    fn columns(&self) -> IndexSet<&str> {
        let extra = self.cards.iter().flat_map(|card| &card.extra).map(|(column, _)| &*column.name);
        self.spec.fields.keys().map(String::as_str).chain(extra).collect()
    }

    fn field_or_extra(&self, card: usize, column: &str) -> Option<&Value> {
        let card = &self.cards[card];
        match self.spec.fields.get_index_of(column) {
            // A round may be a sheet or a heading.
            Some(field) => card.value(field).or(card
                .round
                .as_ref()
                .filter(|_| column == "round")
                .map(|round| &round.value)),
            None => card.extra.iter().find(|(own, _)| *own.name == *column).map(|(_, value)| value),
        }
    }

    fn source_name(&self, card: usize, column: &str) -> Option<&str> {
        self.spec.fields.get(column)?.source_name(self.field_or_extra(card, column)?)
    }

    fn kind(&self) -> DeckKind {
        let spec = &self.spec;
        DeckKind::of(!spec.fields.is_empty(), spec.has_main_text(), spec.answer_field().is_some())
    }
}

impl Selectable for bundle::Deck {
    fn count(&self) -> usize {
        self.cards.len()
    }

    fn id(&self, card: usize) -> &str {
        &self.cards[card].id
    }

    fn copies(&self, card: usize) -> u32 {
        self.cards[card].copies
    }

    fn columns(&self) -> IndexSet<&str> {
        let extra = self.cards.iter().flat_map(|card| card.extra.keys());
        self.fields.keys().chain(extra).map(String::as_str).collect()
    }

    fn field_or_extra(&self, card: usize, column: &str) -> Option<&Value> {
        self.cards[card].fields.get(column).or_else(|| self.cards[card].extra.get(column))
    }

    fn kind(&self) -> DeckKind {
        let has_text =
            self.fields.values().any(|field| field.required && field.kind == bundle::FieldType::Text);
        let has_answer = self.fields.len() > 1 && self.fields.contains_key("answer");
        DeckKind::of(!self.fields.is_empty(), has_text, has_answer)
    }
}
