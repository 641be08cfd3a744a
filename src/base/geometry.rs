//! Lengths and the sizes of cards and paper. Everything is in points, with y running down.

use std::str::FromStr;

use kurbo::Size;

use crate::base::scalar::written_as_text;
use crate::base::text::{did_you_mean, folded, quoted};

pub const PT: f64 = 1.0;
pub const MM: f64 = 72.0 / 25.4;
/// How far art that touches a card's edge is carried past it.
pub const MAX_BLEED: f64 = 6.35 * MM;

const CARD_SIZES: [(&str, f64, f64); 8] = [
    ("poker", 63.5, 88.9),
    ("euro-poker", 63.0, 88.0),
    ("bridge", 57.15, 88.9),
    ("mini", 44.45, 63.5),
    ("mini-american", 41.0, 63.0),
    ("mini-euro", 44.0, 68.0),
    ("tarot", 69.85, 120.65),
    ("jumbo", 88.9, 139.7),
];

pub const PAPER_SIZES: [(&str, f64, f64); 7] = [
    ("a6", 105.0, 148.0),
    ("a5", 148.0, 210.0),
    ("a4", 210.0, 297.0),
    ("letter", 215.9, 279.4),
    ("legal", 215.9, 355.6),
    ("tabloid", 279.4, 431.8),
    ("a3", 297.0, 420.0),
];

/// The edge that the sheet is turned over on.
#[derive(
    Debug, Clone, Copy, PartialEq, Default, serde::Deserialize, schemars::JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Flip {
    #[default]
    Long,
    Short,
}

/// Splits "3 mm" into 3 and the points in its unit. `percent` is what 100% means, where it may be used.
fn amount(text: &str, percent: Option<f64>) -> Option<(f64, Option<f64>)> {
    let text = text.trim();
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let unit = match &text[digits.len()..] {
        "" => None,
        "mm" => Some(MM),
        "cm" => Some(10.0 * MM),
        "in" => Some(72.0),
        "pt" => Some(PT),
        "%" => Some(percent? / 100.0),
        _ => return None,
    };
    digits.trim().parse().ok().filter(|number: &f64| number.abs() < 1e5).map(|number| (number, unit))
}

/// Reads "3mm", "0.125in" or "100% - 12mm". A bare number is in `bare_unit`.
pub fn length(text: &str, bare_unit: f64, percent: Option<f64>) -> Result<f64, String> {
    let points = |term| amount(term, percent).map(|(number, unit)| number * unit.unwrap_or(bare_unit));
    let (mut sum, mut sign, mut start) = (Some(0.0), 1.0, 0);
    for (at, marks) in text.as_bytes().windows(3).enumerate() {
        if let [b' ', operator @ (b'+' | b'-'), b' '] = marks
            && at >= start
        {
            sum = sum.zip(points(&text[start..at])).map(|(sum, term)| sum + sign * term);
            (sign, start) = (if *operator == b'+' { 1.0 } else { -1.0 }, at + 3);
        }
    }
    sum.zip(points(&text[start..])).map(|(sum, term)| sum + sign * term).ok_or_else(|| {
        let examples =
            if percent.is_some() { "`6mm`, `50%` or `100% - 12mm`" } else { "`3mm`, `0.125in` or `9pt`" };
        format!("{} is not a length such as {examples}", quoted(text))
    })
}

/// Reads a length that is not negative.
pub fn distance(text: &str, bare_unit: f64) -> Result<f64, String> {
    let points = length(text, bare_unit, None)?;
    if points < 0.0 { Err(format!("{} is below zero", quoted(text))) } else { Ok(points) }
}

/// A length that is not negative. A bare number is in millimetres.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Length(pub f64);
written_as_text!(Length, "string", "number");

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        distance(text, MM).map(Self)
    }
}

/// How far art runs past the cut.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bleed(pub f64);
written_as_text!(Bleed, "string", "number");

impl FromStr for Bleed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Length(points) = text.parse()?;
        if points > MAX_BLEED + 0.01 {
            Err("bleed can be 6.35 mm (¼ in) at most".into())
        } else {
            Ok(Self(points))
        }
    }
}

/// A shift right and down, written "X,Y" in millimetres.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Offset(pub kurbo::Vec2);
written_as_text!(Offset, "string");

impl FromStr for Offset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (x, y) =
            text.split_once(',').ok_or("an offset is two lengths in millimetres, such as `1.5,-0.5`")?;
        let shift = kurbo::Vec2::new(length(x, MM, None)?, length(y, MM, None)?);
        if shift.x.abs().max(shift.y.abs()) > 20.0 * MM {
            return Err("an offset can be 20 mm at most; `deckpress calibrate` measures yours".into());
        }
        Ok(Self(shift))
    }
}

