//! Finds cards that take several lines each, in plain text with no labels that we know.

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::lines::Line;
use super::wording::{is_command, is_personal};
use crate::base::text::asks;
use crate::load::guess::is_most;
use crate::model::column_name::Name;
use crate::model::parse::choice::letter_place;
use crate::model::table::commonest;
use crate::model::vocabulary::Meaning;

/// A question, eight options and a key.
pub const MOST_LINES_A_CARD: usize = 10;
const SHORTEST_QUESTION: usize = 12;
/// A pattern counts when a list would have it by chance less than once in so many times.
const LONG_ODDS: f64 = 2000.0;

/// Lines whose labels we do not know, but that come round in turn, as in `side1:` and `side2:`.
pub fn labelled_in_turn<'a>(lines: &[Line<'a>]) -> Option<Vec<Vec<Line<'a>>>> {
    let parts = |line: &Line<'a>| {
        line.text.split_once([':', '=']).filter(|(label, _)| label.len() < 20 && !label.contains(' '))
    };
    let label = |line: &Line<'a>| parts(line).map(|(label, _)| label);
    // "Truth:" and "Dare:" may come in turn too.
    let first = label(lines.first()?).filter(|first| !Name::of(first).means(Meaning::Prompt))?;
    let cards: Vec<&[Line]> = lines.chunk_by(|_, next| label(next) != Some(first)).collect();
    let labels = |card: &[Line<'a>]| card.iter().map(label).collect::<Option<Vec<_>>>();
    let is_regular = cards.len() > 1
        && cards[0].len() > 1
        && cards.iter().all(|card| labels(card).is_some() && labels(card) == labels(cards[0]));
    let value = |line: &Line<'a>| parts(line).map_or(*line, |(_, value)| line.narrowed(value));
    is_regular.then(|| cards.iter().map(|card| card.iter().map(value).collect()).collect())
}

