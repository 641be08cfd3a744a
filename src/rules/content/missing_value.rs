use rustc_hash::FxHashSet;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::joined;
use crate::model::manifest::Field;
use crate::model::{Card, Deck, Game};

pub static RULE: Rule = Rule {
    name: "missing-value",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A field does not cover its range",
    explanation: "The field has `covers = true` in game.toml, so every number in its range, or every choice, \
        must be on some card. Add the missing cards.",
};

pub fn check(game: &Game, deck: &Deck) -> Vec<Problem> {
    let mut found = Vec::new();
    for (at, (name, field)) in deck.spec.fields.iter().enumerate() {
        if !field.covers || !deck.is_whole() {
            continue;
        }
        let in_print: Vec<&Card> = deck.cards.iter().filter(|card| card.copies > 0).collect();
        let values: Vec<String> =
            in_print.iter().filter_map(|card| card.value(at)).map(ToString::to_string).collect();
        let present: FxHashSet<&String> = values.iter().collect();
        let (covered, missing): (Vec<String>, Vec<String>) =
            wanted(field).into_iter().partition(|value| present.contains(value));

        // A card whose value is unreadable, off the scale or a repeat has its own message, and may be the missing one.
        let unread = if field.required { in_print.len() - values.len() } else { 0 };
        let tried = if field.unique { in_print.len() } else { unread + present.len() };
        if missing.len() > tried.saturating_sub(covered.len()) {
            let message = format!("no card has the `{name}` {}", joined(missing));
            found.push(RULE.at(
                &field.span(&game.source),
                message,
                "add a card for each value that is missing",
            ));
        }
    }
    found
}

/// Every whole number in the field's range, or every choice.
fn wanted(field: &Field) -> Vec<String> {
    let mut wanted = Vec::new();
    if let Some((min, max)) = field.range.and_then(|range| range.ends()) {
        wanted.extend((min.ceil() as i64..=max as i64).map(|number| number.to_string()));
    }
    wanted.extend(field.choices.iter().cloned());
    wanted
}
