use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "missing-field",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: false,
    summary: "A card lacks a required value",
    explanation: "Fill in the value, or remove the card. If cards may go without it, set `required = false` on \
        the field in game.toml.",
};

pub fn problem(field: &str, span: &Span) -> Problem {
    let help = if span.cell.is_some() {
        "fill in this cell, or remove the row".to_owned()
    } else {
        format!("give the card its `{field}` as the others have theirs, or delete it if it is no card")
    };
    RULE.at(span, format!("this card has no `{field}`"), help)
}
