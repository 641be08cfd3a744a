//! Art as flat areas of colour on the card.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, ParamCurve, ParamCurveNearest, PathEl, Point, Rect, Shape as _, Vec2};

use crate::canvas::display::{Area, Color, Gradient, Mark, Shape};

/// Art with more shapes than this, or a shape with more segments, is a picture of unknown colours.
const MOST_SHAPES: usize = 100;
const MOST_SEGMENTS: usize = 200;
/// In points: a thinner line neither hides a letter nor holds one.
const BROAD_STROKE: f64 = 3.0;

#[derive(Clone, Copy)]
pub enum Paint {
    Flat(Color),
    Picture {
        is_opaque: bool,
    },
    /// See `Patch::color_at`.
    Graded {
        alpha: u8,
    },
}

pub struct Patch {
    pub bounds: Rect,
    pub paint: Paint,
    /// Lies wholly inside it, and spares most tests. It may be empty.
    pub core: Rect,
    /// It is where all of these are.
    regions: Vec<Region>,
    /// With the way from the card into its own space.
    gradient: Option<(Gradient, Affine)>,
}

#[derive(Clone)]
enum Region {
    Inside(Area),
    Along { path: BezPath, reach: f64 },
}

impl Paint {
    pub fn alpha(self) -> u8 {
        match self {
            Self::Flat(color) => color.alpha,
            Self::Graded { alpha } => alpha,
            Self::Picture { is_opaque } => 255 * u8::from(is_opaque),
        }
    }
}

impl Patch {
    /// `None` for a picture.
    pub fn color_at(&self, point: Point) -> Option<Color> {
        match (self.paint, &self.gradient) {
            (Paint::Flat(color), _) => Some(color),
            (Paint::Graded { .. }, Some((gradient, inwards))) => gradient.color_at(*inwards * point),
            _ => None,
        }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.core.contains(point)
            || (self.bounds.contains(point) && self.regions.iter().all(|region| region.contains(point)))
    }
}

impl Region {
    fn inside(path: &BezPath, even_odd: bool, transform: Affine) -> Self {
        // A fill closes each part of its path, which counting windings does not.
        let mut closed = BezPath::new();
        for element in path.iter().map(|element| transform * element) {
            if matches!(element, PathEl::MoveTo(_)) && !closed.elements().is_empty() {
                closed.close_path();
            }
            closed.push(element);
        }
        if !closed.elements().is_empty() {
            closed.close_path();
        }
        Self::Inside(Area { path: closed, even_odd })
    }

    fn contains(&self, point: Point) -> bool {
        match self {
            Self::Inside(Area { path, even_odd: true }) => path.winding(point) % 2 != 0,
            Self::Inside(Area { path, .. }) => path.winding(point) != 0,
            Self::Along { path, reach } => {
                path.segments().any(|segment| segment.nearest(point, 0.1).distance_sq <= reach * reach)
            }
        }
    }

    fn bounds(&self) -> Rect {
        match self {
            Self::Inside(area) => area.path.control_box(),
            Self::Along { path, reach } => path.control_box().inset(*reach),
        }
    }

    /// What has no dents holds a rectangle if it holds its corners.
    fn core(&self) -> Rect {
        let bounds = self.bounds();
        let Self::Inside(Area { path, .. }) = self else { return Rect::ZERO };
        if !is_convex(path) {
            return Rect::ZERO;
        }
        // The polygon through points of its outline lies inside it, and is far quicker to test than curves.
        let points: Vec<Point> =
            path.segments().flat_map(|segment| [segment.start(), segment.eval(0.5)]).collect();
        let holds = |point: Point| {
            let sides = points.iter().zip(points.iter().cycle().skip(1));
            let mut turns =
                sides.map(|(from, to)| (*to - *from).cross(point - *from)).filter(|turn| turn.abs() > 1e-9);
            turns.next().is_some_and(|first| turns.all(|turn| turn * first > 0.0))
        };
        let cores = [0.001, 0.04, 0.08, 0.15].map(|share| bounds.inset(-share * bounds.size().min_side()));
        let corners =
            |core: &Rect| [(core.x0, core.y0), (core.x1, core.y0), (core.x1, core.y1), (core.x0, core.y1)];
        cores
            .into_iter()
            .find(|core| corners(core).iter().all(|corner| holds((*corner).into())))
            .unwrap_or(Rect::ZERO)
    }

    fn is_intricate(&self) -> bool {
        let (Self::Inside(Area { path, .. }) | Self::Along { path, .. }) = self;
        path.elements().len() > MOST_SEGMENTS
    }
}

