//! Makes a game around a deck file or a folder of them, from the built-in settings or from those of the game that it is `--for`.

use std::path::Path;

use rayon::prelude::*;

use super::budget::ReadingBudget;
use super::deck_file::{DeckFile, Purpose, deck_file};
use super::{Loaded, Unreadable, add_file, apply, deck_folder, embedded_pictures};
use crate::base::error::{Error, Result};
use crate::base::files::{File, FileError, FileSystem, Folder, built_in};
use crate::base::limits;
use crate::base::problem::{Offer, Problem, Rule};
use crate::base::source::Span;
use crate::base::text::{drives_terminal, listed};
use crate::model::categories::Categories;
use crate::model::column_name::Name;
use crate::model::manifest::{At, ColumnRef, DeckSpec, Level, ReadOptions};
use crate::model::value::FieldType;
use crate::model::vocabulary::Meaning;
use crate::model::{Deck, Game, ids};
use crate::rules::{
    answer_spread, card_count, file_type, game_rules, missing_file, missing_language, missing_value,
    too_large, unprinted_field,
};

/// The kinds of loose deck, described as a game's decks are.
pub const KINDS_FILE: &str = "kinds.toml";

/// A loose file is at most a part of a game, so it is not held to these.
static ABOUT_WHOLE_GAMES: [&Rule; 5] = [
    &answer_spread::RULE,
    &card_count::RULE,
    &game_rules::RULE,
    &missing_value::RULE,
    &unprinted_field::RULE,
];

type Read = std::result::Result<DeckFile, Unreadable>;

pub fn add_deck(
    files: &FileSystem,
    Loaded { game, problems, notes }: &mut Loaded,
    path: &Path,
    borrows: Option<&(Folder, Option<String>)>,
    options: &ReadOptions,
) -> Result<()> {
    keep_only_the_design(game);
    let folder = deck_folder::at(files, path);
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().replace(drives_terminal, "_");
    let name = folder.as_ref().map_or_else(stem, Folder::name);
    game.id = if name.trim_matches('.').is_empty() { "deck".to_owned() } else { name };
    let (candidates, purpose): (Vec<&DeckSpec>, _) = match borrows {
        Some((_, deck)) => {
            (vec![game.manifest.deck_with_fields(deck.as_deref()).map_err(Error::new)?], Purpose::Borrowed)
        }
        None => {
            game.manifest.title.value = ids::title_of(&game.id);
            let around = || Folder::whole(files.clone(), path.parent().unwrap_or(path).to_owned());
            game.picture_folder = folder.clone().unwrap_or_else(around);
            game.manifest.language = options.language.clone().unwrap_or_default();
            (game.manifest.decks.iter().map(|deck| &deck.value).collect(), Purpose::Loose)
        }
    };
    let reader = Reader { options, language: game.language_of(options), candidates: &candidates, purpose };
    let reads = match &folder {
        Some(folder) => reader.folder(folder, notes),
        None => vec![reader.file(files, path)?],
    };
    let kind = commonest_kind(&reads, candidates.len());
    let mut deck = Deck { index: 0, spec: candidates[kind].clone(), cards: Vec::new(), losses: Vec::new() };
    for mut read in reads {
        if let Some(other) = read.as_ref().ok().filter(|file| file.reading.kind != kind) {
            let start = other.last_part().0.start();
            read = Err(vec![file_type::other_kind(&start, &candidates[other.reading.kind].id, deck.id())]);
        }
        if let Ok(file) = &mut read {
            if borrows.is_none() && options.language.is_none() {
                file.problems.extend(missing_language::check(&deck.spec, &file.records));
            }
            notes.extend(apply::summary(file, &deck.spec).filter(|_| borrows.is_none()));
            notes.extend(apply::left_off(file));
        }
        game.embedded_pictures.extend(embedded_pictures(&read));
        add_file(game, &mut deck, read, options, problems);
    }
    if borrows.is_none() && has_piles(&deck) {
        deck.spec.secret = false;
        deck.spec.back.iter_mut().for_each(|back| back.value = "pile-back".to_owned());
    }
    if borrows.is_some() {
        let own = folder.unwrap_or_else(|| Folder::around(files, path));
        game.picture_folder = game.picture_folder.with_overrides(&own, deck.picture_names().collect());
    }
    game.decks.push(deck);
    Ok(())
}

/// Truths and dares are drawn from two piles, so their backs must tell them apart.
fn has_piles(deck: &Deck) -> bool {
    let names = Categories::of_deck(deck).names;
    deck.spec.secret && names.len() > 1 && names.iter().all(|name| Name::of(name).means(Meaning::Prompt))
}

