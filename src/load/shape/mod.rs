//! Finds a table's shape: where its cards start, which column holds which field, and what its answers mean.
//!
//! Every reader gives a table, so there is one mechanism for all. `header` finds the names, `weigh` gives each
//! field the column with the most evidence in its name and contents, and `choice` finds options and their key.
//! What is sure is read. What is not goes to `advice`, which tries its flags before it offers them.

mod advice;
mod attempt;
mod choice;
mod column;
mod evidence;
mod flags;
mod header;
mod key;
mod mapping;
mod name;
mod proposal;
mod records;
mod scales;
mod settle;
mod summary;
mod ticks;
mod vocabulary;
mod weigh;

pub use column::asks;
pub use header::{HEADER_ROWS, best_named, known_names};
pub use name::Name;
pub use records::records;
pub use summary::summary;
pub use ticks::{untick, with_ticks_as_answers};
pub use vocabulary::Meaning;

use crate::base::diagnostic::Diagnostic;
use crate::model::manifest::ReadOptions;
use crate::model::slots::Slots;
use crate::model::table::{Columns, Origin, Syntax, Table};
use crate::rules::{duplicate_column, empty_deck, unclosed_quote};
use attempt::Attempt;
use settle::settle;

/// Fewer are not worth handing to another thread.
const ROWS_A_TASK: usize = 500;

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

pub struct Shape {
    /// Which of the candidate decks the table suits.
    pub kind: usize,
    pub columns: Columns,
    pub warnings: Vec<Diagnostic>,
}

impl Request<'_> {
    /// In a game's own TOML, a key that is no field is a mistake on its card, and so is a field that is left out.
    fn is_strict(&self, table: &Table) -> bool {
        self.purpose == Purpose::Source && table.origin == Origin::Keyed(Syntax::Toml)
    }
}

pub fn find(table: &Table, request: &Request) -> Result<Shape, Vec<Diagnostic>> {
    if table.rows.is_empty() {
        return Err(vec![empty_deck::fault(&table.source.span(0..0))]);
    }
    let attempt = Attempt::likeliest(table, request);
    let slots = &request.candidates[attempt.kind];
    let top = &table.rows[attempt.start.header().unwrap_or(attempt.start.first_card())];
    if let Some(fault) = unclosed_quote::check(table, top).filter(|_| !request.options.no_header) {
        return Err(vec![fault]);
    }
    let ties = attempt
        .proposal
        .ties
        .iter()
        .map(|(slot, both)| duplicate_column::fault(table, top, slots.name(*slot), *both));
    let mut faults: Vec<Diagnostic> = ties.collect();
    // With no cards there are no keys to miss.
    let is_waiting = matches!(table.origin, Origin::Keyed(_)) && table.rows.len() == 1;
    if !attempt.is_sure() && !request.is_strict(table) && !is_waiting {
        faults.push(advice::fault(table, request, &attempt));
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    settle(table, request, attempt).map_err(|fault| vec![fault])
}
