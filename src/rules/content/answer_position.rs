use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::grouped;
use crate::model::Deck;
use crate::rules::wording;

pub static RULE: Rule = Rule {
    name: "answer-position",
    severity: Severity::Advice,
    group: RuleGroup::Content,
    waivable: true,
    summary: "The right option is nearly always in one place",
    explanation: "Players soon learn to choose that place. A deck is reported when it holds the answer on \
        three cards in four, and on far more than chance would give. Reorder the options.",
};

/// How far above chance a count must be, in standard deviations.
const BEYOND_CHANCE: f64 = 3.5;

pub fn check(deck: &Deck) -> Option<Problem> {
    let (answer, field) = (deck.spec.answer_field()?, wording::list_of_options(&deck.spec)?);
    let mut by_place: Vec<Vec<&Span>> = Vec::new();
    let (mut by_chance, mut variance) = (0.0, 0.0);
    for (_, card, written) in deck.column(field) {
        let options = written.value.texts();
        let Some(answer) = card.value(answer).map(ToString::to_string) else { continue };
        let Some(place) = options.iter().position(|option| *option == answer) else { continue };
        by_place.resize(by_place.len().max(place + 1), Vec::new());
        by_place[place].push(&written.span);
        let chance = 1.0 / options.len() as f64;
        by_chance += chance;
        variance += chance * (1.0 - chance);
    }
    let total: usize = by_place.iter().map(Vec::len).sum();
    let (place, cards) = by_place.iter().enumerate().max_by_key(|(_, cards)| cards.len())?;
    if cards.len() * 4 < total * 3 || cards.len() as f64 <= by_chance + BEYOND_CHANCE * f64::sqrt(variance) {
        return None;
    }
    let message = format!(
        "option {} is the right one on {} of {} cards",
        place + 1,
        grouped(cards.len()),
        grouped(total)
    );
    Some(RULE.at(cards[0], message, "reorder the options, so that each place is right about as often"))
}
