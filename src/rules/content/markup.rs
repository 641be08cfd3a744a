use crate::base::markup::{self, MarkupError};
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::{did_you_mean, quoted};
use crate::model::manifest::Field;
use crate::model::value::Value;

pub static RULE: Rule = Rule {
    name: "markup",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: false,
    summary: "A mark is not closed, or an icon is unknown",
    explanation: "In a field with `markup = true`, `**bold**` and `*italic*` come in pairs, and `:name:` must \
        be in the game's `[icons]`. Write `\\*` for a star and `\\:` for a colon that should print \
        as typed.",
};

pub fn check(field: &Field, value: &Value, span: &Span, icons: &[String]) -> Option<Problem> {
    let problem =
        value.texts().iter().filter(|_| field.markup).find_map(|text| markup::compile(text, icons).err())?;
    let (message, help) = explained(&problem, icons);
    Some(RULE.at(span, message, help))
}

/// The message and its help.
pub fn explained(problem: &MarkupError, icons: &[String]) -> (String, String) {
    match problem {
        MarkupError::Unclosed(mark) => (
            format!("a `{mark}` is not closed"),
            format!("end the marked words with `{mark}`, or write `\\*` for a star"),
        ),
        MarkupError::UnknownIcon(name) => {
            (format!("game.toml has no icon {}", quoted(name)), did_you_mean(name, icons))
        }
    }
}
