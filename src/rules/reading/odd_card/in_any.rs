//! The slips that text and tables both have.

use super::{Card, Deck, SHORT_WORDS, Sign};
use crate::base::text::{DITTO_MARKS, asks, is_email_address};
use crate::model::column_name::is_private_name;
use crate::model::entry::Entry;
use crate::model::vocabulary::{Meaning, are_points, is_term, meaning_of, plain, words};

/// No term for a note has more bytes.
const LONGEST_NOTE: usize = 24;
const QUOTES: [char; 4] = ['"', '“', '«', '„'];

pub const SIGNS: [Sign; 8] = [
    Sign {
        shows_in: has_private_remark,
        message: "this card seems to have a private remark or address in it",
        help: "take that out of the card",
    },
    Sign {
        shows_in: has_answer_on_front,
        message: "this card seems to have its answer on its front",
        help: "end the question at its question mark, and write the answer as the other cards have theirs",
    },
    Sign {
        shows_in: has_question_on_back,
        message: "this card has a question in its answer",
        help: "write each question as a card of its own, with the question first",
    },
    Sign {
        shows_in: has_marked_option,
        message: "the right option is marked, and the front would show that",
        help: "take the mark off, since the card has its answer",
    },
    Sign {
        shows_in: has_note_for_answer,
        message: "this card's answer seems to be a note or a ditto",
        help: "write the answer out",
    },
    Sign { shows_in: is_note, message: "this seems to be a note, and no question", help: "delete it" },
    Sign { shows_in: is_from_form, message: "this seems to be left from an empty form", help: "delete it" },
    Sign {
        shows_in: has_numbered_card_inside,
        message: "another card seems to be part of this one",
        help: "give each card a line or a row of its own",
    },
];

/// An e-mail address among other words, or a line such as `Comment: too easy` or Obsidian's `%% too easy %%`.
fn has_private_remark(card: &Card, _: &Deck) -> bool {
    let is_remark = |line: &str| {
        let label = line.split_once(": ").map(|(label, _)| label).filter(|label| label.len() <= LONGEST_NOTE);
        line.starts_with("%%")
            || label.is_some_and(|label| {
                label.starts_with(char::is_alphabetic) && is_private_name(label) && !asks(line)
            })
            || (line.contains('@') && line.contains(' ') && line.split(' ').any(is_email_address))
    };
    [card.front, card.back].iter().flat_map(|text| text.lines()).any(is_remark)
}

/// Its answer follows its question mark. So may a few other words, as in `Who wrote Emma? Jane Austen - 2 points`.
fn has_answer_on_front(card: &Card, deck: &Deck) -> bool {
    if card.front.rsplit_once("\nAnswer: ").is_some_and(|(_, last)| last.trim() == card.back) {
        return true;
    }
    let Some((question, rest)) = card.front.split_once("? ").filter(|_| !card.back.is_empty()) else {
        return false;
    };
    let is_in_quotes = question.matches('"').count() % 2 == 1 || question.contains(&QUOTES[1..]);
    let (tail, more) = rest.split_once('\n').unwrap_or((rest, ""));
    let tail = tail.trim();
    // A second question may follow the first one's answer.
    let before_next = tail.split_once(". ").filter(|(own, next)| own.len() > 3 && next.ends_with('?'));
    let bare = before_next.map_or(tail, |(own, _)| own).trim_matches(['(', ')', '[', ']', '-', '–', ' ']);
    let own = words(bare);
    let is_count =
        tail.starts_with('(') && bare.starts_with(char::is_numeric) && bare.ends_with(char::is_lowercase);
    if is_in_quotes || own.is_empty() || is_count || are_points(&own) {
        return false;
    }
    let unlabelled = ["A: ", "Answer: "].iter().find_map(|label| bare.strip_prefix(label)).unwrap_or(bare);
    if unlabelled.trim_end_matches('.').eq_ignore_ascii_case(card.back) {
        return true;
    }
    let is_bare = !bare.starts_with(|c: char| c.is_lowercase() || QUOTES.contains(&c))
        && !bare.ends_with(['.', '!', '?'])
        && !bare.contains([':', ',', '/', '?'])
        && own.len() <= SHORT_WORDS
        && !own.iter().any(|word| is_term("more-of-question", word));
    // Where a label or a column shows the answer, such words are a clue, unless they stand for an answer that is not there.
    let lacks_answer = more.contains('?') || are_points(&words(card.back)) || has_note_for_answer(card, deck);
    deck.asks && is_bare && card.options.is_empty() && (deck.is_unlabelled || lacks_answer)
}

