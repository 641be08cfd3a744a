//! A sheet as a reader finds it, and the table that it becomes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::axis::Axis;
use super::pictures::{self, Placed};
use super::{WorkbookError, damaged};
use crate::base::files::File;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::rich::{Rich, Style};
use crate::base::source::{Cell, Source, Span};
use crate::base::text::grouped;
use crate::load::guess::HEADER_ROWS;
use crate::load::read::tally::Tally;
use crate::model::entry::Form;
use crate::model::table::{Origin, Outside, Row, Table, TableCell, commonest};
use crate::rules::{too_large, unread_picture};

const MOST_ROWS: u32 = 1 << 20;
/// Of one kind in one sheet. The last one counts the rest.
const MOST_REPORTED: usize = 100;

/// Cells in the rows of a sheet's merged cells, each as often as a merged cell is beside it.
const MOST_MERGE_WORK: usize = 20 * limits::CELLS;

/// Counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub row: u32,
    pub column: u32,
}

/// Only those that hold something.
pub type Cells = BTreeMap<Place, (String, Form)>;

/// How a whole cell is formatted.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CellLook {
    pub style: Style,
    /// Stands for its fill and the colour of its text. It is only ever compared with others.
    pub tint: u64,
}

pub struct RawSheet {
    pub name: String,
    pub cells: Cells,
    /// The cells that are not plain, each with its tint.
    formatting: FxHashMap<Place, (Rich, u64)>,
    /// How many cells have struck-out text.
    struck: usize,
    pub rows: Axis,
    pub columns: Axis,
    pub pictures: Vec<Placed>,
    /// Formulas that no spreadsheet has worked out.
    pub unsaved: Vec<Place>,
    pub has_unread_pictures: bool,
    /// The rows and columns of each merged cell.
    pub merges: Vec<(Range<u32>, Range<u32>)>,
    /// Completes "this file …", when only its first rows were kept.
    pub excess: Option<String>,
}

impl RawSheet {
    pub fn new(name: String) -> Self {
        Self {
            name,
            cells: Cells::new(),
            formatting: FxHashMap::default(),
            struck: 0,
            rows: Axis::rows(),
            columns: Axis::columns(),
            pictures: Vec::new(),
            unsaved: Vec::new(),
            has_unread_pictures: false,
            merges: Vec::new(),
            excess: None,
        }
    }

    /// `runs` are given for a cell whose parts have styles of their own.
    pub fn put(
        &mut self,
        place: Place,
        (text, form): (String, Form),
        runs: Option<Rich>,
        look: CellLook,
        language: &str,
    ) {
        if runs.is_none() && look == CellLook::default() {
            self.cells.insert(place, (text, form));
            return;
        }
        let mut rich = runs.unwrap_or_else(|| Rich::of(Style::INHERITED, &text));
        rich.restyle(|own| if own.has(Style::INHERITED) { look.style } else { own });
        self.struck += usize::from(rich.has(Style::STRUCK));
        let rich = rich.spelt(language);
        if !rich.text().trim().is_empty() {
            self.cells.insert(place, (rich.text(), form));
            self.formatting.insert(place, (rich, look.tint));
        }
    }

    /// Keeps just enough to tell whether it holds cards.
    pub fn cut(&mut self, excess: String) {
        let top = self.cells.keys().next().map_or(0, |first| first.row);
        self.cells.retain(|place, _| {
            place.row - top < HEADER_ROWS as u32 && (place.column as usize) < limits::COLUMNS
        });
        (self.pictures, self.unsaved, self.merges) = Default::default();
        // One that could not be unpacked must not pass for empty.
        self.cells.entry(Place { row: top, column: 0 }).or_insert(("…".to_owned(), Form::Text));
        self.excess = Some(excess);
    }

