//! `play` and `playtest`: the games at a terminal, and reports on games between bots.

mod close_enough;
mod console;
mod guesswork;
mod options;
mod report;
mod seating;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use serde_json::{Value as Json, json};

use crate::base::error::Error;
use crate::base::text::json_escaped;
use crate::base::text::printable;
use crate::check::pool;
use crate::cli::ReportFormat;
use crate::cli::pool::new_seed;
use crate::model::bundle::Bundle;
use crate::model::manifest::PoolOptions;
use crate::play::close_enough::{Table, playtest::Playtest};
use crate::play::simulation::Series;
use crate::play::{self as rules, Engine};
use console::{Console, Stop};
pub use options::{PlayOptions, PlaytestOptions};
use seating::Seating;
use text::BOLD;

pub fn play(bundle: &Bundle, options: &PlayOptions) -> Result<(), Error> {
    let (mut output, colour) = match options.format {
        ReportFormat::Human => screen(io::stdout()),
        ReportFormat::Json => screen(io::stderr()),
    };
    let mut input = io::stdin().lock();
    let mut console = Console::new(&mut input, &mut output, colour);
    let result = play_at(&mut console, bundle, options)?;
    if options.format == ReportFormat::Json {
        writeln!(anstream::stdout(), "{result:#}")?;
    }
    Ok(())
}

pub fn playtest(bundle: &Bundle, options: &PlaytestOptions) -> Result<(), Error> {
    let report = playtest_report(bundle, options)?;
    Ok(writeln!(anstream::stdout(), "{report}")?)
}

/// A stream, and whether to use colour on it. A terminal gets escape codes even under `NO_COLOR`,
/// because they also clear secrets off the screen.
fn screen<Stream>(stream: Stream) -> (Box<dyn Write>, bool)
where
    Stream: anstream::stream::RawStream + anstream::stream::AsLockedWrite + 'static,
{
    let colour = AutoStream::choice(&stream) != ColorChoice::Never;
    if stream.is_terminal() {
        (Box::new(AutoStream::always(stream)), colour)
    } else {
        (Box::new(AutoStream::auto(stream)), colour)
    }
}

/// Plays one game, to its end or until the players leave, and returns how it stood.
fn play_at(console: &mut Console, bundle: &Bundle, options: &PlayOptions) -> Result<Json, Error> {
    let seed = options.choice.seed.unwrap_or_else(new_seed);
    let bundle = &pool::narrowed(bundle, &PoolOptions { seed: Some(seed), ..options.choice.clone() })?;
    let engine = Engine::load(bundle).map_err(Error::new)?;
    let rng = fastrand::Rng::with_seed(seed);
    let title = printable(&bundle.game.title);
    let banner = format!("{BOLD}{title}{BOLD:#} · seed {seed} · type q to stop");
    let (ending, result) = match &engine {
        Engine::CloseEnough(rules) => {
            let usual = 3.clamp(*rules.players.start(), *rules.players.end());
            let seating = Seating::with_bots(options, usual)?;
            let players = seating.names.len();
            let table = Table::new(rules, players, &options.handicap, options.target);
            let table = table.map_err(Error::new)?;
            let error = options.error.unwrap_or_else(|| rules.usual_error());
            console.say(banner)?;
            close_enough::play(console, &table, &seating, error, rng)
        }
        Engine::Guesswork(rules) => {
            refuse_at_guesswork(&[
                ("--bots", options.bots.is_some_and(|bots| bots > 0)),
                ("--error", options.error.is_some()),
                ("--target", options.target.is_some()),
                ("--handicap", !options.handicap.is_empty()),
            ])?;
            let seating = Seating::people_only(options, bundle)?;
            console.say(banner)?;
            guesswork::play(console, rules, &seating.names, rng)
        }
    };
    let finished = ending.is_ok();
    match ending {
        Ok(()) => {}
        Err(Stop::Failed(error)) => return Err(error.into()),
        Err(Stop::Left) => {
            console.hide_secrets()?;
            console.say(format!("\nStopped. --seed {seed} deals this game again."))?;
        }
    }
    let heading = json!({ "game": bundle.game.id, "seed": seed, "finished": finished });
    Ok(joined(heading, result))
}

fn playtest_report(bundle: &Bundle, options: &PlaytestOptions) -> Result<String, Error> {
    let series = Series { games: options.games, seed: options.seed };
    let players = options.players.map(usize::from);
    let (text, figures) = match Engine::load(bundle).map_err(Error::new)? {
        Engine::CloseEnough(rules) => {
            let error = match options.error[..] {
                [] => rules.usual_error(),
                [error] => error,
                _ => return Err(Error::new("this game takes one --error, not a list")),
            };
            let study = Playtest {
                series,
                players,
                target: options.target,
                error,
                trial_error: options.trial_error.unwrap_or(error),
                hand_sizes: options.handicap.clone(),
            };
            let found = rules::close_enough::playtest::playtest(&rules, &study);
            let found = found.map_err(Error::new)?;
            (report::close_enough(&found), json!(found))
        }
        Engine::Guesswork(rules) => {
            refuse_at_guesswork(&[
                ("--target", options.target.is_some()),
                ("--handicap", !options.handicap.is_empty()),
                ("--trial-error", options.trial_error.is_some()),
            ])?;
            // A group makes one guess whatever its size, so the count changes nothing.
            if let Some(players) = players {
                seating::check_count(bundle, players)?;
            }
            let found = rules::guesswork::playtest::playtest(&rules, series, &options.error);
            (report::guesswork(&found), json!(found))
        }
    };
    Ok(match options.format {
        ReportFormat::Human => format!("{}\n{text}", report::heading(&bundle.game.title, series)),
        ReportFormat::Json => {
            let (game, games, seed) = (&bundle.game.id, series.games, series.seed);
            let heading = json!({ "game": game, "games": games, "seed": seed, "note": report::CAUTION });
            json_escaped(&format!("{:#}", joined(heading, figures))).into_owned()
        }
    })
}

fn refuse_at_guesswork(flags: &[(&str, bool)]) -> Result<(), Error> {
    match flags.iter().find(|(_, given)| *given) {
        Some((flag, _)) => Err(Error::new(format!(
            "{flag} is for games with Close Enough's rules, and this one has Guesswork's"
        ))),
        None => Ok(()),
    }
}

/// One object with the keys of both.
fn joined(mut first: Json, mut second: Json) -> Json {
    if let Some((first, second)) = first.as_object_mut().zip(second.as_object_mut()) {
        first.append(second);
    }
    first
}
