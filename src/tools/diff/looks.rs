//! Whether a card that someone printed from the older version still looks as it should.

use super::changes::Change;
use crate::canvas::fingerprint::{Fingerprint, Fingerprints};
use crate::design::layout::{DeckLayout, Sides};
use crate::model::bundle::{CardSize, Deck, Look, Value};

/// One version of a deck. A bundle's has no layout.
#[derive(Clone, Copy)]
pub struct Drawn<'a> {
    pub deck: &'a Deck,
    pub layout: Option<&'a DeckLayout>,
    pub look: Option<&'a Look>,
}

impl Drawn<'_> {
    pub fn faces(&self, card: usize) -> Option<(CardSize, Sides)> {
        Some((self.deck.size.clone(), self.layout?.cards.get(card)?.clone()?))
    }

    /// The file of a card's picture, which is named after its contents.
    fn picture(&self, card: usize, field: &str) -> Option<&String> {
        self.look?.pictures.get(self.deck.cards[card].fields.get(field)?.as_text()?)
    }
}

#[derive(Default)]
pub struct Looks<'a>(Fingerprints<'a>);

impl<'a> Looks<'a> {
    /// Each card is its deck and its position there. `changes` are those in its values.
    pub fn differ(
        &mut self,
        old: (Drawn<'a>, usize),
        new: (Drawn<'a>, usize),
        changes: &[Change<Value>],
    ) -> bool {
        let ((before, old_card), (after, new_card)) = (old, new);
        let (old_deck, new_deck) = (before.deck, after.deck);
        if old_deck.size != new_deck.size {
            return true;
        }
        if before.layout.is_none() {
            let mut shown = new_deck.faces.front.iter().chain(&new_deck.faces.back);
            // Format 1 had no hashes of designs and pictures, and at first no texts of reference cards.
            let has_hashes = old_deck.design_hash.is_some();
            let is_changed = |name: &String| {
                changes.iter().any(|change| change.name == *name)
                    || (has_hashes && before.picture(old_card, name) != after.picture(new_card, name))
            };
            let (old_text, new_text) = (&old_deck.cards[old_card].text, &new_deck.cards[new_card].text);
            return shown.any(is_changed)
                || (old_text.is_some() && old_text != new_text)
                || (has_hashes && old_deck.design_hash != new_deck.design_hash);
        }
        // Of a card that cannot be drawn today, nothing is known.
        self.faces(new).is_some_and(|today| self.faces(old) != Some(today))
    }

    fn faces(&mut self, (deck, card): (Drawn<'a>, usize)) -> Option<(Fingerprint, Option<Fingerprint>)> {
        let sides = deck.layout?.cards.get(card)?.as_ref()?;
        Some((self.0.of(&sides.front), sides.back.as_ref().map(|back| self.0.of(back))))
    }
}
