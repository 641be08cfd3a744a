use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::printable;
use crate::canvas::typeset::{FontProblem, Missing};
use crate::rules::system_font;

pub static RULE: Rule = Rule {
    name: "missing-glyph",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: false,
    summary: "No font has a character",
    explanation: "The character would print as an empty box. Fonts are tried in order: the style's own, the \
        built-in ones, the game's `fonts` and any `--font`, then those installed. Add a font that \
        has it, or replace the character. Emoji need a colour emoji font, such as Noto Color Emoji. A font \
        whose drawing of the character is damaged is named.",
};

/// The message for a text that the game's own fonts could not set, wherever it is printed.
pub fn or_system_font(problem: &FontProblem, span: &Span) -> Problem {
    match problem {
        FontProblem::Missing(missing) => no_font(missing, span),
        FontProblem::Installed(font) => system_font::problem(font, span),
    }
}

/// The character that one of this rule's problems is about.
pub fn character(problem: &Problem) -> Option<char> {
    let (_, code) = problem.message.strip_suffix(')').filter(|_| problem.is(&RULE))?.rsplit_once("(U+")?;
    char::from_u32(u32::from_str_radix(code, 16).ok()?)
}

fn no_font(missing: &Missing, span: &Span) -> Problem {
    let character =
        format!("`{}` (U+{:04X})", printable(&missing.character.to_string()), missing.character as u32);
    if let Some(font) = &missing.damaged_font {
        let message = format!("the font {} is damaged, and cannot draw {character}", printable(&font.family));
        return RULE.at(span, message, "get a new copy of the font's file, or use another font");
    }
    let help = if missing.is_emoji() {
        "replace it, or install an emoji font that has it, such as a recent Noto Color Emoji"
    } else {
        "replace it, or add a font that has it to `fonts` in game.toml or with --font"
    };
    RULE.at(span, format!("no font has the character {character}"), help)
}
