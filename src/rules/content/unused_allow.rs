use rustc_hash::FxHashSet;

use crate::base::problem::{CardKey, Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::model::Game;
use crate::rules::{already_in_game, old_as_of};

pub static RULE: Rule = Rule {
    name: "unused-allow",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A waiver waives nothing",
    explanation: "The card does not break the rule that it allows, or there is no such rule to waive. Remove \
        the waiver, so that it cannot hide a later fault. An idle waiver of advice is only advice itself.",
};

/// These run only when a flag asks, so a waiver of theirs is not idle in other runs.
static ON_REQUEST: [&Rule; 2] = [&old_as_of::RULE, &already_in_game::RULE];

/// `found` includes the problems that are waived. The `failed` cards were not checked to the end.
pub fn check(game: &Game, found: &[Problem], failed: &FxHashSet<CardKey>) -> Vec<Problem> {
    let broken: FxHashSet<(CardKey, &str)> =
        found.iter().flat_map(|problem| problem.cards().map(|key| (key, problem.rule.name))).collect();
    let mut unused = Vec::new();
    for (key, rule, span) in game.waivers() {
        let was_tried = !failed.contains(&key) && ON_REQUEST.iter().all(|other| other.name != rule.name);
        if was_tried && !broken.contains(&(key, rule.name)) {
            unused.push(idle(rule, span).on(key));
        }
    }
    unused
}

fn idle(waived: &Rule, span: &Span) -> Problem {
    let message = format!("this card allows `{}`, but does not break it", waived.name);
    let mut problem = RULE.at(span, message, "remove it from `allow`");
    if waived.severity == Severity::Advice {
        problem.severity = Severity::Advice;
    }
    problem
}
