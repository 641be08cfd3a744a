//! Puts each flaw of layout where it can be fixed: on a card's value, or once on the template.

use std::ops::Range;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::draw::{Drawn, Flaw, Painter};
use super::legibility::Unreadable;
use super::looks::Looks;
use crate::base::diagnostic::{CardKey, Diagnostic};
use crate::base::files::Folder;
use crate::base::limits;
use crate::base::source::Span;
use crate::canvas::font::Font;
use crate::canvas::typeset::Overflow;
use crate::design::template::{Content, Element};
use crate::model::value::Value;
use crate::model::{Deck, Written};
use crate::rules::unreadable_text::Cause;
use crate::rules::{
    low_resolution, missing_glyph, picture, safe_area, system_font, text_overflow, unreadable_text,
};

#[derive(Default)]
pub struct Blame {
    pub found: Vec<Diagnostic>,
    /// The rule, place and card of each, since a template or a value may be drawn many times.
    places: FxHashSet<(&'static str, PathBuf, Range<usize>, Option<CardKey>)>,
    /// Fonts and pictures that have had their one warning.
    files: FxHashSet<PathBuf>,
}

impl Blame {
    pub fn once(&mut self, fault: Diagnostic) {
        if self.places.insert((
            fault.rule.name,
            fault.span.source.path.clone(),
            fault.span.range(),
            fault.card,
        )) {
            self.found.push(fault);
        }
    }

    /// Moves faults, from the one at `first` on, and keeps one of those that then share a place.
    pub fn revise(&mut self, first: usize, moved: impl Fn(&Diagnostic) -> Option<Diagnostic>) {
        for fault in self.found.split_off(first) {
            match moved(&fault) {
                Some(moved) => self.once(moved),
                None => self.found.push(fault),
            }
        }
    }

    /// `cards` are the positions in the deck of those that were drawn.
    pub fn looks(&mut self, looks: &Looks, painter: &Painter, cards: &[usize]) {
        let Painter { element, deck, resources, .. } = painter;
        if looks.all().iter().all(|drawn| drawn.flaws.is_empty()) {
            return;
        }
        let is_too_small = holds_no_text(looks, painter, cards);
        if is_too_small {
            self.once(text_overflow::box_too_small(text_span(element)));
        }
        for (at, card) in cards.iter().enumerate() {
            let suspects = Suspects::of(element, deck, *card);
            for flaw in looks.of_card(at).flaws.iter().filter(|flaw| !(is_too_small && flaw.is_overflow())) {
                self.among(flaw, &suspects, resources.pictures.folder());
            }
        }
    }

    pub fn flaw(&mut self, flaw: &Flaw, element: &Element, deck: &Deck, card: usize, pictures: &Folder) {
        self.among(flaw, &Suspects::of(element, deck, card), pictures);
    }

    pub fn unreadable(&mut self, found: &Unreadable, element: &Element, deck: &Deck, card: usize) {
        let suspects = Suspects::of(element, deck, card);
        let span = suspects.template_span;
        if found.cause == Cause::OffTheCard {
            self.found.retain(|fault| !(fault.is(&safe_area::RULE) && fault.span.is(span)));
        }
        self.once(suspects.first_met(unreadable_text::fault(&found.words, found.cause, span)));
    }

    fn among(&mut self, flaw: &Flaw, suspects: &Suspects, pictures: &Folder) {
        match flaw {
            Flaw::From(origin, flaw) => {
                self.among(
                    flaw,
                    &Suspects { fields: &origin.fields, template_span: &origin.span, ..*suspects },
                    pictures,
                );
            }
            Flaw::CrowdedOut => {
                let (what, value) = suspects.longest();
                self.once(suspects.accuse(value, |span| text_overflow::crowded_out(&what, span)));
            }
            Flaw::Design(fault) => self.once(suspects.first_met(fault.clone())),
            Flaw::Overflow { overflow, min_size } => self.once(suspects.overflow(*overflow, *min_size)),
            Flaw::MissingGlyph(missing) => {
                let c = &missing.character;
                let value = suspects.holding(|text| text.contains(*c) || text.to_uppercase().contains(*c));
                self.once(suspects.accuse(value, |span| missing_glyph::fault(missing, span)));
            }
            Flaw::InstalledFont(font) => self.installed_font(font, suspects),
            Flaw::Picture { name, fault } => {
                let value = suspects.naming(name);
                self.once(suspects.accuse(value, |span| picture::fault(name, fault, span, pictures)));
            }
            Flaw::Coarse { name, dpi, width } => {
                let is_new = self.files.insert(name.into());
                if is_new {
                    let value = suspects.naming(name);
                    self.once(suspects.accuse(value, |span| low_resolution::fault(name, *dpi, *width, span)));
                }
            }
        }
    }

