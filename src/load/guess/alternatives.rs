//! The answers that a writer could give about a table whose columns are in doubt.
//! Where nothing in the cells tells two readings apart, both are offered, and neither is preferred.

use super::column::Column;
use super::fields::Fields;
use super::key::KeyFit;
use super::regions::Region;
use super::{is_most, mapping};
use crate::base::problem::Offer;
use crate::base::text::{asks, quoted};
use crate::model::manifest::AnswerIs;
use crate::model::reading::Choice;
use crate::model::slots::Slots;
use crate::model::table::Origin;
use crate::model::vocabulary::Meaning;

/// More columns than this are not each offered as the answer.
const MOST_RIVALS: usize = 2;

/// A field's name, and its columns.
type Map<'a> = (&'a str, &'a [usize]);

struct Alternatives<'a> {
    region: &'a Region<'a>,
    fields: &'a Fields,
    slots: &'a Slots<'a>,
    /// The columns of the question or prompt.
    main: &'a [usize],
    options: &'a [usize],
}

pub fn offers(region: &Region, fields: &Fields, slots: &Slots) -> Vec<Offer> {
    let main = slots.spec.main_field().map_or(&[][..], |main| &fields.of_slots[main]);
    let options = fields.choice.as_ref().map_or(&[][..], |choice| &choice.columns);
    let mut offers = Alternatives { region, fields, slots, main, options }.all();
    // To take a card for names would lose it.
    let may_lose_card = !region.is_start_sure && region.header_at.is_some();
    if let [only] = &mut offers[..] {
        only.label = if may_lose_card { "this row names the columns" } else { Offer::YES }.to_owned();
    }
    // And to take names for a card would invent one.
    if let Some(first) = offers.first().filter(|_| may_be_names(region)) {
        let args = first.args.iter().map(|arg| if arg == "--no-header" { "--header" } else { arg });
        let names = match region.top().cell(main.first().copied().unwrap_or(0)) {
            Some(front) => {
                format!("this row names the columns, and the fronts are under {}", quoted(front.text.trim()))
            }
            None => "this row names the columns".to_owned(),
        };
        offers.push(Offer::new(names, args));
        if offers[0].label == Offer::YES {
            offers[0].label = "this row is a card".to_owned();
        }
    }
    offers.extend(may_lose_card.then(|| Offer::new("this row is a card", ["--no-header"])));
    // A writer who has counted a card's lines has said that they are no list.
    let is_counted = region.request.options.lines.is_some();
    offers.retain(|offer| !(offer.args.is_empty() || (is_counted && offer.fits_anything)));
    offers
}

/// Offers to read each column as a list of its own, where it could be one.
pub fn add_lists(region: &Region, has_no_answers: bool, offers: &mut Vec<Offer>) {
    let is_likely = region.may_be_lists(has_no_answers);
    let columns: Vec<&Column> = region.columns.iter().filter(|column| !region.is_private(column)).collect();
    let are_alike = columns.iter().all(|column| column.script == columns[0].script && !column.numbers);
    let has_own_names = region.header_at.is_some() || columns.len() > 2 || may_be_names(region);
    if !(is_likely || (are_alike && has_own_names && !offers.is_empty() && region.may_be_lists(true))) {
        return;
    }
    let is_choice = offers.len() > 1 || !is_likely;
    if is_choice {
        label_as_rows(offers);
    }
    let with_names = Offer::new("each column is a list, under its name", ["--lists"]);
    let without = Offer::new("each cell is a card", ["--lists", "--no-header"]);
    // A question names no list.
    let has_names = !region.top().cells.iter().any(|cell| asks(&cell.text));
    match (is_choice, has_names) {
        (false, true) => *offers = vec![Offer::only(with_names.args)],
        (false, false) => *offers = vec![Offer::only(without.args)],
        (true, _) => {
            offers.extend(has_names.then_some(with_names));
            offers
                .extend((region.header_at.is_none() && (columns.len() > 2 || !has_names)).then_some(without));
        }
    }
}

