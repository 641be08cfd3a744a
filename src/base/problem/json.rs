//! A problem's published JSON shape, for `--format json`.

use serde::{Serialize, Serializer};

use super::{Problem, Severity};
use crate::base::source::Span;

#[derive(Serialize)]
struct Place<'a> {
    file: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}

#[derive(Serialize)]
struct Entry<'a> {
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    help: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    related: Vec<Related<'a>>,
    fixable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<&'a [String]>,
}

fn place(span: &Span) -> Place<'_> {
    Place {
        file: span.source.name(),
        line: span.line(),
        column: span.column(),
        cell: span.cell.map(|cell| cell.to_string()),
        sheet: span.source.sheet.as_deref(),
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // A program may follow `args` unread, so it gets them only where there is nothing to choose.
        let (args, choices) = match &self.offers[..] {
            [only] => (Some(&only.args[..]), Vec::new()),
            several => (None, several.iter().map(|offer| &offer.args[..]).collect()),
        };
        Entry {
            rule: self.rule.name,
            severity: self.severity,
            message: &self.message,
            help: &self.help,
            place: place(&self.span),
            related: self
                .related
                .iter()
                .map(|(span, message)| Related { message, place: place(span) })
                .collect(),
            fixable: self.fix.is_some(),
            args,
            choices,
        }
        .serialize(out)
    }
}
