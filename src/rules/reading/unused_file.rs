use rustc_hash::FxHashSet;

use crate::base::files::{Folder, has_extension};
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::model::table::TABLE_EXTENSIONS;

pub static RULE: Rule = Rule {
    name: "unused-file",
    severity: Severity::Warning,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A table in a game's folder belongs to no deck",
    explanation: "Its cards are neither checked nor printed. Add it to a deck's `sources` in game.toml, bring \
        its cards in with `deckpress import`, or move it out of the game's folder.",
};

pub fn check(folder: &Folder, used: &[String]) -> Vec<Problem> {
    let tables =
        folder.entries("").into_iter().filter(|name| has_extension(name.as_ref(), &TABLE_EXTENSIONS));
    let used: FxHashSet<&str> = used.iter().map(|source| source.trim_start_matches("./")).collect();
    let unused = tables.filter(|name| !used.contains(name.as_str()));
    let help = "add it to a deck's `sources` in game.toml, or move it out of the game's folder";
    unused
        .map(|name| RULE.at(&Span::whole_file(folder.path_of(&name)), "no deck reads this file", help))
        .collect()
}
