use crate::base::problem::{Rule, RuleGroup, Severity};

pub static RULE: Rule = Rule {
    name: "setting",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "A value in game.toml cannot be used",
    explanation: "The game is not read until its game.toml is sound. docs/games.md describes every key, and \
        `deckpress schema game` gives an editor what it needs to check them as you type.",
};
