use super::Status;
use super::inputs::{Destination, Inputs};
use super::pool::PoolFlags;
use super::printing::{self, PrintingSteps};
use crate::base::error::Result;
use crate::check::Options;
use crate::check::printing::{Job, Printing};
use crate::export::printing::Scope;
use crate::model::manifest::PrintSettings;

/// Check, then make the card sheets, rulebooks and JSON bundle
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deckpress build
  deckpress build my-questions.csv
  deckpress build my-questions.csv --only category=Science --sample 60 --per-card 6
  deckpress build pub-quiz.xlsx --layout quiz --sample 40 --except last-week.json
  deckpress build class.csv --layout test --seed 2
  deckpress build decks/close-enough --paper a4 --back-offset 1.5,-0.5")]
pub struct Args {
    #[command(flatten)]
    pub destination: Destination,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub pool: PoolFlags,
    #[command(flatten)]
    pub print: PrintSettings,
}

impl Args {
    pub fn options(&self, job: Job) -> Options {
        let printing = Printing { print: self.print.clone(), job };
        self.pool.added_to(Options { printing, ..self.inputs.options() })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let mut printing_steps = PrintingSteps::default();
    let status =
        args.inputs.each_checked(&args.destination, args.options(Job::AllCards), |_, checked, folder| {
            let printed = printing::with_progress(checked, folder, |job| job.write(Scope::PdfsAndBundle))?;
            printing::show(checked, &printed, &mut printing_steps)
        })?;
    printing_steps.show()?;
    Ok(status)
}
