//! Perforated or pre-cut sheets, as a file in `templates/stocks` describes them.

use kurbo::{Point, Rect, Size, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use super::At;
use crate::base::geometry::{CardSize, Length, MM, Paper, turned, upright};

/// Around a round piece, on the card that holds it.
const ROUND_CLEARANCE: f64 = 3.0 * MM;

/// A sheet of cards that need no cutting, measured with its longer side running down.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "deckpress stock")]
pub struct Stock {
    /// Its file's name.
    #[serde(skip)]
    pub name: String,
    /// `a4`, `letter` or a measure such as `3x5in`.
    pub paper: Paper,
    /// Width and height, such as `85x54mm`.
    pub card: At<CardSize>,
    pub columns: At<u16>,
    pub rows: At<u16>,
    /// From the paper's edge to the first card. The default centres the cards.
    pub left: Option<Length>,
    pub top: Option<Length>,
    /// The space between neighbours. The default is 0.
    #[serde(default)]
    pub column_gap: Length,
    #[serde(default)]
    pub row_gap: Length,
}

impl Stock {
    pub fn gap(&self) -> Vec2 {
        Vec2::new(self.column_gap.0, self.row_gap.0)
    }

    /// From a card to its neighbours.
    pub fn pitch(&self) -> Vec2 {
        self.card.size.to_vec2() + self.gap()
    }

    /// Around all its cards.
    pub fn bounds(&self) -> Rect {
        let pitch = self.pitch();
        let all = Size::new(f64::from(*self.columns) * pitch.x, f64::from(*self.rows) * pitch.y);
        let all = all - self.gap().to_size();
        let centred = (self.paper.size - all) / 2.0;
        let left = self.left.map_or(centred.width, |left| left.0);
        let top = self.top.map_or(centred.height, |top| top.0);
        Rect::from_origin_size(Point::new(left, top), all)
    }

    /// What a piece of this size becomes: the stock's card the same way up, or a round piece that fits on it.
    pub fn size_for(&self, piece: CardSize) -> CardSize {
        let card = upright(self.card.size);
        let size = if piece.round {
            let across = piece.size.width.min(card.width - 2.0 * ROUND_CLEARANCE);
            Size::new(across, across)
        } else if piece.size.width > piece.size.height {
            turned(card)
        } else {
            card
        };
        CardSize { size, ..piece }
    }
}
