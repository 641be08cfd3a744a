//! Cards as they were written, before their values are typed.

use std::ops::Range;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::parse::choice::Divider;
use super::reading::ExtraColumn;
use crate::base::problem::Problem;
use crate::base::rich::{Rich, Style};
use crate::base::source::Span;

/// One value as it was written.
#[derive(Debug, Clone)]
pub struct Entry {
    pub text: String,
    pub span: Span,
    pub form: Form,
}

/// What the file itself says that a value is. In CSV everything is text.
#[derive(Debug, Clone)]
pub enum Form {
    Text,
    /// Text that the file does not spell so at its place, where no fix can therefore be made.
    Derived,
    /// As `Derived`, for what HTML shows. Any tag that is left in it is meant to be seen.
    Shown,
    /// Spelt with a decimal point, whatever the language.
    Number,
    /// A workbook's number whose text is as its format shows it.
    Formatted(f64),
    Date,
    /// A workbook's formula with no saved result. Its text is empty, or the 0 that its writer put there.
    Unsaved,
    List(Box<[Entry]>),
    Table,
    /// A picture placed in a workbook. The text is a file name for it that no other picture has.
    Picture(Arc<[u8]>),
}

/// One card as it was written.
#[derive(Debug, Clone)]
pub struct Record {
    pub span: Span,
    /// By `Slots::index`. `None` when the file has no such column or key.
    pub entries: Vec<Option<Entry>>,
    /// The values that no field takes.
    pub extra: Vec<(ExtraColumn, Entry)>,
    /// Its cell in a column of rounds, even an empty one, or else the heading or sheet that it stands under.
    pub round: Option<Entry>,
    /// The name of each line of an answer that comes from several columns.
    pub answer_parts: Vec<String>,
    pub problems: Vec<Problem>,
    /// A problem in `problems` explains any value that is missing.
    pub garbled: bool,
}

impl Entry {
    /// A text that is not written just so at its place.
    pub fn at(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span, form: Form::Derived }
    }

    /// Another text at the same place.
    pub fn derived(&self, text: impl Into<String>) -> Self {
        let form = if matches!(self.form, Form::Shown) { Form::Shown } else { Form::Derived };
        Self { text: text.into(), span: self.span.clone(), form }
    }

    /// The styles that all of its words have.
    pub fn whole_style(&self) -> Style {
        let styled = |written: Rich| {
            let text: String = self.text.trim().nfc().collect();
            Rich::of_card(&text, &written.styles_of(&text), &[]).whole_style()
        };
        self.span.formatting().map(styled).unwrap_or_default()
    }

    /// Whether the file spells it otherwise at its place.
    pub fn is_derived(&self) -> bool {
        matches!(self.form, Form::Derived | Form::Shown)
    }

    /// The same value for a second use. A number stays one, since its spelling depends on that.
    pub fn copied(&self) -> Self {
        if self.is_number() { self.clone() } else { self.derived(&self.text) }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.form, Form::Number | Form::Formatted(_))
    }

    /// This entry, or the item of its list, that stands at `range`.
    pub fn part_at(&mut self, range: &Range<usize>) -> Option<&mut Self> {
        match self.form {
            Form::List(ref mut items) => items.iter_mut().find_map(|item| item.part_at(range)),
            _ => (self.span.range() == *range).then_some(self),
        }
    }

    /// A list at the place of its first item; `None` when there is none.
    pub fn list(items: Vec<Self>) -> Option<Self> {
        let span = items.iter().map(|item| &item.span).min_by_key(|span| span.range().start)?.clone();
        let text = items.iter().map(|item| item.text.as_str()).collect::<Vec<_>>().join(" | ");
        Some(Self { text, span, form: Form::List(items.into()) })
    }

    /// The items of a list, or those in a text with `|` or line breaks between them.
    pub fn items(self) -> Vec<Self> {
        match self.form {
            Form::List(items) => items.into_vec(),
            _ => Divider::Bars.split(&self.text).into_iter().map(|text| self.derived(text)).collect(),
        }
    }
}

impl Record {
    pub fn new(span: Span, slots: usize) -> Self {
        let (extra, round, answer_parts, problems) = Default::default();
        Self { span, entries: vec![None; slots], extra, round, answer_parts, problems, garbled: false }
    }

    /// Adds a problem that has cost the card a value.
    pub fn spoil(&mut self, problem: Problem) {
        self.problems.push(problem);
        self.garbled = true;
    }
}
