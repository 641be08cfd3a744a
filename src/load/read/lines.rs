//! Plain text with no labels: a prompt a line, two sides with a mark between them, or a card every few lines.

use std::ops::Range;
use std::sync::Arc;

use super::Tabled;
use super::line_groups::{grouped, labelled_in_turn, spaced_in_pairs};
use super::line_parts::{evenly_parted, paired, parted_in_two};
use super::prompt_list;
use super::tally::Tally;
use crate::base::limits;
use crate::base::source::Source;
use crate::base::text::asks;
use crate::load::guess::is_most;
use crate::model::column_name::is_section;
use crate::model::entry::{Entry, Form};
use crate::model::table::{Origin, Outside, Row, Table, TableCell};
use crate::rules::file_type::Foreign;
use crate::rules::{file_type, too_large};

const BULLETS: [&str; 4] = ["- ", "* ", "• ", "– "];

/// A line that holds something, without the spaces around it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub start: usize,
    /// The spaces that it starts with.
    pub indent: &'a str,
    pub follows_gap: bool,
}

/// The `12.`, `12)`, `(12)`, `12 -` or `12-` that a line starts with.
pub struct Number<'a> {
    pub value: usize,
    pub is_dashed: bool,
    rest: Line<'a>,
}

impl<'a> Line<'a> {
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        let (mut start, mut follows_gap) = (0, true);
        text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' }).filter_map(move |whole| {
            let indent = &whole[..whole.len() - whole.trim_start().len()];
            let line = Line { text: whole.trim(), start: start + indent.len(), indent, follows_gap };
            start += whole.len();
            follows_gap = line.text.is_empty();
            (!line.text.is_empty()).then_some(line)
        })
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// `part` is a slice of its text.
    pub fn narrowed(self, part: &'a str) -> Self {
        let text = part.trim();
        Self { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()), ..self }
    }

    /// The name in `# Name`, `--- Name ---` or `[Name]`. It is empty in a line that is only a rule.
    pub fn heading(self) -> Option<Self> {
        let text = self.text;
        if text.len() > 2 && text.trim_matches(['+', '#', '~']).is_empty() {
            return Some(self.narrowed(&text[..0]));
        }
        let is_between = |mark: &str| text.len() > 2 && text.starts_with(mark) && text.ends_with(mark);
        let is_ruled = is_between("--") || is_between("==");
        let is_marked = text.trim_start_matches('#').starts_with(' ') && text.starts_with('#')
            || is_between("**")
            || (text.starts_with('[') && text.find(']') == Some(text.len() - 1));
        let name = text.trim_matches(['#', '-', '=', '*', '[', ']', ' ']);
        let is_heading = is_ruled || (is_marked && !asks(name));
        (is_heading && name.split_whitespace().count() <= 6).then(|| self.narrowed(name))
    }

    /// Without the `**` around all of it.
    pub fn without_bold(self) -> Self {
        let inner = self.text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
        inner
            .filter(|inner| !inner.contains("**") && !inner.trim().is_empty())
            .map_or(self, |inner| self.narrowed(inner))
    }

    /// Without Markdown's marks for a heading or for bold. "# of legs on a fly?" has none.
    pub fn without_marks(self) -> Self {
        let after = self.text.trim_start_matches('#').strip_prefix(' ');
        after.filter(|text| !text.starts_with("of ")).map_or(self, |text| self.narrowed(text)).without_bold()
    }

    pub fn number(self) -> Option<Number<'a>> {
        let text = self.text.strip_prefix('(').unwrap_or(self.text);
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let value = text[..text.len() - rest.len()].parse().ok()?;
        let dashed = [" -", "- ", " –", "– "].iter().find_map(|dash| rest.strip_prefix(dash));
        let after = rest.strip_prefix(['.', ')', '、', '．']).or(dashed)?;
        let is_value = after.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
        (!is_value).then(|| Number { value, is_dashed: dashed.is_some(), rest: self.narrowed(after) })
    }

    pub fn after_number(self) -> Option<Self> {
        self.number().map(|number| number.rest)
    }

    pub fn is_listed(self) -> bool {
        self.number().is_some() || self.after_bullet().is_some()
    }

    /// As it is in a list that was copied from a program.
    fn in_quotes(self) -> Option<Self> {
        let inner = self.text.trim_end_matches(',').strip_prefix('"')?.strip_suffix('"')?;
        (!inner.contains('"') && !inner.trim().is_empty()).then(|| self.narrowed(inner))
    }

    pub fn after_bullet(self) -> Option<Self> {
        BULLETS.iter().find_map(|bullet| self.text.strip_prefix(bullet)).map(|rest| self.narrowed(rest))
    }
}

