use crate::base::files::{FileError, Folder};
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::{nearest, quoted};
use crate::model::manifest::FILE_NAME;
use crate::rules::too_large;

pub static RULE: Rule = Rule {
    name: "missing-file",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "A file that a game names cannot be read",
    explanation: "Paths in game.toml start from the game's folder. They may lead anywhere in the game, or in \
        its project when the game is in a `decks` folder, but not outside, even through a link: \
        games may come from strangers.",
};

pub fn problem(name: &str, problem: &FileError, span: &Span, folder: &Folder) -> Problem {
    let rule = if matches!(problem, FileError::TooLarge(_)) { &too_large::RULE } else { &RULE };
    rule.at(span, format!("{} {problem}", quoted(name)), help(name, problem, folder))
}

pub fn help(name: &str, problem: &FileError, folder: &Folder) -> String {
    let (within, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    match problem {
        FileError::Missing => nearest(file, folder.entries(within)).map_or_else(
            || "paths start from the folder of game.toml, or of a deck file that has none".to_owned(),
            |meant| format!("did you mean {}?", quoted(&format!("{within}{meant}"))),
        ),
        FileError::Outside if name == FILE_NAME => {
            "a link leads there; put the game itself here, or name its own folder in the command".to_owned()
        }
        FileError::Outside => "copy the file into the game's folder".to_owned(),
        FileError::TooLarge(_) => "split it, or make it smaller".to_owned(),
        FileError::Unreadable(_) => "make it an ordinary file that you may read".to_owned(),
    }
}
