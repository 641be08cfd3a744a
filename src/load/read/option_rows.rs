//! A table with a row for each option, and a column that marks the right ones, becomes one with a row for each card.
//! Its question stands in the first of those rows, in each of them, or in a row of its own above them.

use std::ops::RangeInclusive;

use super::keyed::KeyedTable;
use crate::base::problem::Problem;
use crate::base::source::column_letters;
use crate::base::text::asks;
use crate::model::column_name::Name;
use crate::model::entry::Entry;
use crate::model::manifest::ReadOptions;
use crate::model::parse::choice::letter_place;
use crate::model::parse::tick;
use crate::model::table::{Outside, Row, Syntax, Table, TableCell};
use crate::model::vocabulary::Meaning;
use crate::rules::ragged_row;

const SAMPLE_ROWS: usize = 200;
/// Such a table is narrow.
const MOST_COLUMNS: usize = 12;
const USUAL_OPTIONS: RangeInclusive<usize> = 2..=8;
/// An option for each letter.
const MOST_ROWS: usize = 26;
const FEWEST_CARDS: usize = 3;

/// The columns of such a table. The marks may stand under their questions, in the same one.
#[derive(Clone, Copy)]
struct Layout<'a> {
    question: usize,
    option: usize,
    mark: usize,
    /// These may differ from row to row.
    private: &'a [usize],
}

/// Leaves any other table as it is.
pub fn gather(table: &mut Table, options: &ReadOptions) -> Result<(), Vec<Problem>> {
    if !table.origin.is_grid() || table.excess.is_some() {
        return Ok(());
    }
    let is_title =
        |row: &&Row| matches!(&row.cells[..], [only] if !asks(&only.text) && !only.text.ends_with(':'));
    let has_names =
        |row: &&Row| row.cells.len() > 1 && row.cells.iter().any(|cell| names_questions(&cell.text));
    let (titles, rest) = table.rows.split_at(table.rows.iter().take_while(is_title).count());
    let header = rest.first().filter(has_names);
    // With no names under it, a lone text is a question.
    let (titles, body) = if header.is_some() { (titles, &rest[1..]) } else { (&[][..], &table.rows[..]) };
    let sample = &body[..body.len().min(SAMPLE_ROWS)];
    let width = sample.iter().map(|row| row.width).max().unwrap_or(0);
    if width > MOST_COLUMNS {
        return Ok(());
    }
    // A flag may ask for a column of comments.
    let names = header.filter(|_| options.map.is_empty() && options.extra.is_empty());
    let private: Vec<usize> = (0..width).filter(|column| table.is_private(names, *column)).collect();
    let Some(layout) = Layout::of(header, sample, width, &private) else { return Ok(()) };
    let cards = layout.cards(body);
    let odd_cards = cards.iter().filter(|card| !layout.explains(card));
    let problems: Vec<Problem> =
        odd_cards.map(|card| ragged_row::among_option_rows(&table.row_span(&card[0]))).collect();
    if !problems.is_empty() {
        return Err(problems);
    }

    let (mut keyed, mut rows) = (KeyedTable::new(&table.source), Vec::new());
    for card in cards {
        let range = card[0].range.start..card[card.len() - 1].range.end;
        rows.push(keyed.row(range, layout.values(table, header, card))?);
    }
    let mut gathered = keyed.finish(rows, Vec::new(), Syntax::Text);
    // `explains` has seen to every cell.
    gathered.outside.push(Outside::Structure(0..table.source.text.len()));
    gathered.outside.extend(titles.iter().map(|title| Outside::Title(title.range.clone())));
    gathered.outside.extend(table.hidden_columns.iter().map(|column| Outside::column(header, *column)));
    gathered.outside.append(&mut table.outside);
    gathered.problems.append(&mut table.problems);
    *table = gathered;
    Ok(())
}

fn names_questions(text: &str) -> bool {
    Name::of(text).plainly_means(Meaning::Question)
}

fn is_mark(cell: &TableCell) -> bool {
    tick::flag(&cell.text).is_some()
}

