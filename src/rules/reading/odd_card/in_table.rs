//! The slips that only a table has: a row that has moved by a column, goes on from the one above, or is marked as unwanted.

use rustc_hash::FxHashMap;

use super::{Card, Deck, Sign};
use crate::model::manifest::DeckSpec;
use crate::model::parse::truth;
use crate::model::vocabulary::{is_term, mentions, words};

/// More columns than this are not looked into.
const MOST_COLUMNS: usize = 8;
/// The columns are those of the fullest among so many first rows.
const FIRST_ROWS: usize = 8;

pub const SIGNS: [Sign; 2] = [
    Sign {
        shows_in: is_shifted,
        message: "this row seems to have moved by a column",
        help: "put each value under its column's name",
    },
    Sign {
        shows_in: goes_on_from_above,
        message: "this may be the rest of the row above",
        help: "put each card in one row",
    },
];

pub const REJECTED: Sign = Sign {
    shows_in: |card, _| is_rejected(card),
    message: "this card is marked as one not to use",
    help: "delete it, or hide it",
};

/// A column beside the cards that has a few values over and over, as a category or a level does.
pub struct OtherColumn<'a> {
    /// One for each card. It is empty where the card has none.
    values: Vec<&'a str>,
    counts: FxHashMap<&'a str, usize>,
}

impl<'a> OtherColumn<'a> {
    pub(super) fn all(spec: &DeckSpec, cards: &[Card<'a>]) -> Vec<Self> {
        let field = |field: usize| {
            let value =
                |card: &Card<'a>| card.record.entries[field].as_ref().map_or("", |entry| entry.text.trim());
            cards.iter().map(value).collect()
        };
        let extra = |name: &str| {
            let value = |card: &Card<'a>| {
                let own = card.record.extra.iter().find(|(column, _)| *column.name == *name);
                own.map_or("", |(_, entry)| entry.text.trim())
            };
            cards.iter().map(value).collect()
        };
        let fields = ["category", "points"].into_iter().filter_map(|name| spec.fields.get_index_of(name));
        let fullest =
            cards.iter().take(FIRST_ROWS).map(|card| &card.record.extra).max_by_key(|own| own.len());
        let extras = fullest.into_iter().flatten().take(MOST_COLUMNS).map(|(column, _)| extra(&column.name));
        fields.map(field).chain(extras).filter_map(Self::of).collect()
    }

    fn of(values: Vec<&'a str>) -> Option<Self> {
        let mut counts = FxHashMap::default();
        values
            .iter()
            .filter(|value| !value.is_empty())
            .for_each(|value| *counts.entry(*value).or_default() += 1);
        let usual: usize = counts.values().filter(|count| **count > 1).sum();
        // Where many rows have no usual value, one more is no sign.
        (usual * 8 >= values.len() * 7).then_some(Self { values, counts })
    }

    fn is_usual(&self, value: &str) -> bool {
        self.counts.get(value).is_some_and(|count| *count > 1)
    }
}

/// Its answer or an option is what another column usually has, and its own cell there is empty or odd.
fn is_shifted(card: &Card, deck: &Deck) -> bool {
    let texts = || [card.back].into_iter().chain(card.options.iter().map(|option| option.text.trim()));
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    deck.other_columns.iter().any(|column| {
        let own = column.values[card.at];
        // Among options that are numbers, one that equals the usual points is there by chance.
        let are_numbers = texts().all(is_number) && (!card.options.is_empty() || is_number(own));
        !column.is_usual(own) && texts().any(|text| column.is_usual(text)) && !are_numbers
    })
}

/// It starts small, unlike the others, and the row above is not finished or has the same answer.
fn goes_on_from_above(card: &Card, deck: &Deck) -> bool {
    let starts_small = card.front.starts_with(|c: char| c.is_lowercase() || c == '(');
    let Some(above) = deck.above(card).filter(|_| deck.has_capitals && starts_small) else { return false };
    let last_word = above.front.rsplit_once(' ').map_or("", |(_, last)| last);
    let is_aside = card.front.starts_with('(') && card.front.ends_with(')');
    let has_same_answer =
        deck.asks && above.back == card.back && (is_aside || !above.front.ends_with(['?', '.']));
    above.front.ends_with(',')
        || is_term("unfinished", last_word)
        || (has_same_answer && !card.back.is_empty())
}

pub fn is_rejected(card: &Card) -> bool {
    const LONGEST_BYTES: usize = 16;
    let says_so = |text: &str| text.len() <= LONGEST_BYTES && is_term("rejected", &words(text).join(" "));
    // As a sheet or a list called `_drafts` is.
    let is_set_aside = card
        .category
        .strip_prefix('_')
        .is_some_and(|name| !name.is_empty() && name.chars().all(char::is_alphanumeric));
    is_set_aside
        || card.record.extra.iter().any(|(column, entry)| match truth::pair_of(entry.text.trim()) {
            Some((_, is_true)) => {
                is_term(if is_true { "unwanted" } else { "wanted" }, &words(&column.name).join(" "))
            }
            None => says_so(&entry.text) && mentions("status", &column.name),
        })
}
