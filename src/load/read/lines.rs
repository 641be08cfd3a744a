//! Plain text with no labels: a prompt a line, two sides with a mark between them, or a card every few lines.

use std::ops::Range;
use std::sync::Arc;

use super::Tabled;
use super::line_groups::{grouped, labelled_in_turn, spaced_in_pairs};
use super::line_parts::{evenly_parted, paired};
use super::prompt_list;
use super::tally::Tally;
use crate::base::limits;
use crate::base::source::Source;
use crate::base::text::asks;
use crate::model::column_name::{Name, is_section};
use crate::model::entry::{Entry, Form};
use crate::model::table::{Origin, Outside, Row, Table, TableCell};
use crate::model::vocabulary::Meaning;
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
    /// A text that stands alone, as in a cell.
    pub fn of(text: &'a str) -> Self {
        Self { text, start: 0, indent: "", follows_gap: true }
    }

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
        let after = rest.strip_prefix(['.', ')', '、', '．', 'º']).or(dashed)?;
        // As in `1.5` and `1 - 1 = ?`.
        let is_value = after.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
            || (dashed.is_some() && after.contains(char::is_numeric) && !after.contains(char::is_alphabetic));
        (!is_value).then(|| Number { value, is_dashed: dashed.is_some(), rest: self.narrowed(after) })
    }

    pub fn after_number(self) -> Option<Self> {
        self.number().map(|number| number.rest)
    }

    pub fn is_listed(self) -> bool {
        self.number().is_some() || self.after_bullet().is_some()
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
        let is_countdown = before.value < 100 && next.value.checked_add(1) == Some(before.value);
        next.value == 1 || (1..=longest).contains(&next.value.saturating_sub(before.value)) || is_countdown
    };
    let Some(first) = numbers.first() else { return false };
    (!first.is_dashed || first.value <= 1 || (first.value < 1000 && numbers.len() > 2))
        && numbers.array_windows().filter(is_step).count() * 2 >= numbers.len() - 1
}

/// The lines of the cards, and the names in the headings among them.
fn lines_and_headings(all: Vec<Line<'_>>) -> (Vec<Line<'_>>, Vec<Line<'_>>) {
    let headings_with = |mark: &str| {
        all.iter().filter(|line| line.text.starts_with(mark) && line.heading().is_some()).count()
    };
    // One line in brackets or in bold, below the top, is a card that its writer wanted to stand out.
    let lone_marks: Vec<&str> = ["[", "**"].into_iter().filter(|mark| headings_with(mark) == 1).collect();
    let (mut lines, mut headings) = (Vec::new(), Vec::new());
    // `Truths` and `Dares`, each above its sentences. One alone names the whole list.
    let names_prompts = |[line, next]: &&[Line; 2]| {
        let is_word = line.follows_gap && line.text.chars().all(char::is_alphabetic);
        is_word && Name::of(line.text).means(Meaning::Prompt) && next.text.split_whitespace().count() > 2
    };
    let kinds: Vec<usize> = all.array_windows().filter(names_prompts).map(|[line, _]| line.start).collect();
    for line in all {
        let is_label =
            line.follows_gap && line.text.ends_with(':') && line.text.split_whitespace().count() <= 3;
        let is_kind = kinds.len() > 1 && kinds.binary_search(&line.start).is_ok();
        let is_label = is_label || is_kind || (is_section(line.text) && line.follows_gap);
        let stands_out = !lines.is_empty() && lone_marks.iter().any(|mark| line.text.starts_with(mark));
        match line.heading().or_else(|| is_label.then(|| line.narrowed(line.text.trim_end_matches(':')))) {
            Some(name) if name.text.is_empty() => {}
            Some(name) if !stands_out => headings.push(name),
            _ => lines.push(line.without_marks()),
        }
    }
    (lines, headings)
}

