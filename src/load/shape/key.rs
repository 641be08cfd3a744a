//! How an answer column points to the options: by their text, letter, number or index.

use std::array::from_fn;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::ROWS_A_TASK;
use super::column::is_number;
use super::name::{Name, Ordinal};
use crate::load::cleaning::cleaned;
use crate::model::entry::{Entry, Form};
use crate::model::manifest::AnswerIs;
use crate::model::parse::choice::{Divider, in_brackets, labelled, letter_place};
use crate::model::table::{Row, Table};

pub const READINGS: [AnswerIs; 4] = [AnswerIs::Text, AnswerIs::Letter, AnswerIs::Number, AnswerIs::Index];

/// One row's options, each in its place. An empty cell leaves a gap, so that `C` is still the third.
pub struct RowOptions {
    pub places: Vec<Option<Entry>>,
    /// The same, without `A)` and the like, ready to compare.
    bare: Vec<Option<String>>,
    /// Every option starts with its own label.
    pub are_labelled: bool,
}

impl RowOptions {
    pub fn of(table: &Table, row: &Row, columns: &[usize], divider: Divider) -> Self {
        let mut places: Vec<Option<Entry>> = Vec::new();
        for column in columns {
            let entry =
                table.first_entry(row, &[*column]).filter(|entry| !matches!(entry.form, Form::Picture(_)));
            match entry {
                Some(Entry { form: Form::List(items), .. }) => {
                    // Cards may spell the key of their list differently, and the others are no gaps.
                    places.retain(Option::is_some);
                    places.extend(
                        items.into_iter().map(|item| Some(item).filter(|item| !item.text.trim().is_empty())),
                    );
                }
                Some(entry) if columns.len() == 1 => {
                    places
                        .extend(divider.split(&entry.text).into_iter().map(|text| Some(entry.derived(text))));
                }
                entry => places.push(entry),
            }
        }
        let has_own_label = |(at, entry): (usize, &Option<Entry>)| {
            entry.as_ref().is_none_or(|entry| label_of(&entry.text).is_some_and(|(place, _)| place == at))
        };
        let are_labelled =
            places.iter().flatten().count() > 1 && places.iter().enumerate().all(has_own_label);
        let bare =
            |entry: &Entry| cleaned(if are_labelled { without_label(&entry.text) } else { &entry.text });
        Self { bare: places.iter().map(|place| place.as_ref().map(bare)).collect(), places, are_labelled }
    }

    pub fn count(&self) -> usize {
        self.places.iter().flatten().count()
    }

    /// `A. Lincoln` and `B. Obama` may be in order by chance. Three in order are not.
    pub fn may_be_initials(&self) -> bool {
        let has_initial = |entry: &Entry| {
            let rest = entry.text.trim().strip_prefix(char::is_uppercase);
            rest.is_some_and(|rest| rest.starts_with(['.', ' ']) && !rest.starts_with(" - "))
        };
        self.count() == 2 && self.places.iter().flatten().all(has_initial)
    }

    /// The places that an answer points to when it is read so; `None` unless each is an option's.
    pub fn pointed_to(&self, answer: &Entry, reading: AnswerIs) -> Option<Vec<usize>> {
        if reading == AnswerIs::Text
            && let Some(place) = self.place_of(&answer.text)
        {
            return Some(vec![place]);
        }
        let mut places = Vec::new();
        for part in &answers_in(answer) {
            match reading {
                AnswerIs::Text => places.extend(self.by_text(part)?),
                AnswerIs::Letter => places.extend(self.by_letters(part)?),
                AnswerIs::Number | AnswerIs::Index => {
                    let first = usize::from(reading == AnswerIs::Number);
                    for number in numbers_in(part, reading)? {
                        places.push(number.checked_sub(first)?);
                    }
                }
            }
        }
        let are_options = places.iter().all(|place| self.places.get(*place).is_some_and(Option::is_some));
        let are_distinct = places.iter().collect::<FxHashSet<_>>().len() == places.len();
        (are_options && are_distinct && !places.is_empty()).then_some(places)
    }

