use rustc_hash::FxHashMap;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;
use crate::model::Deck;

pub static RULE: Rule = Rule {
    name: "duplicate-id",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: false,
    summary: "Two cards or decks have the same id",
    explanation: "Frontends, `diff` and reprints know a card by its id. Change one, or leave it empty: a card \
        without an id gets one from its main text.",
};

pub fn problem(id: &str, span: &Span, first: &Span) -> Problem {
    RULE.at(span, format!("the id {} is already in use", quoted(id)), "give this one an id of its own")
        .related_to(first, "first used here")
}

pub fn check(deck: &Deck) -> Vec<Problem> {
    let mut seen = FxHashMap::default();
    let mut found = Vec::new();
    for (at, card) in deck.cards.iter().enumerate() {
        let Some(span) = &card.id_span else { continue };
        let (first, first_span) = *seen.entry(card.id.as_str()).or_insert((at, span));
        if first != at {
            found.push(problem(&card.id, span, first_span).between(deck.key(at), deck.key(first)));
        }
    }
    found
}
