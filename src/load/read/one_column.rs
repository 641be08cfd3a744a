//! A text that was pasted into a spreadsheet has a line in each row, and a card every few rows.
//! Its labels, such as `Q1` and `b`, may have a column of their own.

use std::sync::Arc;

use super::prompt_list::is_list_of_prompts;
use super::wording::is_personal;
use super::written_out::{NumberedLine, source_of};
use super::{Line, answer_key, blocks, labels, lines, margins};
use crate::base::rich::{Rich, Style};
use crate::base::source::Source;
use crate::base::text::asks;
use crate::load::deck_file::Request;
use crate::load::guess::is_most;
use crate::model::column_name::Name;
use crate::model::entry::Form;
use crate::model::parse::choice::letter_place;
use crate::model::table::{Origin, Row, Table, TableCell, follows_gap};
use crate::model::vocabulary::Meaning;

/// Reads such sheets as plain text. Beside a wider sheet, a lone column is more likely its instructions.
pub fn read_as_text(sheets: &mut [Table], request: &Request) {
    if !sheets.iter().all(|sheet| is_one_column(sheet) || has_column_of_labels(sheet)) {
        return;
    }
    for sheet in sheets.iter_mut().filter(|sheet| !is_list(sheet)) {
        let source = as_text(sheet);
        let read = blocks::read(&source, request)
            .or_else(|| is_one_column(sheet).then(|| lines::read(&source, request)));
        // What is no more than a list, or cannot be read, stays a sheet, whose messages speak of cells.
        if let Some(Ok(mut text)) = read
            && text.rows.iter().any(|row| row.cells.len() > 1)
        {
            margins::explain(&mut text);
            text.outside.append(&mut sheet.outside);
            text.problems.append(&mut sheet.problems);
            *sheet = text;
        }
    }
}

fn is_list(sheet: &Table) -> bool {
    let texts: Vec<&str> = sheet.rows.iter().map(|row| row.cells[0].text.as_str()).collect();
    let is_named =
        texts.first().map(|top| Name::of(top)).is_some_and(|top| top.plainly_means(Meaning::Prompt));
    let gaps = (0..sheet.rows.len()).filter(|at| follows_gap(&sheet.rows, *at)).count();
    is_one_column(sheet) && (is_named || (is_list_of_prompts(&texts) && gaps < 2))
}

/// A sheet's own text has no lines for its empty rows, which part the cards.
fn as_text(sheet: &Table) -> Arc<Source> {
    let lines = sheet.rows.iter().enumerate().filter(|(_, row)| !holds_names(row)).map(|(at, row)| {
        let (mut line, last) = (Rich::default(), &row.cells[row.cells.len() - 1]);
        if let [label, _] = &row.cells[..] {
            let mark = if is_question_number(label) { "." } else { ":" };
            line.push(Style::PLAIN, &format!("{}{mark} ", bare(label)));
        }
        let formatted = sheet.span(row, last.column).formatting();
        line.append(&formatted.unwrap_or_else(|| Rich::of(Style::PLAIN, &last.text)));
        NumberedLine { number: row.number as u32 + 1, follows_gap: follows_gap(&sheet.rows, at), text: line }
    });
    let mut source = source_of(&sheet.source.path, lines);
    source.sheet = sheet.source.sheet.clone();
    Arc::new(source)
}

fn is_one_column(sheet: &Table) -> bool {
    let is_in_line =
        |row: &Row| matches!(&row.cells[..], [only] if only.column == sheet.rows[0].cells[0].column);
    sheet.origin == Origin::Sheet && sheet.rows.iter().all(is_in_line) && holds_only_lines(sheet)
}

/// In a table of words, `a` and `answer` come once each.
fn has_column_of_labels(sheet: &Table) -> bool {
    let is_label = |cell: &TableCell| {
        let text = bare(cell).trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
        let name = Name::of(text);
        text.is_empty()
            || text == "Q"
            || letter_place(text).is_some()
            || (name.is_plain && name.meaning.is_some())
    };
    let is_line = |row: &Row| match &row.cells[..] {
        [_] => true,
        [label, _] => is_label(label) || holds_names(row),
        _ => false,
    };
    let answer_label = |row: &'_ Row| {
        let [label, text] = &row.cells[..] else { return None };
        let label = bare(label).trim_end_matches(|c: char| c.is_ascii_digit());
        let starts_answers = letter_place(label) == Some(0) || Name::of(label).means(Meaning::Answer);
        (starts_answers && !asks(&text.text)).then(|| label.to_owned())
    };
    if !sheet.origin.is_grid() || !sheet.rows.iter().all(is_line) {
        return false;
    }
    let mut answer_labels = sheet.rows.iter().filter_map(answer_label);
    let rows: Vec<&Row> = sheet.rows.iter().filter(|row| !holds_names(row)).collect();
    let starts_key = |[title, next]: &[&Row; 2]| {
        matches!(&title.cells[..], [only] if answer_key::is_title(&labels::label(Line::of(&only.text))))
            && is_question_number(&next.cells[0])
    };
    let has_labelled_answers =
        answer_labels.next().is_some_and(|first| answer_labels.filter(|own| *own == first).count() > 1);
    // Under questions to "you", a key is a scale to answer on.
    let is_survey = || {
        let questions = || rows.iter().flat_map(|row| &row.cells).filter(|cell| asks(&cell.text));
        is_most(questions().filter(|cell| is_personal(&cell.text)).count(), questions().count())
    };
    // `Prompt` above `Prompt` is a kind of card.
    let is_new_label =
        |[above, row]: &[Row; 2]| row.cells.len() == 1 || above.cells[0].text != row.cells[0].text;
    sheet.rows.array_windows().all(is_new_label)
        && (has_labelled_answers || (rows.array_windows().skip(1).any(starts_key) && !is_survey()))
        && holds_only_lines(sheet)
}

/// As `No., Question` does above the questions, and `No., Answer` above their key.
fn holds_names(row: &Row) -> bool {
    let [number, other] = &row.cells[..] else { return false };
    let name = Name::of(&other.text);
    (number.text == "#" || Name::of(&number.text).plainly_means(Meaning::Number))
        && (name.plainly_means(Meaning::Question) || name.plainly_means(Meaning::Answer))
}

fn bare(label: &TableCell) -> &str {
    label.text.trim().trim_end_matches([':', '.', ')'])
}

fn is_question_number(label: &TableCell) -> bool {
    bare(label).parse::<usize>().is_ok()
}

/// Text would lose what a date, a fraction or a picture is.
fn holds_only_lines(sheet: &Table) -> bool {
    let is_line = |cell: &TableCell| match cell.form {
        Form::Text | Form::Shown => !cell.text.contains(['\r', '\n']),
        Form::Number => cell.text.parse::<i64>().is_ok(),
        _ => false,
    };
    sheet.excess.is_none()
        && sheet.hidden_columns.is_empty()
        && sheet.rows.iter().all(|row| row.open_quote.is_none() && row.cells.iter().all(is_line))
}
