//! Adds a file's sound cards to a deck, with their pictures, and sets the other rows aside.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::contents::{Contents, write_all_or_none};
use super::pictures::{self, Pictures, Placement};
use super::rejects::{self, Reject};
use super::{Conversion, Editor, Trial, Unreadable, Verdict};
use crate::base::error::Result;
use crate::base::files::{Folder, disk};
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::text::quoted;
use crate::load::deck_file::{DeckFile, Purpose, deck_file};
use crate::load::{cards_of, check_map, left_off};
use crate::model::Card;
use crate::model::column_name::Name;
use crate::model::entry::{Entry, Form, Record};
use crate::model::manifest::{AnswerIs, ReadOptions};
use crate::model::reading::{ExtraColumn, Part};
use crate::model::slots::Slots;
use crate::model::vocabulary::Meaning;
use crate::rules::{stray_row, unknown_field};

pub struct Request<'a> {
    pub file: &'a Path,
    pub options: &'a ReadOptions,
    /// Where the rejected rows go, when that is not left to us.
    pub rejects: Option<&'a Path>,
    pub dry_run: bool,
}

/// What became of every row, or would in a dry run.
pub struct Imported {
    pub trial: Trial,
    pub warnings: Vec<Problem>,
    pub added: usize,
    pub present: usize,
    pub rejected: Vec<Reject>,
    /// Rows of titles, repeated column names or row numbers.
    pub passed_over: usize,
    /// How many picture files the game gains.
    pub pictures: usize,
    pub rejects_path: Option<PathBuf>,
    /// Names the columns that were not imported.
    pub left_off: Option<String>,
    /// How all of the file's answers point to their options. A few rejected rows may fit two readings.
    pub answer_is: Option<AnswerIs>,
}

/// The rejected rows as a table, and the pictures that must lie beside it.
struct SetAside {
    path: PathBuf,
    text: String,
    pictures: Contents,
}

/// The file's cards as it has them, and the pictures that they name.
#[derive(Default)]
struct Illustrated {
    /// One for each record, or none when the deck has no field for pictures.
    cards: Vec<Card>,
    pictures: Pictures,
}

impl Editor {
    pub fn import(&mut self, request: &Request) -> Result<std::result::Result<Imported, Unreadable>> {
        let mut file = match self.read_for_import(request)? {
            Ok(file) => file,
            Err(problems) => return Ok(Err(problems)),
        };
        let (strays, mut warnings): (Vec<_>, Vec<_>) = file.problems.drain(..).partition(is_stray);
        let mut records = std::mem::take(&mut file.records);
        refuse_pictures_without_field(&mut records);
        let rows = records.len() + strays.len();
        let illustrated = self.illustrated(&records, request);
        let placement = illustrated.pictures.place_in(&self.game.folder)?;
        let trial = self.try_with_pictures(records, &illustrated.cards, &placement, request.options)?;
        for candidate in &trial.candidates {
            if let Verdict::Sound(own) = &candidate.verdict {
                warnings.extend_from_slice(own);
            }
        }

        // All that can be refused is settled before anything is written.
        let cards = trial.sound_cards();
        let deck_bytes = (!cards.is_empty()).then(|| self.with_cards(&cards)).transpose()?;
        let kept = illustrated.cards_where(&trial, |verdict| !is_rejected(verdict));
        let kept_names = kept.flat_map(|card| pictures::named_by(&self.deck().spec, card));
        let new_pictures = pictures::new_files(kept_names.filter_map(|(_, name)| placement.get(name)));
        let rejected = rejected_rows(strays, &trial);
        let rejected_pictures =
            illustrated.pictures.of(&self.deck().spec, illustrated.cards_where(&trial, is_rejected));
        let set_aside = self.set_aside(&file, &rejected, &rejected_pictures, request)?;
        if !request.dry_run {
            set_aside.iter().try_for_each(SetAside::write)?;
            write_all_or_none(self.game.folder.path(), &new_pictures)?;
            deck_bytes.iter().try_for_each(|bytes| self.save(bytes))?;
        }

        let added = cards.len();
        Ok(Ok(Imported {
            trial,
            warnings,
            added,
            present: rows - added - rejected.len(),
            rejected,
            passed_over: rows_without_cards(&file),
            pictures: new_pictures.len(),
            rejects_path: set_aside.map(|set_aside| set_aside.path),
            left_off: left_off(&file),
            answer_is: common_answer_is(&file),
        }))
    }

    /// A stray row costs only itself. Any other error that is no one card's stops the import.
    fn read_for_import(&self, request: &Request) -> Result<std::result::Result<DeckFile, Unreadable>> {
        let Request { file: path, options, .. } = *request;
        let file = disk().open(path, limits::FILE_BYTES).map_err(|problem| problem.stops_at(path))?;
        let decks = [&self.deck().spec];
        check_map(options, &decks)?;
        Ok(match deck_file(&file, options, self.game.language_of(options), &decks, Purpose::Borrowed) {
            Ok(file) if file.problems.iter().any(|problem| problem.is_error() && !is_stray(problem)) => {
                Err(file.problems)
            }
            read => read,
        })
    }

