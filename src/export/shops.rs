//! The images that print shops want for each size of card.

use kurbo::Size;

use crate::base::geometry::{CardSize, described, turned};
use crate::base::text::{joined, quoted};
use crate::model::Game;

pub const DPI: f64 = 300.0;
/// ⅛ in.
pub const BLEED: f64 = 9.0;

#[derive(Debug, Clone, Copy, PartialEq, Default, clap::ValueEnum)]
pub enum Profile {
    /// Cut to size
    #[default]
    Plain,
    /// The Game Crafter: ⅛ in of bleed
    GameCrafter,
    /// MakePlayingCards: 36 pixels of bleed
    MakePlayingCards,
    /// DriveThruCards, for pdfx: 240% ink, and each back before its front
    #[value(name = "drivethrucards")]
    DriveThruCards,
}

/// A card that a shop makes: its size as game.toml names it, and the pixels of its upright image.
type Product = (&'static str, u16, u16);

const GAME_CRAFTER: [Product; 6] = [
    ("poker", 825, 1125),
    ("euro-poker", 825, 1125),
    ("bridge", 750, 1125),
    ("mini", 600, 825),
    ("tarot", 900, 1500),
    ("jumbo", 1125, 1725),
];
const MAKE_PLAYING_CARDS: [Product; 2] = [("poker", 822, 1122), ("euro-poker", 816, 1110)];

/// How one size of card is drawn for a shop.
pub struct Image {
    /// With its bleed, in points that come to whole pixels.
    pub size: Size,
    /// The card is landscape, and the shop takes only upright images.
    pub is_turned: bool,
}

impl Profile {
    pub fn folder(self) -> &'static str {
        match self {
            Self::Plain | Self::DriveThruCards => "png",
            Self::GameCrafter => "png-game-crafter",
            Self::MakePlayingCards => "png-make-playing-cards",
        }
    }

    /// The shop's name, what it makes, and the pixels of bleed on two opposite sides together.
    fn shop(self) -> Option<(&'static str, &'static [Product], f64)> {
        match self {
            Self::Plain | Self::DriveThruCards => None,
            Self::GameCrafter => Some(("The Game Crafter", &GAME_CRAFTER, 75.0)),
            Self::MakePlayingCards => Some(("MakePlayingCards", &MAKE_PLAYING_CARDS, 72.0)),
        }
    }

    pub fn image(self, card: CardSize) -> Image {
        self.product_image(card).unwrap_or_else(|| {
            let bleed = self.shop().map_or(0.0, |(.., bleed)| bleed);
            let side = |points: f64| ((points * DPI / 72.0).round() + bleed) * 72.0 / DPI;
            Image { size: Size::new(side(card.size.width), side(card.size.height)), is_turned: false }
        })
    }

    fn product_image(self, card: CardSize) -> Option<Image> {
        let (_, products, _) = self.shop().filter(|_| !card.round)?;
        let is_turned = card.size.width > card.size.height;
        let upright = if is_turned { turned(card.size) } else { card.size };
        // Within a third of a millimetre, since sizes in inches get rounded.
        let fits = |made: CardSize| (made.size - upright).to_vec2().hypot() < 1.0;
        let (_, width, height) = products.iter().find(|(name, ..)| name.parse().is_ok_and(fits))?;
        Some(Image { size: Size::new(f64::from(*width), f64::from(*height)) * 72.0 / DPI, is_turned })
    }

    /// One for each deck whose size is none that the shop is known to make.
    pub fn warnings(self, game: &Game) -> Vec<String> {
        let Some((shop, products, _)) = self.shop() else { return Vec::new() };
        let known = joined(products.iter().map(|(name, ..)| quoted(name)));
        let others = game.decks.iter().filter(|deck| self.product_image(deck.spec.size).is_none());
        let warning = |id: &str, size: Size| {
            format!(
                "the deck {} is {}, and the sizes known at {shop} are {known}; \
                 compare its images with the shop's template before you order",
                quoted(id),
                described(size)
            )
        };
        others.map(|deck| warning(deck.id(), deck.spec.size.size)).collect()
    }
}
