//! Finds the rows that would pass for cards, and may be none: `Total marks, /10` or `Round 2 - Music, 2 points each`.
//! Such a row is short, asks nothing, and has one more sign against it.

use unicode_width::UnicodeWidthStr;

use super::column::Column;
use super::is_most;
use super::regions::Region;
use crate::base::text::asks;
use crate::model::column_name::is_section;
use crate::model::entry::Form;
use crate::model::reading::{ColumnRole, Part, RowRole};
use crate::model::table::Row;
use crate::model::vocabulary;

const MOST_WORDS: usize = 5;
/// Chinese and Japanese have no spaces to count words by.
const WIDEST_WORD: usize = 20;
/// So many rows may stand apart under a table as remarks on it.
const LONGEST_FOOTER: usize = 3;

/// What nearly all of a table's cards have.
pub struct Habits<'a> {
    region: &'a Region<'a>,
    main: usize,
    asks: bool,
    /// The columns of their numbers and their first options.
    filled: Vec<usize>,
    /// The first of a few last rows that follow the table's only empty one.
    footer: Option<usize>,
}

impl<'a> Habits<'a> {
    /// `None` where a row may be anything: in a game's own file, or in a list.
    pub fn of(region: &'a Region<'a>, part: &Part, main: Option<&Column>) -> Option<Self> {
        let is_open = region.table.origin.is_grid() && !region.request.goes_by_names();
        let main = main.filter(|_| is_open && part.of_slots.iter().flatten().count() > 1)?;
        let sample = region.sample();
        let texts = || sample.iter().filter_map(|row| row.cell(main.at));
        if texts().filter(|cell| is_section(&cell.text)).count() * 2 > main.filled {
            return None;
        }
        let numbers =
            part.others.iter().filter(|(_, role)| *role == ColumnRole::RowNumbers).map(|(at, _)| *at);
        let options = part.choice.iter().filter_map(|choice| choice.columns.first().copied());
        let filled = numbers.chain(options).filter(|at| is_most(region.column(*at).filled, sample.len()));
        let rows = &region.table.rows;
        let mut gaps =
            (region.first_card + 1..region.rows.end).filter(|at| rows[at - 1].number + 1 < rows[*at].number);
        let footer = gaps.next().filter(|first| first + LONGEST_FOOTER >= region.rows.end);
        Some(Self { region, main: main.at, asks: main.asks, filled: filled.collect(), footer })
    }

    pub fn is_total(&self, row: &Row) -> bool {
        let words = self.short_text(row).map(vocabulary::words).unwrap_or_default();
        self.asks && words.iter().any(|word| vocabulary::is_term("total", word))
    }

    /// `at` is the row's position in its table.
    pub fn role_of(&self, at: usize) -> RowRole {
        let row = &self.region.table.rows[at];
        let Some(text) = self.short_text(row) else { return RowRole::Card };
        let (name, is_total) = (vocabulary::words(text).join(" "), self.is_total(row));
        let lacks_cell = self.filled.iter().any(|column| row.cell(*column).is_none());
        let is_footer = self.footer.is_some_and(|first| at >= first);
        let is_break = vocabulary::is_term("tie-break", &name) || vocabulary::is_term("break", &name);
        let is_heading = is_section(text) && (self.asks || text.contains(|c: char| c.is_ascii_digit()));
        if !(is_heading || (self.asks && (is_total || lacks_cell || is_footer || is_break))) {
            RowRole::Card
        } else if !self.region.request.options.headings {
            RowRole::OddCard
        } else if is_total || is_footer {
            RowRole::Footer
        } else {
            RowRole::Heading
        }
    }

    /// Its main text, if that is a few words and no sentence, and nothing in the row asks.
    fn short_text<'r>(&self, row: &'r Row) -> Option<&'r str> {
        let text = row.cell(self.main).filter(|cell| !matches!(cell.form, Form::Unsaved))?.text.trim();
        let is_short = text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count()
            <= MOST_WORDS
            && (text.contains(' ') || text.width() <= WIDEST_WORD)
            && text.width() <= 2 * WIDEST_WORD
            && !text.ends_with(['.', '。', '…', '=']);
        (is_short && !row.cells.iter().any(|cell| asks(&cell.text))).then_some(text)
    }
}
