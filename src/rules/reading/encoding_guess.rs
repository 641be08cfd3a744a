use std::sync::Arc;

use crate::base::problem::{Offer, Problem, Rule, RuleGroup, Severity};
use crate::base::source::Source;
use crate::rules::{encoding, mojibake};

pub static RULE: Rule = Rule {
    name: "encoding-guess",
    severity: Severity::Warning,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A file's encoding had to be guessed",
    explanation: "The file is not UTF-8 and does not say what it is, so its accents were read by the likeliest \
        older encoding. If the marked text looks right, the guess is right. Save the file as UTF-8 \
        (in Excel, \"CSV UTF-8\"), or name its encoding with `--encoding`, or with `encoding` on its \
        source in game.toml.",
};

pub fn check(source: &Arc<Source>) -> Option<Problem> {
    let (at, first) =
        source.charset.guessed.then(|| source.text.char_indices().find(|(_, c)| !c.is_ascii()))??;
    let name = source.charset.encoding.name();
    Some(RULE.at(
        &source.span(at..at + first.len_utf8()),
        format!("this file is not UTF-8, and its encoding was guessed to be {name}"),
        format!(
            "if this reads right, all is well; to be sure, save it as \"CSV UTF-8\" or add --encoding {name}"
        ),
    ))
}

/// A guess that garbles a word is wrong, and no card is read by it.
pub fn garbling(source: &Arc<Source>) -> Option<Problem> {
    let text = source.charset.guessed.then_some(&source.text)?;
    let words = || text.split_ascii_whitespace().filter(|word| !word.is_ascii());
    let guess = source.charset.encoding.name();
    let at = |word: &str, message: String, help: String| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        encoding::RULE.at(&source.span(start..start + word.len()), message, help)
    };
    let offer = |encoding: &str| vec![Offer::only(["--encoding", encoding])];
    if let Some(word) = words().find(|word| mojibake::undone(word).is_some()) {
        let message = format!("this file is partly UTF-8, and reading it as {guess} would garble it");
        let help = "add --encoding utf-8, which shows the cards that have other bytes in them";
        return Some(at(word, message, help.to_owned()).settled_by(offer("utf-8")));
    }
    let message = format!("this file is not UTF-8, and reading it as {guess} seems to garble this word");
    // One such word may be a slip of the writer's.
    if let [word, _] = words().filter(|word| has_dos_accent(word)).take(2).collect::<Vec<_>>()[..] {
        let help = format!(
            "if it was saved as \"CSV (MS-DOS)\", save it again as \"CSV UTF-8\"\nor add --encoding {guess} if the word is right"
        );
        return Some(at(word, message, help));
    }
    let word = words().find(|word| has_stray_capital(word))?;
    let help = format!(
        "if it was saved on a Mac, add --encoding macintosh\nor add --encoding {guess} if the word is right"
    );
    Some(at(word, message, help).settled_by(offer("macintosh")))
}

/// As in `DonÕt` and `cafŽ`. One small letter before it is not enough, since Irish writes `hÉireann`.
fn has_stray_capital(word: &str) -> bool {
    let letters: Vec<char> = word.chars().collect();
    letters.array_windows().any(|[first, second, third]| {
        first.is_ascii_alphabetic()
            && second.is_ascii_lowercase()
            && !third.is_ascii()
            && third.is_uppercase()
    })
}

/// As in `S„ugling`: DOS has its `ä`, `é`, `ö` and `ü` where Windows has quotes, or nothing.
fn has_dos_accent(word: &str) -> bool {
    let letters: Vec<char> = word.chars().collect();
    letters.array_windows().any(|[before, mark, after]| {
        before.is_ascii_alphabetic() && ['„', '‚', '”', '\u{81}'].contains(mark) && after.is_ascii_lowercase()
    })
}
