//! The cards of a table whose shape is known.

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::column::{is_number, row_number};
use super::key::{RowOptions, answers_in, without_label};
use super::name::Name;
use super::{ROWS_A_TASK, Request};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::nearest;
use crate::model::entry::{Entry, Form, Record};
use crate::model::manifest::AnswerIs;
use crate::model::parse::{truth, words};
use crate::model::slots::Slots;
use crate::model::table::{Choice, Columns, Origin, Row, Syntax, Table, TableCell};
use crate::model::value::FieldType;
use crate::rules::{
    invalid_choice, ragged_row, split_value, stray_row, too_large, unclosed_quote, unknown_field,
    unread_picture,
};

/// Stands for the question in a picture round that has none.
const UNSPOKEN_QUESTION: &str = "?";

struct Cutter<'a> {
    table: &'a Table,
    columns: &'a Columns,
    slots: &'a Slots<'a>,
    /// Columns whose keys are misspelt fields.
    mistaken: Vec<(usize, &'a str)>,
}

/// The cards among `rows`, which are some or all of the table's, and the faults of the rows around them.
pub fn records(
    table: &Table,
    rows: std::ops::Range<usize>,
    columns: &Columns,
    slots: &Slots,
    request: &Request,
) -> (Vec<Record>, Vec<Diagnostic>) {
    let header = columns.header.map(|at| &table.rows[at]);
    let names =
        columns.extra.iter().filter_map(|(column, _)| Some((*column, header?.cell(*column)?.text.as_str())));
    let mistaken = names.filter(|(_, name)| is_mistaken_key(table, request, slots, name)).collect();
    let cutter = Cutter { table, columns, slots, mistaken };
    let splits = split_value::Check::new(table, columns, slots);
    let (mut cards, mut strays) = (Vec::new(), stray_row::check(table, columns, slots));
    for at in rows {
        let row = &table.rows[at];
        match header.and_then(|header| stray_row::repeated_header(table, row, header, slots)) {
            Some(repeat) => strays.extend(repeat.err()),
            None => cards.extend((!cutter.is_unfilled_form_row(row)).then_some(at)),
        }
    }
    let record = |at: usize| {
        let row = &table.rows[at];
        let mut record = cutter.record(row, table.heading_of(at), &splits);
        record.faults.extend(splits.row(row).filter(|_| !record.garbled));
        record
    };
    (cards.into_par_iter().with_min_len(ROWS_A_TASK).map(record).collect(), strays)
}

/// Whether a key that no field takes is an error on each card that has it, and not just more about the card.
pub fn is_mistaken_key(table: &Table, request: &Request, slots: &Slots, key: &str) -> bool {
    let is_slip = || {
        let long_names = slots.all().map(|slot| slots.name(slot)).filter(|name| name.len() > 4);
        Name::of(key).meaning.is_none()
            && Name::of(key).ordinal.is_none()
            && nearest(key, long_names).is_some()
    };
    request.is_strict(table) || (matches!(table.origin, Origin::Keyed(_)) && is_slip())
}

