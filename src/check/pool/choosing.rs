//! Which of each deck's cards are kept.

use super::filter::Filter;
use super::sample::Sample;
use super::selectable::{DeckKind, Selectable};
use crate::base::error::{Error, Refusal, Result};
use crate::base::problem::Problem;
use crate::base::text::{counted, folded, grouped};
use crate::model::bundle::Bundle;
use crate::model::manifest::PoolOptions;
use crate::model::{Deck, Game};
use crate::rules::setting;

/// For a sample that was given none, since output depends only on input.
const USUAL_SEED: u64 = 1;

#[derive(Clone, Default)]
pub struct Choosing {
    filters: Vec<Filter>,
    pub sample: Option<Sample>,
    /// The cards that `--except` leaves out, in order.
    pub used: Vec<usize>,
    /// Those that the page's filter does, in order.
    pub unshown: Vec<usize>,
}

impl Choosing {
    /// What game.toml says. A setting that the cards cannot meet is left out, with an error.
    pub fn own(game: &Game, deck: &Deck, problems: &mut Vec<Problem>) -> Self {
        let mut choosing = Self::default();
        let mut refuse = |bytes: &std::ops::Range<usize>, Refusal { message, help }| {
            // Otherwise it would only echo the errors of a file that could not be read.
            if deck.is_whole() {
                problems.push(setting::RULE.at(&game.source.span(bytes.clone()), message, help));
            }
        };
        for (field, values) in &deck.spec.only {
            let filter = Filter::new(field, values.texts());
            let refusal = filter.verify(std::slice::from_ref(deck)).err();
            choosing.filters.push(filter);
            if let Some(refusal) =
                refusal.or_else(|| choosing.matching(deck).is_empty().then(no_card_matches))
            {
                refuse(&values.bytes, refusal);
                choosing.filters.pop();
            }
        }
        if let Some(count) = &deck.spec.sample {
            let seed = deck.spec.seed.as_ref().map_or(USUAL_SEED, |seed| seed.value);
            let sample = Sample { count: count.value as usize, seed };
            let found = sample.of(deck, &choosing.matching(deck)).len();
            if found < sample.count {
                let message = format!(
                    "this asks for {}, and there are only {}",
                    counted(sample.count, "card"),
                    grouped(found)
                );
                refuse(&count.bytes, Refusal { message, help: "lower it, or write more cards".to_owned() });
            }
            choosing.sample = Some(sample);
        }
        choosing
    }

    fn matching(&self, deck: &impl Selectable) -> Vec<usize> {
        self.filters.iter().fold((0..deck.count()).collect(), |cards, filter| filter.matching(deck, cards))
    }

    /// In order. A sample is drawn from the cards that are `usable`, so that it is full.
    pub fn cards(&self, deck: &impl Selectable, usable: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut cards = self.matching(deck);
        cards.retain(|card| {
            usable(*card) && [&self.used, &self.unshown].iter().all(|out| out.binary_search(card).is_err())
        });
        match self.sample {
            Some(sample) => sample.of(deck, &cards),
            None => cards,
        }
    }

    pub fn keeps_all(&self) -> bool {
        self.filters.is_empty() && self.sample.is_none() && self.used.is_empty() && self.unshown.is_empty()
    }
}

fn no_card_matches() -> Refusal {
    let help = "different fields must all match, so drop one of them, or give it more values";
    Refusal { message: "no card has all of these values".to_owned(), help: help.to_owned() }
}

/// The decks of questions; or failing those, of texts; or failing those, all that have fields.
pub fn is_foremost<Deck: Selectable>(deck: &Deck, decks: &[Deck]) -> bool {
    deck.kind() > DeckKind::Marker && decks.iter().all(|other| other.kind() <= deck.kind())
}

/// Lets the flags overrule each deck's own choosing.
pub fn overrule<Deck: Selectable>(
    choosings: &mut [Choosing],
    decks: &[Deck],
    flags: &PoolOptions,
) -> Result<()> {
    let refused = |refusal: Refusal| Error::new(format!("--only: {refusal}"));
    let filters = Filter::gather(&flags.only);
    for filter in &filters {
        filter.verify(decks).map_err(refused)?;
    }
    let mut has_matches = filters.is_empty();
    for (choosing, deck) in choosings.iter_mut().zip(decks) {
        let own: Vec<&Filter> = filters.iter().filter(|filter| filter.concerns(deck)).collect();
        choosing
            .filters
            .retain(|old| own.iter().all(|new| new.is_negated || folded(&new.field) != folded(&old.field)));
        choosing.filters.extend(own.iter().copied().cloned());
        has_matches = has_matches || (!own.is_empty() && !choosing.matching(deck).is_empty());
        if let Some(count) = flags.sample.filter(|_| is_foremost(deck, decks)) {
            choosing.sample = Some(Sample { count: count as usize, seed: USUAL_SEED });
        }
        if let (Some(sample), Some(seed)) = (&mut choosing.sample, flags.seed) {
            sample.seed = seed;
        }
    }
    if has_matches { Ok(()) } else { Err(refused(no_card_matches())) }
}

/// The bundle with only the cards that the flags select.
pub fn narrowed(bundle: &Bundle, flags: &PoolOptions) -> Result<Bundle> {
    let mut bundle = bundle.clone();
    let mut choosings: Vec<Choosing> = bundle.decks.iter().map(|_| Choosing::default()).collect();
    overrule(&mut choosings, &bundle.decks, flags)?;
    for (deck, choosing) in bundle.decks.iter_mut().zip(&choosings) {
        let kept = choosing.cards(deck, |_| true);
        let cards = std::mem::take(&mut deck.cards).into_iter().enumerate();
        deck.cards = cards.filter(|(at, _)| kept.binary_search(at).is_ok()).map(|(_, card)| card).collect();
    }
    Ok(bundle)
}
