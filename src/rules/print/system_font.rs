use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::canvas::font::Font;

pub static RULE: Rule = Rule {
    name: "system-font",
    severity: Severity::Warning,
    group: RuleGroup::Print,
    waivable: true,
    summary: "A font installed on this computer was needed",
    explanation: "The cards print here, but may print differently or not at all elsewhere, as in CI. Copy the \
        named file into the game, if its licence allows, and list it under `fonts` in game.toml.",
};

pub fn problem(font: &Font, span: &Span) -> Problem {
    let path = font.installed_at.clone().unwrap_or_default().display().to_string();
    let help = format!(
        "to print the same everywhere, copy {path} into the game and list it in `fonts`, or pass it with --font"
    );
    RULE.at(span, format!("this needs the installed font {}", font.family), help).about_file(&path)
}
