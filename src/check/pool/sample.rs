//! `--sample`: some cards, spread evenly over the categories.

use sha2::{Digest, Sha256};

use super::selectable::Selectable;

#[derive(Clone, Copy)]
pub struct Sample {
    pub count: usize,
    pub seed: u64,
}

impl Sample {
    /// The categories take turns, so a small one gives all that it has. The cards stay in order.
    pub fn of(self, deck: &impl Selectable, cards: &[usize]) -> Vec<usize> {
        let categories = deck.categories();
        let printed = cards.iter().copied().filter(|card| deck.copies(*card) > 0);
        let mut turns = Vec::with_capacity(cards.len());
        for (name, mut own) in categories.names.iter().zip(categories.sort(printed)) {
            let source_name = own.first().and_then(|card| deck.source_name(*card, "category"));
            let lot = self.lot(&source_name.unwrap_or(name).to_lowercase());
            own.sort_by_cached_key(|card| self.lot(deck.id(*card)));
            turns.extend(own.into_iter().enumerate().map(|(turn, card)| (turn, lot, card)));
        }
        turns.sort_unstable();
        let mut kept: Vec<usize> = turns.into_iter().take(self.count).map(|(.., card)| card).collect();
        kept.sort_unstable();
        kept
    }

    /// It depends on no other card, so that sorting the file, or adding to it, changes the sample little.
    fn lot(self, name: &str) -> [u8; 8] {
        let hash = Sha256::new().chain_update(self.seed.to_le_bytes()).chain_update(name).finalize();
        std::array::from_fn(|at| hash[at])
    }
}
