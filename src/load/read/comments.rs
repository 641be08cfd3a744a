//! Lines that are marked as comments or ruled as headings, such as `// Easy` and `Hard -----`.

use super::lines::Line;
use super::titles::could_be_title;
use crate::base::text::asks;

/// These may start a comment or a heading.
const OPENERS: [&str; 9] = ["#", ";", "% ", "-- ", "---", "==", "~~", ">>", "***"];
const SIGNS: [char; 11] = ['/', '*', '<', '>', '!', '#', ';', '%', '-', '=', '~'];

/// `#1` and `# of legs` count something, and `==` alone is something to learn.
pub fn is_comment(text: &str) -> bool {
    let text = text.trim();
    let counts = text.strip_prefix('#').is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
        || text.starts_with("# of ");
    let is_marked = is_only_a_comment(text)
        || OPENERS.iter().any(|mark| text.starts_with(mark))
        || ["---", "==="].iter().any(|rule| text.ends_with(rule));
    is_marked && !counts && text.contains(char::is_alphanumeric)
}

/// Unlike `#` and a rule, these marks start no heading.
pub fn is_only_a_comment(text: &str) -> bool {
    ["//", "/*", "<!--"].iter().any(|mark| text.starts_with(mark))
}

/// The words between a comment's marks or a heading's rules. One sign against a word is part of it, as in `C#` and `-ing`.
pub fn without_signs(text: &str) -> &str {
    let text = text.trim().trim_start_matches(SIGNS).trim_start();
    let after_rule = text.trim_start_matches(SIGNS);
    let text = if text.len() - after_rule.len() > 1 { after_rule.trim_start() } else { text };
    let bare = text.trim_end_matches(SIGNS);
    let is_rule = text.len() - bare.len() > 1 || bare.ends_with(' ');
    if is_rule && !text.ends_with('!') { bare.trim_end() } else { text }
}

/// How many lines at the top are remarks on the file. A last one that could be a heading is left to be one.
pub fn comments_at_top(lines: &[Line]) -> usize {
    let is_marked =
        |line: &Line| line.text.starts_with("# ") || line.text.starts_with("//") || line.text == "#";
    let is_remark =
        |line: &Line| is_marked(line) && line.heading().is_none() && !line.text.starts_with("# of ");
    let (top, rest) = lines.split_at(lines.iter().take_while(|line| is_marked(line)).count());
    // Where other lines have the mark too, it is on the cards.
    let are_cards = top.len() > rest.len() || rest.iter().any(|line| is_remark(line) && asks(line.text));
    let is_name = |line: &Line| {
        is_comment(line.text)
            && (line.long_heading().is_some() || could_be_title(Line::of(without_signs(line.text))))
    };
    let top = match top {
        [above @ .., last] if is_remark(last) && is_name(last) && rest.iter().any(is_name) => above,
        [only] if asks(only.text) => &[],
        _ => top,
    };
    top.iter().rposition(is_remark).filter(|_| !are_cards).map_or(0, |last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_come_off_a_name_and_its_own_stay() {
        for (text, name) in [
            ("// ---- Easy----", "Easy"),
            ("<!-- Easy -->", "Easy"),
            ("= Easy =", "Easy"),
            ("# C#", "C#"),
            ("# -ing words", "-ing words"),
            ("## C# ##", "C#"),
            ("# Drink up!!", "Drink up!!"),
        ] {
            assert_eq!(without_signs(text), name);
        }
    }
}
