//! What kind of character or text something is.

/// Whether a character could move the cursor or reorder a line in a terminal.
pub fn drives_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// Takes no room, whether or not it has a use.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Such text needs no cleaning or normalising.
pub fn is_plain_ascii(text: &str) -> bool {
    text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}

fn is_question(text: &str) -> bool {
    text.trim().ends_with(['?', '？', '؟'])
}

/// Whether it ends as a statement or an order does, perhaps inside quotation marks.
pub fn ends_sentence(text: &str) -> bool {
    text.trim_end().trim_end_matches(['"', '”', '\'', '»']).ends_with(['.', '!', '…', '。', '！'])
}

pub fn has_web_address(text: &str) -> bool {
    text.contains("://") || text.starts_with("www.")
}

/// What people type for "as above".
pub const DITTO_MARKS: [&str; 4] = ["\"", "”", "〃", "''"];

/// A question, or a text with a gap to fill.
pub fn asks(text: &str) -> bool {
    is_question(text.trim_end().trim_end_matches(['"', '”', '\'', '»']))
        || text.contains("__")
        || text.contains('¿')
        || has_empty_brackets(text)
}

/// The gap of East Asian exams. `print()` is none, nor is the box before an option.
fn has_empty_brackets(text: &str) -> bool {
    let text = text.strip_prefix("( ) ").unwrap_or(text);
    let is_gap = |(at, open): (usize, &str)| {
        let rest = &text[at + open.len()..];
        rest.trim_start().starts_with([')', '）']) && !rest.starts_with(')')
    };
    text.match_indices('(').chain(text.match_indices('（')).any(is_gap)
}

pub fn is_email_address(text: &str) -> bool {
    let is_host = |host: &str| {
        host.trim_end_matches('.')
            .rsplit_once('.')
            .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic))
    };
    let has_parts = |(name, host): (&str, &str)| !name.is_empty() && is_host(host);
    text.split_once('@').is_some_and(has_parts) && !text.contains(' ')
}
