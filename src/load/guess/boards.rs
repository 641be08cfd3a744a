//! Finds the signs that a sheet's cards run down its columns, and offers to read it so.

use super::column::Column;
use super::regions::Region;
use super::{SAMPLE_ROWS, TELLING_ROWS, is_most};
use crate::base::problem::Offer;
use crate::base::text::{asks, quoted};
use crate::load::read::MOST_LINES_A_CARD;
use crate::model::table::{Row, TableCell, commonest, follows_gap};

/// The first row of clues, if those take turns with their answers in several columns.
pub fn first_clues<'a>(region: &Region<'a>) -> Option<&'a Row> {
    let is_answered = |(clue, answer): (&TableCell, &TableCell)| {
        let is_shorter = clue.text.len() * 2 > answer.text.len() * 3;
        clue.text.split_whitespace().count() > 3 && (is_shorter || (asks(&answer.text) && !asks(&clue.text)))
    };
    let sample = region.sample();
    // The first row may be the names.
    let start = (0..sample.len().min(2)).find(|start| {
        let pairs = sample[*start..].as_chunks::<2>().0;
        let takes_turns = |column: &&Column| {
            let cells = pairs.iter().filter_map(|[one, next]| one.cell(column.at).zip(next.cell(column.at)));
            is_most(cells.filter(|cells| is_answered(*cells)).count(), pairs.len())
        };
        pairs.len() >= TELLING_ROWS && region.filled_columns().filter(takes_turns).count() > 1
    })?;
    Some(sample[start])
}

/// `None` unless the sheet has such signs, and its writer has said nothing else.
pub fn offer(region: &Region) -> Option<Offer> {
    let (rows, options) = (&region.table.rows, region.request.options);
    if options.lists || options.no_header || options.lines.is_some() || !region.table.origin.is_grid() {
        return None;
    }
    let top = rows.iter().position(|row| row.cells.len() > 1)?;
    let in_turn = first_clues(region).map(|first| (2, first.number > rows[top].number));
    let (size, has_names) = in_turn.or_else(|| blocks_of_words(region, top))?;
    let [first, second, ..] = &rows[top + usize::from(has_names)..] else { return None };
    let (front, back) = first.cells.iter().find_map(|cell| Some((cell, second.cell(cell.column)?)))?;
    // A row of remarks may stand between the names and the first clues.
    if in_turn.is_some() && first.cells.iter().all(|cell| cell.text.split_whitespace().count() <= 3) {
        return None;
    }
    let (front, back) = (quoted(front.text.trim()), quoted(back.text.trim()));
    let (label, maps) = match size {
        2 => (format!("the answer to {front} is {back}"), "--map question=1 --map answer=2".to_owned()),
        _ => (
            format!("{back} is a forbidden word for {front}"),
            format!("--map prompt=1 --map forbidden=2-{size}"),
        ),
    };
    let header = if has_names { "--lists" } else { "--no-header" };
    let flags = format!("--lines {size} {header} {maps}");
    // A table of words in even groups has blocks too.
    Some(Offer { fits_anything: in_turn.is_none(), ..Offer::new(label, flags.split_whitespace()) })
}

/// How many rows each has, and whether a row of names stands above them. Each starts in bold, or under an empty row.
fn blocks_of_words(region: &Region, top: usize) -> Option<(usize, bool)> {
    let (table, rows) = (region.table, &region.table.rows);
    let is_words = |column: &Column| !column.asks && !column.numbers && !column.has_sentences();
    if region.filled_columns().count() < 3 || !region.filled_columns().all(is_words) {
        return None;
    }
    let starts_block = |at: &usize| follows_gap(rows, *at) || table.is_bold(&rows[*at]);
    let starts: Vec<usize> = (top + 1..rows.len().min(SAMPLE_ROWS)).filter(starts_block).collect();
    let (size, count) = commonest(starts.array_windows().map(|[start, next]| next - start))?;
    let is_steady = count > 1 && is_most(count, starts.len() - 1) && (2..=MOST_LINES_A_CARD).contains(&size);
    is_steady.then(|| (size, (starts[0] - top) % size == 1))
}
