use std::io::{self, Write};

use anstyle::Style;
use rustc_hash::FxHashSet;

use super::Status;
use super::inputs::{Inputs, checking, noted};
use super::terminal::{self, GREEN, RED};
use crate::base::error::{Error, Result};
use crate::base::files::disk;
use crate::base::problem::Report;
use crate::base::text::{counted, grouped, printable, shortened};
use crate::check::{Options, Outcome};
use crate::cli::report::{concise, github, human, json, sarif};
use crate::load::Target;
use crate::rules;
use crate::tools::diff;
use crate::tools::fix::{Fixes, MadeFix, RefusedFix};
use crate::tools::watch::Watch;

/// Report every problem in the decks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deckpress check
  deckpress check my-questions.csv --for close-enough
  deckpress check decks/guesswork --fix
  deckpress check questions --since main
  deckpress check --watch --format concise
  deckpress check --format github --deny-warnings")]
pub struct Args {
    /// How to write the problems
    #[arg(long, default_value = "human")]
    format: Format,
    /// Fail on warnings too, though never on advice
    #[arg(long)]
    deny_warnings: bool,
    /// Make the safe fixes in CSV and TOML deck files, and show them
    #[arg(long)]
    fix: bool,
    /// Report, and fail on, only the problems that this git commit, branch or tag did not have
    #[arg(long, value_name = "REV", conflicts_with = "fix")]
    since: Option<String>,
    /// Check again whenever a file is saved, until Ctrl-C
    #[arg(long, conflicts_with = "fix")]
    watch: bool,
    /// Pass over single files that are not part of a game, as a pre-commit hook must
    #[arg(long, conflicts_with = "borrowed")]
    games_only: bool,
    /// List the cards whose `as_of` is earlier than this year
    #[arg(long, value_name = "YEAR")]
    review_before: Option<u32>,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    /// One line for each problem, for editors
    Concise,
    Json,
    /// Annotations for a pull request, and the full list in the step summary
    Github,
    Sarif,
}

pub fn run(args: &Args) -> Result<Status> {
    let options =
        Options { review_before: args.review_before, reviews_editions: true, ..args.inputs.options() };
    let mut targets = args.targets()?;
    note_files_checked_apart(&targets);
    if !args.watch {
        return check_all(args, &targets, &options, |_| {});
    }
    let mut watch = Watch::default();
    loop {
        watch.start(&targets, &options);
        // An editor's task waits for these two lines.
        terminal::note("Checking…");
        if let Err(error) = check_all(args, &targets, &options, |outcome| watch.follow(outcome)) {
            // A file that is being saved may be missing for a moment.
            terminal::error(&error.to_string());
        }
        terminal::note("Watching for changes. Press Ctrl-C to stop.");
        targets = watch.wait(targets, &options, || args.targets());
    }
}

impl Args {
    fn targets(&self) -> Result<Vec<Target>> {
        let mut targets = self.inputs.targets()?;
        targets.retain(|target| !(self.games_only && target.is_one_file(&disk())));
        Ok(targets)
    }
}

/// `check questions/*` looks as if it compared the files with each other.
fn note_files_checked_apart(targets: &[Target]) {
    let files: Vec<&Target> = targets.iter().filter(|target| target.is_one_file(&disk())).collect();
    if files.len() > 1 && files.iter().all(|file| file.path().parent() == files[0].path().parent()) {
        terminal::note(
            "note: each file is a deck of its own. To find repeats between them, name their folder.",
        );
    }
}

fn check_all(
    args: &Args,
    targets: &[Target],
    options: &Options,
    mut each: impl FnMut(&Outcome),
) -> Result<Status> {
    let mut report = Report { old: args.since.as_ref().map(|_| 0), ..Report::default() };
    let mut used = FxHashSet::default();
    for target in targets {
        let outcome = match &args.since {
            Some(revision) => noted(target, || diff::check_since(revision, target, options))?,
            None if args.fix => fixed(target, options, args.format)?,
            None => checking(target, options)?,
        };
        each(&outcome);
        used.extend(outcome.used_allows);
        report.add(outcome.report);
    }
    let failed = report.fails(args.deny_warnings);
    match args.format {
        Format::Human => {
            terminal::results(|out| write_human(&report, if failed { RED } else { GREEN }, out))?
        }
        Format::Json => terminal::json(|mut out| json::write(&report, &mut out))?,
        Format::Concise => {
            terminal::data(|mut out| concise::write(&report, &mut out))?;
            [report.summary()].into_iter().chain(report.old_summary()).for_each(|line| terminal::note(&line));
        }
        Format::Sarif => {
            terminal::json(|mut out| sarif::write(&report, rules::ALL, &mut out))?;
            if report.problems.len() > sarif::MOST_RESULTS {
                let (most, all) = (grouped(sarif::MOST_RESULTS), grouped(report.problems.len()));
                terminal::note(&format!(
                    "note: this holds the {most} most serious of {all} problems, as GitHub takes no more."
                ));
            }
        }
        Format::Github => {
            terminal::data(|mut out| github::write(&report, &mut out))?;
            append_step_summary(&github::step_summary(&report))?;
        }
    }
    args.inputs.note_idle_allows(&used);
    Ok(if failed { Status::DecksHaveErrors } else { Status::Done })
}

fn write_human(report: &Report, style: Style, mut out: &mut dyn Write) -> io::Result<()> {
    human::write(report, &mut out)?;
    writeln!(out, "{style}{}{style:#}", report.summary())?;
    report.old_summary().iter().try_for_each(|line| writeln!(out, "{line}"))?;
    if let Some(first) = report.problems.iter().min_by_key(|problem| problem.severity) {
        writeln!(out, "To learn more about a rule: deckpress explain {}", first.rule.name)?;
    }
    Ok(())
}

fn append_step_summary(markdown: &str) -> Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let file = std::fs::OpenOptions::new().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(markdown.as_bytes())).map_err(Error::io("write", path.as_ref()))
}

/// Makes the fixes and lists them, even when a file stops the rest, and gives what is left.
fn fixed(target: &Target, options: &Options, format: Format) -> Result<Outcome> {
    let spinner = terminal::progress(&format!("Checking {}", target.name()), None);
    let mut fixes = Fixes::default();
    let outcome = fixes.make_all(target, options);
    drop(spinner);
    for RefusedFix { span, reason } in &fixes.refused {
        terminal::note(&format!("Not fixed, {}:{}: {reason}", span.source.name(), span.line()));
    }
    let mut lines: Vec<String> = fixes.made.iter().map(described).collect();
    if !lines.is_empty() {
        lines.push(format!("Fixed {} in {}.", counted(lines.len(), "problem"), target.name()));
    }
    if format == Format::Human {
        terminal::results(|out| lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line))))?;
    } else {
        lines.iter().for_each(|line| terminal::note(line));
    }
    outcome
}

fn described(MadeFix { span, rule, replacement }: &MadeFix) -> String {
    let (before, after) = (shortened(span.text(), 100), shortened(replacement, 100));
    format!("Fixed {}:{} [{rule}]: {before} → {after}", span.source.name(), span.line())
}
