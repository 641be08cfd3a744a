//! Gives each field its columns: those that `--map` names, then by their names, and last by what they hold.

mod by_contents;
mod by_name;

use super::column::Column;
use super::regions::Region;
use super::{choice, mapping};
use crate::model::reading::{Choice, Key};
use crate::model::slots::{Closeness, Slot, Slots};
use crate::model::value::FieldType;
use crate::model::vocabulary::Meaning;
use by_name::Claim;

#[derive(Clone, Default)]
pub struct Fields {
    /// The columns of each slot, by `Slot::index`.
    pub of_slots: Vec<Vec<usize>>,
    /// The text fields whose columns are the lines of one value.
    pub joined: Vec<usize>,
    /// Its columns may belong to no slot: a deck without options still needs them to know what `B` means.
    pub choice: Option<Choice>,
    /// The slots whose columns are a guess that the writer must confirm.
    pub unsure: Vec<Slot>,
    /// Required or mapped slots without a column.
    pub missing: Vec<Slot>,
    /// Slots with two columns that nothing tells apart.
    pub ties: Vec<(Slot, [usize; 2])>,
    /// How many columns were known by a name or a flag.
    pub named: usize,
    /// The contents show this kind of deck, as a key that fits its options shows a quiz.
    is_shown: bool,
}

struct Guesser<'a> {
    region: &'a Region<'a>,
    slots: &'a Slots<'a>,
    fields: Fields,
    /// The columns that no slot may have, or that one has.
    taken: Vec<usize>,
}

impl Fields {
    /// Works from the surest to the least sure, since each column that is taken says something of the rest.
    pub fn of(region: &Region, slots: &Slots) -> Self {
        let closed =
            region.columns.iter().filter(|column| mapping::closed_role(region, column, slots).is_some());
        let fields = Self { of_slots: vec![Vec::new(); slots.count()], ..Self::default() };
        let mut guesser = Guesser { region, slots, fields, taken: closed.map(|column| column.at).collect() };
        let spec = slots.spec;
        let [main, answer, options] = [spec.main_field(), spec.answer_field(), spec.options_field()]
            .map(|field| field.map(Slot::Field));
        let others = || slots.all().filter(|slot| ![main, answer, options].contains(&Some(*slot)));

        guesser.take_mapped();
        others().for_each(|slot| guesser.take_named(slot, Claim::Name(Closeness::VagueAlias)));
        if let Some(main) = main {
            guesser.take_named(main, Claim::Slip);
            guesser.take_main_by_contents(main);
        }
        if let Some(answer) = answer {
            guesser.take_parts(answer);
            guesser.take_choice(answer);
            if !guesser.fields.choice.as_ref().is_some_and(Choice::holds_answers) {
                guesser.take_named(answer, Claim::Slip);
                guesser.take_answer_by_contents(answer);
            }
        }
        others().for_each(|slot| guesser.take_named(slot, Claim::Slip));
        others().for_each(|slot| guesser.take_by_contents(slot));
        guesser.finish()
    }

    pub fn is_sure(&self, region: &Region) -> bool {
        // A first row whose key fits its options is a card.
        let is_start_sure = region.is_start_sure || (self.is_shown && region.header_at.is_none());
        self.missing.is_empty() && self.unsure.is_empty() && is_start_sure
    }

    /// Orders the kinds of deck that a table might be. Better compares greater.
    pub fn standing(&self, region: &Region) -> impl Ord + use<> {
        let taken = self.of_slots.iter().flatten().count();
        // Text that a list of prompts would leave over is more likely their answers.
        let is_settled = self.is_sure(region) && (self.named > 0 || taken == 1 && region.is_list);
        (self.is_shown, self.named, self.missing.is_empty() || self.choice.is_some(), is_settled, taken)
    }
}

impl<'a> Guesser<'a> {
    fn free(&self) -> impl Iterator<Item = &'a Column<'a>> + use<'a, '_> {
        self.region.columns.iter().filter(|column| !self.taken.contains(&column.at))
    }

    fn own(&self, slot: Slot) -> &[usize] {
        &self.fields.of_slots[self.slots.index(slot)]
    }

    fn is_open(&self, slot: Slot) -> bool {
        self.own(slot).is_empty() && !mapping::is_mapped(self.region.request, self.slots, slot)
    }

    fn main_column(&self) -> Option<&'a Column<'a>> {
        Some(self.region.column(*self.own(Slot::Field(self.slots.spec.main_field()?)).first()?))
    }

    fn is_loose(&self) -> bool {
        self.region.request.goes_by_contents()
    }

    fn give(&mut self, slot: Slot, columns: Vec<usize>, is_sure: bool) {
        self.taken.extend(&columns);
        self.fields.of_slots[self.slots.index(slot)] = columns;
        self.fields.unsure.extend((!is_sure).then_some(slot));
    }

    fn take_mapped(&mut self) {
        for (field, wanted) in &self.region.request.options.map {
            let Some(slot) = self.slots.named(field) else { continue };
            let columns = mapping::in_region(self.region, wanted);
            let takes_several = matches!(self.slots.kind(slot), FieldType::List | FieldType::Text)
                && matches!(slot, Slot::Field(_));
            if let [first, second, ..] = columns[..]
                && (!takes_several || mapping::is_one_name(self.region, wanted))
            {
                self.fields.ties.push((slot, [first, second]));
            }
            if takes_several && self.slots.kind(slot) == FieldType::Text && columns.len() > 1 {
                self.fields.joined.push(self.slots.index(slot));
            }
            self.fields.named += columns.len();
            self.give(slot, columns, true);
        }
    }

