//! Every request that the page can make, and what it gets. `just generate` makes page/protocol.d.ts of these types.

use schemars::JsonSchema;
use serde::Deserialize;

use super::choices::{Choices, Filter};
use super::downloads::{self, Download};
use super::find::{self, Sought, Spot};
use super::grid::{self, Grid};
use super::listing::{self, Games, Listing, Overview};
use super::paper::{self, Rulebook, Sheets};
use super::pictures::{self, Drawing};
use super::playing::{self, Board, Match};
use super::reply::{Answer, Refusal, Refused, Reply};
use super::saving::{self, Added, Change, Saved, Use};
use super::snapshot::Snapshot;

#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub struct Protocol {
    request: Request,
    replies: Replies,
    refused: Refused,
}

/// All that the page has chosen is in it, so the preview remembers no choices.
#[derive(Deserialize, JsonSchema)]
struct Request {
    /// One of the names that `games` gave. It is looked up, and never opened as a path.
    game: String,
    choices: Choices,
    ask: Ask,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Ask {
    Games,
    Overview,
    /// `at` are cards' keys. The page that has the first of them to be found overrules `page`.
    Cards {
        filter: Filter,
        page: usize,
        at: Vec<String>,
    },
    Sheets {
        paper: String,
        page: usize,
    },
    Rulebook,
    /// Unless it `waits` for the check, it may have no problems or cards.
    Grid {
        source: usize,
        sheet: Option<String>,
        first: usize,
        waits: bool,
    },
    Find {
        sought: Sought,
    },
    /// `hash` is that of the file that the page shows.
    Save {
        source: usize,
        hash: String,
        change: Change,
    },
    AddFile {
        name: String,
        base64: String,
        purpose: Use,
    },
    /// Makes a copy that can be edited.
    Copy,
    Play {
        played: Match,
    },
    /// Gives a PNG file.
    Picture {
        drawing: Drawing,
        is_large: bool,
    },
    /// Gives a file. `skips` lets it go without the cards that the format cannot hold.
    Download {
        what: Download,
        paper: String,
        skips: bool,
    },
}

/// By the kind of what was asked.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Replies {
    games: Games,
    overview: Overview,
    cards: Listing,
    sheets: Sheets,
    rulebook: Rulebook,
    grid: Grid,
    find: Option<Spot>,
    save: Saved,
    add_file: Added,
    copy: Added,
    play: Board,
}

/// `request` is JSON.
pub fn answer(snapshot: &Snapshot, request: &[u8]) -> Reply {
    let request = serde_json::from_slice(request).map_err(|cause| Refusal::Malformed(cause.to_string()));
    request.and_then(|request| route(snapshot, request)).unwrap_or_else(Reply::from)
}

fn route(snapshot: &Snapshot, Request { game, choices, ask }: Request) -> Answer {
    if let Ask::Games = ask {
        return Ok(Reply::json(&listing::games(snapshot)));
    }
    let subject =
        snapshot.subjects.iter().find(|subject| subject.name == game).ok_or(Refusal::NoSuchThing)?;
    let choices = &choices;
    Ok(match ask {
        Ask::Games => unreachable!("it needs no game"),
        Ask::Overview => Reply::json(&listing::overview(subject, choices)),
        Ask::Cards { filter, page, at } => {
            Reply::json(&listing::cards(&subject.status(choices), &filter, page, &at))
        }
        Ask::Sheets { paper, page } => Reply::json(&paper::sheets(subject, choices, &paper, page)),
        Ask::Rulebook => Reply::json(&paper::rulebook(&subject.status(choices))),
        Ask::Grid { source, sheet, first, waits } => {
            let status = if waits { Some(subject.status(choices)) } else { subject.last_status(choices) };
            let view = subject.file_view(choices, source)?;
            Reply::json(&grid::of(subject, &view, status.as_deref(), sheet.as_deref(), first)?)
        }
        Ask::Find { sought } => Reply::json(&find::find(subject, choices, &sought)?),
        Ask::Save { source, hash, change } => saving::save(subject, choices, source, &hash, change)?,
        Ask::AddFile { name, base64, purpose } => saving::add_file(subject, &name, &base64, purpose)?,
        Ask::Copy => saving::copy(subject, choices)?,
        Ask::Play { played } => Reply::json(&playing::board(&subject.status(choices), &played)?),
        Ask::Picture { drawing, is_large } => pictures::png(subject, choices, &drawing, is_large)?,
        Ask::Download { what, paper, skips } => downloads::file(subject, choices, what, &paper, skips)?,
    })
}
