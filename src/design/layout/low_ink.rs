//! `--low-ink`. It changes finished faces, so every word stays where `check` saw it, and alike stays alike.

use std::sync::Arc;

use kurbo::{Rect, Shape as _, Size};
use rustc_hash::FxHashMap;

use super::legibility::color_at;
use super::legibility::patches::{self, Patch};
use crate::base::geometry::MM;
use crate::base::limits;
use crate::canvas::display::{Art, Color, Face, Mark, Page, Piece, Shape, Stroke, Text};
use crate::canvas::picture::repainted;

/// Fills of less than this area, such as pips and bullets, cost less than they say.
const SMALL_AREA: f64 = 12.0 * MM * MM;

/// That of the built-in designs' words, so that all words on a card are alike.
const INK: Color = Color::opaque([30, 32, 38]);
/// For what is only drawn.
const GREY: Color = Color::opaque([90; 3]);

#[derive(Default)]
pub struct LowInk {
    /// By the address of the original, so that shared pieces stay shared.
    done: FxHashMap<*const Piece, Lightened>,
}

struct Lightened {
    /// Kept, so that no other piece can come to have its address.
    _original: Arc<Piece>,
    /// What its art gave text to stand on, and what it still gives.
    patches: [Vec<Patch>; 2],
    /// `None` when it is left out.
    piece: Option<Arc<Piece>>,
}

impl LowInk {
    /// For pages that are no sheets of cards.
    pub fn pages(pages: &mut [Page], paper: Size) {
        let mut low_ink = Self::default();
        for placement in pages.iter_mut().flat_map(|page| &mut page.placements) {
            let size = placement.clip.map_or(paper, |clip| clip.bounds.size());
            placement.face = low_ink.face(&placement.face, size);
        }
    }

    pub fn face(&mut self, face: &Face, card: Size) -> Face {
        let mut pieces = Vec::with_capacity(face.len());
        for (at, piece) in face.iter().enumerate() {
            let known = self.done.entry(Arc::as_ptr(piece)).or_insert_with(|| Lightened::of(piece, card));
            match (known.piece.clone(), &**piece) {
                (Some(lighter), Piece::Text(text))
                    if !Arc::ptr_eq(&lighter, piece) && self.keeps_its_ground(text, &face[..at]) =>
                {
                    pieces.push(Arc::clone(piece))
                }
                (lighter, _) => pieces.extend(lighter),
            }
        }
        pieces.into()
    }

    /// Whether a text stands on a picture that is kept, and so needs the colour that it has.
    fn keeps_its_ground(&self, text: &Text, under: &[Arc<Piece>]) -> bool {
        let middle = text.bounds().center();
        let under = &under[under.len().saturating_sub(limits::SEARCHED_PIECES)..];
        let mut patches = under.iter().rev().map(|piece| &self.done[&Arc::as_ptr(piece)].patches);
        let Some([_, kept]) = patches.find(|[was, _]| was.iter().any(|patch| patch.contains(middle))) else {
            return false;
        };
        // A picture with holes in it may show bare paper there.
        let opaque = kept.iter().filter(|patch| patch.paint.alpha() == 255);
        color_at(middle, opaque).is_none_or(|ground| ground.lightness() < 0.45)
    }
}

impl Lightened {
    fn of(original: &Arc<Piece>, card: Size) -> Self {
        let piece = lighter(original, card.to_rect());
        let patches = [Some(&**original), piece.as_deref()].map(|piece| match piece {
            Some(Piece::Art(art)) => patches::of(&art.marks),
            _ => Vec::new(),
        });
        Self { _original: Arc::clone(original), patches, piece }
    }
}

/// What was light on a dark ground must now show on bare paper.
fn legible(color: Color) -> Color {
    if color.lightness() > 0.55 { GREY } else { color }
}

fn lighter(piece: &Arc<Piece>, card: Rect) -> Option<Arc<Piece>> {
    Some(match &**piece {
        Piece::Art(art) if art.decoration => return None,
        Piece::Art(art) => Arc::new(Piece::Art(Art { marks: outlined(&art.marks, card), decoration: false })),
        Piece::Text(text) => {
            let color = if legible(text.color) == text.color { text.color } else { INK };
            if color == text.color {
                Arc::clone(piece)
            } else {
                Arc::new(Piece::Text(Text { color, ..text.clone() }))
            }
        }
    })
}

/// Pictures are kept: one that is not decoration may be what the question is about.
fn outlined(marks: &[Mark], card: Rect) -> Vec<Mark> {
    marks.iter().filter_map(|mark| outlined_mark(mark, card)).collect()
}

fn outlined_mark(mark: &Mark, card: Rect) -> Option<Mark> {
    match mark {
        Mark::Shape(shape) => Some(Mark::Shape(Box::new(outlined_shape(shape, card)?))),
        Mark::Group(group) if group.clip.is_none() => {
            let card = group.transform.inverse().transform_rect_bbox(card);
            Some(Mark::group(group.transform, None, outlined(&group.marks, card)))
        }
        // A shape that is filled with a gradient.
        Mark::Group(group)
            if let (Some(area), [Mark::Gradient(gradient)]) = (&group.clip, &group.marks[..]) =>
        {
            outlined_mark(&Mark::filled(&area.path, gradient.stops.first()?.color), card)
        }
        // A repainted icon may be white.
        Mark::Group(_) => {
            Some(repainted(mark, &|color| if color == Color::WHITE { legible(color) } else { color }))
        }
        _ => Some(mark.clone()),
    }
}

/// `None` for a shape that covers the card.
fn outlined_shape(shape: &Shape, card: Rect) -> Option<Shape> {
    let bounds = shape.path.bounding_box();
    if bounds.contains_rect(card) {
        return None;
    }
    let mut lighter = shape.clone();
    if bounds.area() < SMALL_AREA {
        lighter.fill = shape.fill.map(legible);
    } else if let Some(fill) = lighter.fill.take() {
        lighter.stroke.get_or_insert(Stroke::solid(fill, 0.5));
    }
    if let Some(stroke) = &mut lighter.stroke {
        stroke.color = legible(stroke.color);
        stroke.width = stroke.width.min(1.0);
    }
    Some(lighter)
}
