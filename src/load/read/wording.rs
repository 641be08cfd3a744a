//! Tells prompts from questions and answers by their words.

use crate::base::text::asks;
use crate::model::vocabulary::{is_term, words};

/// Such as "Sing a song".
pub fn is_command(text: &str) -> bool {
    let mut words = words(text).into_iter().skip_while(|word| word.starts_with(char::is_numeric));
    words.next().is_some_and(|first| is_term("dare", &first)) && words.next().is_some()
}

/// An English question about the player, which has no right answer.
pub fn is_personal(text: &str) -> bool {
    asks(text) && says_you(text, "you")
}

/// The same in any language that we know. It is less sure, and so is only a reason to ask.
pub fn may_be_personal(text: &str) -> bool {
    is_personal(text) || (asks(text) && says_you(text, "you-abroad"))
}

fn says_you(text: &str, topic: &str) -> bool {
    let words = words(text);
    let is_about_anyone = matches!(&words[..], [how, verb, ..] if how == "how" && (verb == "do" || verb == "can"))
        || words.array_windows().any(|[you, verb]| you == "you" && is_term("anyones-verb", verb));
    !is_about_anyone && words.iter().any(|word| is_term(topic, word))
}

/// Whether a sentence goes on past its first comma, unlike `dog, der Hund` and `Red planet?, mars`.
pub fn runs_past_comma(line: &str) -> bool {
    let Some((before, after)) = line.trim().split_once(", ") else { return false };
    let is_sentence = asks(after)
        || (before.contains(' ') && after.contains(' ') && after.ends_with(['.', '!']))
        || after.split_once(' ').is_some_and(|(first, _)| ["or", "and", "but", "then"].contains(&first));
    is_sentence
        && after.starts_with(char::is_lowercase)
        && !before.starts_with('"')
        && !before.ends_with(['?', '.', '!'])
        && !before.contains([',', ';', '\t', '|'])
}

/// Questions with much shorter texts after them, in turn or together, are no list of prompts.
pub fn mixes_questions_and_answers(texts: &[&str]) -> bool {
    let asks = |text: &str| asks(text) || (text.ends_with([':', '…']) && text.len() > 30);
    let questions = texts.iter().filter(|text| asks(text)).count();
    let is_answered = |[text, next]: &&[&str; 2]| {
        let are_prompts = is_personal(text) && next.contains(' ');
        asks(text) && !asks(next) && next.len() * 2 < text.len() && !are_prompts
    };
    let facts = texts.iter().filter(|text| asks(text) && !is_personal(text)).count();
    let is_bare = |text: &&&str| text.split_whitespace().count() <= 3 && !text.ends_with(['.', '!', '?']);
    let has_a_key = facts * 3 > texts.len() && texts.iter().filter(is_bare).count() * 3 > texts.len();
    questions > 1
        && questions * 12 > texts.len()
        && (has_a_key || texts.array_windows().filter(is_answered).count() * 2 > questions)
}
