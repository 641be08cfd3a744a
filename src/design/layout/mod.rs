//! Lays out every face of a game. `check` and `render` both use the result, so what passes is what prints.

mod blame;
mod budget;
mod draw;
mod groups;
mod legibility;
mod looks;
pub mod low_ink;
mod resources;
mod unprinted;

use std::sync::Arc;

use rayon::prelude::*;

pub use draw::{Survey, Tightness};
pub use groups::Group;
pub use resources::Resources;

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::canvas::display::Face;
use crate::design::template::jinja::Jinja;
use crate::design::template::{Element, Template, compile};
use crate::model::hand::Hand;
use crate::model::manifest::At;
use crate::model::{Card, Deck, Game};
use crate::rules::{secret_back, too_large};
use blame::Blame;
use budget::Budget;
use draw::{Drawn, Painter};
use looks::{Looks, Sortings};
use unprinted::Trial;

/// A card's two sides.
#[derive(Clone)]
pub struct Sides {
    pub front: Face,
    pub back: Option<Face>,
    pub tightness: Tightness,
}

#[derive(Default, Clone)]
pub struct DeckLayout {
    /// One for each card; `None` when it was not laid out.
    pub cards: Vec<Option<Sides>>,
    /// When questions share cards, these are what is printed.
    pub groups: Vec<Group>,
    /// The fields that the front and the back show.
    pub shows: [Vec<usize>; 2],
}

impl DeckLayout {
    /// In order. A card that several questions share has a number for its id, and no values.
    pub fn printed<'a>(&'a self, deck: &'a Deck) -> impl Iterator<Item = (&'a Card, &'a Sides)> {
        let alone = deck.cards.iter().zip(&self.cards).filter(|_| self.groups.is_empty());
        let alone = alone.filter_map(|(card, sides)| Some((card, sides.as_ref()?)));
        alone.chain(self.groups.iter().map(|group| (&group.card, &group.sides)))
    }
}

/// There is one hand for each deck.
pub fn game(game: &Game, resources: &Resources, hands: &[Hand]) -> (Vec<DeckLayout>, Vec<Diagnostic>) {
    let mut layouter = Layouter {
        game,
        resources,
        blame: Blame::default(),
        budget: Budget::of(game),
        trials: Budget::of(game),
    };
    let mut layouts = Vec::new();
    for (deck, hand) in game.decks.iter().zip(hands) {
        layouts.push(layouter.groups(deck, &hand.groups).unwrap_or_else(|| layouter.deck(deck, &hand.cards)));
    }
    (layouts, layouter.blame.found)
}

struct Layouter<'a> {
    game: &'a Game,
    resources: &'a Resources,
    blame: Blame,
    budget: Budget,
    /// For drawing cards again to look for unprinted fields, which must not cost a game its place within the limits.
    trials: Budget,
}

/// One side of all a deck's sound cards.
#[derive(Default)]
struct DeckSide {
    /// One for each element.
    looks: Vec<Looks>,
    /// False when the template cannot be used.
    is_drawn: bool,
}

/// Whether a side may differ from card to card.
#[derive(Clone, Copy, PartialEq)]
enum Variety {
    Any,
    AllAlike,
}