/// Adds readings in which a card takes several rows. Only a board has signs that make it the likeliest.
pub fn add_rivals(offers: &mut Vec<Offer>, board: Option<Offer>, pairs: Option<Offer>) {
    if board.is_some() || pairs.is_some() {
        label_as_rows(offers);
    }
    offers.splice(..0, board);
    offers.extend(pairs);
}

/// A lone offer that gets a rival must say more than "yes".
fn label_as_rows(offers: &mut [Offer]) {
    if let [only] = offers
        && only.label == Offer::YES
    {
        only.label = "each row is one card".to_owned();
    }
}

pub fn whole_lines() -> Offer {
    Offer { fits_anything: true, ..Offer::new("each whole line is a prompt", ["--map", "prompt=1"]) }
}

/// Such as `Element` and `Symbol`, or `Most likely to...`, in a row that is taken for a card.
fn may_be_names(region: &Region) -> bool {
    let is_name = |text: &str| {
        let text = text.strip_suffix("...").or(text.strip_suffix('…')).unwrap_or(text);
        text.starts_with(char::is_uppercase)
            && text.split_whitespace().count() <= 3
            && text.trim().chars().all(|c| c.is_alphabetic() || c == ' ')
    };
    let is_open = region.header_at.is_none() && !region.is_start_sure;
    is_open && region.top().cells.iter().all(|cell| is_name(&cell.text))
}

