//! `--only`: the cards that have certain values.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::selectable::Selectable;
use crate::base::error::Refusal;
use crate::base::text::{did_you_mean, folded, listed, nearest, quoted};
use crate::model::slots::is_writers_own;

/// A field, and the values that a card may have in it.
#[derive(Clone)]
pub struct Filter {
    pub field: String,
    pub values: Vec<String>,
    /// It may have none of them, as in `category!=Sport`.
    pub is_negated: bool,
}

impl Filter {
    /// A `!` after the field's name negates it.
    pub fn new(field: &str, values: Vec<String>) -> Self {
        Self {
            field: field.trim_end_matches(['!', ' ']).to_owned(),
            values,
            is_negated: field.ends_with('!'),
        }
    }

    /// One for each field that the flags name.
    pub fn gather(pairs: &[(String, String)]) -> Vec<Self> {
        let mut filters: IndexMap<(String, bool), Self> = IndexMap::new();
        for (field, value) in pairs {
            let filter = filters
                .entry((folded(field), field.ends_with('!')))
                .or_insert_with(|| Self::new(field, Vec::new()));
            filter.values.push(value.clone());
        }
        filters.into_values().collect()
    }

    /// Sheets may spell one column in several ways.
    fn columns<'a>(&self, deck: &'a impl Selectable) -> Vec<&'a str> {
        let field = folded(&self.field);
        if field == "id" {
            return vec!["id"];
        }
        deck.columns().into_iter().filter(|column| folded(column) == field).collect()
    }

    /// A deck without the field, or with none of the ids, is not what the filter is about.
    pub fn concerns(&self, deck: &impl Selectable) -> bool {
        match self.columns(deck)[..] {
            [] => false,
            ["id"] if !self.is_negated => !self.matching(deck, (0..deck.count()).collect()).is_empty(),
            _ => true,
        }
    }

    pub fn matching(&self, deck: &impl Selectable, mut cards: Vec<usize>) -> Vec<usize> {
        let wanted: FxHashSet<String> = self.values.iter().map(|value| value.to_lowercase()).collect();
        let columns = self.columns(deck);
        cards.retain(|card| {
            texts(deck, *card, &columns).iter().any(|text| wanted.contains(&text.to_lowercase()))
                != self.is_negated
        });
        cards
    }

    /// Each of its values must be on some card of these decks.
    pub fn verify<Deck: Selectable>(&self, decks: &[Deck]) -> Result<(), Refusal> {
        let mut present: IndexMap<String, String> = IndexMap::new();
        for deck in decks {
            let columns = self.columns(deck);
            for card in (0..deck.count()).filter(|_| !columns.is_empty()) {
                for text in texts(deck, card, &columns) {
                    present.entry(text.to_lowercase()).or_insert(text);
                }
            }
        }
        let field = quoted(&self.field);
        if present.is_empty() {
            let mut known = indexmap::IndexSet::from(["id"]);
            known.extend(decks.iter().flat_map(Selectable::columns));
            let mut help = did_you_mean(&self.field, known);
            if is_writers_own(&self.field) {
                help =
                    "a column that starts with `_` or `#` is not read; rename it to choose by it".to_owned();
            }
            return Err(Refusal {
                message: format!("{field} is not a field or a column that is read"),
                help,
            });
        }
        let Some(value) = self.values.iter().find(|value| !present.contains_key(&value.to_lowercase()))
        else {
            return Ok(());
        };
        present.shift_remove("");
        let help = match nearest(value, present.values()) {
            _ if present.is_empty() => format!("no card has any {field}"),
            _ if value.split(',').all(|part| present.contains_key(&part.trim().to_lowercase())) => {
                "name each value by itself, as in `--only a=1 --only a=2`".to_owned()
            }
            Some(meant) => format!("did you mean {}? There are {}", quoted(meant), listed(present.values())),
            None => format!("choose from {}", listed(present.values())),
        };
        Err(Refusal { message: format!("no card's {field} is {}", quoted(value)), help })
    }
}

/// One empty text when the card has nothing in any of the columns.
fn texts(deck: &impl Selectable, card: usize, columns: &[&str]) -> Vec<String> {
    let mut texts: Vec<String> = columns.iter().flat_map(|column| deck.texts(card, column)).collect();
    texts.retain(|text| !text.is_empty());
    if texts.is_empty() { vec![String::new()] } else { texts }
}
