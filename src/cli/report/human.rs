//! Problems for a person to read, in the style of rustc.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use indexmap::IndexMap;

use super::cell_label;
use crate::base::problem::{Problem, Report, Severity};
use crate::base::source::Span;
use crate::base::text::{counted, grouped, joined, printable, shortened};

/// Under each rule, the first problem is shown in full, and so many more get a line each.
const LISTED_PER_RULE: usize = 4;

/// Writes with colours; the caller's stream removes them where they are unwanted.
pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let mut by_rule: IndexMap<_, Vec<&Problem>> = IndexMap::new();
    for problem in &report.problems {
        by_rule.entry((problem.severity, problem.rule.name)).or_default().push(problem);
    }
    by_rule.sort_by_key(|(severity, _), _| *severity);
    for ((_, rule), group) in &by_rule {
        let (first, others) = (group[0], &group[1..]);
        writeln!(out, "{}", render(first))?;
        let (listed, rest) = others.split_at(others.len().min(LISTED_PER_RULE));
        listed.iter().try_for_each(|problem| writeln!(out, "{}", in_a_line(problem, first)))?;
        if !rest.is_empty() {
            writeln!(out, "… and {} more under `{rule}`: {}", grouped(rest.len()), lines_by_file(rest))?;
        }
        writeln!(out)?;
    }
    if by_rule.values().any(|group| group.len() > 1 + LISTED_PER_RULE) {
        writeln!(out, "`deckpress check --format json` lists every one.\n")?;
    }
    Ok(())
}

/// Its place, and whatever it does not share with `first`.
fn in_a_line(problem: &Problem, first: &Problem) -> String {
    let span = &problem.span;
    let cell = cell_label(span).map(|cell| format!(" ({cell})")).unwrap_or_default();
    let mut line = format!("also {}:{}:{}{cell}", span.source.name(), span.line(), span.column());
    if problem.message != first.message {
        line += &format!(": {}", problem.message);
    }
    if let Some((other, _)) = &problem.related {
        line += &format!(" (see {}:{})", other.source.name(), other.line());
    }
    for help in problem.help.lines().filter(|help| first.help.lines().all(|said| said != *help)) {
        line += &format!("; {help}");
    }
    printable(&line).into_owned()
}

fn lines_by_file(problems: &[&Problem]) -> String {
    let mut by_file: IndexMap<_, Vec<usize>> = IndexMap::new();
    for one in problems {
        by_file.entry(&one.span.source.path).or_default().push(one.span.line());
    }
    let places = by_file.iter().take(4).map(|(file, lines)| {
        let word = if lines.len() == 1 { "line" } else { "lines" };
        format!(
            "{}, {word} {}",
            printable(&file.to_string_lossy()),
            joined(lines.iter().map(usize::to_string))
        )
    });
    let others =
        by_file.len().checked_sub(4).filter(|more| *more > 0).map(|more| counted(more, "other file"));
    places.chain(others).collect::<Vec<_>>().join("; ")
}

fn render(problem: &Problem) -> String {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Advice => Level::INFO.with_name(problem.severity.name()),
    };
    let mut main = Group::with_title(level.primary_title(printable(&problem.message)).id(problem.rule.name))
        .element(excerpt(&problem.span, AnnotationKind::Primary, cell_label(&problem.span)));
    if let Some((span, message)) = &problem.related {
        let cell = cell_label(span).map(|cell| format!(" ({cell})")).unwrap_or_default();
        main = main.element(excerpt(
            span,
            AnnotationKind::Context,
            Some(format!("{}{cell}", printable(message))),
        ));
    }
    let fixable = if problem.fix.is_some() { " (`deckpress check --fix` does this)" } else { "" };
    for (at, help) in problem.help.lines().enumerate() {
        let fixable = if at == 0 { fixable } else { "" };
        main = main.element(Level::HELP.message(format!("{}{fixable}", printable(help))));
    }
    Renderer::styled().term_width(110).render(&[main])
}

/// The first line of a span, with the span underlined.
fn excerpt(span: &Span, kind: AnnotationKind, label: Option<String>) -> Element<'static> {
    let (source, range) = (&span.source, span.range());
    let (number, line) = source.line_at(range.start);
    let path = printable(&source.name()).into_owned();
    if line.is_empty() || range.start - line.start > 4000 {
        return Origin::path(path).line(number).char_column(span.column()).into();
    }
    let (start, end) = (range.start.min(line.end), range.end.min(line.end));
    let part =
        |from: usize, to: usize, most| printable(&shortened(&source.text[from..to], most)).into_owned();
    let (before, marked, after) =
        (part(line.start, start, 4000), part(start, end, 200), part(end, line.end, 80));
    let mark = kind.span(before.len()..before.len() + marked.len()).label(label);
    Snippet::source(before + &marked + &after).line_start(number).path(path).annotation(mark).into()
}
