//! What `new`, `add` and `import` share.

use std::path::Path;

use super::Status;
use super::terminal;
use crate::base::error::{Error, Result};
use crate::base::files::disk;
use crate::base::problem::{Problem, Report};
use crate::base::text::{counted, listed, shell_word};
use crate::load::{Target, find_game, find_targets};
use crate::tools::edit::{Editor, Trial};

/// Opens `GAME[/DECK]`, or the one game here. Shows why, when it cannot be read.
pub fn open(game: Option<&str>, deck_file: Option<&str>) -> Result<Option<Editor>> {
    let (folder, deck) = match game {
        Some(name) => find_game(&disk(), name)?,
        None => match find_targets(&disk(), &[".".into()], None).unwrap_or_default().as_slice() {
            [Target::Game(folder)] => (folder.clone(), None),
            [] => {
                return Err(Error::new(
                    "there is no game here; name one with --into, or start one with `deckpress new`",
                ));
            }
            games => {
                let names = listed(games.iter().map(|game| game.name().trim_start_matches("./").to_owned()));
                return Err(Error::new(format!("say which game with --into; there are {names}")));
            }
        },
    };
    let editor = Editor::open(folder, deck.as_deref(), deck_file)?;
    Ok(editor.map_err(|problems| give_up(problems, "nothing was added; fix the game first")).ok())
}

pub fn show(problems: Vec<Problem>) {
    terminal::problems(&Report::of(problems));
}

pub fn give_up(problems: Vec<Problem>, outcome: &str) -> Status {
    show(problems);
    terminal::error(outcome);
    Status::DecksHaveErrors
}

/// The game's other errors hold back no sound card, but they will hold back printing.
pub fn note_game_errors(editor: &Editor, trial: &Trial) {
    let Some(first) = trial.game_errors.first() else { return };
    let folder = editor.game.folder.path_of("");
    terminal::note(&format!(
        "note: the game has {} to fix before it prints, starting with: {}. See `deckpress check {}`.",
        counted(trial.game_errors.len(), "error"),
        first.message,
        argument(folder.components().as_path())
    ));
}

/// A path as it must be typed in a command that we suggest.
pub fn argument(path: impl AsRef<Path>) -> String {
    shell_word(&path.as_ref().to_string_lossy())
}