/// The kind of deck that most cards were read as.
fn commonest_kind(reads: &[Read], kinds: usize) -> usize {
    let cards = |kind: &usize| -> usize {
        reads.iter().flatten().filter(|file| file.reading.kind == *kind).map(|file| file.records.len()).sum()
    };
    (0..kinds).rev().max_by_key(cards).unwrap_or(0)
}

struct Reader<'a> {
    options: &'a ReadOptions,
    language: &'a str,
    candidates: &'a [&'a DeckSpec],
    purpose: Purpose,
}

impl Reader<'_> {
    fn file(&self, files: &FileSystem, path: &Path) -> Result<Read> {
        match files.open(path, limits::FILE_BYTES) {
            Ok(file) => Ok(deck_file(&file, self.options, self.language, self.candidates, self.purpose)),
            Err(error @ FileError::TooLarge(_)) => {
                Ok(Err(vec![too_large::file(&Span::whole_file(path), &error.to_string())]))
            }
            Err(error) => Err(error.stops_at(path)),
        }
    }

    fn folder(&self, folder: &Folder, notes: &mut Vec<String>) -> Vec<Read> {
        let deck_folder::Contents { decks, others } = deck_folder::contents(folder);
        if !others.is_empty() {
            notes.push(format!("Not read in {}: {}.", folder.path().display(), listed(&others)));
        }
        let (budget, whole) = (ReadingBudget::new(), Span::whole_file(folder.path()));
        let read = |name: &String| -> std::result::Result<Read, Problem> {
            let file = match folder.read(name, limits::FILE_BYTES) {
                Ok(file) => file,
                Err(error) => {
                    let span = Span::whole_file(folder.path_of(name));
                    return Ok(Err(vec![missing_file::problem(name, &error, &span, folder)]));
                }
            };
            budget.spend_on_file(&file, &whole)?;
            let read = self.file_of_folder(folder, name, &file);
            budget.spend_on_rows(&read, &whole)?;
            Ok(read)
        };
        let all: std::result::Result<Vec<Read>, Problem> = decks.par_iter().map(read).collect();
        let mut reads = all.unwrap_or_else(|too_large| vec![Err(vec![too_large])]);
        withdraw_offers_that_differ(&mut reads);
        reads
    }

    fn file_of_folder(&self, folder: &Folder, name: &str, file: &File) -> Read {
        let options = deck_folder::options_for(name, self.options, self.candidates[0]);
        let mut read = deck_file(file, &options, self.language, self.candidates, self.purpose)?;
        // A picture is named from the file's own folder, or else from the deck's.
        let Some((inside, _)) = name.rsplit_once('/') else { return Ok(read) };
        let fields = self.candidates[read.reading.kind].fields.values();
        for (field, _) in fields.enumerate().filter(|(_, field)| field.kind == FieldType::Image) {
            for entry in read.records.iter_mut().filter_map(|record| record.entries[field].as_mut()) {
                let beside = format!("{inside}/{}", entry.text.trim());
                if !entry.text.trim().is_empty()
                    && matches!(folder.read(&beside, 0), Err(FileError::TooLarge(_)))
                {
                    *entry = entry.derived(beside);
                }
            }
        }
        Ok(read)
    }
}

/// Flags are for every file of a folder, so those that suit one could give wrong cards in another.
fn withdraw_offers_that_differ(reads: &mut [Read]) {
    fn problems(read: &mut Read) -> &mut Vec<Problem> {
        match read {
            Ok(file) => &mut file.problems,
            Err(problems) => problems,
        }
    }
    let offered =
        |read: &mut Read| problems(read).iter().flat_map(|problem| problem.offers.clone()).collect();
    let offers: Vec<Vec<Offer>> = reads.iter_mut().map(offered).collect();
    if offers.iter().all(|offer| *offer == offers[0]) {
        return;
    }
    let is_harmless = |offer: &Offer| {
        offer.args.chunks(2).all(|pair| pair[0] == "--ignore" && !ColumnRef(pair[1].clone()).is_by_number())
    };
    for problem in
        reads.iter_mut().flat_map(problems).filter(|problem| !problem.offers.iter().all(is_harmless))
    {
        problem.offers.clear();
        problem.help = "name this file's columns in its first row, as `question` and `answer`, since a flag would change how the folder's other files are read\nto see how it would be read, check the file by itself".to_owned();
    }
}

/// Leaves the game its fields, templates and art, and takes away all that is about its own cards.
fn keep_only_the_design(game: &mut Game) {
    game.loose = true;
    game.folder = built_in::templates();
    for rule in ABOUT_WHOLE_GAMES {
        game.manifest.lint.insert(rule.name.to_owned(), At { value: Level::Allow, bytes: 0..0 });
    }
    for deck in &mut game.manifest.decks {
        (deck.value.only, deck.value.sample) = Default::default();
    }
    if let Some(tuck_box) = &mut game.manifest.tuck_box {
        tuck_box.value.decks.clear();
    }
}
