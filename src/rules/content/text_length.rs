use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::counted;
use crate::model::manifest::Field;
use crate::model::value::Value;

pub static RULE: Rule = Rule {
    name: "text-length",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A text or list is longer or shorter than its field allows",
    explanation: "The field's `length` in game.toml counts the characters of a text, or the items of a list. \
        Whether a text fits on its card is a separate matter: see `text-overflow`.",
};

pub fn check(name: &str, field: &Field, value: &Value, span: &Span) -> Option<Problem> {
    let allowed = field.length?.bounds();
    let (length, unit) =
        value.as_text().map_or((value.texts().len(), "item"), |text| (text.chars().count(), "character"));
    (!allowed.contains(length as f64)).then(|| {
        let help =
            if allowed.max.is_some_and(|max| length as f64 > max) { "shorten it" } else { "add to it" };
        RULE.at(span, format!("`{name}` has {}, but should have {allowed}", counted(length, unit)), help)
    })
}
