//! The slips that only plain text has, where the reader must find where each part of a card ends.

use super::{Card, Deck, Sign};
use crate::model::entry::Entry;
use crate::model::parse::choice::letter_place;
use crate::model::vocabulary::{are_points, is_term, words};

/// A shorter line was not wrapped.
const WRAPPED_CHARS: usize = 45;

pub const SIGNS: [Sign; 6] = [
    Sign {
        shows_in: runs_into_next,
        message: "the next card seems to be part of this one",
        help: "start each card on a new line, and write its answer as the other cards have theirs",
    },
    Sign {
        shows_in: has_points_for_answer,
        message: "this card's points would be its answer",
        help: "put the answer last, after the points",
    },
    Sign {
        shows_in: is_cut_early,
        message: "part of this question would be in its answer",
        help: "reword it so that it ends with a question mark, and has only the answer after that",
    },
    Sign {
        shows_in: has_mark_twice,
        message: "this line could be cut at either of two marks",
        help: "keep that mark for the place between the two sides",
    },
    Sign {
        shows_in: has_two_options_in_one,
        message: "two of this card's options would be one",
        help: "letter each option in turn, in the same way",
    },
    Sign {
        shows_in: goes_on_from_above,
        message: "this may be the rest of the line above",
        help: "put each card on one line",
    },
];

/// All of its lines, with the number that the reader may have taken off.
fn typed<'a>(card: &Card<'a>) -> &'a str {
    const LONGEST_LABEL: usize = 12;
    let (text, range) = (&card.record.span.source.text, card.record.span.range());
    let starts_line = |at: &usize| *at == 0 || text.as_bytes()[at - 1] == b'\n';
    let start = (0..=range.start).rev().take(LONGEST_LABEL).find(starts_line);
    text[start.unwrap_or(range.start)..range.end].trim()
}

fn number_of(card: &Card) -> Option<u32> {
    typed(card).split_once(['.', ')']).and_then(|(number, _)| number.parse().ok())
}

/// It has the next number in it, which the card under it skips.
fn runs_into_next(card: &Card, deck: &Deck) -> bool {
    let Some(next) = number_of(card).and_then(|own| own.checked_add(1)) else { return false };
    let is_next = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse() == Ok(next));
    let is_skipped = deck.cards.get(card.at + 1).and_then(number_of).is_some_and(|below| below > next);
    // Under the last card nothing is skipped, so there the number must start a line.
    let starts_line = || typed(card).lines().skip(1).filter_map(|line| line.split(' ').next()).any(is_next);
    let is_last = card.at + 1 == deck.cards.len() && card.options.is_empty();
    (is_skipped && typed(card).split_whitespace().rev().skip(1).any(is_next)) || (is_last && starts_line())
}

fn has_points_for_answer(card: &Card, deck: &Deck) -> bool {
    let is_about_points =
        |word: &String| is_term("point", word) || ["worth", "many", "score"].contains(&word.as_str());
    deck.is_unlabelled
        && typed(card).contains(['(', '['])
        && are_points(&words(card.back))
        && !words(card.front).iter().any(is_about_points)
}

/// Its answer is a sentence and then a word or two, as in `True or false? Bats are blind. False`.
fn is_cut_early(card: &Card, deck: &Deck) -> bool {
    let Some((sentence, last)) = card.back.rsplit_once(". ") else { return false };
    let ends_in_word = sentence.rsplit(' ').next().is_some_and(|word| word.len() > 3 && word != "Prof");
    deck.is_unlabelled
        && deck.asks
        && deck.has_short_answers
        && ends_in_word
        && sentence.split(' ').count() > 2
        && last.split(' ').count() <= 3
        && last.ends_with(char::is_alphanumeric)
}

/// As `for example - for instance - zum Beispiel` has. After a question, the first is the one.
fn has_mark_twice(card: &Card, deck: &Deck) -> bool {
    if !deck.is_unlabelled || deck.asks || card.back.contains('\n') {
        return false;
    }
    let after_front = typed(card).split_once(card.front).map(|(_, rest)| rest);
    let Some(mark) = after_front.and_then(|rest| rest.strip_suffix(card.back)) else { return false };
    let Some((before, after)) = card.back.split_once(mark) else { return false };
    let is_range = before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
    // A longer text after it says more about the answer.
    let may_be_answer = after.split(' ').count() <= 3 && !is_range;
    let is_spaced = mark.starts_with(' ') && !mark.trim().is_empty();
    is_spaced && may_be_answer
}

/// It has too few, and one of them has the next letter in it, as in `The Niger  D. The Tigris`.
fn has_two_options_in_one(card: &Card, deck: &Deck) -> bool {
    let has_label = |(place, option): (usize, &Entry)| {
        let is_next = |letter: &str| letter_place(letter).is_some_and(|own| own == place + 1 || own == place);
        let mut inner = option.text.split_whitespace().skip(1);
        inner.any(|word| word.strip_suffix(['.', ')']).is_some_and(is_next))
            || option.text.lines().skip(1).any(|line| line.split_whitespace().next().is_some_and(is_next))
    };
    card.options.len() < deck.usual_options && card.options.iter().enumerate().any(has_label)
}

/// It is short and starts small, unlike the others, under a long line that is not finished.
fn goes_on_from_above(card: &Card, deck: &Deck) -> bool {
    let (own, above) = (typed(card), deck.above(card).map_or("", typed));
    deck.is_unlabelled
        && deck.has_capitals
        && own.split(' ').next().is_some_and(|first| first.chars().all(char::is_lowercase))
        && above.starts_with(char::is_uppercase)
        && above.ends_with(char::is_lowercase)
        && above.chars().count() >= WRAPPED_CHARS
        && own.len() * 3 < above.len() * 2
}