impl<'a> Layout<'a> {
    fn of(header: Option<&Row>, sample: &[Row], width: usize, private: &'a [usize]) -> Option<Self> {
        let columns = || (0..width).filter(|column| !private.contains(column));
        let cells = |column: usize| sample.iter().filter_map(move |row| row.cell(column));
        let has_questions = |column: &usize| {
            let texts = || cells(*column).filter(|cell| !is_mark(cell));
            let asking =
                texts().filter(|cell| asks(&cell.text) || cell.text.trim_end().ends_with(':')).count();
            let is_named = header
                .and_then(|header| header.cell(*column))
                .is_some_and(|name| names_questions(&name.text));
            (is_named && texts().any(|cell| cell.text.contains(char::is_alphabetic)))
                || asking * 2 > texts().count()
        };
        let question = columns().find(has_questions)?;
        let has_marks = |column: &usize| {
            let marks = cells(*column).filter(|cell| is_mark(cell)).count();
            // Under a name such as `learned`, marks say something else.
            let is_key = |name: &TableCell| {
                matches!(Name::of(&name.text).meaning, Some(Meaning::Right | Meaning::Answer))
            };
            let is_unclaimed = header.and_then(|header| header.cell(*column)).is_none_or(is_key);
            marks >= FEWEST_CARDS
                && (*column == question || (is_unclaimed && marks == cells(*column).count()))
        };
        let mark = columns().rev().find(has_marks)?;
        // The options have longer texts than their letters do.
        let mut others: Vec<usize> = columns().filter(|column| ![question, mark].contains(column)).collect();
        others.sort_by_key(|column| cells(*column).all(|cell| cell.text.len() <= 2));
        let mut layouts = others.into_iter().map(|option| Self { question, option, mark, private });
        layouts.find(|layout| layout.fits(sample))
    }

    /// Whether most cards have several options, and a mark on one.
    fn fits(self, sample: &[Row]) -> bool {
        let cards = self.cards(sample);
        let has_choice = |card: &&&[Row]| {
            let options: Vec<&Row> = card.iter().filter(|row| row.cell(self.option).is_some()).collect();
            USUAL_OPTIONS.contains(&options.len()) && options.iter().any(|row| self.is_right(row))
        };
        let sound = cards.iter().filter(has_choice).filter(|card| self.explains(card)).count();
        sound >= FEWEST_CARDS && sound * 2 > cards.len()
    }

    fn question_in(self, row: &Row) -> Option<&str> {
        let cell = row.cell(self.question).filter(|cell| self.mark != self.question || !is_mark(cell));
        Some(cell?.text.as_str())
    }

    fn cards(self, rows: &[Row]) -> Vec<&[Row]> {
        let goes_on = |above: &Row, row: &Row| {
            self.question_in(row).is_none_or(|own| Some(own) == self.question_in(above))
        };
        rows.chunk_by(goes_on).collect()
    }

    fn is_right(self, row: &Row) -> bool {
        row.cell(self.mark).is_some_and(|cell| tick::flag(&cell.text) == Some(true))
    }

    /// Whether the card would lose nothing. Any other cell must repeat that of its first row, or only count the options.
    fn explains(self, card: &[Row]) -> bool {
        if card.len() > MOST_ROWS {
            return false;
        }
        let is_explained = |cell: &TableCell| match cell.column {
            column if column == self.question || column == self.option || self.private.contains(&column) => {
                true
            }
            column if column == self.mark => is_mark(cell),
            column => {
                card[0].cell(column).is_some_and(|first| first.text == cell.text)
                    || counts_options(card, column)
            }
        };
        let mut marks = card.iter().filter(|row| self.is_right(row)).filter_map(|row| row.cell(self.mark));
        let first_mark = marks.next().map(|mark| &mark.text);
        // Among `1` and `0`, an `X` means something else.
        let has_one_mark = marks.all(|mark| Some(&mark.text) == first_mark);
        let is_whole =
            |row: &Row| row.open_quote.is_none() && (row.cell(self.option).is_some() || !self.is_right(row));
        has_one_mark && card.iter().all(|row| is_whole(row) && row.cells.iter().all(is_explained))
    }

    fn values(self, table: &Table, header: Option<&Row>, card: &[Row]) -> Vec<(String, Entry)> {
        let option = |row: &Row| table.entry(row, self.option);
        let right =
            card.iter().filter(|row| self.is_right(row)).filter_map(option).map(|entry| entry.copied());
        let own = [
            ("question", table.entry(&card[0], self.question)),
            ("options", Entry::list(card.iter().filter_map(option).collect())),
            ("answer", Entry::list(right.collect())),
        ];
        let name = |column: usize| match header.and_then(|header| header.cell(column)) {
            Some(name) => name.text.clone(),
            None => format!("column {}", column_letters(column)),
        };
        let is_about_card = |column: &usize| {
            ![self.question, self.option, self.mark].contains(column)
                && !table.hidden_columns.contains(column)
                && !counts_options(card, *column)
        };
        let others = card[0].cells.iter().map(|cell| cell.column).filter(is_about_card);
        let others = others.filter_map(|column| Some((name(column), table.entry(&card[0], column)?)));
        own.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).chain(others).collect()
    }
}

/// As `A`, `B`, `C` and `7`, `8`, `9` do.
fn counts_options(card: &[Row], column: usize) -> bool {
    let place = |cell: &TableCell| {
        let text = cell.text.trim().trim_end_matches([')', '.']);
        letter_place(text).or(text.parse().ok())
    };
    let places: Option<Vec<usize>> = card.iter().filter_map(|row| row.cell(column)).map(place).collect();
    places.is_some_and(|places| {
        places.len() > 1 && places.array_windows().all(|[one, next]| next.checked_sub(1) == Some(*one))
    })
}
