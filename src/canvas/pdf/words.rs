//! The words that a file's pages show, each listed once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::canvas::display::{Page, Piece, Text};
use crate::canvas::word::{Vocabulary, Word};

const UNUSED: u32 = u32::MAX;

pub struct UsedWords<'a> {
    /// In the order in which they are first met.
    pub all: Vec<&'a Word>,
    /// By a vocabulary's address: the position in `all` of each of its words.
    positions: FxHashMap<usize, Vec<u32>>,
}

impl<'a> UsedWords<'a> {
    pub fn gather(pages: &'a [Page]) -> Self {
        let mut used = Self { all: Vec::new(), positions: FxHashMap::default() };
        for placement in pages.iter().flat_map(|page| &page.placements) {
            for piece in placement.face.iter() {
                if let Piece::Text(text) = &**piece {
                    used.add(text);
                }
            }
        }
        used
    }

    fn add(&mut self, text: &'a Text) {
        let positions = self.positions.entry(address(&text.vocabulary)).or_default();
        for number in &text.words {
            if positions.len() <= number.index() {
                positions.resize(number.index() + 1, UNUSED);
            }
            if positions[number.index()] == UNUSED {
                positions[number.index()] = self.all.len() as u32;
                self.all.push(text.vocabulary.word(*number));
            }
        }
    }

    /// For a text on those pages: by a word's number, its position in `all`.
    pub fn positions(&self, text: &Text) -> &[u32] {
        &self.positions[&address(&text.vocabulary)]
    }
}

fn address(vocabulary: &Arc<Vocabulary>) -> usize {
    Arc::as_ptr(vocabulary).addr()
}
