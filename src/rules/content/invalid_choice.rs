use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::{counted, did_you_mean, listed, quoted};
use crate::model::Written;
use crate::model::entry::Entry;
use crate::model::manifest::{AnswerIs, DeckSpec};
use crate::model::value::Value;

pub static RULE: Rule = Rule {
    name: "invalid-choice",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: false,
    summary: "A value is not one of its choices or options",
    explanation: "A `choice` field takes only the choices in game.toml, in any case. A text field with `among` \
        must repeat one item of the same card's list, as the answer to a multiple-choice question \
        does. Fix the value, or add the choice.",
};

/// The choice as the game spells it.
pub fn choose(field: &str, choices: &[String], typed: &str, span: &Span) -> Result<String, Problem> {
    let exact = choices.iter().find(|choice| *choice == typed);
    let chosen =
        exact.or_else(|| choices.iter().find(|choice| choice.to_lowercase() == typed.to_lowercase()));
    chosen.cloned().ok_or_else(|| {
        RULE.at(
            span,
            format!("{} is not a choice for `{field}`", quoted(typed)),
            did_you_mean(typed, choices),
        )
    })
}

/// An answer that points to none of its card's options, when read as the rest of its column is.
pub fn not_an_option(answer: &Entry, reading: AnswerIs, options: &[&str]) -> Problem {
    let typed = answer.text.trim();
    let help = match reading {
        // One number is no slip for another.
        AnswerIs::Text if !typed.contains(char::is_alphabetic) => format!("choose from {}", listed(options)),
        AnswerIs::Text => did_you_mean(typed, options),
        _ => format!(
            "the other answers are each {}; this card has {}",
            reading.described(),
            counted(options.len(), "option")
        ),
    };
    RULE.at(&answer.span, format!("{} is not one of this card's options", quoted(typed)), help)
}

pub fn an_order(answer: &Entry) -> Problem {
    let message =
        format!("{} puts the options in an order, which the card would not show", quoted(answer.text.trim()));
    RULE.at(&answer.span, message, "move the options into the question, and write the answer in words")
}

pub fn not_the_ticked(answer: &Entry) -> Problem {
    let message =
        format!("the answer is {}, but another option is marked as right", quoted(answer.text.trim()));
    RULE.at(&answer.span, message, "correct the answer, or move the mark")
}

/// `second` is the cell that says that `meant` is right.
pub fn not_the_other_key(second: &Entry, meant: &str, answer: &Entry) -> Problem {
    let [meant, answer] = [meant, &answer.text].map(|text| quoted(text.trim()));
    let message = format!("this says that {meant} is right, but the card's answer is {answer}");
    RULE.at(&second.span, message, "correct one of the two, or leave this column out with --ignore")
}

/// Respells each value that must be among a list's items as that item.
pub fn check_among(spec: &DeckSpec, values: &mut [Option<Box<Written>>]) -> Vec<Problem> {
    let mut found = Vec::new();
    for (at, (name, field)) in spec.fields.iter().enumerate() {
        let list = field.among.as_ref().and_then(|list| values[spec.fields.get_index_of(list)?].clone());
        if let (Some(list), Some(written)) = (list, &mut values[at]) {
            match choose(name, list.value.texts(), &written.value.to_string(), &written.span) {
                Ok(item) => written.value = Value::Text(item),
                Err(problem) => found.push(problem),
            }
        }
    }
    found
}
