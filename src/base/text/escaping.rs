//! Text made safe for a terminal, JSON, Markdown or a URL.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::characters::drives_terminal;

/// One line of text that is safe to show in a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(drives_terminal) {
        return Cow::Borrowed(text);
    }
    let stand_in = |c: char| if c.is_whitespace() { ' ' } else { '\u{fffd}' };
    text.chars().map(|c| if drives_terminal(c) { stand_in(c) } else { c }).collect()
}

/// JSON that means the same, and is safe to show in a terminal. JSON itself escapes only what is below a space.
pub fn json_escaped(json: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c > ' ' && drives_terminal(c);
    if !json.contains(is_unsafe) {
        return Cow::Borrowed(json);
    }
    json.chars().map(|c| if is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

/// One line that Markdown shows as typed. Mentions and bare links are broken by a word joiner.
pub fn markdown_escaped(text: &str) -> String {
    markdown_released(&markdown_held(text))
}

/// Plus an ASCII mark, a private-use character that stands for it.
const FIRST_HELD: u32 = 0x10_ff00;

/// One line, with a stand-in for each mark that Markdown would obey. Doing this twice changes nothing more.
pub fn markdown_held(text: &str) -> String {
    let text = printable(text);
    // Four spaces would start a block of code.
    let text = if text.starts_with("    ") { format!(" {}", text.trim_start()).into() } else { text };
    let hold = |(at, c): (usize, char)| {
        let starts_link = text[at..].starts_with("://") || (c == '.' && text[..at].ends_with("www"));
        let is_mark = "<>&\\`*_[]|~!$@#".contains(c) || starts_link || is_block_mark(&text, at);
        char::from_u32(FIRST_HELD + u32::from(c)).filter(|_| is_mark).unwrap_or(c)
    };
    text.char_indices().map(hold).collect()
}

/// The mark that a stand-in is for.
pub fn released_mark(c: char) -> Option<char> {
    char::from_u32(u32::from(c).checked_sub(FIRST_HELD)?).filter(char::is_ascii_punctuation)
}

/// With an escaped mark for each stand-in.
pub fn markdown_released(held: &str) -> String {
    let mut escaped = String::with_capacity(held.len());
    for c in held.chars() {
        match released_mark(c) {
            None => escaped.push(c),
            Some('<') => escaped += "&lt;",
            Some('>') => escaped += "&gt;",
            Some('&') => escaped += "&amp;",
            Some(':') => escaped += ":\u{2060}",
            Some('.') if escaped.ends_with("www") => escaped += "\u{2060}.",
            Some(mark @ ('@' | '#')) => escaped.extend(['\\', mark, '\u{2060}']),
            Some(mark) => escaped.extend(['\\', mark]),
        }
    }
    escaped
}

/// Whether this character would start a list or draw a line at a line's start, or make a dash with its neighbour.
fn is_block_mark(text: &str, at: usize) -> bool {
    let (before, rest) = text.split_at(at);
    let is_followed_by_space = || rest[1..].starts_with(' ');
    match rest.as_bytes()[0] {
        b'-' if before.ends_with('-') || rest.starts_with("--") => true,
        b'-' | b'+' => at == 0 && (rest.len() == 1 || is_followed_by_space()),
        b'=' => at == 0,
        b'.' | b')' => {
            (1..10).contains(&at)
                && before.bytes().all(|byte| byte.is_ascii_digit())
                && is_followed_by_space()
        }
        _ => false,
    }
}

/// A path as a URL spells it.
pub fn url_path(path: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(path, ESCAPED).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_not_printable() {
        assert_eq!(printable("a\u{1b}[2J\nb\u{9b}"), "a\u{fffd}[2J b\u{fffd}");
    }

    #[test]
    fn a_value_starts_no_list_and_draws_no_line() {
        let written =
            ["1. FC Köln", "- 40", "---", "+ or", "==", "-40 to +10, 1.5", "a--b"].map(markdown_escaped);
        assert_eq!(
            written,
            [r"1\. FC Köln", r"\- 40", r"\-\-\-", r"\+ or", r"\==", "-40 to +10, 1.5", r"a\-\-b"]
        );
    }

    #[test]
    fn a_url_path_keeps_only_slashes_and_unreserved_characters() {
        assert_eq!(url_path("Az09/-._~"), "Az09/-._~");
        assert_eq!(url_path("é 100%?#:+\\\u{7f}"), "%C3%A9%20100%25%3F%23%3A%2B%5C%7F");
    }
}
