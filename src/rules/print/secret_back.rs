use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "secret-back",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: false,
    summary: "The backs of a secret deck differ",
    explanation: "The deck has `secret = true`, so players must not be able to tell its cards apart from \
        behind, but its back shows something that differs between cards. Take that out of the back's \
        template.",
};

pub fn problem(deck: &str, span: &Span) -> Problem {
    let message = format!("this differs between cards, and would give away the secret deck `{deck}`");
    RULE.at(span, message, "use no card's fields on the back, or remove `secret = true`")
}
