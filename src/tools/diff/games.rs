//! `diff`: which games to compare with a baseline, and each one's changes as far as it can be read.

use std::path::{Path, PathBuf};

use super::baseline::{Baseline, LoadedVersion};
use super::changes::Diff;
use super::version::Version;
use crate::base::error::Result;
use crate::base::files::disk;
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::load::{Target, find_targets};
use crate::model::manifest::FILE_NAME;

pub struct Games<'a> {
    baseline: &'a Baseline<'a>,
    /// The games and files that are there today.
    pub targets: Vec<Target>,
    pub removed_games: Vec<Diff>,
}

pub struct Compared {
    pub diff: Diff,
    /// In today's version.
    pub errors: Vec<Problem>,
}

impl<'a> Games<'a> {
    /// A path that holds no game today is no mistake when it used to hold one.
    pub fn of(baseline: &'a Baseline, paths: &[PathBuf], borrowed: Option<&str>) -> Result<Self> {
        let usual = [PathBuf::from(if Path::new(FILE_NAME).exists() { "." } else { "decks" })];
        let mut present = Vec::new();
        let mut removed_games: Vec<Diff> = Vec::new();
        for path in if paths.is_empty() { &usual } else { paths } {
            let is_present = find_targets(&disk(), std::slice::from_ref(path), None).is_ok();
            let gone = match baseline.removed_games(path) {
                Ok(gone) => gone,
                Err(error) if is_present => return Err(error),
                // That there is no such game, as `find_targets` says below, is the better message.
                Err(_) => Vec::new(),
            };
            if is_present || gone.is_empty() {
                present.push(path.clone());
            }
            for game in gone {
                if removed_games.iter().all(|known| known.id != game.id) {
                    removed_games.push(game);
                }
            }
        }
        let targets = if present.is_empty() {
            Vec::new()
        } else {
            find_targets(&disk(), if paths.is_empty() { &[] } else { &present }, borrowed)?
        };
        Ok(Self { baseline, targets, removed_games })
    }

    /// `None` when the baseline is another game's bundle.
    pub fn compare(&self, target: &Target) -> Result<Option<Compared>> {
        let LoadedVersion { draft, errors, reads } = self.baseline.read(target, &Version::today())?;
        let Some(today) = draft else {
            return Ok(Some(Compared::left_out(&target.name(), &target.name(), errors)));
        };
        // The cards of a file that cannot be read would all seem to be removed.
        let losses: Vec<&Problem> = errors.iter().filter(|error| error.card.is_none()).collect();
        if !losses.is_empty() && !self.baseline.had_already(target, &losses)? {
            return Ok(Some(Compared::left_out(&today.game.id, today.game.title(), errors)));
        }
        let diff = self.baseline.compare_with_files(target, &today, Some(&reads), self.targets.len() == 1)?;
        Ok(diff.map(|diff| Compared::new(diff, errors, "a value that cannot be read shows as (none)")))
    }
}

impl Compared {
    fn left_out(id: &str, title: &str, errors: Vec<Problem>) -> Self {
        Self::new(Diff::empty(id, title), errors, "it was not compared")
    }

    /// `effect` is what the errors, if any, did to the comparison.
    fn new(mut diff: Diff, errors: Vec<Problem>, effect: &str) -> Self {
        if !errors.is_empty() {
            diff.notes.push(format!("Today's version has {}; {effect}.", counted(errors.len(), "error")));
        }
        Self { diff, errors }
    }
}
