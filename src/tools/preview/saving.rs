//! All that the page may write: a change to a CSV or TOML deck file, a new picture or bundle, and a copy to edit.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::Size;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choices::Choices;
use super::file_view::FileView;
use super::reply::{Answer, Refusal, Reply};
use super::snapshot::Subject;
use crate::base::error::{Error, Result};
use crate::base::files::{File, Folder, Staging};
use crate::base::source::Span;
use crate::base::text::{sha256, slug};
use crate::canvas::picture::Pictures;
use crate::check::{self, Options};
use crate::export::apps::table;
use crate::load::{Target, cards_of};
use crate::model::bundle::Bundle;
use crate::model::manifest::AnswerIs;
use crate::model::value::Value;
use crate::model::{Card, Game, Written, spelling};
use crate::rules::picture;
use crate::tools::edit::cells::{Editable, NewCell, NewRow, Patch, Splice};
use crate::tools::edit::contents::Contents;
use crate::tools::edit::{game_folder, pictures};
use crate::tools::rewrite::rewrite;

/// Where bundles of used questions are kept. No deck is looked for in `output`.
const USED_FOLDER: &str = "output/used";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Rows(Splice),
    /// Gives a row a value for a field, and the file a column for it if it has none. An `allow` joins the row's others.
    Field {
        row: usize,
        field: String,
        text: String,
    },
    /// A fix, or the undoing of a change.
    Text(Patch),
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    hash: String,
    undo: Patch,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    Picture,
    UsedQuestions,
}

#[derive(Serialize, JsonSchema)]
pub struct Added {
    /// What a cell, a flag or a request names it by.
    name: String,
}

pub fn save(subject: &Subject, choices: &Choices, source: usize, hash: &str, change: Change) -> Answer {
    let is_built_in = matches!(&subject.target, Target::Game(folder) if folder.is_built_in());
    let _lock = subject.home().lock()?;
    let before = subject.file_view(choices, source)?;
    let (File { path, bytes }, name) = (&before.cells.file, before.source.path.display());
    let refuse = |why: &str| Refusal::Impossible(format!("{name} was left as it is, since {why}"));
    let editable =
        before.editable().filter(|_| !is_built_in).ok_or_else(|| refuse("it is never rewritten"))?;
    if before.hash != hash {
        return Err(refuse("it has been changed elsewhere"));
    }
    let old = &before.cells.tables[0].source;
    let (splice, new) = match change {
        Change::Text(patch) => (None, patch.applied_to(&old.text).ok_or(Refusal::NoSuchThing)?),
        Change::Rows(splice) => editable.spliced(&splice).map(|new| (Some(splice), new))?,
        Change::Field { row, field, text } => {
            let splice = for_field(&before, &editable, row, &field, text)?;
            editable.spliced(&splice).map(|new| (Some(splice), new))?
        }
    };
    let patch = Patch::between(&old.text, &new);
    let edited = old.charset.edited(bytes, &[(patch.start..patch.end, &patch.text)]);
    let edited =
        edited.ok_or_else(|| refuse("its encoding cannot hold this; save it as “CSV UTF-8” first"))?;
    let after = FileView::new(
        subject,
        choices,
        source,
        Arc::clone(&before.source),
        File { path: path.clone(), bytes: edited.into() },
    );
    let is_sound = |after: &FileView| {
        after.editable().is_some()
            && after.cells.tables[0].source.text == new
            && splice.as_ref().is_none_or(|splice| reads_back(&before, after, splice))
    };
    let after =
        after.ok().filter(is_sound).ok_or_else(|| refuse("it would not read back with this change"))?;
    rewrite(&subject.files, path, bytes, &after.cells.file.bytes)?;
    let saved = Saved { hash: subject.keep(after).hash.clone(), undo: Patch::between(&new, &old.text) };
    Ok(Reply { written: vec![path.clone()], ..Reply::json(&saved) })
}

