use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::Deck;

pub static RULE: Rule = Rule {
    name: "forbids-itself",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A forbidden-words card forbids its own word",
    explanation: "The word to be guessed may never be said, so listing it wastes a place. Forbid another word \
        instead. The rule reads the fields whose names start with `forbidden`, `taboo` or `banned`.",
};

const FIELD_NAMES: [&str; 3] = ["forbidden", "taboo", "banned"];

pub fn check(deck: &Deck) -> Vec<Problem> {
    let mut found = Vec::new();
    for (field, name) in deck.spec.fields.keys().enumerate() {
        let is_forbidding = FIELD_NAMES.iter().any(|start| name.starts_with(start));
        if !is_forbidding || deck.spec.main_field() == Some(field) {
            continue;
        }
        for (key, card, word, _) in deck.main_texts() {
            let Some(written) = &card.values[field] else { continue };
            let word = comparable(word);
            if let Some(own) = written.value.texts().iter().find(|other| comparable(other) == word) {
                let message = format!("this card forbids its own word, {}", quoted(own));
                found.push(RULE.at(&written.span, message, "forbid another word in its place").on(key));
            }
        }
    }
    found
}

/// Accents stay, since "año" may well forbid "ano".
fn comparable(word: &str) -> String {
    word.to_lowercase().replace([' ', '-'], "")
}
