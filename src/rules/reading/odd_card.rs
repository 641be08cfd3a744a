use crate::base::problem::{Problem, Rule, Severity, Stage};
use crate::base::text::asks;
use crate::model::entry::{Entry, Form, Record};
use crate::model::manifest::DeckSpec;
use crate::model::parse::choice::letter_place;
use crate::model::parse::tick::Tick;
use crate::model::table::{Origin, Syntax, commonest};
use crate::model::vocabulary::{is_term, words};

pub static RULE: Rule = Rule {
    name: "odd-card",
    severity: Severity::Error,
    stage: Stage::Reading,
    waivable: true,
    summary: "One card is typed unlike the others, and seems to be read wrongly",
    explanation: "A loose file is read by the pattern that most of its cards have. A card that breaks the pattern may \
        be cut in the wrong place, or run into the next one. The signs are an answer on a front, a question on a \
        back, points for an answer, two options in one, a mark left on the right option, and half a sentence. \
        A sign counts only where few of the file's cards have it. Type the card as the others are typed.",
};

/// Fewer cards have no pattern to break.
const FEWEST_CARDS: usize = 5;
/// An answer seldom has more words.
const SHORT_WORDS: usize = 6;
/// A shorter line was not wrapped.
const WRAPPED_CHARS: usize = 45;

/// One way in which a slip shows.
struct Sign {
    shows_in: fn(&Card, &Deck) -> bool,
    message: &'static str,
    help: &'static str,
}

const SIGNS: [Sign; 8] = [
    Sign {
        shows_in: runs_into_next,
        message: "the next card seems to be part of this one",
        help: "start each card on a new line, and write its answer as the other cards have theirs",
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
        shows_in: has_points_for_answer,
        message: "this card's points would be its answer",
        help: "write the answer where the other cards have theirs",
    },
    Sign {
        shows_in: is_cut_early,
        message: "part of this question would be in its answer",
        help: "reword it so that it ends with a question mark, and has only the answer after that",
    },
    Sign {
        shows_in: has_two_options_in_one,
        message: "two of this card's options would be one",
        help: "letter each option in turn, in the same way",
    },
    Sign {
        shows_in: has_marked_option,
        message: "the right option is marked, and the front would show that",
        help: "take the mark off, since the card has its answer",
    },
    Sign {
        shows_in: goes_on_from_above,
        message: "this may be the rest of the line above",
        help: "put each card on one line",
    },
];

struct Card<'a> {
    front: &'a str,
    back: &'a str,
    options: &'a [Entry],
    /// In plain text, all of its lines as they were typed.
    typed: &'a str,
    above: &'a str,
    below: &'a str,
}

/// What most of the cards are like.
struct Deck {
    is_text: bool,
    /// No labels say which part of its text is which.
    is_unlabelled: bool,
    asks: bool,
    has_short_answers: bool,
    has_capitals: bool,
    usual_options: usize,
}

/// Adds its problems to the records, which are those of one table.
pub fn check(spec: &DeckSpec, origin: Origin, records: &mut [Record]) {
    let is_unlabelled = matches!(origin, Origin::Lines | Origin::Pairs);
    let is_text = is_unlabelled || origin == Origin::Keyed(Syntax::Text);
    if records.len() < FEWEST_CARDS || !(is_text || origin.is_grid()) {
        return;
    }
    let cards: Vec<Card> = (0..records.len()).map(|at| Card::of(spec, records, at, is_text)).collect();
    let mostly =
        |test: fn(&Card) -> bool| cards.iter().filter(|card| test(card)).count() * 4 >= cards.len() * 3;
    let deck = Deck {
        is_text,
        is_unlabelled,
        asks: mostly(|card| asks(card.front)),
        has_short_answers: mostly(|card| card.back.split(' ').count() <= SHORT_WORDS),
        has_capitals: mostly(|card| card.front.starts_with(char::is_uppercase)),
        usual_options: commonest(cards.iter().map(|card| card.options.len())).map_or(0, |(usual, _)| usual),
    };
    let mut found: Vec<Option<&Sign>> = vec![None; cards.len()];
    for sign in &SIGNS {
        let odd: Vec<usize> = (0..cards.len()).filter(|at| (sign.shows_in)(&cards[*at], &deck)).collect();
        if odd.len() * 4 <= cards.len() {
            odd.into_iter().for_each(|at| found[at] = found[at].or(Some(sign)));
        }
    }
    for (record, sign) in records.iter_mut().zip(found) {
        // One cause gives one message.
        let is_sound = !record.problems.iter().any(Problem::is_error);
        if let Some(sign) = sign.filter(|_| is_sound) {
            record
                .problems
                .push(RULE.at(&record.span, sign.message, sign.help).waived_if("it is right as it is"));
        }
    }
}

