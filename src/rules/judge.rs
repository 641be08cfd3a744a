//! Decides how serious each problem is, by the game's levels and the waivers of cards and of the run.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::problem::{CardKey, Problem, RuleGroup, Severity};
use crate::model::Game;
use crate::model::manifest::Level;

pub struct Judge {
    levels: FxHashMap<String, Level>,
    allowed_for_run: Vec<&'static str>,
    allowed_on_cards: FxHashSet<(CardKey, &'static str)>,
    /// Nothing will be printed, so print rules only warn.
    pub data_only: bool,
}

impl Judge {
    pub fn new(game: &Game, allowed_for_run: &[&'static str]) -> Self {
        let levels = game.manifest.lint.iter().map(|(rule, level)| (rule.clone(), level.value)).collect();
        let allowed_on_cards = game.waivers().map(|(key, rule, _)| (key, rule.name)).collect();
        Self { levels, allowed_for_run: allowed_for_run.to_vec(), allowed_on_cards, data_only: false }
    }

    /// `None` when the problem is waived, or its rule is turned off.
    pub fn severity(&self, problem: &Problem) -> Option<Severity> {
        let severity = if problem.binding { problem.severity } else { self.unless_waived(problem)? };
        let only_warns =
            self.data_only && problem.rule.group == RuleGroup::Print && severity == Severity::Error;
        Some(if only_warns { Severity::Warning } else { severity })
    }

    fn unless_waived(&self, problem: &Problem) -> Option<Severity> {
        let rule = problem.rule;
        let is_waived_on_card = problem.cards().any(|key| self.allowed_on_cards.contains(&(key, rule.name)));
        if is_waived_on_card || self.allowed_for_run.contains(&rule.name) {
            return None;
        }
        let level = match self.levels.get(rule.name) {
            None => rule.severity,
            Some(Level::Allow) => return None,
            Some(Level::Advice) => Severity::Advice,
            Some(Level::Warning) => Severity::Warning,
            Some(Level::Error) => Severity::Error,
        };
        // A level that only repeats the rule's own leaves its milder problems mild.
        Some(if level == rule.severity { problem.severity } else { level })
    }

    pub fn is_error(&self, problem: &Problem) -> bool {
        self.severity(problem) == Some(Severity::Error)
    }

    /// The cards that these problems keep from being printed.
    pub fn failed(&self, problems: &[Problem]) -> FxHashSet<CardKey> {
        let errors = problems.iter().filter(|problem| self.is_error(problem));
        errors.flat_map(Problem::blamed_cards).collect()
    }

    /// The cards that only repeat another, and are left out with no loss.
    pub fn skipped(&self, problems: &[Problem]) -> FxHashSet<CardKey> {
        let skips = problems.iter().filter(|problem| problem.skips_card && self.severity(problem).is_some());
        skips.filter_map(|problem| problem.card).collect()
    }

    /// The problems that are not waived, each at its level.
    pub fn apply(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
        let at_its_level = |mut problem: Problem| {
            problem.severity = self.severity(&problem)?;
            Some(problem)
        };
        problems.into_iter().filter_map(at_its_level).collect()
    }
}
