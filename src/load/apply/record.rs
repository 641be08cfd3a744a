//! Makes one card's record from its row.

use super::affix::without_affix;
use super::answer;
use super::headings::is_ditto;
use crate::base::source::column_letters;
use crate::base::text::nearest;
use crate::load::cleaning::cleaned;
use crate::load::deck_file::Request;
use crate::model::entry::{Entry, Form, Record};
use crate::model::reading::{ColumnRole, ExtraColumn, Part};
use crate::model::slots::Slots;
use crate::model::table::{Row, Table};
use crate::model::value::FieldType;
use crate::rules::{
    ragged_row, split_value, too_large, unclosed_quote, unknown_field, unread_picture, unsaved_formula,
};

/// Stands for the question in a picture round that has none.
const UNSPOKEN_QUESTION: &str = "?";

pub struct RecordMaker<'a> {
    table: &'a Table,
    part: &'a Part,
    slots: &'a Slots<'a>,
    splits: split_value::Check<'a>,
    extra: Vec<(usize, ExtraColumn)>,
    /// Columns whose keys are misspelt fields.
    mistaken: Vec<(usize, &'a str)>,
    /// A loose file's rounds are its categories too, unless it has a column of those.
    rounds_are_categories: bool,
    /// The columns of options that the deck has no field for, unless their writer has let them go.
    lost_options: &'a [usize],
    /// For the cards that have no category, and stand under no heading.
    category: Option<Entry>,
    lines_a_card: Option<usize>,
}

impl<'a> RecordMaker<'a> {
    pub fn new(table: &'a Table, part: &'a Part, slots: &'a Slots, request: &Request) -> Self {
        let name = |column: usize| part.name_of(table, column);
        let (mut extra, mut mistaken): (Vec<(usize, ExtraColumn)>, _) = (Vec::new(), Vec::new());
        for column in part.columns.clone().filter(|column| !part.takes(*column) && part.reads(*column)) {
            let is_in_bundle = part.role_of(column) == Some(ColumnRole::Extra);
            let is_mistake = |name: &&str| {
                !is_in_bundle && super::unexplained::is_mistaken_key(table, request, slots, name)
            };
            mistaken.extend(name(column).filter(is_mistake).map(|name| (column, name)));
            let (own, letters) = (cleaned(name(column).unwrap_or_default()), column_letters(column));
            let name = match own {
                _ if own.is_empty() => format!("column {letters}"),
                _ if extra.iter().any(|(_, other)| *other.name == own) => format!("{own} (column {letters})"),
                _ => own,
            };
            extra.push((column, ExtraColumn { name: name.into(), is_in_bundle }));
        }
        let has_column = |name| slots.named(name).is_some_and(|slot| part.of(slots.index(slot)).is_some());
        let loses_options = slots.spec.options_field().is_none()
            && !request.goes_by_names()
            && !request.options.without_options;
        Self {
            table,
            part,
            slots,
            splits: split_value::Check::new(table, part, slots),
            lines_a_card: request.options.lines.map(|count| count.0),
            extra,
            mistaken,
            rounds_are_categories: request.goes_by_contents() && !has_column("category"),
            lost_options: part
                .choice
                .as_ref()
                .filter(|_| loses_options)
                .map_or(&[], |choice| &choice.columns),
            category: request.options.category.clone().map(|text| Entry::at(text, table.source.span(0..0))),
        }
    }

