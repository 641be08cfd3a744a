use std::path::PathBuf;

use super::Status;
use super::inputs::checking;
use super::terminal::{self, DIM, GREEN};
use super::writing::{argument, give_up};
use crate::base::error::{Error, Result};
use crate::base::files::{Folder, disk};
use crate::base::text::{counted, printable};
use crate::check::Options;
use crate::load::Target;
use crate::model::manifest::ReadOptions;
use crate::tools::edit::scaffold::{self, Original};

/// More files than this are counted, not listed.
const MOST_LISTED: usize = 10;

/// Start a game of your own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deckpress new my-game
  deckpress new party --from fill-in-the-blank
  deckpress new pub-quiz --from my-questions.xlsx
  deckpress new family-quiz --from close-enough
  deckpress new space --extends close-enough --from space.csv

The starters are trivia, multiple-choice, fill-in-the-blank, forbidden-words and scales.
No file is ever overwritten.")]
pub struct Args {
    /// The game's folder, whose name becomes its title
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A starter, a game to copy (a folder, `close-enough` or `guesswork`), or your own deck file
    #[arg(long, value_name = "STARTER|GAME|FILE", default_value = "trivia", visible_alias = "starter")]
    from: String,
    /// Make an expansion of this game, with the cards in the --from file
    #[arg(long, value_name = "GAME[/DECK]", conflicts_with = "ReadOptions")]
    extends: Option<String>,
    #[command(flatten)]
    read: ReadOptions,
}

pub fn run(args: &Args) -> Result<Status> {
    let original = Original::named(&args.from)?;
    let created = match &args.extends {
        Some(game) => scaffold::create_expansion(&args.folder, game, original)?,
        None => scaffold::create(&args.folder, original, &args.read)?,
    };
    let made = match created {
        Ok(made) => made,
        Err(problems) => {
            let unread = args.extends.as_ref().unwrap_or(&args.from);
            return Ok(give_up(problems, &format!("nothing was made, since {unread} cannot be read")));
        }
    };
    let folder = Folder::game(&disk(), &args.folder).map_err(Error::io("open", &args.folder))?;
    let outcome = checking(&Target::Game(folder), &Options::default())?;
    terminal::problems(&outcome.report);
    made.kept.iter().for_each(|name| terminal::note(&format!("note: the folder's own {name} was kept.")));

    let path = printable(&argument(&args.folder)).into_owned();
    terminal::results(|out| {
        let (title, files) = (printable(&made.title), counted(made.files.len(), "file"));
        writeln!(out, "{GREEN}Made {title}{GREEN:#} in {path}: {files}; {}", outcome.report.summary())?;
        if made.files.len() <= MOST_LISTED {
            made.files.iter().try_for_each(|name| writeln!(out, "  {DIM}{}{DIM:#}", printable(name)))?;
        }
        writeln!(out, "\nNext:")?;
        let steps = [
            ("add", "Write a card"),
            ("import FILE --into", "Bring in a spreadsheet"),
            ("serve", "See the cards as you write"),
            ("build", "Make the PDFs"),
        ];
        steps
            .iter()
            .try_for_each(|(command, purpose)| writeln!(out, "  {purpose:<28}deckpress {command} {path}"))
    })?;
    Ok(if outcome.has_errors() { Status::DecksHaveErrors } else { Status::Done })
}