/// `are_whole` says that the writer has asked for a card a line.
pub fn read(source: &Arc<Source>, are_whole: bool) -> Tabled {
    let mut all: Vec<Line> = Line::all(&source.text).take(limits::CELLS + 1).collect();
    let mut preamble: Vec<Line> = all.drain(..comments_at_top(&all)).collect();
    let (mut lines, mut headings) = lines_and_headings(all);
    preamble.extend(starts_with_count(&lines).then(|| lines.remove(0)));
    if has_title(&lines) {
        headings.push(lines.remove(0));
    }
    let in_parts = if are_whole { None } else { in_regular_parts(&source.text, &lines) };
    let unmarked = if in_parts.is_none() { take_unmarked_headings(&mut lines) } else { Vec::new() };
    // A few lines under each of many names may be what those mean.
    let may_be_definitions = unmarked.len() > 2 && lines.len() <= 4 * unmarked.len();
    headings.extend(unmarked);
    headings.sort_by_key(|heading| heading.start);
    let (cards, are_sure_pairs) = in_parts
        .map(|cards| (cards, false))
        .or_else(|| paired(&lines).filter(|_| !are_whole))
        .unwrap_or_else(|| (lines.iter().map(|line| vec![*line]).collect(), false));
    let origin = if are_sure_pairs { Origin::Pairs } else { Origin::Lines };
    let is_list = cards.iter().all(|card| card.len() == 1);
    if is_list && !are_whole && (may_be_definitions || !prompt_list::is_believable(&lines, headings.len())) {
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
        headings.iter().map(marked).chain(preamble.iter().map(|line| Outside::Title(line.range()))).collect();
    let headings =
        headings.iter().filter(|_| !is_title).map(|name| (position(name), Some(entry(name)))).collect();
    Ok(Table { headings, outside, ..Table::new(source, rows, origin) })
}

fn in_regular_parts<'a>(text: &'a str, lines: &[Line<'a>]) -> Option<Vec<Vec<Line<'a>>>> {
    labelled_in_turn(lines)
        .or_else(|| spaced_in_pairs(text, lines))
        .or_else(|| evenly_parted(lines))
        .or_else(|| grouped(text, lines))
}

/// How many lines at the top are remarks on the file. A last one that could be a heading is left to be one.
fn comments_at_top(lines: &[Line]) -> usize {
    let is_marked =
        |line: &Line| line.text.starts_with("# ") || line.text.starts_with("//") || line.text == "#";
    let is_comment =
        |line: &Line| is_marked(line) && line.heading().is_none() && !line.text.starts_with("# of ");
    let marked = lines.iter().take_while(|line| is_marked(line)).count();
    // Where other lines have the mark too, it is on the cards.
    let are_cards =
        marked * 2 > lines.len() || lines[marked..].iter().any(|line| is_comment(line) && asks(line.text));
    let last = lines[..marked].iter().rposition(|line| is_comment(line) && !(marked == 1 && asks(line.text)));
    last.filter(|_| !are_cards).map_or(0, |last| last + 1)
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
    let numbers: Vec<usize> = lines.iter().filter_map(|line| Some(line.number()?.value)).collect();
    let is_above_number_one = !first.is_listed()
        && second.is_listed()
        && first.follows_gap
        && second.follows_gap
        && numbers.len() > 2
        && numbers.iter().copied().eq(1..=numbers.len());
    rest.len() > 1 && !asks(first.text) && (is_above_gap || is_above_list || is_above_number_one)
}

/// A few words above each of several lists, which differ from their items: they have no bullets, or are in capitals.
fn take_unmarked_headings<'a>(lines: &mut Vec<Line<'a>>) -> Vec<Line<'a>> {
    let is_unlisted = |line: &Line| !line.is_listed();
    let is_in_capitals =
        |line: &Line| line.text.contains(char::is_uppercase) && !line.text.contains(char::is_lowercase);
    let starts_paragraph_in_capitals = |line: &Line| line.follows_gap && is_in_capitals(line);
    for stands_out in [&is_unlisted as &dyn Fn(&Line) -> bool, &starts_paragraph_in_capitals] {
        let lists: Vec<&[Line]> = lines.chunk_by(|_, next| !stands_out(next)).collect();
        let has_heading = |list: &&[Line]| match list {
            [first, items @ ..] if stands_out(first) && items.len() > 1 => {
                let is_name = !asks(first.text) && first.text.split_whitespace().count() <= 5;
                is_name && (items[0].is_listed() || !items.iter().all(is_in_capitals))
            }
            _ => false,
        };
        if lists.len() > 1 && lists.iter().all(has_heading) {
            return lines.extract_if(.., |line| stands_out(line)).collect();
        }
    }
    Vec::new()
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
