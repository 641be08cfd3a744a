//! Finds the rows that would pass for cards, and may be none: `Total marks, /10` or `Round 2 - Music, 2 points each`.
//! Such a row is short, asks nothing, and has one more sign against it.

use unicode_width::UnicodeWidthStr;

use super::column::{Column, is_number};
use super::is_most;
use super::regions::Region;
use crate::base::text::asks;
use crate::model::column_name::{Name, is_section};
use crate::model::entry::Form;
use crate::model::reading::{ColumnRole, Oddity, Part, RowRole};
use crate::model::table::{Row, follows_gap};
use crate::model::vocabulary::{self, Meaning, is_term};

const MOST_WORDS: usize = 5;
/// Chinese and Japanese have no spaces to count words by.
const WIDEST_WORD: usize = 20;
/// So many rows may stand apart under a table as remarks on it.
const LONGEST_FOOTER: usize = 3;

/// What nearly all of a table's cards have in common.
pub struct Habits<'a> {
    region: &'a Region<'a>,
    main: usize,
    /// They are questions with answers.
    is_quiz: bool,
    is_list: bool,
    /// Hardly any are in bold.
    are_plain: bool,
    /// The columns of their numbers and their first options.
    filled: Vec<usize>,
    /// The first of a few last rows that follow the table's only empty one.
    footer: Option<usize>,
}

impl<'a> Habits<'a> {
    /// `None` where a row may be anything, as in a game's own file.
    pub fn of(region: &'a Region<'a>, part: &Part, main: Option<&Column>) -> Option<Self> {
        let main = main.filter(|_| region.table.origin.is_grid() && !region.request.goes_by_names())?;
        let sample = region.sample();
        let sections =
            sample.iter().filter_map(|row| row.cell(main.at)).filter(|cell| is_section(&cell.text));
        if sections.count() * 2 > main.filled {
            return None;
        }
        let numbers =
            part.others.iter().filter(|(_, role)| *role == ColumnRole::RowNumbers).map(|(at, _)| *at);
        let options = part.choice.iter().filter_map(|choice| choice.columns.first().copied());
        let filled = numbers.chain(options).filter(|at| is_most(region.column(*at).filled, sample.len()));
        let first_gap =
            (region.first_card + 1..region.rows.end).find(|at| follows_gap(&region.table.rows, *at));
        let is_list = part.of_slots.iter().flatten().count() == 1;
        Some(Self {
            region,
            main: main.at,
            is_quiz: main.asks && !is_list,
            is_list,
            are_plain: sample.iter().filter(|row| region.table.is_bold(row)).count() * 4 < sample.len(),
            filled: filled.collect(),
            footer: first_gap.filter(|first| first + LONGEST_FOOTER >= region.rows.end),
        })
    }

    /// As `Round 1 total` and `Max points` are, and `Points for a try` is not.
    pub fn is_total(&self, row: &Row) -> bool {
        let words = self.short_text(row).map(vocabulary::words).unwrap_or_default();
        let is_known = |word: &String| {
            is_number(word) || ["total", "of-total", "section"].iter().any(|topic| is_term(topic, word))
        };
        self.is_quiz && words.iter().any(|word| is_term("total", word)) && words.iter().all(is_known)
    }

    /// `at` is the row's position in its table.
    pub fn role_of(&self, at: usize) -> RowRole {
        let (region, row) = (self.region, &self.region.table.rows[at]);
        let is_bold = self.are_plain && region.table.is_bold(row);
        let Some(text) = self.short_text(row) else {
            // Names in bold may be a question, such as `Who said it?`.
            let may_be_names = is_bold && at == region.first_card && region.header_at.is_none();
            return if may_be_names { self.if_confirmed(RowRole::Title) } else { RowRole::Card };
        };
        let name = vocabulary::words(text).join(" ");
        let is_break = self.is_quiz && (is_term("tie-break", &name) || is_term("break", &name));
        let is_numbered = is_section(text) && (self.is_quiz || text.contains(|c: char| c.is_ascii_digit()));
        // As `Dare` is, under a list of truths.
        let is_kind = self.is_list
            && !name.contains(' ')
            && Name::of(text).means(Meaning::Prompt)
            && follows_gap(&region.table.rows, at);
        let lacks_cell = self.filled.iter().any(|column| row.cell(*column).is_none());
        if is_kind && region.column(self.main).name.means(Meaning::Prompt) {
            RowRole::Heading
        } else if self.is_total(row) {
            self.if_confirmed(RowRole::Footer)
        } else if is_bold || is_numbered || is_break || is_kind {
            self.if_confirmed(RowRole::Heading)
        } else if self.is_quiz && (lacks_cell || self.footer.is_some_and(|first| at >= first)) {
            RowRole::OddCard(Oddity::Remark)
        } else {
            RowRole::Card
        }
    }

    fn if_confirmed(&self, role: RowRole) -> RowRole {
        if self.region.request.options.headings { role } else { RowRole::OddCard(Oddity::Heading) }
    }

    /// Its main text, if that is a few words and no sentence, and nothing in the row asks.
    fn short_text<'r>(&self, row: &'r Row) -> Option<&'r str> {
        let text = row.cell(self.main).filter(|cell| !matches!(cell.form, Form::Unsaved))?.text.trim();
        let words = text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
        let widest = if words > 1 { 2 * WIDEST_WORD } else { WIDEST_WORD };
        let is_short =
            words <= MOST_WORDS && text.width() <= widest && !text.ends_with(['.', '。', '…', '=']);
        (is_short && !row.cells.iter().any(|cell| asks(&cell.text))).then_some(text)
    }
}
