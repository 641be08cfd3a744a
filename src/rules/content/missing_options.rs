use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;
use crate::model::parse::choice::letter_place;
use crate::model::parse::words;
use crate::model::value::FieldType;
use crate::model::{Card, Deck};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    name: "missing-options",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A question points to options that the card does not have",
    explanation: "\"Which of these…\" and \"None of the above\" need something to choose from, and so does the answer `B`. Give the card \
        its options, name them in the question, or reword it to stand alone. A card with a picture is \
        left alone.",
};

pub fn check(deck: &Deck) -> Vec<Problem> {
    let mut found = Vec::new();
    for (key, card, _, span) in deck.main_texts() {
        if let Some(pointer) = dangling_pointer(deck, card) {
            let message =
                format!("{} needs options to choose from, but this card has none", quoted(&pointer));
            let problem = RULE.at(span, message, "add the options, or reword the card to stand alone");
            found.push(problem.waived_if("it can be answered as it is").on(key));
        }
    }
    found.extend(bare_letters(deck));
    found
}

/// For an answer such as `B` on a card with no options.
pub fn only_a_place(answer: &str, span: &Span) -> Problem {
    let message = format!("the answer {} points to an option, but this card has none", quoted(answer.trim()));
    RULE.at(span, message, "add the options, or write the answer in full")
        .waived_if("that is the whole answer")
}

/// Answers that are all `A` to `E` are a key whose options were not found.
fn bare_letters(deck: &Deck) -> Vec<Problem> {
    const FEWEST_CARDS: usize = 4;
    let Some(field) =
        deck.spec.answer_field().filter(|field| deck.spec.fields[*field].kind == FieldType::Text)
    else {
        return Vec::new();
    };
    let is_bare = |card: &Card| {
        let text = |field: Option<usize>| card.value(field?)?.as_text();
        let is_letter = text(Some(field)).and_then(letter_place).is_some_and(|place| place < 5);
        is_letter
            && !has_candidates(deck, card)
            && !text(deck.spec.main_field()).is_some_and(lists_candidates)
    };
    if deck.cards.len() < FEWEST_CARDS || !deck.cards.iter().all(is_bare) {
        return Vec::new();
    }
    deck.column(field)
        .map(|(key, _, answer)| only_a_place(&answer.value.to_string(), &answer.span).on(key))
        .collect()
}

/// The words that point to options, when the card shows none.
pub fn dangling_pointer(deck: &Deck, card: &Card) -> Option<String> {
    let question = card.value(deck.spec.main_field()?)?.as_text()?;
    let answer = card.value(deck.spec.answer_field()?)?.as_text()?;
    if (!card.words.contains(" of the") && !answer.contains(" of the")) || has_candidates(deck, card) {
        return None;
    }
    let answer_words = words::plain(answer);
    let pointer = match pointer_in(question) {
        Some(pointer) => pointer,
        None if wording::points_to_options(&answer_words) => answer.to_owned(),
        None => return None,
    };
    let names_candidates = wording::has(&card.words, &answer_words) || lists_candidates(question);
    (!names_candidates).then_some(pointer)
}

fn pointer_in(question: &str) -> Option<String> {
    for (number, sentence) in wording::sentences(question).into_iter().enumerate() {
        let sentence = words::plain(sentence);
        // In a later sentence, "these" may be things that an earlier one spoke of.
        let pointers =
            if number == 0 { &["of the following", "of these"][..] } else { &["of the following"] };
        for pointer in pointers {
            for (before, _) in wording::around(&sentence, pointer) {
                let asking = wording::last_word(before.strip_suffix(" one").unwrap_or(before));
                if wording::is_among(asking, "which who what") {
                    return Some(format!("{asking} {pointer}"));
                }
            }
        }
    }
    None
}

/// As in "…: tin, oak or wool?", "…? A) Tin B) Oak", or one to a line.
fn lists_candidates(question: &str) -> bool {
    let Some((_, rest)) = question.split_once([':', '?', '\n', '—']) else { return false };
    let dividers = [",", ";", "/", "\n", " or ", " and "];
    dividers.iter().any(|divider| rest.contains(divider)) || rest.matches(')').count() > 1
}

/// Games keep options in many ways: in a list, in a picture, or in fields such as `a` and `wrong_1`.
fn has_candidates(deck: &Deck, card: &Card) -> bool {
    const NAMES: [&str; 6] = ["opt", "choice", "wrong", "incorrect", "distractor", "answer"];
    deck.spec.fields.iter().zip(&card.values).any(|((name, field), written)| {
        let Some(written) = written else { return false };
        match field.kind {
            FieldType::Image => true,
            FieldType::List if name == "accept" => false,
            FieldType::List if name == "options" => written.value.texts().len() > 1,
            FieldType::List => true,
            _ if name == "answer" => false,
            _ => name.eq_ignore_ascii_case("b") || NAMES.iter().any(|start| name.starts_with(start)),
        }
    })
}
