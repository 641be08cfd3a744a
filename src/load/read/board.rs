//! A sheet whose cards run down its columns, each over as many rows as `--lines` says. A quiz board has an answer under
//! each clue, and a sheet of Taboo cards has the forbidden words under each word.

use std::collections::{BTreeMap, BTreeSet};

use super::in_turn::in_runs;
use super::lines::Line;
use crate::model::entry::Entry;
use crate::model::table::{Origin, Outside, Row, Table, TableCell, follows_gap};

/// The rows that hold one card in each column.
struct Block<'a> {
    rows: Vec<&'a Row>,
    heading: Option<Entry>,
}

/// Gives a table with a row for each card. With `has_names`, each column's first cell is its cards' category.
pub fn gather(sheet: &mut Table, count: usize, has_names: bool) {
    if !sheet.origin.is_grid()
        || sheet.excess.is_some()
        || sheet.rows.iter().any(|row| row.open_quote.is_some())
    {
        return;
    }
    let is_wide = sheet.rows.iter().any(|row| row.cells.len() > 1);
    let titles = sheet.rows.iter().take_while(|row| is_wide && row.cells.len() == 1).count();
    let names = sheet.rows.get(titles).filter(|_| has_names);
    let start = titles + usize::from(names.is_some());

    let mut board = Table::new(&sheet.source, Vec::new(), Origin::Lines);
    board.outside.push(Outside::Structure(0..sheet.source.text.len()));
    board.outside.extend(sheet.rows[..titles].iter().map(|title| Outside::Title(title.range.clone())));
    let blocks = blocks(sheet, start, count);
    let mut columns = BTreeMap::<usize, Vec<&Block>>::new();
    for block in &blocks {
        let filled: BTreeSet<usize> =
            block.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.column).collect();
        filled.into_iter().for_each(|column| columns.entry(column).or_default().push(block));
    }
    for (column, blocks) in columns {
        let are_points = is_wide && blocks.iter().all(|block| block.has_points_in(column));
        if are_points || sheet.hidden_columns.contains(&column) {
            continue;
        }
        let name = names.and_then(|names| sheet.entry(names, column)).map(|name| name.copied());
        for block in blocks {
            board.headings.push((board.rows.len(), name.clone().or_else(|| block.heading.clone())));
            add_card(&mut board, sheet, block, column, count);
        }
    }
    board.outside.append(&mut sheet.outside);
    board.problems.append(&mut sheet.problems);
    *sheet = board;
}

/// `start` is the position of the first card's row. The count starts again at each heading.
fn blocks(sheet: &Table, start: usize, count: usize) -> Vec<Block<'_>> {
    let heading_in = |at: usize| {
        let [only] = &sheet.rows[at].cells[..] else { return None };
        let name = Line::of(&only.text).heading()?;
        Some(sheet.entry(&sheet.rows[at], only.column)?.derived(name.text))
    };
    let positions: Vec<usize> = (start..sheet.rows.len()).collect();
    let (mut blocks, mut heading) = (Vec::new(), None);
    for section in positions.chunk_by(|_, next| heading_in(*next).is_none()) {
        let own = heading_in(section[0]);
        let body = &section[usize::from(own.is_some())..];
        heading = own.filter(|name| !name.text.is_empty()).or(heading);
        for run in in_runs(body, count, |at| follows_gap(&sheet.rows, *at)) {
            blocks.push(Block {
                rows: run.iter().map(|at| &sheet.rows[*at]).collect(),
                heading: heading.clone(),
            });
        }
    }
    blocks
}

impl Block<'_> {
    /// A board has them down its side: one number beside each block, or the same one in each of its rows.
    fn has_points_in(&self, column: usize) -> bool {
        let texts: Vec<&str> =
            self.rows.iter().filter_map(|row| Some(row.cell(column)?.text.trim())).collect();
        let is_number =
            |text: &str| text.trim_matches(['$', '€', '£', ' ']).replace(',', "").parse::<u32>().is_ok();
        texts.iter().all(|text| *text == texts[0] && is_number(text))
    }
}

fn add_card(board: &mut Table, sheet: &Table, block: &Block, column: usize, count: usize) {
    let range = sheet.span(block.rows[0], column).range();
    let mut card = Row { number: board.rows.len(), range, width: count, ..Row::default() };
    for (place, row) in block.rows.iter().enumerate() {
        board.joined_cells.insert((card.number, place), sheet.span(row, column));
        let Some(cell) = row.cell(column) else { continue };
        let (range, text, form) = (cell.range.clone(), cell.text.clone(), cell.form.clone());
        card.cells.push(TableCell { column: place, range, text, form });
    }
    board.rows.push(card);
}
