//! A text that was pasted into a spreadsheet has a line in each row of one column, and a card every few rows.

use std::sync::Arc;

use super::prompt_list::is_list_of_prompts;
use super::written_out::{NumberedLine, source_of};
use super::{blocks, lines};
use crate::base::source::Source;
use crate::model::column_name::Name;
use crate::model::entry::Form;
use crate::model::table::{Origin, Row, Table, TableCell};
use crate::model::vocabulary::Meaning;

/// Reads such sheets as plain text. Beside a wider sheet, a lone column is more likely its instructions.
pub fn read_as_text(sheets: &mut [Table]) {
    if !sheets.iter().all(is_one_column_of_lines) {
        return;
    }
    for sheet in sheets {
        let texts: Vec<&str> = sheet.rows.iter().map(|row| row.cells[0].text.as_str()).collect();
        let is_named = texts
            .first()
            .map(|top| Name::of(top))
            .is_some_and(|top| top.is_plain && top.means(Meaning::Prompt));
        let gaps = sheet.rows.array_windows().filter(|[above, row]| above.number + 1 < row.number).count();
        if is_named || (is_list_of_prompts(&texts) && gaps < 2) {
            continue;
        }
        // What is no more than a list, or cannot be read, stays a sheet, whose messages speak of cells.
        let source = with_empty_lines(sheet);
        if let Ok(mut text) = blocks::read(&source).unwrap_or_else(|| lines::read(&source, false))
            && text.rows.iter().any(|row| row.cells.len() > 1)
        {
            text.outside.append(&mut sheet.outside);
            text.problems.append(&mut sheet.problems);
            *sheet = text;
        }
    }
}

/// A sheet's own text has no lines for its empty rows, which part the cards.
fn with_empty_lines(sheet: &Table) -> Arc<Source> {
    let lines = sheet.rows.iter().enumerate().map(|(at, row)| NumberedLine {
        number: row.number as u32 + 1,
        follows_gap: at > 0 && sheet.rows[at - 1].number + 1 < row.number,
        text: row.cells[0].text.clone(),
        formatting: sheet.row_span(row).formatting(),
    });
    let mut source = source_of(&sheet.source.path, lines);
    source.sheet = sheet.source.sheet.clone();
    Arc::new(source)
}

fn is_one_column_of_lines(sheet: &Table) -> bool {
    // Text would lose what a date, a fraction or a picture is.
    let is_line = |cell: &TableCell| match cell.form {
        Form::Text => !cell.text.contains(['\r', '\n']),
        Form::Number => cell.text.parse::<i64>().is_ok(),
        _ => false,
    };
    let has_one_line = |row: &Row| matches!(&row.cells[..], [only] if is_line(only) && only.column == sheet.rows[0].cells[0].column);
    sheet.source.sheet.is_some()
        && sheet.origin == Origin::Sheet
        && sheet.excess.is_none()
        && sheet.hidden_columns.is_empty()
        && sheet.rows.iter().all(has_one_line)
}
