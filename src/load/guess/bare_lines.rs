//! Plain text in which nothing marks a card's parts. Each line may be a card, or a card may take several.

use super::SAMPLE_ROWS;
use super::alternatives::whole_lines;
use super::regions::Region;
use crate::base::problem::Offer;
use crate::base::text::{joined, quoted};
use crate::load::read::{Line, is_believable, lines_in_turn, maps_only_prompts, show_prompts};
use crate::model::reading::{Part, RowRole};
use crate::model::table::{Origin, Outside, Table, follows_gap};
use crate::model::vocabulary::{is_term, words};

/// `None` where it is plainly a list of prompts, or no such text.
pub fn rival_readings(region: &Region, part: &Part) -> Option<Vec<Offer>> {
    let (table, request) = (region.table, region.request);
    let is_bare = table.origin == Origin::Lines && table.rows.iter().all(|row| row.width == 1);
    if !is_bare || maps_only_prompts(request) || request.is_games_own() {
        return None;
    }
    let line = |at: usize| {
        let text = &table.rows[at].cells.first()?.text;
        Some(Line { follows_gap: at == 0 || follows_gap(&table.rows, at), ..Line::of(text) })
    };
    let lines: Vec<Line> = (0..table.rows.len()).filter_map(line).collect();
    let sample = &lines[..lines.len().min(SAMPLE_ROWS)];
    // A game says what kind its cards are, and three lines are not two cards of two.
    let needs_no_sign = !request.goes_by_contents() || lines.len() < 4;
    let is_shown =
        needs_no_sign || show_prompts(sample) || names_party_game(table) || has_sections(table, part);
    let is_believable = is_believable(&lines, table.headings.len());
    if is_shown && is_believable {
        return None;
    }
    let in_turn = |count: usize| {
        let first = joined(lines.iter().take(count).map(|line| quoted(line.text)));
        Offer::new(format!("{first} are one card"), ["--lines", &count.to_string()])
    };
    Some(match lines_in_turn(sample) {
        _ if is_believable => vec![Offer { fits_anything: false, ..whole_lines() }, in_turn(2)],
        Some(count) => vec![in_turn(count), whole_lines()],
        None => Vec::new(),
    })
}

/// Words to act out are sorted under headings far more often than words that come in turn with their meanings.
fn has_sections(table: &Table, part: &Part) -> bool {
    let names = part.rows.iter().filter(|(_, role)| *role != RowRole::Card);
    names.count() + table.headings.len() > 1
}

/// As `charades.txt` does, or a title such as `Pictionary words` or `Never have I ever...`.
fn names_party_game(table: &Table) -> bool {
    let names_game = |text: &str| words(text).iter().any(|word| is_term("party-game", word));
    let mut titles = table.outside.iter().filter_map(|outside| match outside {
        Outside::Title(range) => Some(&table.source.text[range.clone()]),
        _ => None,
    });
    names_game(&table.source.path.file_stem().unwrap_or_default().to_string_lossy())
        || titles.any(|title| names_game(title) || title.ends_with("...") || title.ends_with('…'))
}
