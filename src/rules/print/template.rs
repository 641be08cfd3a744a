use crate::base::problem::{Rule, RuleGroup, Severity};

pub static RULE: Rule = Rule {
    name: "template",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: false,
    summary: "A template or rulebook cannot be used",
    explanation: "The fault is in the design, so it is reported once, however many cards use it. \
        docs/templates.md describes templates, and `deckpress schema template` gives an editor what \
        it needs to check them as you type.",
};
