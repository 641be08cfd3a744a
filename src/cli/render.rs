use super::printing::{self, PrintingSteps};
use super::{Status, build, terminal};
use crate::base::error::{Error, Result};
use crate::base::text::{counted, did_you_mean, printable, quoted};
use crate::check::printing::{Job, Printing};
use crate::check::{Checked, Options};
use crate::export::output::OutputFolder;
use crate::export::sheets::ChosenDecks;
use crate::load::Target;
use crate::tools::diff::{Baseline, Diff, reprint};

/// Check, then make PDFs only
#[derive(clap::Args)]
// clap names a group after its struct, and the one that this flattens is `Args` too.
#[group(skip)]
#[command(after_help = "Examples:
  deckpress render --paper letter --low-ink
  deckpress render decks/close-enough --deck numbers --layout fold
  deckpress render decks/close-enough --since HEAD~1")]
pub struct Args {
    /// Print only this deck
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    deck: Vec<String>,
    /// Print only the cards that are new or changed since a git revision or an older bundle (a .json file)
    #[arg(long, value_name = "REF", conflicts_with_all = ["only", "sample", "seed", "except", "per_card"])]
    since: Option<String>,
    #[command(flatten)]
    common: build::Args,
}

pub fn run(args: &Args) -> Result<Status> {
    let build::Args { destination, inputs, print, .. } = &args.common;
    let job = if args.deck.is_empty() && args.since.is_none() { Job::AllCards } else { Job::SomeCards };
    let asked = Printing { print: print.clone(), job: job.clone() };
    // The older version is scaled as this one is, or every card would look different.
    let options = Options { printing: asked, ..inputs.options() };
    let baseline = args.since.as_deref().map(|since| Baseline::open(since, options)).transpose()?;
    let mut renderer = Renderer {
        args,
        baseline,
        is_one_game: inputs.targets()?.len() == 1,
        has_compared: false,
        known_decks: Vec::new(),
        printing_steps: PrintingSteps::default(),
    };
    let status = inputs.each_checked(destination, args.common.options(job), |target, checked, folder| {
        renderer.game(target, checked, folder)
    })?;
    renderer.printing_steps.show()?;
    // A game with errors may be the one that the flags were meant for.
    if status == Status::Done {
        renderer.refuse_idle_flags()?;
    }
    Ok(status)
}

struct Renderer<'a> {
    args: &'a Args,
    baseline: Option<Baseline<'a>>,
    is_one_game: bool,
    /// Whether the baseline was an older version of some game.
    has_compared: bool,
    known_decks: Vec<String>,
    printing_steps: PrintingSteps,
}

impl Renderer<'_> {
    fn game(&mut self, target: &Target, checked: &Checked, folder: &OutputFolder) -> Result<()> {
        self.known_decks.extend(checked.game.decks.iter().map(|deck| deck.id().to_owned()));
        let Some(decks) = ChosenDecks::of(&checked.game, &self.args.deck) else { return Ok(()) };
        let Some(baseline) = &self.baseline else {
            let printed = printing::with_progress(checked, folder, |job| job.write_decks(&decks))?;
            return printing::show(checked, &printed, &mut self.printing_steps);
        };
        let Some(diff) = baseline.compare(target, checked, self.is_one_game)? else { return Ok(()) };
        self.has_compared = true;
        self.changes(&diff, checked, &decks, folder)
    }

    fn changes(
        &mut self,
        diff: &Diff,
        checked: &Checked,
        decks: &ChosenDecks,
        folder: &OutputFolder,
    ) -> Result<()> {
        for note in &diff.notes {
            terminal::note(note);
        }
        let reprint = printing::with_progress(checked, folder, |job| reprint::write(job, diff, decks))?;
        let title = printable(&diff.title);
        match &reprint.printed {
            Some(printed) => printing::show(checked, printed, &mut self.printing_steps)?,
            None => terminal::results(|out| {
                writeln!(out, "Nothing to print for {title}: no card is new or looks different.")
            })?,
        }
        for path in &reprint.removed_files {
            terminal::note(&format!("Removed {}, from an earlier run.", path.display()));
        }
        if reprint.cards_to_take_out > 0 {
            let cards = counted(reprint.cards_to_take_out, "removed card");
            terminal::note(&format!("Take {cards} out of {title}; `deckpress diff` lists them."));
        }
        if diff.rulebook_changed {
            terminal::note(&format!("The rulebook of {title} changed, which --since does not print."));
        }
        Ok(())
    }

    /// A `--deck` or `--since` that fitted none of the games is a mistake.
    fn refuse_idle_flags(&self) -> Result<()> {
        if let Some(id) = self.args.deck.iter().find(|id| !self.known_decks.contains(id)) {
            let hint = did_you_mean(id, &self.known_decks);
            return Err(Error::new(format!("there is no deck {}; {hint}", quoted(id))));
        }
        match &self.baseline {
            Some(baseline) if !self.has_compared => Err(baseline.mismatch()),
            _ => Ok(()),
        }
    }
}
