use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::model::entry::Entry;

pub static RULE: Rule = Rule {
    name: "wrong-type",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: false,
    summary: "A list or table stands where one value belongs",
    explanation: "Give one value. If cards really have several, make the field's type `list` in game.toml.",
};

pub fn problem(field: &str, entry: &Entry) -> Problem {
    RULE.at(
        &entry.span,
        format!("`{field}` needs a plain value here"),
        "remove the brackets and give one value",
    )
}
