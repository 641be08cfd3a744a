use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::{did_you_mean, quoted};

pub static RULE: Rule = Rule {
    name: "unknown-field",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A key is not a field or setting",
    explanation: "A misspelt key would lose its value without a word. Fix the spelling, remove the line, or \
        declare the field in game.toml. Remarks can go in comments, after `#`.",
};

pub fn problem<'a>(key: &str, span: &Span, known: impl Iterator<Item = &'a str>) -> Problem {
    RULE.at(span, format!("this deck has no field {}", quoted(key)), did_you_mean(key, known))
}

/// For a part of a card that comes from outside the game. `way_out` is how to take the card without it.
pub fn no_place_for(part: &str, span: &Span, way_out: &str) -> Problem {
    let help = format!("add a field for that in game.toml, or if the card can do without, {way_out}");
    RULE.at(span, format!("the deck has no field for this card's {part}"), help).binding()
}
