//! Plain text in which nothing marks a card's parts. Each line may be a card, or a card may take several.

use super::SAMPLE_ROWS;
use super::alternatives::whole_lines;
use super::regions::Region;
use crate::base::problem::Offer;
use crate::base::text::{joined, quoted};
use crate::load::read::{Line, is_believable, lines_in_turn, maps_only_prompts, show_prompts};
use crate::model::table::{Origin, Outside, Table, follows_gap};
use crate::model::vocabulary::mentions;

/// Fewer lines are not two cards of two.
const FEWEST_LINES: usize = 4;

/// `None` where it is plainly a list of prompts, or no such text.
pub fn rival_readings(region: &Region) -> Option<Vec<Offer>> {
    let (table, request) = (region.table, region.request);
    let is_bare = table.origin == Origin::Lines && table.rows.iter().all(|row| row.width == 1);
    if !is_bare || maps_only_prompts(request) {
        return None;
    }
    let lines = lines_of(table);
    let sample = &lines[..lines.len().min(SAMPLE_ROWS)];
    // A game says whether its cards have answers.
    if request.candidates.iter().all(|slots| slots.spec.answer_field().is_some()) {
        return (lines.len() >= FEWEST_LINES)
            .then(|| vec![in_turn(sample, lines_in_turn(sample).unwrap_or(2))]);
    }
    if request.is_games_own() {
        return None;
    }
    if !is_believable(&lines, table.headings.len()) {
        return Some(
            lines_in_turn(sample).map_or(Vec::new(), |count| vec![in_turn(sample, count), whole_lines()]),
        );
    }
    let is_shown = show_prompts(sample) || names_party_game(table);
    let is_open = request.goes_by_contents() && lines.len() >= FEWEST_LINES && !is_shown;
    is_open.then(|| vec![whole_lines(), in_turn(sample, 2)])
}

/// For a sheet's lone column of words, about which there is a question already.
pub fn as_pairs(region: &Region) -> Option<Offer> {
    let (table, options) = (region.table, region.request.options);
    let is_bare = table.origin.is_grid() && table.rows.iter().all(|row| row.cells.len() == 1);
    let is_said = options.header || options.no_header || options.lists || names_party_game(table);
    if !is_bare || is_said || region.header_at.is_some() {
        return None;
    }
    let lines = lines_of(table);
    let sample = &lines[..lines.len().min(SAMPLE_ROWS)];
    let is_open = lines.len() >= FEWEST_LINES && lines.len().is_multiple_of(2) && !show_prompts(sample);
    is_open.then(|| Offer { fits_anything: true, ..in_turn(sample, 2) })
}

fn lines_of(table: &Table) -> Vec<Line<'_>> {
    let line = |at: usize| {
        let text = &table.rows[at].cells.first()?.text;
        Some(Line { follows_gap: at == 0 || follows_gap(&table.rows, at), ..Line::of(text) })
    };
    (0..table.rows.len()).filter_map(line).collect()
}

fn in_turn(lines: &[Line], count: usize) -> Offer {
    let first = joined(lines.iter().take(count).map(|line| quoted(line.text)));
    Offer::new(format!("{first} are one card"), ["--lines", &count.to_string()])
}

/// As `charades.txt` does, or a title such as `Pictionary words` or `Never have I ever...`.
fn names_party_game(table: &Table) -> bool {
    let names_game = |text: &str| mentions("party-game", text);
    let mut titles = table.outside.iter().filter_map(|outside| match outside {
        Outside::Title(range) => Some(&table.source.text[range.clone()]),
        _ => None,
    });
    names_game(&table.source.path.file_stem().unwrap_or_default().to_string_lossy())
        || titles.any(|title| names_game(title) || title.ends_with("...") || title.ends_with('…'))
}
