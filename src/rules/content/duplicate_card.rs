use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{conflicting_answer, missing_options};
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::asks;
use crate::model::parse::number::{self, Thousands};
use crate::model::parse::words;
use crate::model::value::FieldType;
use crate::model::{Card, Deck, Written};

pub static RULE: Rule = Rule {
    name: "duplicate-card",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A deck has the same card twice",
    explanation: "Cards are compared across all of a deck's files, by their main text and their other required \
        fields, ignoring case, accents, spacing and punctuation but not digits or operators. Remove \
        one. To print a card twice, give it `copies = 2`. It is only a warning when the answers are put \
        differently, as `7` and `Seven` are, and in a loose deck or one with `skip_repeats`, where an exact \
        repeat is printed once.",
};

/// A card as it is compared with others.
pub struct Identity {
    /// The required fields that tell two cards with one main text apart, such as a picture.
    pub context: String,
    pub answer: Option<String>,
    /// The earlier card that this one repeats.
    pub repeats: Option<usize>,
}

pub fn identities(deck: &Deck) -> Vec<Identity> {
    let (main, answer) = (deck.spec.main_field(), deck.spec.answer_field());
    let fields = deck.spec.fields.values().enumerate();
    let telling: Vec<usize> = fields
        .filter(|(at, field)| ![main, answer].contains(&Some(*at)) && !field.unique)
        .filter(|(_, field)| field.required || field.distinct || field.kind == FieldType::Image)
        .map(|(at, _)| at)
        .collect();
    let identify = |card: &Card| {
        let context = telling.iter().map(|field| key_of(card, *field).unwrap_or_default() + "\0").collect();
        Identity { context, answer: answer.and_then(|answer| answer_of(card, answer)), repeats: None }
    };
    let mut identities: Vec<Identity> = deck.cards.par_iter().map(identify).collect();
    let keys: Vec<String> = (deck.cards.par_iter().zip(&identities))
        .map(|(card, identity)| words::squeezed(&card.words) + "\0" + &identity.context)
        .collect();
    let mut seen = FxHashMap::with_capacity_and_hasher(keys.len(), Default::default());
    for (at, key) in keys.iter().enumerate() {
        let first = *seen.entry(key).or_insert(at);
        if first != at && !deck.cards[at].words.is_empty() {
            identities[at].repeats = Some(first);
        }
    }
    identities
}

/// A value as it is compared. The order of a list's items does not count.
fn key_of(card: &Card, field: usize) -> Option<String> {
    let value = card.value(field)?;
    let mut items: Vec<String> = value.texts().iter().map(|text| answer_key(text)).collect();
    if items.iter().all(String::is_empty) {
        return Some(value.to_string());
    }
    items.sort();
    Some(items.join("|"))
}

/// As `key_of`, but "Seven" is "7".
fn answer_of(card: &Card, field: usize) -> Option<String> {
    match card.value(field)?.as_text().and_then(|text| number::in_words(text.trim_end_matches('.'))) {
        Some(number) => Some(number.to_string()),
        None => key_of(card, field),
    }
}

/// "The Beatles" are "Beatles", and "1,000" is "1000".
fn answer_key(text: &str) -> String {
    let plain = words::plain(text);
    let whole = number::integer(&plain, Thousands::COMMA).ok().filter(|_| plain.contains(','));
    whole.map_or_else(
        || words::squeezed(plain.strip_prefix("the ").unwrap_or(&plain)),
        |number| number.to_string(),
    )
}

/// The accents and lone marks that comparing ignores, but that a question about spelling or signs turns on.
fn fine_print(main: &Written) -> String {
    let text = main.value.to_string().to_lowercase();
    let inner = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    let marks = inner.split_whitespace().filter(|word| !word.contains(char::is_alphanumeric));
    marks.chain(inner.matches(|c: char| c.is_alphabetic() && !c.is_ascii())).collect()
}