impl<'a> Card<'a> {
    fn of(spec: &DeckSpec, records: &'a [Record], at: usize, is_text: bool) -> Self {
        let entry = |field: Option<usize>| records[at].entries[field?].as_ref();
        let text = |field| entry(field).map_or("", |entry| entry.text.trim());
        let options = match entry(spec.options_field()).map(|entry| &entry.form) {
            Some(Form::List(items)) => &items[..],
            _ => &[],
        };
        let typed = |at: usize| records.get(at).filter(|_| is_text).map_or("", whole_lines);
        let (front, back) = (text(spec.main_field()), text(spec.answer_field()));
        Self {
            front,
            back,
            options,
            typed: typed(at),
            above: typed(at.wrapping_sub(1)),
            below: typed(at + 1),
        }
    }
}

/// With the number that the reader may have taken off.
fn whole_lines(record: &Record) -> &str {
    const LONGEST_LABEL: usize = 12;
    let (text, range) = (&record.span.source.text, record.span.range());
    let label = text[..range.start].bytes().rev().take(LONGEST_LABEL).position(|byte| byte == b'\n');
    let start =
        label.map_or(if range.start < LONGEST_LABEL { 0 } else { range.start }, |bytes| range.start - bytes);
    text[start..range.end].trim()
}

fn number_of(text: &str) -> Option<u32> {
    text.split_once(['.', ')']).and_then(|(number, _)| number.parse().ok())
}

/// It has the number that the next card should have, and no card has that.
fn runs_into_next(card: &Card, _: &Deck) -> bool {
    let Some(next) = number_of(card.typed).and_then(|own| own.checked_add(1)) else { return false };
    let is_next = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse() == Ok(next));
    let is_skipped = number_of(card.below).is_some_and(|below| below > next)
        || (card.below.is_empty() && card.options.is_empty());
    is_skipped && card.typed.split_whitespace().rev().skip(1).any(is_next)
}

/// A few bare words follow its question mark, as in `Who wrote Emma? Jane Austen`.
fn has_answer_on_front(card: &Card, deck: &Deck) -> bool {
    let Some((question, rest)) = card.front.split_once("? ").filter(|_| !card.back.is_empty()) else {
        return false;
    };
    let is_in_quotes = question.matches('"').count() % 2 == 1 || question.contains(['“', '«', '„']);
    let tail = rest.lines().next().unwrap_or_default().trim();
    // A second question may follow the first one's answer.
    let before_next = tail.split_once(". ").filter(|(own, next)| own.len() > 3 && next.ends_with('?'));
    let bare = before_next.map_or(tail, |(own, _)| own).trim_matches(['(', ')', '[', ']', '-', '–', ' ']);
    let is_count =
        tail.starts_with('(') && bare.starts_with(char::is_numeric) && bare.ends_with(char::is_lowercase);
    if is_in_quotes || bare.is_empty() || is_count || gives_points(bare) {
        return false;
    }
    if bare.trim_end_matches('.').eq_ignore_ascii_case(card.back) {
        return true;
    }
    let words = words(bare);
    let is_bare = !bare.starts_with(char::is_lowercase)
        && !bare.ends_with(['.', '!', '?'])
        && !bare.contains([':', ',', '/', '?'])
        && (1..=SHORT_WORDS).contains(&words.len())
        && !words.iter().any(|word| is_term("more-of-question", word));
    // Where a label shows the answer, brackets hold a hint.
    let is_hint = tail.starts_with(['(', '[']) && !deck.is_unlabelled;
    deck.is_text && deck.asks && is_bare && !is_hint && card.options.is_empty()
}