impl Cutter<'_> {
    /// A form has its rows numbered, and perhaps a time limit filled in, before there are cards in them.
    fn is_unfilled_form_row(&self, row: &Row) -> bool {
        let is_required = |column: usize| {
            self.slots.required().any(|slot| self.columns.of_slots[self.slots.index(slot)].contains(&column))
        };
        let is_option = |column: usize| {
            self.columns.choice.as_ref().is_some_and(|choice| choice.columns.contains(&column))
        };
        let is_furniture = |TableCell { column, text, form, .. }: &TableCell| {
            let column = *column;
            (is_number(text) || row_number(text).is_some() || matches!(form, Form::Picture(_)))
                && column < self.columns.width
                && !is_required(column)
                && !is_option(column)
        };
        self.table.origin != Origin::Keyed(Syntax::Toml)
            && row.open_quote.is_none()
            && row.cells.iter().all(|cell| cell.text.trim().is_empty() || is_furniture(cell))
    }

    fn record(&self, row: &Row, heading: Option<&Entry>, splits: &split_value::Check) -> Record {
        let (table, spec) = (self.table, self.slots.spec);
        let mut record = Record::new(table.row_span(row), self.slots.count());
        let too_long =
            || row.cells.iter().find_map(|cell| too_large::cell(&cell.text, || table.span(row, cell.column)));
        let ragged = || ragged_row::check(table, row, self.columns.width, splits);
        if let Some(fault) = unclosed_quote::check(table, row).or_else(too_long).or_else(ragged) {
            record.spoil(fault);
            return record;
        }
        for (at, columns) in self.columns.of_slots.iter().enumerate() {
            let is_list = spec.fields.get_index(at).is_some_and(|(_, field)| field.kind == FieldType::List);
            record.entries[at] =
                if is_list && columns.len() > 1 { self.list(row, columns) } else { self.value(row, columns) };
        }
        self.take_pictures_out_of_texts(&mut record);
        for (column, name) in &self.columns.extra {
            record.extra.extend(table.first_entry(row, &[*column]).map(|entry| (name.clone(), entry)));
        }
        for (column, name) in self.mistaken.iter().filter(|(column, _)| row.cell(*column).is_some()) {
            let names = || self.slots.all().map(|slot| self.slots.name(slot));
            let meant = nearest(name, names()).and_then(|meant| self.slots.named(meant));
            record.garbled |= meant.is_some_and(|meant| self.slots.is_required(meant));
            record.faults.push(unknown_field::fault(name, &table.key_span(row, *column, name), names()));
        }
        if let Some((field, heading)) = spec.fields.get_index_of("category").zip(heading)
            && record.entries[field].as_ref().is_none_or(|own| own.text.trim().is_empty())
        {
            record.entries[field] = Some(heading.clone());
        }
        if let Some((main, picture)) = spec.main_field().zip(spec.fields.get_index_of("picture"))
            && self.columns.of_slots[main].is_empty()
        {
            let picture = record.entries[picture].as_ref().filter(|picture| !picture.text.is_empty());
            record.entries[main] = picture.map(|picture| picture.derived(UNSPOKEN_QUESTION));
        }
        if let Some(answer) = spec.answer_field() {
            self.answer(row, answer, &mut record);
        }
        record
    }

    /// A picture placed in the cell of a text is no text. It goes to the card's picture, if that is free.
    fn take_pictures_out_of_texts(&self, record: &mut Record) {
        let (spec, fields) = (self.slots.spec, &self.slots.spec.fields);
        let image = fields.values().position(|field| field.kind == FieldType::Image);
        for at in (0..record.entries.len())
            .filter(|at| fields.get_index(*at).is_none_or(|(_, field)| field.kind != FieldType::Image))
        {
            let Some(picture) = record.entries[at].take_if(|entry| matches!(entry.form, Form::Picture(_)))
            else {
                continue;
            };
            let is_free =
                |image: &usize| record.entries[*image].as_ref().is_none_or(|own| own.text.is_empty());
            match image.filter(is_free).filter(|_| spec.main_field() == Some(at)) {
                Some(image) => {
                    record.entries[at] = Some(picture.derived(UNSPOKEN_QUESTION));
                    record.entries[image] = Some(picture);
                }
                None => {
                    record.entries[at] = Some(picture.derived(""));
                    record.faults.push(unread_picture::in_text(&picture.span));
                }
            }
        }
    }

    /// In a grid, an empty cell is still the place to fill in.
    fn value(&self, row: &Row, columns: &[usize]) -> Option<Entry> {
        let first = *columns.first()?;
        self.table.first_entry(row, columns).or_else(|| self.table.entry(row, first)).or_else(|| {
            let is_grid = !matches!(self.table.origin, Origin::Keyed(_));
            is_grid.then(|| Entry {
                text: String::new(),
                span: self.table.span(row, first),
                form: Form::Text,
            })
        })
    }

    fn list(&self, row: &Row, columns: &[usize]) -> Option<Entry> {
        let mut items = Vec::new();
        for entry in columns.iter().filter_map(|column| self.table.first_entry(row, &[*column])) {
            match entry.form {
                Form::List(inner) => items.extend(inner),
                _ => items.push(entry),
            }
        }
        Entry::list(items).or_else(|| self.value(row, columns))
    }

    /// Makes the answer one text, with any further right answers in `accept` and the options in their list.
    fn answer(&self, row: &Row, field: usize, record: &mut Record) {
        let spec = self.slots.spec;
        let is_one_text =
            |entry: &Entry| !matches!(entry.form, Form::List(_)) && !entry.text.trim().is_empty();
        let is_plain = self.columns.choice.is_none() && !self.columns.answers_are_lists;
        if is_plain && record.entries[field].as_ref().is_some_and(is_one_text) {
            return;
        }
        let written = record.entries[field].clone().filter(|entry| !entry.text.trim().is_empty());
        let mut right: Vec<Entry> = match &written {
            Some(Entry { form: Form::List(items), .. })
                if spec.fields[field].kind != FieldType::NumberRange =>
            {
                items.to_vec()
            }
            Some(entry) if self.columns.answers_are_lists => {
                answers_in(entry).into_iter().map(|text| entry.derived(text)).collect()
            }
            _ => written.iter().cloned().collect(),
        };
        if let Some(choice) = &self.columns.choice {
            match self.options(row, choice, written.as_ref(), &mut right, record) {
                Ok(options) => {
                    if let Some(list) = spec.options_field() {
                        record.entries[list] =
                            Entry::list(options).or_else(|| self.value(row, &choice.columns[..1]));
                    }
                }
                Err(fault) => {
                    record.entries[field] = None;
                    return record.spoil(fault);
                }
            }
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

    /// A row's options as they are printed. `right` becomes the options that the answer points to.
    fn options(
        &self,
        row: &Row,
        choice: &Choice,
        written: Option<&Entry>,
        right: &mut Vec<Entry>,
        record: &Record,
    ) -> Result<Vec<Entry>, Diagnostic> {
        let options = RowOptions::of(self.table, row, &choice.columns, choice.divider);
        let are_labelled = options.are_labelled && (choice.mostly_labelled || !options.may_be_initials());
        let shown = |entry: &Entry| {
            if are_labelled { entry.derived(without_label(&entry.text)) } else { entry.clone() }
        };
        let mut listed: Vec<Entry> = options.places.iter().flatten().map(shown).collect();
        let Some(written) = written.filter(|_| !listed.is_empty()) else { return Ok(listed) };
        let Some(reading) = choice.answer_is else {
            listed.retain(|wrong| right.iter().all(|answer| answer.text.trim() != wrong.text.trim()));
            listed.extend(right.iter().map(Entry::copied));
            let question = self.slots.spec.main_field().and_then(|main| record.entries[main].as_ref());
            shuffle(&mut listed, question.map_or("", |entry| &entry.text));
            return Ok(listed);
        };
        let Some(places) = options.pointed_to(written, reading) else {
            let texts: Vec<&str> = listed.iter().map(|entry| entry.text.trim()).collect();
            return Err(invalid_choice::not_an_option(written, reading, &texts));
        };
        let pointed = places.iter().filter_map(|place| options.places[*place].as_ref()).map(shown);
        *right = pointed
            .map(|option| if option.is_number() { option } else { written.derived(option.text) })
            .collect();
        // Typed in full, it is a value of its own, which `--fix` must keep in step with its option.
        let is_typed = reading == AnswerIs::Text && !matches!(written.form, Form::List(_));
        if is_typed && right.len() == 1 && right[0].text.trim() == written.text.trim() {
            right[0] = written.clone();
        }
        Ok(listed)
    }
}

/// The same order every time for the same card, however its options were listed.
fn shuffle(options: &mut [Entry], question: &str) {
    const SUMMING_UP: [&str; 4] = ["all of the", "none of the", "both of the", "neither of the"];
    let question = words::plain(question);
    options.sort_by_cached_key(|option| {
        let text = words::plain(&option.text);
        let comes_last = SUMMING_UP.iter().any(|start| text.starts_with(start));
        // True comes before false, so that the order gives nothing away.
        let verdict = truth::pair_of(option.text.trim()).map(|(_, is_true)| !is_true);
        (comes_last, verdict, Sha256::digest(format!("{question}\0{}", option.text.trim())).to_vec())
    });
}
