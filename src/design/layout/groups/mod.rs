//! Lays out the cards that several questions share.

mod culprit;
mod members;

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::draw::{Drawn, Painter};
use super::looks::Looks;
use super::unprinted::Trial;
use super::{DeckLayout, DeckSide, Layouter, Sides, legibility};
use crate::base::text::quoted;
use crate::design::template::members::{GROUP, field};
use crate::design::template::{Element, Template};
use crate::model::manifest::At;
use crate::model::{Card, Deck};
use crate::rules::{secret_back, template};
use culprit::Inquiry;
use members::{Members, Name};

const BUILT_IN_FRONT: &str = "group-front";
const BUILT_IN_BACK: &str = "group-back";

/// One printed card.
#[derive(Clone)]
pub struct Group {
    /// Its id is its number, from 1.
    pub card: Card,
    /// The ids of its questions.
    pub members: Vec<String>,
    pub sides: Sides,
}

impl Layouter<'_> {
    /// `None` when the deck's cards each stand alone.
    pub(super) fn groups(&mut self, deck: &Deck, groups: &[Vec<usize>]) -> Option<DeckLayout> {
        let size = deck.spec.group.as_ref()?;
        let mut layout = DeckLayout { cards: vec![None; deck.cards.len()], ..DeckLayout::default() };
        let Some(own_front) = self.template(deck, &deck.spec.front) else { return Some(layout) };
        if size.value == 1 && !reads_group(&own_front) {
            return None;
        }
        let Some((front_template, back_template)) = self.templates(deck, own_front, size) else {
            return Some(layout);
        };
        layout.shows =
            [front_template.fields(), back_template.as_ref().map(Template::fields).unwrap_or_default()];
        if deck.spec.secret {
            for element in
                back_template.iter().flat_map(|back| &back.elements).filter(|element| varies(element))
            {
                self.blame.once(secret_back::fault(deck.id(), &element.span));
            }
        }
        let earlier = self.blame.found.len();
        let members = Members::new(deck, &self.resources.icon_names);
        let front = self.group_side(&front_template, &members, groups);
        let back = back_template.as_ref().map(|back| self.group_side(back, &members, groups));
        if !front.is_drawn || back.as_ref().is_some_and(|back| !back.is_drawn) {
            return Some(layout);
        }
        for (at, group) in groups.iter().enumerate() {
            let sides = Sides::gather(&front, back.as_ref(), at);
            for member in group {
                layout.cards[*member].get_or_insert_with(|| sides.clone());
            }
            let mut card = Card::plain((at + 1).to_string(), 1, deck.cards[group[0]].span.clone());
            card.values = vec![None; deck.spec.fields.len()];
            let members = group.iter().map(|member| deck.cards[*member].id.clone()).collect();
            layout.groups.push(Group { card, members, sides });
        }
        if !groups.is_empty()
            && !self.game.loose
            && !self.blame.found[earlier..].iter().any(|fault| fault.is_error())
        {
            let redraw = |Trial { template, painter, card, field, most_work }: Trial| {
                let mut names = Name::all_in(painter.element, template, deck);
                names.iter_mut().for_each(|name| name.withhold(field));
                painter.draw_in(&members.scope(card, &groups[card], &names, most_work))
            };
            let back = back_template.as_ref().zip(back.as_ref());
            let fault = self.unprinted(deck, (&front_template, &front), back, groups.len(), redraw);
            self.blame.found.extend(fault);
        }
        Some(layout)
    }

    /// A built-in design stands in for each side that is made for one question. `None` after a fault.
    fn templates(
        &mut self,
        deck: &Deck,
        mut front: Template,
        size: &At<u32>,
    ) -> Option<(Template, Option<Template>)> {
        let built_in = |name: &str| At { value: name.to_owned(), bytes: size.bytes.clone() };
        let mut back = match &deck.spec.back {
            Some(name) => Some(self.template(deck, name)?),
            None => None,
        };
        let is_for_one = |side: &Template| !reads_group(side) && !side.fields().is_empty();
        // The built-in front shows no answers, so the back must.
        let lacks_answers =
            !reads_group(&front) && deck.spec.has_questions() && !back.as_ref().is_some_and(reads_group);
        if lacks_answers || back.as_ref().is_some_and(is_for_one) {
            back = Some(self.template(deck, &built_in(BUILT_IN_BACK))?);
        }
        if !reads_group(&front) {
            front = self.template(deck, &built_in(BUILT_IN_FRONT))?;
        }
        let mut is_sound = true;
        for element in front.elements.iter_mut().chain(back.iter_mut().flat_map(|back| &mut back.elements)) {
            let mut loose = element.fields.iter().map(|field| deck.spec.field_name(*field));
            if let Some(name) = loose.find(|name| *name != GROUP) {
                let message = format!("this card has several questions, so {} is no one value", quoted(name));
                let help = format!("add `each = \"{GROUP}\"`, and write `item.{name}`");
                self.blame.once(template::RULE.at(&element.span, message, help));
                is_sound = false;
            }
            let shown = element.member_names.iter().flatten().filter_map(|name| field(&deck.spec, name));
            element.fields = shown.collect::<BTreeSet<_>>().into_iter().collect();
        }
        is_sound.then_some((front, back))
    }

    fn group_side(&mut self, template: &Template, members: &Members, groups: &[Vec<usize>]) -> DeckSide {
        let (deck, budget, mut side) = (members.deck, &self.budget, DeckSide::default());
        let earlier = self.blame.found.len();
        for element in template.elements.iter().filter(|_| !groups.is_empty()) {
            let painter = Painter::new(self.resources, &template.jinja, element, deck);
            let names = Name::all_in(element, template, deck);
            let draw = |at: usize, group: &[usize]| {
                painter.draw_in(&members.scope(at, group, &names, budget.work_left()))
            };
            let within_budget = |(at, group): (usize, &Vec<usize>)| {
                let drawn = if budget.is_spent() { Drawn::default() } else { draw(at, group) };
                budget.spend(drawn.bytes, drawn.work);
                drawn
            };
            let count = if varies(element) { groups.len() } else { 1 };
            let drawn: Vec<Drawn> = groups[..count].par_iter().enumerate().map(within_budget).collect();
            if budget.is_spent() {
                self.blame.once(budget.fault(&element.span));
                return side;
            }
            for (at, (own, group)) in drawn.iter().zip(groups).enumerate() {
                let inquiry = Inquiry { deck, element, group, draw: &|others| draw(at, others) };
                for flaw in &own.flaws {
                    inquiry.blame(flaw, &mut self.blame, self.resources.pictures.folder());
                }
            }
            side.looks.push(Looks::of(drawn, groups.len()));
        }
        if let Some(fault) = side.weigh_pictures(&template.elements, groups.len()) {
            self.blame.once(fault);
        }
        self.blame.revise(earlier, |fault| template.origins.traced(fault));
        for found in legibility::search(&side.looks, groups.len(), deck.spec.size) {
            self.blame.unreadable(&found, &template.elements[found.element], deck, groups[found.card][0]);
        }
        DeckSide { is_drawn: true, ..side }
    }
}

fn reads_group(template: &Template) -> bool {
    template.elements.iter().any(|element| element.member_names.is_some())
}

fn varies(element: &Element) -> bool {
    element.reads_id || element.member_names.is_some()
}
