//! Reads a target's game.toml and deck files into a game.

mod apply;
mod budget;
mod card;
mod cleaning;
pub mod deck_file;
pub mod deck_folder;
pub mod edition;
mod expansion;
mod formatting;
mod guess;
mod loose;
pub mod manifest;
mod offer;
mod pool_settings;
pub mod read;
pub mod settings;
pub mod sources;
pub mod stock;
mod target;
mod typing;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

pub use apply::{Headings, left_off};
pub use target::{Target, find_game, find_targets};

use crate::base::error::{Error, Result};
use crate::base::files::{FileSystem, Folder, built_in, has_extension};
use crate::base::limits;
use crate::base::problem::{CardKey, Problem};
use crate::base::source::{Source, Span};
use crate::base::text::{did_you_mean, quoted};
use crate::model::bundle::Bundle;
use crate::model::entry::{Form, Record};
use crate::model::manifest::{At, DeckSpec, FILE_NAME, Manifest, ReadOptions};
use crate::model::parse::number::Thousands;
use crate::model::slots::Slots;
use crate::model::{Card, Deck, Game, ids};
use crate::rules::{ambiguous_number, missing_file, setting, too_large, unused_file};
use budget::ReadingBudget;
use card::CardTyper;
use deck_file::{DeckFile, Purpose, deck_file};

/// A game as its files have it.
#[derive(Clone)]
pub struct Loaded {
    pub game: Game,
    pub problems: Vec<Problem>,
    /// How each file was read, in a line for its writer.
    pub notes: Vec<String>,
}

/// The problems that keep a game or a file from being read at all.
pub type Unreadable = Vec<Problem>;

/// A game is unreadable when game.toml itself has problems, or the game is too large.
pub fn load(
    files: &FileSystem,
    target: &Target,
    options: &ReadOptions,
) -> Result<std::result::Result<Loaded, Unreadable>> {
    let mut loaded = match without_cards_of(target) {
        Ok(game) => Loaded { game, problems: Vec::new(), notes: Vec::new() },
        Err(unreadable) => return Ok(Err(unreadable)),
    };
    check_map(options, &loaded.game.manifest.decks.iter().map(|deck| &deck.value).collect::<Vec<_>>())?;
    match target {
        Target::Game(_) => {
            if let Err(too_large) = add_decks(&mut loaded, options) {
                return Ok(Err(vec![too_large]));
            }
        }
        Target::Loose { path, borrows } => {
            loose::add_deck(files, &mut loaded, path, borrows.as_ref(), options)?
        }
    }
    for deck in &mut loaded.game.decks {
        ids::assign(deck, &|_| false);
    }
    Ok(too_large::game(&loaded.game).map_or(Ok(loaded), |too_large| Err(vec![too_large])))
}

fn without_cards_of(target: &Target) -> std::result::Result<Game, Unreadable> {
    match target {
        Target::Game(folder) | Target::Loose { borrows: Some((folder, _)), .. } => {
            without_cards(folder, FILE_NAME)
        }
        Target::Loose { borrows: None, .. } => without_cards(&built_in::templates(), loose::KINDS_FILE),
    }
}

/// The game that a file of settings describes, before any deck file is read.
fn without_cards(folder: &Folder, settings: &str) -> std::result::Result<Game, Unreadable> {
    let (manifest, source, base) = read_manifest(folder, settings)?;
    let mut template_places = Vec::new();
    for own in [folder].into_iter().chain(base.iter().map(|base| &base.folder)) {
        template_places.push((own.clone(), "templates/"));
        template_places.extend(own.project().map(|project| (project, "templates/")));
    }
    template_places.push((built_in::templates(), ""));
    let art_folder = base.as_ref().map_or(folder.clone(), |base| folder.falling_back_on(&base.folder));
    Ok(Game {
        id: manifest.id.as_ref().map_or_else(|| folder.name(), |id| id.value.clone()),
        manifest,
        source,
        folder: folder.clone(),
        template_places,
        look: String::new(),
        picture_folder: art_folder.clone(),
        art_folder,
        decks: Vec::new(),
        base: base.map(Arc::new),
        edition: None,
        loose: false,
        embedded_pictures: BTreeMap::new(),
    })
}

