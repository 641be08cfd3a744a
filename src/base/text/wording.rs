//! Quotations, lists and numbers as messages write them.

use std::borrow::Cow;
use std::fmt::Display;

use super::escaping::printable;

/// The start of a text, with an ellipsis when there is more.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => Cow::Owned(format!("{}…", text[..end].trim_end())),
        None => Cow::Borrowed(text),
    }
}

/// A user's text as a message quotes it.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(&shortened(text, 60)))
}

/// "`a`, `b` and `c`", cut short when the list is long.
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    joined(items.into_iter().map(|item| quoted(item.as_ref())))
}

/// "a, b and c", cut short when the list is long.
pub fn joined(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 16;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).collect();
    let last = match items.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{} more", grouped(more)),
    };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// 12,345.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// "1 card", "1,200 cards".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Only the first letter changes.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!(
            [7, 999, 1000, 250_000, 1_234_567].map(grouped),
            ["7", "999", "1,000", "250,000", "1,234,567"]
        );
    }
}
