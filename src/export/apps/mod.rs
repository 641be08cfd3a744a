//! Cards in the formats of other apps. A card that a format cannot hold is an error, and is never cut short.

mod anki;
mod gift;
mod kahoot;
mod question;
pub mod table;
mod workbook;

use super::output::{Made, OutputFolder};
use crate::base::error::Result;
use crate::base::problem::Problem;
use crate::base::text::{counted, quoted};
use crate::check::Checked;
use crate::model::{Card, Deck};
use crate::rules::app_limit;
use question::{Question, Questions};

#[derive(Clone, Copy, PartialEq)]
pub enum App {
    Anki,
    Gift,
    Kahoot,
    Csv,
    Workbook,
}

/// A game in an app's format, ready to be written.
pub struct Converted {
    app: App,
    files: Vec<AppFile>,
    /// One for each card that is not in the files.
    pub problems: Vec<Problem>,
    /// About the decks that hold no questions, such as markers.
    pub notes: Vec<String>,
}

/// One file, and how many cards it holds.
struct AppFile {
    /// What follows the game's id in its name.
    ending: String,
    bytes: Vec<u8>,
    cards: usize,
}

/// Why a format cannot hold a question.
type Unfit = String;

impl App {
    fn wants_html(self, card: &Card) -> bool {
        self == Self::Anki
            || (self == Self::Gift && card.values.iter().flatten().any(|written| !written.rich.is_empty()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Anki => "Anki",
            Self::Gift => "Moodle",
            Self::Kahoot => "Kahoot",
            Self::Csv | Self::Workbook => "a spreadsheet",
        }
    }
}

impl Converted {
    /// `source_folder` is the name of the folder that the game or its file is in.
    pub fn of(checked: &Checked, source_folder: &str, app: App) -> Result<Self> {
        let (game, mut converted) =
            (&checked.game, Self { app, files: Vec::new(), problems: Vec::new(), notes: Vec::new() });
        converted.files = match app {
            App::Anki => vec![anki::file(
                game,
                &converted.entries(checked, |question| Ok(anki::note(game, source_folder, question))),
            )?],
            App::Gift => {
                vec![gift::file(&converted.entries(checked, |question| gift::entry(game, question)))]
            }
            App::Kahoot => vec![kahoot::file(&converted.entries(checked, kahoot::row))?],
            App::Csv | App::Workbook => table::files(game, &mut converted)?,
        };
        converted.files.retain(|file| file.cards > 0);
        Ok(converted)
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn write(&self, checked: &Checked, folder: &OutputFolder) -> Result<Vec<Made>> {
        let (batch, mut made) = (folder.begin()?, Vec::new());
        for AppFile { ending, bytes, cards } in &self.files {
            let name = checked.named(&checked.game.id) + ending;
            let contents = format!("{}, for {}", counted(*cards, "card"), self.app.name());
            made.push(batch.add_listed(&name, bytes, contents)?);
        }
        batch.commit()?;
        Ok(made)
    }

    /// What `entry` makes of each question that it can. A card with no copies is kept out of play.
    fn entries<T>(
        &mut self,
        checked: &Checked,
        entry: impl Fn(&Question) -> std::result::Result<T, Unfit>,
    ) -> Vec<T> {
        let mut entries = Vec::new();
        for (deck, layout) in checked.game.decks.iter().zip(&checked.layouts) {
            if !deck.spec.has_main_text() {
                self.pass_over(deck, "it has no questions or prompts");
                continue;
            }
            let questions = Questions::of(&checked.game, deck, &layout.shows);
            for card in deck.cards.iter().filter(|card| card.copies > 0) {
                match questions
                    .question(card, self.app.wants_html(card))
                    .and_then(|question| entry(&question))
                {
                    Ok(entry) => entries.push(entry),
                    Err(why) => self.refuse(card, &why),
                }
            }
        }
        entries
    }

    fn pass_over(&mut self, deck: &Deck, why: &str) {
        self.notes.push(format!("note: the deck {} is left out, since {why}", quoted(deck.id())));
    }

    fn refuse(&mut self, card: &Card, why: &str) {
        self.problems.push(app_limit::problem(&card.span, self.app.name(), why));
    }
}