/// Whether the lines' numbers count them, unlike years. A list may start again, and may have lost a few lines.
pub fn count_up<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let numbers: Vec<Number> = lines.filter_map(Line::number).collect();
    let is_step = |[before, next]: &&[Number; 2]| {
        let longest = if next.is_dashed { 1 } else { 5 };
        next.value == 1 || (1..=longest).contains(&next.value.saturating_sub(before.value))
    };
    let Some(first) = numbers.first() else { return false };
    (!first.is_dashed || first.value <= 1 || (first.value < 1000 && numbers.len() > 2))
        && numbers.array_windows().filter(is_step).count() * 2 >= numbers.len() - 1
}

/// The lines of the cards, and the names in the headings among them.
fn lines_and_headings(text: &str) -> (Vec<Line<'_>>, Vec<Line<'_>>) {
    let all: Vec<Line> = Line::all(text).take(limits::CELLS + 1).collect();
    let headings_with = |mark: &str| {
        all.iter().filter(|line| line.text.starts_with(mark) && line.heading().is_some()).count()
    };
    // One line in brackets or in bold, below the top, is a card that its writer wanted to stand out.
    let lone_marks: Vec<&str> = ["[", "**"].into_iter().filter(|mark| headings_with(mark) == 1).collect();
    let (mut lines, mut headings) = (Vec::new(), Vec::new());
    for line in all {
        let is_label =
            line.follows_gap && line.text.ends_with(':') && line.text.split_whitespace().count() <= 3;
        let is_label = is_label || (is_section(line.text) && line.follows_gap);
        let stands_out = !lines.is_empty() && lone_marks.iter().any(|mark| line.text.starts_with(mark));
        match line.heading().or_else(|| is_label.then(|| line.narrowed(line.text.trim_end_matches(':')))) {
            Some(name) if name.text.is_empty() => {}
            Some(name) if !stands_out => headings.push(name),
            _ => lines.push(line.without_marks()),
        }
    }
    (lines, headings)
}

pub fn read(source: &Arc<Source>) -> Tabled {
    let (mut lines, mut headings) = lines_and_headings(&source.text);
    let count = starts_with_count(&lines).then(|| lines.remove(0));
    if has_title(&lines) {
        headings.push(lines.remove(0));
        headings.sort_by_key(|heading| heading.start);
    }
    let mut origin = Origin::Lines;
    let in_pairs = || {
        let (cards, is_telling) = paired(&lines)?;
        origin = if is_telling { Origin::Pairs } else { Origin::Lines };
        Some(cards)
    };
    let mut cards = labelled_in_turn(&lines)
        .or_else(|| spaced_in_pairs(&source.text, &lines))
        .or_else(|| evenly_parted(&lines))
        .or_else(|| grouped(&lines))
        .or_else(in_pairs)
        .or_else(|| parted_in_two(&lines))
        .unwrap_or_else(|| lines.iter().map(|line| vec![*line]).collect());
    if count_up(cards.iter().map(|card| card[0])) {
        unlist(&mut cards, Line::after_number);
    }
    unlist(&mut cards, Line::after_bullet);
    unlist(&mut cards, Line::in_quotes);
    unmark_backs(&mut cards);
    if cards.iter().all(|card| card.len() == 1) && !prompt_list::is_believable(&lines, headings.len()) {
        return Err(vec![file_type::foreign_text(&source.path, Foreign::UnmarkedAnswers)]);
    }
    let (mut rows, mut tally) = (Vec::new(), Tally::default());
    for card in &cards {
        let row = row(rows.len(), card);
        if let Some(excess) = tally.excess(&row, rows.len()) {
            return Err(vec![too_large::file(&source.span(row.range), &excess)]);
        }
        rows.push(row);
    }
    let position = |name: &Line| rows.partition_point(|row: &Row| row.range.start < name.start);
    let is_title = matches!(&headings[..], [only] if position(only) == 0);
    let entry = |name: &Line| Entry {
        text: name.text.to_owned(),
        span: source.span(name.range()),
        form: Form::Derived,
    };
    let marked =
        |name: &Line| if is_title { Outside::Title(name.range()) } else { Outside::Structure(name.range()) };
    let outside =
        headings.iter().map(marked).chain(count.map(|count| Outside::Title(count.range()))).collect();
    let headings =
        headings.iter().filter(|_| !is_title).map(|name| (position(name), Some(entry(name)))).collect();
    Ok(Table { headings, outside, ..Table::new(source, rows, origin) })
}

