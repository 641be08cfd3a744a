//! Cards that take a fixed number of lines, with nothing to mark where each starts. `--lines` gives that number.

use unicode_script::Script;

use super::line_groups::MOST_LINES_A_CARD;
use super::lines::Line;
use crate::load::guess::{is_most, script_of};
use crate::model::table::Row;

/// Fewer cards may keep to a pattern by chance.
const FEWEST_CARDS: usize = 4;
/// The same for a pattern in their lengths alone.
const FEWEST_TRANSLATIONS: usize = 8;

/// How a line starts. A word often differs in this from its sound and its meaning.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    script: Option<Script>,
    has_capital: bool,
    has_sign: bool,
}

fn look(text: &str) -> Look {
    Look {
        script: script_of(text),
        has_capital: text.starts_with(char::is_uppercase),
        has_sign: !text.starts_with(char::is_alphabetic),
    }
}

/// After how many lines the same kind of line comes again, if it steadily does.
pub fn lines_in_turn(lines: &[Line]) -> Option<usize> {
    let looks: Vec<Look> = lines.iter().map(|line| look(line.text)).collect();
    let changes =
        |step: usize| looks.iter().zip(looks.iter().skip(step)).filter(|(one, next)| one != next).count();
    let from_line_to_line = changes(1);
    let comes_again =
        |count: &usize| from_line_to_line * count >= lines.len() && changes(*count) * 4 < from_line_to_line;
    let most = MOST_LINES_A_CARD.min(lines.len() / FEWEST_CARDS);
    (2..=most).find(comes_again).or_else(|| are_translations(lines).then_some(2))
}

/// A sentence is nearer in length to its translation than to the next sentence.
fn are_translations(lines: &[Line]) -> bool {
    let differences = |first: usize| -> usize {
        let pairs = lines[first..].as_chunks::<2>().0.iter();
        pairs.map(|[one, next]| one.text.chars().count().abs_diff(next.text.chars().count())).sum()
    };
    // Lines that are all about as long say nothing.
    lines.len() >= 2 * FEWEST_TRANSLATIONS && differences(1) > (differences(0) * 2).max(lines.len())
}

/// The count starts again at each heading.
pub fn cards_of<'a>(lines: &[Line<'a>], headings: &[Line], count: usize) -> Vec<Vec<Line<'a>>> {
    let section = |line: &Line| headings.partition_point(|heading| heading.start < line.start);
    let sections = lines.chunk_by(|one, next| section(one) == section(next));
    sections.flat_map(|own| in_runs(own, count, |line| line.follows_gap)).map(<[Line]>::to_vec).collect()
}

/// Cuts lines or rows into cards. The count starts again at each gap, unless gaps part a card's own lines too.
pub fn in_runs<T>(lines: &[T], count: usize, follows_gap: impl Fn(&T) -> bool) -> Vec<&[T]> {
    let gaps_part_cards = !is_most(lines.iter().filter(|line| follows_gap(line)).count(), lines.len());
    let runs = lines.chunk_by(|_, next| !(gaps_part_cards && follows_gap(next)));
    runs.flat_map(|run| run.chunks(count)).collect()
}

/// After one line too many or too few, every card has its neighbour's lines. Then they look as before, in another order.
pub fn first_out_of_step(cards: &[Row]) -> Option<&Row> {
    let looks: Vec<Vec<Look>> =
        cards.iter().map(|card| card.cells.iter().map(|cell| look(&cell.text)).collect()).collect();
    let (mut start, mut earlier): (usize, Option<(usize, &[Look])>) = (0, None);
    for run in looks.chunk_by(PartialEq::eq) {
        start += run.len();
        if run.len() < FEWEST_CARDS - 1 {
            continue;
        }
        let own = &run[0][..];
        if let Some((end, before)) = earlier
            && own != before
            && (1..own.len()).any(|by| own[by..].iter().chain(&own[..by]).eq(before))
        {
            return Some(&cards[end]);
        }
        earlier = Some((start, own));
    }
    None
}
