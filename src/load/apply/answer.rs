//! Makes a card's answer one text, with any further right answers in `accept` and the options in their list.

use sha2::{Digest, Sha256};

use super::options::{RowOptions, is_barred};
use crate::base::problem::Problem;
use crate::model::entry::{Entry, Form, Record};
use crate::model::manifest::{AnswerIs, DeckSpec};
use crate::model::parse::choice::{Reference, letter_place, reference_in};
use crate::model::parse::tick::Tick;
use crate::model::parse::{truth, words};
use crate::model::reading::{Choice, Key, Part};
use crate::model::table::{Row, Table};
use crate::model::value::FieldType;
use crate::rules::{invalid_choice, missing_options, split_value, syntax, unread_picture};

/// A multiple-choice card's parts, as they are printed.
#[derive(Default)]
struct Resolved {
    options: Vec<Entry>,
    right: Vec<Entry>,
    reason: Option<Entry>,
}

/// `field` is the answer's.
pub fn settle(table: &Table, row: &Row, part: &Part, spec: &DeckSpec, field: usize, record: &mut Record) {
    let is_one_text = |entry: &Entry| !matches!(entry.form, Form::List(_)) && !entry.text.trim().is_empty();
    if part.choice.is_none() && record.entries[field].as_ref().is_some_and(is_one_text) {
        return;
    }
    let written = record.entries[field].clone().filter(|entry| !entry.text.trim().is_empty());
    let mut right: Vec<Entry> = match &written {
        Some(Entry { form: Form::List(items), .. }) if spec.fields[field].kind != FieldType::NumberRange => {
            items.to_vec()
        }
        _ => written.iter().cloned().collect(),
    };
    if let Some(choice) = &part.choice {
        let options = RowOptions::of(table, row, choice);
        let question =
            spec.main_field().and_then(|main| record.entries[main].as_ref()).map_or("", |entry| &entry.text);
        let mut resolved = match resolve(&options, choice, written.as_ref(), right, question) {
            Ok(resolved) => resolved,
            Err(problem) => {
                record.entries[field] = None;
                return record.spoil(problem);
            }
        };
        // An open question may have its answer as its only option, which the front would give away.
        if resolved.options.len() == 1 && !resolved.right.is_empty() {
            resolved.options.clear();
        }
        record.problems.extend(other_key(table, row, &options, choice, &resolved.right));
        record.problems.extend(doubt_about(&options, choice, written.as_ref()));
        if let Some(list) = spec.options_field() {
            let empty = record.entries[list].as_ref().map(|entry| entry.derived(""));
            record.entries[list] = Entry::list(resolved.options).or(empty);
        }
        if let Some((note, reason)) = spec.fields.get_index_of("note").zip(resolved.reason) {
            let own = record.entries[note].take().filter(|own| !own.text.trim().is_empty());
            record.entries[note] =
                Some(own.map_or(reason.clone(), |own| own.derived(format!("{}\n{}", reason.text, own.text))));
        }
        right = resolved.right;
    }
    let accept =
        spec.fields.get_index_of("accept").filter(|accept| spec.fields[*accept].kind == FieldType::List);
    match (right.len(), accept) {
        (0, _) => record.entries[field] = record.entries[field].as_ref().map(|entry| entry.derived("")),
        (1, _) => record.entries[field] = right.pop(),
        (_, Some(accept)) => {
            record.entries[field] = Some(right.remove(0));
            if let Some(own) = record.entries[accept].take() {
                right.extend(own.items());
            }
            record.entries[accept] = Entry::list(right);
        }
        // With nowhere for the others to go, typing reports the list.
        (_, None) => {
            let as_written = written.filter(|entry| matches!(entry.form, Form::List(_)));
            record.entries[field] = as_written.or_else(|| Entry::list(right));
        }
    }
}

