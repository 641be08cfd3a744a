//! A window on one sheet of a deck file: its cells, what each is read as, and the card and problems of each row.

use schemars::JsonSchema;
use serde::Serialize;

use super::file_view::FileView;
use super::notes::Note;
use super::pictures::{self, Picture};
use super::reply::{Answer, Refusal};
use super::snapshot::Subject;
use super::status::GameStatus;
use crate::base::problem::Problem;
use crate::base::source::{Span, column_letters};
use crate::load::Target;
use crate::model::manifest::DeckSpec;
use crate::model::reading::{ColumnRole, Part, RowRole};
use crate::model::slots::Slots;
use crate::model::table::Table;
use crate::model::value::FieldType;
use crate::tools::edit::cells::Patch;
use crate::tools::fix;

const ROWS_AT_ONCE: usize = 100;
/// How many rows are looked at to learn how wide the columns should be.
const MEASURED_ROWS: usize = 50;

#[derive(Serialize, JsonSchema)]
pub struct Grid {
    hash: String,
    sheet: String,
    sheets: Vec<SheetTab>,
    /// The first row that can be changed. `None` when the file is never rewritten.
    first_editable: Option<usize>,
    /// Whether there could be a copy to edit.
    can_copy: bool,
    /// Whether the page may choose how it is read.
    can_choose: bool,
    /// Its values are named one by one, as in TOML, so it has no row of names to do without.
    is_keyed: bool,
    /// The row of the columns' names.
    header: Option<usize>,
    /// The kinds of deck that it may be. The one that it is read as is first.
    kinds: Vec<Kind>,
    /// With a spare one or more, when it can be changed.
    columns: Vec<GridColumn>,
    total: usize,
    first: usize,
    rows: Vec<GridRow>,
    /// False while the file is newer than its last check, so that its rows have no cards or problems.
    is_checked: bool,
}

