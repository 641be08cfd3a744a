use super::time_sensitive::year_in;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::Deck;

pub static RULE: Rule = Rule {
    name: "old-as-of",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A dated card is due for review",
    explanation: "`check --review-before YEAR` lists the cards whose `as_of` is earlier than that year, or \
        holds no year. Check each answer again and update its date. Without the flag this rule is \
        quiet, so that a deck never starts to fail as time passes.",
};

pub fn check(deck: &Deck, before: Option<u32>) -> Vec<Problem> {
    let Some((field, before)) = deck.spec.fields.get_index_of("as_of").zip(before) else { return Vec::new() };
    let mut found = Vec::new();
    for (key, _, written) in deck.column(field) {
        let date = written.value.to_string();
        if year_in(&date).is_none_or(|year| year < before) {
            let message = format!("this answer is as of {}", quoted(&date));
            found.push(RULE.at(&written.span, message, "check it again, and update `as_of`").on(key));
        }
    }
    found
}
