//! Takes in a deck file in three steps: `read` gives its cells, `guess` a reading of them, and `apply` its records.

use std::sync::Arc;

use super::guess::{self, Guess};
use super::{apply, offer, read};
use crate::base::files::File;
use crate::base::problem::{Offer, Problem};
use crate::base::source::Source;
use crate::model::entry::Record;
use crate::model::manifest::{DeckSpec, ReadOptions};
use crate::model::reading::{Part, Reading};
use crate::model::slots::Slots;
use crate::model::table::Table;
use crate::rules::{empty_deck, encoding, too_large};

/// What a file is read as, and how.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub options: &'a ReadOptions,
    pub language: &'a str,
    /// The decks that it may hold cards for.
    pub candidates: &'a [Slots<'a>],
    pub purpose: Purpose,
}

/// Decides how much is guessed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    /// One of a game's own files. It is read by names alone, so that its cards never change unasked.
    Source,
    /// Cards for a game from elsewhere. Contents may show the options, but the required columns need names.
    Borrowed,
    /// A file with no set-up, whose contents may speak for themselves.
    Loose,
}

impl Request<'_> {
    /// Whether only the names of columns may decide what they hold.
    pub fn goes_by_names(&self) -> bool {
        self.purpose == Purpose::Source
    }

    /// Whether even the main text and the answer may be told from what the columns hold.
    pub fn goes_by_contents(&self) -> bool {
        self.purpose == Purpose::Loose
    }

    /// Whether game.toml names the file, even if it has its columns guessed.
    pub fn is_games_own(&self) -> bool {
        self.purpose == Purpose::Source || self.options.guess
    }
}

pub struct DeckFile {
    pub tables: Vec<Table>,
    pub reading: Reading,
    pub records: Vec<Record>,
    /// Problems that are no one card's.
    pub problems: Vec<Problem>,
}

/// One try at a file, with the options as they are.
pub(super) struct Attempt {
    /// It has no cards while there is a doubt.
    pub file: DeckFile,
    /// What the writer must say before any card is read.
    pub doubt: Option<Problem>,
    /// The answers that the writer might give. They have not been tried yet.
    pub offers: Vec<Offer>,
}

/// Reads a deck file for whichever of `candidates` it suits best.
pub fn deck_file(
    file: &File,
    options: &ReadOptions,
    language: &str,
    candidates: &[&DeckSpec],
    purpose: Purpose,
) -> Result<DeckFile, Vec<Problem>> {
    let mut read = deck_file_or_empty(file, options, language, candidates, purpose)?;
    if read.records.is_empty() {
        if !read.problems.iter().any(|problem| problem.is(&too_large::RULE)) {
            read.problems.push(empty_deck::problem(&read.source().span(0..0)));
        }
        return Err(read.problems);
    }
    Ok(read)
}

/// As `deck_file`, for a file that may be waiting for its first card.
pub fn deck_file_or_empty(
    file: &File,
    options: &ReadOptions,
    language: &str,
    candidates: &[&DeckSpec],
    purpose: Purpose,
) -> Result<DeckFile, Vec<Problem>> {
    let candidates: Vec<Slots> = candidates.iter().map(|spec| Slots::new(spec)).collect();
    let purpose = if options.guess { Purpose::Loose } else { purpose };
    let request = Request { options, language, candidates: &candidates, purpose };
    let mut attempt = Attempt::of(file, &request)?;
    offer::add_to(&mut attempt, file, &request);
    match attempt.doubt {
        Some(doubt) => Err(vec![doubt]),
        None => Ok(attempt.file),
    }
}

impl Attempt {
    pub fn of(file: &File, request: &Request) -> Result<Self, Vec<Problem>> {
        let tables = read::tables(file, request)?;
        let Guess { reading, doubt, offers } = guess::reading(&tables, request)?;
        let (mut records, mut problems) =
            if doubt.is_none() { apply::records(&tables, &reading, request) } else { Default::default() };
        encoding::move_to_cards(&mut problems, &mut records);
        Ok(Self { file: DeckFile { tables, reading, records, problems }, doubt, offers })
    }
}

impl DeckFile {
    /// Each table of cards, and how it was read.
    pub fn parts(&self) -> impl Iterator<Item = (&Table, &Part)> {
        self.reading.parts.iter().map(|part| (&self.tables[part.table], part))
    }

    /// The part that new cards would join.
    pub fn last_part(&self) -> (&Table, &Part) {
        self.parts().last().expect("a reading has a part")
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.last_part().0.source
    }
}
