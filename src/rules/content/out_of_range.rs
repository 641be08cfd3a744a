use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::model::manifest::Field;
use crate::model::value::Value;

pub static RULE: Rule = Rule {
    name: "out-of-range",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A number is outside its field's range",
    explanation: "The game cannot be played with this value. Fix it, or reword the question so that its \
        answer falls in range, in another unit perhaps. A number range must also run from low to \
        high.",
};

pub fn check(name: &str, field: &Field, value: &Value, span: &Span) -> Option<Problem> {
    let (range, (low, high)) = (field.range?, value.bounds()?);
    (!range.contains(low) || !range.contains(high)).then(|| {
        let help = format!("fix the number, or change the card so that its `{name}` is {range}");
        RULE.at(span, format!("`{name}` is {value}, but must be {range}"), help)
    })
}

pub fn backwards(name: &str, first: f64, second: f64, span: &Span) -> Problem {
    RULE.at(
        span,
        format!("`{name}` runs backwards"),
        format!("put the lower number first: {second} to {first}"),
    )
}
