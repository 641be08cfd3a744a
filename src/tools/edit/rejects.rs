//! The file of rows that `import` turned down, made to be fixed and imported in its turn.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use csv::QuoteStyle;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::pictures::Placement;
use crate::base::error::{Error, Result};
use crate::base::files::has_extension;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span, column_letters};
use crate::load::Headings;
use crate::load::deck_file::DeckFile;
use crate::model::Game;
use crate::model::entry::Form;
use crate::model::manifest::{self, ReadOptions};
use crate::model::parse::number::{self, Thousands};
use crate::model::reading::{ColumnRole, Key, Part};
use crate::model::slots::Slots;
use crate::model::spelling;
use crate::model::table::{Origin, Row, Table};

/// It comes first, so that a row which spilled past the last column still does until it is fixed.
const REASON_COLUMN: &str = "_why_rejected";

/// A row that was turned down.
pub struct Reject {
    pub span: Span,
    /// How many later cards come from the same text, as those of one cloze note do.
    pub(super) later_at_span: usize,
    pub errors: Vec<Problem>,
}

/// A table that reads with no options but the language and `--answer-is`.
/// `placement` is that of its pictures, in the folder that it goes to.
pub(super) fn text(
    file: &DeckFile,
    rejects: &[Reject],
    placement: &Placement,
    slots: &Slots,
    options: &ReadOptions,
    language: &str,
) -> Result<String> {
    // Sheets may have columns of their own. A name is paired with how many before it in its sheet are the same.
    let mut names: IndexSet<(String, usize)> = IndexSet::from([(REASON_COLUMN.to_owned(), 0)]);
    let mut rows: Vec<(Vec<String>, Vec<String>)> = Vec::new();
    let mut by_start: FxHashMap<_, Vec<&Reject>> = FxHashMap::default();
    for reject in rejects {
        by_start
            .entry((Arc::as_ptr(&reject.span.source), reject.span.range().start))
            .or_default()
            .push(reject);
    }
    for (table, part) in file.parts() {
        let keeps_names = options.map.is_empty() && part.choice.is_none() && file.reading.parts.len() == 1;
        let mut own = header(table, part, slots, keeps_names);
        let headings = Headings::of(&file.tables, part, &file.reading);
        let has_headings = part.cards().any(|at| headings.above(at).is_some());
        let category = slots
            .spec
            .fields
            .get_index_of("category")
            .filter(|field| has_headings && part.of(*field).is_none());
        own.extend(category.map(|_| "category".to_owned()));
        let numbered = own
            .iter()
            .enumerate()
            .map(|(at, name)| (name.clone(), own[..at].iter().filter(|other| *other == name).count()));
        let places: Vec<usize> = numbered.map(|name| names.insert_full(name).0).collect();
        for (at, reject) in rejected_rows(table, part, &mut by_start) {
            let mut cells = cells(table, &table.rows[at], Thousands::of(language));
            let mut spilt = cells.split_off(part.columns.end.min(cells.len()));
            spilt.retain(|_| part.is_rightmost);
            cells.resize(part.columns.end, String::new());
            rename_pictures(&mut cells, part, slots, placement);
            cells.drain(..part.columns.start);
            cells.extend(category.and(headings.above(at)).map(|heading| heading.text.clone()));
            let mut row = vec![String::new(); names.len()];
            for (place, cell) in places.iter().zip(cells) {
                row[*place] = cell;
            }
            row[0] = reject.errors.iter().map(reason).collect::<Vec<_>>().join(". ");
            rows.push((row, spilt));
        }
    }
    let width = names.len();
    let body = rows.into_iter().map(|(mut row, spilt)| {
        row.resize(width, String::new());
        [row, spilt].concat()
    });
    let header = names.into_iter().map(|(name, _)| name).collect();
    let delimiter = match file.last_part().0.origin {
        Origin::Delimited(mark @ (b';' | b'\t')) => mark,
        _ => b',',
    };
    // Without the byte order mark, Excel garbles every accent.
    Ok(format!(
        "\u{feff}{}",
        spelling::table(std::iter::once(header).chain(body), delimiter, "\n", QuoteStyle::Necessary)?
    ))
}