/// The settings of a game, or else those of the kinds of loose deck.
pub fn settings_of(game: Option<&Folder>) -> std::result::Result<Manifest, Unreadable> {
    let read = game.map_or_else(
        || read_manifest(&built_in::templates(), loose::KINDS_FILE),
        |game| read_manifest(game, FILE_NAME),
    );
    read.map(|(manifest, ..)| manifest)
}

pub fn bundle(files: &FileSystem, path: &Path) -> Result<Bundle> {
    Bundle::parse(&files.open(path, 4 * limits::FILE_BYTES).map_err(|problem| problem.stops_at(path))?)
}

/// Refuses a `--map` that names a field which none of these decks has.
pub fn check_map(options: &ReadOptions, decks: &[&DeckSpec]) -> Result<()> {
    let is_known = |field: &str| decks.iter().any(|deck| Slots::new(deck).named(field).is_some());
    let Some((field, _)) = options.map.iter().find(|(field, _)| !is_known(field)) else { return Ok(()) };
    let hint = did_you_mean(field, decks.iter().flat_map(|deck| slot_names(deck)));
    Err(Error::new(format!("--map names {}, which is not a field; {hint}", quoted(field))))
}

fn slot_names(spec: &DeckSpec) -> Vec<&str> {
    let slots = Slots::new(spec);
    slots.all().map(|slot| slots.name(slot)).collect()
}

fn read_manifest(
    folder: &Folder,
    name: &str,
) -> std::result::Result<(Manifest, Arc<Source>, Option<Game>), Vec<Problem>> {
    let file = folder.read(name, limits::SETTINGS_BYTES);
    let file = file.map_err(|problem| {
        vec![missing_file::problem(name, &problem, &Span::whole_file(folder.path_of(name)), folder)]
    })?;
    let source = read::settings_file(&file)?;
    manifest::format_version(&source)?;
    let Some(base) = expansion::base_of(folder, &source)? else {
        return Ok((manifest::parse(&source)?, source, None));
    };
    let (manifest, source) = expansion::manifest(folder, &source, &base)?;
    Ok((manifest, source, Some(base)))
}

/// Stops at once when the game is too large.
fn add_decks(loaded: &mut Loaded, asked: &ReadOptions) -> std::result::Result<(), Problem> {
    let Loaded { game, problems: found, notes } = loaded;
    let budget = ReadingBudget::new();
    let (mut used, mut pictures) = (Vec::new(), BTreeMap::new());
    for (index, spec) in game.manifest.decks.iter().enumerate() {
        let mut deck = Deck { index, spec: spec.value.clone(), cards: Vec::new(), losses: Vec::new() };
        if spec.sources.is_empty() {
            deck.cards.push(Card::plain(
                spec.id.value.clone(),
                spec.copies.unwrap_or(1),
                spec.id.span(&game.source),
            ));
        }
        let mut asked = asked.clone();
        asked.map.retain(|(field, _)| Slots::new(spec).named(field).is_some());
        budget.spend_on_patterns(game, spec)?;
        for (name, options, span) in game.files_of(spec) {
            let mut mapped = options.map.iter().chain(options.sheets.values().flat_map(|own| &own.map));
            let unknown = mapped.find(|(field, _)| Slots::new(spec).named(field).is_none());
            let options = asked.or(options);
            let read = match (unknown, game.folder.read(&name, limits::FILE_BYTES)) {
                (Some((field, _)), _) => {
                    let message = format!("`map` names {}, which is not a field", quoted(field));
                    Err(vec![setting::RULE.at(&span, message, did_you_mean(field, slot_names(spec)))])
                }
                (_, Err(problem)) => Err(vec![missing_file::problem(&name, &problem, &span, &game.folder)]),
                (_, Ok(file)) => {
                    budget.spend_on_file(&file, &span)?;
                    deck_file(&file, &options, game.language_of(&options), &[spec], Purpose::Source)
                }
            };
            budget.spend_on_rows(&read, &span)?;
            notes.extend(read.iter().filter_map(apply::left_off));
            pictures.extend(embedded_pictures(&read));
            add_file(game, &mut deck, read, &options, found);
            used.push(name);
        }
        game.decks.push(deck);
    }
    game.embedded_pictures = pictures;
    found.extend(unused_file::check(&game.folder, &used));
    Ok(())
}