impl Alternatives<'_> {
    fn all(&self) -> Vec<Offer> {
        if !self.fields.missing.is_empty() {
            return self.for_missing();
        }
        let is_number = |column: &usize| self.region.column(*column).numbers;
        match (self.main, self.unsure("answer"), self.unsure("forbidden")) {
            ([_], _, [first, _, ..]) => {
                let (word, forbidden) = self.example(*first);
                let mut offers = vec![
                    self.as_guessed(format!("{forbidden} is a forbidden word for {word}")),
                    self.as_pairs(*first),
                ];
                offers.extend((self.region.table.origin == Origin::Lines).then(whole_lines));
                offers
            }
            ([_], [key], _) if self.options.len() > 2 && is_number(key) => {
                let (question, number) = self.example(*key);
                let label = format!("the {number} beside {question} says which option is right");
                vec![self.as_guessed(label), self.ignoring(self.first_is_right(), *key)]
            }
            ([front], [back], _) if self.options.is_empty() => {
                self.for_pairs(self.region.column(*front), self.region.column(*back))
            }
            ([prompt], ..)
                if self.slots.spec.answer_field().is_none() && self.columns("forbidden").is_empty() =>
            {
                self.for_prompts(self.region.column(*prompt))
            }
            _ => vec![self.as_guessed(Offer::YES)],
        }
    }

    fn for_missing(&self) -> Vec<Offer> {
        let has_key = self.fields.missing.len() == 1;
        match (self.main, self.options) {
            ([_, ..], [_, _, ..]) => self.without_key(),
            ([], [_, _, ..]) if has_key => {
                let is_before = |column: &&Column| column.at < self.options[0] && self.is_free_text(column);
                let texts = self.region.open_columns().filter(is_before).take(MOST_RIVALS);
                let as_question = |column: &Column| {
                    self.offer(
                        format!("{} holds the questions", quoted(column.written)),
                        &[("question", &[column.at])],
                    )
                };
                texts.map(as_question).collect()
            }
            ([], [_, _, ..]) => {
                vec![self.offer("they are the halves of a “would you rather”", &[("prompt", self.options)])]
            }
            _ => Vec::new(),
        }
    }

    fn is_free_text(&self, column: &Column) -> bool {
        column.has_card_text() && !self.fields.of_slots.iter().flatten().any(|taken| *taken == column.at)
    }

    /// Words with one other column beside them, as in `Letter, Morse`, may be pairs whatever that holds.
    fn for_prompts(&self, prompt: &Column) -> Vec<Offer> {
        let used: Vec<&Column> = self.region.open_columns().collect();
        let may_be_a_side = |column: &&Column| {
            !column.has_repeats() && (!column.counts_rows || prompt.name.means(Meaning::Side))
        };
        let (&[front, back], true) = (&used[..], !prompt.asks && used.iter().all(may_be_a_side)) else {
            return vec![self.as_guessed(Offer::YES)];
        };
        let as_pairs = Alternatives { main: &[front.at], ..*self }.as_pairs(back.at);
        vec![as_pairs, self.as_guessed(format!("{} is a prompt", self.example(prompt.at).0))]
    }

    fn without_key(&self) -> Vec<Offer> {
        // With many slips, or under an odd name, a last column that points to an option may still be the key.
        let (last, before) = self.options.split_last().expect("there are several");
        let keyed = [(*last, before), (last + 1, self.options)]
            .into_iter()
            .filter(|(key, _)| self.region.span.contains(key))
            .find_map(|(key, options)| {
                let choice = Choice { columns: options.to_vec(), ..Choice::default() };
                let fit = KeyFit::run(self.region, self.region.sample(), key, &choice);
                let label = format!("{} says which option is right", self.example(key).1);
                let offer =
                    self.offer(label, &[("question", self.main), ("answer", &[key]), ("options", options)]);
                (fit.hits() * 2 > fit.rows).then_some((offer, fit.form() == AnswerIs::Text))
            });
        let mut offers = match keyed {
            Some((offer, true)) => return vec![offer],
            Some((offer, false)) => vec![offer, self.first_is_right()],
            None => vec![self.first_is_right()],
        };
        if self.region.header_at.is_none() || self.region.column(self.options[0]).name.means(Meaning::Answer)
        {
            offers.push(self.with_first_as_answer("they are all right answers", "accept"));
        }
        let [first, last] = [0, self.options.len() - 1].map(|at| self.region.column(self.options[at]));
        if last.filled * 2 < first.filled {
            offers.push(
                self.with_first_as_answer("the first is the answer, and the others are remarks", "note"),
            );
        }
        let lines = [self.main, self.options].concat();
        offers.push(self.offer("none is right, as in “would you rather”", &[("prompt", &lines)]));
        offers
    }

    fn for_pairs(&self, front: &Column, back: &Column) -> Vec<Offer> {
        let mut offers = vec![self.as_guessed(self.as_pairs(back.at).label)];
        // The answer mostly comes next, so a column that the guess skips may be it, whatever it holds.
        let is_skipped = |column: &&Column| {
            column.at == front.at + 1
                && column.at < back.at
                && column.written.is_empty()
                && column.distinct > 1
                && !column.articles
        };
        // A word's sound could be its answer as well as its meaning could.
        let is_rival = |column: &&Column| {
            let may_be_a_side = matches!(column.name.meaning, None | Some(Meaning::Side));
            let is_alike =
                column.is_like(back) && !column.numbers && !back.numbers && column.filled * 2 > back.filled;
            !front.asks && self.is_free_text(column) && may_be_a_side && is_alike
        };
        let rivals: Vec<usize> =
            self.region.open_columns().filter(is_rival).take(MOST_RIVALS).map(|rival| rival.at).collect();
        let skipped =
            self.region.open_columns().find(is_skipped).filter(|column| !rivals.contains(&column.at));
        offers.extend(skipped.map(|column| self.as_pairs(column.at)));
        offers.extend(rivals.iter().map(|rival| self.as_pairs(*rival)));
        if let ([rival], true) = (&rivals[..], front.has_sentences()) {
            let maps = [("question", self.main), ("answer", &[back.at]), ("options", &[*rival])];
            offers.push(
                self.offer(format!("{} is a wrong answer to choose from", self.example(*rival).1), &maps),
            );
        }
        if !rivals.is_empty() {
            let mut lines = [&[back.at], &rivals[..]].concat();
            lines.sort_unstable();
            offers.push(
                self.offer("they are all part of the answer", &[("question", self.main), ("answer", &lines)]),
            );
        }
        // Numbers that come again and again may be points or pages, and what stands before a question may be its subject.
        let is_plain_quiz = front.asks && back.written.is_empty();
        let may_be_a_count = back.numbers && (back.is_grouping() || (back.has_repeats() && !is_plain_quiz));
        if may_be_a_count
            || (front.is_personal && self.region.table.origin != Origin::Lines)
            || (front.asks && back.at < front.at)
        {
            let label = format!("these are prompts, and {} is no answer", self.example(back.at).1);
            offers.push(self.ignoring(self.offer(label, &[("prompt", self.main)]), back.at));
        }
        // A prompt may have a second line that follows it up.
        if self.region.table.origin == Origin::Lines && front.is_personal && back.has_sentences() {
            let lines = [front.at.min(back.at), front.at.max(back.at)];
            offers.push(self.offer("the two together are one prompt", &[("prompt", &lines)]));
        }
        // `Jaws (1975)` may be one thing to act out, and a truth may have a dare under it.
        let first = &self.region.table.source.text[self.region.top().range.clone()];
        let is_above_answer =
            (front.has_sentences() || first.contains([':', '='])) && first.contains(['\r', '\n']);
        let may_be_prompts = !front.asks && !is_above_answer && is_most(back.filled, front.filled);
        if self.region.table.origin == Origin::Lines && (may_be_prompts || front.is_personal) {
            offers.push(whole_lines());
        }
        offers
    }

    fn as_guessed(&self, label: impl Into<String>) -> Offer {
        let maps = self.slots.all().map(|slot| (self.slots.name(slot), self.columns(self.slots.name(slot))));
        self.offer(label, &maps.collect::<Vec<_>>())
    }

    fn as_pairs(&self, answer: usize) -> Offer {
        let (front, back) = self.example(answer);
        self.offer(
            format!("the answer to {front} is {back}"),
            &[("question", self.main), ("answer", &[answer])],
        )
    }

    fn first_is_right(&self) -> Offer {
        let (_, first) = self.example(self.options[0]);
        self.with_first_as_answer(&format!("the first option, such as {first}, is always right"), "options")
    }

    fn with_first_as_answer(&self, label: &str, field_of_rest: &str) -> Offer {
        let (first, rest) = self.options.split_at(1);
        self.offer(label, &[("question", self.main), ("answer", first), (field_of_rest, rest)])
    }

    fn ignoring(&self, mut offer: Offer, column: usize) -> Offer {
        offer.args.extend(["--ignore".to_owned(), mapping::spelt(self.region, &[column])]);
        offer
    }

    /// Leaves out what the writer has said already, and what the columns' names say.
    fn offer(&self, label: impl Into<String>, maps: &[Map]) -> Offer {
        let (region, mut flags) = (self.region, Vec::new());
        match region.header_at {
            // With `--lists`, it would say that the lists have no names.
            None if region.request.options.lists && region.request.options.lines.is_some() => {}
            None if !region.request.options.no_header => flags.push("--no-header".to_owned()),
            Some(_) if !region.is_start_sure => flags.push("--header".to_owned()),
            _ => {}
        }
        for (field, columns) in maps.iter().filter(|(_, columns)| !columns.is_empty()) {
            let is_mapped = |kind: &Slots| {
                kind.named(field).is_some_and(|slot| mapping::is_mapped(region.request, kind, slot))
            };
            let is_named = region.header_at.is_some()
                && self.unsure(field).is_empty()
                && *columns == self.columns(field);
            if !is_named && !region.request.candidates.iter().any(is_mapped) {
                flags.extend(mapping::map_flag(region, field, columns));
            }
        }
        Offer::new(label, flags)
    }

    /// The first card's main text, and what it has in a column.
    fn example(&self, column: usize) -> (String, String) {
        self.region.example(self.main[0], column)
    }

    fn columns(&self, field: &str) -> &[usize] {
        self.slots.named(field).map_or(&[], |slot| &self.fields.of_slots[self.slots.index(slot)])
    }

    /// A field's columns, if they are only a guess.
    fn unsure(&self, field: &str) -> &[usize] {
        let is_unsure = self.slots.named(field).is_some_and(|slot| self.fields.unsure.contains(&slot));
        if is_unsure { self.columns(field) } else { &[] }
    }
}
