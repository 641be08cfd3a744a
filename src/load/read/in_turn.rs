//! Cards that take a fixed number of lines, with nothing to mark where each starts. `--lines` gives that number.

use unicode_script::Script;

use super::line_groups::MOST_LINES_A_CARD;
use super::lines::Line;
use crate::load::guess::script_of;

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

fn look(line: &Line) -> Look {
    Look {
        script: script_of(line.text),
        has_capital: line.text.starts_with(char::is_uppercase),
        has_sign: !line.text.starts_with(char::is_alphabetic),
    }
}

/// After how many lines the same kind of line comes again, if it steadily does.
pub fn lines_in_turn(lines: &[Line]) -> Option<usize> {
    let looks: Vec<Look> = lines.iter().map(look).collect();
    let changes =
        |step: usize| looks.iter().zip(looks.iter().skip(step)).filter(|(one, next)| one != next).count();
    let comes_again = |count: &usize| changes(1) * count >= lines.len() && changes(*count) * 4 < changes(1);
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

/// The count starts again at each heading, and at each empty line unless those part a card's lines too.
pub fn cards_of<'a>(lines: &[Line<'a>], headings: &[Line], count: usize) -> Vec<Vec<Line<'a>>> {
    let gaps_part_cards = lines.iter().filter(|line| line.follows_gap).count() <= lines.len().div_ceil(count);
    let section = |line: &Line| headings.partition_point(|heading| heading.start < line.start);
    let goes_on =
        |one: &Line, next: &Line| section(one) == section(next) && !(gaps_part_cards && next.follows_gap);
    lines.chunk_by(goes_on).flat_map(|run| run.chunks(count)).map(<[Line]>::to_vec).collect()
}

/// After one line too many or too few, every card has its neighbour's lines. Then they look as before, in another order.
pub fn first_out_of_step<'a>(cards: &[Vec<Line<'a>>]) -> Option<Line<'a>> {
    let looks: Vec<Vec<Look>> = cards.iter().map(|card| card.iter().map(look).collect()).collect();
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
            return Some(cards[end][0]);
        }
        earlier = Some((start, own));
    }
    None
}
