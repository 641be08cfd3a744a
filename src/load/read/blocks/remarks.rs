//! Finds the lines of labelled text that would join a card, and may be no part of it.

use std::sync::Arc;

use super::{Block, SHORT_ANSWER, Text, are_labelled};
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::text::asks;
use crate::load::read::answer_key;
use crate::load::read::labels::{Label, Labelled};
use crate::model::parse::choice::letter_place;
use crate::rules::stray_row;

/// A card whose labels are mistyped would be the start of the next one's question, where questions have no label.
pub fn run_together(blocks: &[Block], source: &Arc<Source>) -> Vec<Problem> {
    let questions = || {
        blocks
            .iter()
            .filter(|block| block.is_whole())
            .filter_map(|block| Some((block, block.question.as_ref()?)))
    };
    let has_two = |text: &str| {
        let Some((above, last)) = text.rsplit_once('\n') else { return false };
        // A question in two parts has nothing between them.
        let has_more_between =
            above.rsplit_once('\n').is_some_and(|(_, between)| !between.contains(['?', '？']));
        let asks_twice = above.contains(['?', '？']) && has_more_between && last.contains(['?', '？']);
        asks_twice || above.lines().any(|line| letter_place(line.trim()).is_some())
    };
    let short = questions().filter(|(_, question)| !question.text.contains('\n')).count();
    let are_short = short * 3 > questions().count() * 2;
    let odd =
        questions().filter(|(block, question)| are_short && !block.is_labelled && has_two(&question.text));
    odd.map(|(_, question)| stray_row::two_cards(&source.span(question.range.clone()))).collect()
}

/// It has a line to write on under each question, and no answer there.
pub fn is_worksheet(lines: &[Labelled]) -> bool {
    let is_answer =
        |line: &Labelled| line.label == Label::Answer && !is_blank(line) && !answer_key::is_title(line);
    lines.iter().filter(|line| is_blank(line)).count() > 2
        && lines.iter().filter(|line| is_answer(line)).count() < 2
}

/// `Answer: ______`, or only the line.
pub fn is_blank(line: &Labelled) -> bool {
    let text = line.rest.text;
    matches!(line.label, Label::Answer | Label::None)
        && text.len() > 4
        && text.chars().all(|c| "_.… ".contains(c))
}

/// What may be a remark goes on no card, and so is a `stray-row` error: a paragraph that is no question, or one line under a text that is complete.
/// `has_key` says that the answers stood apart, so that nothing closed each question.
pub fn leave_out_remarks(blocks: &mut Vec<Block>, has_key: bool) {
    let are_labelled = are_labelled(blocks);
    blocks.retain(|block| !block.is_bare() || !block.named.is_empty() || (block.asks() && !are_labelled));
    let count = blocks.len();
    let (mut questions, mut answers) = (Vec::new(), Vec::new());
    for block in blocks {
        let is_one_line = |option: &Text| !option.text.contains('\n');
        match &mut block.options[..] {
            [] if has_key => questions.extend(&mut block.question),
            [others @ .., last] if others.iter().all(is_one_line) && last.is_short() => {
                last.cut_remark(|first| !first.is_lowercase())
            }
            _ => {}
        }
        answers.extend(
            block.answers.last_mut().filter(|answer| block.last == Some(Label::Answer) && answer.is_short()),
        );
    }
    questions.retain(|question| question.text.lines().next().is_some_and(asks));
    for mut texts in [questions, answers] {
        texts.retain(|text| text.text.contains('\n'));
        let is_habit = texts.len() * 2 > count;
        texts.into_iter().filter(|_| !is_habit).for_each(|text| text.cut_remark(char::is_uppercase));
    }
}

impl Text {
    /// Whether its first line is too short to have been wrapped.
    fn is_short(&self) -> bool {
        self.text.lines().next().is_some_and(|first| first.len() < SHORT_ANSWER)
    }

    /// Takes off a second and last line that is not indented, and starts as a remark would.
    fn cut_remark(&mut self, starts_remark: fn(char) -> bool) {
        let Some((own, next)) = self.text.split_once('\n') else { return };
        let is_address = next.starts_with("www.") || next.starts_with("http");
        let is_remark =
            is_address || next.starts_with(|first: char| !first.is_whitespace() && starts_remark(first));
        if is_remark && !next.contains('\n') && !own.ends_with([':', ',', ';']) {
            self.range.end = self.range.start + own.len();
            self.text.truncate(own.len());
        }
    }
}