/// The rejects that are this part's, each with the position of its row. They are taken out of `by_start`.
fn rejected_rows<'a>(
    table: &Table,
    part: &Part,
    by_start: &mut FxHashMap<(*const Source, usize), Vec<&'a Reject>>,
) -> Vec<(usize, &'a Reject)> {
    // A stray row is in no part, so each takes those down to its own last row.
    let end = part.rows.last().map_or(0, |(at, _)| at + 1);
    let mut starts: IndexMap<usize, Vec<usize>> = IndexMap::new();
    for (at, row) in table.rows[..end].iter().enumerate() {
        let first_cell = row.cells_in(&part.columns).first().filter(|_| part.columns.start > 0);
        if !row.cells_in(&part.columns).is_empty() || part.is_rightmost {
            starts.entry(first_cell.map_or(row.range.start, |cell| cell.range.start)).or_default().push(at);
        }
    }
    let mut found = Vec::new();
    for (start, rows) in starts {
        for reject in by_start.remove(&(Arc::as_ptr(&table.source), start)).unwrap_or_default() {
            // Counts from the end, since the row that holds a file's keys may start where its first card does.
            found.extend(rows.iter().nth_back(reject.later_at_span).map(|at| (*at, reject)));
        }
    }
    found
}

fn rename_pictures(cells: &mut [String], part: &Part, slots: &Slots, placement: &Placement) {
    for column in slots.spec.picture_fields().flat_map(|field| &part.of_slots[field]) {
        if let Some(cell) = cells.get_mut(*column)
            && let Some(placed) = placement.get(&cell.trim().replace('\\', "/"))
        {
            cell.clone_from(&placed.name);
        }
    }
}

/// One line that stands without an excerpt.
pub fn reason(error: &Problem) -> String {
    let related =
        error.related.as_ref().map(|(span, _)| format!(" (see {}:{})", span.source.name(), span.line()));
    format!(
        "{}{}; {} [{}]",
        error.message,
        related.unwrap_or_default(),
        error.help.replace('\n', "; "),
        error.rule.name
    )
}

/// The original names, unless it took options or the whole file to understand them.
fn header(table: &Table, part: &Part, slots: &Slots, keeps_names: bool) -> Vec<String> {
    let name = |column: usize| {
        let written = part.header.map(|at| table.rows[at].cell(column).map_or("", |cell| &cell.text));
        let slot = slots.all().find(|slot| part.of_slots[slots.index(*slot)].contains(&column));
        if let Some(choice) = &part.choice
            && let Some(place) = choice.columns.iter().position(|own| *own == column)
        {
            let stem = if choice.key != Key::Joins { "option" } else { "wrong answer" };
            return if choice.columns.len() == 1 {
                format!("{stem}s")
            } else {
                format!("{stem} {}", place + 1)
            };
        }
        let is_understood =
            |written: &str| keeps_names && slots.matching(written).map(|(own, _)| own) == slot;
        let is_closed = matches!(part.role_of(column), Some(ColumnRole::Hidden | ColumnRole::Ignored));
        match (written, slot) {
            (Some(written), _) if is_closed => format!("_{}", written.trim_start_matches('_')),
            (Some(written), _) if is_understood(written) => written.to_owned(),
            (_, Some(slot)) => slots.name(slot).to_owned(),
            (Some(written), None) if slots.matching(written).is_some() => format!("_unused {written}"),
            (Some(written), None) => written.to_owned(),
            (None, None) => format!("_column {}", column_letters(column)),
        }
    };
    part.columns.clone().map(name).collect()
}

fn cells(table: &Table, row: &Row, thousands: Thousands) -> Vec<String> {
    let text = &table.source.text;
    let cell = |column: usize| match (row.cell(column), row.open_quote) {
        (_, Some((open, start))) if open == column => text[start..row.range.end].to_owned(),
        (None, _) => String::new(),
        // The space after a comma is how a sentence that was split in two is known.
        (Some(cell), _)
            if matches!(table.origin, Origin::Delimited(_))
                && text[..cell.range.start].ends_with(", ")
                && text[cell.range.clone()] == cell.text =>
        {
            format!(" {}", cell.text)
        }
        (Some(cell), _) => respelt(&cell.text, &cell.form, thousands),
    };
    let last = row.cells.last().map(|cell| cell.column).max(row.open_quote.map(|(column, _)| column));
    (0..=last.unwrap_or(0)).map(cell).collect()
}

