use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;
use crate::model::edition::{Passage, file_name};

pub static RULE: Rule = Rule {
    name: "missing-translation",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "An edition has no translation for a text",
    explanation: "The edition would be partly in the source's language. Fill in the entry's `msgstr`; if the text is the same \
        in both languages, repeat it there. `deckpress translate` adds the entries for texts that are new.",
};

/// `entry` is where its translation would go, if the file has that place.
pub fn problem(passage: &Passage, entry: Option<&Span>, language: &str) -> Problem {
    let text = quoted(&passage.text);
    let problem = match entry {
        Some(span) => {
            RULE.at(span, format!("{text} is not translated"), "write its translation between these quotes")
        }
        None => RULE.at(
            &passage.span,
            format!("{text} is not in {}", file_name(language)),
            format!("run `deckpress translate --to {language}` on the game, and fill in the new entries"),
        ),
    };
    problem.waived_if("it may stay untranslated")
}

pub fn of_base(title: &str, span: &Span, language: &str) -> Problem {
    let message = format!(
        "{title} has no sound {}, so its own cards and title are not translated",
        file_name(language)
    );
    RULE.at(span, message, "translate that game too").waived_if("they may stay untranslated")
}
