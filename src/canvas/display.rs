//! The display list: what layout makes and the PDF writer walks. Points, y down, from a card's top left.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Size};

pub use crate::canvas::color::Color;
pub use crate::canvas::text::{PlacedWord, Run, Text};

/// One side of a card. Cards share the pieces that they have in common.
pub type Face = Arc<[Arc<Piece>]>;

pub enum Piece {
    Art(Art),
    Text(Text),
}

pub struct Art {
    pub marks: Vec<Mark>,
    /// Left out when printing with little ink.
    pub decoration: bool,
}

#[derive(Clone)]
pub enum Mark {
    Shape(Box<Shape>),
    /// Fills the clip of the group around it.
    Gradient(Box<Gradient>),
    /// Fills the unit square.
    Raster(Arc<Raster>),
    /// A vector picture, which is stored once however often it is drawn.
    Drawing(Arc<Vec<Mark>>),
    Group(Box<Group>),
    Layer(Box<Layer>),
}

/// Marks that are put together first, and then laid on what is below as one.
#[derive(Clone)]
pub struct Layer {
    /// Nothing is drawn outside it.
    pub bounds: Rect,
    pub alpha: u8,
    /// The layer shows as much as these are light.
    pub mask: Option<Vec<Mark>>,
    /// The PDF's name for how it mixes with what is below.
    pub blend: &'static str,
    pub marks: Vec<Mark>,
}

#[derive(Clone)]
pub struct Group {
    pub transform: Affine,
    /// In the group's own space.
    pub clip: Option<Area>,
    pub marks: Vec<Mark>,
}

/// The inside of a path.
#[derive(Clone, Default)]
pub struct Area {
    pub path: BezPath,
    pub even_odd: bool,
}

#[derive(Clone, Default)]
pub struct Shape {
    pub path: BezPath,
    pub fill: Option<Color>,
    pub even_odd: bool,
    pub stroke: Option<Stroke>,
}

#[derive(Clone)]
pub struct Stroke {
    pub color: Color,
    pub width: f64,
    pub dashes: Vec<f64>,
    /// How far into the dashes it starts.
    pub dash_offset: f64,
    pub cap: Cap,
    pub join: Join,
    pub miter_limit: f64,
}

#[derive(Clone)]
pub struct Gradient {
    pub from: Point,
    pub to: Point,
    /// The radii at `from` and `to`, when it is radial.
    pub radii: Option<(f64, f64)>,
    pub stops: Vec<ColorStop>,
}

#[derive(Clone, Copy)]
pub struct ColorStop {
    /// From 0 at the gradient's start to 1 at its end.
    pub offset: f32,
    pub color: Color,
}

/// Pixels, already compressed as a PDF holds them.
pub struct Raster {
    pub width: u32,
    pub height: u32,
    pub channels: Channels,
    /// An ICC profile, when its colours are not sRGB's.
    pub profile: Option<Vec<u8>>,
    /// A JPEG file, or else deflated samples.
    pub is_jpeg: bool,
    pub data: Vec<u8>,
    /// Deflated samples.
    pub alpha: Option<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Channels {
    Grey,
    Rgb,
    /// Adobe's programs store each ink upside down, with 255 for none.
    Cmyk {
        inverted: bool,
    },
}

#[derive(Clone)]
pub struct Page {
    pub size: Size,
    pub placements: Vec<Placement>,
    /// The cut, on a page that is one card; the page itself is then its bleed.
    pub trim: Option<Rect>,
    /// A title for the viewer's contents list.
    pub bookmark: Option<String>,
}

#[derive(Clone)]
pub struct Placement {
    pub face: Face,
    pub transform: Affine,
    /// In the face's own space.
    pub clip: Option<Clip>,
}

#[derive(Clone, Copy)]
pub struct Clip {
    pub bounds: Rect,
    pub round: bool,
}

impl Stroke {
    /// A PDF's own.
    pub const MITER_LIMIT: f64 = 10.0;

    pub fn solid(color: Color, width: f64) -> Self {
        let (cap, join) = (Cap::Butt, Join::Miter);
        Self { color, width, dashes: Vec::new(), dash_offset: 0.0, cap, join, miter_limit: Self::MITER_LIMIT }
    }
}

impl Layer {
    pub fn new(bounds: Rect, marks: Vec<Mark>) -> Self {
        Self { bounds, alpha: 255, mask: None, blend: "Normal", marks }
    }
}

impl Gradient {
    pub fn fades(&self) -> bool {
        self.stops.windows(2).any(|pair| pair[0].color.alpha != pair[1].color.alpha)
    }

    /// `None` for rings that have no one centre.
    pub fn color_at(&self, point: Point) -> Option<Color> {
        let offset = match self.radii {
            None => (point - self.from).dot(self.to - self.from) / self.from.distance_squared(self.to),
            Some((inner, outer)) if self.from == self.to => {
                (point.distance(self.to) - inner) / (outer - inner)
            }
            Some(_) => return None,
        } as f32;
        let next = self.stops.partition_point(|stop| stop.offset <= offset);
        let (Some(before), Some(after)) = (self.stops[..next].last(), self.stops.get(next)) else {
            return self.stops.get(next).or(self.stops.last()).map(|stop| stop.color);
        };
        Some(
            after
                .color
                .mixed(((offset - before.offset) / (after.offset - before.offset)).into(), before.color),
        )
    }