/// A file that a program reads often starts with how many cards it has.
fn starts_with_count(lines: &[Line]) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let is_number = |line: &Line| line.text.parse::<usize>().is_ok();
    let Some(count) = first.text.parse().ok().filter(|count| (3..=rest.len()).contains(count)) else {
        return false;
    };
    // Where other numbers stand above their lines too, this one belongs to the first card.
    let starts_card = rest.get(1).is_some_and(is_number) && !rest.last().is_some_and(is_number);
    rest.len().is_multiple_of(count) && !is_number(&rest[0]) && !starts_card
}

/// A first line that stands apart from a list: it alone has an empty line under it, or has no number or bullet.
fn has_title(lines: &[Line]) -> bool {
    let [first, second, rest @ ..] = lines else { return false };
    let is_above_gap =
        second.follows_gap && !first.text.ends_with(['.', '!']) && !rest.iter().any(|line| line.follows_gap);
    let is_above_list = !first.is_listed() && second.is_listed() && rest.iter().all(|line| line.is_listed());
    rest.len() > 1 && !asks(first.text) && (is_above_gap || is_above_list)
}

/// Takes off the numbers, bullets or quotes, if most cards have them.
fn unlist<'a>(cards: &mut [Vec<Line<'a>>], after_mark: fn(Line<'a>) -> Option<Line<'a>>) {
    if is_most(cards.iter().filter(|card| after_mark(card[0]).is_some()).count(), cards.len()) {
        cards.iter_mut().for_each(|card| card[0] = after_mark(card[0]).unwrap_or(card[0]));
    }
}

/// Takes off Markdown's `>`, a bullet or brackets, if every back has them.
fn unmark_backs(cards: &mut [Vec<Line>]) {
    for (open, close) in [(">", ""), ("- ", ""), ("(", ")"), ("[", "]")] {
        let is_marked = |text: &str| {
            let Some(inner) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) else {
                return false;
            };
            // The brackets of `(3, 4)` and `(x+1)(x-1)` are part of the answer.
            let needs_brackets =
                !close.is_empty() && (inner.contains(close) || inner.contains([',', ';', '|']));
            text.len() > 2 && !needs_brackets
        };
        if cards.iter().all(|card| card.len() == 2 && is_marked(card[1].text)) {
            for back in cards.iter_mut().map(|card| &mut card[1]) {
                *back = back.narrowed(&back.text[open.len()..back.text.len() - close.len()]);
            }
        }
    }
}

fn row(number: usize, parts: &[Line]) -> Row {
    let cell = |(column, part): (usize, &Line)| TableCell {
        column,
        range: part.range(),
        text: part.text.to_owned(),
        form: Form::Derived,
    };
    let range = parts[0].start..parts[parts.len() - 1].range().end;
    let cells = parts.iter().enumerate().filter(|(_, part)| !part.text.is_empty()).map(cell).collect();
    Row { number, range, cells, width: parts.len(), open_quote: None }
}