impl Layouter<'_> {
    fn deck(&mut self, deck: &Deck, sound: &[usize]) -> DeckLayout {
        let earlier = self.blame.found.len();
        let mut front_template = self.template(deck, &deck.spec.front);
        let front = self.side(deck, front_template.as_mut(), sound, Variety::Any);
        let variety = if deck.spec.secret { Variety::AllAlike } else { Variety::Any };
        let mut back_template = deck.spec.back.as_ref().and_then(|name| self.template(deck, name));
        let back = deck.spec.back.is_some().then(|| self.side(deck, back_template.as_mut(), sound, variety));
        let mut cards = vec![None; deck.cards.len()];
        let is_drawn = front.is_drawn && back.as_ref().is_none_or(|back| back.is_drawn);
        if is_drawn {
            let all: Vec<Sides> =
                (0..sound.len()).into_par_iter().map(|at| Sides::gather(&front, back.as_ref(), at)).collect();
            for (card, sides) in sound.iter().zip(all) {
                cards[*card] = Some(sides);
            }
        }
        // An element that failed may not have come as far as to read its fields.
        let has_design =
            !front.looks.is_empty() && !self.blame.found[earlier..].iter().any(Diagnostic::is_error);
        if is_drawn
            && has_design
            && !sound.is_empty()
            && !self.game.loose
            && let Some(front_template) = &front_template
        {
            let redraw = |Trial { painter, card, field, most_work, .. }: Trial| {
                painter.draw_without(field, &deck.cards[sound[card]], most_work)
            };
            let back = back_template.as_ref().zip(back.as_ref());
            let fault = self.unprinted(deck, (front_template, &front), back, sound.len(), redraw);
            self.blame.found.extend(fault);
        }
        let shows = [front_template, back_template].map(|own| own.map_or_else(Vec::new, |own| own.fields()));
        DeckLayout { cards, groups: Vec::new(), shows }
    }

    fn template(&mut self, deck: &Deck, name: &At<String>) -> Option<Template> {
        match compile(self.game, deck, name, &self.resources.typesetter.fonts) {
            Ok(template) => Some(template),
            Err(faults) => {
                for fault in faults {
                    self.blame.once(fault);
                }
                None
            }
        }
    }

    fn side(
        &mut self,
        deck: &Deck,
        template: Option<&mut Template>,
        cards: &[usize],
        variety: Variety,
    ) -> DeckSide {
        let Some(template) = template else { return DeckSide::default() };
        let (mut side, earlier) = (DeckSide::default(), self.blame.found.len());
        let mut sortings = Sortings::new(deck, cards, &template.elements);
        for element in &mut template.elements {
            if self.budget.is_spent() {
                return side;
            }
            let looks = self.looks(element, &template.jinja, deck, &mut sortings);
            if self.budget.is_spent() {
                self.blame.once(self.budget.fault(&element.span));
                return side;
            }
            if variety == Variety::AllAlike && looks.count() > 1 {
                self.blame.once(secret_back::fault(deck.id(), &element.span));
            }
            self.blame.looks(&looks, &Painter::new(self.resources, &template.jinja, element, deck), cards);
            side.looks.push(looks);
        }
        if let Some(fault) = side.weigh_pictures(&template.elements, cards.len()) {
            self.blame.once(fault);
        }
        self.blame.revise(earlier, |fault| template.origins.traced(fault));
        for found in legibility::search(&side.looks, cards.len(), deck.spec.size) {
            self.blame.unreadable(&found, &template.elements[found.element], deck, cards[found.card]);
        }
        DeckSide { is_drawn: true, ..side }
    }

    /// Learns of any value that the element reads, and that its scripts' text did not show.
    fn looks(&self, element: &mut Element, jinja: &Jinja, deck: &Deck, sortings: &mut Sortings) -> Looks {
        loop {
            let painter = Painter::new(self.resources, jinja, element, deck);
            let looks = Looks::draw(&painter, sortings, &self.budget);
            let names = Arc::clone(&painter.names);
            if names.asked_for().next().is_none() {
                return looks;
            }
            for name in names.asked_for() {
                element.also_reads(name, &deck.spec);
            }
        }
    }
}

impl DeckSide {
    /// `at` is a position among the sound cards.
    fn drawn(&self, at: usize) -> impl Iterator<Item = &Drawn> {
        self.looks.iter().map(move |looks| looks.of_card(at))
    }

    /// For the first of so many cards whose pictures, together, are past the limit.
    fn weigh_pictures(&self, elements: &[Element], cards: usize) -> Option<Diagnostic> {
        let has_steps = |looks: &Looks| looks.all().iter().any(|drawn| drawn.picture_steps > 0.0);
        let with_steps: Vec<_> =
            self.looks.iter().zip(elements).filter(|(looks, _)| has_steps(looks)).collect();
        (0..cards).find_map(|card| {
            let mut steps = 0.0;
            let (_, element) = with_steps.iter().find(|(looks, _)| {
                steps += looks.of_card(card).picture_steps;
                steps > limits::FACE_SVG_STEPS
            })?;
            Some(too_large::pictures(&element.span))
        })
    }

    fn face(&self, at: usize) -> Face {
        self.drawn(at).flat_map(|drawn| &drawn.pieces).map(Arc::clone).collect()
    }
}

impl Sides {
    fn gather(front: &DeckSide, back: Option<&DeckSide>, at: usize) -> Self {
        let drawn = front.drawn(at).chain(back.into_iter().flat_map(|back| back.drawn(at)));
        let tightness = drawn.map(|drawn| drawn.tightness).fold(Tightness::default(), Tightness::tighter);
        Self { front: front.face(at), back: back.map(|back| back.face(at)), tightness }
    }
}
