//! The questions of a group, as a template sees them.

use std::sync::Arc;

use minijinja::Value;

use crate::design::template::jinja::{Names, Scope, variables};
use crate::design::template::members::GROUP;
use crate::design::template::{Element, Template};
use crate::model::Deck;
use crate::model::categories::Categories;

pub struct Members<'a> {
    pub deck: &'a Deck,
    icons: &'a [String],
    given: Arc<Names>,
    /// For each card, its category, and for each category, its mark.
    categories: Vec<usize>,
    marks: Vec<String>,
}

impl<'a> Members<'a> {
    pub fn new(deck: &'a Deck, icons: &'a [String]) -> Self {
        let categories = Categories::of_deck(deck);
        let given = Names::new(vec![GROUP, "id"], Vec::new());
        Self { deck, icons, given, marks: categories.marks(), categories: categories.of_cards }
    }

    /// `at` is the group's position among the cards.
    pub fn scope(&self, at: usize, group: &[usize], names: &[Name], most_work: u64) -> Scope {
        let id = Value::from((at + 1).to_string());
        Scope::new(&self.given, vec![self.list(group, names), id], most_work)
    }

    /// Those of `names` that mean something, for each question.
    fn list(&self, group: &[usize], names: &[Name]) -> Value {
        let member = |place: usize| {
            let card = &self.deck.cards[group[place]];
            Value::from_pairs(names.iter().map(|Name { spelt, meaning }| {
                let value = match meaning {
                    Meaning::Field(field) => variables::field(self.deck, card, *field, self.icons),
                    Meaning::Id => Value::from(card.id.as_str()),
                    Meaning::Mark => Value::from(self.mark(group, place)),
                    Meaning::Nothing => Value::from(()),
                };
                (spelt.clone(), value)
            }))
        };
        (0..group.len()).map(member).collect()
    }

    /// Questions that would have the same mark are numbered.
    fn mark(&self, group: &[usize], place: usize) -> String {
        let mark_of = |card: usize| &self.marks[self.categories[card]];
        let mark = mark_of(group[place]);
        let alike = |cards: &[usize]| cards.iter().filter(|card| mark_of(**card) == mark).count();
        if alike(group) == 1 && !mark.is_empty() {
            return mark.clone();
        }
        let joint = if mark.ends_with(|c: char| c.is_ascii_digit()) { "·" } else { "" };
        format!("{mark}{joint}{}", alike(&group[..=place]))
    }
}

/// A word that a template uses, and what it stands for in a question.
pub struct Name {
    spelt: Value,
    meaning: Meaning,
}

enum Meaning {
    Field(usize),
    Id,
    Mark,
    /// An optional field that the deck lacks, or one that is withheld.
    Nothing,
}

impl Name {
    pub fn all_in(element: &Element, template: &Template, deck: &Deck) -> Vec<Self> {
        let words = element.member_names.iter().flatten();
        words.filter_map(|word| Self::of(word, deck, &template.optional)).collect()
    }

    /// Makes it stand for nothing, if it stood for that field.
    pub fn withhold(&mut self, field: usize) {
        if matches!(self.meaning, Meaning::Field(own) if own == field) {
            self.meaning = Meaning::Nothing;
        }
    }

    fn of(word: &str, deck: &Deck, optional: &[String]) -> Option<Self> {
        let meaning = match (deck.spec.field_for(word), word) {
            (Some(field), _) => Meaning::Field(field),
            (_, "id") => Meaning::Id,
            (_, "mark") => Meaning::Mark,
            _ if optional.iter().any(|name| name == word) => Meaning::Nothing,
            _ => return None,
        };
        Some(Self { spelt: Value::from(word), meaning })
    }
}
