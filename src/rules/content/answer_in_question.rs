use super::time_sensitive::year_in;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::parse::{blanks, number, words};
use crate::model::{Card, Deck};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    name: "answer-in-question",
    severity: Severity::Advice,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A question gives its answer away",
    explanation: "The answer stands in the question, in digits or in words. Reword it, unless that is the trick. Sums, \
        quotations to complete, and questions that name several candidates are left alone.",
};

pub fn check(deck: &Deck) -> Vec<Problem> {
    let Some(field) = deck.spec.answer_field() else { return Vec::new() };
    let mut found = Vec::new();
    for (key, card, question, span) in deck.main_texts() {
        let Some(shown) = card.value(field).map(ToString::to_string) else { continue };
        let answer = words::plain(&shown);
        if !holds(&card.words, &answer) || is_completion(question, &card.words) {
            continue;
        }
        if is_sum(&card.words, &answer)
            || is_choice(question, card, &answer)
            || names_rival(deck, card, &answer)
        {
            continue;
        }
        let message = format!("the question holds its own answer, {}", quoted(&shown));
        found.push(RULE.at(span, message, "reword the question without it").on(key));
    }
    found
}

fn holds(question: &str, answer: &str) -> bool {
    // "One" is as often a pronoun or a unit ("in one year") as a clue.
    if answer == "one" || wording::is_stock_answer(answer) {
        return false;
    }
    let is_telling = answer.len() > 2 || answer.parse::<f64>().is_ok();
    if is_telling && wording::has(question, answer) {
        return true;
    }
    answer.parse().is_ok_and(|value: i64| value > 1 && spelt_numbers(question).contains(&value))
}

/// The value of each whole run of number words, such as "twenty one".
fn spelt_numbers(question: &str) -> Vec<i64> {
    let is_number = |word: &str| word == "hundred" || number::word_value(word).is_some();
    if !question.split_ascii_whitespace().any(is_number) {
        return Vec::new();
    }
    let words: Vec<&str> = question.split(' ').collect();
    let runs = words.split(|word| !is_number(word));
    runs.filter(|run| !run.is_empty()).filter_map(|run| number::in_words(&run.join(" "))).collect()
}

/// Songs and sayings repeat their words, and a player cannot know which one comes back.
fn is_completion(question: &str, words: &str) -> bool {
    !blanks::find(question).is_empty()
        || question.trim_end_matches(['?', ' ']).ends_with("..")
        || question.ends_with('…')
        || wording::has_any(words, "complete completes finish")
        || wording::has(words, "fill in")
}

/// Among several numbers, the answer's is there by chance. Years do not count.
fn is_sum(question: &str, answer: &str) -> bool {
    if wording::has_any(question, "+ - * / ^ =") {
        return true;
    }
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    if !is_number(answer) && number::in_words(answer).is_none() {
        return false;
    }
    let in_digits = question.split(' ').filter(|word| is_number(word) && year_in(word).is_none()).count();
    in_digits + spelt_numbers(question).iter().filter(|value| **value != 1).count() > 1
}

/// As in "Tin or lead?" and "Which is the odd one out: flute, oboe, cello?".
fn is_choice(question: &str, card: &Card, answer: &str) -> bool {
    const CHOOSING: [&str; 6] =
        ["odd one", "of them", "of the two", "of the three", "not belong", "doesnt belong"];
    if wording::has_any(&card.words, "or oder ou vs versus")
        || CHOOSING.iter().any(|phrase| wording::has(&card.words, phrase))
    {
        return true;
    }
    let parts = question.replace(" and ", ",");
    let items: Vec<String> =
        parts.split([',', ';', ':', '?', '/', '(', ')', '\n']).map(words::plain).collect();
    let is_short =
        |item: &&String| !item.is_empty() && item.split(' ').count() <= answer.split(' ').count() + 2;
    // An item may have a small word with it, as in "Of Mars, Venus and Earth, which…".
    let is_item =
        |item: &String| wording::around(item, answer).any(|sides| sides.0.is_empty() || sides.1.is_empty());
    items.iter().filter(is_short).count() >= 3 && items.iter().filter(is_short).any(is_item)
}

/// Whether a wrong option stands in the question as well.
fn names_rival(deck: &Deck, card: &Card, answer: &str) -> bool {
    let Some(options) = wording::list_of_options(&deck.spec).and_then(|field| card.value(field)) else {
        return false;
    };
    let mut rivals = options.texts().iter().map(|option| words::plain(option));
    rivals.any(|rival| !wording::has(answer, &rival) && holds(&card.words, &rival))
}