/// One outline, whose points and handles go once round and always turn the same way.
fn is_convex(path: &BezPath) -> bool {
    let mut points: Vec<Point> = Vec::new();
    for element in path.iter() {
        match element {
            PathEl::MoveTo(_) if !points.is_empty() => return false,
            PathEl::MoveTo(to) | PathEl::LineTo(to) => points.push(to),
            PathEl::QuadTo(handle, to) => points.extend([handle, to]),
            PathEl::CurveTo(first, second, to) => points.extend([first, second, to]),
            PathEl::ClosePath => {}
        }
    }
    let sides = points.iter().zip(points.iter().cycle().skip(1)).map(|(from, to)| *to - *from);
    let sides: Vec<Vec2> = sides.filter(|side| side.hypot() > 1e-6).collect();
    let turns = sides
        .iter()
        .zip(sides.iter().cycle().skip(1))
        .map(|(one, next)| one.cross(*next).atan2(one.dot(*next)));
    turns.map(f64::abs).sum::<f64>() < TAU + 0.01
}

/// From back to front.
pub fn of(marks: &[Mark]) -> Vec<Patch> {
    let mut finder = Finder::default();
    finder.marks(marks, Affine::IDENTITY);
    finder.patches
}

const EVERYWHERE: Rect = Rect::new(f64::MIN, f64::MIN, f64::MAX, f64::MAX);

#[derive(Default)]
struct Finder {
    patches: Vec<Patch>,
    clips: Vec<Region>,
    /// The marks met so far.
    met: usize,
}

impl Finder {
    fn marks(&mut self, marks: &[Mark], transform: Affine) {
        for mark in marks {
            self.met += 1;
            if self.met > MOST_SHAPES {
                return self.add(None, Paint::Picture { is_opaque: false });
            }
            self.mark(mark, transform);
        }
    }

    fn mark(&mut self, mark: &Mark, transform: Affine) {
        match mark {
            Mark::Shape(shape) => self.shape(shape, transform),
            Mark::Gradient(gradient) => {
                let Some(first) = gradient.stops.first().map(|stop| stop.color) else { return };
                let is_even = gradient.stops.iter().all(|stop| stop.color.contrast(first) < 1.3);
                self.add(
                    None,
                    if is_even { Paint::Flat(first) } else { Paint::Graded { alpha: first.alpha } },
                );
                if let Some(patch) = self.patches.last_mut() {
                    patch.gradient = Some((Gradient::clone(gradient), transform.inverse()));
                }
            }
            Mark::Raster(raster) => {
                let square = Region::inside(&Rect::new(0.0, 0.0, 1.0, 1.0).to_path(0.1), false, transform);
                self.add(Some(square), Paint::Picture { is_opaque: raster.alpha.is_none() });
            }
            Mark::Layer(layer) => {
                let bounds = Region::inside(&layer.bounds.to_path(0.1), false, transform);
                self.add(Some(bounds), Paint::Picture { is_opaque: false });
            }
            Mark::Drawing(marks) => self.marks(marks, transform),
            Mark::Group(group) => {
                let (transform, outer_clips) = (transform * group.transform, self.clips.len());
                self.clips.extend(
                    group.clip.iter().map(|area| Region::inside(&area.path, area.even_odd, transform)),
                );
                self.marks(&group.marks, transform);
                self.clips.truncate(outer_clips);
            }
        }
    }

    fn shape(&mut self, shape: &Shape, transform: Affine) {
        if let Some(fill) = shape.fill {
            self.add(Some(Region::inside(&shape.path, shape.even_odd, transform)), Paint::Flat(fill));
        }
        let Some(stroke) = &shape.stroke else { return };
        let width = stroke.width * transform.determinant().abs().sqrt();
        if width >= BROAD_STROKE && stroke.dashes.is_empty() {
            let along = Region::Along { path: transform * &shape.path, reach: width / 2.0 };
            self.add(Some(along), Paint::Flat(stroke.color));
        }
    }

    /// With no region of its own, it fills the clip.
    fn add(&mut self, region: Option<Region>, mut paint: Paint) {
        let mut regions: Vec<Region> = self.clips.iter().cloned().chain(region).collect();
        let bounds = regions.iter().fold(EVERYWHERE, |all, region| all.intersect(region.bounds()));
        if regions.iter().any(Region::is_intricate) {
            regions.clear();
            paint = Paint::Picture { is_opaque: false };
        }
        let core = regions.iter().fold(bounds, |all, region| all.intersect(region.core()));
        self.patches.push(Patch { bounds, core, paint, regions, gradient: None });
    }
}