    pub fn finish(mut self, file: &File) -> Result<Table, WorkbookError> {
        for place in std::mem::take(&mut self.unsaved) {
            self.cells.entry(place).or_insert((String::new(), Form::Unsaved)).1 = Form::Unsaved;
        }
        self.pictures.retain(|(place, _)| !self.rows.is_hidden(place.row));
        let mut unread = pictures::place(std::mem::take(&mut self.pictures), &mut self.cells);
        if let Some(first) = self.cells.keys().next().filter(|_| self.has_unread_pictures) {
            unread.push((*first, unread_picture::Cause::OldFormat));
        }
        let [wide_cells, merged_from_above] = self.fill_merged_cells()?;
        let places = unread.iter().map(|(place, _)| place).chain(self.cells.keys());
        if places.map(|place| place.row).max() >= Some(MOST_ROWS) {
            return Err(damaged("a cell lies below the last row"));
        }
        let mut table = table(file, self.name, self.cells);
        table.source.set_formatting(formatted_cells(&table, self.formatting));
        table.excess = self
            .excess
            .or_else(|| excess(&table))
            .map(|excess| too_large::file(&Span::whole_file(&file.path), &excess));
        if table.excess.is_some() {
            table.rows.truncate(HEADER_ROWS);
            table.rows.iter_mut().for_each(|row| row.width = row.width.min(limits::COLUMNS));
        }
        table.problems =
            capped(&unread, |(place, cause)| unread_picture::problem(&span(&table, *place), *cause));
        (table.wide_cells, table.merged_from_above) = (wide_cells, merged_from_above);
        let width = table.rows.first().map_or(0, |row| row.width);
        table.hidden_columns = (0..width).filter(|column| self.columns.is_hidden(*column as u32)).collect();

        let is_hidden = |row: &Row| self.rows.is_hidden(row.number as u32);
        let runs = table
            .rows
            .chunk_by(|one, next| is_hidden(one) == is_hidden(next))
            .filter(|run| is_hidden(&run[0]));
        let runs: Vec<&[Row]> = runs.collect();
        let count = runs.iter().map(|run| run.len()).sum();
        table.outside =
            Vec::from_iter(runs.first().map(|run| Outside::HiddenRows(table.row_span(&run[0]), count)));
        table.outside.extend((self.struck > 0).then_some(Outside::StruckOut(self.struck)));
        table.hidden_rows = table.rows.extract_if(.., |row| is_hidden(row)).collect();
        Ok(table)
    }

    /// A merged cell shows its first value in each row that it spans, and hides any others.
    /// Gives the (row, column) of those that span several columns, and of the copies in lower rows.
    fn fill_merged_cells(&mut self) -> Result<[Vec<(usize, usize)>; 2], WorkbookError> {
        let (mut wide, mut copies, mut work, mut bytes) = (Vec::new(), Vec::new(), 0, 0);
        for (rows, columns) in
            self.merges.iter().filter(|(rows, columns)| !rows.is_empty() && !columns.is_empty())
        {
            let first = Place { row: rows.start, column: columns.start };
            let spanned: Vec<Place> = self
                .cells
                .range(first..Place { row: rows.end, column: 0 })
                .map(|(place, _)| *place)
                .collect();
            work += spanned.len();
            for covered in spanned.iter().filter(|place| **place != first && columns.contains(&place.column))
            {
                self.cells.remove(covered);
            }
            let Some(value) = self.cells.get(&first) else { continue };
            wide.extend((columns.len() > 1).then_some((first.row as usize, first.column as usize)));
            let below = spanned
                .chunk_by(|one, next| one.row == next.row)
                .map(|row| row[0].row)
                .filter(|row| *row > first.row);
            for row in below {
                bytes += value.0.len();
                if copies.len() > limits::CELLS || bytes > limits::TEXT_BYTES {
                    return Err(super::too_full());
                }
                copies.push((Place { row, column: first.column }, value.clone()));
            }
            if work > MOST_MERGE_WORK {
                return Err(super::too_full());
            }
        }
        // A row that has nothing of its own is only the lower part of a tall card.
        let has_own_cells = |row: u32| {
            self.cells.range(Place { row, column: 0 }..).next().is_some_and(|(place, _)| place.row == row)
        };
        copies.retain(|(place, _)| has_own_cells(place.row));
        let mut lower: Vec<_> =
            copies.iter().map(|(place, _)| (place.row as usize, place.column as usize)).collect();
        self.cells.extend(copies);
        wide.sort_unstable();
        lower.sort_unstable();
        Ok([wide, lower])
    }
}

