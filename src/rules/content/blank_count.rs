use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::counted;
use crate::model::manifest::Field;
use crate::model::parse::blanks;
use crate::model::value::Value;

pub static RULE: Rule = Rule {
    name: "blank-count",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A text has too many or too few blanks",
    explanation: "A run of underscores is one blank, whatever its width. Underscores inside a word \
        (`snake_case`) or around words (`_really_`) are not blanks. The field's `blanks` in \
        game.toml says how many a card may have.",
};

pub fn check(name: &str, field: &Field, value: &Value, span: &Span) -> Option<Problem> {
    let allowed = field.blanks?.bounds();
    let count = blanks::find(value.as_text()?).len();
    (!allowed.contains(count as f64)).then(|| {
        let message = format!("`{name}` has {}, but must have {allowed}", counted(count, "blank"));
        RULE.at(span, message, "reword it; each run of underscores, such as ___, is one blank")
    })
}

/// A translation has as many as its source.
pub fn against_source(source: &str, translation: &str, span: &Span) -> Option<Problem> {
    let [wanted, count] = [source, translation].map(|text| blanks::find(text).len());
    (count != wanted).then(|| {
        let message =
            format!("this translation has {}, and its source has {wanted}", counted(count, "blank"));
        RULE.at(span, message, "write ___ for each blank of the `msgid`").binding()
    })
}
