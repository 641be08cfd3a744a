//! One deck file's cells at one moment, and where a place in it lies among them.

use std::sync::Arc;

use super::choices::Choices;
use super::snapshot::Subject;
use crate::base::error::Result;
use crate::base::files::File;
use crate::base::source::Span;
use crate::base::text::sha256;
use crate::load::sources::{Cells, DeckSource};
use crate::model::slots::Slots;
use crate::tools::edit::cells::Editable;

pub struct FileView {
    pub version: u64,
    pub choices: Choices,
    /// Its position among the game's deck files.
    pub at: usize,
    pub source: Arc<DeckSource>,
    pub cells: Cells,
    /// Of its bytes.
    pub hash: String,
}

impl FileView {
    pub fn new(
        subject: &Subject,
        choices: &Choices,
        at: usize,
        source: Arc<DeckSource>,
        file: File,
    ) -> Result<Self> {
        let hash = sha256(&file.bytes);
        Ok(Self {
            version: subject.version,
            choices: choices.clone(),
            at,
            cells: source.cells(file)?,
            source,
            hash,
        })
    }

    pub fn slots(&self) -> Slots<'_> {
        Slots::new(&self.source.kinds[self.cells.reading.kind])
    }

    /// `None` for a format that is never rewritten.
    pub fn editable(&self) -> Option<Editable<'_>> {
        Editable::of(self.cells.tables.first()?, &self.slots())
    }

    /// The table that a place is in, when it is in this file.
    pub fn table_of(&self, span: &Span) -> Option<usize> {
        let mut sources = self.cells.tables.iter().map(|table| &table.source);
        sources.position(|own| own.sheet == span.source.sheet && own.path == span.source.path)
    }

    /// The position of its row, and its column if it is one cell's.
    pub fn cell_of(&self, table: usize, span: &Span) -> Option<(usize, Option<usize>)> {
        let (table, start) = (&self.cells.tables[table], span.range().start);
        if let Some(cell) = span.cell {
            let row = table.rows.binary_search_by_key(&(cell.row as usize), |row| row.number).ok()?;
            return Some((row, Some(cell.column.into())));
        }
        let row = table.rows.partition_point(|row| row.range.start <= start).checked_sub(1)?;
        let cell = table.rows[row].cells.iter().find(|cell| cell.range.contains(&start));
        Some((row, cell.map(|cell| cell.column)))
    }
}