/// A cell counts as highlighted when its colours are not those of most of its row.
fn formatted_cells(
    table: &Table,
    mut formatting: FxHashMap<Place, (Rich, u64)>,
) -> Vec<(Range<usize>, Rich)> {
    let mut all = Vec::new();
    for row in &table.rows {
        if formatting.is_empty() {
            break;
        }
        let place = |cell: &TableCell| Place { row: row.number as u32, column: cell.column as u32 };
        let tint = |cell: &TableCell| formatting.get(&place(cell)).map_or(0, |(_, tint)| *tint as usize);
        let (usual, count) = commonest(row.cells.iter().map(tint)).unwrap_or_default();
        // Of one red cell and one green, neither is the usual one.
        let usual = if count > 1 || row.cells.len() == 1 { usual } else { 0 };
        for cell in &row.cells {
            let Some((mut rich, tint)) = formatting.remove(&place(cell)) else { continue };
            if tint != 0 && tint as usize != usual {
                rich.restyle(|style| style | Style::HIGHLIGHT);
            }
            all.push((cell.range.clone(), rich));
        }
    }
    all
}

fn excess(table: &Table) -> Option<String> {
    let mut tally = Tally::default();
    table.rows.iter().enumerate().find_map(|(before, row)| tally.excess(row, before))
}

/// The sheet is written out as text, one line for each row that holds something, so that messages can show it.
fn table(file: &File, name: String, cells: Cells) -> Table {
    let (mut text, mut rows) = (String::new(), Vec::<Row>::new());
    for (place, (value, form)) in cells {
        let (number, column) = (place.row as usize, place.column as usize);
        let above = rows.last().map(|row| row.number);
        if above == Some(number) {
            text.push_str(" | ");
        } else {
            text.extend(above.map(|_| '\n'));
            rows.push(Row { number, range: text.len()..text.len(), ..Row::default() });
        }
        let start = text.len();
        text.push_str(&value.replace(['\r', '\n'], " "));
        if let Some(row) = rows.last_mut() {
            (row.range.end, row.width) = (text.len(), column + 1);
            row.cells.push(TableCell { column, range: start..text.len(), text: value, form });
        }
    }
    // A sheet has no short rows: its last cells are only empty.
    let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.width = width);
    let mut source = Source::new(&file.path, text);
    source.sheet = Some(name);
    source.row_numbers = rows.iter().map(|row| row.number as u32 + 1).collect();
    Table::new(&Arc::new(source), rows, Origin::Sheet)
}

/// The place of any cell, even in a row that holds nothing.
fn span(table: &Table, place: Place) -> Span {
    let number = place.row as usize;
    let start = match table.rows[..table.rows.partition_point(|row| row.number <= number)].last() {
        Some(row) if row.number == number => return table.span(row, place.column as usize),
        Some(above) => above.range.end,
        None => 0,
    };
    table.source.span(start..start).in_cell(Cell { row: place.row, column: place.column as u16 })
}

fn capped<T>(found: &[T], problem: impl Fn(&T) -> Problem) -> Vec<Problem> {
    let mut problems: Vec<_> = found.iter().take(MOST_REPORTED).map(problem).collect();
    if let Some(last) = problems.last_mut().filter(|_| found.len() > MOST_REPORTED) {
        last.message += &format!(" (and {} more like this)", grouped(found.len() - MOST_REPORTED));
    }
    problems
}
