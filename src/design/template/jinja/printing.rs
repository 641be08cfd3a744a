//! How an expression's value becomes text.

use std::borrow::Cow;
use std::sync::Arc;
use std::{fmt, io};

use minijinja::value::ValueKind;
use minijinja::{Error, ErrorKind, Value};

use super::variables::NumberRange;
use crate::base::language::{Grouping, Language};
use crate::base::limits::{RULEBOOK_ALLOWANCE, TEMPLATE_OUTPUT_BYTES};
use crate::base::markup;
use crate::base::text::markdown_marked;
use crate::model::edition::Edition;

/// How the values that an expression prints are written, so that they stay text.
#[derive(Clone, Copy)]
pub enum Escape {
    None,
    Markup,
    Markdown,
}

impl Escape {
    /// In the order of their numbers.
    pub(super) const ALL: [Self; 3] = [Self::None, Self::Markup, Self::Markdown];

    /// How many times a templated value's work and output it may have. Markdown is a whole rulebook.
    pub(super) fn allowance(self) -> usize {
        if matches!(self, Self::Markdown) { RULEBOOK_ALLOWANCE } else { 1 }
    }

    /// Measures, paths and file names are for deckpress to read, and are the same in every language.
    pub(super) fn is_for_people(self) -> bool {
        !matches!(self, Self::None)
    }

    pub(super) fn most_bytes(self) -> usize {
        self.allowance() * TEMPLATE_OUTPUT_BYTES
    }
}

pub struct Printer {
    pub escape: Escape,
    pub language: Arc<Language>,
    pub edition: Option<Arc<Edition>>,
}

impl Printer {
    pub fn print(&self, value: &Value, out: &mut impl fmt::Write) -> Result<(), Error> {
        let text = match value.kind() {
            ValueKind::Seq | ValueKind::Iterable => self.list_text(value)?.into(),
            _ => self.item_text(value)?,
        };
        let written = match self.escape {
            Escape::None => out.write_str(&text),
            Escape::Markup => markup::escape(&text, out),
            Escape::Markdown => out.write_str(&markdown_marked(&text)),
        };
        written.map_err(|_| ErrorKind::WriteFailure.into())
    }

    /// Its items cannot be lists, since lists of lists can be vast.
    fn list_text(&self, list: &Value) -> Result<String, Error> {
        let mut text = String::new();
        for item in list.try_iter()?.take(TEMPLATE_OUTPUT_BYTES) {
            if text.len() > TEMPLATE_OUTPUT_BYTES {
                break;
            }
            if !text.is_empty() {
                text += ", ";
            }
            text += &self.item_text(&item)?;
        }
        Ok(text)
    }

    fn item_text<'a>(&self, value: &'a Value) -> Result<Cow<'a, str>, Error> {
        let is_for_people = self.escape.is_for_people();
        if let Some(edition) = self.edition.as_ref().filter(|_| is_for_people)
            && let Some(name) = super::names::translation(value, edition)
        {
            return Ok(name.to_owned().into());
        }
        match value.kind() {
            ValueKind::String => Ok(value.as_str().unwrap_or_default().into()),
            ValueKind::None | ValueKind::Undefined => Ok("".into()),
            ValueKind::Bool => Ok(value.to_string().into()),
            ValueKind::Number if !is_for_people => Ok(digits(value, None).into()),
            _ if !is_for_people && value.downcast_object_ref::<NumberRange>().is_some() => {
                Ok(value.to_string().into())
            }
            _ => number_text(value, &self.language, Grouping::Plain, None).map(Cow::from).ok_or_else(|| {
                Error::new(ErrorKind::InvalidOperation, "a table cannot be printed, only its values")
            }),
        }
    }
}

/// A number, or a table of a `min` and perhaps a `max`, as the language writes it.
pub fn number_text(
    value: &Value,
    language: &Language,
    grouping: Grouping,
    places: Option<usize>,
) -> Option<String> {
    let digits = |number: &Value| number.is_number().then(|| digits(number, places));
    if let Some(digits) = digits(value) {
        return Some(language.number(&digits, grouping).into_owned());
    }
    let end = |key| digits(&value.get_attr(key).ok()?);
    match (end("min")?, end("max")) {
        _ if value.len().is_some_and(|keys| keys > 2) => None,
        (low, Some(high)) => Some(language.range(&low, &high, grouping)),
        (low, None) => Some(format!("{}+", language.number(&low, grouping))),
    }
}

/// Division gives 4.0 and addition 0.30000000000000004, which a card should show as 4 and 0.3.
fn digits(number: &Value, places: Option<usize>) -> String {
    if number.is_integer() && places.is_none() {
        return number.to_string();
    }
    match (f64::try_from(number.clone()), places) {
        (Ok(number), Some(places)) => format!("{number:.places$}"),
        (Ok(fraction), None) if fraction.fract() != 0.0 => {
            format!("{fraction:.14e}").parse().unwrap_or(fraction).to_string()
        }
        _ => number.to_string().trim_end_matches(".0").to_owned(),
    }
}

/// Takes what a script prints, and fails once that is too much.
pub struct LimitedText {
    bytes: Vec<u8>,
    most: usize,
}

impl LimitedText {
    pub fn new(most: usize) -> Self {
        Self { bytes: Vec::new(), most }
    }

    pub fn into_string(self) -> String {
        String::from_utf8(self.bytes).unwrap_or_default()
    }
}

impl io::Write for LimitedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.most {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.bytes.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
