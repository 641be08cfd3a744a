use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "app-limit",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: false,
    summary: "Another app's format cannot hold a card",
    explanation: "`export` never cuts a card short, or drops it unasked. Kahoot takes short questions with two to \
        four options, Moodle needs an answer, and none of the text formats carries a picture. Change the card, or \
        leave such cards out with `--skip-invalid`.",
};

pub fn problem(span: &Span, app: &str, why: &str) -> Problem {
    RULE.at(
        span,
        format!("this card cannot go to {app}: {why}"),
        "change it, or leave it out with --skip-invalid",
    )
}