/// A front and a back with an empty line between them, and more empty lines before the next card.
pub fn spaced_in_pairs<'a>(text: &'a str, lines: &[Line<'a>]) -> Option<Vec<Vec<Line<'a>>>> {
    let is_near = |one: &Line, next: &Line| text[one.range().end..next.start].matches('\n').count() <= 2;
    let sides = |card: &[Line<'a>]| match card.iter().skip(1).position(|line| line.follows_gap) {
        Some(last) => vec![joined(text, &card[..=last]), joined(text, &card[last + 1..])],
        None => vec![joined(text, card)],
    };
    let groups: Vec<&[Line]> = lines.chunk_by(is_near).collect();
    let is_pair = |card: &&&[Line]| card[1..].iter().filter(|line| line.follows_gap).count() == 1;
    let are_pairs = groups.len() > 3 && is_most(groups.iter().filter(is_pair).count(), groups.len());
    let cards: Vec<Vec<Line>> = groups.into_iter().map(sides).collect();
    (are_pairs && !are_prompts(&cards.iter().map(Vec::as_slice).collect::<Vec<_>>())).then_some(cards)
}

/// As many single words under each of many headings may be what may not be said of those. Takes the headings that it uses.
pub fn evenly_headed<'a>(lines: &[Line<'a>], headings: &mut Vec<Line<'a>>) -> Option<Vec<Vec<Line<'a>>>> {
    const FEWEST_CARDS: usize = 5;
    let heading_of =
        |line: &Line| headings.partition_point(|heading| heading.start < line.start).checked_sub(1);
    let sections: Vec<&[Line]> = lines.chunk_by(|one, next| heading_of(one) == heading_of(next)).collect();
    let are_words = |items: &&[Line]| {
        (3..=6).contains(&items.len())
            && items.len() == sections[0].len()
            && without_bullets(items)
                .iter()
                .all(|item| item.text.split_whitespace().count() <= 2 && !item.text.contains([':', '=']))
    };
    if sections.len() < FEWEST_CARDS || !sections.iter().all(are_words) {
        return None;
    }
    let card =
        |items: &&[Line<'a>]| Some([vec![headings[heading_of(&items[0])?]], without_bullets(items)].concat());
    let cards: Vec<Vec<Line>> = sections.iter().map(card).collect::<Option<_>>()?;
    headings.retain(|heading| cards.binary_search_by_key(&heading.start, |card| card[0].start).is_err());
    Some(cards)
}

pub fn joined<'a>(text: &'a str, lines: &[Line<'a>]) -> Line<'a> {
    Line { text: &text[lines[0].start..lines[lines.len() - 1].range().end], ..lines[0] }
}

/// Cards of several lines each: between empty lines, from one number, question or key to the next, or every so many lines.
pub fn grouped<'a>(text: &'a str, lines: &[Line<'a>]) -> Option<Vec<Vec<Line<'a>>>> {
    if is_numbered_through(lines) {
        return None;
    }
    let by_gaps: Vec<&[Line]> = lines.chunk_by(|_, next| !next.follows_gap).collect();
    let by_numbers = lines.chunk_by(|_, next| next.after_number().is_none()).collect();
    let by_bare_numbers = lines.chunk_by(|_, next| next.text.parse::<u32>().is_err()).collect();
    let by_questions = lines.chunk_by(|_, next| !asks(next.text)).collect();
    let by_keys = lines.chunk_by(|line, _| letter_place(line.text).is_none()).collect();
    let marked = [by_gaps, by_numbers, by_questions, by_keys, by_bare_numbers, by_rhythm(lines)]
        .into_iter()
        .find(|groups| are_regular(groups));
    let mut counted = (2..=MOST_LINES_A_CARD).map(|size| lines.chunks(size).collect::<Vec<_>>());
    // "Name a fruit." has no question mark, and still starts a card.
    let is_settled = marked.as_ref().is_some_and(|groups| {
        groups.iter().all(|group| group.len() == groups[0].len())
            || groups.iter().all(|group| group[0].follows_gap)
    });
    let are_cards = |groups: &Vec<&[Line]>| {
        // Counting goes wrong for good after one odd card, so it must hold to the end.
        let is_whole = groups.len() > 3 && groups[0].len() == groups[groups.len() - 1].len();
        // A lone number or letter is a key, and starts no card.
        let starts_with_key = groups.iter().any(|group| group[0].text.len() == 1);
        is_whole
            && !starts_with_key
            && (have_their_only_question_in_one_place(groups) || start_with_their_longest(groups))
    };
    let groups = counted.find(|groups| !is_settled && are_cards(groups)).or(marked)?;
    let are_pairs = is_most(groups.iter().filter(|group| group.len() == 2).count(), groups.len());
    let parts = |group: &&[Line<'a>]| match group {
        // Where answers are indented, one may run over several lines.
        [front, back @ ..] if are_pairs && !back.is_empty() && are_indented_under(front, back) => {
            vec![*front, joined(text, back)]
        }
        [front, items @ ..] => [*front].into_iter().chain(without_bullets(items)).collect(),
        [] => Vec::new(),
    };
    (!are_prompts(&groups)).then(|| groups.iter().map(parts).collect())
}

/// Where only some have one, or they have different ones, that may mark the right option.
pub fn without_bullets<'a>(items: &[Line<'a>]) -> Vec<Line<'a>> {
    let bullet = |line: &Line| line.text.chars().next();
    let are_alike = items.len() > 1 && items.iter().all(|item| bullet(item) == bullet(&items[0]));
    let bare: Option<Vec<Line>> = items.iter().map(|item| item.after_bullet()).collect();
    bare.filter(|_| are_alike).unwrap_or_else(|| items.to_vec())
}

fn are_indented_under(front: &Line, back: &[Line]) -> bool {
    back.iter().all(|line| line.indent.len() > front.indent.len() && !asks(line.text))
}

