//! Answers on a sheet of their own join the rows that have the same numbers, as more columns.

use rustc_hash::FxHashSet;

use crate::base::source::Span;
use crate::base::text::{asks, folded};
use crate::model::column_name::is_section;
use crate::model::entry::Form;
use crate::model::table::{Row, Table, TableCell};
use crate::model::vocabulary::{is_term, plain};
use crate::rules::unread_sheet::{self, names_key};

/// In bytes.
const LONGEST_NUMBER: usize = 12;

/// Leaves the sheets as they are unless the key has the others' numbers, one for one and in order.
pub fn join(sheets: &mut [Table]) {
    let has_numbers =
        |sheet: &&mut Table| numbered(sheet).next().is_some() && !unread_sheet::is_about_the_game(sheet);
    let (mut keys, mut rounds): (Vec<&mut Table>, Vec<&mut Table>) =
        sheets.iter_mut().filter(has_numbers).partition(|sheet| unread_sheet::is_key(sheet));
    rounds.retain(|sheet| answer_column(sheet).is_none_or(|column| is_empty(sheet, column)));
    let [key] = &mut keys[..] else { return };
    let Some(columns) = new_columns(key, &rounds).filter(|_| fits(key, &rounds)) else { return };

    let mut answers = numbered(key).collect::<Vec<_>>().into_iter();
    for sheet in &mut rounds {
        add_columns(sheet, key, &columns, &mut answers);
    }
    rounds[0].outside.append(&mut key.outside);
    rounds[0].problems.append(&mut key.problems);
    key.rows.clear();
}

/// Whether each of the key's rows is the answer to one question, or else a title, its names or a heading.
fn fits(key: &Table, rounds: &[&mut Table]) -> bool {
    let header = header_of(key);
    let is_known = |(at, row): (usize, &Row)| match &row.cells[..] {
        _ if number(row).is_some() => true,
        [only] => at == 0 || is_section(&only.text) || rounds.iter().any(|sheet| names_sheet(row, sheet)),
        _ => Some(at) == header,
    };
    let asked = rounds.iter().flat_map(|sheet| numbered(sheet));
    key.excess.is_none()
        && asked.map(number).eq(numbered(key).map(number))
        && key.rows.iter().enumerate().all(is_known)
        && rounds
            .iter()
            .all(|sheet| has_questions(sheet) && has_each_number_once(sheet) && is_for(key, sheet))
        && (has_each_number_once(key) || names_each_round(key, rounds))
}

/// Rows of single words may have their answers beside them already.
fn has_questions(sheet: &Table) -> bool {
    let is_question = |cell: &TableCell| asks(&cell.text) || cell.text.split_whitespace().count() > 3;
    numbered(sheet).filter(|row| row.cells.iter().any(is_question)).count() * 2 > numbered(sheet).count()
}

/// Unlike a column of rounds or of points.
fn has_each_number_once(sheet: &Table) -> bool {
    let mut seen = FxHashSet::default();
    numbered(sheet).all(|row| seen.insert(number(row)))
}

/// `Round 2 Answers` is not for `Round 1`.
fn is_for(key: &Table, sheet: &Table) -> bool {
    let is_unnamed = is_term("sheet", &plain(key.name().trim_end_matches(char::is_numeric)));
    is_unnamed || names_key(key.name()) || folded(key.name()).contains(&folded(sheet.name()))
}

/// Whether the key says whose answers come next, beside the first or above it.
fn names_each_round(key: &Table, rounds: &[&mut Table]) -> bool {
    let positions: Vec<usize> = (0..key.rows.len()).filter(|at| number(&key.rows[*at]).is_some()).collect();
    let mut start = 0;
    rounds.iter().all(|sheet| {
        let first = positions[start];
        start += numbered(sheet).count();
        key.rows[first.saturating_sub(2)..=first].iter().any(|row| names_sheet(row, sheet))
    })
}

fn names_sheet(row: &Row, sheet: &Table) -> bool {
    row.cells.iter().any(|cell| folded(&cell.text) == folded(sheet.name()))
}

