//! Accounts for the columns that no field takes. One that may hold part of a card gets no role, and so is an error.

use super::column::{Column, row_number};
use super::key::KeyFit;
use super::regions::Region;
use super::{TELLING_ROWS, is_most, leftovers, mapping};
use crate::base::problem::Offer;
use crate::base::text::folded;
use crate::model::column_name::{Ordinal, is_private_name};
use crate::model::manifest::AnswerIs;
use crate::model::reading::{ColumnRole, Part};
use crate::model::slots::Slots;
use crate::model::vocabulary::Meaning;
use crate::rules::unknown_column;

/// A column of levels or kinds has no more values than this.
pub const MOST_LEVELS: usize = 5;

/// Gives the flags that would explain the columns that are left.
pub fn account_for(region: &Region, part: &mut Part, slots: &Slots) -> Vec<Offer> {
    let mut left: Vec<&Column> = Vec::new();
    for column in region.columns.iter().filter(|column| column.is_used) {
        if !part.takes(column.at) {
            match role(region, part, column, slots) {
                Some(role) => part.others.push((column.at, role)),
                None => left.push(column),
            }
        }
    }
    // Headings often stand among the rows' numbers, even where those are ignored.
    let has_numbers = |column: &Column| {
        region.cells(column.at).filter(|cell| row_number(&cell.text).is_some()).count() * 2 >= column.filled
    };
    let is_private = |column: &&Column| {
        column.is_used && !part.takes(column.at) && region.is_private(column) && !has_numbers(column)
    };
    part.private = region.columns.iter().filter(is_private).map(|column| column.at).collect();
    let mut about = part.others.iter().filter(|(_, role)| *role == ColumnRole::About);
    let second_key = about.find_map(|(at, _)| Some((*at, as_second_key(region, part, region.column(*at))?)));
    if let Some(choice) = part.choice.as_mut().filter(|_| !region.request.goes_by_names()) {
        choice.second_key = second_key;
    }
    leftovers::offers(region, part, left, slots)
}

/// The field in the next column, if this one holds the articles that are learnt with its words.
pub fn before_its_nouns(part: &Part, column: &Column, slots: &Slots) -> Option<usize> {
    let mut sides = [slots.spec.main_field(), slots.spec.answer_field()].into_iter().flatten();
    let field = sides.find(|field| part.of(*field) == Some(column.at + 1));
    field.filter(|_| column.distinct > 1 && column.articles)
}

/// It follows the options and has the next letter, whatever else its name says.
pub fn is_next_option(region: &Region, part: &Part, column: &Column) -> bool {
    let last = part.choice.as_ref().and_then(|choice| choice.columns.last()).map(|at| region.column(*at));
    last.is_some_and(|last| match (last.name.ordinal, column.name.ordinal) {
        (Some(Ordinal::Letter(own)), Some(Ordinal::Letter(next))) => {
            last.at + 1 == column.at && own + 1 == next
        }
        _ => false,
    })
}

/// Such as `A_fr`, which may hold options.
pub fn is_lettered(column: &Column) -> bool {
    matches!(column.name.ordinal, Some(Ordinal::Letter(_))) && column.has_card_text()
}

pub fn is_full(region: &Region, column: &Column) -> bool {
    is_most(column.filled, region.sample().len())
}

pub fn stands_before_cards(part: &Part, column: &Column) -> bool {
    part.of_slots.iter().flatten().all(|taken| column.at < *taken)
}

fn role(region: &Region, part: &Part, column: &Column, slots: &Slots) -> Option<ColumnRole> {
    let extra = &region.request.options.extra;
    let closed = mapping::closed_role(region, column, slots);
    if closed != Some(ColumnRole::Ignored) && mapping::is_among(region, column, extra) {
        return Some(ColumnRole::Extra);
    }
    let is_before_cards = stands_before_cards(part, column);
    let may_be_ids = column.numbers
        && (column.filled == 1 || column.numbers_rounds || slots.spec.answer_field().is_some());
    let counts_rows = (column.counts_rows
        && (is_before_cards || column.filled > TELLING_ROWS || column.name.means(Meaning::Number)))
        || (may_be_ids && is_before_cards && column.written.is_empty());
    let role = match closed {
        Some(closed) => return Some(closed),
        None if counts_rows => ColumnRole::RowNumbers,
        None if column.written.is_empty() || may_be_part_of_cards(region, part, column, slots) => {
            return None;
        }
        None => ColumnRole::About,
    };
    Some(if extra.iter().any(|wanted| wanted.is_all()) { ColumnRole::Extra } else { role })
}