    pub fn record(&self, row: &Row, heading: Option<&Entry>, section: Option<&Entry>) -> Record {
        let (table, part, spec) = (self.table, self.part, self.slots.spec);
        let cells = row.cells_in(&part.columns);
        // Beside another table, the card starts at its own first cell.
        let is_beside = part.columns.start > 0 && !cells.is_empty();
        let span = if is_beside { table.span(row, cells[0].column) } else { table.row_span(row) };
        let mut record = Record::new(span, self.slots.count());
        let too_long = || {
            cells
                .iter()
                .filter(|cell| part.reads(cell.column))
                .find_map(|cell| too_large::cell(&cell.text, || table.span(row, cell.column)))
        };
        let too_short = || ragged_row::too_few_lines(table, row, self.lines_a_card?);
        let ragged = || ragged_row::check(table, row, part, &self.splits).or_else(too_short);
        if let Some(problem) = unclosed_quote::check(table, row).or_else(too_long).or_else(ragged) {
            record.spoil(problem);
            return record;
        }
        for (slot, columns) in self.slots.all().zip(&part.of_slots) {
            record.entries[self.slots.index(slot)] = match self.slots.kind(slot) {
                FieldType::List if columns.len() > 1 => self.list(row, columns),
                _ if part.joined.contains(&self.slots.index(slot)) => self.lines(row, columns),
                _ => self.value(row, columns),
            };
        }
        for (field, affix) in &part.affixes {
            if let Some(entry) = &mut record.entries[*field]
                && !matches!(entry.form, Form::List(_))
                && let Some(bare) = without_affix(&entry.text, *affix)
            {
                *entry = entry.derived(bare);
            }
        }
        for (field, divider) in &part.dividers {
            let Some(entry) =
                record.entries[*field].as_ref().filter(|entry| !matches!(entry.form, Form::List(_)))
            else {
                continue;
            };
            if let Some(list) =
                Entry::list(divider.split(&entry.text).into_iter().map(|text| entry.derived(text)).collect())
            {
                record.entries[*field] = Some(list);
            }
        }
        for cell in cells.iter().filter(|cell| matches!(cell.form, Form::Unsaved) && part.takes(cell.column))
        {
            record.problems.push(unsaved_formula::problem(&table.span(row, cell.column), &cell.text));
            record.garbled |= cell.text.is_empty();
        }
        self.take_pictures_out_of_texts(&mut record);
        for (column, name) in &self.extra {
            record.extra.extend(table.first_entry(row, &[*column]).map(|entry| (name.clone(), entry)));
        }
        for (column, name) in self.mistaken.iter().filter(|(column, _)| row.cell(*column).is_some()) {
            let names = || self.slots.all().map(|slot| self.slots.name(slot));
            let meant = nearest(name, names()).and_then(|meant| self.slots.named(meant));
            record.garbled |= meant.is_some_and(|meant| self.slots.is_required(meant));
            record.problems.push(unknown_field::problem(name, &table.key_span(row, *column, name), names()));
        }
        if let Some(option) = table.first_entry(row, self.lost_options) {
            record.problems.push(unknown_field::no_place_for(
                "options",
                &option.span,
                "add --without-options",
            ));
        }
        self.place_in_quiz(row, heading, section, &mut record);
        if let Some((main, picture)) = spec.main_field().zip(spec.fields.get_index_of("picture"))
            && part.of_slots[main].is_empty()
        {
            let picture = record.entries[picture].as_ref().filter(|picture| !picture.text.is_empty());
            record.entries[main] = picture.map(|picture| picture.derived(UNSPOKEN_QUESTION));
        }
        if let Some(answer) = spec.answer_field() {
            answer::settle(table, row, part, spec, answer, &mut record);
        }
        record.problems.extend(
            self.splits.row(row).or_else(|| self.splits.missing_cell(row)).filter(|_| !record.garbled),
        );
        record
    }

    /// Gives the card its category, its round, and the names of its answer's parts.
    fn place_in_quiz(
        &self,
        row: &Row,
        heading: Option<&Entry>,
        section: Option<&Entry>,
        record: &mut Record,
    ) {
        let (spec, is_empty) = (self.slots.spec, |entry: &Entry| entry.text.trim().is_empty());
        let written =
            spec.fields.get_index_of("round").filter(|field| self.part.of(*field).is_some()).map(|field| {
                let left_out = || Entry::at("", record.span.clone());
                record.entries[field].as_ref().map_or_else(left_out, Entry::copied)
            });
        let by_round = written.as_ref().filter(|round| self.rounds_are_categories && !is_empty(round));
        let mut given = None;
        if let Some(field) = spec.fields.get_index_of("category")
            && record.entries[field]
                .as_ref()
                .is_none_or(|own| is_empty(own) || (self.part.carried_down.is_some() && is_ditto(&own.text)))
        {
            given = by_round.or(heading).or(self.category.as_ref()).cloned();
            record.entries[field] = given.clone().or(record.entries[field].take());
        }
        let is_own = |section: &&Entry| given.as_ref().is_none_or(|category| category.text != section.text);
        record.round = written.or_else(|| section.or(self.category.as_ref()).filter(is_own).cloned());

        let Some(answer) = spec.answer_field().filter(|answer| self.part.joined.contains(answer)) else {
            return;
        };
        let filled =
            self.part.of_slots[answer].iter().filter(|at| self.table.first_entry(row, &[**at]).is_some());
        let name = |at: &usize| {
            let name = self.part.header.and_then(|header| self.table.rows[header].cell(*at));
            let name = name.map_or("", |cell| &cell.text);
            cleaned(
                name.split_once([':', '(', '-', '–'])
                    .map_or(name, |(_, own)| own.trim_end_matches([')', ' '])),
            )
        };
        record.answer_parts = filled.map(name).collect();
        if record.answer_parts.len() < 2 {
            record.answer_parts.clear();
        }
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
                    record.problems.push(unread_picture::in_text(&picture.span));
                }
            }
        }
    }

    /// In a grid, an empty cell is still the place to fill in.
    fn value(&self, row: &Row, columns: &[usize]) -> Option<Entry> {
        let first = *columns.first()?;
        self.table.first_entry(row, columns).or_else(|| self.table.entry(row, first)).or_else(|| {
            (!self.table.origin.is_keyed()).then(|| Entry {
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

    fn lines(&self, row: &Row, columns: &[usize]) -> Option<Entry> {
        let entries: Vec<Entry> =
            columns.iter().filter_map(|column| self.table.first_entry(row, &[*column])).collect();
        let lines: Vec<&str> = entries.iter().map(|entry| entry.text.trim()).collect();
        entries.first().map(|first| first.derived(lines.join("\n"))).or_else(|| self.value(row, columns))
    }
}