    /// One option's text, or several options' with a mark between them.
    fn by_text(&self, answer: &str) -> Option<Vec<usize>> {
        if let Some(place) = self.place_of(answer) {
            return Some(vec![place]);
        }
        let dividers = [Divider::Bars, Divider::Mark(";"), Divider::Mark(",")];
        dividers
            .iter()
            .find_map(|divider| divider.split(answer).iter().map(|part| self.place_of(part)).collect())
    }

    fn place_of(&self, answer: &str) -> Option<usize> {
        let loosely =
            |text: &str| text.trim_end_matches('.').to_lowercase().split_whitespace().collect::<String>();
        let find = |wanted: &str| {
            let position = |same: &dyn Fn(&str) -> bool| {
                self.bare.iter().position(|option| option.as_deref().is_some_and(same))
            };
            position(&|option| option == wanted)
                .or_else(|| position(&|option| loosely(option) == loosely(wanted)))
        };
        let answer = cleaned(answer);
        find(&answer).or_else(|| {
            let (place, text) = label_of(&answer)?;
            find(text).filter(|found| *found == place)
        })
    }

    /// `B`, `(b)`, `Option B`, `A, C` or `AC`.
    fn by_letters(&self, answer: &str) -> Option<Vec<usize>> {
        if let Some(Ordinal::Letter(place)) = Name::ordinal_of_plain(answer) {
            return Some(vec![place]);
        }
        if let Some((place, text)) =
            labelled(answer).filter(|_| !answer.trim().starts_with(|c: char| c.is_ascii_digit()))
            && self.place_of(text) == Some(place)
        {
            return Some(vec![place]);
        }
        let letters: Vec<char> =
            answer.chars().filter(|c| !c.is_whitespace() && !"()[].,;|/&+、，".contains(*c)).collect();
        let places: Vec<usize> =
            letters.iter().map(|c| letter_place(c.encode_utf8(&mut [0; 4]))).collect::<Option<_>>()?;
        // "Bad" and "Cab" are words.
        (places.is_sorted() || answer.contains([',', ';', '|', ' '])).then_some(places)
    }
}

pub fn without_label(text: &str) -> &str {
    label_of(text).map_or(text, |(_, rest)| rest)
}

/// A capital and a space is a label too, where every option has its own.
fn label_of(text: &str) -> Option<(usize, &str)> {
    let (first, rest) = text.trim().split_once(' ').unwrap_or_default();
    labelled(text).or_else(|| {
        Some((letter_place(first).filter(|_| first.starts_with(char::is_uppercase))?, rest.trim()))
    })
}

/// The answers in one value: the items of a list, however it is spelt, or else the value itself.
pub fn answers_in(answer: &Entry) -> Vec<String> {
    match &answer.form {
        Form::List(items) => items.iter().map(|item| item.text.clone()).collect(),
        _ => in_brackets(&answer.text).unwrap_or_else(|| vec![answer.text.clone()]),
    }
}

/// `2`, `2.0`, `1,3`, or a column's name such as `option2`.
fn numbers_in(answer: &str, reading: AnswerIs) -> Option<Vec<usize>> {
    if let Some(Ordinal::Number(number)) = Name::ordinal_of_plain(answer) {
        return (reading == AnswerIs::Number).then(|| vec![number]);
    }
    let bare = answer.trim().trim_matches(['[', ']', '(', ')']);
    let parts = bare.split([',', ';', '|', ' ']).filter(|part| !part.is_empty());
    parts.map(|part| part.strip_suffix(".0").unwrap_or(part).trim_end_matches('.').parse().ok()).collect()
}

