use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "unsaved-formula",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A workbook's formula has no saved result",
    explanation: "deckpress reads the result that a spreadsheet program saved with a formula, and works out \
        none itself. A workbook that a script wrote has no results, or 0 in place of each. Open it \
        in a spreadsheet program, recalculate it and save it.",
};

/// `text` is what stands in for the result.
pub fn problem(span: &Span, text: &str) -> Problem {
    let help = "open the workbook in a spreadsheet program, recalculate it and save it";
    let problem = RULE.at(span, "this formula's result was never saved", help);
    if text.is_empty() { problem } else { problem.waived_if("its result really is 0") }
}
