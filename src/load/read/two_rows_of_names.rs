//! Names that take two rows become one row, so that `Options` across four columns and `A` under it give `Options A`.

use crate::base::text::asks;
use crate::load::guess::HEADER_ROWS;
use crate::model::column_name::{Name, is_private_name};
use crate::model::entry::Form;
use crate::model::table::{Row, Table, TableCell};
use crate::model::vocabulary::Meaning;

/// In bytes.
const LONGEST_NAME: usize = 40;

/// Each page may have the same two rows again.
pub fn join(table: &mut Table) {
    if !table.origin.is_grid() {
        return;
    }
    let rows = &table.rows;
    // Only titles stand above the names.
    let is_title = |[row, next]: &[Row; 2]| row.cells.len() < 3 && !go_together(table, row, next);
    let top = rows.array_windows().take(HEADER_ROWS).take_while(|pair| is_title(pair)).count();
    let Some([upper, lower]) = rows.get(top..top + 2) else { return };
    if !go_together(table, upper, lower) {
        return;
    }
    let names = [upper.texts(), lower.texts()];
    let mut joined: Vec<Row> = Vec::with_capacity(rows.len());
    for row in std::mem::take(&mut table.rows) {
        match joined.last_mut() {
            Some(above) if row.texts() == names[1] && above.texts() == names[0] => add_to(above, &row, table),
            _ => joined.push(row),
        }
    }
    table.rows = joined;
}

fn go_together(table: &Table, upper: &Row, lower: &Row) -> bool {
    let is_short = |cell: &TableCell| cell.text.len() <= LONGEST_NAME && !asks(&cell.text);
    let names_fronts = |cell: &&TableCell| {
        let name = Name::of(&cell.text);
        name.is_plain && name.meaning.is_some_and(Meaning::is_front)
    };
    let Some(front) = upper.cells.iter().find(names_fronts).filter(|_| lower.cells.iter().all(is_short))
    else {
        return false;
    };
    let own: Vec<&TableCell> = lower.cells.iter().filter(|cell| !repeats_name(upper, cell)).collect();
    // Under a title, the lower row has all the names by itself.
    if upper.cells.len() < 2 || own.iter().any(names_fronts) {
        return false;
    }
    let over: Vec<Option<&str>> = own.iter().map(|cell| name_over(upper, lower, cell.column)).collect();
    let shares_name =
        |at: usize| over[at].is_some() && over.iter().filter(|name| **name == over[at]).count() > 1;
    // A first card may lack its question. So unless that name is merged down, each cell must read as a name.
    let is_name = |at: usize| {
        let name = Name::of(&own[at].text);
        name.is_plain && (name.meaning.is_some() || (name.ordinal.is_some() && shares_name(at)))
    };
    let is_merged_down = table.is_merged_from_above(lower, front.column);
    (0..own.len()).any(shares_name) && (is_merged_down || (0..own.len()).all(is_name))
}

fn repeats_name(upper: &Row, cell: &TableCell) -> bool {
    upper.cell(cell.column).is_some_and(|name| name.text == cell.text)
}

/// The name straight above a column, or else the nearest to its left, if that has a second name under it too.
fn name_over<'a>(upper: &'a Row, lower: &Row, column: usize) -> Option<&'a str> {
    let nearest = upper.cells_in(&(0..column + 1)).last()?;
    lower.cell(nearest.column).is_some_and(|own| own.text != nearest.text).then(|| nearest.text.trim())
}

/// The upper name is needed where the lower one says too little, as `A` and `Plural` do.
fn whole_name(upper: &str, lower: &str) -> String {
    let names_a_part = !matches!(Name::of(upper).meaning, None | Some(Meaning::About | Meaning::Filler));
    if is_private_name(upper) || is_private_name(lower) {
        format!("_{upper} {lower}")
    } else if names_a_part && matches!(Name::of(lower).meaning, None | Some(Meaning::Filler)) {
        format!("{upper} {lower}")
    } else {
        lower.to_owned()
    }
}

fn add_to(upper: &mut Row, lower: &Row, table: &mut Table) {
    let mut names: Vec<TableCell> = Vec::new();
    for cell in lower.cells.iter().filter(|cell| !repeats_name(upper, cell)) {
        let text = whole_name(name_over(upper, lower, cell.column).unwrap_or_default(), cell.text.trim());
        let place = table.span(lower, cell.column);
        table.joined_cells.insert((upper.number, cell.column), place);
        names.push(TableCell {
            column: cell.column,
            range: upper.range.end..upper.range.end,
            text,
            form: Form::Derived,
        });
    }
    upper.cells.retain(|cell| names.binary_search_by_key(&cell.column, |name| name.column).is_err());
    upper.cells.append(&mut names);
    upper.cells.sort_by_key(|cell| cell.column);
    upper.width = upper.width.max(lower.width);
}
