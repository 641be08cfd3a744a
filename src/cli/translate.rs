use super::inputs::checking;
use super::writing::give_up;
use super::{Status, terminal};
use crate::base::error::{Error, Result};
use crate::base::files::disk;
use crate::base::text::{counted, grouped, printable};
use crate::check::Options;
use crate::load::edition::{self, Catalog};
use crate::load::{Target, find_game};
use crate::model::Game;
use crate::model::manifest::Language;
use crate::tools::edit::pin;
use crate::tools::translate::{self, Progress};

/// Write all of a game's words into a PO file for a translator, or bring that file up to date
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  deckpress translate my-game --to de\n  deckpress build my-game --edition de"
)]
pub struct Args {
    /// A game's folder
    #[arg(value_name = "GAME", default_value = ".")]
    game: String,
    /// The edition's language, such as `de` or `pt-BR`
    #[arg(long, value_name = "LANGUAGE")]
    to: Language,
}

pub fn run(args: &Args) -> Result<Status> {
    let folder = find_game(&disk(), &args.game)?.0;
    let _lock = folder.lock()?;
    let target = Target::Game(folder);
    let outcome = checking(&target, &Options { data_only: true, ..Options::default() })?;
    let Some(game) = outcome.draft.as_ref().filter(|_| !outcome.has_errors()).map(|draft| &draft.game) else {
        return Ok(give_up(outcome.report.problems, "nothing was written; fix the game first"));
    };
    pin::refuse_built_in(game)?;
    if game.language().eq_ignore_ascii_case(&args.to.0) {
        let problem = format!("{} is written in `{}`", game.title(), game.language());
        return Err(Error::new(format!("{problem}; if it is not, set `language` in its game.toml")));
    }
    let language = edition::spelled(game, &args.to.0);
    let earlier = match Catalog::read(game, &language) {
        Ok(earlier) => earlier,
        Err(problem) => return Ok(give_up(vec![problem], "nothing was written; fix that file first")),
    };
    show(&translate::update(game, &language, earlier.as_ref())?)?;
    if earlier.is_none() && has_unpinned_cards(game) {
        terminal::note(
            "`deckpress ids` on the game keeps each card's id when it is reworded, in every edition.",
        );
    }
    Ok(Status::Done)
}

fn has_unpinned_cards(game: &Game) -> bool {
    let worded = game.decks.iter().filter(|deck| deck.spec.has_main_text());
    worded.flat_map(|deck| &deck.cards).any(|card| card.id_span.is_none())
}

fn show(Progress { path, is_changed, translated, fuzzy, empty, set_aside }: &Progress) -> Result<()> {
    let path = printable(&path.to_string_lossy()).into_owned();
    let done = if *is_changed { format!("Wrote {path}") } else { format!("{path} is up to date") };
    let counts = [(translated, "translated"), (fuzzy, "changed and marked `fuzzy`"), (empty, "to translate")];
    let counts = counts
        .iter()
        .filter(|(count, _)| **count > 0)
        .map(|(count, state)| format!("{} {state}", grouped(count)));
    let (texts, counts) = (counted(translated + fuzzy + empty, "text"), Vec::from_iter(counts).join(", "));
    terminal::results(|out| {
        writeln!(out, "{done}. Of {texts}: {counts}.")?;
        if *set_aside > 0 {
            writeln!(
                out,
                "Kept at its end, for texts that have gone: {}.",
                counted(*set_aside, "translation")
            )?;
        }
        Ok(())
    })
}
