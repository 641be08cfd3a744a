//! TOML deck files.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::Tabled;
use super::tree::{Branch, Node, TableBuilder};
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::text::folded;
use crate::load::deck_file::Request;
use crate::model::entry::Form;
use crate::model::table::{Syntax, Table};
use crate::rules::{syntax, too_large};

/// About how many tokens are parsed at a time. The parser needs many times its input's size in memory.
const PART_TOKENS: usize = 20_000;

pub fn read(source: &Arc<Source>, request: &Request) -> Tabled {
    // TOML refuses a lone CR. Swapping it for LF moves nothing, so places still hold in the file as saved.
    let text: Cow<str> = if source.text.contains('\n') {
        (&source.text).into()
    } else {
        source.text.replace('\r', "\n").into()
    };
    let parts = parts(&text)
        .map_err(|Excess { at, most, what }| too_large::more_than(&source.span(at..at), most, what))?;
    let mut builder = TableBuilder::new(source);
    let mut top = TopLevel { source, request, lists: Vec::new(), strays: Vec::new() };
    let mut errors = Vec::new();
    for range in parts {
        let (table, part_errors) = DeTable::parse_recoverable(&text[range.clone()]);
        errors.extend(syntax::in_toml(source, range.start, &part_errors));
        if errors.len() + top.strays.len() > limits::CELLS {
            break;
        }
        if errors.is_empty() {
            let root = top.cards(table.get_ref(), range.start);
            builder.gather(&root)?;
        }
    }
    let table = builder.finish(Syntax::Toml);
    if !errors.is_empty() {
        return Err(errors);
    }
    if table.rows.len() == 1 && !top.strays.is_empty() {
        return Err(top.strays);
    }
    Ok(Table { problems: top.strays, ..table })
}

/// A limit that a file is past, and where.
struct Excess {
    at: usize,
    most: usize,
    what: &'static str,
}

/// Counts a file's values from its tokens, since parsing them is what the limit is there to spare.
#[derive(Default)]
struct ValueCount {
    values: usize,
    /// For each bracket that is open, whether it holds a list.
    open: Vec<bool>,
    expects_value: bool,
}

impl ValueCount {
    fn add(&mut self, token: TokenKind) {
        let is_value = self.expects_value;
        match token {
            TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment => {}
            TokenKind::Equals => self.expects_value = true,
            TokenKind::Comma => self.expects_value = self.open.last() == Some(&true),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                self.open.pop();
                self.expects_value = false;
            }
            _ => {
                self.values += usize::from(is_value);
                self.expects_value = is_value && token == TokenKind::LeftSquareBracket;
                if matches!(token, TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) {
                    self.open.push(self.expects_value);
                }
            }
        }
    }
}

/// Cuts a file before some of its `[[…]]` lines.
fn parts(text: &str) -> Result<Vec<Range<usize>>, Excess> {
    let mut count = ValueCount::default();
    let (mut parts, mut start, mut tokens) = (Vec::new(), 0, 0);
    // A list inside a table needs that table in the same part.
    let starts_outer_list = |rest: &str| {
        let name =
            rest.trim_start_matches([' ', '\t']).strip_prefix("[[").and_then(|name| name.lines().next());
        name.is_some_and(|name| {
            name.starts_with('"') || !name.split(']').next().unwrap_or(name).contains('.')
        })
    };
    for token in toml_parser::Source::new(text).lex() {
        let end = token.span().end();
        tokens += 1;
        count.add(token.kind());
        match token.kind() {
            _ if tokens > limits::TOML_TOKENS => {
                let what = "words and marks without a new `[[card]]`";
                return Err(Excess { at: start, most: limits::TOML_TOKENS, what });
            }
            _ if count.values > limits::CELLS => {
                return Err(Excess { at: token.span().start(), most: limits::CELLS, what: "values" });
            }
            TokenKind::Newline
                if count.open.is_empty() && tokens > PART_TOKENS && starts_outer_list(&text[end..]) =>
            {
                parts.push(start..end);
                (start, tokens) = (end, 0);
            }
            _ => {}
        }
    }
    parts.push(start..text.len());
    Ok(parts)
}

/// Watches the keys at the top of a file for the slips that would lose a card.
struct TopLevel<'a> {
    source: &'a Arc<Source>,
    request: &'a Request<'a>,
    /// The first few lists' names.
    lists: Vec<String>,
    strays: Vec<Problem>,
}

impl TopLevel<'_> {
    /// `start` is where this part of the file starts.
    fn cards(&mut self, table: &DeTable, start: usize) -> Node {
        let mut members = Vec::new();
        for (key, value) in table {
            let name: &str = key.get_ref();
            if self.is_stray(name, value.get_ref()) {
                let span = self.source.span(start + key.span().start..start + key.span().end);
                self.strays.push(syntax::stray_key(
                    name,
                    self.lists.first().map_or("card", String::as_str),
                    &span,
                ));
                continue;
            }
            if value.get_ref().is_array()
                && self.lists.len() < 100
                && !self.lists.iter().any(|list| list == name)
            {
                self.lists.push(name.to_owned());
            }
            members.push((name.to_owned(), self.node(value, start)));
        }
        Node { range: start..start, value: Branch::Map(members) }
    }

    /// A card's value above the first `[[card]]`, `[[cards]]` beside `[[card]]`, or in a game anything but a list.
    fn is_stray(&self, name: &str, value: &DeValue) -> bool {
        let is_card_list =
            value.as_array().is_some_and(|items| items.iter().all(|item| item.get_ref().is_table()));
        if is_card_list {
            let singular = |name: &str| folded(name).trim_end_matches('s').to_owned();
            return self.lists.iter().any(|list| list != name && singular(list) == singular(name));
        }
        let is_field = self
            .request
            .candidates
            .iter()
            .any(|slots| slots.matching(name).is_some_and(|(slot, _)| slots.is_required(slot)));
        self.request.goes_by_names() || (is_field && !value.is_array() && !value.is_table())
    }

    fn node(&self, value: &Spanned<DeValue>, start: usize) -> Node {
        let range = start + value.span().start..start + value.span().end;
        let written = || self.source.span(range.clone()).text().to_owned();
        let value = match value.get_ref() {
            DeValue::String(text) => Branch::Leaf(text.to_string(), Form::Text),
            DeValue::Integer(_) | DeValue::Float(_) => Branch::Leaf(written().replace('_', ""), Form::Number),
            DeValue::Boolean(_) => Branch::Leaf(written(), Form::Text),
            DeValue::Datetime(_) => Branch::Leaf(written(), Form::Date),
            DeValue::Array(items) => Branch::List(items.iter().map(|item| self.node(item, start)).collect()),
            DeValue::Table(table) => Branch::Map(
                table
                    .iter()
                    .map(|(key, value)| (key.get_ref().to_string(), self.node(value, start)))
                    .collect(),
            ),
        };
        Node { range, value }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_counts_once_however_it_is_nested() {
        let mut count = ValueCount::default();
        let text = "[[card]]\na.b = 1.5 # c = 2\nd = [[1], [], 'x',\n]\ne = { f = 1, g = [2] }\n";
        toml_parser::Source::new(text).lex().for_each(|token| count.add(token.kind()));
        assert_eq!((count.values, count.open.len()), (1 + 5 + 4, 0));
    }
}
