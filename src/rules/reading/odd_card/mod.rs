mod in_any;
mod in_table;
mod in_text;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::asks;
use crate::model::entry::{Entry, Form, Record};
use crate::model::manifest::DeckSpec;
use crate::model::table::{Origin, commonest};
use in_table::OtherColumn;

pub static RULE: Rule = Rule {
    name: "odd-card",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "One card is typed unlike the others, and seems to be read wrongly",
    explanation: "A loose file is read by the pattern that most of its cards have. A card that breaks the pattern may \
        be cut in the wrong place, or run into the next one. A row may be shifted by a column, or hold a note or a ditto for \
        its answer. A sign of such a slip counts only where few of the file's cards have it. Type the card as the others are typed. \
        A row that is marked as one not to use is reported however many are.",
};

/// Fewer cards have no pattern to break.
const FEWEST_CARDS: usize = 5;
/// An answer seldom has more words.
const SHORT_WORDS: usize = 6;

/// One way in which a slip shows.
struct Sign {
    shows_in: fn(&Card, &Deck) -> bool,
    message: &'static str,
    help: &'static str,
}

struct Card<'a> {
    front: &'a str,
    back: &'a str,
    options: &'a [Entry],
    category: &'a str,
    record: &'a Record,
    /// Its place in the deck.
    at: usize,
}

/// The cards, and what most of them are like.
struct Deck<'a> {
    cards: &'a [Card<'a>],
    /// It is plain text, and no labels say which part is which.
    is_unlabelled: bool,
    asks: bool,
    has_short_answers: bool,
    has_capitals: bool,
    usual_options: usize,
    other_columns: Vec<OtherColumn<'a>>,
}

/// Adds its problems to the records, which are those of one table.
pub fn check(spec: &DeckSpec, origin: Origin, records: &mut [Record]) {
    let cards: Vec<Card> =
        records.iter().enumerate().map(|(at, record)| Card::of(spec, record, at)).collect();
    let mut found = slips(spec, origin, &cards);
    // However many cards are marked so, their writer does not want them.
    for card in cards.iter().filter(|card| in_table::is_rejected(card)) {
        found[card.at].get_or_insert(&in_table::REJECTED);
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

/// For each card, the first sign that it has and few others do.
fn slips(spec: &DeckSpec, origin: Origin, cards: &[Card]) -> Vec<Option<&'static Sign>> {
    let mut found = vec![None; cards.len()];
    let own_signs: &[Sign] = match origin {
        _ if cards.len() < FEWEST_CARDS => return found,
        _ if origin.is_text() => &in_text::SIGNS,
        _ if origin.is_grid() => &in_table::SIGNS,
        // Keys leave no room for slips.
        _ => return found,
    };
    let deck = Deck::of(spec, origin, cards);
    for sign in own_signs.iter().chain(&in_any::SIGNS) {
        let odd: Vec<&Card> = cards.iter().filter(|card| (sign.shows_in)(card, &deck)).collect();
        if odd.len() <= cards.len() / 4 {
            odd.into_iter().for_each(|card| found[card.at] = found[card.at].or(Some(sign)));
        }
    }
    found
}

impl<'a> Card<'a> {
    fn of(spec: &DeckSpec, record: &'a Record, at: usize) -> Self {
        let entry = |field: Option<usize>| record.entries[field?].as_ref();
        let text = |field| entry(field).map_or("", |entry| entry.text.trim());
        let options = match entry(spec.options_field()).map(|entry| &entry.form) {
            Some(Form::List(items)) => &items[..],
            _ => &[],
        };
        Self {
            front: text(spec.main_field()),
            back: text(spec.answer_field()),
            options,
            category: text(spec.fields.get_index_of("category")),
            record,
            at,
        }
    }
}

impl<'a> Deck<'a> {
    fn of(spec: &DeckSpec, origin: Origin, cards: &'a [Card<'a>]) -> Self {
        let mostly =
            |test: fn(&Card) -> bool| cards.iter().filter(|card| test(card)).count() * 4 >= cards.len() * 3;
        Self {
            cards,
            is_unlabelled: origin.is_unlabelled(),
            asks: mostly(|card| asks(card.front)),
            has_short_answers: mostly(|card| card.back.split(' ').count() <= SHORT_WORDS),
            has_capitals: mostly(|card| card.front.starts_with(char::is_uppercase)),
            usual_options: commonest(cards.iter().map(|card| card.options.len()))
                .map_or(0, |(usual, _)| usual),
            other_columns: if origin.is_grid() { OtherColumn::all(spec, cards) } else { Vec::new() },
        }
    }

    fn above(&self, card: &Card) -> Option<&Card<'a>> {
        self.cards.get(card.at.checked_sub(1)?)
    }
}
