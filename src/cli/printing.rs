//! What `build` and `render` share: progress, and what to say about the PDFs.

use super::terminal;
use crate::base::error::Result;
use crate::base::text::listed;
use crate::check::Checked;
use crate::export::output::OutputFolder;
use crate::export::printing::{PrintJob, Printed};
use crate::export::sheets::Handling;
use crate::model::manifest::Layout;

pub fn with_progress<T>(
    checked: &Checked,
    folder: &OutputFolder,
    work: impl FnOnce(&PrintJob) -> Result<T>,
) -> Result<T> {
    let plans = &checked.plans;
    let progress = terminal::progress(&format!("Making {}", checked.game.title()), Some(plans.len() + 1));
    work(&PrintJob { checked, plans, folder, step: &|| progress.inc(1) })
}

pub fn show(checked: &Checked, printed: &Printed, printing_steps: &mut PrintingSteps) -> Result<()> {
    let title = checked.game.title();
    for path in &printed.outdated {
        terminal::note(&format!("note: the game has changed since {} was made", path.display()));
    }
    if checked.has_rules && checked.rulebook.is_none() {
        terminal::note(&format!(
            "{title}: the rulebook shows a card that was skipped, so it was not made again."
        ));
    }
    if !printed.handling.is_empty() && checked.plans.iter().any(|plan| plan.layout == Layout::Fronts) {
        let lost = checked.only_on_backs();
        if !lost.is_empty() {
            let lost = listed(lost);
            terminal::note(&format!(
                "note: only the backs show {lost}, and they are not printed. To print them on one side, use --layout fold."
            ));
        }
    }
    if printed.handling.is_empty() {
        terminal::note(&format!("{title}: there are no cards to print."));
    }
    for handling in &printed.handling {
        if !printing_steps.0.contains(handling) {
            printing_steps.0.push(*handling);
        }
    }
    if printed.made.is_empty() { Ok(()) } else { terminal::made(title, &printed.made) }
}

/// How to print the cards, said once after all the games.
#[derive(Default)]
pub struct PrintingSteps(Vec<Handling>);

impl PrintingSteps {
    pub fn show(&self) -> Result<()> {
        terminal::results(|out| {
            self.0.iter().try_for_each(|handling| writeln!(out, "\n{}", steps(*handling)))
        })
    }
}

fn steps(handling: Handling) -> String {
    match handling {
        Handling::TwoSided(_) => {
            handling.steps() + " If the backs miss their fronts, run `deckpress calibrate`."
        }
        _ => handling.steps(),
    }
}
