//! The pipeline from a target to a checked game: load, lint, select, lay out, report.

pub mod bundle;
pub mod edition;
mod fitting;
mod layout;
mod lint;
mod loading;
pub mod look;
mod outcome;
pub mod pool;
pub mod presentation;
pub mod printing;
mod report;
mod rulebook;
mod select;

use std::path::PathBuf;
use std::sync::Arc;

pub use loading::load;
pub use outcome::{Checked, Draft, Outcome};

use crate::base::error::Result;
use crate::base::files::FileSystem;
use crate::load::{Loaded, Target};
use crate::model::manifest::{Language, LookFlags, PoolOptions, ReadOptions};
use crate::model::{Card, Deck};
use crate::rules::Judge;

pub type CardFilter = Arc<dyn Fn(&Deck, &Card) -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub struct Options {
    pub read: ReadOptions,
    /// Rules waived for this run.
    pub allow: Vec<&'static str>,
    pub fonts: Vec<PathBuf>,
    pub edition: Option<Language>,
    pub review_before: Option<u32>,
    /// Nothing will be printed, so print rules only warn.
    pub data_only: bool,
    pub printing: printing::Printing,
    pub look: LookFlags,
    pub choice: PoolOptions,
    /// Earlier bundles, or folders of them, whose cards are left out.
    pub except: Vec<PathBuf>,
    /// The page's filter, which leaves out the cards that it does not show.
    pub filter: Option<CardFilter>,
    pub per_card: Option<u32>,
    /// Cards with errors will be left out, so others should take their places.
    pub skip_invalid: bool,
    /// Also says which editions cannot be built.
    pub reviews_editions: bool,
    /// Each deck's cards by their age, when a history tells it. Otherwise the later in the files is the newer.
    pub oldest_first: Vec<Vec<usize>>,
}

pub fn check(files: &FileSystem, target: &Target, options: &Options) -> Result<Outcome> {
    match load(files, target, options)? {
        Ok(loaded) => check_loaded(files, loaded, options),
        Err(unreadable) => Ok(Outcome::unread(unreadable)),
    }
}

/// Each stage adds the problems that it finds, waived or not. Only the last one applies levels and waivers to them.
pub fn check_loaded(files: &FileSystem, mut loaded: Loaded, options: &Options) -> Result<Outcome> {
    look::apply(files, &mut loaded.game, &options.look)?;
    let mut judge = Judge::new(&loaded.game, &options.allow);
    judge.data_only = options.data_only;
    let linted = lint::lint(loaded, &judge, options);
    let selected = select::select(files, linted, &judge, options)?;
    let laid_out = layout::lay_out(files, selected, &judge, options)?;
    Ok(report::report(laid_out, &judge, options))
}
