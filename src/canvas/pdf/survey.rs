//! What a file's pages show, each thing once and in the order in which it is first met.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::forms::{self, Forms};
use crate::canvas::display::{Page, Piece};
use crate::canvas::word::{Vocabulary, Word, WordNumber};

const UNUSED: u32 = u32::MAX;

#[derive(Default)]
pub struct Survey<'a> {
    pub forms: Forms<'a>,
    pub words: UsedWords<'a>,
}

#[derive(Default)]
pub struct UsedWords<'a> {
    all: Vec<(&'a Vocabulary, WordNumber)>,
    /// By a vocabulary's address: the position in `all` of each of its words.
    positions: FxHashMap<usize, Vec<u32>>,
}

impl<'a> Survey<'a> {
    pub fn of(pages: &'a [Page]) -> Self {
        let share = pages.len() / rayon::current_num_threads() + 1;
        pages.par_chunks(share).map(Self::of_part).reduce_with(Self::followed_by).unwrap_or_default()
    }

    fn of_part(pages: &'a [Page]) -> Self {
        let mut survey = Self::default();
        let placements = pages.iter().flat_map(|page| &page.placements);
        for run in placements.flat_map(|placement| forms::runs(&placement.face)) {
            survey.forms.note(run);
            if let Piece::Text(text) = &*run[0] {
                survey.words.add(&text.vocabulary, &text.words);
            }
        }
        survey
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.forms.append(later.forms);
        for (vocabulary, number) in later.words.all {
            self.words.add(vocabulary, &[number]);
        }
        self
    }
}

impl<'a> UsedWords<'a> {
    fn add(&mut self, vocabulary: &'a Vocabulary, numbers: &[WordNumber]) {
        let positions = self.positions.entry(address(vocabulary)).or_default();
        for number in numbers {
            if positions.len() <= number.index() {
                positions.resize(number.index() + 1, UNUSED);
            }
            if positions[number.index()] == UNUSED {
                positions[number.index()] = self.all.len() as u32;
                self.all.push((vocabulary, *number));
            }
        }
    }

    pub fn in_order(&self) -> Vec<&'a Word> {
        self.all.iter().map(|(vocabulary, number)| vocabulary.word(*number)).collect()
    }

    /// For the vocabulary of a text on the pages: by a word's number, its position in that order.
    pub fn positions(&self, vocabulary: &Vocabulary) -> &[u32] {
        &self.positions[&address(vocabulary)]
    }
}

fn address(vocabulary: &Vocabulary) -> usize {
    std::ptr::from_ref(vocabulary).addr()
}