    /// Readers lose a colour that has no length of the line to itself.
    fn keep_its_ends(&mut self) {
        let [first, second, ..] = self.stops[..] else { return };
        let [.., last_but_one, last] = self.stops[..] else { return };
        if self.from == self.to {
            self.stops = vec![last];
            self.to.x += 1.0;
        } else if (second.offset < 0.001 && second.color != first.color)
            || (last_but_one.offset > 0.999 && last_but_one.color != last.color)
        {
            (self.from, self.to) = (self.from.lerp(self.to, -0.125), self.from.lerp(self.to, 1.125));
            for stop in &mut self.stops {
                stop.offset = 0.1 + 0.8 * stop.offset;
            }
        }
    }

    /// Fills an area. `transform` places the gradient alone.
    pub fn filling(mut self, area: Area, transform: Affine) -> Mark {
        if self.radii.is_none() {
            self.keep_its_ends();
        }
        let placed = |gradient| vec![Mark::group(transform, None, vec![Mark::Gradient(Box::new(gradient))])];
        if !self.fades() {
            return Mark::clipped(area, placed(self));
        }
        // A PDF's gradient has one opacity, so a second one, in greys, fades it.
        let mut fade = self.clone();
        for (stop, grey) in self.stops.iter_mut().zip(&mut fade.stops) {
            grey.color = Color::opaque([stop.color.alpha; 3]);
            stop.color.alpha = 255;
        }
        let layer = Layer::new(kurbo::Shape::bounding_box(&area.path), placed(self));
        Mark::clipped(area, vec![Mark::Layer(Box::new(Layer { mask: Some(placed(fade)), ..layer }))])
    }
}

/// A shape as Bézier curves, true to a hundredth of a point.
pub fn outline(shape: &impl kurbo::Shape) -> BezPath {
    shape.to_path(0.01)
}

impl Mark {
    pub fn filled(shape: &impl kurbo::Shape, color: Color) -> Self {
        Self::Shape(Box::new(Shape { path: outline(shape), fill: Some(color), ..Shape::default() }))
    }

    pub fn stroked(shape: &impl kurbo::Shape, stroke: Stroke) -> Self {
        Self::Shape(Box::new(Shape { path: outline(shape), stroke: Some(stroke), ..Shape::default() }))
    }

    pub fn group(transform: Affine, clip: Option<BezPath>, marks: Vec<Self>) -> Self {
        let clip = clip.map(|path| Area { path, even_odd: false });
        Self::Group(Box::new(Group { transform, clip, marks }))
    }

    /// About how much memory it takes, without the drawings and rasters that it shares.
    pub fn bytes(&self) -> usize {
        let all = |marks: &[Self]| marks.iter().map(Self::bytes).sum::<usize>();
        let of_path = |path: &BezPath| size_of_val(path.elements());
        200 + match self {
            Self::Shape(shape) => of_path(&shape.path),
            Self::Gradient(gradient) => size_of_val(&gradient.stops[..]),
            Self::Raster(_) | Self::Drawing(_) => 0,
            Self::Group(group) => {
                group.clip.as_ref().map_or(0, |area| of_path(&area.path)) + all(&group.marks)
            }
            Self::Layer(layer) => all(layer.mask.as_deref().unwrap_or_default()) + all(&layer.marks),
        }
    }

    pub fn clipped(area: Area, marks: Vec<Self>) -> Self {
        Self::Group(Box::new(Group { transform: Affine::IDENTITY, clip: Some(area), marks }))
    }
}

impl Piece {
    pub fn art(marks: Vec<Mark>) -> Arc<Self> {
        Arc::new(Self::Art(Art { marks, decoration: false }))
    }
}

impl Page {
    pub fn new(size: Size) -> Self {
        Self { size, placements: Vec::new(), trim: None, bookmark: None }
    }

    pub fn has_text_off_its_edge(&self) -> bool {
        self.placements.iter().any(|Placement { face, transform, .. }| {
            let is_off = |text: &Text| {
                !self.size.to_rect().contains_rect(transform.transform_rect_bbox(text.bounds()))
            };
            face.iter().any(|piece| matches!(&**piece, Piece::Text(text) if is_off(text)))
        })
    }

    /// Draws pieces that are already in the page's own space.
    pub fn draw(&mut self, pieces: impl IntoIterator<Item = Arc<Piece>>) {
        self.placements.push(Placement {
            face: pieces.into_iter().collect(),
            transform: Affine::IDENTITY,
            clip: None,
        });
    }
}

impl Clip {
    pub fn path(self) -> BezPath {
        if self.round { outline(&self.bounds.to_ellipse()) } else { outline(&self.bounds) }
    }
}