    fn illustrated(&self, records: &[Record], request: &Request) -> Illustrated {
        let spec = &self.deck().spec;
        if spec.picture_fields().next().is_none() {
            return Illustrated::default();
        }
        let (cards, _) = cards_of(&self.game, self.deck(), records.to_vec(), request.options);
        let mut pictures = Pictures::in_folder(&Folder::around(&disk(), request.file), spec, &cards);
        pictures.add_embedded(records);
        Illustrated { cards, pictures }
    }

    /// Tries the records as if their pictures were in the game already. `cards` are those records, typed.
    fn try_with_pictures(
        &mut self,
        mut records: Vec<Record>,
        cards: &[Card],
        placement: &Placement,
        options: &ReadOptions,
    ) -> Result<Trial> {
        for picture in placement.values() {
            self.game.embedded_pictures.insert(picture.name.clone(), Arc::clone(&picture.bytes));
        }
        let mut renamings = Vec::new();
        for (at, card) in cards.iter().enumerate() {
            for (field, written) in pictures::named_by(&self.deck().spec, card) {
                if let Some(placed) = placement.get(written).filter(|placed| placed.name != written)
                    && let Some(entry) = &mut records[at].entries[field]
                {
                    *entry = entry.derived(&placed.name);
                    let change = format!("{} → {}", quoted(written), quoted(&placed.name));
                    renamings.push((at, Conversion { span: entry.span.clone(), change }));
                }
            }
        }
        let mut trial = self.try_cards(records, options)?;
        for (at, renaming) in renamings {
            trial.candidates[at].conversions.push(renaming);
        }
        Ok(trial)
    }

    fn set_aside(
        &self,
        file: &DeckFile,
        rejected: &[Reject],
        pictures: &Pictures,
        request: &Request,
    ) -> Result<Option<SetAside>> {
        if rejected.is_empty() {
            return Ok(None);
        }
        let (slots, language) = (Slots::new(&self.deck().spec), self.game.language_of(request.options));
        // What the pictures are called, and so the text, depends on the folder.
        let for_path = |path: &Path| -> Result<SetAside> {
            let placement = pictures.place_in(&Folder::around(&disk(), path))?;
            let text = rejects::text(file, rejected, &placement, &slots, request.options, language)?;
            Ok(SetAside { path: path.to_owned(), text, pictures: pictures::new_files(placement.values()) })
        };
        let likely = for_path(request.rejects.unwrap_or(request.file))?;
        let path = rejects::place(&self.game, request.file, request.rejects, &likely.text)?;
        if path.parent() == likely.path.parent() {
            return Ok(Some(SetAside { path, ..likely }));
        }
        for_path(&path).map(Some)
    }
}

impl Illustrated {
    fn cards_where<'a>(
        &'a self,
        trial: &'a Trial,
        wanted: fn(&Verdict) -> bool,
    ) -> impl Iterator<Item = &'a Card> {
        let judged = self.cards.iter().zip(&trial.candidates);
        judged.filter(move |(_, candidate)| wanted(&candidate.verdict)).map(|(card, _)| card)
    }
}

impl SetAside {
    fn write(&self) -> Result<()> {
        let mut files = self.pictures.clone();
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        files.insert(name, self.text.clone().into_bytes());
        write_all_or_none(Folder::around(&disk(), &self.path).path(), &files)
    }
}

fn is_stray(problem: &Problem) -> bool {
    problem.is(&stray_row::RULE)
}

fn is_rejected(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Rejected(_))
}

/// The stray rows, and then the cards that failed.
fn rejected_rows(mut strays: Vec<Problem>, trial: &Trial) -> Vec<Reject> {
    strays.sort_by_key(|problem| problem.span.range().start);
    let mut seen_at = FxHashMap::default();
    let mut cards = Vec::new();
    for candidate in trial.candidates.iter().rev() {
        let span = &candidate.card.span;
        let later = seen_at.entry((Arc::as_ptr(&span.source), span.range().start)).or_insert(0);
        if let Verdict::Rejected(errors) = &candidate.verdict {
            cards.push(Reject { span: span.clone(), later_at_span: *later, errors: errors.clone() });
        }
        *later += 1;
    }
    let strays = strays.into_iter().map(|problem| Reject {
        span: problem.span.clone(),
        later_at_span: 0,
        errors: vec![problem],
    });
    strays.chain(cards.into_iter().rev()).collect()
}

fn rows_without_cards(file: &DeckFile) -> usize {
    let count = |part: &Part| part.rows.len() - part.cards().count() - usize::from(part.header.is_some());
    file.reading.parts.iter().map(count).sum()
}

fn common_answer_is(file: &DeckFile) -> Option<AnswerIs> {
    let reading = |part: &Part| part.choice.as_ref()?.answer_is();
    let first = reading(file.reading.parts.first()?)?;
    file.reading.parts.iter().all(|part| reading(part) == Some(first)).then_some(first)
}

/// A row is added whole or not at all, so its picture needs a field.
fn refuse_pictures_without_field(records: &mut [Record]) {
    let is_picture = |(column, entry): &&(ExtraColumn, Entry)| {
        matches!(entry.form, Form::Picture(_)) || Name::of(&column.name).means(Meaning::Picture)
    };
    for record in records {
        if let Some((_, picture)) = record.extra.iter().find(is_picture) {
            record.problems.push(unknown_field::no_place_for(
                "picture",
                &picture.span,
                "--ignore its column",
            ));
        }
    }
}
