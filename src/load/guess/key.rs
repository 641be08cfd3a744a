//! Finds the conversions that fit a whole column: what its answers mean, and the labels and ticks on its options.

use std::array::from_fn;
use std::hash::Hash;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::column::is_number;
use super::regions::Region;
use super::{TELLING_ROWS, is_most};
use crate::base::problem::Problem;
use crate::load::apply::{ROWS_A_TASK, RowOptions};
use crate::model::entry::Entry;
use crate::model::manifest::AnswerIs;
use crate::model::parse::choice::{Divider, LabelStyle, in_brackets, key_place};
use crate::model::parse::tick::Tick;
use crate::model::reading::{Choice, Key, Part};
use crate::model::slots::Slots;
use crate::model::table::{Row, commonest};
use crate::rules::ambiguous_answer;

/// The ways in which a cell can name the right option.
const ANSWER_FORMS: [AnswerIs; 4] = [AnswerIs::Text, AnswerIs::Letter, AnswerIs::Number, AnswerIs::Index];
/// The position of `AnswerIs::Text` among them.
pub const AS_TEXT: usize = 0;

/// Completes a part whose columns are sure. `usual` is what the answers mean in the file's other tables.
pub fn settle(
    region: &Region,
    part: &mut Part,
    slots: &Slots,
    usual: Option<AnswerIs>,
) -> Result<(), Problem> {
    let cards: Vec<&Row> = part.cards().map(|row| &region.table.rows[row]).collect();
    let is_source = region.request.goes_by_names();
    let key = slots.spec.answer_field().and_then(|answer| part.of(answer));
    if let Some(forbidden) = slots.spec.fields.get_index_of("forbidden").filter(|_| !is_source)
        && let [only] = part.of_slots[forbidden][..]
    {
        part.dividers.extend(list_divider(region, only).map(|(divider, _)| (forbidden, divider)));
    }
    let Some(mut choice) = part.choice.take() else {
        let mut answers = cards.iter().filter_map(|row| row.cell(key?));
        if !is_source
            && answers.clone().next().is_some()
            && answers.all(|cell| in_brackets(&cell.text).is_some())
        {
            part.dividers.extend(slots.spec.answer_field().map(|answer| (answer, Divider::Brackets)));
        }
        return Ok(());
    };
    // Flags that are mapped to the answer have been read as flags.
    let key = key.filter(|key| !matches!(&choice.key, Key::Flags(flags) if flags.contains(key)));
    if !is_source {
        choice.filler = filler_in(&cards, &choice, key);
    }
    let asked = region.request.options.answer_is;
    if let Some(key) =
        key.filter(|_| choice.key != Key::Joins || asked.is_some_and(|asked| asked != AnswerIs::Text))
    {
        // A game's list whose answers are all among its items needs no more than its type.
        let is_as_typed = |row: &&Row| {
            let options = RowOptions::of(
                region.table,
                row,
                &Choice { columns: choice.columns.clone(), ..Choice::default() },
            );
            row.cell(key).is_none_or(|answer| options.count() == 0 || options.has(&answer.text))
        };
        if is_source && asked.is_none() && choice.columns.len() == 1 && cards.iter().all(is_as_typed) {
            return Ok(());
        }
        choice.key = answer_key(region, &cards, key, &choice, usual)?;
    }
    let labelled = |choice: Choice| Choice { labels: labels_in(region, &cards, &choice), ..choice };
    let with_answer = key.filter(|_| choice.key == Key::Joins && !is_source).map(|key| {
        labelled(Choice { labelled_answer: Some(key), key: Key::Points(AnswerIs::Text), ..choice.clone() })
    });
    choice = with_answer.filter(|own| own.labels.is_some()).unwrap_or_else(|| labelled(choice));
    if choice.columns.len() == 1 {
        let counts = cards.iter().map(|row| RowOptions::of(region.table, row, &choice).count());
        choice.usual_options = commonest(counts.filter(|count| *count > 1)).map(|(count, _)| count);
    }
    part.choice = Some(choice);
    Ok(())
}

