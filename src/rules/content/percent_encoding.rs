use ::percent_encoding::percent_decode_str;

use crate::base::problem::{Fix, Problem, Rule, RuleGroup, Severity};
use crate::base::text::{drives_terminal, quoted};
use crate::model::entry::Entry;

pub static RULE: Rule = Rule {
    name: "percent-encoding",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "Text is still encoded as for a web address",
    explanation: "Some quiz services send `Red%20fruit%3F` for `Red fruit?`, and cards print text as typed. \
        `check --fix` decodes it, unless a `+` or `|` could be read in two ways. Web addresses, and \
        sentences that merely mention `%20`, are left alone.",
};

pub fn check(entry: &Entry) -> Option<Problem> {
    // One cell may hold a list.
    if !entry.text.contains('%') || !entry.text.split(['|', '\n']).any(|item| is_encoded(item.trim())) {
        return None;
    }
    let text = percent_decode_str(&entry.text).decode_utf8().ok()?;
    if text.contains(|c| c != '\n' && drives_terminal(c)) {
        return None;
    }
    let message = "this text is percent-encoded, and would print as typed";
    if entry.text.contains('+') {
        let help = format!("write {}, with a space for each `+` that stands for one", quoted(&text));
        return Some(RULE.at(&entry.span, message, help).waived_if("it is meant to print so"));
    }
    let problem = RULE
        .at(&entry.span, message, format!("write {}", quoted(&text)))
        .waived_if("it is meant to print so");
    let would_divide_a_list = text.matches('|').count() > entry.text.matches('|').count();
    Some(if would_divide_a_list { problem } else { problem.fixed_by(Fix::Text(text.into_owned())) })
}

fn is_encoded(text: &str) -> bool {
    // Encoders leave no spaces. Slashes and colons mark an address, whose escapes belong there.
    if text.contains([' ', '/', ':']) {
        return false;
    }
    let is_escape = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    if !text.contains('%') || !text.split('%').skip(1).all(is_escape) {
        return false;
    }
    // Turkish puts its sign first, as in "%20-%30", so an escape must follow a letter or digit.
    text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'%')
}