/// Long lines that come at a steady beat, each above a much shorter one, start cards. Empty where there is no such beat.
pub fn by_rhythm<'l, 'a>(lines: &'l [Line<'a>]) -> Vec<&'l [Line<'a>]> {
    const FEWEST_BEATS: usize = 5;
    let width = |at: usize| lines.get(at).map_or(0, |line| line.text.width());
    let starts_card = |at: &usize| {
        width(*at) >= SHORTEST_QUESTION
            && *at + 1 < lines.len()
            && width(at + 1) * 3 <= width(*at) * 2
            && width(at.wrapping_sub(1)) < width(*at)
    };
    let starts = (1..lines.len()).filter(starts_card);
    let edges: Vec<usize> = [0].into_iter().chain(starts).chain([lines.len()]).collect();
    let groups: Vec<&[Line]> = edges.array_windows().map(|[start, end]| &lines[*start..*end]).collect();
    let (size, count) = commonest(groups.iter().map(|group| group.len())).unwrap_or_default();
    // Any list has a few long lines above short ones, so the beat must also cover much of it.
    let is_widespread = count * 5 >= groups.len() * 3 && count * size * 5 >= lines.len() * 2;
    let is_steady = size <= MOST_LINES_A_CARD && count >= FEWEST_BEATS && is_widespread;
    if is_steady && !are_prompts(&groups) { groups } else { Vec::new() }
}

/// Where each line has the next number, each is a card, whatever gaps there are.
fn is_numbered_through(lines: &[Line]) -> bool {
    let value = |line: &Line| line.number_value();
    let steps = lines
        .array_windows()
        .filter(|[one, next]| value(one).is_some_and(|own| value(next) == own.checked_add(1)));
    steps.count() * 10 > lines.len() * 9
}

/// Truths and dares may come in turn, or in twos, as questions and answers do.
fn are_prompts(groups: &[&[Line]]) -> bool {
    let firsts = groups.iter().filter_map(|group| group.first());
    let prompts = firsts.filter(|line| is_command(line.text) || is_personal(line.text)).count();
    let others = groups.iter().flat_map(|group| group.iter().skip(1));
    let dares = others.clone().filter(|line| is_command(line.text)).count();
    prompts * 2 > groups.len() && dares * 2 > others.count()
}

/// How many groups start with a question, and how many have one further on.
fn questions_in(groups: &[&[Line]]) -> (usize, usize) {
    let first = groups.iter().filter(|group| asks(group[0].text)).count();
    (first, groups.iter().filter(|group| group[1..].iter().any(|line| asks(line.text))).count())
}

fn are_regular(groups: &[&[Line]]) -> bool {
    let (size, count) = commonest(groups.iter().map(|group| group.len())).unwrap_or((0, 0));
    let (first, inner) = questions_in(groups);
    // A category may stand above each question.
    let second = groups
        .iter()
        .filter(|group| {
            group.len() > 2 && !asks(group[0].text) && asks(group[1].text) && !asks(group[2].text)
        })
        .count();
    (2..=MOST_LINES_A_CARD).contains(&size)
        && count > 1
        && is_most(count, groups.len())
        && (inner - second) * 5 < groups.len()
        && (is_most(first, groups.len()) || size == 2 || count > 4)
}

/// That is the first line, or the second where each card starts with its category.
fn have_their_only_question_in_one_place(groups: &[&[Line]]) -> bool {
    let (first, inner) = questions_in(groups);
    let second = groups.iter().filter(|group| group.get(1).is_some_and(|line| asks(line.text))).count();
    let tops: FxHashSet<&str> = groups.iter().map(|group| group[0].text).collect();
    (first * 2 > groups.len() && inner * 30 < groups.len())
        || (first == 0 && second * 2 > groups.len() && tops.len() * 2 <= groups.len())
}

/// A question with no question mark is still longer than its answers.
fn start_with_their_longest(groups: &[&[Line]]) -> bool {
    let starts_long = |group: &&&[Line]| group[1..].iter().all(|line| line.text.len() < group[0].text.len());
    let count = groups.iter().filter(starts_long).count();
    count * 10 >= groups.len() * 9 && (groups[0].len() as f64).powf(count as f64) >= LONG_ODDS
}
