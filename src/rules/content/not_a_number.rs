use super::ambiguous_number;
use crate::base::problem::{Fix, Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::entry::Entry;
use crate::model::parse::number::{self, NumberError};
use crate::model::parse::unit;

pub static RULE: Rule = Rule {
    name: "not-a-number",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: false,
    summary: "A numeric field holds something else",
    explanation: "Players compare numbers, so `about 50`, `45%` and `seven` will not do, nor `3.5` where a \
        whole number is needed. Write the digits alone, and put units and rounding in the question. \
        `check --fix` turns English number words into digits.",
};

pub fn problem(field: &str, text: &str, entry: &Entry, problem: &NumberError) -> Problem {
    let refuse = |kind: &str, help: String| {
        RULE.at(&entry.span, format!("`{field}` must be {kind}, not {}", quoted(text)), help)
    };
    match problem {
        NumberError::Ambiguous { as_thousands } => {
            ambiguous_number::problem(text, *as_thousands, &entry.span)
        }
        NumberError::Fraction(value) => refuse(
            "a whole number",
            format!("ask for it \"to the nearest whole number\" and write {}", value.round()),
        ),
        NumberError::TooBig => refuse("a number of at most 15 digits", "ask for it in a larger unit".into()),
        NumberError::NotANumber => {
            let numbers: Vec<&str> =
                text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
            match (number::in_words(text), unit::split(text), numbers.as_slice()) {
                (Some(value), ..) => {
                    refuse("a number in digits", format!("write {value}")).fixed_by(Fix::Number(value))
                }
                (_, Some((digits, unit)), _) => refuse(
                    "a number alone",
                    format!("write {digits}, and name the unit {} in the question", quoted(unit)),
                ),
                (.., [_]) => refuse(
                    "a plain number",
                    "write all of it in digits, and put any rounding or unit in the question".into(),
                ),
                (.., []) => refuse("a number", "write it in digits".into()),
                _ => refuse("one number", "reword the question so that it has one answer".into()),
            }
        }
    }
}

pub fn not_a_range(field: &str, entry: &Entry) -> Problem {
    let message = format!("`{field}` must be a range of numbers, not {}", quoted(&entry.text));
    RULE.at(&entry.span, message, "write `10-12`, `10 to 12`, `[10, 12]` or one number")
}
