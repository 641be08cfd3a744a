//! Images of cards and pages, each drawn when the page asks for it.

use kurbo::Size;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choices::Choices;
use super::drawn::DrawnGame;
use super::paper;
use super::reply::{Answer, Refusal, Reply};
use super::snapshot::Subject;
use crate::canvas::display::Page;
use crate::canvas::pdf::raster;
use crate::check::{Draft, look};
use crate::design::impose::one_face;
use crate::design::layout::{self, Sides};
use crate::load::cards_of;
use crate::model::hand::Hand;
use crate::model::manifest::{LookFlags, Theme};
use crate::model::value::{FieldType, Value};
use crate::model::{Card, Deck, Game, Written};

/// Along an image's longer side: in the gallery, and enlarged.
const CARD_PIXELS: [f64; 2] = [520.0, 1200.0];
const SHEET_PIXELS: [f64; 2] = [900.0, 2200.0];
const RULEBOOK_PIXELS: [f64; 2] = [1700.0, 2200.0];

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "of", rename_all = "snake_case")]
pub enum Drawing {
    Card {
        card: usize,
        is_back: bool,
    },
    /// A card as another theme would draw it.
    Theme {
        theme: Theme,
        card: usize,
        is_back: bool,
    },
    /// The card that these cells would give as a row of a deck file, before the file is saved or checked.
    Row {
        source: usize,
        row: usize,
        cells: Vec<String>,
        is_back: bool,
    },
    Sheet {
        paper: usize,
        page: usize,
    },
    Rules {
        page: usize,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct Picture {
    drawing: Drawing,
    /// The same drawing of the same version, with the same choices, looks the same.
    version: u64,
    alt: String,
    /// Its width over its height.
    shape: f64,
    is_round: bool,
}

impl Picture {
    pub fn new(drawn: &DrawnGame, drawing: Drawing, alt: String, size: Size) -> Self {
        Self { drawing, version: drawn.version, alt, shape: size.width / size.height, is_round: false }
    }
}

/// Its front, and its back if it has one. None when it could not be laid out.
pub fn of_card(drawn: &DrawnGame, at: usize) -> Vec<Picture> {
    let shown = &drawn.cards[at];
    let (spec, shows) = (drawn.spec(shown), &drawn.draft().layouts[shown.deck].shows);
    let side = |side: usize| {
        let texts: Vec<_> =
            shows[side].iter().filter_map(|field| Some(shown.card.value(*field)?.to_string())).collect();
        let says = if texts.is_empty() { spec.title().to_owned() } else { texts.join(" · ") };
        let (drawing, alt) =
            (Drawing::Card { card: at, is_back: side == 1 }, format!("{}: {says}", ["Front", "Back"][side]));
        Picture { is_round: spec.size.round, ..Picture::new(drawn, drawing, alt, spec.size.size) }
    };
    (0..shown.sides.as_ref().map_or(0, |sides| 1 + usize::from(sides.back.is_some()))).map(side).collect()
}

pub fn png(subject: &Subject, choices: &Choices, drawing: &Drawing, is_large: bool) -> Answer {
    // A writer is waiting for a row, and any check that is done will do for its look.
    let known = subject.last_status(choices).filter(|_| matches!(drawing, Drawing::Row { .. }));
    let status = known.unwrap_or_else(|| subject.status(choices));
    let drawn = status.shown().ok_or(Refusal::NoSuchThing)?;
    let (page, pixels) = match drawing {
        Drawing::Card { card, is_back } => {
            let shown = drawn.cards.get(*card).ok_or(Refusal::NoSuchThing)?;
            (
                shown.sides.as_ref().and_then(|sides| side(sides, *is_back, drawn.spec(shown).size.size)),
                CARD_PIXELS,
            )
        }
        Drawing::Theme { theme, card, is_back } => {
            let shown = drawn.cards.get(*card).ok_or(Refusal::NoSuchThing)?;
            let mut game = around(drawn, shown.deck);
            let flags = LookFlags { theme: Some(*theme), logo: None, ..choices.options(subject)?.look };
            look::apply(&subject.files, &mut game, &flags)?;
            (alone(drawn.draft(), game, shown.deck, shown.card.clone(), *is_back), CARD_PIXELS)
        }
        Drawing::Row { source, row, cells, is_back } => {
            let view = subject
                .last_file_view(choices, *source)
                .map_or_else(|| subject.file_view(choices, *source), Ok)?;
            let deck =
                drawn.draft().game.deck_named(&view.slots().spec.id).ok_or(Refusal::NoSuchThing)?.index;
            let record = view.source.record_of(&view.cells, *row, cells).ok_or(Refusal::NoSuchThing)?;
            let game = around(drawn, deck);
            let card = cards_of(&game, &game.decks[deck], vec![record], &view.source.options).0.remove(0);
            (alone(drawn.draft(), game, deck, card, *is_back), CARD_PIXELS)
        }
        Drawing::Sheet { paper, page } => {
            (drawn.imposed(*paper).and_then(|imposed| imposed.ok()?.pages.get(*page).cloned()), SHEET_PIXELS)
        }
        Drawing::Rules { page } => {
            (paper::rules_pages(drawn.draft()).into_iter().nth(*page), RULEBOOK_PIXELS)
        }
    };
    let page = page.ok_or(Refusal::NoSuchThing)?;
    Ok(Reply::new(
        "image/png",
        raster::png(&page, pixels[usize::from(is_large)] * 72.0 / page.size.max_side())?,
    ))
}

fn side(sides: &Sides, is_back: bool, size: Size) -> Option<Page> {
    Some(one_face(Some(if is_back { sides.back.as_ref()? } else { &sides.front }), size, size))
}

/// The game with only so many cards as it takes to draw one of this deck's as the whole deck would.
fn around(drawn: &DrawnGame, deck: usize) -> Game {
    let game = &drawn.draft().game;
    let few = |own: &Deck| {
        let cards = if own.index == deck { drawn.firsts(deck).cloned().collect() } else { Vec::new() };
        Deck { index: own.index, spec: own.spec.clone(), cards, losses: Vec::new() }
    };
    game.with_decks(game.decks.iter().map(few).collect())
}

fn alone(draft: &Draft, mut game: Game, deck: usize, mut card: Card, is_back: bool) -> Option<Page> {
    let Deck { spec, cards, .. } = &mut game.decks[deck];
    // A card that is half written is shown too.
    for (field, value) in spec.fields.values().zip(&mut card.values).filter(|(field, _)| field.required) {
        if value.is_none() && field.kind == FieldType::Text {
            *value = Some(Box::new(Written::plain(Value::Text("…".to_owned()), card.span.clone())));
        }
    }
    let (at, size, is_shared) = (cards.len(), spec.size.size, spec.group.is_some());
    cards.push(card);
    let mut hands: Vec<Hand> = game.decks.iter().map(|_| Hand::default()).collect();
    hands[deck] = Hand { cards: vec![at], groups: if is_shared { vec![vec![at]] } else { Vec::new() } };
    side(layout::game(&game, &draft.resources, &hands).0[deck].cards[at].as_ref()?, is_back, size)
}
