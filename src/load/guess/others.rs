//! Accounts for the columns that no field takes. One that may hold part of a card gets no role, and so is an error.

use super::column::Column;
use super::key::{ANSWER_FORMS, KeyFit};
use super::regions::Region;
use super::{TELLING_ROWS, is_most, mapping};
use crate::base::problem::Offer;
use crate::model::column_name::Ordinal;
use crate::model::entry::Form;
use crate::model::manifest::AnswerIs;
use crate::model::reading::{ColumnRole, Part};
use crate::model::slots::{Slot, Slots};
use crate::model::vocabulary::Meaning;
use crate::rules::unknown_column;

/// A column of levels or kinds has no more values than this.
const MOST_LEVELS: usize = 5;

/// Gives the flags that would explain the columns that are left. There are none where they could lose cards.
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
    let mut about = part.others.iter().filter(|(_, role)| *role == ColumnRole::About);
    let second_key = about.find_map(|(at, _)| Some((*at, as_second_key(region, part, region.column(*at))?)));
    if let Some(choice) = part.choice.as_mut().filter(|_| !region.request.goes_by_names()) {
        choice.second_key = second_key;
    }
    // The options of "Would you rather…" belong under it.
    let is_half = |column: &&Column| column.written.is_empty() && column.asks && is_full(region, column);
    let is_option = |column: &&Column| column.name.ordinal.is_some() && column.has_card_text();
    let are_halves = slots.spec.answer_field().is_none()
        && ((left.len() > 1 && left.iter().all(is_option)) || (left.len() == 1 && left.iter().all(is_half)));
    // And a passage belongs above its question.
    let is_passage = |main: usize| matches!(left[..], [only] if only.has_sentences() && is_full(region, only) && !only.has_repeats() && part.of(main) == Some(only.at + 1));
    if let Some(main) = slots.spec.main_field().filter(|main| are_halves || is_passage(*main)) {
        let mut lines: Vec<usize> =
            part.of(main).into_iter().chain(left.iter().map(|column| column.at)).collect();
        lines.sort_unstable();
        return vec![Offer::only(mapping::map_flag(region, slots.spec.field_name(main), &lines))];
    }
    let with_articles =
        left.iter().find_map(|column| Some((column.at, before_its_nouns(part, column, slots)?)));
    if let Some((at, field)) = with_articles {
        return vec![Offer::only(mapping::map_flag(region, slots.spec.field_name(field), &[at, at + 1]))];
    }
    // Questions, or statements with answers beside them, are another table.
    let starts_table = |[first, next]: &[&Column; 2]| {
        first.has_sentences() && first.filled == next.filled && !is_full(region, first)
    };
    let are_answers = |column: &&Column| column.name.ordinal.is_some() && column.name.means(Meaning::Answer);
    // Letters, numbers or verdicts under such a name are a key, so the answers are not what they seem.
    let is_key = |column: &&Column| {
        matches!(column.name.meaning, Some(Meaning::Answer | Meaning::Right))
            && (column.width <= 1 || column.verdicts)
    };
    let answer = slots.spec.answer_field().and_then(|answer| part.of(answer)).map(|at| region.column(at));
    // A number beside a list of answers may say which of them is right.
    if let ([key], Some(list)) = (&left[..], answer.filter(|_| part.choice.is_none()))
        && key.numbers
        && region
            .sample()
            .iter()
            .filter_map(|row| row.cell(list.at))
            .all(|cell| matches!(cell.form, Form::List(_)))
    {
        let flags = [
            mapping::map_flag(region, "answer", &[key.at]),
            mapping::map_flag(region, "options", &[list.at]),
        ];
        return vec![Offer::only(flags.concat())];
    }
    // `hint1` to `hint4` are one list, so a guess that takes only the first is wrong.
    let is_rest_of_series = |column: &&Column| {
        column.name.ordinal.is_some()
            && answer
                .is_some_and(|answer| answer.name.ordinal.is_some() && answer.name.stem == column.name.stem)
    };
    // Beside texts that nothing names as prompts, it may be their answers.
    let may_be_answers = |column: &&Column| {
        slots.spec.answer_field().is_none()
            && region.header_at.is_none()
            && column.distinct > 1
            && likely_field(region, part, column, slots).is_none()
    };
    // Next to the answers and like them, it may be wrong answers or other right ones.
    let is_like_answers = |column: &&Column| {
        answer.is_some_and(|answer| {
            column.written.is_empty()
                && column.at == answer.at + 1
                && column.is_of_a_kind(answer)
                && !column.has_sentences()
                && part.choice.is_none()
                && region.columns.iter().any(|column| column.asks)
        })
    };
    // One text may be a note, and a second a remark. More are parts of the cards.
    let is_unnamed_text = |column: &&&Column| {
        let is_varied = column.has_card_text() || column.distinct > MOST_LEVELS;
        column.written.is_empty() && is_varied && !column.numbers && is_full(region, column)
    };
    let follow_answers = answer.is_some_and(|answer| {
        let is_alike = |column: &Column| column.is_like(answer) && column.has_card_text() && !column.asks;
        let is_named_alike = |column: &Column| column.written.is_empty() || are_answers(&column);
        left.iter()
            .zip(answer.at + 1..)
            .all(|(column, at)| column.at == at && is_alike(column) && is_named_alike(column))
    });
    if follow_answers && left.len() > 1 && part.choice.is_none() {
        return further_answers(region, &left);
    }
    if left.iter().any(|column| column.asks && column.filled > 1)
        || left.iter().filter(is_unnamed_text).count() > 2
        || left.iter().any(is_like_answers)
        || left.iter().filter(|column| is_lettered(column) && part.choice.is_none()).count() > 2
        || left.iter().any(may_be_answers)
        || left.iter().any(|column| tells_prompts_apart(region, part, column, slots))
        || left.array_windows().any(starts_table)
        || left.iter().any(are_answers)
        || (part.choice.is_none() && left.iter().any(is_key))
        || left.iter().any(is_rest_of_series)
    {
        return Vec::new();
    }
    let (mut flags, mut used) = (Vec::new(), Vec::new());
    for column in &left {
        match likely_field(region, part, column, slots).filter(|field| !used.contains(field)) {
            // The game's writer has asked for guesses.
            Some(field)
                if region.request.options.guess
                    && column.written.is_empty()
                    && (column.is_grouping() || column.has_sentences()) =>
            {
                part.of_slots[slots.index(field)] = vec![column.at];
            }
            Some(field) => {
                used.push(field);
                flags.extend(mapping::map_flag(region, slots.name(field), &[column.at]));
            }
            None => flags.extend(["--ignore".to_owned(), mapping::spelt(region, &[column.at])]),
        }
    }
    Vec::from_iter((!flags.is_empty()).then(|| Offer::only(flags)))
}

