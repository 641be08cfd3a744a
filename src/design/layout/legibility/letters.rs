//! Where a text's letters are on the card.

use kurbo::{Point, Rect};

use crate::canvas::display::{PlacedWord, Text};

/// Of a letter, in ems.
const WIDTH: f32 = 0.6;
/// Of a longer text, only every so many words are tried.
const MOST_WORDS: usize = 100;

pub struct Letters<'a> {
    pub text: &'a Text,
    pub bounds: Rect,
}

impl<'a> Letters<'a> {
    pub fn of(text: &'a Text) -> Self {
        Self { text, bounds: text.bounds() }
    }

    fn words(&self) -> impl Iterator<Item = PlacedWord<'a>> {
        let words = self.text.placed_words().filter(|placed| !placed.word.text.trim().is_empty());
        words.step_by(1 + self.text.words.len() / (2 * MOST_WORDS))
    }

    /// Whether some letter passes the test both near its foot and near its head. A thin line across it does not.
    pub fn has_one(&self, test: impl Fn(Point) -> bool) -> bool {
        let Text { transform, size, .. } = *self.text;
        self.words().any(|placed| {
            let count = (placed.word.width / WIDTH).round().clamp(1.0, 40.0);
            (0..count as usize).any(|letter| {
                let x = placed.x + (letter as f32 + 0.5) / count * placed.word.width * size;
                let at = |rise: f32| transform * Point::new(x.into(), (placed.y - rise * size).into());
                test(at(0.2)) && test(at(0.5))
            })
        })
    }

    /// Those have colours of their own.
    pub fn are_all_emoji(&self) -> bool {
        self.words().all(|placed| placed.word.font.is_in_color())
    }

    pub fn meets(&self, other: &Self) -> bool {
        let lies_on = |one: &Self, other: &Self| {
            let inverse = other.text.transform.inverse();
            // Descenders and accents reach past a word's box, and spaces between words are narrow.
            let slack = 0.15 * f64::from(other.text.size);
            let boxes: Vec<Rect> =
                other.words().map(|placed| placed.bounds(other.text.size).inset(slack)).collect();
            one.has_one(|point| boxes.iter().any(|word| word.contains(inverse * point)))
        };
        lies_on(self, other) || lies_on(other, self)
    }

    /// Whether it is the same words in nearly the same place.
    pub fn repeats(&self, other: &Self) -> bool {
        let is_near = self.bounds.center().distance(other.bounds.center()) < 0.25 * f64::from(self.text.size);
        is_near
            && self.words().map(|placed| &placed.word.text).eq(other.words().map(|placed| &placed.word.text))
    }

    /// Its first words, for a message.
    pub fn opening(&self) -> String {
        let words: Vec<&str> = self.words().take(5).map(|placed| &*placed.word.text).collect();
        if words.len() > 4 { words[..4].join(" ") + "…" } else { words.join(" ") }
    }
}
