use std::char::REPLACEMENT_CHARACTER;
use std::sync::Arc;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::{Source, Span};
use crate::model::entry::{Entry, Form, Record};

pub static RULE: Rule = Rule {
    name: "encoding",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "A file's bytes are not text in its encoding",
    explanation: "Some bytes mean nothing in the encoding that the file is read in, which happens when \
        text from two programs is joined. Retype the marked character and save the file as UTF-8 (in \
        Excel, \"CSV UTF-8\"). If the whole file is in another encoding, name it with `--encoding`, \
        or with `encoding` on its source in game.toml.",
};

const HELP: &str =
    "retype this character and save the file as UTF-8, or name the file's encoding with --encoding";

/// The first bytes that meant nothing.
pub fn in_file(source: &Arc<Source>) -> Problem {
    in_span(&source.span(0..source.text.len())).unwrap_or_else(|| problem(&source.span(0..0)))
}

/// Replaces a file's problem with one on each card that has such bytes, if any card has.
pub fn move_to_cards(problems: &mut Vec<Problem>, records: &mut [Record]) {
    if !problems.iter().any(|problem| problem.is(&RULE)) {
        return;
    }
    for record in records {
        if let Some(problem) = record.entries.iter().flatten().find_map(in_entry) {
            for entry in &mut record.entries {
                entry.take_if(|entry| in_entry(entry).is_some());
            }
            record.spoil(problem);
            problems.retain(|problem| !problem.is(&RULE));
        }
    }
}

fn in_entry(entry: &Entry) -> Option<Problem> {
    if let Form::List(items) = &entry.form { items.iter().find_map(in_entry) } else { in_span(&entry.span) }
}

fn in_span(span: &Span) -> Option<Problem> {
    let at = span.range().start + span.text().find(REPLACEMENT_CHARACTER)?;
    let mut place = span.source.span(at..at + REPLACEMENT_CHARACTER.len_utf8());
    place.cell = span.cell;
    Some(problem(&place))
}

fn problem(span: &Span) -> Problem {
    RULE.at(span, format!("these bytes are not {} text", span.source.charset.encoding.name()), HELP)
}

/// Nulls between the letters are no text in any encoding that we could have read it in.
pub fn check_nulls(source: &Arc<Source>) -> Option<Problem> {
    let nulls = source.text.bytes().take(200).filter(|byte| *byte == 0).count();
    (nulls > 2).then(|| {
        let help = "save it as UTF-8; if it is UTF-16 without a byte order mark, add --encoding utf-16le or --encoding utf-16be";
        RULE.at(&Span::whole_file(&source.path), "this file has zero bytes among its letters", help)
    })
}
