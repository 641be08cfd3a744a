use crate::base::problem::{Fix, Problem, Rule, RuleGroup, Severity};
use crate::base::text::{drives_terminal, is_plain_ascii};
use crate::model::entry::Entry;

pub static RULE: Rule = Rule {
    name: "invisible-character",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "Text has a stray character that cannot be seen",
    explanation: "Control characters, zero-width spaces and direction overrides come along with pasted text. \
        They are left out of cards and bundles, but they still hide in the file from anyone who \
        searches it. `check --fix` removes them. Soft hyphens are kept, and so are joiners and \
        direction marks in a text with emoji or a script that needs them, such as Arabic or Hindi.",
};

const NO_BREAK_SPACE: char = '\u{a0}';

fn is_stray(c: char, text_is_latin: bool) -> bool {
    match c {
        '\n' | '\r' | '\t' | '\u{b}' | '\u{85}' | '\u{2028}' | '\u{2029}' => false,
        // Isolates, marks and zero-width spaces order and divide words in other scripts.
        '\u{200b}'..='\u{200f}' | '\u{2066}'..='\u{2069}' => text_is_latin,
        _ => drives_terminal(c) || matches!(c, '\u{2060}' | '\u{feff}'),
    }
}

/// Text copied from a terminal has codes such as ESC[32m, of which only the first character is invisible.
fn without_colour_codes(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => text + rest,
            None => text + "[" + part,
        }
    })
}

pub fn removed(text: &str) -> String {
    let is_latin = text
        .chars()
        .all(|c| c < '\u{530}' || matches!(c, '\u{2000}'..='\u{20cf}' | '\u{feff}' | '０'..='９'));
    let text: String = without_colour_codes(text).chars().filter(|c| !is_stray(*c, is_latin)).collect();
    // A sentence copied from a web page may have no space at which a line could end.
    if text.matches(NO_BREAK_SPACE).count() > 2 && !text.trim().contains(' ') {
        text.replace(NO_BREAK_SPACE, " ")
    } else {
        text
    }
}

pub fn check(entry: &Entry) -> Option<Problem> {
    if is_plain_ascii(&entry.text) {
        return None;
    }
    let text =
        entry.text.contains(|c| is_stray(c, true) || c == NO_BREAK_SPACE).then(|| removed(&entry.text))?;
    let stray = entry.text.chars().find(|c| !text.contains(*c))?;
    let message = format!("this has the invisible character U+{:04X}", stray as u32);
    Some(
        RULE.at(
            &entry.span,
            message,
            if stray == NO_BREAK_SPACE { "use ordinary spaces" } else { "remove it" },
        )
        .fixed_by(Fix::Text(text)),
    )
}
