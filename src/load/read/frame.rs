//! Tells the lines of plain text that hold cards from the titles, headings and remarks around them.

use super::line_groups::joined;
use super::lines::{Line, count_up};
use super::wording::is_command;
use crate::base::limits;
use crate::base::text::asks;
use crate::load::guess::is_most;
use crate::model::column_name::{Name, is_section};
use crate::model::vocabulary::{self, Meaning};

/// So many numbered lines in a row are no card's options.
const SHORTEST_LIST: usize = 6;

pub struct Framed<'a> {
    pub lines: Vec<Line<'a>>,
    /// Their names. A lone one at the top is the title.
    pub headings: Vec<Line<'a>>,
    /// What stands before or after all the cards.
    pub remarks: Vec<Line<'a>>,
}

impl<'a> Framed<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut all: Vec<Line> = Line::all(text).take(limits::CELLS + 1).collect();
        let mut remarks: Vec<Line> =
            all.drain(..comments_at_top(&all).max(lines_with_section(&all))).collect();
        let (mut lines, mut headings) = lines_and_headings(all);
        remarks.extend(has_title_above(&lines, &headings).then(|| lines.remove(0)));
        remarks.extend(starts_with_count(&lines).then(|| lines.remove(0)));
        remarks.extend(lines.drain(..lines_above_number_one(&lines)));
        if has_title(&lines) {
            headings.push(lines.remove(0));
        }
        // Any other such line may be a last card, so it is left to be reported.
        remarks.extend(
            has_closing_remark(&lines).then(|| lines.pop()).flatten().filter(|line| is_farewell(line.text)),
        );
        Self { lines: unwrapped(text, &lines), headings, remarks }
    }
}

pub fn is_farewell(text: &str) -> bool {
    vocabulary::words(text).first().is_some_and(|word| vocabulary::is_term("farewell", word))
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

/// A title of one or two lines may say which part of a course this is, as `German - Unit 3` does.
fn lines_with_section(lines: &[Line]) -> usize {
    let Some(gap) = lines.iter().skip(1).take(2).position(|line| line.follows_gap) else { return 0 };
    let (top, rest) = lines.split_at(gap + 1);
    let has_section = |line: &Line| line.text.split(['-', '–', ':']).any(|part| is_section(part.trim()));
    let is_heading = is_section(top[0].text) || top[0].heading().is_some();
    let is_title = top.iter().any(has_section) && !top.iter().any(|line| asks(line.text) || line.is_listed());
    if is_title && !is_heading && !rest.iter().any(has_section) { top.len() } else { 0 }
}

/// A paragraph above a long numbered list says what that is.
fn lines_above_number_one(lines: &[Line]) -> usize {
    let number = |line: &Line| line.number_value();
    let Some(first) = lines.iter().take(4).position(|line| line.is_listed()) else { return 0 };
    let numbers = lines.iter().filter_map(number).take(SHORTEST_LIST);
    let is_list =
        lines[first].follows_gap && number(&lines[first]) == Some(1) && numbers.eq(1..=SHORTEST_LIST);
    if is_list && !lines[..first].iter().any(|line| asks(line.text)) { first } else { 0 }
}

/// A first line that stands apart from a list: it alone is a paragraph, or it alone has no number or bullet.
fn has_title(lines: &[Line]) -> bool {
    let [first, second, rest @ ..] = lines else { return false };
    let paragraphs: Vec<&[Line]> = lines[1..].chunk_by(|_, next| !next.follows_gap).collect();
    let are_long = is_most(paragraphs.iter().filter(|own| own.len() > 1).count(), paragraphs.len());
    let is_name = paragraphs.len() == 1 || could_be_title(*first);
    let is_above_gap = second.follows_gap && !first.text.ends_with(['.', '!']) && are_long && is_name;
    let is_above_list = !first.is_listed() && second.is_listed() && rest.iter().all(|line| line.is_listed());
    rest.len() > 1 && !asks(first.text) && (is_above_gap || is_above_list)
}

/// A few words that are no question, sentence or dare.
fn could_be_title(line: Line) -> bool {
    let is_card =
        line.is_listed() || asks(line.text) || line.text.ends_with(['.', '!']) || is_command(line.text);
    !is_card && line.text.split_whitespace().count() <= 6
}

/// A title, alone above the first heading.
fn has_title_above(lines: &[Line], headings: &[Line]) -> bool {
    let ([first, second, ..], [heading, ..]) = (lines, headings) else { return false };
    could_be_title(*first) && (first.start..second.start).contains(&heading.start) && heading.follows_gap
}

/// A last paragraph of one line, where every other starts with a number.
fn has_closing_remark(lines: &[Line]) -> bool {
    let [cards @ .., last] = lines else { return false };
    let numbered = cards.iter().filter(|line| line.number().is_some()).count();
    last.follows_gap
        && !last.is_listed()
        && !last.text.contains(['?', '？'])
        && !asks(last.text)
        && numbered >= SHORTEST_LIST
        && count_up(cards.iter().copied())
        && cards.iter().filter(|line| line.follows_gap).all(|line| line.number().is_some())
}

/// Joins the few lines that go on from the one above: in a list they have no number, and elsewhere they are indented.
fn unwrapped<'a>(text: &'a str, lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_list = lines.iter().filter(|line| line.is_listed()).count() * 3 > lines.len() * 2;
    let goes_on = |above: &Line, line: &Line| {
        let is_rest = is_list && !line.is_listed() && line.text.starts_with(char::is_lowercase);
        let is_finished =
            above.text.ends_with(['?', '？', ':']) || (is_rest && above.text.ends_with(['.', '!']));
        let is_next = text[above.range().end..line.start].trim().is_empty() && !line.follows_gap;
        is_next
            && !is_finished
            && (is_rest || (line.indent.len() > above.indent.len() + 1 && !line.is_listed()))
    };
    let whole: Vec<Line> = lines.chunk_by(goes_on).map(|run| joined(text, run)).collect();
    if (lines.len() - whole.len()) * 4 <= whole.len() { whole } else { lines.to_vec() }
}

/// A few words above each of several lists, which differ from their items: they have no bullets, or are in capitals.
pub fn take_unmarked_headings<'a>(lines: &mut Vec<Line<'a>>) -> Vec<Line<'a>> {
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
