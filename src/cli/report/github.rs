//! `--format github`: workflow commands that annotate a pull request, and the step summary.

use std::io::{self, Write};

use super::{cell_label, with_paths};
use crate::base::limits;
use crate::base::problem::{Report, Severity};
use crate::base::text::{grouped, markdown_escaped, printable};

/// The runner also obeys `##[command]` anywhere in a line, so that spelling is broken up.
pub fn without_commands(line: &str) -> String {
    line.replace("##[", "## [")
}

fn data(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(|line| printable(line).replace('%', "%25")).collect();
    without_commands(&lines.join("%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    for (problem, path) in with_paths(report) {
        let span = &problem.span;
        let column = if span.text().contains(['\n', '\r']) {
            String::new()
        } else {
            format!(",col={}", span.column())
        };
        let cell = cell_label(span).map(|cell| format!(" ({cell})")).unwrap_or_default();
        let mut text = format!("{}{cell}\nhelp: {}", problem.message, problem.help);
        if let Some((other, message)) = &problem.related {
            text += &format!("\n{message}: {}, line {}", other.source.name(), other.line());
        }
        let level = if problem.severity == Severity::Advice { "notice" } else { problem.severity.name() };
        let (file, title) = (property(&path), property(problem.rule.name));
        writeln!(out, "::{level} file={file},line={}{column},title={title}::{}", span.line(), data(&text))?;
    }
    writeln!(out, "{}", report.summary())?;
    report.old_summary().iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Markdown with every problem, since a step shows only its first ten annotations.
pub fn step_summary(report: &Report) -> String {
    let mut page = format!("### deckpress: {}\n\n", report.summary());
    page.extend(report.old_summary().map(|line| line + "\n\n"));
    if !report.problems.is_empty() {
        page += "| Level | Rule | Where | Problem | Fix |\n|---|---|---|---|---|\n";
    }
    for (shown, (problem, path)) in with_paths(report).into_iter().enumerate() {
        let cell = cell_label(&problem.span).map(|cell| format!(", {cell}")).unwrap_or_default();
        let place = format!("{path}, line {}{cell}", problem.span.line());
        let [place, message, help] =
            [&place, &problem.message, &problem.help.replace('\n', "; ")].map(|text| markdown_escaped(text));
        let row = format!(
            "| {} | {} | {place} | {message} | {help} |\n",
            problem.severity.name(),
            problem.rule.name
        );
        if page.len() + row.len() > limits::SUMMARY_BYTES {
            let more = grouped(report.problems.len() - shown);
            return format!("{page}\n{more} more do not fit here. The step's log has them all.\n");
        }
        page += &row;
    }
    page + "\n"
}