/// `right` are the answers as `written`.
fn resolve(
    row: &RowOptions,
    choice: &Choice,
    written: Option<&Entry>,
    right: Vec<Entry>,
    question: &str,
) -> Result<Resolved, Problem> {
    let mut options: Vec<Entry> = row.places.iter().flatten().cloned().collect();
    if let Some(picture) = options.iter().find(|option| matches!(option.form, Form::Picture(_))) {
        return Err(unread_picture::in_text(&picture.span));
    }
    if let Some(option) = row.mislabelled.and_then(|place| row.places[place].as_ref()) {
        return Err(syntax::in_option_label(&option.span));
    }
    let at_places = |places: &[usize]| {
        places.iter().filter_map(|place| row.places.get(*place)?.as_ref()).map(Entry::copied).collect()
    };
    match (&choice.key, written) {
        // An open question has its answer where the others have their first option.
        (Key::Ticked, _) if options.len() == 1 => Ok(Resolved { right: options, ..Resolved::default() }),
        (Key::Ticked | Key::Flags(_), _) => {
            Ok(Resolved { options, right: at_places(&row.ticked), reason: None })
        }
        (_, None) => Ok(Resolved { options, right, reason: None }),
        (_, Some(_)) if options.is_empty() => Ok(Resolved { options, right, reason: None }),
        (Key::Joins, Some(_)) => {
            options.retain(|wrong| right.iter().all(|answer| answer.text.trim() != wrong.text.trim()));
            Ok(Resolved { options: mixed(options, &right, question), right, reason: None })
        }
        (Key::Points(reading), Some(written)) => {
            // Among letters or numbers, a few answers may be spelt out, as `True` and `DC` are.
            let typed = written.text.trim();
            let may_be_text =
                typed.chars().count() > 1 && (*reading == AnswerIs::Letter || !is_one_number(typed));
            let spelt_out = || row.pointed_to(written, AnswerIs::Text).filter(|_| may_be_text);
            let is_an_option = options.iter().any(|option| option.text.trim() == typed);
            let by_place = || row.pointed_to(written, *reading);
            let Some(pointed) = spelt_out().filter(|_| is_an_option).or_else(by_place).or_else(spelt_out)
            else {
                let texts: Vec<&str> = options.iter().map(|entry| entry.text.trim()).collect();
                return Err(invalid_choice::not_an_option(written, *reading, &texts));
            };
            if pointed.places.len() == options.len() && options.len() > 2 && !pointed.places.is_sorted() {
                return Err(invalid_choice::an_order(written));
            }
            // A second colour may mark a wrong option that someone chose.
            let is_also_coloured = matches!(choice.tick, Some(Tick::Style(_)))
                && pointed.places.iter().all(|place| row.ticked.contains(place));
            if !row.ticked.is_empty() && row.ticked != pointed.places && !is_also_coloured {
                return Err(invalid_choice::not_the_ticked(written));
            }
            let at_answer_cell = |option: Entry| {
                if option.is_number() { option } else { Entry { span: written.span.clone(), ..option } }
            };
            let options_meant: Vec<Entry> = at_places(&pointed.places);
            let mut right: Vec<Entry> = options_meant.into_iter().map(at_answer_cell).collect();
            // Typed in full, it is a value of its own, which `--fix` must keep in step with its option.
            let is_typed = *reading == AnswerIs::Text && !matches!(written.form, Form::List(_));
            if is_typed && right.len() == 1 && right[0].text.trim() == written.text.trim() {
                right[0] = written.clone();
            }
            // A right answer in a column of its own mostly has the first label, which would give it away.
            if choice.labelled_answer.is_some() && options.iter().all(|own| reference_in(&own.text).is_none())
            {
                options.retain(|own| right.iter().all(|answer| answer.text != own.text));
                options = mixed(options, &right, question);
            }
            Ok(Resolved { options, right, reason: pointed.reason.map(|reason| written.derived(reason)) })
        }
    }
}

/// Among numbers that point to options, even `12` is likelier a slip than an option's text.
fn is_one_number(text: &str) -> bool {
    text.trim_end_matches(".0").parse::<u32>().is_ok()
}

/// A second key that points to another option than the first does.
fn other_key(
    table: &Table,
    row: &Row,
    options: &RowOptions,
    choice: &Choice,
    right: &[Entry],
) -> Option<Problem> {
    let (column, form) = choice.second_key?;
    let second = table.first_entry(row, &[column])?;
    let meant = options.places[*options.pointed_to(&second, form)?.places.first()?].as_ref()?;
    let differs = right.iter().all(|answer| answer.text.trim() != meant.text.trim());
    right
        .first()
        .filter(|_| differs)
        .map(|first| invalid_choice::not_the_other_key(&second, &meant.text, first))
}

/// An error that may be a false alarm, since the row can be read as it stands.
fn doubt_about(row: &RowOptions, choice: &Choice, written: Option<&Entry>) -> Option<Problem> {
    let first = row.places.iter().flatten().next();
    if let (Some(first), Some(usual)) = (first, choice.usual_options) {
        if row.count() > usual && choice.divider.is_in_prose() && !is_barred(first.span.text(), choice) {
            return Some(split_value::among_options(&first.span, row.count(), usual));
        }
        if row.count() == 1 && first.text.contains([',', ';']) {
            return Some(split_value::undivided_options(&first.span));
        }
    }
    let answer = written.filter(|_| first.is_none())?;
    let is_place = match choice.answer_is()? {
        AnswerIs::Text => false,
        AnswerIs::Letter => letter_place(answer.text.trim()).is_some(),
        AnswerIs::Number | AnswerIs::Index => {
            answer.text.trim().parse().is_ok_and(|number: usize| number <= choice.columns.len().max(2))
        }
    };
    is_place.then(|| missing_options::only_a_place(&answer.text, &answer.span))
}

/// The right answers among the wrong ones, in the same order every time, however the wrong ones were listed.
fn mixed(mut wrong: Vec<Entry>, right: &[Entry], question: &str) -> Vec<Entry> {
    let right = right.iter().map(Entry::copied);
    // "A and B" holds only in the order that its writer saw.
    if right.clone().any(|answer| reference_in(&answer.text).is_some()) {
        wrong.extend(right);
        wrong.sort_by_key(|option| reference_in(&option.text).is_some());
        return wrong;
    }
    let mut options: Vec<Entry> = right.chain(wrong).collect();
    if options.iter().any(|option| reference_in(&option.text) == Some(Reference::ByLetter)) {
        return options;
    }
    let question = words::plain(question);
    options.sort_by_cached_key(|option| {
        // True comes before false, so that the order gives nothing away.
        let verdict = truth::pair_of(option.text.trim()).map(|(_, is_true)| !is_true);
        let hash = Sha256::digest(format!("{question}\0{}", option.text.trim())).to_vec();
        (reference_in(&option.text).is_some(), verdict, hash)
    });
    options
}
