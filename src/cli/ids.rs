use super::inputs::checking;
use super::writing::give_up;
use super::{Status, terminal};
use crate::base::error::Result;
use crate::base::files::disk;
use crate::base::source::column_letters;
use crate::base::text::{counted, printable};
use crate::check::Options;
use crate::load::{Target, find_game};
use crate::model::parse::formula;
use crate::tools::edit::pin::{self, Pinning};

/// Write each card's id into its source, so that rewording the card no longer changes it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  deckpress ids my-game")]
pub struct Args {
    /// A game's folder
    #[arg(value_name = "GAME", default_value = ".")]
    game: String,
}

pub fn run(args: &Args) -> Result<Status> {
    let folder = find_game(&disk(), &args.game)?.0;
    let _lock = folder.lock()?;
    let target = Target::Game(folder);
    let outcome = checking(&target, &Options { data_only: true, ..Options::default() })?;
    let Some(draft) = outcome.draft.as_ref().filter(|_| !outcome.has_errors()) else {
        return Ok(give_up(outcome.report.problems, "no id was written; fix the game first"));
    };
    pin::refuse_built_in(&draft.game)?;
    let pinnings = pin::plan(&draft.game)?;
    if pinnings.is_empty() {
        terminal::results(|out| writeln!(out, "Every card's id is written down already."))?;
    }
    for pinning in &pinnings {
        pinning.carry_out()?;
        show(pinning)?;
    }
    let is_all_done = !pinnings.iter().any(|pinning| matches!(pinning, Pinning::Impossible { .. }));
    Ok(if is_all_done { Status::Done } else { Status::DecksHaveErrors })
}

fn show(pinning: &Pinning) -> Result<()> {
    terminal::results(|out| match pinning {
        Pinning::Rewrite { path, cards, .. } => {
            writeln!(out, "Wrote {} into {}.", counted(*cards, "id"), printable(&path.to_string_lossy()))
        }
        Pinning::Paste { sheet, column, cells } => {
            let cell = column_letters(*column);
            terminal::note(&format!(
                "Workbooks are never rewritten. Paste these lines into cell {cell}1 of {sheet}:"
            ));
            cells.iter().try_for_each(|cell| writeln!(out, "{}", formula::guarded(&printable(cell))))
        }
        Pinning::Impossible { file, why } => {
            terminal::error(&format!("{file} was left as it is: {why}"));
            Ok(())
        }
    })
}
