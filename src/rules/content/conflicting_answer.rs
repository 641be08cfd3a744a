use unicode_width::UnicodeWidthStr;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::{asks, quoted};
use crate::model::{Card, Deck, Written, vocabulary};

pub static RULE: Rule = Rule {
    name: "conflicting-answer",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "The same question has two answers",
    explanation: "At least one is wrong, or the question can be read in two ways. Look it up, keep the right \
        card and remove the other. Questions are compared as for `duplicate-card`. `7` and `Seven` \
        agree, and so does an answer that the other card lists in `accept`. A round such as \"Name this tune\" is \
        no conflict, and a word with two meanings is only a warning. `--skip-invalid` leaves out both cards.",
};

pub fn problem(answer: &Written, first: &Written) -> Problem {
    let [here, there] = [answer, first].map(|written| quoted(&written.value.to_string()));
    RULE.at(
        &answer.span,
        format!("this question is answered {here} here, but {there} on an earlier card"),
        "look it up, and keep the right card",
    )
    .waived_if("both are right")
    .related_to(&first.span, "the other answer")
}

pub fn other_meaning(answer: &Written, first: &Written) -> Problem {
    RULE.at(
        &answer.span,
        "an earlier card has the same front, and another back",
        "put both meanings on one card",
    )
    .related_to(&first.span, "the other meaning")
    .softened()
}

/// Whether a stem is about something that is played or shown. Nobody gives a fact three different answers,
/// unless the file has a row for each option.
pub fn is_round(card: &Card, answers: usize, has_row_per_option: bool) -> bool {
    const MOST_WORDS: usize = 8;
    let words = vocabulary::words(&card.words);
    let points = words.iter().rev().take(2).any(|word| vocabulary::is_term("pointing", word));
    (answers > 2 && !has_row_per_option) || (points && words.len() <= MOST_WORDS)
}

/// Whether nearly all of a deck is a few cards each for many questions. `repeats` has how often each question comes.
pub fn has_row_per_option(deck: &Deck, repeats: impl Iterator<Item = usize>) -> bool {
    const MOST_ROUNDS: usize = 3;
    const MOST_OPTIONS: usize = 7;
    let short: Vec<usize> = repeats.filter(|cards| *cards <= MOST_OPTIONS).collect();
    short.len() > MOST_ROUNDS && short.iter().sum::<usize>() * 3 > deck.cards.len() * 2
}

pub fn among_options(mut problem: Problem) -> Problem {
    problem.help =
        format!("if these are its options, put them side by side in one row\notherwise, {}", problem.help);
    problem
}

/// Whether most cards have a word or two on their fronts.
pub fn is_vocabulary(deck: &Deck) -> bool {
    const WIDEST_TERM: usize = 20;
    let is_term = |text: &str| {
        text.split_whitespace().count() <= 2
            && text.width() <= WIDEST_TERM
            && !asks(text)
            && !text.contains(|c: char| c.is_ascii_digit())
    };
    deck.main_texts().filter(|(_, _, text, _)| is_term(text)).count() * 2 > deck.cards.len()
}
