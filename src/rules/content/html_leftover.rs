use crate::base::problem::{Fix, Offer, Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::entry::Entry;

pub static RULE: Rule = Rule {
    name: "html-leftover",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "Text still has HTML in it",
    explanation: "Cards print text as typed, so `&#39;` and `<br>` copied from a web page would be printed \
        too. `--html` reads every text as a browser shows it, and `check --fix` turns entities into their \
        characters. For cards about HTML, allow this rule.",
};

pub fn check(entry: &Entry) -> Option<Problem> {
    if !entry.text.contains(['&', '<']) {
        return None;
    }
    let mut text = entry.text.clone();
    while let Some(decoded) = decoded(&text) {
        text = decoded;
    }
    if text != entry.text {
        let help = format!("write {}", quoted(&text));
        let problem = RULE.at(&entry.span, "this text has HTML entities, which would print as typed", help);
        return Some(with_ways_out(problem).fixed_by(Fix::Text(text)));
    }
    const TAGS: [&str; 12] =
        ["br", "/b", "/i", "/u", "/p", "/a", "/em", "/strong", "/span", "/div", "/sub", "/sup"];
    let mut tags = text.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
    let tag = tags.find(|tag| TAGS.contains(&tag.trim_end_matches([' ', '/']).to_lowercase().as_str()))?;
    // A text that is only a tag, such as the option `<br>`, is about that tag.
    if text.trim().len() == tag.len() + 2 {
        return None;
    }
    let message = format!("the HTML tag `<{tag}>` would print as typed");
    // `--html` leaves such a text as it is, or its picture would be lost.
    if text.contains("<img") {
        let help = "remove the tags, and put the picture's path in a `picture` column";
        return Some(RULE.at(&entry.span, message, help).waived_if(AS_TYPED));
    }
    Some(with_ways_out(RULE.at(&entry.span, message, "remove the tags")))
}

const AS_TYPED: &str = "it is meant to print so";

fn with_ways_out(mut problem: Problem) -> Problem {
    problem.help += "\nor add --html to read the texts as a browser shows them";
    let offers = [Offer::new("read it as HTML", ["--html"]), Offer::new(AS_TYPED, ["--allow", RULE.name])];
    problem.waived_if(AS_TYPED).settled_by(offers.into())
}

fn decoded(text: &str) -> Option<String> {
    let mut decoded =
        Some(html_escape::decode_html_entities(text)).filter(|decoded| decoded != text)?.into_owned();
    // In HTML, &#128; to &#159; are the punctuation of Windows-1252, not control characters.
    for byte in (0x80..=0x9f).filter(|byte| !text.contains(char::from(*byte))) {
        decoded = decoded.replace(char::from(byte), &encoding_rs::WINDOWS_1252.decode(&[byte]).0);
    }
    (!decoded.trim().is_empty()).then_some(decoded)
}
