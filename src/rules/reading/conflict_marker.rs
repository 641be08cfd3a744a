use std::sync::Arc;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Source;

pub static RULE: Rule = Rule {
    name: "conflict-marker",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "A file has a merge that was never finished",
    explanation: "When two people change the same lines, Git keeps both versions, between the lines `<<<<<<<`, \
        `=======` and `>>>>>>>`. Keep the version that is right, and delete the other and those three lines.",
};

pub fn check(source: &Arc<Source>) -> Option<Problem> {
    let text = source.text.as_str();
    let starts_line = |at: &usize| *at == 0 || text[..*at].ends_with(['\r', '\n']);
    let first = |marker: &str| {
        text.contains(marker).then(|| text.match_indices(marker).map(|(at, _)| at).find(starts_line))?
    };
    let start = first("<<<<<<< ").or_else(|| first(">>>>>>> "))?;
    let help =
        "keep the version that is right, and delete the other, with the lines <<<<<<<, ======= and >>>>>>>";
    Some(RULE.at(&source.span(start..start + 7), "Git marked a conflict here, and it is not resolved", help))
}
