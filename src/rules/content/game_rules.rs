use crate::base::problem::{Rule, RuleGroup, Severity};

pub static RULE: Rule = Rule {
    name: "game-rules",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A game's [rules] cannot be played",
    explanation: "When `[rules]` names an `engine`, its numbers are checked against the decks: there must be \
        enough cards and tokens for the most players, a scoring table for each number of players, \
        and ranks that cover every score.",
};