/// The answer may be a question alone, as a phrase to translate is, or a title such as `Who Framed Roger Rabbit?`.
fn has_question_on_back(card: &Card, deck: &Deck) -> bool {
    let Some(end) = card.back.find('?').filter(|_| deck.asks && card.options.is_empty()) else {
        return false;
    };
    let question = card.back[..end].rsplit(['\n', '\u{2028}', '.']).next().unwrap_or_default();
    let small_words = question.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    let is_sentence = small_words * 2 >= question.split_whitespace().count().max(2);
    let is_swapped = !card.front.contains(['?', ':']) && card.front.split(' ').count() <= 4;
    let follows_answer = is_sentence && question.len() < end;
    let rest = card.back[end + 1..].trim_start_matches(|c: char| c.is_whitespace() || c == '-');
    let is_answered =
        question.trim().contains(' ') && rest.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
    let has_another_card = deck.has_short_answers && (follows_answer || is_answered);
    !card.back.starts_with(QUOTES) && ((is_sentence && is_swapped) || has_another_card)
}

fn has_marked_option(card: &Card, _: &Deck) -> bool {
    let is_marked = |option: &&Entry| {
        let in_brackets = option.text.strip_suffix(')').and_then(|open| open.rsplit_once('('));
        [" <--", " ✓", " ✔", " ✅"].iter().any(|mark| option.text.ends_with(mark))
            || in_brackets.is_some_and(|(_, word)| is_term("tick", &plain(word)))
    };
    let mut marked = card.options.iter().filter(is_marked);
    marked.next().is_some_and(|option| option.text.trim() == card.back) && marked.next().is_none()
}

/// A ditto mark may be the answer to a question about signs.
fn has_note_for_answer(card: &Card, deck: &Deck) -> bool {
    let is_about_signs = || words(card.front).iter().any(|word| is_term("sign", word));
    let is_ditto = DITTO_MARKS.contains(&card.back) && !is_about_signs();
    is_ditto
        || (deck.asks && card.back.len() <= LONGEST_NOTE && is_term("no-answer", &words(card.back).join(" ")))
}

fn is_note(card: &Card, deck: &Deck) -> bool {
    deck.asks && card.front.len() <= LONGEST_NOTE && is_term("aside", &words(card.front).join(" "))
}

/// As `Question 16` and `Answer 16` are.
fn is_from_form(card: &Card, deck: &Deck) -> bool {
    let names = |text: &str, meaning| {
        text.len() <= LONGEST_NOTE
            && !asks(text)
            && words(text).iter().any(|word| meaning_of(word) == Some(meaning))
    };
    deck.asks && names(card.front, Meaning::Question) && names(card.back, Meaning::Answer)
}

/// As in `Eat a lemon.69. Jump for a minute.`, where a line break was lost. A card's own steps start at 1.
fn has_numbered_card_inside(card: &Card, _: &Deck) -> bool {
    let parts: Vec<&str> = card.front.split(['.', '?', '!']).collect();
    let mut numbers = parts.array_windows().filter_map(|[before, number, after]| {
        // Not `No. 5.` or `3.14.`.
        let ends_in_word = before.chars().rev().take_while(|c| c.is_alphabetic()).count() > 3;
        let starts_sentence =
            after.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_uppercase));
        number.parse::<u8>().ok().filter(|_| ends_in_word && starts_sentence)
    });
    numbers.next().is_some_and(|first| first > 2)
}