/// Whether it has the rows that it should. In TOML the columns may come in another order.
fn reads_back(before: &FileView, after: &FileView, splice: &Splice) -> bool {
    let Some((old, new)) = before.editable().zip(after.editable()) else { return false };
    let comparable = |texts: Vec<String>| {
        let mut texts: Vec<String> = texts.iter().map(|text| text.split_whitespace().collect()).collect();
        texts.retain(|text| !text.is_empty());
        texts.sort();
        texts
    };
    let mut wanted: Vec<_> = splice.rows.iter().map(|row| comparable(old.filled_texts(row))).collect();
    wanted.retain(|texts| !texts.is_empty());
    let rows = &after.cells.tables[0].rows;
    rows.len() + splice.remove == before.cells.tables[0].rows.len() + wanted.len()
        && rows[splice.at..].iter().zip(wanted).all(|(row, wanted)| comparable(new.texts(row)) == wanted)
}

fn for_field(view: &FileView, editable: &Editable, row: usize, field: &str, text: String) -> Answer<Splice> {
    let (slots, table) = (view.slots(), &view.cells.tables[0]);
    let slot =
        slots.named(field).ok_or_else(|| Error::new(format!("these cards have no place for a {field}")))?;
    let part = view.cells.part_at(0, row).filter(|_| row <= table.rows.len()).ok_or(Refusal::NoSuchThing)?;
    let of_row = |at: usize, cells| NewRow { from: (at < table.rows.len()).then_some(at), cells };
    let remove = usize::from(row < table.rows.len());
    if let Some(column) =
        part.of(slots.index(slot)).or_else(|| editable.keys.iter().position(|(key, _)| key == field))
    {
        let old = table.rows.get(row).and_then(|row| row.cell(column)).filter(|_| field == "allow");
        let text = old.map_or(text.clone(), |old| format!("{} | {text}", old.shown()));
        return Ok(Splice { at: row, remove, rows: vec![of_row(row, vec![NewCell { column, text }])] });
    }
    let header = part.header.filter(|header| *header < row && part.is_rightmost);
    let header = header
        .ok_or_else(|| Error::new("this needs a new column, so give the columns a row of names first"))?;
    let column =
        table.rows.iter().filter_map(|row| row.cells.last()).map(|cell| cell.column + 1).max().unwrap_or(0);
    let mut rows: Vec<NewRow> = (header..=row).map(|at| of_row(at, Vec::new())).collect();
    rows[0].cells.push(NewCell { column, text: field.to_owned() });
    rows[row - header].cells.push(NewCell { column, text });
    Ok(Splice { at: header, remove: row - header + remove, rows })
}

/// No file is ever replaced: one that is there already under that name makes it take another.
pub fn add_file(subject: &Subject, name: &str, base64: &str, purpose: Use) -> Answer {
    let bytes: Arc<[u8]> =
        BASE64_STANDARD.decode(base64).map_err(|cause| Refusal::Malformed(cause.to_string()))?.into();
    let (home, path) = (subject.home(), Path::new(name));
    let stem = slug(&path.file_stem().unwrap_or_default().to_string_lossy(), 60);
    let _lock = home.lock()?;
    let name = match purpose {
        Use::Picture => {
            let alone = [(name.to_owned(), Arc::clone(&bytes))].into();
            if let Err(error) = Pictures::new(&home, &alone, Size::new(1.0, 1.0)).get(name) {
                let problem = picture::problem(name, &error, &Span::whole_file(path), &home);
                return Err(Refusal::Impossible(format!("{}; {}", problem.message, problem.help)));
            }
            let wanted = format!(
                "pictures/{stem}.{}",
                slug(&path.extension().unwrap_or_default().to_string_lossy(), 4)
            );
            pictures::place(&wanted, &bytes, &home)
                .ok_or_else(|| Error::new("the picture's name is taken; rename it"))?
                .name
        }
        Use::UsedQuestions => {
            Bundle::parse(&File { path: path.to_owned(), bytes: bytes.to_vec().into() })?;
            format!("{USED_FOLDER}/{stem}-{}.json", &sha256(&bytes)[..6])
        }
    };
    let written = write_new(&home, Contents::from([(name.clone(), bytes.to_vec())]))?;
    Ok(Reply { written, ..Reply::json(&Added { name }) })
}

