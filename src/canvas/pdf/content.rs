//! A page's content stream: where each card goes, which forms it shows, and its text.

use kurbo::{Affine, PathEl, Point, Rect, Vec2};

use super::fonts::UsedFonts;
use super::forms::{self, Forms};
use super::operators::Operators;
use crate::canvas::display::{Clip, Page, Piece, Text};

impl Operators {
    fn rect(&mut self, rect: Rect) -> &mut Self {
        self.numbers(&[rect.x0, rect.y0, rect.width(), rect.height()]).raw("re ")
    }

    fn transform(&mut self, transform: Affine) {
        match transform.as_coeffs() {
            [1.0, 0.0, 0.0, 1.0, 0.0, 0.0] => self,
            [1.0, 0.0, 0.0, 1.0, x, y] => self.raw("1 0 0 1 ").numbers(&[x, y]).raw("cm\n"),
            all => self.numbers(&all).raw("cm\n"),
        };
    }

    fn clip(&mut self, clip: Clip) {
        if clip.round {
            for element in clip.path() {
                match element {
                    PathEl::MoveTo(to) => self.numbers(&[to.x, to.y]).raw("m "),
                    PathEl::CurveTo(first, second, to) => {
                        self.numbers(&[first.x, first.y, second.x, second.y, to.x, to.y]).raw("c ")
                    }
                    _ => self.raw("h "),
                };
            }
        } else {
            self.rect(clip.bounds);
        }
        self.raw("W n\n");
    }

    /// Gives where the line starts once that is rounded. A step from the line before is shorter to write, and recurs.
    fn start_line(&mut self, at: Point, before: Option<Point>, size: f64) -> Point {
        let Some(before) = before else {
            let start = ((at.to_vec2() * 100.0).round() / 100.0).to_point();
            self.numbers(&[size]).raw("0 0 ").numbers(&[-size, start.x, start.y]).raw("Tm[(");
            return start;
        };
        let ems = ((at - before) / size * 500.0).round() / 500.0;
        self.numbers(&[ems.x, -ems.y]).raw("Td[(");
        before + ems * size
    }

    /// The font's size is 1, and the text matrix scales it, so that a word's bytes serve every size.
    fn text(&mut self, text: &Text, fonts: &UsedFonts) {
        self.raw("q ");
        // A text that is only moved says so in its first line's place.
        let mut shift = text.transform.translation();
        if text.transform != Affine::translate(shift) {
            self.transform(text.transform);
            shift = Vec2::ZERO;
        }
        self.numbers(&text.color.rgb.map(|channel| f64::from(channel) / 255.0)).raw("rg ");
        if text.color.alpha < 255 {
            self.raw("/A").integer(text.color.alpha).raw(" gs ");
        }
        let size = f64::from(text.size);
        let (mut font, mut line_start) = (None, None);
        let encoded = fonts.encoder(text);
        self.raw("BT");
        for (run, words) in text.runs_with_words() {
            let mut pen = run.x;
            for (at, word) in words.iter().map(|word| encoded(*word)).enumerate() {
                if at == 0 || font != Some(word.font) {
                    self.raw(if font.is_some() { ")]TJ\n" } else { "\n" });
                    if font.replace(word.font) != Some(word.font) {
                        self.raw("/F").integer(word.font).raw(" 1 Tf ");
                    }
                    let start = Point::new(pen.into(), run.y.into()) + shift;
                    line_start = Some(self.start_line(start, line_start, size));
                }
                self.0.extend_from_slice(&word.bytes);
                pen += word.width * text.size;
            }
        }
        self.raw(if font.is_some() { ")]TJ ET " } else { " ET " });
        for blank in &text.blanks {
            self.rect(*blank + shift).raw("f ");
        }
        self.raw("Q\n");
    }
}

pub fn of(page: &Page, forms: &Forms, fonts: &UsedFonts) -> Vec<u8> {
    let mut out = Operators(Vec::with_capacity(8192));
    out.raw("q ").transform(Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, page.size.height]));
    for placement in &page.placements {
        out.raw("q ").transform(placement.transform);
        if let Some(clip) = placement.clip {
            out.clip(clip);
        }
        for run in forms::runs(&placement.face) {
            match &*run[0] {
                Piece::Art(_) => {
                    out.raw("/X").integer(forms.number(run)).raw(" Do\n");
                }
                Piece::Text(text) => out.text(text, fonts),
            }
        }
        out.raw("Q\n");
    }
    out.raw("Q\n");
    out.0
}
