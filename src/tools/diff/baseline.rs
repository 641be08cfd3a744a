//! The older version that `--since` names: a git revision or a bundle.

use std::path::{Path, PathBuf};

use super::changes::Diff;
use super::compare::{self, Older, snapshot};
use super::git::Commit;
use super::since::Likeness;
use super::version::{Reads, Version};
use crate::base::error::{Error, Result};
use crate::base::files::{Folder, disk, has_extension};
use crate::base::problem::Problem;
use crate::base::text::{counted, quoted};
use crate::check::{Draft, Options, check_loaded};
use crate::load::{self, Target};
use crate::model::bundle::Bundle;
use crate::model::manifest::FILE_NAME;
use crate::rules::Judge;

const BUNDLE_NOTE: &str = "That bundle is too old to tell whether a template or a picture changed. To compare those too, give --since a git revision.";

pub struct Baseline<'a> {
    since: &'a str,
    options: Options,
    bundle: Option<Bundle>,
}

/// One version of a game, as far as it can be read and drawn.
#[derive(Default)]
pub(super) struct LoadedVersion {
    /// `None` when game.toml cannot be read.
    pub draft: Option<Draft>,
    /// Those of its reading.
    pub errors: Vec<Problem>,
    /// Its files, but for the decks' own, which are compared card by card.
    pub reads: Reads,
}

impl<'a> Baseline<'a> {
    pub fn open(since: &'a str, options: Options) -> Result<Self> {
        let path = Path::new(since);
        let bundle = has_extension(path, &["json"]).then(|| load::bundle(&disk(), path)).transpose()?;
        Ok(Self { since, options, bundle })
    }

    /// `None` when the baseline is another game's bundle. A game that is `alone` may have been renamed since.
    pub fn compare(&self, target: &Target, today: &Draft, alone: bool) -> Result<Option<Diff>> {
        self.compare_with_files(target, today, None, alone)
    }

    /// With today's `reads`, also lists the files that changed.
    pub(super) fn compare_with_files(
        &self,
        target: &Target,
        today: &Draft,
        reads: Option<&Reads>,
        alone: bool,
    ) -> Result<Option<Diff>> {
        if let Some(bundle) = &self.bundle {
            let shares_a_deck = || bundle.decks.iter().any(|deck| today.game.deck_named(&deck.id).is_some());
            if bundle.game.id != today.game.id && !(alone && shares_a_deck()) {
                return Ok(None);
            }
            let mut diff = compare::versions(Some(Older { bundle, draft: None }), today);
            diff.notes.extend(
                (!today.game.loose && bundle.decks.iter().any(|deck| deck.design_hash.is_none()))
                    .then(|| BUNDLE_NOTE.to_owned()),
            );
            return Ok(Some(diff));
        }
        let Some(old) = self.earlier(target)? else { return Ok(Some(compare::versions(None, today))) };
        let bundle = old.draft.as_ref().map(snapshot);
        let older = bundle.as_ref().map(|bundle| Older { bundle, draft: old.draft.as_ref() });
        let mut diff = compare::versions(older, today);
        if let Some(reads) = reads.filter(|_| old.draft.is_some()) {
            diff.files = compare::files(&old.reads, reads);
        }
        diff.notes.extend(self.note_on(&old));
        Ok(Some(diff))
    }

    /// What to say when `compare` found nothing to compare with.
    pub fn mismatch(&self) -> Error {
        let id = self.bundle.as_ref().map_or("", |bundle| &bundle.game.id);
        Error::new(format!("{} is the bundle of another game, {}; name that game", self.since, quoted(id)))
    }

    /// The games that `path` was or held, and that are gone.
    pub fn removed_games(&self, path: &Path) -> Result<Vec<Diff>> {
        if self.bundle.is_some() || path.is_file() || path.join(FILE_NAME).exists() {
            return Ok(Vec::new());
        }
        let version = Version::at(Commit::around(path, self.since)?);
        let files = version.files();
        let games: Vec<PathBuf> =
            [vec![path.to_owned()], files.list(path), files.list(&path.join("decks"))].concat();
        let mut removed = Vec::new();
        for game in games {
            let manifest = game.join(FILE_NAME);
            if manifest.exists() || files.kind(&manifest).is_none() {
                continue;
            }
            let folder = Folder::listed_game(&files, game.parent().unwrap_or(&game), &game);
            let folder = folder.map_err(Error::io("open", &game))?;
            let old = self.read(&Target::Game(folder.clone()), &version)?;
            let diff = compare::removed_game(old.draft.as_ref().map(snapshot).as_ref(), &folder.name());
            removed.push(Diff { notes: Vec::from_iter(self.note_on(&old)), ..diff });
        }
        version.take_reads()?;
        Ok(removed)
    }

    /// `None` when it did not exist.
    fn earlier(&self, target: &Target) -> Result<Option<LoadedVersion>> {
        if matches!(target, Target::Game(folder) if folder.is_built_in()) {
            return Ok(None);
        }
        let version = Version::at(Commit::around(target.path(), self.since)?);
        version.has(target)?.then(|| self.read(target, &version)).transpose()
    }

    /// Whether the older version could not read the same things, so that what is left of both can be compared.
    pub(super) fn had_already(&self, target: &Target, losses: &[&Problem]) -> Result<bool> {
        let old = if self.bundle.is_none() { self.earlier(target)? } else { None };
        let known: Vec<_> =
            old.iter().flat_map(|old| &old.errors).map(|error| Likeness::of(error, None)).collect();
        Ok(losses.iter().all(|loss| known.contains(&Likeness::of(loss, None))))
    }

    pub(super) fn read(&self, target: &Target, version: &Version) -> Result<LoadedVersion> {
        let target = match target {
            Target::Game(folder) if !folder.is_built_in() => Target::Game(folder.within(&version.files())),
            other => other.clone(),
        };
        let loaded = load::load(&version.files(), &target, &self.options.read);
        let mut reads = version.take_reads()?;
        let loaded = match loaded? {
            Ok(loaded) => loaded,
            Err(errors) => return Ok(LoadedVersion { errors, ..LoadedVersion::default() }),
        };
        reads.retain(|path, _| *path == loaded.game.source.path);
        let mut errors = Judge::new(&loaded.game, &self.options.allow).apply(loaded.problems.clone());
        errors.retain(Problem::is_error);
        // The game's own folder knows its version. The disk is for the fonts that a flag names.
        let draft = check_loaded(&disk(), loaded, &self.options)?.chosen();
        reads.extend(version.take_reads()?);
        Ok(LoadedVersion { draft, errors, reads })
    }

    fn note_on(&self, old: &LoadedVersion) -> Option<String> {
        let trouble = match (&old.draft, old.errors.len()) {
            (None, _) => "cannot be read, so none of its cards are known".to_owned(),
            (Some(draft), 0) if draft.layouts.iter().flat_map(|deck| &deck.cards).all(Option::is_some) => {
                return None;
            }
            (Some(_), 0) => "has cards that cannot be drawn, which count as looking different".to_owned(),
            (Some(_), errors) => {
                format!("has {}; what could not be read there counts as new", counted(errors, "error"))
            }
        };
        Some(format!("The version at {} {trouble}.", self.since))
    }
}
