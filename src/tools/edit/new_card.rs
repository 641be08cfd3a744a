//! One card that is typed in, field by field.

use std::sync::Arc;

use super::{Candidate, Editor, Trial, Verdict};
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::base::text::{did_you_mean, printable, quoted};
use crate::model::Card;
use crate::model::entry::{Entry, Form, Record};
use crate::model::manifest::ReadOptions;
use crate::model::slots::Slots;
use crate::model::value::Value;
use crate::rules::{duplicate_card, similar, too_large};

const MOST_SIMILAR: usize = 3;

pub struct NewCard<'a> {
    editor: &'a Editor,
    slots: Slots<'a>,
    /// A text for each slot, the deck's fields first. Empty where none was given.
    pub values: Vec<String>,
}

/// What to do with a card that was tried.
pub enum Judgement<'a> {
    Sound {
        warnings: Vec<Problem>,
        similar: Vec<SimilarCard<'a>>,
    },
    /// `retype` holds the fields to blame. It is empty when some error is not one that retyping could fix.
    Broken {
        errors: Vec<Problem>,
        retype: Vec<usize>,
    },
}

/// A card that the deck already has.
pub struct SimilarCard<'a> {
    pub text: &'a str,
    pub answer: Option<&'a Value>,
    pub span: &'a Span,
}

impl<'a> NewCard<'a> {
    /// `given` pairs the names of fields with their texts.
    pub fn new(editor: &'a Editor, given: &[(String, String)]) -> Result<Self> {
        let slots = Slots::new(&editor.deck().spec);
        let mut values = vec![String::new(); slots.count()];
        for (name, text) in given {
            let Some(slot) = slots.named(name) else {
                let hint = did_you_mean(name, slots.all().map(|slot| slots.name(slot)));
                let deck = editor.deck().id();
                return Err(Error::new(format!("the deck `{deck}` has no field {}; {hint}", quoted(name))));
            };
            let value = &mut values[slots.index(slot)];
            if !value.is_empty() {
                let name = quoted(name);
                return Err(Error::new(format!("{name} is given twice; `add` takes one card at a time")));
            }
            value.clone_from(text);
        }
        Ok(Self { editor, slots, values })
    }

    /// The fields that the deck's file can hold.
    pub fn writable_fields(&self) -> Vec<usize> {
        (0..self.slots.spec.fields.len()).filter(|at| self.editor.has_place_for(*at)).collect()
    }

    /// The required fields that have no text.
    pub fn missing_fields(&self) -> Vec<usize> {
        let fields = &self.slots.spec.fields;
        (0..fields.len()).filter(|at| fields[*at].required && self.values[*at].is_empty()).collect()
    }

    /// The trial has this card as its one candidate.
    pub fn try_in_deck(&self) -> Result<Trial> {
        self.editor.try_cards(vec![record(&self.values, &self.slots)], &ReadOptions::default())
    }

    pub fn judge(&self, Candidate { card, verdict, .. }: &Candidate) -> Judgement<'a> {
        let errors = match verdict {
            Verdict::Sound(warnings) => {
                return Judgement::Sound { warnings: warnings.clone(), similar: self.similar_to(card) };
            }
            Verdict::Rejected(errors) => errors.clone(),
            Verdict::Present(first) => {
                let main = self.slots.spec.main_field().and_then(|main| card.values[main].as_ref());
                let span = main.map_or(&card.span, |main| &main.span);
                let problem =
                    duplicate_card::RULE.at(span, "the deck already has this card", "write another");
                vec![problem.related_to(first, "first written here")]
            }
        };
        Judgement::Broken { retype: self.fields_to_blame(&errors, card), errors }
    }

    fn similar_to(&self, card: &Card) -> Vec<SimilarCard<'a>> {
        let deck = self.editor.deck();
        let texts: Vec<_> = deck.main_texts().collect();
        let words: Vec<&str> = texts.iter().map(|(_, other, ..)| other.words.as_str()).collect();
        let mut found = Vec::new();
        for at in similar::closest(&card.words, &words).into_iter().take(MOST_SIMILAR) {
            let (_, other, text, span) = texts[at];
            let answer = deck.spec.answer_field().and_then(|answer| other.value(answer));
            found.push(SimilarCard { text, answer, span });
        }
        found
    }

    fn fields_to_blame(&self, errors: &[Problem], card: &Card) -> Vec<usize> {
        let mut fields = Vec::new();
        for span in errors.iter().map(|error| &error.span) {
            let is_in_a_value = Arc::ptr_eq(&span.source, &card.span.source) && span.range().start > 0;
            // `record` gives each slot a line.
            let slot = span.line() - 1;
            if !is_in_a_value || slot >= self.slots.spec.fields.len() {
                return Vec::new();
            }
            fields.push(slot);
        }
        fields.sort_unstable();
        fields.dedup();
        fields
    }
}

/// The card as a small text of its own for messages to point into, with one line for each slot.
fn record(values: &[String], slots: &Slots) -> Record {
    let mut text = String::new();
    let mut ranges = Vec::new();
    for (slot, value) in slots.all().zip(values) {
        text += &format!("{}: ", slots.name(slot));
        let start = text.len();
        text += &printable(value);
        ranges.push(start..text.len());
        text.push('\n');
    }
    let source = Arc::new(Source::new("new card", text));
    let entries = values.iter().zip(ranges);
    let entries: Vec<Entry> = entries
        .map(|(text, range)| Entry { text: text.clone(), span: source.span(range), form: Form::Text })
        .collect();
    let problems =
        entries.iter().filter_map(|entry| too_large::cell(&entry.text, || entry.span.clone())).collect();
    Record { entries: entries.into_iter().map(Some).collect(), problems, ..Record::new(source.span(0..0), 0) }
}
