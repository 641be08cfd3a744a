//! Where in the grid a card, a problem or some words are.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choices::{Choices, Filter};
use super::drawn::ShownCard;
use super::reply::Answer;
use super::snapshot::Subject;
use crate::base::source::Span;
use crate::model::parse::words;

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum Sought {
    Card {
        card: usize,
    },
    /// Errors come first, and the count goes round.
    Problem {
        number: usize,
    },
    /// In the same file, from the row after this one, going round.
    Words {
        search: String,
        after: Spot,
    },
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Spot {
    source: usize,
    sheet: String,
    row: usize,
    column: usize,
}

pub fn find(subject: &Subject, choices: &Choices, sought: &Sought) -> Answer<Option<Spot>> {
    match sought {
        Sought::Card { card } => {
            let status = subject.status(choices);
            let shown = status.shown().and_then(|drawn| drawn.cards.get(*card));
            let Some(ShownCard { card, problems, .. }) = shown else { return Ok(None) };
            let in_its_file =
                problems.iter().filter(|problem| problem.span.source.path == card.span.source.path);
            let worst = in_its_file.min_by_key(|problem| problem.severity);
            spot(subject, choices, worst.map_or(&card.span, |problem| &problem.span))
        }
        Sought::Problem { number } => {
            let (status, sources) = (subject.status(choices), subject.sources(choices)?);
            let mut problems: Vec<_> = status.report.problems.iter().collect();
            problems.retain(|problem| sources.iter().any(|source| source.path == problem.span.source.path));
            problems.sort_by_key(|problem| problem.severity);
            number
                .checked_rem(problems.len())
                .map_or(Ok(None), |at| spot(subject, choices, &problems[at].span))
        }
        Sought::Words { search, after } => {
            let (view, filter) = (
                subject.file_view(choices, after.source)?,
                Filter { search: search.clone(), ..Filter::default() }.plain(),
            );
            let tables = view.cells.tables.iter();
            let all: Vec<_> = tables
                .flat_map(|table| table.rows.iter().enumerate().map(move |(at, row)| (table.name(), at, row)))
                .collect();
            let next = all
                .iter()
                .position(|(sheet, at, _)| (*sheet, *at) == (&after.sheet, after.row))
                .map_or(0, |at| at + 1);
            Ok(all[next..].iter().chain(&all[..next]).find_map(|(sheet, at, row)| {
                let cell = row.cells.iter().find(|cell| filter.finds(&words::plain(&cell.text)))?;
                Some(Spot { source: after.source, sheet: (*sheet).to_owned(), row: *at, column: cell.column })
            }))
        }
    }
}

/// A game may read one workbook several times, for different sheets.
fn spot(subject: &Subject, choices: &Choices, span: &Span) -> Answer<Option<Spot>> {
    for (source, _) in
        subject.sources(choices)?.iter().enumerate().filter(|(_, own)| own.path == span.source.path)
    {
        let view = subject.file_view(choices, source)?;
        if let Some(table) = view.table_of(span) {
            let (row, column) = view.cell_of(table, span).unwrap_or_default();
            return Ok(Some(Spot {
                source,
                sheet: view.cells.tables[table].name().to_owned(),
                row,
                column: column.unwrap_or(0),
            }));
        }
    }
    Ok(None)
}