/// How each reading of an answer column fares over some rows.
#[derive(Debug, Default)]
pub struct KeyFit {
    /// Those with an answer and at least two options.
    pub rows: usize,
    /// The rows in which each of `READINGS` finds an option.
    pub fits: [usize; 4],
    /// For each pair of readings, the first row in which they find different options.
    pub differences: [[Option<usize>; 4]; 4],
    /// The last place that each reading points to.
    pub furthest: [usize; 4],
    /// The options in those rows.
    pub options: usize,
    /// Those of them that are numbers.
    pub numbers: usize,
}

impl KeyFit {
    pub fn run(table: &Table, rows: &[Row], answer: &[usize], options: &[usize], divider: Divider) -> Self {
        let with_row = |mut fit: Self, (at, row): (usize, &Row)| {
            let Some(answer) = table.first_entry(row, answer) else { return fit };
            let options = RowOptions::of(table, row, options, divider);
            if options.count() > 1 {
                fit.add(at, &options, READINGS.map(|reading| options.pointed_to(&answer, reading)));
            }
            fit
        };
        let rows = rows.par_iter().enumerate().with_min_len(ROWS_A_TASK);
        rows.fold(Self::default, with_row).reduce(Self::default, Self::followed_by)
    }

    fn followed_by(self, later: Self) -> Self {
        Self {
            rows: self.rows + later.rows,
            fits: from_fn(|reading| self.fits[reading] + later.fits[reading]),
            differences: from_fn(|one| {
                from_fn(|other| self.differences[one][other].or(later.differences[one][other]))
            }),
            furthest: from_fn(|reading| self.furthest[reading].max(later.furthest[reading])),
            options: self.options + later.options,
            numbers: self.numbers + later.numbers,
        }
    }

    fn add(&mut self, row: usize, options: &RowOptions, pointed: [Option<Vec<usize>>; 4]) {
        self.rows += 1;
        self.options += options.count();
        self.numbers += options.bare.iter().flatten().filter(|text| is_number(text)).count();
        let texts =
            |places: &[usize]| places.iter().map(|place| options.bare[*place].clone()).collect::<Vec<_>>();
        for (one, places) in pointed.iter().enumerate() {
            let Some(places) = places else { continue };
            self.fits[one] += 1;
            self.furthest[one] = places.iter().copied().fold(self.furthest[one], usize::max);
            for (other, others) in pointed.iter().enumerate().filter(|(other, _)| *other != one) {
                // `A & B` is the option that says so, where there is one.
                let spells_an_option = READINGS[one] == AnswerIs::Text
                    && others.as_ref().is_some_and(|others| others.len() > places.len());
                if !spells_an_option && others.as_ref().is_none_or(|others| texts(others) != texts(places)) {
                    self.differences[one][other].get_or_insert(row);
                }
            }
        }
    }

    /// The position in `READINGS` of the one that fits most rows; the earliest among equals.
    pub fn best(&self) -> usize {
        (0..READINGS.len()).rev().max_by_key(|reading| self.fits[*reading]).unwrap_or(0)
    }

    /// Whether the best reading fits nearly every row.
    pub fn fits_well(&self) -> bool {
        self.rows > 0 && self.fits[self.best()] * 5 >= self.rows * 4
    }

    /// Whether the answers are places, though half of them are options too: one slip must not turn all the rest.
    pub fn is_nearly_text(&self) -> bool {
        self.is_by_place() && self.fits[0] * 2 >= self.rows
    }

    pub fn is_by_place(&self) -> bool {
        matches!(READINGS[self.best()], AnswerIs::Number | AnswerIs::Index)
    }

    /// Another reading that fits as many rows as the best and gives other cards, with a row that shows it.
    pub fn rival(&self) -> Option<(AnswerIs, usize)> {
        let best = self.best();
        let mut equals = (0..READINGS.len()).filter(|other| self.fits[*other] == self.fits[best]);
        equals.find_map(|other| Some((READINGS[other], self.differences[best][other]?)))
    }
}
