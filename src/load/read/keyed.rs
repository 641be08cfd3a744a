//! Builds a table from cards that name each of their values, as in TOML, JSON and `Q:` lines.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::tally::Tally;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::model::entry::{Entry, Form};
use crate::model::table::{Origin, Row, Syntax, Table, TableCell};
use crate::rules::{duplicate_column, too_large};

pub struct KeyedTable {
    source: Arc<Source>,
    /// Each key, and where its first value is.
    keys: IndexMap<String, Range<usize>>,
    tally: Tally,
    made: usize,
}

impl KeyedTable {
    pub fn new(source: &Arc<Source>) -> Self {
        Self { source: Arc::clone(source), keys: IndexMap::new(), tally: Tally::default(), made: 0 }
    }

    /// A value that is not spelt in the file as it is here.
    pub fn derived(&self, text: impl Into<String>, range: Range<usize>) -> Entry {
        Entry::at(text, self.source.span(range))
    }

    /// One card's row, to be given to `finish` or left out.
    pub fn row<K: AsRef<str>>(
        &mut self,
        range: Range<usize>,
        values: Vec<(K, Entry)>,
    ) -> Result<Row, Problem> {
        let mut row = Row { range, ..Row::default() };
        for (key, Entry { text, span, form }) in values {
            let known = self.keys.get_index_of(key.as_ref());
            let column =
                known.unwrap_or_else(|| self.keys.insert_full(key.as_ref().to_owned(), span.range()).0);
            row.cells.push(TableCell { column, range: span.range(), text, form });
        }
        row.cells.sort_by_key(|cell| cell.column);
        if let Some([first, second]) = row.cells.array_windows().find(|[one, next]| one.column == next.column)
        {
            let key = self.keys.get_index(first.column).map_or("", |(key, _)| key);
            return Err(duplicate_column::key(
                key,
                &self.source.span(second.range.clone()),
                &self.source.span(first.range.clone()),
            ));
        }
        self.made += 1;
        match self.tally.excess(&row, self.made) {
            Some(excess) => {
                Err(too_large::file(&self.source.span(row.range.start..row.range.start), &excess))
            }
            None => Ok(row),
        }
    }

    /// `headings` are by position among `cards`.
    pub fn finish(self, cards: Vec<Row>, headings: Vec<(usize, Option<Entry>)>, syntax: Syntax) -> Table {
        let mut is_used = vec![false; self.keys.len()];
        for cell in cards.iter().flat_map(|row| &row.cells) {
            is_used[cell.column] = true;
        }
        let mut header = Row {
            width: self.keys.len(),
            range: cards.first().map_or(0..0, |row| row.range.clone()),
            ..Row::default()
        };
        for (column, (key, value)) in self.keys.into_iter().enumerate().filter(|(column, _)| is_used[*column])
        {
            let range = self.source.label_before(value, &key).range();
            header.cells.push(TableCell { column, range, text: key, form: Form::Text });
        }
        let rows = std::iter::once(header).chain(cards).collect();
        let headings = headings.into_iter().map(|(at, heading)| (at + 1, heading)).collect();
        Table { headings, ..Table::new(&self.source, rows, Origin::Keyed(syntax)) }
    }
}
