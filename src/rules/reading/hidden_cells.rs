use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::grouped;

pub static RULE: Rule = Rule {
    name: "hidden-cells",
    severity: Severity::Warning,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A workbook has hidden rows, which are not read",
    explanation: "The cards are those that the sheet shows. Rows that are hidden, folded away or filtered out are \
        left off, so a filter that was left on makes a smaller deck. Show them again to print them.",
};

/// `count` hidden rows follow each other from `span` on.
pub fn rows(span: &Span, count: usize) -> Problem {
    let message = match count {
        1 => "this row is hidden, so it is not read".to_owned(),
        _ => format!("{} rows from here on are hidden, so they are not read", grouped(count)),
    };
    RULE.at(span, message, "to print hidden rows, show them again or clear the filter")
}