/// The answer may be a question alone, as a phrase to translate is, or a title such as `Who Framed Roger Rabbit?`.
fn has_question_on_back(card: &Card, deck: &Deck) -> bool {
    let Some(end) = card.back.find('?').filter(|_| deck.asks && card.options.is_empty()) else {
        return false;
    };
    let question = card.back[..end].rsplit(['\n', '.']).next().unwrap_or_default();
    let small_words = question.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    let is_alone = question.len() + 1 == card.back.len();
    let is_quoted = card.back.starts_with(['"', '“', '«', '„']);
    let is_sentence = small_words * 2 >= question.split_whitespace().count().max(2) && !is_quoted;
    let is_swapped = is_sentence && !card.front.contains('?') && card.front.split(' ').count() <= 4;
    is_swapped
        || (deck.is_text
            && deck.has_short_answers
            && !is_alone
            && !is_quoted
            && question.trim().contains(' '))
}

fn gives_points(text: &str) -> bool {
    matches!(&words(text)[..], [count, word] if count.parse::<u8>().is_ok() && is_term("point", word))
}

fn has_points_for_answer(card: &Card, deck: &Deck) -> bool {
    let asks_for_points =
        || words(card.front).iter().any(|word| is_term("point", word) || word == "worth" || word == "many");
    deck.is_unlabelled && gives_points(card.back) && !asks_for_points()
}

/// Its answer is a sentence and then a word or two, as in `True or false? Bats are blind. False`.
fn is_cut_early(card: &Card, deck: &Deck) -> bool {
    let Some((sentence, last)) = card.back.rsplit_once(". ") else { return false };
    let ends_in_word = sentence.rsplit(' ').next().is_some_and(|word| word.len() > 3);
    deck.is_unlabelled
        && deck.asks
        && deck.has_short_answers
        && ends_in_word
        && sentence.split(' ').count() > 2
        && last.split(' ').count() <= 3
        && last.ends_with(char::is_alphanumeric)
}

/// It has too few, and one of them has the next letter in it, as in `The Niger  D. The Tigris`.
fn has_two_options_in_one(card: &Card, deck: &Deck) -> bool {
    let has_label = |(place, option): (usize, &Entry)| {
        let is_next = |letter: &str| letter_place(letter).is_some_and(|own| own == place + 1 || own == place);
        let mut inner = option.text.split_whitespace().skip(1);
        inner.any(|word| word.strip_suffix(['.', ')']).is_some_and(is_next))
            || option.text.lines().skip(1).any(|line| line.split_whitespace().next().is_some_and(is_next))
    };
    deck.is_text && card.options.len() < deck.usual_options && card.options.iter().enumerate().any(has_label)
}

fn has_marked_option(card: &Card, _: &Deck) -> bool {
    let is_marked = |option: &&Entry| {
        option.text.ends_with(" <--") || (option.text.ends_with(')') && Tick::Word.read(option).1)
    };
    let mut marked = card.options.iter().filter(is_marked);
    marked.next().is_some_and(|option| option.text.trim() == card.back) && marked.next().is_none()
}

/// It is short and starts small, unlike the others, under a long line that is not finished.
fn goes_on_from_above(card: &Card, deck: &Deck) -> bool {
    deck.is_unlabelled
        && deck.has_capitals
        && card.typed.starts_with(char::is_lowercase)
        && card.above.starts_with(char::is_uppercase)
        && card.above.ends_with(char::is_lowercase)
        && card.above.chars().count() >= WRAPPED_CHARS
        && card.typed.len() * 3 < card.above.len() * 2
}
