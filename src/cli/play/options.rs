//! The flags of `play` and `playtest`.

use clap::{Args, value_parser};

use crate::cli::ReportFormat;
use crate::model::manifest::PoolOptions;

#[derive(Debug, Args)]
pub struct PlayOptions {
    /// How many play, bots included [default: you and two bots, or two people at Guesswork]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    pub players: Option<u8>,
    /// The people's names, clockwise, such as Ada,Ben
    #[arg(long, value_delimiter = ',')]
    pub names: Vec<String>,
    /// Close Enough: how many players are bots [default: all but you, or all who are not named]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=100))]
    pub bots: Option<u8>,
    /// Close Enough: how far off a bot's idea of an answer usually is [default: a tenth of the
    /// cards' range]
    #[arg(long, value_name = "SD", value_parser = parse_error)]
    pub error: Option<f64>,
    /// Close Enough: the points that win [default: from the game's rules]
    #[arg(long, value_name = "POINTS", value_parser = value_parser!(u16).range(1..))]
    pub target: Option<u16>,
    /// Close Enough: a seat's own hand size, such as 1=3 (repeatable)
    #[arg(long, value_name = "SEAT=CARDS", value_delimiter = ',', value_parser = parse_handicap)]
    pub handicap: Vec<(usize, usize)>,
    #[command(flatten)]
    pub choice: PoolOptions,
    /// With json, the game is played on standard error and its result printed as JSON
    #[arg(long, value_enum, default_value_t = ReportFormat::Human)]
    pub(super) format: ReportFormat,
}

#[derive(Debug, Args)]
pub struct PlaytestOptions {
    /// Playtest one size of table [default: every size, and four players closely]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    pub players: Option<u8>,
    /// How many games to play for each figure
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub games: u32,
    /// The same seed gives the same report
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// How far off a bot usually is; Guesswork takes a list [default: a tenth of the cards'
    /// range, or six skills at Guesswork]
    #[arg(long, value_name = "SD", value_delimiter = ',', value_parser = parse_error)]
    pub error: Vec<f64>,
    /// Close Enough: the points that win [default: from the game's rules]
    #[arg(long, value_name = "POINTS", value_parser = value_parser!(u16).range(1..))]
    pub target: Option<u16>,
    /// Close Enough: the hand sizes to try on one bot [default: all that the rules allow]
    #[arg(long, value_name = "CARDS", value_delimiter = ',')]
    pub handicap: Vec<usize>,
    /// Close Enough: that one bot's error, to find the handicap that evens out its skill
    #[arg(long, value_name = "SD", value_parser = parse_error)]
    pub trial_error: Option<f64>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t = ReportFormat::Human)]
    pub(super) format: ReportFormat,
}

fn parse_error(text: &str) -> Result<f64, &'static str> {
    let error = text.parse().ok();
    error.filter(|error| (0.0..=1e12).contains(error)).ok_or("give a number that is 0 or more, such as 2.5")
}

/// People count seats from 1, and the engine from 0.
fn parse_handicap(text: &str) -> Result<(usize, usize), &'static str> {
    let parse = |(seat, cards): (&str, &str)| {
        let seat = seat.parse::<usize>().ok()?.checked_sub(1)?;
        Some((seat, cards.parse().ok()?))
    };
    text.split_once('=').and_then(parse).ok_or("give a seat, counted from 1, and its hand size, such as 1=3")
}