/// A size from `named`, or "63x88mm".
fn size(text: &str, named: &[(&str, f64, f64)], what: &str) -> Result<Size, String> {
    if let Some((_, width, height)) = named.iter().find(|(name, ..)| folded(name) == folded(text)) {
        return Ok(Size::new(width * MM, height * MM));
    }
    let sides = text.split_once(['x', '×']).and_then(|(w, h)| amount(w, None).zip(amount(h, None)));
    let Some(((width, width_unit), (height, height_unit))) = sides else {
        let hint = did_you_mean(text, named.iter().map(|(name, ..)| name));
        return Err(format!("{} is not a {what} size or a measure such as `63x88mm`; {hint}", quoted(text)));
    };
    let unit = height_unit.unwrap_or(MM);
    let size = Size::new(width * width_unit.unwrap_or(unit), height * unit);
    if size.min_side() < 10.0 * MM - 0.01 || size.max_side() > 1200.0 * MM {
        return Err(format!("each side of a {what} size must be from 10 to 1200 mm"));
    }
    Ok(size)
}

/// The outline that a card is cut to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CardSize {
    pub size: Size,
    pub round: bool,
}
written_as_text!(CardSize, "string");

impl Default for CardSize {
    fn default() -> Self {
        Self { size: Size::new(CARD_SIZES[0].1 * MM, CARD_SIZES[0].2 * MM), round: false }
    }
}

impl CardSize {
    /// For telling sizes apart in a map.
    pub fn key(self) -> (u64, u64, bool) {
        (self.size.width.to_bits(), self.size.height.to_bits(), self.round)
    }
}

impl FromStr for CardSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |text: &str| size(text, &CARD_SIZES, "card");
        Ok(if let Some(across) = text.strip_suffix("round") {
            Self { size: read(&format!("{across}x{across}"))?, round: true }
        } else if let Some(upright) = text.strip_suffix("landscape") {
            Self { size: turned(read(upright)?), round: false }
        } else {
            Self { size: read(text)?, round: false }
        })
    }
}

impl CardSize {
    /// As it appears in file names: `mini`, `tarot-landscape` or `60x80mm`.
    pub fn name(self) -> String {
        let sides = |size: Size| (in_mm(size.width), in_mm(size.height));
        let named = |size| CARD_SIZES.iter().find(|(_, width, height)| (*width, *height) == sides(size));
        match (named(self.size), named(turned(self.size)), sides(self.size)) {
            (.., (across, _)) if self.round => format!("{across}mm-round"),
            (Some((name, ..)), ..) => (*name).to_owned(),
            (_, Some((name, ..)), _) => format!("{name}-landscape"),
            (.., (width, height)) => format!("{width}x{height}mm"),
        }
    }
}

/// A sheet of paper, upright.
#[derive(Debug, Clone, PartialEq)]
pub struct Paper {
    /// As it appears in file names.
    pub name: String,
    pub size: Size,
}
written_as_text!(Paper, "string");

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name: String = text.to_lowercase().replace('×', "x").split_whitespace().collect();
        // A rulebook may be as small as its cards.
        let size = size(&name, &PAPER_SIZES, "paper")
            .or_else(|unknown| size(&name, &CARD_SIZES, "card").map_err(|_| unknown))?;
        let name = name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '.').collect::<String>();
        Ok(Self { name: name.trim_matches('.').to_owned(), size: upright(size) })
    }
}

impl Paper {
    /// "A4" or "Letter".
    pub fn title(&self) -> String {
        self.name[..1].to_uppercase() + &self.name[1..]
    }
}

pub fn turned(size: Size) -> Size {
    Size::new(size.height, size.width)
}

/// With its longer side running down.
pub fn upright(size: Size) -> Size {
    Size::new(size.min_side(), size.max_side())
}

/// "63.5 × 88.9 mm".
pub fn described(size: Size) -> String {
    format!("{} × {} mm", in_mm(size.width), in_mm(size.height))
}

/// Millimetres, to two decimal places.
pub fn in_mm(points: f64) -> f64 {
    (points / MM * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_add_up_across_units() {
        assert_eq!(length("100% - 1in + 2pt", MM, Some(200.0)), Ok(130.0));
        assert_eq!(length("-12", 1.0, None), Ok(-12.0));
        assert_eq!(length("10 - -2", 1.0, None), Ok(12.0));
        for bad in ["50%", "NaN", "inf", "3 furlongs", ""] {
            assert!(length(bad, MM, None).is_err(), "{bad}");
        }
    }

    #[test]
    fn card_sizes_are_named_or_measured() {
        let sides = |text: &str| {
            text.parse::<CardSize>().map(|card| (in_mm(card.size.width), in_mm(card.size.height)))
        };
        assert_eq!(sides("2.5x3.5in"), sides("poker"));
        assert_eq!(sides("Mini American"), Ok((41.0, 63.0)));
        assert_eq!(sides("tarot landscape"), Ok((120.65, 69.85)));
        assert_eq!(sides("38mm round"), Ok((38.0, 38.0)));
        assert!(sides("pokr").unwrap_err().contains("did you mean `poker`?"));
    }
}