fn answer_key(
    region: &Region,
    cards: &[&Row],
    key: usize,
    choice: &Choice,
    usual: Option<AnswerIs>,
) -> Result<Key, Problem> {
    let fit = KeyFit::run(region, cards, key, choice);
    // A few small numbers, each before other numbers, could be right answers followed by wrong ones.
    let may_lead_wrong_numbers = key < choice.columns[0]
        && fit.is_by_place()
        && fit.fits[AS_TEXT] == 0
        && fit.numbers == fit.options
        && fit.rows <= 2 * TELLING_ROWS;
    match region.request.options.answer_is {
        Some(AnswerIs::Text) if may_lead_wrong_numbers => return Ok(Key::Joins),
        Some(asked) => return Ok(Key::Points(asked)),
        None => {}
    }
    let name = region.column(key).written.to_lowercase();
    // Kahoot's form.
    if name.starts_with("correct answer(s)") && name.contains("choose at least one") {
        return Ok(Key::Points(AnswerIs::Number));
    }
    let best = fit.form();
    let says_index = name.contains("index") || name.contains("idx");
    // Where half of the answers are options too, one slip must not turn all the rest into places.
    let may_be_text =
        !says_index && (may_lead_wrong_numbers || (fit.is_by_place() && fit.fits[AS_TEXT] * 2 >= fit.rows));
    let (forms, row) = match (fit.rival(), fit.differences[fit.best()][AS_TEXT]) {
        (_, Some(row)) if may_be_text => ([AnswerIs::Text, best], row),
        (Some((rival, row)), _) => ([best, rival], row),
        (None, _) => return Ok(Key::Points(best)),
    };
    if let Some(usual) = usual.filter(|usual| forms.contains(usual) && !may_be_text) {
        return Ok(Key::Points(usual));
    }
    let Some(written) = region.table.first_entry(cards[row], &[key]) else { return Ok(Key::Points(best)) };
    let options = RowOptions::of(region.table, cards[row], choice);
    let meant = |form| match options.pointed_to(&written, form) {
        Some(pointed) => Some(options.places[*pointed.places.first()?].clone()?.text),
        None => (form == AnswerIs::Text).then(|| written.text.clone()),
    };
    let problem = ambiguous_answer::problem(&written, forms.map(|form| (form, meant(form))));
    let is_index = says_index && forms.contains(&AnswerIs::Index);
    Err(if is_index { problem.settled_by(vec![ambiguous_answer::offer(AnswerIs::Index)]) } else { problem })
}

/// The commonest of the values that rows have, with its count. The earliest wins a tie.
fn commonest_of<T: Hash + Eq>(values: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts: IndexMap<T, usize> = IndexMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().rev().max_by_key(|(_, count)| *count)
}

/// A text that several cards end their options with, and that is never among the others or the answer.
fn filler_in(cards: &[&Row], choice: &Choice, key: Option<usize>) -> Option<&'static str> {
    const FILLERS: [&str; 8] = ["-", "--", "–", "—", "N/A", "n/a", "NULL", "无"];
    let [_, _, .., last] = choice.columns[..] else { return None };
    FILLERS.into_iter().find(|filler| {
        let has = |row: &Row, column: usize| row.cell(column).is_some_and(|cell| cell.text.trim() == *filler);
        let is_meant = |row: &&Row| {
            let mut from_first = choice.columns.iter().skip_while(|column| !has(row, **column));
            let answer = key.and_then(|key| row.cell(key)).map_or("", |cell| cell.text.trim());
            let place = key_place(answer);
            answer == *filler
                || place.and_then(|place| choice.columns.get(place)).is_some_and(|column| has(row, *column))
                || from_first.any(|column| row.cell(*column).is_some() && !has(row, *column))
        };
        cards.iter().filter(|row| has(row, last)).count() >= TELLING_ROWS && !cards.iter().any(is_meant)
    })
}

pub fn labels_in(region: &Region, cards: &[&Row], choice: &Choice) -> Option<LabelStyle> {
    let rows =
        cards.par_iter().with_min_len(ROWS_A_TASK).map(|row| RowOptions::of(region.table, row, choice));
    let styles: Vec<Option<LabelStyle>> =
        rows.filter(|options| options.count() > 1).map(|options| options.label_style()).collect();
    let (style, count) = commonest_of(styles.iter().flatten().copied())?;
    // A writer who types `A)` here and `A.` there still letters the options.
    let labelled = styles.iter().flatten().filter(|other| other.is_akin(style)).count();
    (is_most(labelled, styles.len()) && count >= style.least_rows()).then_some(style)
}

pub fn tick_in(region: &Region, choice: &Choice) -> Option<Tick> {
    let texts = |row: &&Row| RowOptions::of(region.table, row, choice).places.into_iter().flatten().collect();
    usual_tick(&region.sample().iter().map(texts).collect::<Vec<_>>())
}

/// The mark that some but not all options have, on nearly every card that has several.
pub fn usual_tick(cards: &[Vec<Entry>]) -> Option<Tick> {
    let cards: Vec<&Vec<Entry>> = cards.iter().filter(|options| options.len() > 1).collect();
    let ticks_of = |options: &&Vec<Entry>| {
        let mut counts: IndexMap<Tick, usize> = IndexMap::new();
        options
            .iter()
            .flat_map(Tick::on)
            .filter(|tick| tick.suits(options))
            .for_each(|tick| *counts.entry(tick).or_default() += 1);
        counts.retain(|tick, count| if tick.is_usual() { *count < options.len() } else { *count == 1 });
        counts.into_keys()
    };
    let (tick, count) = commonest_of(cards.iter().flat_map(ticks_of))?;
    (is_most(count, cards.len()) && (tick.is_usual() || count >= TELLING_ROWS)).then_some(tick)
}

