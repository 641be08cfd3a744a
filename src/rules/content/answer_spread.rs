use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::model::value::Value;
use crate::model::{Deck, Game};

pub static RULE: Rule = Rule {
    name: "answer-spread",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A deck's numeric answers bunch up",
    explanation: "When most answers are small, players learn to guess low and high cards are useless. The \
        range of `answer` is cut into ten bands, and a deck of 20 cards or more is reported when one \
        band holds over three times its share. `deckpress stats` shows which answers the deck needs.",
};

/// One tenth of the answers' range, and how many cards fall in it.
pub struct Band {
    pub low: f64,
    pub high: f64,
    pub cards: usize,
}

/// Empty unless the deck's answers are numbers. Without a declared range, the answers' own is used.
pub fn bands(deck: &Deck) -> Vec<Band> {
    let Some(field) = deck.spec.answer_field() else { return Vec::new() };
    let answers: Option<Vec<f64>> = deck.column(field).map(|(.., written)| middle(&written.value)).collect();
    let answers = answers.unwrap_or_default();
    let range = deck.spec.fields[field].range;
    let low = range.and_then(|range| range.min).or_else(|| answers.iter().copied().reduce(f64::min));
    let high = range.and_then(|range| range.max).or_else(|| answers.iter().copied().reduce(f64::max));
    let Some((low, high)) = low.zip(high).filter(|(low, high)| low <= high) else { return Vec::new() };
    // Whole numbers make bands such as 1–10 and 11–20; others make bands that share their ends.
    let step = if answers.iter().all(|answer| answer.fract() == 0.0) { 1.0 } else { 0.0 };
    let width = if step > 0.0 {
        ((high - low + 1.0) / 10.0).ceil()
    } else {
        ((high - low) / 10.0).max(f64::MIN_POSITIVE)
    };
    let starts = (0..10).map(|band| low + f64::from(band) * width).filter(|start| *start <= high);
    let mut bands: Vec<Band> =
        starts.map(|start| Band { low: start, high: (start + width - step).min(high), cards: 0 }).collect();
    let last = bands.len().saturating_sub(1);
    for answer in answers.into_iter().filter(|answer| (low..=high).contains(answer)) {
        if let Some(band) = bands.get_mut((((answer - low) / width) as usize).min(last)) {
            band.cards += 1;
        }
    }
    bands
}

/// The number that a value stands for, or the middle of its range.
fn middle(value: &Value) -> Option<f64> {
    let number = match value.bounds() {
        Some((low, high)) => (low + high) / 2.0,
        None => value.as_text()?.parse().ok()?,
    };
    number.is_finite().then_some(number)
}

pub fn check(game: &Game, deck: &Deck) -> Option<Problem> {
    let field = &deck.spec.fields[deck.spec.answer_field()?];
    // A field without both ends to its range promises no spread.
    if !deck.is_whole() || field.range?.ends().is_none() {
        return None;
    }
    let bands = bands(deck);
    let total: usize = bands.iter().map(|band| band.cards).sum();
    let fullest = bands.iter().max_by_key(|band| band.cards)?;
    let emptiest = bands.iter().min_by_key(|band| band.cards)?;
    if total < 20 || fullest.cards * bands.len() <= 3 * total {
        return None;
    }
    let message =
        format!("{} of {total} answers are from {} to {}", fullest.cards, fullest.low, fullest.high);
    let help = format!(
        "add questions with other answers, such as {} to {}; `deckpress stats` shows the spread",
        emptiest.low, emptiest.high
    );
    Some(RULE.at(&field.span(&game.source), message, help))
}
