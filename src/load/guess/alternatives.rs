//! The answers that a writer could give about a table whose columns are in doubt.
//! Where nothing in the cells tells two readings apart, both are offered, and neither is preferred.

use super::column::Column;
use super::fields::Fields;
use super::mapping;
use super::regions::Region;
use crate::base::problem::Offer;
use crate::base::text::quoted;
use crate::model::slots::Slots;
use crate::model::vocabulary::Meaning;

/// More columns than this are not each offered as the answer.
const MOST_RIVALS: usize = 2;

pub fn offers(region: &Region, fields: &Fields, slots: &Slots) -> Vec<Offer> {
    let columns = |name: &str| slots.named(name).map_or(&[][..], |slot| &fields.of_slots[slots.index(slot)]);
    let is_unsure = |name: &str| slots.named(name).is_some_and(|slot| fields.unsure.contains(&slot));
    let main = slots.spec.main_field().map_or(&[][..], |main| &fields.of_slots[main]);
    let needs_flag = |(name, own): &(&str, &[usize])| {
        region.header_at.is_none() || is_unsure(name) || *own != columns(name)
    };
    let flags_for = |maps: &[(&str, &[usize])]| flags(region, maps.iter().copied().filter(needs_flag));
    let reading = |label: &str, maps: &[(&str, &[usize])]| Offer::new(label, flags_for(maps));
    let ignoring = |mut offer: Offer, column: usize| {
        offer.args.extend(["--ignore".to_owned(), mapping::spelt(region, &[column])]);
        offer
    };
    let example = |column: usize| {
        let cells = region.sample().iter().find_map(|row| row.cell(*main.first()?).zip(row.cell(column)));
        cells.map(|(front, own)| (quoted(front.text.trim()), quoted(own.text.trim()))).unwrap_or_default()
    };
    let as_pairs = |answer: usize| {
        let (front, back) = example(answer);
        reading(&format!("the answer to {front} is {back}"), &[("question", main), ("answer", &[answer])])
    };

    let guessed: Vec<_> = slots.all().map(|slot| (slots.name(slot), columns(slots.name(slot)))).collect();
    let guess = flags_for(&guessed);
    let options = fields.choice.as_ref().map_or(&[][..], |choice| &choice.columns);
    let with_first_as_answer = |label: &str, rest_field: &str| {
        reading(label, &[("question", main), ("answer", &options[..1]), (rest_field, &options[1..])])
    };
    let first_is_right = || {
        let label = format!("the first option, such as {}, is always right", example(options[0]).1);
        with_first_as_answer(&label, "options")
    };

    if !fields.missing.is_empty() {
        if options.len() < 2 || main.is_empty() {
            return Vec::new();
        }
        let mut offers = vec![first_is_right()];
        if region.header_at.is_none() || region.column(options[0]).name.means(Meaning::Answer) {
            offers.push(with_first_as_answer("they are all right answers", "accept"));
        }
        offers.push(reading(
            "none is right, as in “would you rather”",
            &[("prompt", &[main, options].concat())],
        ));
        return offers;
    }
    match (main, columns("answer"), columns("forbidden")) {
        ([_], _, [first, _, ..]) if is_unsure("forbidden") => {
            let (word, forbidden) = example(*first);
            vec![Offer::new(format!("{forbidden} is a forbidden word for {word}"), guess), as_pairs(*first)]
        }
        ([_], [key], _) if is_unsure("answer") && options.len() > 2 && region.column(*key).numbers => {
            let (question, number) = example(*key);
            let label = format!("the {number} beside {question} says which option is right");
            vec![Offer::new(label, guess), ignoring(first_is_right(), *key)]
        }
        ([front], [back], _)
            if is_unsure("answer") && fields.choice.is_none() && !region.column(*front).asks =>
        {
            let answer = region.column(*back);
            let mut offers = vec![Offer { args: guess, ..as_pairs(*back) }];
            offers.extend(rivals(region, fields, answer).take(MOST_RIVALS).map(|rival| as_pairs(rival.at)));
            // Numbers that come again and again may be points or pages.
            if answer.numbers && answer.has_repeats() {
                let as_prompts =
                    reading("these are prompts, and the numbers are no answers", &[("prompt", main)]);
                offers.push(ignoring(as_prompts, *back));
            }
            if offers.len() == 1 { vec![Offer::only(offers.remove(0).args)] } else { offers }
        }
        _ if guess.is_empty() => Vec::new(),
        _ => vec![Offer::only(guess)],
    }
}

/// The other columns that could as well be the answer, as a word's sound and its meaning both could.
fn rivals<'a>(region: &'a Region, fields: &Fields, answer: &Column) -> impl Iterator<Item = &'a Column<'a>> {
    region.columns.iter().filter(move |column| {
        let is_free = !fields.of_slots.iter().flatten().any(|taken| *taken == column.at);
        let may_be_a_side = matches!(column.name.meaning, None | Some(Meaning::Side));
        let is_alike = column.is_like(answer) && column.numbers == answer.numbers;
        is_free && may_be_a_side && is_alike && column.has_card_text() && column.filled * 2 > answer.filled
    })
}

/// Leaves out what the writer has said already.
fn flags<'a>(region: &Region, maps: impl Iterator<Item = (&'a str, &'a [usize])>) -> Vec<String> {
    let (mut flags, options) = (Vec::new(), region.request.options);
    match region.header_at {
        None if !options.no_header => flags.push("--no-header".to_owned()),
        Some(_) if !region.is_start_sure => flags.push("--header".to_owned()),
        _ => {}
    }
    let is_mapped = |field: &str| {
        let names_it = |slots: &Slots| {
            slots.named(field).is_some_and(|slot| mapping::is_mapped(region.request, slots, slot))
        };
        region.request.candidates.iter().any(names_it)
    };
    for (field, columns) in maps.filter(|(field, columns)| !columns.is_empty() && !is_mapped(field)) {
        flags.extend(mapping::map_flag(region, field, columns));
    }
    flags
}