/// What divides a column's cells into several words, and whether nearly all have the same number of them.
pub fn list_divider(region: &Region, column: usize) -> Option<(Divider, bool)> {
    const FEWEST_WORDS: usize = 3;
    let cells = || region.cells(column);
    Divider::ALL.into_iter().chain([Divider::Mark("-")]).find_map(|divider| {
        let counts: Vec<usize> =
            cells().map(|cell| divider.split(&cell.text).len()).filter(|count| *count > 1).collect();
        let (usual, count) = commonest(counts.iter().copied())?;
        let is_even = usual >= FEWEST_WORDS && count >= TELLING_ROWS && is_most(count, counts.len());
        is_most(counts.len(), cells().count()).then_some((divider, is_even))
    })
}

/// How each form of an answer column fares over some rows.
#[derive(Debug, Default)]
pub struct KeyFit {
    /// Those with an answer and at least two options.
    pub rows: usize,
    /// The rows in which each of `ANSWER_FORMS` finds an option.
    pub fits: [usize; 4],
    /// For each pair of forms, the first row in which they find different options.
    pub differences: [[Option<usize>; 4]; 4],
    /// The last place that each form points to.
    pub furthest: [usize; 4],
    /// The options in those rows.
    pub options: usize,
    /// Those of them that are numbers.
    pub numbers: usize,
    /// The rows in which some form finds just the options that are ticked.
    ticked: usize,
}

impl KeyFit {
    pub fn run(region: &Region, rows: &[&Row], key: usize, choice: &Choice) -> Self {
        let with_row = |mut fit: Self, (at, row): (usize, &&Row)| {
            let Some(answer) = region.table.first_entry(row, &[key]) else { return fit };
            let options = RowOptions::of(region.table, row, choice);
            if options.count() > 1 {
                fit.add(
                    at,
                    &options,
                    ANSWER_FORMS.map(|form| Some(options.pointed_to(&answer, form)?.places)),
                );
            }
            fit
        };
        let rows = rows.par_iter().enumerate().with_min_len(ROWS_A_TASK);
        rows.fold(Self::default, with_row).reduce(Self::default, Self::followed_by)
    }

    fn followed_by(self, later: Self) -> Self {
        Self {
            rows: self.rows + later.rows,
            fits: from_fn(|form| self.fits[form] + later.fits[form]),
            differences: from_fn(|one| {
                from_fn(|other| self.differences[one][other].or(later.differences[one][other]))
            }),
            furthest: from_fn(|form| self.furthest[form].max(later.furthest[form])),
            options: self.options + later.options,
            numbers: self.numbers + later.numbers,
            ticked: self.ticked + later.ticked,
        }
    }

    fn add(&mut self, row: usize, options: &RowOptions, pointed: [Option<Vec<usize>>; 4]) {
        self.rows += 1;
        self.options += options.count();
        self.numbers += options.cleaned.iter().flatten().filter(|text| is_number(text)).count();
        self.ticked += usize::from(pointed.iter().flatten().any(|places| *places == options.ticked));
        let texts =
            |places: &[usize]| places.iter().map(|place| options.cleaned[*place].clone()).collect::<Vec<_>>();
        for (one, places) in pointed.iter().enumerate() {
            let Some(places) = places else { continue };
            self.fits[one] += 1;
            self.furthest[one] = places.iter().copied().fold(self.furthest[one], usize::max);
            for (other, others) in pointed.iter().enumerate().filter(|(other, _)| *other != one) {
                // `A & B` is the option that says so, where there is one.
                let spells_an_option = ANSWER_FORMS[one] == AnswerIs::Text
                    && others.as_ref().is_some_and(|others| others.len() > places.len());
                if !spells_an_option && others.as_ref().is_none_or(|others| texts(others) != texts(places)) {
                    self.differences[one][other].get_or_insert(row);
                }
            }
        }
    }

    /// The position in `ANSWER_FORMS` of the one that fits most rows; the earliest among equals.
    pub fn best(&self) -> usize {
        (0..ANSWER_FORMS.len()).rev().max_by_key(|form| self.fits[*form]).unwrap_or(0)
    }

    pub fn form(&self) -> AnswerIs {
        ANSWER_FORMS[self.best()]
    }

    /// In how many rows that form points to an option.
    pub fn hits(&self) -> usize {
        self.fits[self.best()]
    }

    /// `*3` and `int*` may be the right answers of a card or two by chance.
    pub fn agrees_with_ticks(&self) -> bool {
        self.ticked >= TELLING_ROWS - 1 && is_most(self.ticked, self.rows)
    }

    fn is_by_place(&self) -> bool {
        matches!(self.form(), AnswerIs::Number | AnswerIs::Index)
    }

    /// Another form that fits as many rows as the best and gives other cards, with a row that shows it.
    fn rival(&self) -> Option<(AnswerIs, usize)> {
        let best = self.best();
        let mut equals = (0..ANSWER_FORMS.len()).filter(|other| self.fits[*other] == self.fits[best]);
        equals.find_map(|other| Some((ANSWER_FORMS[other], self.differences[best][other]?)))
    }
}