/// The key's answers, and its other columns that do not just repeat the questions' rows. `None` if it is unclear which holds the answers.
fn new_columns(key: &Table, rounds: &[&mut Table]) -> Option<Vec<usize>> {
    let mut used: Vec<usize> =
        numbered(key).flat_map(|row| &row.cells[1..]).map(|cell| cell.column).collect();
    used.sort_unstable();
    used.dedup();
    let answers = if header_of(key).is_some() {
        answer_column(key)?
    } else {
        *used.first().filter(|_| used.len() == 1)?
    };
    let is_new = |column: &usize| {
        let mut pairs = numbered(key).zip(rounds.iter().flat_map(|sheet| numbered(sheet)));
        pairs.any(|(own, asked)| {
            own.cell(*column).is_some_and(|own| asked.cells.iter().all(|cell| cell.text != own.text))
        })
    };
    used.retain(|column| !key.hidden_columns.contains(column) && (*column == answers || is_new(column)));
    // The players' answer sheet has only lines to write on.
    let mut cells = numbered(key).filter_map(|row| row.cell(answers));
    (used.contains(&answers) && cells.any(|cell| cell.text.contains(char::is_alphanumeric))).then_some(used)
}

fn add_columns<'k>(
    sheet: &mut Table,
    key: &Table,
    columns: &[usize],
    answers: &mut impl Iterator<Item = &'k Row>,
) {
    let width = sheet.rows.iter().map(|row| row.width).max().unwrap_or(0);
    if let Some(header) = header_of(sheet) {
        // The players' sheet may have an empty column for them to write in.
        let to_write_in = answer_column(sheet);
        sheet.rows[header].cells.retain(|cell| Some(cell.column) != to_write_in);
        for (own, column) in columns.iter().zip(width..) {
            let (name, place) = match header_of(key).map(|at| &key.rows[at]) {
                Some(names) => (names.cell(*own).map_or("", |cell| &cell.text), key.span(names, *own)),
                None => (key.name(), key.start()),
            };
            add_cell(sheet, header, column, (name.to_owned(), Form::Text), place);
        }
    }
    for at in 0..sheet.rows.len() {
        let Some(answer) = number(&sheet.rows[at]).and_then(|_| answers.next()) else { continue };
        for (own, column) in columns.iter().zip(width..) {
            let value = answer.cell(*own).map(|cell| (cell.text.clone(), cell.form.clone()));
            add_cell(sheet, at, column, value.unwrap_or((String::new(), Form::Text)), key.span(answer, *own));
        }
    }
}

fn add_cell(sheet: &mut Table, at: usize, column: usize, (text, form): (String, Form), place: Span) {
    let row = &mut sheet.rows[at];
    row.cells.push(TableCell { column, range: row.range.end..row.range.end, text, form });
    row.width = column + 1;
    sheet.joined_cells.insert((row.number, column), place);
}

/// A row's `7`, `Q7.` or `GEO-07`.
fn number(row: &Row) -> Option<&str> {
    let text = row.cells.first()?.text.trim().trim_end_matches(['.', ')']);
    let is_number = text.len() <= LONGEST_NUMBER && text.ends_with(|c: char| c.is_ascii_digit());
    Some(text.trim_start_matches('Q')).filter(|_| is_number && !text.contains(' '))
}

fn numbered(sheet: &Table) -> impl Iterator<Item = &Row> {
    sheet.rows.iter().filter(|row| number(row).is_some())
}

/// The position of the names above the first numbered row.
fn header_of(sheet: &Table) -> Option<usize> {
    let top = sheet.rows.iter().take_while(|row| number(row).is_none()).count();
    sheet.rows[..top].iter().rposition(|row| row.cells.len() > 1)
}

fn answer_column(sheet: &Table) -> Option<usize> {
    sheet.rows[header_of(sheet)?].cells.iter().find(|cell| names_key(&cell.text)).map(|cell| cell.column)
}

fn is_empty(sheet: &Table, column: usize) -> bool {
    numbered(sheet).all(|row| row.cell(column).is_none())
}
