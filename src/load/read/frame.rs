//! Tells the lines of plain text that hold cards from the titles, headings and remarks around them.

use std::ops::Range;

use super::line_groups::joined;
use super::line_parts::defines_a_term;
use super::lines::{Line, count_up};
use super::wording::is_command;
use crate::base::limits;
use crate::base::text::asks;
use crate::load::guess::is_most;
use crate::model::column_name::{Name, is_section};
use crate::model::vocabulary::{self, Meaning};

/// So many numbered lines in a row are no card's options.
const SHORTEST_LIST: usize = 6;
/// So many items show that a writer marks each.
const SHORTEST_ITEMS: usize = 4;
/// So many lines above a list may say what it is.
const LONGEST_INTRODUCTION: usize = 3;

pub struct Framed<'a> {
    pub lines: Vec<Line<'a>>,
    /// Their names. A lone one at the top is the title.
    pub headings: Vec<Line<'a>>,
    /// What stands before or after all the cards.
    pub remarks: Vec<Line<'a>>,
    /// A first line that only stands apart. Above a list of prompts, it may as well be one of them.
    pub unmarked_title: Option<Line<'a>>,
}

impl<'a> Framed<'a> {
    /// A line that is in none of its parts may be a card or a remark, and is left to be reported.
    pub fn of(text: &'a str) -> Self {
        let mut all = without_rules(text);
        let mut remarks: Vec<Line> =
            all.drain(..comments_at_top(&all).max(lines_with_section(&all))).collect();
        let (mut lines, mut headings) = lines_and_headings(all);
        remarks.extend(starts_with_count(&lines).then(|| lines.remove(0)));
        if let Some(list) = list_among(&lines) {
            lines.truncate(list.end);
            remarks.extend(lines.drain(..list.start));
        }
        let mut unmarked_title = None;
        if is_above_its_list(&lines) {
            headings.push(lines.remove(0));
            headings.sort_by_key(|heading| heading.start);
        } else if has_title_above(&lines, &headings) || has_title(&lines) {
            let title = lines.remove(0);
            let names_game =
                vocabulary::words(title.text).iter().any(|word| vocabulary::is_term("title", word));
            if names_game { remarks.push(title) } else { unmarked_title = Some(title) }
        }
        Self { lines: unwrapped(text, &lines), headings, remarks, unmarked_title }
    }

    /// Where each card is one line, a line that is unlike the rest is a heading, a title, or left to be reported.
    pub fn keep_only_items(&mut self) {
        let listed = self.lines.iter().filter(|line| line.is_listed()).count();
        if listed < SHORTEST_ITEMS || listed * 5 < self.lines.len() * 3 {
            return self.headings.extend(take_headings_in_capitals(&mut self.lines));
        }
        let all = std::mem::take(&mut self.lines);
        for (at, line) in all.iter().enumerate() {
            let is_name = !asks(line.text) && line.text.split_whitespace().count() <= 5;
            let is_above_items =
                all.get(at + 1..at + 3).is_some_and(|next| next.iter().all(|own| own.is_listed()));
            let is_apart = line.follows_gap || at == 0 || all[at - 1].is_listed() || self.lines.is_empty();
            if line.is_listed()
                || (!self.lines.is_empty() && (line.text.contains("? ") || defines_a_term(*line)))
            {
                self.lines.push(*line);
            } else if is_name && is_above_items && is_apart && !line.text.ends_with(['.', '!']) {
                self.headings.push(line.narrowed(line.text.trim_end_matches(':')));
            } else if self.lines.is_empty() && at < LONGEST_INTRODUCTION && !asks(line.text) {
                self.remarks.push(*line);
            }
        }
    }
}