pub fn check(deck: &Deck, identities: &[Identity]) -> Vec<Problem> {
    // A repeat in a unique field is `duplicate-value`'s to report.
    let Some(main) = deck.spec.main_field().filter(|main| !deck.spec.fields[*main].unique) else {
        return Vec::new();
    };
    let mut groups: IndexMap<usize, Vec<usize>> = IndexMap::new();
    for (at, identity) in identities.iter().enumerate() {
        if let Some(first) = identity.repeats {
            groups.entry(first).or_insert_with(|| vec![first]).push(at);
        }
    }
    let is_vocabulary = !groups.is_empty() && conflicting_answer::is_vocabulary(deck);
    let has_row_per_option = conflicting_answer::has_row_per_option(deck, groups.values().map(Vec::len));
    let mut found = Vec::new();
    for group in groups.values() {
        // The first card with each answer.
        let mut answers: IndexMap<&Option<String>, usize> = IndexMap::new();
        for at in group {
            let twin = *answers.entry(&identities[*at].answer).or_insert(*at);
            found.extend((twin != *at).then(|| repeat(deck, main, *at, twin)).flatten());
        }
        if !conflicting_answer::is_round(&deck.cards[group[0]], answers.len(), has_row_per_option) {
            let others = answers.values().skip(1);
            let mut problems: Vec<Problem> =
                others.filter_map(|at| other_answer(deck, main, *at, group[0], is_vocabulary)).collect();
            if has_row_per_option && answers.len() > 2 {
                problems = problems.into_iter().map(conflicting_answer::among_options).collect();
            }
            if let Some(conflict) = problems.iter_mut().find(|problem| problem.is_error()) {
                conflict.rivals = group.iter().map(|at| deck.key(*at)).collect();
            }
            found.extend(problems);
        }
    }
    found
}

fn problem(text: &Written, first: &Written) -> Problem {
    RULE.at(
        &text.span,
        "the deck already has this card",
        "remove one; to print a card twice, give it `copies`",
    )
    .related_to(&first.span, "first written here")
}

/// For a card with the same main text and answer as `first`.
fn repeat(deck: &Deck, main: usize, at: usize, first: usize) -> Option<Problem> {
    let keys = [at, first].map(|card| deck.key(card));
    let (card, first) = (&deck.cards[at], &deck.cards[first]);
    let mut problem =
        problem(card.values[main].as_ref()?, first.values[main].as_ref()?).between(keys[0], keys[1]);
    let is_put_alike =
        deck.spec.answer_field().is_none_or(|field| key_of(card, field) == key_of(first, field));
    if !deck.spec.skip_repeats {
        return Some(if is_put_alike { problem } else { problem.softened() });
    }
    // Anything that only this card says would be lost with it.
    let adds_nothing = |field: usize| card.value(field).is_none_or(|value| first.value(field) == Some(value));
    if (0..card.values.len()).all(adds_nothing) && card.copies == first.copies {
        problem.message += ", so it is printed once";
        problem.skips_card = true;
    }
    Some(problem.softened())
}

/// For a card with the same main text as `first`, and another answer.
fn other_answer(deck: &Deck, main: usize, at: usize, first: usize, is_vocabulary: bool) -> Option<Problem> {
    let keys = [at, first].map(|card| deck.key(card));
    let (card, first, field) = (&deck.cards[at], &deck.cards[first], deck.spec.answer_field()?);
    let (text, first_text) = (card.values[main].as_ref()?, first.values[main].as_ref()?);
    let (answer, first_answer) = (card.values[field].as_ref()?, first.values[field].as_ref()?);
    // Two cards that ask "which of these?" differ in the options that they have lost.
    if fine_print(text) != fine_print(first_text) || missing_options::dangling_pointer(deck, card).is_some() {
        return None;
    }
    let problem = if accepts(deck, card, first_answer) || accepts(deck, first, answer) {
        problem(text, first_text).softened()
    } else if is_vocabulary && !asks(&text.value.to_string()) {
        // `sie` and `Sie` are two words.
        (text.value == first_text.value).then(|| conflicting_answer::other_meaning(answer, first_answer))?
    } else {
        conflicting_answer::problem(answer, first_answer)
    };
    Some(problem.between(keys[0], keys[1]))
}

/// Whether a card lists this among its other right answers.
fn accepts(deck: &Deck, card: &Card, answer: &Written) -> bool {
    let Some(accepted) = deck.spec.fields.get_index_of("accept").and_then(|field| card.value(field)) else {
        return false;
    };
    let answer = answer_key(&answer.value.to_string());
    accepted.texts().iter().any(|other| answer_key(other) == answer)
}