    fn installed_font(&mut self, font: &Font, suspects: &Suspects) {
        let Some(path) = &font.installed_at else { return };
        let is_new = self.files.insert(path.clone());
        if is_new {
            // Most fonts have Latin, Greek and Cyrillic letters, so those do not show which value needed it.
            let value = suspects.holding(|text| text.chars().any(|c| c > '\u{52f}' && font.has(c)));
            let span = value.map_or(suspects.template_span, |written| &written.span);
            self.found.push(system_font::fault(&font.family, path, span));
        }
    }
}

fn text_span(element: &Element) -> &Span {
    match &element.content {
        Content::Text(content) => &content.text.span,
        _ => &element.span,
    }
}

/// Whether no card's text fits, and one short word in the place of each value would not either.
fn holds_no_text(looks: &Looks, painter: &Painter, cards: &[usize]) -> bool {
    let is_unfitted = |drawn: &Drawn| drawn.overflows() || drawn.pieces.is_empty();
    // The source's own check would have found that, so in an edition it is a translation that is too long.
    if painter.is_of_edition() || painter.element.fields.is_empty() || !looks.all().iter().all(is_unfitted) {
        return false;
    }
    let Some(at) = (0..cards.len()).find(|at| looks.of_card(*at).overflows()) else { return false };
    let mut card = painter.deck.cards[cards[at]].clone();
    for written in card.values.iter_mut().flatten() {
        written.value = match &written.value {
            Value::Text(_) => Value::Text("Word".to_owned()),
            Value::List(_) => Value::List(vec!["Word".to_owned()]),
            _ => Value::Integer(1),
        };
    }
    painter.draw(&card, limits::TEMPLATE_FUEL).overflows()
}

/// The values that an element, or a part of one, read from one card.
struct Suspects<'a> {
    fields: &'a [usize],
    /// Where a fault goes that is no value's.
    template_span: &'a Span,
    deck: &'a Deck,
    card: usize,
}

impl<'a> Suspects<'a> {
    fn of(element: &'a Element, deck: &'a Deck, card: usize) -> Self {
        Self { fields: &element.fields, template_span: text_span(element), deck, card }
    }

    /// Each with its field's name.
    fn values(&self) -> impl Iterator<Item = (&str, &Written)> {
        let values = &self.deck.cards[self.card].values;
        let named = |field: &usize| Some((self.deck.spec.field_name(*field), values[*field].as_deref()?));
        self.fields.iter().filter_map(named)
    }

    /// The first value with a text that passes the test.
    fn holding(&self, test: impl Fn(&str) -> bool) -> Option<&Written> {
        let mut values = self.values().map(|(_, written)| written);
        values.find(|written| written.value.texts().iter().any(|text| test(text)))
    }

    /// The value that makes up most of a picture's name. A shorter one may be in it by chance.
    fn naming(&self, name: &str) -> Option<&Written> {
        let part = |written: &Written| {
            written
                .value
                .texts()
                .iter()
                .filter(|text| name.contains(text.as_str()))
                .map(|text| text.len())
                .max()
        };
        let parts = self.values().filter_map(|(_, written)| Some((part(written)?, written)));
        parts.max_by_key(|(length, _)| *length).map(|(_, written)| written)
    }

    /// The fault at the card's value, or at the template when no value is to blame.
    fn accuse(&self, value: Option<&Written>, fault_at: impl FnOnce(&Span) -> Diagnostic) -> Diagnostic {
        match value {
            Some(written) => fault_at(&written.span).on(self.deck.key(self.card)),
            None => fault_at(self.template_span),
        }
    }

    fn first_met(&self, fault: Diagnostic) -> Diagnostic {
        match self.values().next() {
            Some((_, written)) => fault.related_to(&written.span, "first met on this card"),
            None => fault,
        }
    }

    /// The longest value, and what a message calls it.
    fn longest(&self) -> (String, Option<&Written>) {
        match self.values().max_by_key(|(_, written)| length(written)) {
            Some((name, written)) => (format!("this `{name}`"), Some(written)),
            None => ("this text".to_owned(), None),
        }
    }

    fn overflow(&self, overflow: Overflow, min_size: f64) -> Diagnostic {
        let (what, value) = self.longest();
        let unquoted = self.template_span.text().trim_matches(['"', '\'']);
        let characters = value.map_or_else(|| unquoted.chars().count(), length);
        let share = match overflow {
            Overflow::TooLong(share) => Some(share),
            Overflow::WordTooWide => None,
        };
        self.accuse(value, |span| text_overflow::fault(&what, characters, share, min_size, span))
    }
}

fn length(written: &Written) -> usize {
    written.value.to_string().chars().count()
}