fn embedded_pictures(
    read: &std::result::Result<DeckFile, Vec<Problem>>,
) -> impl Iterator<Item = (String, Arc<[u8]>)> {
    let entries =
        read.iter().flat_map(|file| &file.records).flat_map(|record| record.entries.iter().flatten());
    entries.filter_map(|entry| match &entry.form {
        Form::Picture(bytes) => Some((entry.text.clone(), Arc::clone(bytes))),
        _ => None,
    })
}

fn add_file(
    game: &Game,
    deck: &mut Deck,
    read: std::result::Result<DeckFile, Vec<Problem>>,
    options: &ReadOptions,
    found: &mut Vec<Problem>,
) {
    let (records, problems) =
        read.map_or_else(|problems| (Vec::new(), problems), |file| (file.records, file.problems));
    deck.losses.extend(problems.iter().filter(|problem| problem.is_error()).cloned());
    found.extend(problems);
    let (cards, problems) = cards_of(game, deck, records, options);
    deck.cards.extend(cards);
    found.extend(problems);
}

/// Types records as the cards that would come next in `deck`.
pub fn cards_of(
    game: &Game,
    deck: &Deck,
    mut records: Vec<Record>,
    options: &ReadOptions,
) -> (Vec<Card>, Vec<Problem>) {
    let icons = game.manifest.icon_names();
    let typer = CardTyper {
        spec: &deck.spec,
        thousands: Thousands::of(game.language_of(options)),
        icons: &icons,
        reads_formulas: !options.no_formulas,
    };
    ambiguous_number::check(&deck.spec, &mut records, typer.thousands);
    let typed = records.into_par_iter().enumerate().map(|(at, record)| {
        let (card, problems) = typer.card(record);
        let key = CardKey { deck: deck.index, card: deck.cards.len() + at };
        (card, problems.into_iter().map(|problem| problem.on(key)).collect::<Vec<_>>())
    });
    let (mut cards, problems): (Vec<Card>, Vec<Vec<Problem>>) = typed.unzip();
    formatting::remove_column_styles(&deck.spec, &mut cards);
    (cards, problems.into_iter().flatten().collect())
}

impl Game {
    pub fn language_of<'a>(&'a self, options: &'a ReadOptions) -> &'a str {
        &options.language.as_ref().unwrap_or(&self.manifest.language).0
    }

    /// Its font files, each with its place in game.toml. A pattern that matches no font stands for itself.
    pub fn font_files(&self) -> Vec<At<String>> {
        let (folder, mut files) = (self.art_folder.clone(), IndexMap::new());
        for written in &self.manifest.fonts {
            let mut names = if written.contains(['*', '?']) { folder.matching(written) } else { Vec::new() };
            names.retain(|name| has_extension(Path::new(name), &["ttf", "otf", "ttc", "otc"]));
            if names.is_empty() {
                names.push(written.value.clone());
            }
            for name in names {
                files.entry(name).or_insert_with(|| written.bytes.clone());
            }
        }
        files.into_iter().map(|(value, bytes)| At { value, bytes }).collect()
    }

    /// A deck's files in reading order, each with its options and its place in game.toml.
    /// When no pattern matches anything, the first stands for itself, to be reported as missing.
    pub fn files_of<'a>(&self, spec: &'a DeckSpec) -> Vec<(String, &'a ReadOptions, Span)> {
        let mut files = IndexMap::new();
        for source in &spec.sources {
            let options = &source.value.0;
            let mut names = self.folder.matching(&options.path);
            if options.path.contains(['*', '?']) {
                names.retain(|name| name != FILE_NAME);
            } else if names.is_empty() {
                names.push(options.path.clone());
            }
            for name in names {
                files.entry((name.clone(), &options.sheet)).or_insert((
                    name,
                    options,
                    source.span(&self.source),
                ));
            }
        }
        let unmatched = spec.sources.first().filter(|_| files.is_empty());
        let unmatched =
            unmatched.map(|source| (source.0.path.clone(), &source.value.0, source.span(&self.source)));
        files.into_values().chain(unmatched).collect()
    }
}