#[derive(Serialize, JsonSchema)]
struct SheetTab {
    name: String,
    fate: SheetFate,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum SheetFate {
    Read,
    LeftOff,
    Unexplained,
}

#[derive(Serialize, JsonSchema)]
struct Kind {
    title: String,
    fields: Vec<KindField>,
}

#[derive(Serialize, JsonSchema)]
struct KindField {
    name: String,
    /// It may take several columns.
    is_list: bool,
}

#[derive(Serialize, JsonSchema)]
struct GridColumn {
    letter: String,
    fate: ColumnFate,
    field: Option<String>,
    /// It belongs to the sheet's first table, whose columns are the ones that a choice names.
    is_first_table: bool,
    /// In characters.
    usual_length: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ColumnFate {
    Field,
    /// It says which option is right.
    Key,
    RowNumbers,
    /// It is about the cards, and is not printed.
    About,
    Hidden,
    LeftOff,
    Unexplained,
    Empty,
}

#[derive(Serialize, JsonSchema)]
struct GridRow {
    /// As a spreadsheet or an editor numbers it.
    number: usize,
    fate: RowFate,
    cells: Vec<String>,
    pictures: Vec<Picture>,
    problems: Vec<CellNote>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum RowFate {
    Card,
    Names,
    Heading,
    /// A title, a footer, or a row that is not filled in.
    Structure,
    Unread,
}

#[derive(Serialize, JsonSchema)]
struct CellNote {
    column: Option<usize>,
    note: Note,
    is_on_card: bool,
    fix: Option<Patch>,
}

/// Without a `sheet`, it shows the first that is read.
pub fn of(
    subject: &Subject,
    view: &FileView,
    status: Option<&GameStatus>,
    sheet: Option<&str>,
    first: usize,
) -> Answer<Grid> {
    let (tables, reading) = (&view.cells.tables, &view.cells.reading);
    let asked = tables.iter().position(|table| Some(table.name()) == sheet);
    let at = asked.or(reading.parts.first().map(|part| part.table)).unwrap_or(0);
    let table = tables.get(at).ok_or(Refusal::NoSuchThing)?;
    let is_built_in = matches!(&subject.target, Target::Game(folder) if folder.is_built_in());
    let (parts, editable) =
        (view.cells.parts(at).collect::<Vec<_>>(), view.editable().filter(|_| !is_built_in));
    let is_one_file = subject.target.is_one_file(&subject.files);

    let first = first.min(table.rows.len().saturating_sub(1));
    let row = |at: usize| {
        let row = &table.rows[at];
        let mut cells = editable.as_ref().map_or_else(|| row.texts(), |editable| editable.texts(row));
        if let Some(editable) = editable.as_ref().filter(|editable| at < editable.first_row()) {
            cells = editable.keys.iter().map(|(key, _)| key.clone()).collect();
        }
        let number =
            if table.origin.is_grid() { row.number + 1 } else { table.source.line_at(row.range.start).0 };
        GridRow { number, fate: row_fate(&parts, at), cells, pictures: Vec::new(), problems: Vec::new() }
    };
    let mut rows: Vec<GridRow> = (first..table.rows.len()).take(ROWS_AT_ONCE).map(row).collect();
    let is_checked =
        status.is_some_and(|status| add_cards(&mut rows, first, view, at, status, editable.is_some()));

    let filled =
        table.rows.iter().filter_map(|row| row.cells.last()).map(|cell| cell.column + 1).max().unwrap_or(0);
    let width = editable
        .as_ref()
        .map_or(filled, |editable| if editable.keys.is_empty() { filled + 1 } else { editable.keys.len() });
    let slots = view.slots();
    let mut kinds: Vec<Kind> = view.source.kinds.iter().map(kind).collect();
    kinds.swap(0, reading.kind);
    let tab = |(at, table): (usize, &Table)| {
        let fate = match view.cells.parts(at).next() {
            Some(_) => SheetFate::Read,
            None if reading.other_sheets.contains(&at)
                || view.choices.sheets.get(table.name()).is_some_and(|own| own.skip) =>
            {
                SheetFate::LeftOff
            }
            None => SheetFate::Unexplained,
        };
        SheetTab { name: table.name().to_owned(), fate }
    };
    Ok(Grid {
        hash: view.hash.clone(),
        sheet: table.name().to_owned(),
        sheets: tables.iter().enumerate().filter(|(_, table)| !table.rows.is_empty()).map(tab).collect(),
        first_editable: editable.as_ref().map(|editable| editable.first_row()),
        can_copy: editable.is_none() && (is_built_in || is_one_file),
        can_choose: is_one_file,
        is_keyed: table.origin.is_keyed(),
        header: parts.first().and_then(|part| part.header),
        kinds,
        columns: (0..width).map(|at| column(table, &parts, &slots, at)).collect(),
        total: table.rows.len(),
        first,
        rows,
        is_checked,
    })
}

fn kind(spec: &DeckSpec) -> Kind {
    let slots = Slots::new(spec);
    let field =
        |slot| KindField { name: slots.name(slot).to_owned(), is_list: slots.kind(slot) == FieldType::List };
    Kind { title: spec.title().to_owned(), fields: slots.all().map(field).collect() }
}

fn column(table: &Table, parts: &[&Part], slots: &Slots, at: usize) -> GridColumn {
    let part = parts.iter().find(|part| part.columns.contains(&at));
    let slot = part.and_then(|part| slots.all().find(|slot| part.of_slots[slots.index(*slot)].contains(&at)));
    let fate = match part.and_then(|part| part.role_of(at)) {
        _ if slot.is_some() => ColumnFate::Field,
        _ if part.is_some_and(|part| part.takes(at)) => ColumnFate::Key,
        _ if table.rows.iter().all(|row| row.cell(at).is_none()) => ColumnFate::Empty,
        Some(ColumnRole::RowNumbers) => ColumnFate::RowNumbers,
        Some(ColumnRole::About | ColumnRole::Extra) => ColumnFate::About,
        Some(ColumnRole::Hidden) => ColumnFate::Hidden,
        Some(ColumnRole::Ignored) => ColumnFate::LeftOff,
        None => ColumnFate::Unexplained,
    };
    let cells = table.rows.iter().take(MEASURED_ROWS).filter_map(|row| row.cell(at));
    let mut lengths: Vec<usize> = cells.map(|cell| cell.text.chars().count()).collect();
    lengths.sort_unstable();
    GridColumn {
        letter: column_letters(at),
        fate,
        field: slot.map(|slot| slots.name(slot).to_owned()),
        is_first_table: parts.first().is_none_or(|first| first.is_rightmost || first.columns.contains(&at)),
        usual_length: lengths.get(lengths.len() * 4 / 5).copied().unwrap_or(0),
    }
}

fn row_fate(parts: &[&Part], row: usize) -> RowFate {
    let role_in = |part: &&Part| Some(part.rows[part.rows.binary_search_by_key(&row, |(at, _)| *at).ok()?].1);
    match parts.iter().filter_map(role_in).min_by_key(|role| *role != RowRole::Card) {
        Some(RowRole::Card | RowRole::OddCard(_)) => RowFate::Card,
        Some(RowRole::Names) => RowFate::Names,
        Some(RowRole::Heading) => RowFate::Heading,
        Some(RowRole::Title | RowRole::Footer | RowRole::Unfilled) => RowFate::Structure,
        None => RowFate::Unread,
    }
}

/// Gives the rows their cards and problems, unless the check was of another text.
fn add_cards(
    rows: &mut [GridRow],
    first: usize,
    view: &FileView,
    table: usize,
    status: &GameStatus,
    can_fix: bool,
) -> bool {
    let drawn = status.shown().filter(|_| !status.is_out_of_date());
    let cards = drawn.map_or(&[][..], |drawn| &drawn.cards);
    let is_here = |span: &Span| view.table_of(span) == Some(table);
    let mut spans = cards
        .iter()
        .map(|shown| &shown.card.span)
        .chain(status.report.problems.iter().map(|problem| &problem.span));
    if spans
        .find(|span| is_here(span))
        .is_some_and(|span| span.source.text != view.cells.tables[table].source.text)
    {
        return false;
    }
    let shown = first..first + rows.len();
    let cell_of = |span: &Span| {
        let (row, column) = view.cell_of(table, Some(span).filter(|span| is_here(span))?)?;
        shown.contains(&row).then(|| (row - first, column))
    };
    let add = |row: &mut GridRow, column: Option<usize>, problem: &Problem| {
        let text = problem.fix.as_ref().filter(|_| can_fix && is_here(&problem.span));
        let text = text.and_then(|fix| fix::replacement(&problem.span, fix).ok());
        let fix =
            text.map(|text| Patch { start: problem.span.range().start, end: problem.span.range().end, text });
        row.problems.push(CellNote {
            column,
            note: Note::of(problem, status.is_loose),
            is_on_card: problem.card.is_some(),
            fix,
        });
    };
    for (at, card) in cards.iter().enumerate() {
        let Some((row, _)) = cell_of(&card.card.span) else { continue };
        if rows[row].pictures.is_empty() {
            rows[row].pictures = drawn.map(|drawn| pictures::of_card(drawn, at)).unwrap_or_default();
        }
        for problem in &card.problems {
            let column = cell_of(&problem.span).filter(|(own, _)| *own == row).and_then(|(_, column)| column);
            add(&mut rows[row], column, problem);
        }
    }
    for problem in status
        .general_problems()
        .into_iter()
        .filter(|problem| !problem.span.range().is_empty() || problem.span.cell.is_some())
    {
        if let Some((row, column)) = cell_of(&problem.span) {
            add(&mut rows[row], column, problem);
        }
    }
    true
}
