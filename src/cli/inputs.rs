//! The arguments that say which decks to read, and checking them before other work.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Status, terminal};
use crate::base::error::{Error, Result};
use crate::base::files::disk;
use crate::base::text::{counted, quoted};
use crate::check::printing::{Job, Printing};
use crate::check::{self, Checked, Options, Outcome};
use crate::export::output::{self, OutputFolder};
use crate::load::{self, Target, find_game, find_targets};
use crate::model::bundle::Bundle;
use crate::model::manifest::{Language, LookFlags, ReadOptions};
use crate::rules;

#[derive(clap::Args)]
pub struct Inputs {
    /// Games, deck files, folders of either, `close-enough` or `guesswork` [default: this folder if it is a game, otherwise `decks`]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Read deck files as cards of this game: a folder, `close-enough` or `guesswork`
    #[arg(long = "for", value_name = "GAME[/DECK]")]
    pub borrowed: Option<String>,
    /// Waive a rule for this run
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = waivable)]
    pub allow: Vec<&'static str>,
    /// Also use the fonts in this file
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
    /// Use the game's edition in this language, which `translate` starts
    #[arg(long, value_name = "LANGUAGE")]
    pub edition: Option<Language>,
    #[command(flatten)]
    pub read: ReadOptions,
    #[command(flatten)]
    pub look: LookFlags,
}

pub fn waivable(name: &str) -> std::result::Result<&'static str, String> {
    rules::waivable(name).map(|rule| rule.name).map_err(|refusal| refusal.to_string())
}

/// Where files go, and what to do about cards with errors.
#[derive(clap::Args)]
pub struct Destination {
    /// Each game's files go in a folder of its own inside this one
    #[arg(long, short, value_name = "DIR", default_value = output::USUAL_FOLDER)]
    pub out: PathBuf,
    /// Leave out the cards that have errors, or that the format cannot hold, and go on with the rest
    #[arg(long)]
    pub skip_invalid: bool,
    /// Replace files that deckpress did not make from this source, or that were changed since. Never an input
    #[arg(long)]
    pub force: bool,
}

impl Inputs {
    pub fn targets(&self) -> Result<Vec<Target>> {
        find_targets(&disk(), &self.paths, self.borrowed.as_deref())
    }

    pub fn options(&self) -> Options {
        Options {
            read: self.read.clone(),
            allow: self.allow.clone(),
            fonts: self.font.clone(),
            edition: self.edition.clone(),
            look: self.look.clone(),
            ..Options::default()
        }
    }

    /// A waiver for a run belongs to no file, so an idle one gets a note and not a problem.
    pub fn note_idle_allows(&self, used: &FxHashSet<&'static str>) {
        for name in self.allow.iter().filter(|name| !used.contains(*name)) {
            terminal::note(&format!("note[unused-allow]: --allow {name} waived nothing"));
        }
    }

    /// Hands each sound game to `work`, with the folder for its files. One game's errors hold back no other.
    pub fn each_checked(
        &self,
        destination: &Destination,
        options: Options,
        mut work: impl FnMut(&Target, &Checked, &OutputFolder) -> Result<()>,
    ) -> Result<Status> {
        let options = Options { skip_invalid: destination.skip_invalid, ..options };
        let (mut status, mut used, mut owners) = (Status::Done, FxHashSet::default(), FxHashMap::default());
        for target in self.targets()? {
            let outcome = checking(&target, &options)?;
            used.extend(outcome.used_allows.iter());
            let Some(checked) = passed(&target, outcome, destination.skip_invalid) else {
                status = Status::DecksHaveErrors;
                continue;
            };
            let id = &checked.game.id;
            if let Some(other) = owners.insert(id.to_lowercase(), target.name()) {
                let both = format!("{other} and {} both have the id `{id}`", target.name());
                return Err(Error::new(format!("{both}, and would write the same files; rename one")));
            }
            let out = OutputFolder::named(&disk(), &destination.out, destination.force)?;
            work(&target, &checked, &out.subfolder(id)?.for_source(target.path()))?;
        }
        self.note_idle_allows(&used);
        Ok(status)
    }
}

pub fn checking(target: &Target, options: &Options) -> Result<Outcome> {
    noted(target, || check::check(&disk(), target, options))
}

/// Runs a check behind a spinner, and shows its notes.
pub fn noted(target: &Target, check: impl FnOnce() -> Result<Outcome>) -> Result<Outcome> {
    let progress = terminal::progress(&format!("Checking {}", target.name()), None);
    let outcome = check()?;
    drop(progress);
    for note in &outcome.notes {
        terminal::note(note);
    }
    Ok(outcome)
}

/// Shows a game's problems, and gives the game unless they hold it back.
pub fn passed(target: &Target, outcome: Outcome, skip_invalid: bool) -> Option<Checked> {
    terminal::problems(&outcome.report);
    let (summary, mut unused) = (outcome.report.summary(), outcome.failed());
    let failed = unused.len();
    // A card may have failed and be left out too, as a repeat is.
    unused.extend(outcome.draft.iter().flat_map(|draft| &draft.selection.left_out));
    let sound = if outcome.can_skip_failed_cards() { outcome.report.cards - unused.len() } else { 0 };
    let checked = if skip_invalid { outcome.without_failed_cards() } else { outcome.checked() };
    match checked {
        None => {
            terminal::error(&format!("stopped at {} ({summary}); nothing was written for it", target.name()));
            if sound > 0 {
                terminal::note(&format!(
                    "To go on with the {} that can be used, add --skip-invalid.",
                    counted(sound, "card")
                ));
            }
        }
        Some(_) if failed > 0 => {
            terminal::note(&format!("Skipped {} with errors in {}.", counted(failed, "card"), target.name()))
        }
        Some(_) => {}
    }
    checked
}

#[derive(clap::Args)]
pub struct OneGame {
    /// A game's folder, `close-enough`, `guesswork`, or a bundle's JSON file
    #[arg(value_name = "GAME")]
    game: String,
    /// Use the game's edition in this language
    #[arg(long, value_name = "LANGUAGE")]
    edition: Option<Language>,
}

impl OneGame {
    pub fn with_bundle(&self, work: impl FnOnce(&Bundle) -> Result<()>) -> Result<Status> {
        let path = Path::new(&self.game);
        let bundle = if path.is_file() && crate::base::files::has_extension(path, &["json"]) {
            if self.edition.is_some() {
                return Err(Error::new(
                    "a bundle is in one language; name the edition's bundle, or the game's folder",
                ));
            }
            let bundle = load::bundle(&disk(), path)?;
            if let Some(base) = &bundle.game.extends {
                let problem = format!("this bundle holds only an expansion of {}", quoted(base));
                return Err(Error::new(format!(
                    "{problem}; name the expansion's folder to play them together"
                )));
            }
            bundle
        } else {
            let target = Target::Game(find_game(&disk(), &self.game)?.0);
            let options = Options {
                data_only: true,
                printing: Printing::of(Job::NoPaper),
                edition: self.edition.clone(),
                ..Options::default()
            };
            let outcome = checking(&target, &options)?;
            let Some(checked) = passed(&target, outcome, false) else { return Ok(Status::DecksHaveErrors) };
            check::bundle::with_base(&checked.game).unwrap_or_else(|| checked.bundle())
        };
        work(&bundle).map(|()| Status::Done)
    }
}