fn further_answers(region: &Region, left: &[&Column]) -> Vec<Offer> {
    let columns: Vec<usize> = left.iter().map(|column| column.at).collect();
    let offer = |label: &str, field: &str| Offer::new(label, mapping::map_flag(region, field, &columns));
    vec![
        offer("they are wrong answers to choose from", "options"),
        offer("they are other right answers", "accept"),
        Offer::new("they are no part of the cards", ["--ignore", &mapping::spelt(region, &columns)]),
    ]
}

/// The field in the next column, if this one holds the articles that are learnt with its words.
fn before_its_nouns(part: &Part, column: &Column, slots: &Slots) -> Option<usize> {
    let mut sides = [slots.spec.main_field(), slots.spec.answer_field()].into_iter().flatten();
    let field = sides.find(|field| part.of(*field) == Some(column.at + 1));
    field.filter(|_| column.distinct > 1 && column.articles)
}

/// Such as `A_fr`, which may hold options.
fn is_lettered(column: &Column) -> bool {
    matches!(column.name.ordinal, Some(Ordinal::Letter(_))) && column.has_card_text()
}

fn is_full(region: &Region, column: &Column) -> bool {
    is_most(column.filled, region.sample().len())
}

fn stands_before_cards(part: &Part, column: &Column) -> bool {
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
        _ if !is_source && before_its_nouns(part, column, slots).is_some() => true,
        _ if unknown_column::meant_field(column.written, part, slots).is_some() => true,
        // Whatever its name, it asks where the cards do not.
        Some(Meaning::About | Meaning::Category) if !is_source && column.asks && is_full(region, column) => {
            let main = slots.spec.main_field().and_then(|main| part.of(main));
            main.is_some_and(|main| !region.column(main).asks && region.column(main).has_repeats())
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
        // Beside a list of words, another list may be more of them.
        None if slots.spec.answer_field().is_none() && region.may_be_lists(true) && !column.has_repeats() => {
            true
        }
        _ => continues_series || column.asks,
    }
}

/// A key may be given twice, as a letter and in full. This gives the form of the second.
fn as_second_key(region: &Region, part: &Part, column: &Column) -> Option<AnswerIs> {
    let is_named = matches!(column.name.meaning, Some(Meaning::Answer | Meaning::Right | Meaning::Option));
    let choice = part.choice.as_ref().filter(|_| is_named && column.name.ordinal.is_none())?;
    let fit = KeyFit::run(region, region.sample(), column.at, choice);
    is_most(fit.fits[fit.best()], fit.rows).then(|| ANSWER_FORMS[fit.best()])
}

/// Prompts that come again and again, with other words beside them, may be questions with several answers.
fn tells_prompts_apart(region: &Region, part: &Part, column: &Column, slots: &Slots) -> bool {
    let main = slots.spec.main_field().and_then(|main| part.of(main)).map(|at| region.column(at));
    let follows_repeats = main.is_some_and(|main| main.has_repeats() && main.at + 1 == column.at);
    slots.spec.answer_field().is_none() && follows_repeats && !column.numbers && column.distinct > MOST_LEVELS
}

fn likely_field(region: &Region, part: &Part, column: &Column, slots: &Slots) -> Option<Slot> {
    let meant = unknown_column::meant_field(column.written, part, slots);
    // A small file has too few rows to show a grouping, but a note does not stand before its question.
    let leads_with_repeats =
        column.distinct < column.filled && !column.has_sentences() && stands_before_cards(part, column);
    let main = slots.spec.main_field().and_then(|main| part.of(main)).map(|at| region.column(at));
    let is_grouping = column.is_grouping() || leads_with_repeats;
    let is_scribble = !is_full(region, column) && (column.written.is_empty() || !column.has_sentences());
    let name = match meant {
        Some(name) => name,
        None if is_scribble || column.numbers || column.verdicts => return None,
        None if main.is_some_and(|main| region.repeats(column, main)) => return None,
        None if is_grouping && column.distinct > 1 && column.width > 2 => "category",
        // On a prompt, a note is on the front, where it could be the answer.
        None if column.has_card_text()
            && column.name.meaning.is_none()
            && slots.spec.answer_field().is_some() =>
        {
            "note"
        }
        None => return None,
    };
    slots.named(name).filter(|slot| part.of(slots.index(*slot)).is_none())
}
