//! What several rules need to know about how a card is put. "Words" are as `parse::words::plain` gives them.

use crate::model::manifest::DeckSpec;
use crate::model::value::FieldType;

/// The list that holds a multiple-choice card's options, even if the answer need not be `among` them.
pub fn list_of_options(spec: &DeckSpec) -> Option<usize> {
    let named = spec.answer_field().and_then(|answer| spec.fields[answer].among.as_deref());
    let field = spec.fields.get_index_of(named.unwrap_or("options"))?;
    (spec.fields[field].kind == FieldType::List).then_some(field)
}

/// The words before and after each place where `phrase` stands whole.
pub fn around<'a>(words: &'a str, phrase: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    words.match_indices(phrase).filter_map(move |(at, _)| {
        let (before, after) = (&words[..at], &words[at + phrase.len()..]);
        let is_whole =
            (before.is_empty() || before.ends_with(' ')) && (after.is_empty() || after.starts_with(' '));
        is_whole.then_some((before.trim_end(), after.trim_start()))
    })
}

pub fn has(words: &str, phrase: &str) -> bool {
    words.contains(phrase) && around(words, phrase).next().is_some()
}

/// Whether `word` is in a list that is divided by spaces.
pub fn is_among(word: &str, list: &str) -> bool {
    !word.is_empty() && has(list, word)
}

/// Whether any of the words is in a list that is divided by spaces.
pub fn has_any(words: &str, list: &str) -> bool {
    list.split(' ').any(|word| has(words, word))
}

/// Whether any of the words is a small one that only English has.
pub fn is_english(words: &str) -> bool {
    has_any(words, "the what which who how and with you your this from")
}

pub fn first_word(words: &str) -> &str {
    words.split(' ').next().unwrap_or_default()
}

pub fn last_word(words: &str) -> &str {
    words.rsplit(' ').next().unwrap_or_default()
}

/// A text's sentences, with their stops. A stop after a capitalised word of up to three bytes ends none, since
/// that is mostly an initial or a title, as in "Dr. No".
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, stop) in text.match_indices(['.', '?', '!']) {
        let word = text[start..at].rsplit([' ', '.']).next().unwrap_or_default();
        let is_abbreviation = stop == "." && word.len() <= 3 && word.starts_with(char::is_uppercase);
        if text[at + 1..].starts_with(char::is_whitespace) && !is_abbreviation {
            sentences.push(text[start..=at].trim());
            start = at + 1;
        }
    }
    sentences.push(text[start..].trim());
    sentences
}

/// "All of the above" and its kin, which mean nothing without options.
pub fn points_to_options(answer_words: &str) -> bool {
    let Some((amount, what)) = answer_words.split_once(" of ") else { return false };
    is_among(amount, "all none both neither") && ["these", "the above"].contains(&what)
}

/// An answer that countless unrelated questions share. `answer` is in lower case, without spaces.
pub fn is_stock_answer(answer: &str) -> bool {
    matches!(
        answer,
        "true" | "false" | "yes" | "no" | "allofthese" | "noneofthese" | "alloftheabove" | "noneoftheabove"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_stand_whole() {
        assert_eq!(around("snow is now known", "now").collect::<Vec<_>>(), [("snow is", "known")]);
        assert!(!has("snow is known", "now"));
    }

    #[test]
    fn initials_and_decimals_end_no_sentence() {
        assert_eq!(
            sentences("Dr. No met J. Bond in the U.S. at 1.5 knots. Where? Say é."),
            ["Dr. No met J. Bond in the U.S. at 1.5 knots.", "Where?", "Say é."]
        );
    }
}
