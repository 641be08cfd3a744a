//! Answers on a sheet of their own join the rows that have the same numbers, as more columns.

use crate::base::source::Span;
use crate::base::text::folded;
use crate::model::column_name::is_section;
use crate::model::entry::Form;
use crate::model::table::{Row, Table, TableCell};
use crate::rules::unread_sheet;

/// In bytes.
const LONGEST_NUMBER: usize = 12;

/// Leaves the sheets as they are unless the key has the others' numbers, one for one and in order.
pub fn join(sheets: &mut [Table]) {
    let has_numbers =
        |sheet: &&mut Table| numbered(sheet).next().is_some() && !unread_sheet::is_about_the_game(sheet);
    let (mut keys, mut others): (Vec<&mut Table>, Vec<&mut Table>) =
        sheets.iter_mut().filter(has_numbers).partition(|sheet| unread_sheet::is_key(sheet));
    let [key] = &mut keys[..] else { return };
    let asked = || others.iter().flat_map(|sheet| numbered(sheet));
    if !is_whole(key) || !asked().map(number).eq(numbered(key).map(number)) {
        return;
    }
    // A key may give each question or its round again.
    let is_new = |column: &usize| {
        numbered(key).zip(asked()).any(|(answer, question)| {
            answer.cell(*column).is_some_and(|own| question.cells.iter().all(|cell| cell.text != own.text))
        })
    };
    let last = key.rows.iter().filter_map(|row| row.cells.last()).map(|cell| cell.column).max().unwrap_or(0);
    let first = numbered(key).map(|row| row.cells[0].column + 1).max().unwrap_or(0);
    let mut columns: Vec<usize> = (first..last).filter(is_new).collect();
    columns.push(last);

    let mut answers = numbered(key);
    for sheet in &mut others {
        add_columns(sheet, key, &columns, &mut answers);
    }
    drop(answers);
    others[0].outside.append(&mut key.outside);
    others[0].problems.append(&mut key.problems);
    key.rows.clear();
}

fn add_columns<'k>(
    sheet: &mut Table,
    key: &Table,
    columns: &[usize],
    answers: &mut impl Iterator<Item = &'k Row>,
) {
    let width = sheet.rows.iter().map(|row| row.width).max().unwrap_or(0);
    if let Some(header) = header_of(sheet) {
        let key_names = header_of(key).map(|at| &key.rows[at]);
        for (own, column) in columns.iter().zip(width..) {
            let name = key_names.and_then(|names| names.cell(*own)).map_or(key.name(), |cell| &cell.text);
            make_way(sheet, header, name);
            let place = key_names.map_or_else(|| key.start(), |names| key.span(names, *own));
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

/// The players' sheet may have an empty column of the same name, for them to write in.
fn make_way(sheet: &mut Table, header: usize, name: &str) {
    let is_empty = |cell: &TableCell| numbered(sheet).all(|row| row.cell(cell.column).is_none());
    let names = &sheet.rows[header].cells;
    if let Some(at) = names.iter().position(|cell| folded(&cell.text) == folded(name) && is_empty(cell)) {
        sheet.rows[header].cells.remove(at);
    }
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

/// Whether nothing would be lost: besides its answers, the key has only a title, names and headings.
fn is_whole(key: &Table) -> bool {
    let header = header_of(key);
    let is_frame = |(at, row): (usize, &Row)| match &row.cells[..] {
        [only] => at == 0 || is_section(&only.text),
        _ => Some(at) == header,
    };
    let has_answers = numbered(key).filter(|row| row.cells.len() > 1).count() > 2;
    let mut others = key.rows.iter().enumerate().filter(|(_, row)| number(row).is_none());
    has_answers && others.all(is_frame) && key.excess.is_none() && key.hidden_columns.is_empty()
}
