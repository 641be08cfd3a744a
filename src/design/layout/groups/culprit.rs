//! Finds the question that a flaw on a shared card comes from.

use std::cmp::Reverse;

use super::super::blame::Blame;
use super::super::draw::{Drawn, Flaw};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Folder;
use crate::canvas::typeset::Overflow;
use crate::design::template::{Content, Element};
use crate::model::{Deck, Written};
use crate::rules::text_overflow;

pub struct Inquiry<'a> {
    pub deck: &'a Deck,
    pub element: &'a Element,
    pub group: &'a [usize],
    /// Draws the element for other questions.
    pub draw: &'a dyn Fn(&[usize]) -> Drawn,
}

impl Inquiry<'_> {
    pub fn blame(&self, traced: &Flaw, blame: &mut Blame, pictures: &Folder) {
        let flaw = untraced(traced);
        if flaw.is_overflow()
            && let Some(fault) = self.overflow(traced)
        {
            return blame.once(fault);
        }
        let is_cause = |text: &String| match flaw {
            Flaw::MissingGlyph(missing) => {
                text.contains(missing.character) || text.to_uppercase().contains(missing.character)
            }
            Flaw::InstalledFont(_) => text.chars().any(|c| c > '\u{52f}'),
            Flaw::Picture { name, .. } | Flaw::Coarse { name, .. } => name.contains(text.as_str()),
            _ => false,
        };
        // A short value may be in a picture's name by chance, so only the longest counts.
        let evidence = |card: &usize| {
            let texts =
                self.values(*card, self.fields(traced)).flat_map(|(_, written)| written.value.texts());
            let is_picture = matches!(flaw, Flaw::Picture { .. } | Flaw::Coarse { .. });
            texts.filter(|text| is_cause(text)).map(|text| if is_picture { text.len() } else { 1 }).max()
        };
        let strongest = self.group.iter().map(evidence).max().flatten();
        for card in self.group.iter().filter(|card| evidence(card) == strongest) {
            blame.flaw(traced, self.element, self.deck, *card, pictures);
        }
    }

    /// The question at fault is the longest that would overflow a card full of its like. `None` when no value is shown.
    fn overflow(&self, flaw: &Flaw) -> Option<Diagnostic> {
        let fields = self.fields(flaw);
        let total =
            |card: usize| self.values(card, fields).map(|(_, written)| length(written)).sum::<usize>();
        let mut suspects = self.group.to_vec();
        suspects.sort_by_cached_key(|card| Reverse(total(*card)));
        let size = self.deck.spec.group.as_ref().map_or(1, |size| size.value as usize);
        let among_its_like = |card: &usize| {
            let drawn = (self.draw)(&vec![*card; size]);
            drawn.flaws.iter().find_map(|flaw| match untraced(flaw) {
                Flaw::Overflow { overflow, min_size } => Some((*card, Some((*overflow, *min_size)))),
                Flaw::CrowdedOut => Some((*card, None)),
                _ => None,
            })
        };
        let (card, overflow) = suspects.iter().find_map(among_its_like).unwrap_or((suspects[0], None));

        let is_one_word = matches!(overflow, Some((Overflow::WordTooWide, _)));
        let weight = |written: &Written| if is_one_word { longest_word(written) } else { length(written) };
        let (field, written) = self.values(card, fields).max_by_key(|(_, written)| weight(written))?;
        let (what, characters) = (format!("this `{}`", self.deck.spec.field_name(field)), length(written));

        let fault = match overflow {
            Some((Overflow::WordTooWide, least)) => {
                text_overflow::fault(&what, characters, None, least, &written.span)
            }
            Some((Overflow::TooLong(share), _)) => {
                let fitting = characters.checked_sub((total(card) as f64 * (1.0 - share)).ceil() as usize);
                text_overflow::in_group(
                    &what,
                    size,
                    fitting.map(|fitting| (characters, fitting)),
                    &written.span,
                )
            }
            None => text_overflow::in_group(&what, size, None, &written.span),
        };
        Some(fault.on(self.deck.key(card)))
    }

    /// Those that the flawed text or picture shows.
    fn fields<'a>(&'a self, flaw: &'a Flaw) -> &'a [usize] {
        match (flaw, &self.element.content) {
            (Flaw::From(origin, _), _) => &origin.fields,
            (_, Content::Text(content)) => &content.origin.fields,
            _ => &self.element.fields,
        }
    }

    fn values(&self, card: usize, fields: &[usize]) -> impl Iterator<Item = (usize, &Written)> {
        let values = &self.deck.cards[card].values;
        fields.iter().filter_map(|field| Some((*field, values[*field].as_deref()?)))
    }
}

fn untraced(flaw: &Flaw) -> &Flaw {
    match flaw {
        Flaw::From(_, inner) => untraced(inner),
        _ => flaw,
    }
}

fn length(written: &Written) -> usize {
    written.value.to_string().chars().count()
}

fn longest_word(written: &Written) -> usize {
    written.value.to_string().split_whitespace().map(|word| word.chars().count()).max().unwrap_or(0)
}
