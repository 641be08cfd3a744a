//! Changes rows of a CSV or TOML deck file as text, so that all else in it stays as it was written.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::files::has_extension;
use crate::base::limits;
use crate::load::read::written_cells;
use crate::model::entry::Form;
use crate::model::parse::formula;
use crate::model::slots::Slots;
use crate::model::spelling::{toml_key, toml_string};
use crate::model::table::{Origin, Row, Syntax, Table};
use crate::model::value::FieldType;

/// Puts rows in the place of others. Typing, pasting, adding, deleting and moving are all this.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Splice {
    /// A position among the table's rows, or the one past them.
    pub at: usize,
    pub remove: usize,
    pub rows: Vec<NewRow>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct NewRow {
    /// The row that it starts as. Otherwise it starts empty.
    pub from: Option<usize>,
    pub cells: Vec<NewCell>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct NewCell {
    pub column: usize,
    pub text: String,
}

/// New text for some bytes of a file's text.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
pub struct Patch {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

impl Patch {
    /// The shortest one.
    pub fn between(old: &str, new: &str) -> Self {
        let same = |(one, other): &(char, char)| one == other;
        let start = old.chars().zip(new.chars()).take_while(same).map(|(c, _)| c.len_utf8()).sum();
        let backwards = old[start..].chars().rev().zip(new[start..].chars().rev());
        let tail: usize = backwards.take_while(same).map(|(c, _)| c.len_utf8()).sum();
        Self { start, end: old.len() - tail, text: new[start..new.len() - tail].to_owned() }
    }

    pub fn applied_to(&self, old: &str) -> Option<String> {
        old.get(self.start..self.end).map(|_| [&old[..self.start], &self.text, &old[self.end..]].concat())
    }
}

type Edit = (Range<usize>, String);

pub struct Editable<'a> {
    table: &'a Table,
    /// In TOML: each column's key and type, and then those of the fields that no card has yet.
    pub keys: Vec<(String, FieldType)>,
}

impl<'a> Editable<'a> {
    /// `None` for any other format.
    pub fn of(table: &'a Table, slots: &Slots) -> Option<Self> {
        let mut keys = Vec::new();
        match table.origin {
            // Its rows are not those of its file.
            _ if !table.joined_cells.is_empty() => return None,
            Origin::Delimited(_) if has_extension(&table.source.path, &["csv", "tsv"]) => {}
            Origin::Keyed(Syntax::Toml) => {
                let slot_of = |key: &str| slots.matching(key).map(|(slot, _)| slot);
                let own = table.rows.first()?.texts();
                let spare = slots.all().filter(|slot| own.iter().all(|key| slot_of(key) != Some(*slot)));
                for key in own.iter().map(String::as_str).chain(spare.map(|slot| slots.name(slot))) {
                    keys.push((
                        key.to_owned(),
                        slot_of(key).map_or(FieldType::Text, |slot| slots.kind(slot)),
                    ));
                }
            }
            _ => return None,
        }
        Some(Self { table, keys })
    }

    /// TOML's first row is made of its keys, and is not in the file.
    pub fn first_row(&self) -> usize {
        usize::from(!self.keys.is_empty())
    }

    /// As they are written, even where reading shows them otherwise, as it does HTML.
    pub fn texts(&self, row: &Row) -> Vec<String> {
        match self.table.origin {
            Origin::Delimited(mark) => {
                written_cells(self.text(), mark, &row.range).into_iter().map(|(text, _)| text).collect()
            }
            _ => row.texts(),
        }
    }

    /// What a new row should read as. Empty when it has nothing left, and so is no row.
    pub fn filled_texts(&self, new: &NewRow) -> Vec<String> {
        let mut texts = new.from.map(|from| self.texts(&self.table.rows[from])).unwrap_or_default();
        for NewCell { column, text } in &new.cells {
            texts.resize(texts.len().max(column + 1), String::new());
            texts[*column].clone_from(text);
        }
        texts.retain(|text| !text.trim().is_empty());
        texts
    }

    /// The file's whole text afterwards.
    pub fn spliced(&self, Splice { at, remove, rows }: &Splice) -> Result<String> {
        let (all, first) = (&self.table.rows, self.first_row());
        let width = if self.keys.is_empty() { limits::COLUMNS } else { self.keys.len() };
        let is_there = |new: &NewRow| {
            new.from.is_none_or(|from| (first..all.len()).contains(&from))
                && new.cells.iter().all(|cell| cell.column < width)
        };
        let old =
            all.get(*at..at.saturating_add(*remove)).filter(|_| *at >= first && rows.iter().all(is_there));
        let old = old.ok_or_else(|| Error::new("the file has no such row or column"))?;
        let neighbour = all[first..*at].last().or(all.get(*at));
        let kept = rows.iter().filter(|new| !self.filled_texts(new).is_empty());
        let mut new = kept.map(|new| self.spelt(new, neighbour)).collect::<Result<Vec<_>>>()?.into_iter();

        // New rows take the places of the old in turn, so what stands between those stays.
        let mut edits: Vec<Edit> = Vec::new();
        for row in old {
            let place = self.extent(row);
            edits.push(
                new.next().map_or_else(
                    || (self.with_its_break(&place), String::new()),
                    |text| (place.clone(), text),
                ),
            );
        }
        let gap = self.line_end().repeat(1 + first);
        let above = all[first..at + remove].last().map(|row| self.extent(row).end);
        edits.push(match (above, all.get(*at).map(|row| self.extent(row).start)) {
            (Some(end), _) => (end..end, new.map(|text| gap.clone() + &text).collect()),
            (None, below) => {
                let start = below.unwrap_or(self.text().len());
                let is_in_line = below.is_none() && start > 0 && !self.text().ends_with(['\r', '\n']);
                let lead = if is_in_line { self.line_end().to_owned() } else { String::new() };
                (start..start, lead + &new.map(|text| text + &gap).collect::<String>())
            }
        });
        Ok(self.with_edits(0..self.text().len(), edits))
    }

    fn text(&self) -> &'a str {
        &self.table.source.text
    }

    fn line_end(&self) -> &'static str {
        self.table.source.line_end()
    }

    fn with_edits(&self, within: Range<usize>, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (String::new(), within.start);
        for (range, new) in edits {
            text.extend([&self.text()[done..range.start.max(done)], &new]);
            done = done.max(range.end);
        }
        text + &self.text()[done..within.end]
    }

    fn is_under_header(&self, row: &Row) -> bool {
        self.text()[row.range.start..].starts_with("[[")
    }

    fn extent(&self, row: &Row) -> Range<usize> {
        if self.keys.is_empty() || !self.is_under_header(row) {
            return row.range.clone();
        }
        let ends = row.cells.iter().map(|cell| cell.range.end);
        row.range.start..self.table.source.line_at(ends.fold(row.range.end, usize::max)).1.end
    }

    /// With the line ends that part it from the row above, or else from the one below.
    fn with_its_break(&self, place: &Range<usize>) -> Range<usize> {
        let (text, gap) = (self.text(), self.line_end().repeat(1 + self.first_row()));
        if text[..place.start].ends_with(&gap) {
            return place.start - gap.len()..place.end;
        }
        place.start..text.len() - text[place.end..].trim_start_matches(['\r', '\n']).len()
    }

    /// A new row is written as its neighbour is.
    fn spelt(&self, new: &NewRow, neighbour: Option<&Row>) -> Result<String> {
        let from = new.from.map(|from| &self.table.rows[from]);
        match self.table.origin {
            Origin::Delimited(mark) => {
                Ok(self.in_csv(from, &new.cells, mark, neighbour.map_or(0, |row| row.width)))
            }
            _ => self.in_toml(from, &new.cells, neighbour),
        }
    }

    fn in_csv(&self, from: Option<&Row>, cells: &[NewCell], mark: u8, usual_width: usize) -> String {
        let places = from.map(|row| written_cells(self.text(), mark, &row.range)).unwrap_or_default();
        let (within, mut edits) = (from.map_or(0..0, |row| row.range.clone()), Vec::new());
        let mut further = vec![String::new(); if from.is_some() { 0 } else { usual_width }];
        for NewCell { column, text } in cells {
            match places.get(*column) {
                Some((old, _)) if old == text => {}
                Some((_, place)) => {
                    edits.push((place.clone(), csv_cell(text, self.text()[place.clone()].starts_with('"'))))
                }
                None => {
                    further.resize(further.len().max(column + 1 - places.len()), String::new());
                    further[column - places.len()] = csv_cell(text, false);
                }
            }
        }
        let row = from.map(|_| self.with_edits(within, edits));
        row.into_iter().chain(further).collect::<Vec<_>>().join(&char::from(mark).to_string())
    }

    fn in_toml(&self, from: Option<&Row>, cells: &[NewCell], neighbour: Option<&Row>) -> Result<String> {
        let (source, within) = (&self.table.source, from.map_or(0..0, |row| self.extent(row)));
        let has_lines = from.is_none_or(|row| self.is_under_header(row));
        let end = if has_lines {
            within.end
        } else {
            from.iter().flat_map(|row| &row.cells).map(|cell| cell.range.end).fold(within.start, usize::max)
        };
        let mut edits = Vec::new();
        for NewCell { column, text } in cells {
            let ((key, kind), old) = (&self.keys[*column], from.and_then(|row| row.cell(*column)));
            let value = toml_value(text.trim(), *kind, old.map(|old| &old.form));
            match old {
                Some(old) if old.shown() == *text => {}
                Some(old)
                    if matches!(old.form, Form::Derived | Form::Shown | Form::Table)
                        || old.range.start < within.start =>
                {
                    return Err(Error::new(
                        "the file spells this value in a way that only a text editor can change",
                    ));
                }
                Some(old) if text.trim().is_empty() && has_lines => {
                    let above =
                        self.text()[..source.line_at(old.range.start).1.start].trim_end_matches(['\r', '\n']);
                    edits.push((above.len()..source.line_at(old.range.end).1.end, String::new()));
                }
                Some(old) => edits.push((old.range.clone(), value)),
                None if text.trim().is_empty() => {}
                None => {
                    let lead = if has_lines { self.line_end() } else { ", " };
                    edits.push((end..end, format!("{lead}{} = {value}", toml_key(key))));
                }
            }
        }
        let header = neighbour.map_or("[[card]]", |row| &self.text()[row.range.clone()]);
        Ok(if from.is_some() { "" } else { header }.to_owned() + &self.with_edits(within, edits))
    }
}

/// Any separator is quoted, so that no value can change which one the file seems to have.
fn csv_cell(text: &str, was_quoted: bool) -> String {
    let text = formula::guarded(text.trim());
    let needs_quotes = was_quoted || text.contains(['"', '\r', '\n', ',', ';', '\t', '|']);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A list is typed with `|` between its items.
fn toml_value(text: &str, kind: FieldType, old: Option<&Form>) -> String {
    let one = |text: &str, old: Option<&Form>| {
        let is_number =
            text.parse::<f64>().is_ok_and(|number| number.abs() < 1e15 && number.to_string() == text);
        if is_number && (kind.is_numeric() || matches!(old, Some(Form::Number))) {
            text.to_owned()
        } else {
            toml_string(text)
        }
    };
    let old_item = match old {
        Some(Form::List(items)) => items.first().map(|item| &item.form),
        _ if kind == FieldType::List => None,
        _ => return one(text, old),
    };
    let items =
        text.split(if text.contains(" | ") { " | " } else { "|" }).map(|item| one(item.trim(), old_item));
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}
