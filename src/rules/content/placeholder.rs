use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::{DITTO_MARKS, quoted};
use crate::model::{Card, Deck, Written};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    name: "placeholder",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "An answer only holds a place",
    explanation: "`TBC`, `TODO`, `???` and `____` stand for an answer that is still to be written, and would be \
        printed. So do `?`, `-`, `N/A`, `NULL` and a ditto mark, when several cards have one for their answer. \
        An answer that is chosen from options is left alone.",
};

pub fn check(deck: &Deck) -> Vec<Problem> {
    let Some(field) = deck.spec.answer_field() else { return Vec::new() };
    let options = wording::list_of_options(&deck.spec);
    let is_open = |card: &Card| options.is_none_or(|options| card.values[options].is_none());
    let answers = deck.cards.iter().enumerate().filter(|(_, card)| is_open(card));
    let answers = answers.filter_map(|(at, card)| Some((at, card.values[field].as_deref()?)));
    let suspects: Vec<(usize, &Written, &str)> = answers
        .filter_map(|(at, written)| Some((at, written, written.value.texts().first()?.as_str())))
        .filter(|(.., text)| is_placeholder(text) || signs().any(|sign| sign == *text))
        .collect();
    let repeated: Vec<&str> =
        signs().filter(|sign| suspects.iter().filter(|(.., text)| text == sign).count() > 1).collect();
    let found = suspects.into_iter().filter(|(.., text)| is_placeholder(text) || repeated.contains(text));
    let problem = |(at, written, text): (usize, &Written, &str)| {
        let message = format!("{} seems only to hold the place of an answer", quoted(text));
        RULE.at(&written.span, message, "write the answer in").waived_if("it is the answer").on(deck.key(at))
    };
    found.map(problem).collect()
}

/// Each may be the answer to one question, about signs or databases.
fn signs() -> impl Iterator<Item = &'static str> {
    ["?", "-", "N/A", "n/a", "NULL"].into_iter().chain(DITTO_MARKS)
}

fn is_placeholder(text: &str) -> bool {
    let is_run_of = |mark: char| text.len() > 2 && text.chars().all(|c| c == mark);
    // In Spanish, `todo` is a word.
    is_run_of('?')
        || is_run_of('_')
        || text == "TODO"
        || ["tbc", "tbd"].iter().any(|own| own.eq_ignore_ascii_case(text))
}