/// A text's lines, but for those under a heading such as `How to play`. They may be cards too, so they are left to be reported.
pub fn without_rules(text: &str) -> Vec<Line<'_>> {
    let all: Vec<Line> = Line::all(text).take(limits::CELLS + 1).collect();
    let are_rules = |section: &&[Line]| {
        let name = section[0].heading().map(|name| vocabulary::words(name.text).join(" "));
        name.is_some_and(|name| vocabulary::is_term("rules", &name))
            && !section.iter().any(|line| asks(line.text))
    };
    let sections = all.chunk_by(|_, next| next.heading().is_none() && !is_section(next.text));
    let kept: Vec<Line> = sections.filter(|section| !are_rules(section)).flatten().copied().collect();
    if kept.len() * 2 > all.len() { kept } else { all }
}

/// The last line, if it takes leave of the reader.
pub fn farewell(text: &str) -> Option<Line<'_>> {
    let last = Line::all(text).last()?;
    let words = vocabulary::words(last.text).join(" ") + " ";
    let starts_it = |term: &str| words.strip_prefix(term).is_some_and(|rest| rest.starts_with(' '));
    vocabulary::terms("farewell").any(starts_it).then_some(last)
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

/// A long list whose paragraphs each have numbers or bullets, without what stands above and below it.
fn list_among(lines: &[Line]) -> Option<Range<usize>> {
    let (first, last) =
        (lines.iter().position(|line| line.is_listed())?, lines.iter().rposition(|line| line.is_listed())?);
    let end = (last + 1..lines.len()).find(|at| lines[*at].follows_gap).unwrap_or(lines.len());
    let is_introduced = first <= LONGEST_INTRODUCTION
        && lines[first].follows_gap
        // A title may be `Who am I?`.
        && lines[..first].iter().all(|line| !asks(line.text) || line.text.split_whitespace().count() <= 3);
    let list = &lines[first..end];
    let is_list = list.iter().filter(|line| line.is_listed()).count() >= SHORTEST_LIST
        && list.iter().filter(|line| line.follows_gap).all(|line| line.is_listed())
        && (lines[first].number().is_none() || count_up(list.iter().copied()));
    is_list.then_some(if is_introduced { first..end } else { 0..end })
}

/// A first line that alone has no number or bullet, or that each of the others goes on from, as `Never have I ever...` is.
fn is_above_its_list(lines: &[Line]) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let goes_on = |line: &&Line| line.text.starts_with(|c: char| c.is_lowercase() || c == '.' || c == '…');
    let is_stem = first.text.ends_with("...") || first.text.ends_with('…');
    let is_apart = (!first.is_listed() && rest.iter().all(|line| line.is_listed()))
        || (is_stem && !goes_on(&first) && is_most(rest.iter().filter(goes_on).count(), rest.len()));
    rest.len() > 2 && !asks(first.text) && is_apart
}

/// A first line that alone is a paragraph.
fn has_title(lines: &[Line]) -> bool {
    let [first, second, _, _, ..] = lines else { return false };
    let paragraphs: Vec<&[Line]> = lines[1..].chunk_by(|_, next| !next.follows_gap).collect();
    let are_long = is_most(paragraphs.iter().filter(|own| own.len() > 1).count(), paragraphs.len());
    let is_name = paragraphs.len() == 1 || could_be_title(*first);
    second.follows_gap && !asks(first.text) && !first.text.ends_with(['.', '!']) && are_long && is_name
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

/// A few words in capitals above each of several lists whose items are not.
fn take_headings_in_capitals<'a>(lines: &mut Vec<Line<'a>>) -> Vec<Line<'a>> {
    let is_in_capitals =
        |line: &Line| line.text.contains(char::is_uppercase) && !line.text.contains(char::is_lowercase);
    let stands_out = |line: &Line| line.follows_gap && is_in_capitals(line);
    let lists: Vec<&[Line]> = lines.chunk_by(|_, next| !stands_out(next)).collect();
    let has_heading = |list: &&[Line]| {
        let (first, items) = (list[0], &list[1..]);
        let is_name = stands_out(&first) && !asks(first.text) && first.text.split_whitespace().count() <= 5;
        is_name && items.len() > 1 && !items.iter().all(is_in_capitals)
    };
    if lists.len() < 2 || !lists.iter().all(has_heading) {
        return Vec::new();
    }
    lines.extract_if(.., |line| stands_out(line)).collect()
}
