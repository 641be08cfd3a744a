use rustc_hash::FxHashMap;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::Deck;

pub static RULE: Rule = Rule {
    name: "duplicate-value",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A unique field has the same value twice",
    explanation: "The field has `unique = true` in game.toml, because the game needs each value once. Change \
        one of the two.",
};

pub fn check(deck: &Deck) -> Vec<Problem> {
    let mut found = Vec::new();
    for (at, (name, _)) in deck.spec.fields.iter().enumerate().filter(|(_, (_, field))| field.unique) {
        let mut seen = FxHashMap::default();
        for (key, card, written) in deck.column(at) {
            let value = written.value.to_string();
            let (first, first_span) = *seen.entry(value.to_lowercase()).or_insert((key, &written.span));
            let help = format!("each `{name}` may be on one card only");
            if first != key {
                let problem = RULE.at(
                    &written.span,
                    format!("another card already has the `{name}` {}", quoted(&value)),
                    help,
                );
                found.push(problem.related_to(first_span, "first used here").between(key, first));
            } else if card.copies > 1 {
                let message = format!("this card has {} copies, which repeats its `{name}`", card.copies);
                found.push(RULE.at(&written.span, message, help).on(key));
            }
        }
    }
    found
}
