//! Takes out of a labelled question what has no label of its own: its options, or the right letter.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::blocks::{Block, Text};
use super::line_groups::{joined, without_bullets};
use super::lines::Line;
use crate::base::text::asks;
use crate::load::guess::is_most;
use crate::model::parse::choice::key_place;

/// So many of a question's brackets are looked into.
const MOST_BRACKETS: usize = 20;

/// The lines between a question and its answer are options, when nearly every answer points to one of them.
pub fn find_unlettered_options(blocks: &mut [Block], text: &str) {
    let parted = |block: &Block| {
        let ([answer], range) = (&block.answers[..], block.question.as_ref()?.range.clone()) else {
            return None;
        };
        let in_file = |line: Line| Line {
            start: line.start + range.start,
            ..Line::of(&text[range.clone()][line.range()])
        };
        let lines: Vec<Line> = Line::all(&text[range.clone()]).map(in_file).collect();
        // A question may take several lines, where one empty line sets its options off.
        let mut gaps =
            Line::all(&text[range.clone()]).enumerate().skip(1).filter(|(_, line)| line.follows_gap);
        let first_item = gaps.next().filter(|_| gaps.next().is_none()).map_or(1, |(at, _)| at);
        let items = lines.get(first_item..).filter(|items| items.len() > 1 && block.options.is_empty())?;
        let question = joined(text, &lines[..first_item]);
        let items = without_bullets(items);
        let place = key_place(&answer.text);
        let is_pointed_to = items.iter().any(|item| item.text == answer.text)
            || (asks(question.text) && place.is_some_and(|place| place < items.len()));
        is_pointed_to.then(|| (Text::of(question), items.into_iter().map(Text::of).collect::<Vec<_>>()))
    };
    let found: Vec<_> = blocks.iter().map(parted).collect();
    if blocks.len() > 2 && is_most(found.iter().flatten().count(), blocks.len()) {
        for (block, (question, options)) in
            blocks.iter_mut().zip(found).filter_map(|(block, own)| Some((block, own?)))
        {
            (block.question, block.options) = (Some(question), options);
        }
    }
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