/// A value as a cell of text must spell it to mean the same in this language.
fn respelt(text: &str, form: &Form, thousands: Thousands) -> String {
    match form {
        Form::Number => spelling::local_number(text, thousands),
        // Its format may round it, or add a unit that the field would refuse.
        Form::Formatted(value) if number::decimal(text, thousands) != Ok(*value) => {
            spelling::local_number(&value.to_string(), thousands)
        }
        Form::List(items) if items.iter().all(|item| matches!(item.form, Form::Text | Form::Derived)) => {
            items.iter().map(|item| item.text.as_str()).collect::<Vec<_>>().join(" | ")
        }
        _ => text.to_owned(),
    }
}

/// Where `text` can go: `asked`, or else a free name beside `imported` or, failing that, nearby.
pub(super) fn place(game: &Game, imported: &Path, asked: Option<&Path>, text: &str) -> Result<PathBuf> {
    // An earlier file of rejects may hold half an hour of fixing, so only its exact twin is reused.
    let is_free = |path: &Path| {
        path.symlink_metadata().is_err()
            || (path.is_file() && std::fs::read(path).is_ok_and(|old| old == text.as_bytes()))
    };
    if let Some(path) = asked {
        let objection = if !is_free(path) {
            "it already exists"
        } else if has_extension(path, &["toml", "json", "xlsx", "xls", "ods"]) {
            "rejected rows are written as CSV"
        } else if is_read_by_a_game(game, path) {
            "a game would take it for one of its own files"
        } else {
            return Ok(path.to_owned());
        };
        let path = path.display();
        return Err(Error::new(format!(
            "nothing was imported: --rejects cannot be {path}, since {objection}"
        )));
    }
    let stem = imported.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.rsplit_once("-rejects").map_or(&*stem, |(original, _)| original);
    let free_in = |folder: &Path| {
        let numbers = std::iter::once(String::new()).chain((2..10_000).map(|number| format!("-{number}")));
        numbers.map(|number| folder.join(format!("{stem}-rejects{number}.csv"))).find(|path| is_free(path))
    };
    let is_outside_games = |path: &PathBuf| !real(path).ancestors().any(holds_game);
    let nearby = [imported.parent().unwrap_or(Path::new("")), Path::new("")].map(free_in);
    let fallbacks = ["output", ".."].map(|folder| free_in(&game.folder.path_of(folder)));
    let mut places =
        nearby.into_iter().flatten().filter(is_outside_games).chain(fallbacks.into_iter().flatten());
    places
        .find(|path| !is_read_by_a_game(game, path))
        .ok_or_else(|| Error::new("nothing was imported: name a file for the rejected rows with --rejects"))
}

fn holds_game(folder: &Path) -> bool {
    folder.join(manifest::FILE_NAME).exists()
}

/// A path without links or dots, as far as it exists.
fn real(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let resolved =
        path.ancestors().find_map(|part| Some(part.canonicalize().ok()?.join(path.strip_prefix(part).ok()?)));
    resolved.unwrap_or(path)
}

/// Whether a table here would match one of `game`'s sources, or lie unused in any game's folder.
fn is_read_by_a_game(game: &Game, path: &Path) -> bool {
    let path = real(path);
    let mut sources = game.manifest.decks.iter().flat_map(|deck| &deck.sources);
    let by_folder = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    path.parent().is_some_and(holds_game)
        || sources.any(|source| {
            let pattern = &source.0.path;
            let fixed = pattern.split(['*', '?', '[']).next().and_then(|start| start.rfind('/'));
            let (folder, pattern) = pattern.split_at(fixed.map_or(0, |slash| slash + 1));
            let within = path.strip_prefix(real(&game.folder.path_of(folder))).ok();
            within
                .zip(glob::Pattern::new(pattern).ok())
                .is_some_and(|(name, pattern)| pattern.matches_path_with(name, by_folder))
        })
}
