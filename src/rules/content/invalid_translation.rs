use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::{counted, quoted};
use crate::model::edition::Translation;

pub static RULE: Rule = Rule {
    name: "invalid-translation",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: false,
    summary: "A translation has lost something that the game needs",
    explanation: "A translation keeps the values that its source prints, such as `{{ rules.hand_size }}`, so that \
        its numbers are the game's. It keeps its `{% if %}` and `{% for %}` marks, its pictures' \
        addresses and a table row's cells. Two categories, or two options of a card, stay different.",
};

/// What a translation should have, and has not.
#[derive(Debug, PartialEq)]
pub enum Loss {
    /// With what may have been meant for it.
    Placeholder {
        name: String,
        misspelt: Option<String>,
    },
    NumberMarks,
    Braces,
    Stars,
    Blocks,
    Address(String),
    Cells(usize),
}

pub fn problem(loss: &Loss, span: &Span) -> Problem {
    let (message, help) = match loss {
        Loss::Placeholder { name, misspelt: Some(misspelt) } => (
            format!(
                "this translation has {} in the place of the placeholder {}",
                quoted(misspelt),
                quoted(name)
            ),
            "a placeholder is never translated; spell it as the `msgid` does",
        ),
        Loss::NumberMarks => {
            ("this translation has not as many `#` as its source".to_owned(), "keep one for each number")
        }
        Loss::Braces => (
            "what is in this translation's braces cannot be read".to_owned(),
            "close each pair of braces, and use only straight quotes around the words inside them",
        ),
        Loss::Stars => (
            "a `*` or `**` in this translation is never closed".to_owned(),
            "put the same mark after the words too",
        ),
        Loss::Placeholder { name, .. } => (
            format!("this translation has lost the placeholder {}", quoted(name)),
            "copy it from the `msgid`, with its braces, to where it belongs in the sentence",
        ),
        Loss::Blocks => (
            "this translation's `{% … %}` marks do not open and close as the source's do".to_owned(),
            "copy each from the `msgid`, and translate only the words between them",
        ),
        Loss::Address(address) => (
            format!("this translation has lost the address {}", quoted(address)),
            "keep what is in the round brackets as it is",
        ),
        Loss::Cells(count) => {
            (format!("this row must have {}", counted(*count, "cell")), "keep each `|` of the `msgid`")
        }
    };
    RULE.at(span, message, help)
}

pub fn same_words(field: &str, sources: [&str; 2], translation: &Translation) -> Problem {
    let ([one, other], name) = (sources.map(quoted), quoted(&translation.text));
    let message = format!("{one} and {other} would both be {name} in a card's `{field}`");
    RULE.at(&translation.span, message, "give one of them another word")
}

pub fn old_picture(field: &str, span: &Span) -> Problem {
    let help =
        format!("name this question's picture in a comment above it, as in `# {field}: art/other.png`");
    RULE.at(span, "this question replaces another, whose picture it would show", help)
}