/// A built-in game as a folder, or a loose file as CSV, beside the original.
pub fn copy(subject: &Subject, choices: &Choices) -> Answer {
    let (home, options) = (subject.home(), Options { edition: None, ..choices.options(subject)? });
    let _lock = home.lock()?;
    let loaded = check::load(&subject.files, &subject.target, &options)?.map_err(|_| Refusal::NoSuchThing)?;
    let game = &loaded.game;
    // A file keeps its name where it can, since that is its cards' title.
    let free = |ending: &str| {
        let marks = [if ending.is_empty() { "-copy" } else { "" }, "-copy"].map(String::from).into_iter();
        let mut names = marks
            .chain((2..).map(|number| format!("-copy-{number}")))
            .map(|mark| format!("{}{mark}{ending}", game.id));
        names.find(|name| subject.files.kind(&home.path_of(name)).is_none()).unwrap_or_default()
    };
    let (name, files) = match &subject.target {
        Target::Game(folder) if folder.is_built_in() => {
            let (name, files) =
                (free(""), game_folder::files(&subject.files, &subject.target, &Options::default(), game)?);
            (
                name.clone(),
                files.into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)).collect(),
            )
        }
        target if target.is_one_file(&subject.files) => {
            if !game.decks[0].is_whole() {
                return Err(Error::new("a copy would lose cards; first settle how the file is read").into());
            }
            let mut files = pictures::Pictures::of_cards(game, &game.decks[0]).as_named();
            files.insert(free(".csv"), as_csv(&*subject.file_view(choices, 0)?, game)?);
            (free(".csv"), files)
        }
        _ => return Err(Refusal::NoSuchThing),
    };
    let (written, path) = (write_new(&home, files)?, home.path_of(&name));
    let path = path.strip_prefix(".").unwrap_or(&path).to_owned();
    Ok(Reply {
        written,
        opens: Some(path.clone()),
        ..Reply::json(&Added { name: path.to_string_lossy().into_owned() })
    })
}

/// Every card, and as they were typed the values that have errors.
fn as_csv(view: &FileView, game: &Game) -> Result<Vec<u8>> {
    let (deck, records) = (&game.decks[0], view.source.records(&view.cells));
    if let Some(unread) =
        records.iter().find(|record| record.garbled).and_then(|record| record.problems.first())
    {
        return Err(Error::new(format!(
            "a copy would lose the card on line {}: {}",
            unread.span.line(),
            unread.message
        )));
    }
    let mut cards = cards_of(game, deck, records.clone(), &view.source.options).0;
    let field_named = |name| deck.spec.fields.get_index_of(name);
    for (card, record) in cards.iter_mut().zip(&records) {
        for (value, entry) in card.values.iter_mut().zip(&record.entries).filter(|(value, _)| value.is_none())
        {
            let typed = entry.as_ref().filter(|entry| !entry.text.trim().is_empty());
            *value = typed
                .map(|entry| Box::new(Written::plain(Value::Text(entry.text.clone()), entry.span.clone())));
        }
    }
    // A sheet or a heading may be a round, and a copy has neither.
    let category = |card: &Card| field_named("category").and_then(|field| card.value(field).cloned());
    let is_own_round =
        |card: &Card| card.round.as_ref().is_some_and(|round| Some(&round.value) != category(card).as_ref());
    if let Some(field) = field_named("round").filter(|_| cards.iter().any(is_own_round)) {
        for card in &mut cards {
            let by_category = field_named("category").and_then(|field| card.values[field].clone());
            card.values[field] = card.values[field].take().or(card.round.clone()).or(by_category);
        }
    }
    table::csv(table::rows(game, deck, &cards.iter().collect::<Vec<_>>(), AnswerIs::Text, spelling::values))
}

/// Gives the paths that were written. A file that is there already is left as it is.
fn write_new(home: &Folder, files: Contents) -> Result<Vec<PathBuf>> {
    let (staging, mut written) = (Staging::new(home.files()), Vec::new());
    for (name, bytes) in files {
        for (end, _) in name.match_indices('/') {
            home.writable_folder(&name[..end])?;
        }
        let path = home.path_of(&name);
        if home.files().kind(&path).is_none() {
            staging.add_bytes(&path, &bytes)?;
            written.push(path);
        }
    }
    staging.commit().map(|()| written)
}
