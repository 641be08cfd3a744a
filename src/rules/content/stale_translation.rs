use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;
use crate::model::edition::{Passage, Role};

pub static RULE: Rule = Rule {
    name: "stale-translation",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A text has changed since it was translated",
    explanation: "The answer may have changed with it, so the old translation is never printed. \
        `deckpress translate` marks such an entry `fuzzy`, with the old text above it. Correct the \
        translation and remove that mark, which Poedit calls \"Needs work\". If the rule is allowed, the \
        source's text is printed, and for a card's main text all of that card.",
};

/// Why a translation cannot be trusted.
pub enum Cause<'a> {
    Changed,
    Fuzzy,
    /// It is a question of the edition's own, written for this answer.
    Answer(&'a str),
}

pub fn problem(passage: &Passage, cause: Cause, span: &Span, language: &str) -> Problem {
    let (problem, help) = match cause {
        Cause::Changed => (
            "the source has changed since this was translated".to_owned(),
            format!(
                "run `deckpress translate --to {language}` on the game, and correct the entries marked `fuzzy`"
            ),
        ),
        Cause::Fuzzy => {
            ("this translation is marked `fuzzy`".to_owned(), "correct it, and remove that mark".to_owned())
        }
        Cause::Answer(answer) => (
            format!("this question was written for the answer {}, which has changed", quoted(answer)),
            "write one for the new answer, and put that in its `# replaces:` line".to_owned(),
        ),
    };
    let instead = if matches!(passage.role, Role::MainText(_)) { "the card" } else { "it" };
    RULE.at(span, problem, help)
        .waived_if(&format!("{instead} may stay untranslated"))
        .related_to(&passage.span, "the source now says this")
}
