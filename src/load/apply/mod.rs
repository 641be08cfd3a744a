//! Follows a `Reading`, and guesses nothing. Each filled cell goes on a card, is structure, is left off, or is an error.

mod affix;
mod answer;
mod headings;
mod options;
mod record;
mod summary;
mod unexplained;

pub use affix::without_affix;
pub use headings::{Headings, is_ditto, is_instruction};
pub use options::{RowOptions, is_set};
pub use summary::{left_off, summary};

use rayon::prelude::*;

use super::deck_file::Request;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::model::entry::Record;
use crate::model::reading::Reading;
use crate::model::table::Table;
use crate::rules::{odd_card, stray_row, too_large};
use record::RecordMaker;

/// Fewer are not worth handing to another thread.
pub const ROWS_A_TASK: usize = 500;

/// The cards, and the problems that are no one card's.
pub fn records(tables: &[Table], reading: &Reading, request: &Request) -> (Vec<Record>, Vec<Problem>) {
    let slots = &request.candidates[reading.kind];
    let spec = slots.spec;
    let (mut records, mut heading_bytes) = (Vec::new(), 0);
    for part in &reading.parts {
        let table = &tables[part.table];
        let headings = Headings::of(tables, part, reading);
        // A heading is written once, and copied to each of its cards.
        heading_bytes +=
            part.cards().filter_map(|at| headings.above(at)).map(|heading| heading.text.len()).sum::<usize>();
        if heading_bytes > limits::TEXT_BYTES {
            let problem =
                format!("has headings that come to more than {} MB on its cards", limits::TEXT_BYTES >> 20);
            return (Vec::new(), vec![too_large::file(&table.start(), &problem)]);
        }
        let maker = RecordMaker::new(table, part, slots, request);
        let record = |at: usize| {
            let mut record = maker.record(&table.rows[at], headings.above(at), headings.round_of(at));
            if let Some(oddity) = part.oddity(at) {
                stray_row::mark_odd(&mut record, oddity, spec);
            }
            record
        };
        let first = records.len();
        records.par_extend(
            part.cards().collect::<Vec<_>>().into_par_iter().with_min_len(ROWS_A_TASK).map(record),
        );
        if !request.is_games_own() {
            odd_card::check(spec, table.origin, &mut records[first..]);
        }
    }
    (records, unexplained::problems(tables, reading, request))
}
