//! The command line: one file for each command. All printing happens here.

mod add;
mod build;
mod calibrate;
mod check;
mod diff;
mod explain;
mod export;
mod ids;
mod import;
mod inputs;
mod new;
mod play;
mod pool;
mod printing;
mod render;
pub(crate) mod report;
mod schema;
mod serve;
mod stats;
mod terminal;
mod translate;
mod tuck_box;
mod writing;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::error::{Error, Result};
use inputs::OneGame;

const EXAMPLES: &str = "Examples:
  deckpress build questions.csv     Make cards from any spreadsheet
  deckpress new my-game             Start a game of your own
  deckpress check                   Find every problem in this project's games
  deckpress serve my-game           See the cards as you write them

Exit status: 0 done, 1 the decks have errors, 2 the command could not run.";

/// Checks question and prompt decks, renders print-and-play PDFs and exports JSON bundles
#[derive(Parser)]
#[command(name = "deckpress", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Build(build::Args),
    Render(render::Args),
    Export(export::Args),
    Box(tuck_box::Args),
    Diff(diff::Args),
    New(new::Args),
    Add(add::Args),
    Import(import::Args),
    Ids(ids::Args),
    Translate(translate::Args),
    Stats(stats::Args),
    Serve(serve::Args),
    /// Try a game in the terminal
    #[command(
        after_help = "Examples:\n  deckpress play close-enough --players 3 --bots 2\n  deckpress play decks/guesswork --names Ann,Bo"
    )]
    Play {
        #[command(flatten)]
        game: OneGame,
        #[command(flatten)]
        options: play::PlayOptions,
    },
    /// Let bots play a game thousands of times, and report how it plays
    #[command(
        after_help = "Examples:\n  deckpress playtest close-enough --players 4\n  deckpress playtest guesswork --seed 7 --format json"
    )]
    Playtest {
        #[command(flatten)]
        game: OneGame,
        #[command(flatten)]
        options: play::PlaytestOptions,
    },
    Calibrate(calibrate::Args),
    Explain(explain::Args),
    Schema(schema::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  deckpress completions bash > ~/.local/share/bash-completion/completions/deckpress"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command that could run came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    DecksHaveErrors = 1,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ReportFormat {
    Human,
    Json,
}

/// Runs deckpress as the command line does. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let arguments = add::with_field_flags_as_sets(arguments.into_iter().map(Into::into).collect());
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(usage) => {
            let _ = usage.print();
            return ExitCode::from(usage.exit_code() as u8);
        }
    };
    match with_large_stacks(|| dispatch(command)) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(&error.to_string());
            ExitCode::from(2)
        }
    }
}

/// Deeply nested templates and pictures need more stack than a thread has by default.
fn with_large_stacks(command: impl FnOnce() -> Result<Status> + Send) -> Result<Status> {
    const STACK_BYTES: usize = 8 << 20;
    let workers = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    workers.map_err(|cause| Error::new(format!("cannot start a thread: {cause}")))?.install(command)
}

fn dispatch(command: Command) -> Result<Status> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Build(args) => build::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Box(args) => tuck_box::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::New(args) => new::run(&args),
        Command::Add(args) => add::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Ids(args) => ids::run(&args),
        Command::Translate(args) => translate::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Play { game, options } => game.with_bundle(|bundle| play::play(bundle, &options)),
        Command::Playtest { game, options } => game.with_bundle(|bundle| play::playtest(bundle, &options)),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "deckpress", &mut script);
            std::io::stdout().write_all(&script)?;
            Ok(Status::Done)
        }
    }
}
