use rustc_hash::FxHashSet;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::Deck;
use crate::rules::wording;

pub static RULE: Rule = Rule {
    name: "duplicate-option",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A card offers the same option twice",
    explanation: "Replace one of the two. Options that differ only in case get a warning, except for short \
        symbols such as `Co` and `CO`, and in questions about how something is written.",
};

const ABOUT_WRITING: &str = "capitalised capitalized capitalisation capitalization capitals uppercase lowercase \
                             case spelt spelled spelling written correctly symbol formula";
const LONGEST_SYMBOL: usize = 2;

pub fn check(deck: &Deck) -> Vec<Problem> {
    let Some(field) = wording::list_of_options(&deck.spec) else { return Vec::new() };
    let mut found = Vec::new();
    for (key, card, written) in deck.column(field) {
        let options = written.value.texts();
        let problem = |repeated: &str| {
            let message = format!("this card offers {} twice", quoted(repeated));
            RULE.at(&written.span, message, "replace one of them with another option").on(key)
        };
        let Some(alike) = first_repeat(options, without_case) else { continue };
        match first_repeat(options, str::to_owned) {
            Some(same) => found.push(problem(same).waived_if("both are meant")),
            None if wording::has_any(&card.words, ABOUT_WRITING) => {}
            None => found.push(problem(alike).softened()),
        }
    }
    found
}

fn without_case(option: &str) -> String {
    if option.len() <= LONGEST_SYMBOL && option.is_ascii() {
        option.to_owned()
    } else {
        option.to_lowercase()
    }
}

fn first_repeat(options: &[String], key: fn(&str) -> String) -> Option<&str> {
    let mut seen = FxHashSet::default();
    for option in options {
        let is_new = seen.insert(key(option));
        if !is_new && !option.is_empty() {
            return Some(option);
        }
    }
    None
}
