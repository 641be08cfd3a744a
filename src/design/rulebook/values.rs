//! Keeps the marks in a rulebook's values from being read as Markdown, in code and outside it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::base::text::{MARKDOWN_LITERAL, push_markdown_mark};

/// Takes no room, and keeps a value's backticks and tildes from closing the code around them.
const JOINER: char = '\u{2060}';

/// With a private-use character standing in for each of those marks, so that only the writer's own Markdown is read.
pub fn held(markdown: &str) -> String {
    let mut parts = markdown.split(MARKDOWN_LITERAL);
    let mut held = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        // A filter may have taken the mark away.
        let mark = part.chars().next().filter(char::is_ascii_punctuation);
        held.extend(mark.and_then(|mark| char::from_u32(u32::from(MARKDOWN_LITERAL) + u32::from(mark))));
        held += &part[usize::from(mark.is_some())..];
    }
    held
}

/// The mark that a stand-in is for.
fn released_mark(c: char) -> Option<char> {
    char::from_u32(u32::from(c).checked_sub(MARKDOWN_LITERAL.into())?).filter(char::is_ascii_punctuation)
}

/// With each stand-in written as its place needs.
pub fn spelt(held: &str) -> String {
    let (mut spelt, mut from) = (String::with_capacity(held.len()), 0);
    for code in code_in(held) {
        push_prose(&mut spelt, &held[from..code.range.start]);
        spelt += &code.spelt(&held[code.range.clone()]);
        from = code.range.end;
    }
    push_prose(&mut spelt, &held[from..]);
    spelt
}

fn push_prose(spelt: &mut String, held: &str) {
    for c in held.chars() {
        match released_mark(c) {
            Some(mark) => push_markdown_mark(spelt, mark),
            None => spelt.push(c),
        }
    }
}

struct Code {
    range: Range<usize>,
    is_inline: bool,
    is_in_table: bool,
}

fn code_in(markdown: &str) -> Vec<Code> {
    let (mut found, mut is_in_table) = (Vec::new(), false);
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Table(_)) => is_in_table = true,
            Event::End(TagEnd::Table) => is_in_table = false,
            Event::Code(_) => found.push(Code { range, is_inline: true, is_in_table }),
            Event::Start(Tag::CodeBlock(_)) => found.push(Code { range, is_inline: false, is_in_table }),
            _ => {}
        }
    }
    found
}

impl Code {
    /// Code has no escapes, but for a bar in a table.
    fn spelt(&self, written: &str) -> String {
        let mut spelt = String::new();
        for c in written.chars() {
            match released_mark(c) {
                Some('|') if self.is_in_table => spelt += "\\|",
                Some(mark @ ('`' | '~')) if mark == '`' || !self.is_inline => spelt.extend([JOINER, mark]),
                mark => spelt.push(mark.unwrap_or(c)),
            }
        }
        if !self.is_inline || written.chars().all(|c| released_mark(c) != Some('`')) {
            return spelt;
        }
        let ticks = written.len() - written.trim_start_matches('`').len();
        let fence = "`".repeat(ticks + 1);
        format!("{fence} {} {fence}", &spelt[ticks..spelt.len() - ticks])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::text::markdown_marked;

    /// The kinds of its parts, and all its text.
    fn read(markdown: &str) -> (usize, String) {
        let (mut parts, mut text) = (0, String::new());
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Text(own) => text += &own,
                Event::Code(own) => (parts, text) = (parts + 1, text + &own),
                _ => parts += 1,
            }
        }
        (parts, text.replace(JOINER, ""))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1024))]

        #[test]
        fn a_value_reads_as_typed_wherever_it_stands_and_however_often_it_was_printed(
            value in r"([-+=*_`~|#@&<>!\[\]\\a]|1\. a|www\.|://){1,6}",
            around in prop::sample::select(vec!["%", "**a % b**", "a `%` b", "```\n%\n```", "~~~\n%\n~~~", "|a|\n|-|\n|% `%`|"]),
        ) {
            let written = around.replace('%', &markdown_marked(&markdown_marked(&value)));
            let (parts, text) = read(&around.replace('%', "X"));
            prop_assert_eq!(read(&spelt(&held(&written))), (parts, text.replace('X', &value)));
        }
    }
}
