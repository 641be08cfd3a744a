//! `--format sarif`: SARIF 2.1.0, for code scanning.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{cell_label, repository_path, with_paths};
use crate::base::problem::{Problem, Report, Rule, Severity};
use crate::base::source::Span;
use crate::base::text::{printable, sha256, url_path};

/// GitHub refuses a file with more.
pub const MOST_RESULTS: usize = 25_000;

/// Stays the same when the problem's line moves, so that code scanning keeps one alert for it.
fn fingerprint(problem: &Problem) -> String {
    /// A file of JSON may be one long line.
    const BYTES_AROUND: usize = 100;
    let (source, range) = (&problem.span.source, problem.span.range());
    let line = source.line_at(range.start).1;
    let start = line.start.max(range.start.saturating_sub(BYTES_AROUND));
    let around = source.span(start..line.end.min(range.start + BYTES_AROUND));
    sha256(format!("{}\0{}", problem.rule.name, around.text()))[..16].to_owned()
}

fn location(span: &Span, path: &str) -> Value {
    let (end_line, end_column) = span.end();
    let region = json!({
        "startLine": span.line(), "startColumn": span.column(), "endLine": end_line, "endColumn": end_column,
    });
    json!({ "physicalLocation": {
        "artifactLocation": { "uri": url_path(path) },
        "region": region,
    } })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Advice { "note" } else { severity.name() }
}

/// In a SARIF message, square brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    let lines: Vec<_> = text.split('\n').map(printable).collect();
    let plain = lines.join("\n").replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": plain.replace('{', "{{").replace('}', "}}") })
}

pub fn write(report: &Report, rules: &[&Rule], out: &mut impl Write) -> io::Result<()> {
    let described = rules.iter().map(|rule| {
        json!({
            "id": rule.name,
            "shortDescription": { "text": rule.summary },
            "fullDescription": { "text": rule.explanation },
            "help": { "text": rule.explanation, "markdown": rule.explanation },
            "defaultConfiguration": { "level": level(rule.severity) },
        })
    });
    let driver = json!({ "name": "deckpress", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(described) });
    // Results are written one at a time: as one JSON value, very many would not fit in memory.
    write!(
        out,
        r#"{{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{{"#
    )?;
    write!(out, r#""tool":{{"driver":{driver}}},"columnKind":"unicodeCodePoints","results":["#)?;
    let mut results = with_paths(report);
    if results.len() > MOST_RESULTS {
        results.sort_by_key(|(problem, _)| problem.severity);
        results.truncate(MOST_RESULTS);
    }
    let mut seen: FxHashMap<(String, String), usize> = FxHashMap::default();
    for (index, (problem, path)) in results.into_iter().enumerate() {
        let hash = fingerprint(problem);
        let count = seen.entry((path.clone(), hash.clone())).or_default();
        *count += 1;
        let cell = cell_label(&problem.span).map(|cell| format!(" ({cell})")).unwrap_or_default();
        let related = problem.related.iter().map(|(span, text)| {
            let same_file = span.source.path == problem.span.source.path;
            let mut place = location(span, &if same_file { path.clone() } else { repository_path(span) });
            place["message"] = message(text);
            place
        });
        let result = json!({
            "ruleId": problem.rule.name,
            "ruleIndex": rules.iter().position(|rule| problem.is(rule)),
            "level": level(problem.severity),
            "message": message(&format!("{}{cell}\nhelp: {}", problem.message, problem.help)),
            "locations": [location(&problem.span, &path)],
            "partialFingerprints": { "primaryLocationLineHash": format!("{hash}:{count}") },
            "relatedLocations": Value::from_iter(related),
        });
        write!(out, "{}\n{result}", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "]}}]}}")
}
