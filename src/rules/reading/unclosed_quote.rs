use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::{Cell, Span};
use crate::model::table::{Row, Table};

pub static RULE: Rule = Rule {
    name: "unclosed-quote",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A quoted cell does not end",
    explanation: "A cell that starts with a quote runs to the next single quote, so one that is left open \
        would swallow the cards after it. Close it. Inside a quoted cell, write each quote twice: \
        `\"Who wrote \"\"Emma\"\"?\"`. A cell that does close, but only after lines that read like cards, is reported too, and only that can be waived.",
};

pub fn check(table: &Table, row: &Row) -> Option<Problem> {
    let (column, start) = row.open_quote?;
    let cell = Cell { row: row.number as u32, column: column as u16 };
    Some(at(&table.source.span(start..row.range.end).in_cell(cell)))
}

pub fn at(span: &Span) -> Problem {
    let help = "end the cell with a quote, and write each quote inside it twice: \"a \"\"quoted\"\" word\"";
    RULE.at(span, "this cell opens a quote that does not close where the cell ends", help).binding()
}

/// An inch mark further down can close a stray quote. The file is then valid, but whole rows lie inside one cell.
pub fn suspicions(table: &Table, delimiter: u8) -> Vec<Problem> {
    let mut found = Vec::new();
    for row in &table.rows {
        let is_row = |line: &str| {
            let has_answer =
                line.as_bytes().windows(3).any(|run| run[..2] == [b'?', delimiter] && run[2] != b' ');
            has_answer && line.bytes().filter(|byte| *byte == delimiter).count() < row.width.max(2)
        };
        let quoted = row.cells.iter().filter(|cell| cell.range.len() > cell.text.len());
        for cell in quoted.filter(|cell| cell.text.split(['\r', '\n']).skip(1).any(is_row)) {
            let help = "close the quote on this line";
            found.push(
                RULE.at(
                    &table.span(row, cell.column),
                    "this cell runs over lines that read like other cards",
                    help,
                )
                .waived_if("they are all one text"),
            );
        }
    }
    found
}
