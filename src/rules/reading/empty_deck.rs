use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "empty-deck",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "A deck file has no cards",
    explanation: "An empty file is usually a failed export. Export it again, add a card, or remove the file.",
};

pub fn problem(span: &Span) -> Problem {
    RULE.at(span, "this file has no cards", "add a card; if the file was exported, export it again")
}
