use std::sync::Arc;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::{Source, Span};
use crate::base::text::quoted;

pub static RULE: Rule = Rule {
    name: "syntax",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "A TOML file, JSON file or workbook cannot be parsed",
    explanation: "The file breaks the rules of its format, so none of it is read. In TOML, text goes between \
        straight quotes (\"like this\"), each key is on its own line, and every card starts with \
        `[[card]]`. Word processors swap straight quotes for curly ones: use a plain text editor.",
};

/// The first error of each line: those after it on the line follow from it. Their places count from `start`.
pub fn in_toml(source: &Arc<Source>, start: usize, errors: &[toml::de::Error]) -> Vec<Problem> {
    let mut errors: Vec<_> = errors
        .iter()
        .map(|error| {
            (source.span(error.span().map_or(start..start, |at| start + at.start..start + at.end)), error)
        })
        .collect();
    errors.sort_by_key(|(span, _)| span.range().start);
    errors.dedup_by_key(|(span, _)| span.line());
    let explained = errors.iter().map(|(span, error)| {
        let line = &source.text[source.line_at(span.range().start).1];
        let value = line.split_once('=').map(|(_, value)| value.trim());
        let help = match value {
            Some(value) if value.starts_with(['“', '”', '„', '‘', '’', '«']) || value.ends_with(['“', '”']) => {
                "these are curly quotes, as a word processor types them; put the text between straight quotes: \"…\""
            }
            _ if span.text().contains('\u{a0}') => "there is a no-break space here; type an ordinary space in its place",
            _ if error.message().contains("duplicate key") => {
                "this key was already given; if a new card starts here, put `[[card]]` above it"
            }
            Some(value) if value.matches('"').count() > 2 => "inside a text, write a quote as \\\" or use curly ones",
            Some(value) if value.contains('\\') => "inside a text, write a backslash twice: \\\\",
            Some(value) if value.starts_with('"') => "end the text with a straight quote, on the same line",
            Some(_) => "put text between straight quotes, and write numbers without separators or units",
            None => "each line is `key = value`, a heading such as `[[card]]`, or a comment after `#`",
        };
        RULE.at(span, format!("this is not valid TOML: {}", error.message()), help)
    });
    explained.collect()
}

/// A key at the top of a TOML deck file that is none of its lists. `list` is the name of the first.
pub fn stray_key(key: &str, list: &str, span: &Span) -> Problem {
    let help = format!("start every card with the same line, `[[{list}]]`, and put nothing above the first");
    RULE.at(span, format!("{} is not part of the list of cards", quoted(key)), help)
}

/// The error's line and column count from `start`.
pub fn in_json(source: &Arc<Source>, start: usize, error: &serde_json::Error) -> Problem {
    let lines_before = source.text[start..].split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = start + lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let said = error.to_string();
    let problem = said.split(" at line ").next().unwrap_or_default();
    let help = if source.text[..source.text.floor_char_boundary(at)].trim_end().ends_with(',')
        && source.span(at..at + 1).text().contains([']', '}'])
    {
        "remove the comma before this bracket"
    } else if error.is_eof() {
        "the file stops short; close each `[` and `{`, or export it again"
    } else {
        "put keys and texts between straight double quotes, with a comma between values and no comments"
    };
    RULE.at(&source.span(at..at + 1), format!("this is not valid JSON: {problem}"), help)
}

pub fn in_option_label(span: &Span) -> Problem {
    let help =
        "letter the options in order, with none left out or repeated, and see that the answer still fits";
    RULE.at(span, "this option's letter does not follow the one before it", help)
}

pub fn in_answer_key(title: &Span) -> Problem {
    let help = "give each question a number, and each answer a line that starts with the same number";
    RULE.at(title, "the answers under this line do not match the questions one for one", help)
}
