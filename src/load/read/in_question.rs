//! Takes out of a labelled question what has no label of its own: its options, or the right letter.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::blocks::{Block, Text};
use super::line_groups::{joined, without_bullets};
use super::lines::Line;
use crate::base::text::asks;
use crate::load::guess::is_most;
use crate::model::parse::choice::key_place;
use crate::model::table::commonest;

/// So many of a question's brackets are looked into.
const MOST_BRACKETS: usize = 20;

/// The lines between a question and its answer are options, when nearly every answer points to one of them.
/// Gives the cards in which it is unclear where the options start. Their question is their first line.
pub fn find_unlettered_options(blocks: &mut [Block], text: &str) -> Vec<Range<usize>> {
    let cards: Vec<Vec<Line>> = blocks.iter().map(|block| lines_above_answer(block, text)).collect();
    let starts: Vec<usize> = cards.iter().map(|lines| first_option(lines)).collect();
    let counts = cards.iter().zip(&starts).map(|(lines, start)| lines.len().saturating_sub(*start));
    let (usual, _) = commonest(counts).unwrap_or_default();
    let (mut found, mut unclear) = (Vec::new(), Vec::new());
    for (at, (lines, start)) in cards.iter().zip(starts).enumerate() {
        let is_unclear = may_start_elsewhere(lines, start, usual);
        let start = if is_unclear { 1 } else { start };
        let Some(items) = lines.get(start..).filter(|items| items.len() > 1) else { continue };
        let (question, items) = (joined(text, &lines[..start]), without_bullets(items));
        let answer = &blocks[at].answers[0].text;
        let has_question = lines[..start].iter().any(|line| asks(line.text));
        let is_pointed_to = items.iter().any(|item| item.text == answer)
            || (has_question && key_place(answer).is_some_and(|place| place < items.len()));
        if is_pointed_to {
            found.push((at, question, items));
        }
        if is_unclear {
            unclear.push(joined(text, lines).range());
        }
    }
    if blocks.len() <= 2 || !is_most(found.len(), blocks.len()) {
        return Vec::new();
    }
    for (at, question, items) in found {
        blocks[at].question = Some(Text::of(question));
        blocks[at].options = items.into_iter().map(Text::of).collect();
    }
    unclear
}

/// Empty unless the card has one answer, and no options yet.
fn lines_above_answer<'a>(block: &Block, text: &'a str) -> Vec<Line<'a>> {
    let (Some(question), [], [_]) = (&block.question, &block.options[..], &block.answers[..]) else {
        return Vec::new();
    };
    let in_file = |line: Line<'a>| Line { start: line.start + question.range.start, ..line };
    Line::all(&text[question.range.clone()]).map(in_file).collect()
}

/// A question ends at its card's only empty line, or else with the only line that asks, or else with its first line.
fn first_option(lines: &[Line]) -> usize {
    let only = |test: &dyn Fn(usize) -> bool| {
        let mut places = (1..lines.len()).filter(|at| test(*at));
        places.next().filter(|at| places.next().is_none() && at + 1 < lines.len())
    };
    only(&|at| lines[at].follows_gap).or_else(|| only(&|at| asks(lines[at - 1].text))).unwrap_or(1)
}

/// Whether the question could as well end at another line, and leave as many options as most cards have.
fn may_start_elsewhere(lines: &[Line], start: usize, usual: usize) -> bool {
    let other = lines.len().saturating_sub(usual);
    if usual < 2 || other == 0 || other == start {
        return false;
    }
    let may_end_question = |line: &Line| asks(line.text) || line.text.ends_with(['.', '!', ':', '。']);
    let is_set_off = lines[start].follows_gap && may_end_question(&lines[start - 1]);
    !is_set_off
        && (other == 1
            || (may_end_question(&lines[other - 1]) && !lines[other..].iter().any(may_end_question)))
}

/// The right letter may stand in brackets in the question, which then has a gap there.
pub fn find_keys_in_questions(blocks: &mut [Block]) {
    let key = |block: &Block| {
        let text = &block.question.as_ref().filter(|_| block.answers.is_empty())?.text;
        let is_option = |c: char| c.is_ascii_uppercase() && usize::from(c as u8 - b'A') < block.options.len();
        let mut keys = text.match_indices(['(', '（']).take(MOST_BRACKETS).filter_map(|(at, open)| {
            let start = at + open.len();
            let inner = &text[start..start + text[start..].find([')', '）'])?];
            (!inner.trim().is_empty() && inner.trim().chars().all(is_option))
                .then_some(start..start + inner.len())
        });
        keys.next().filter(|_| keys.next().is_none())
    };
    let keys: Vec<Option<Range<usize>>> = blocks.iter().map(key).collect();
    let letters = blocks
        .iter()
        .zip(&keys)
        .filter_map(|(block, key)| Some(block.question.as_ref()?.text[key.clone()?].trim()));
    // The same letter on every card names something, such as a paper.
    if letters.collect::<FxHashSet<_>>().len() < 2 || !is_most(keys.iter().flatten().count(), blocks.len()) {
        return;
    }
    for (block, key) in blocks.iter_mut().zip(keys) {
        let (Some(question), Some(key)) = (&mut block.question, key) else { continue };
        block
            .answers
            .push(Text { text: question.text[key.clone()].trim().to_owned(), range: question.range.clone() });
        question.text.replace_range(key, " ");
    }
}
