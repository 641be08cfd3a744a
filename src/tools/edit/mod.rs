//! Making games and changing their cards: all that `new`, `add`, `import` and the page do but talk.

mod around_file;
pub mod cells;
pub mod contents;
mod convert;
mod deck_file;
pub mod game_folder;
pub mod import;
pub mod new_card;
mod objections;
pub mod pictures;
pub mod pin;
pub mod rejects;
pub mod scaffold;
mod trial;

pub use convert::Conversion;
pub use trial::{Candidate, Trial, Verdict};

use crate::base::error::{Error, Result};
use crate::base::files::{Folder, Lock, disk};
use crate::base::problem::Problem;
use crate::load::{self, Loaded, Target, Unreadable};
use crate::model::manifest::ReadOptions;
use crate::model::{Deck, Game};
use deck_file::OpenFile;

/// A game, open for adding cards to one file of one deck.
pub struct Editor {
    pub game: Game,
    /// What reading the game found.
    problems: Vec<Problem>,
    deck: usize,
    file: OpenFile,
    _lock: Lock,
}

impl Editor {
    /// Without names, takes the first deck that has fields, and the last of its files that is no workbook.
    pub fn open(
        folder: Folder,
        deck: Option<&str>,
        file: Option<&str>,
    ) -> Result<std::result::Result<Self, Unreadable>> {
        if folder.is_built_in() {
            let name = folder.name();
            return Err(Error::new(format!(
                "`{name}` is built into deckpress and cannot be changed; \
                 make a copy of your own with `deckpress new my-game --from {name}`"
            )));
        }
        let lock = folder.lock()?;
        let Loaded { game, problems, .. } =
            match load::load(&disk(), &Target::Game(folder), &ReadOptions::default())? {
                Ok(loaded) => loaded,
                Err(unreadable) => return Ok(Err(unreadable)),
            };
        let spec = game.manifest.deck_with_fields(deck).map_err(Error::new)?;
        let deck = game.decks.iter().position(|deck| deck.id() == *spec.id).unwrap_or_default();
        Ok(OpenFile::choose(&game, spec, file)?.map(|file| Self { game, problems, deck, file, _lock: lock }))
    }

    pub fn deck(&self) -> &Deck {
        &self.game.decks[self.deck]
    }

    /// The path of the file that takes the cards, as messages show it.
    pub fn file_name(&self) -> String {
        self.file.name()
    }
}
