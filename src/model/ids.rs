//! Ids for cards that have none, and titles for files that have none.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::manifest::Field;
use super::value::Value;
use super::{Card, Deck};
use crate::base::text::{capitalised, hex, shortened, slug};
use crate::model::parse::words;

/// The first words, for people, and a hash of them all, to tell cards apart.
pub fn from_words(plain: &str) -> String {
    let start = slug(plain, 32);
    if start == plain && !plain.is_empty() {
        return start;
    }
    let hash = hex(&Sha256::digest(words::squeezed(plain))[..5]);
    if start.is_empty() { hash } else { format!("{start}-{hash}") }
}

/// Gives each card that has no written id one of its own. It can be done again, with cards `set_aside` that
/// will not be printed, and that must not change the ids of those that will.
pub fn assign(deck: &mut Deck, set_aside: &dyn Fn(usize) -> bool) {
    if deck.spec.fields.is_empty() {
        return;
    }
    tell_variants_apart(deck, set_aside);
    tell_twins_apart(deck, set_aside);
}

/// Cards with one main text and other options or pictures each get a hash of those, whatever their order.
fn tell_variants_apart(deck: &mut Deck, set_aside: &dyn Fn(usize) -> bool) {
    let distinct = fields_where(deck, |field| field.distinct);
    let mut cards: Vec<_> =
        deck.cards.iter_mut().enumerate().filter(|(_, card)| card.id_span.is_none()).collect();
    cards.iter_mut().for_each(|(_, card)| card.id = from_words(&card.words));
    if distinct.is_empty() {
        return;
    }
    let variants: Vec<String> = cards.iter().map(|(_, card)| variant(card, &distinct)).collect();
    // By id: the one variant that has it, or `None` when several do.
    let mut only: FxHashMap<String, Option<&String>> = FxHashMap::default();
    for ((_, card), variant) in cards.iter().zip(&variants).filter(|((at, _), _)| !set_aside(*at)) {
        only.entry(card.id.clone()).or_insert(Some(variant)).take_if(|first| *first != variant);
    }
    for ((_, card), variant) in cards.iter_mut().zip(&variants) {
        let is_alone = only.get(&card.id).is_none_or(|only| *only == Some(variant));
        // A card that is only a picture has no text to be known by.
        if !is_alone || (card.words.is_empty() && !variant.is_empty()) {
            card.id = format!("{}-{}", card.id, short_hash(variant));
        }
    }
}

fn variant(card: &Card, distinct: &[usize]) -> String {
    let values = || distinct.iter().filter_map(|field| card.value(*field));
    let mut texts: Vec<String> = values().flat_map(Value::texts).cloned().collect();
    texts.sort();
    texts.extend(values().filter(|value| value.bounds().is_some()).map(Value::to_string));
    texts.join("\0")
}

/// Cards that still share an id each get a hash of their values, as format 1 has it; full twins are then numbered.
fn tell_twins_apart(deck: &mut Deck, set_aside: &dyn Fn(usize) -> bool) {
    let hashed = fields_where(deck, |field| !field.distinct && !field.dispensable);
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for (_, card) in deck.cards.iter().enumerate().filter(|(at, _)| !set_aside(*at)) {
        *uses.entry(&card.id).or_default() += 1;
    }
    let others =
        |at: usize| uses.get(deck.cards[at].id.as_str()).map_or(0, |uses| uses - usize::from(!set_aside(at)));
    let mut shared: Vec<usize> =
        (0..deck.cards.len()).filter(|at| deck.cards[*at].id_span.is_none() && others(*at) > 0).collect();
    shared.sort_by_key(|at| set_aside(*at));
    let mut twins: FxHashMap<String, usize> = FxHashMap::default();
    for at in shared {
        let card = &mut deck.cards[at];
        let values: Vec<String> =
            hashed.iter().filter_map(|field| card.value(*field)).map(Value::to_string).collect();
        let id = format!("{}-{}", card.id, short_hash(&values.join("\0")));
        let count = twins.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
        card.id = if *count == 1 { id } else { format!("{id}-{count}") };
    }
}

/// The id that a card had, or would have, with no twin. `None` when that is its id, or its id is written down.
pub fn without_twins(card: &Card) -> Option<String> {
    Some(from_words(&card.words)).filter(|alone| card.id_span.is_none() && *alone != card.id)
}

fn fields_where(deck: &Deck, test: fn(&Field) -> bool) -> Vec<usize> {
    (0..deck.spec.fields.len()).filter(|at| test(&deck.spec.fields[*at])).collect()
}

fn short_hash(text: &str) -> String {
    hex(&Sha256::digest(text)[..4])
}

/// "Friday quiz" from `friday-quiz`.
pub fn title_of(id: &str) -> String {
    capitalised(shortened(id, 32).replace(['-', '_'], " ").trim())
}
