//! A sheet whose cards run down its columns, each over as many rows as `--lines` says. A quiz board has an answer under
//! each clue, and a sheet of Taboo cards has the forbidden words under each word.

use std::collections::{BTreeMap, BTreeSet};

use super::in_turn::in_runs;
use super::lines::Line;
use crate::load::deck_file::Request;
use crate::load::guess::best_named;
use crate::model::column_name::Name;
use crate::model::entry::Entry;
use crate::model::table::{Origin, Outside, Row, Table, TableCell, follows_gap};
use crate::model::vocabulary::{Meaning, is_term, words};
use crate::rules::stray_row;

/// The rows that hold one card in each column.
struct Block<'a> {
    rows: Vec<&'a Row>,
    /// Those in which it has something.
    columns: BTreeSet<usize>,
    heading: Option<Entry>,
}

/// Gives a table with a row for each card. With `--lists`, each column's first cell is its cards' category.
pub fn gather(sheet: &mut Table, count: usize, request: &Request) {
    let is_damaged = sheet.excess.is_some() || sheet.rows.iter().any(|row| row.open_quote.is_some());
    if !sheet.origin.is_grid() || is_damaged {
        return;
    }
    // Beside its boards, a workbook may have a plain table of questions and answers.
    let (top, named) = best_named(&sheet.rows, request);
    if named.complete && named.named > 1 && top < 3 {
        return;
    }
    let is_wide = sheet.rows.iter().any(|row| row.cells.len() > 1);
    let titles = sheet.rows.iter().take_while(|row| is_wide && row.cells.len() == 1).count();
    let names = sheet.rows.get(titles).filter(|_| request.options.lists && !request.options.no_header);
    let blocks = blocks(sheet, titles + usize::from(names.is_some()), count);

    let mut columns = BTreeMap::<usize, Vec<usize>>::new();
    for (at, block) in blocks.iter().enumerate() {
        block.columns.iter().for_each(|column| columns.entry(*column).or_default().push(at));
    }
    let private: Vec<usize> =
        columns.keys().copied().filter(|column| sheet.is_private(names, *column)).collect();
    columns.retain(|column, own| {
        let is_margin = is_wide && own.iter().all(|at| blocks[*at].is_margin(*column));
        !is_margin && !private.contains(column)
    });
    let cards_in = |block: &Block| block.columns.iter().filter(|column| columns.contains_key(column)).count();
    let cards_in_block: Vec<usize> = blocks.iter().map(cards_in).collect();

    let mut board = Table::new(&sheet.source, Vec::new(), Origin::Lines);
    board.outside.push(Outside::Structure(0..sheet.source.text.len()));
    board.outside.extend(sheet.rows[..titles].iter().map(|title| Outside::Title(title.range.clone())));
    board.outside.extend(private.iter().map(|column| Outside::column(names, *column)));
    for (column, own) in &columns {
        let name = names.and_then(|names| name_above(sheet, names, *column));
        for at in own {
            let (block, beside) = (&blocks[*at], cards_in_block[*at]);
            // Scores beside a board fill little of their column, and a note or a last round little of its row.
            let is_apart = own.len() * 2 <= blocks.len() || (count == 2 && beside * 2 <= columns.len());
            board
                .problems
                .extend(is_apart.then(|| stray_row::beside_board(&sheet.span(block.rows[0], *column))));
            board.headings.push((board.rows.len(), name.clone().or_else(|| block.heading.clone())));
            add_card(&mut board, sheet, block, *column);
        }
    }
    board.outside.append(&mut sheet.outside);
    board.problems.append(&mut sheet.problems);
    *sheet = board;
}

/// A name may be merged across several columns.
fn name_above(sheet: &Table, names: &Row, column: usize) -> Option<Entry> {
    let nearest = names.cells_in(&(0..column + 1)).last()?.column;
    let reaches = nearest == column || sheet.is_wide(names, nearest);
    Some(sheet.entry(names, nearest).filter(|_| reaches)?.copied())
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
            let rows: Vec<&Row> = run.iter().map(|at| &sheet.rows[*at]).collect();
            let columns = rows.iter().flat_map(|row| &row.cells).map(|cell| cell.column).collect();
            blocks.push(Block { rows, columns, heading: heading.clone() });
        }
    }
    blocks
}

impl Block<'_> {
    /// Whether a column has only the block's points, and labels such as `Answer`.
    fn is_margin(&self, column: usize) -> bool {
        let texts: Vec<&str> =
            self.rows.iter().filter_map(|row| Some(row.cell(column)?.text.trim())).collect();
        let are_points = |text: &str| {
            let is_word_of_points = |word: &String| word.parse::<u32>().is_ok() || is_term("point", word);
            let is_sum = text.contains(['+', '-', '*', '/', '=']);
            !is_sum && words(text.trim_matches(['€', '£'])).iter().all(is_word_of_points)
        };
        let is_label = |text: &str| {
            let name = Name::of(text);
            let names_side = name.is_plain && (name.means(Meaning::Question) || name.means(Meaning::Answer));
            names_side || ["Q", "A"].contains(&text.trim_end_matches(':'))
        };
        texts.iter().all(|text| is_label(text) || (*text == texts[0] && are_points(text)))
    }
}

fn add_card(board: &mut Table, sheet: &Table, block: &Block, column: usize) {
    let range = sheet.span(block.rows[0], column).range();
    let mut card = Row { number: board.rows.len(), range, width: block.rows.len(), ..Row::default() };
    for (place, row) in block.rows.iter().enumerate() {
        board.joined_cells.insert((card.number, place), sheet.span(row, column));
        let Some(cell) = row.cell(column) else { continue };
        let (range, text, form) = (cell.range.clone(), cell.text.clone(), cell.form.clone());
        card.cells.push(TableCell { column: place, range, text, form });
    }
    board.rows.push(card);
}
