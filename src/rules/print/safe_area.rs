use crate::base::geometry::in_mm;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "safe-area",
    severity: Severity::Warning,
    group: RuleGroup::Print,
    waivable: true,
    summary: "Text lies close to the cut",
    explanation: "Cuts wander, and home printers miss front to back by 3 mm or more. Keep text inside the \
        deck's `safe` distance from the edge (3 mm by default). `render --proof` draws the line.",
};

pub fn problem(safe: f64, span: &Span) -> Problem {
    RULE.at(
        span,
        format!("this text comes within {} mm of the cut", in_mm(safe)),
        "move its box inwards; `render --proof` shows the safe area",
    )
}