    fn take_choice(&mut self, answer: Slot) {
        let list = self.slots.spec.options_field().map(Slot::Field);
        if list.is_none() && self.region.request.goes_by_names() {
            return;
        }
        let is_answer_mapped = !self.is_open(answer);
        let claimants = self.claimants(answer, Claim::Slip);
        let keys = if is_answer_mapped {
            self.own(answer).to_vec()
        } else {
            claimants.iter().map(|(column, _)| column.at).collect()
        };
        let are_mapped = list.is_some_and(|list| !self.is_open(list));
        let own =
            list.map_or(
                Vec::new(),
                |list| if are_mapped { self.own(list).to_vec() } else { self.gathered(list) },
            );
        let search = choice::Search { region: self.region, free: self.free().collect(), keys, are_mapped };
        let Some(found) = search.run(own) else { return };

        let columns = found.choice.columns.clone();
        let is_prompt = self.main_column().is_some_and(|main| main.name.means(Meaning::Prompt));
        let has_key = found.key.is_some() || found.choice.holds_answers();
        // "Would you rather…" has options, and no right one.
        self.fields.is_shown = has_key && found.is_sure;
        if found.is_named && !are_mapped && (has_key || !is_prompt) {
            self.fields.named += columns.len();
        }
        self.taken.extend(self.region.span.clone().filter(|column| found.choice.takes(*column)));
        if let Some(list) = list.filter(|_| !are_mapped) {
            self.give(list, columns, found.is_sure);
        }
        // A key that its name would choose anyway is left to that, which also sees its rivals and its other spellings.
        let by_name: Vec<usize> =
            search.keys.iter().copied().filter(|key| !found.choice.takes(*key)).collect();
        if let Some(key) = found.key.filter(|key| {
            !is_answer_mapped && (by_name != [*key] && found.choice.key != Key::Joins || by_name.is_empty())
        }) {
            // Open questions among the others may have their answers in a column of their own.
            let stands_in = |other: &usize| {
                self.region.sample().iter().any(|row| {
                    row.cell(key).is_none_or(|cell| cell.text.is_empty()) && row.cell(*other).is_some()
                })
            };
            let columns = std::iter::once(key).chain(by_name.into_iter().filter(stands_in)).collect();
            self.give(answer, columns, found.is_sure);
        }
        // Beside options and their key, the one text that is left is the question.
        if self.fields.is_shown && self.is_loose() && self.texts().is_empty() {
            let main = self.slots.spec.main_field().map(Slot::Field);
            self.fields.unsure.retain(|slot| Some(*slot) != main);
        }
        self.fields.choice = Some(found.choice);
    }

    /// With `--no-header` alone the columns are the deck's fields in order, unless their contents plainly say otherwise.
    fn take_in_order(&mut self) {
        let (spec, region) = (self.slots.spec, self.region);
        let open = || {
            region.columns.iter().filter(|column| mapping::closed_role(region, column, self.slots).is_none())
        };
        let first = open().next();
        let starts_later = self.main_column().zip(first).is_some_and(|(main, first)| {
            main.at != first.at && (main.asks || first.counts_rows || !first.is_used)
        });
        let has_pick = self.slots.named("pick").is_some_and(|pick| !self.own(pick).is_empty());
        if !region.request.goes_by_names() && (starts_later || self.fields.choice.is_some() || has_pick) {
            return;
        }
        self.fields = Fields { of_slots: vec![Vec::new(); self.slots.count()], ..Fields::default() };
        let in_place = spec
            .fields
            .values()
            .take_while(|field| !field.dispensable && (field.required || !field.distinct));
        for (field, column) in (0..in_place.count()).zip(open()) {
            self.fields.of_slots[field] = vec![column.at];
        }
    }

    fn finish(mut self) -> Fields {
        let (request, slots) = (self.region.request, self.slots);
        if request.options.no_header && request.options.map.is_empty() {
            self.take_in_order();
        }
        let is_wanted = |slot: &Slot| slots.is_required(*slot) || mapping::is_mapped(request, slots, *slot);
        let mut missing: Vec<Slot> =
            slots.all().filter(|slot| is_wanted(slot) && self.own(*slot).is_empty()).collect();
        // In a picture round, the picture may be all of the question.
        if self.is_loose() && slots.named("picture").is_some_and(|picture| !self.own(picture).is_empty()) {
            let Fields { of_slots, unsure, .. } = &mut self.fields;
            let is_unasked = |slot: &Slot| {
                Some(slots.index(*slot)) == slots.spec.main_field() && of_slots[slots.index(*slot)].is_empty()
            };
            missing.retain(|slot| !is_unasked(slot));
            unsure.retain(|slot| !is_unasked(slot));
        }
        if self.fields.choice.as_ref().is_some_and(Choice::holds_answers) {
            missing.retain(|slot| Some(slots.index(*slot)) != slots.spec.answer_field());
        }
        Fields { missing, ..self.fields }
    }
}