/// Whether a column with a name is anything but plainly about the cards.
fn may_be_part_of_cards(region: &Region, part: &Part, column: &Column, slots: &Slots) -> bool {
    let is_source = region.request.goes_by_names();
    let shares_stem = |taken: &usize| region.column(*taken).name.stem == column.name.stem;
    let continues_series = column.name.ordinal.is_some()
        && (part.of_slots.iter().flatten().any(shares_stem) || (!is_source && column.name.stem.is_empty()));
    match column.name.meaning {
        _ if !is_source && is_private_name(column.written) => false,
        _ if !is_source && is_next_option(region, part, column) => true,
        _ if !is_source && before_its_nouns(part, column, slots).is_some() => true,
        _ if !is_source && corrects_answers(region, part, column, slots) => true,
        _ if unknown_column::meant_field(column.written, part, slots).is_some() => true,
        // Beside prompts, other texts may be their titles, their answers, or more of them.
        None | Some(Meaning::Filler)
            if !is_source
                && slots.spec.answer_field().is_none()
                && is_other_text(region, part, column, slots) =>
        {
            true
        }
        // Whatever its name, it asks where the cards do not.
        Some(Meaning::About | Meaning::Category) if !is_source && column.asks && is_full(region, column) => {
            region.main_column(part, slots).is_some_and(|main| !main.asks && main.has_repeats())
        }
        Some(
            Meaning::About
            | Meaning::Private
            | Meaning::Note
            | Meaning::Picture
            | Meaning::Category
            | Meaning::Number,
        ) => false,
        _ if is_source => continues_series,
        _ if as_second_key(region, part, column).is_some() => false,
        _ if is_lettered(column) && part.choice.is_none() => true,
        None if tells_prompts_apart(region, part, column, slots) => true,
        Some(Meaning::Answer | Meaning::Right | Meaning::Wrong | Meaning::Option | Meaning::Forbidden) => {
            !region.is_tally(column)
        }
        Some(Meaning::Question | Meaning::Prompt) => column.has_card_text() && !column.numbers,
        // Under a name that we do not know, sentences may be a passage that the question is about.
        None if column.has_sentences() && !column.has_repeats() => true,
        _ => continues_series || column.asks,
    }
}

/// It repeats most of a quiz's answers and differs in some, as a mark scheme beside a pupil's answers does.
pub fn corrects_answers(region: &Region, part: &Part, column: &Column, slots: &Slots) -> bool {
    let is_quiz = part.choice.is_none() && region.main_column(part, slots).is_some_and(|main| main.asks);
    let answer = slots.spec.answer_field().and_then(|answer| part.of(answer));
    let Some(answer) = answer.filter(|_| is_quiz && column.has_card_text()) else {
        return false;
    };
    let cells = region.sample().iter().filter_map(|row| row.cell(answer).zip(row.cell(column.at)));
    let same = cells.clone().filter(|(one, own)| folded(&one.text) == folded(&own.text)).count();
    same >= TELLING_ROWS && (1..same).contains(&(cells.count() - same))
}

fn is_other_text(region: &Region, part: &Part, column: &Column, slots: &Slots) -> bool {
    let main = region.main_column(part, slots);
    let is_text = column.has_card_text() && !column.has_repeats() && !column.numbers;
    (is_text && (region.may_be_lists(true) || (is_full(region, column) && region.table.origin.is_grid())))
        || main.is_some_and(|main| {
            main.asks && !main.is_personal && main.at + 1 == column.at && column.has_card_text()
        })
}

/// A key may be given twice, as a letter and in full. This gives the form of the second.
fn as_second_key(region: &Region, part: &Part, column: &Column) -> Option<AnswerIs> {
    let is_named = matches!(column.name.meaning, Some(Meaning::Answer | Meaning::Right | Meaning::Option));
    let choice = part.choice.as_ref().filter(|_| is_named && column.name.ordinal.is_none())?;
    let fit = KeyFit::run(region, region.sample(), column.at, choice);
    is_most(fit.hits(), fit.rows).then(|| fit.form())
}

/// Prompts that come again and again, with other words beside them, may be questions with several answers.
pub fn tells_prompts_apart(region: &Region, part: &Part, column: &Column, slots: &Slots) -> bool {
    let main = region.main_column(part, slots);
    let follows_repeats = main.is_some_and(|main| main.has_repeats() && main.at + 1 == column.at);
    slots.spec.answer_field().is_none() && follows_repeats && !column.numbers && column.distinct > MOST_LEVELS
}
