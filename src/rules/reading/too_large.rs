use crate::base::limits;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::grouped;
use crate::model::Game;

pub static RULE: Rule = Rule {
    name: "too-large",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "An input is past one of deckpress's limits",
    explanation: "The limits are far above real use, and keep a mistake or a hostile file from filling memory. \
        The message names the limit; docs/limits.md lists them all.",
};

/// `excess` completes "this file …".
pub fn file(span: &Span, excess: &str) -> Problem {
    RULE.at(span, format!("this file {excess}"), "check that it is the right file; if so, split it")
}

pub fn more_than(span: &Span, most: usize, what: &str) -> Problem {
    file(span, &format!("has more than {} {what}", grouped(most)))
}

/// For the element that takes a face past the limit.
pub fn pictures(span: &Span) -> Problem {
    let help = "place them less often, simplify them, or export them as PNG";
    RULE.at(span, "by here, the SVG pictures on this face take too much work to draw", help)
}

pub fn cell(text: &str, span: impl FnOnce() -> Span) -> Option<Problem> {
    (text.len() > limits::CELL_CHARS && text.chars().nth(limits::CELL_CHARS).is_some()).then(|| {
        let message = format!("this value is longer than {} characters", grouped(limits::CELL_CHARS));
        RULE.at(&span(), message, "shorten it; if it holds other cards, look for a stray quote at its start")
    })
}

pub fn search(source: &Span) -> Problem {
    let message =
        format!("the game's patterns look through more than {} names", grouped(limits::SEARCHED_NAMES));
    RULE.at(source, message, "give each deck's files a folder of their own, or name them without `*`")
}

pub fn game_bytes(source: &Span) -> Problem {
    past_budget(source, &format!("{} MB of deck files", limits::GAME_BYTES >> 20))
}

pub fn game_rows(source: &Span) -> Problem {
    past_budget(source, &format!("{} cards", grouped(limits::CARDS)))
}

fn past_budget(source: &Span, limit: &str) -> Problem {
    let help =
        "a file counts once for each deck that reads it; give each deck its own cards, or split the game";
    RULE.at(source, format!("this takes the game past {limit}"), help)
}

pub fn game(game: &Game) -> Option<Problem> {
    let mut count = 0;
    let last = game.decks.iter().flat_map(|deck| &deck.cards).find(|card| {
        count += card.copies.max(1) as usize;
        count > limits::CARDS
    })?;
    let message = format!("this takes the game past {} cards, counting copies", grouped(limits::CARDS));
    Some(RULE.at(&last.span, message, "split the game, or print fewer copies"))
}
