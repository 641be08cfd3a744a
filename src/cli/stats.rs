use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::Status;
use super::inputs::{Inputs, checking};
use super::pool::PoolFlags;
use super::terminal::{self, BOLD, DIM};
use crate::base::error::Result;
use crate::base::problem::Severity;
use crate::base::text::{counted, grouped, joined, printable, shortened};
use crate::cli::ReportFormat;
use crate::tools::stats::{self, AnswerBand, Category, DeckStats, GameStats, TightCard};

const BAR_WIDTH: usize = 36;
const MOST_CATEGORIES: usize = 30;
const FULL: Style = AnsiColor::Cyan.on_default();
const THIN: Style = AnsiColor::Yellow.on_default();

/// Show the spread of answers and categories, the tightest cards, and what to write next
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deckpress stats my-game
  deckpress stats questions.csv --for close-enough
  deckpress stats questions.csv --only category=Science
  deckpress stats --format json")]
pub struct Args {
    /// How to write the figures
    #[arg(long, default_value = "human")]
    format: ReportFormat,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    pool: PoolFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut games = Vec::new();
    let mut status = Status::Done;
    let options = args.pool.added_to(args.inputs.options());
    for target in args.inputs.targets()? {
        let outcome = checking(&target, &options)?;
        let errors = outcome.report.count(Severity::Error);
        if outcome.draft.is_some() && outcome.report.cards > 0 {
            games.extend(outcome.chosen().map(|draft| stats::of(&draft, errors)));
        } else {
            terminal::problems(&outcome.report);
            terminal::error(&format!("{} has no cards that can be read", target.name()));
            status = Status::DecksHaveErrors;
        }
    }
    match args.format {
        ReportFormat::Human => {
            terminal::results(|out| games.iter().try_for_each(|game| write_game(game, out)))?
        }
        ReportFormat::Json => {
            terminal::json(|out| writeln!(out, "{:#}", serde_json::json!({ "games": games })))?
        }
    }
    Ok(status)
}

fn write_game(game: &GameStats, out: &mut dyn Write) -> io::Result<()> {
    for deck in &game.decks {
        let title = format!("{}: {}", game.title, deck.title);
        writeln!(out, "{BOLD}{}{BOLD:#}, {}\n", printable(&title), counted(deck.cards, "card"))?;
        write_deck(deck, out)?;
    }
    if game.errors > 0 {
        let errors = counted(game.errors, "error");
        writeln!(
            out,
            "{THIN}These figures leave out what could not be read: `deckpress check` finds {errors}.{THIN:#}\n"
        )?;
    }
    Ok(())
}

/// One row of a chart.
struct Bar {
    label: String,
    cards: usize,
    needs: usize,
}

impl Bar {
    fn of_answers(&AnswerBand { low, high, cards, needs }: &AnswerBand) -> Self {
        let label = if low == high {
            low.to_string()
        } else if low < 0.0 {
            format!("{low} to {high}")
        } else {
            format!("{low}–{high}")
        };
        Self { label, cards, needs }
    }

    fn of_category(category: &Category) -> Self {
        let label = printable(&shortened(&category.name, 24)).into_owned();
        Self { label, cards: category.cards, needs: category.needs }
    }
}

fn write_deck(deck: &DeckStats, out: &mut dyn Write) -> io::Result<()> {
    let answers: Vec<Bar> = deck.answers.iter().map(Bar::of_answers).collect();
    write_chart("Answers", &answers, &[], out)?;

    let categories: Vec<Bar> = deck.categories.iter().map(Bar::of_category).collect();
    let (shown, rest) = categories.split_at(categories.len().min(MOST_CATEGORIES));
    let mut remarks = Vec::new();
    if !rest.is_empty() {
        remarks.push(format!("{} smaller ones not shown", grouped(rest.len())));
    }
    if deck.uncategorised > 0 {
        remarks.push(format!("{} without a category", grouped(deck.uncategorised)));
    }
    write_chart("Categories", shown, &remarks, out)?;
    write_tightest(&deck.tightest, out)?;

    let unused = joined(deck.unused_answers.iter().map(i64::to_string));
    let mut needs = vec![
        ("Answers", thinnest(&answers)),
        ("Categories", thinnest(&categories)),
        ("Never the answer", unused),
    ];
    needs.retain(|(_, list)| !list.is_empty());
    if !needs.is_empty() {
        writeln!(out, "{BOLD}Needs more of{BOLD:#}")?;
        for (what, list) in needs {
            writeln!(out, "  {what}: {list}")?;
        }
        writeln!(out)?;
    } else if answers.len() > 1 || categories.len() > 1 {
        writeln!(out, "The deck is evenly spread.\n")?;
    }
    Ok(())
}

/// The bars that need cards, the neediest first.
fn thinnest(bars: &[Bar]) -> String {
    let mut thin: Vec<&Bar> = bars.iter().filter(|bar| bar.needs > 0).collect();
    thin.sort_by_key(|bar| std::cmp::Reverse(bar.needs));
    joined(thin.iter().map(|bar| format!("{} (+{})", bar.label, grouped(bar.needs))))
}

fn write_tightest(cards: &[TightCard], out: &mut dyn Write) -> io::Result<()> {
    let Some(tightest) = cards.first() else { return Ok(()) };
    writeln!(out, "{BOLD}Tightest fits{BOLD:#}")?;
    let fit_width = if tightest.shrunk_percent > 0 { 17 } else { 9 };
    for card in cards {
        let fit = match card.shrunk_percent {
            0 => format!("{}% full", card.filled_percent),
            _ => format!("shrunk to {} pt", card.size),
        };
        writeln!(out, "  {fit:>fit_width$}  {}", printable(&shortened(&card.text, 68 - fit_width)))?;
        writeln!(out, "  {:fit_width$}  {DIM}{}:{}{DIM:#}", "", printable(&card.file), card.line)?;
    }
    writeln!(out)
}

fn write_chart(title: &str, bars: &[Bar], remarks: &[String], out: &mut dyn Write) -> io::Result<()> {
    let Some(most) = bars.iter().map(|bar| bar.cards.max(1)).max() else { return Ok(()) };
    let label_width = bars.iter().map(|bar| bar.label.width()).max().unwrap_or(0);
    let count_width = grouped(most).len();
    writeln!(out, "{BOLD}{title}{BOLD:#}")?;
    for Bar { label, cards, needs } in bars {
        let padding = " ".repeat(label_width - label.width());
        let style = if *needs > 0 { THIN } else { FULL };
        write!(out, "  {padding}{label}  {:>count_width$}", grouped(cards))?;
        if *cards > 0 {
            // In a small deck, one card is a short bar and not the whole width.
            write!(out, " {style}{}{style:#}", "▇".repeat((cards * BAR_WIDTH).div_ceil(most.max(12))))?;
        }
        writeln!(out)?;
    }
    if !remarks.is_empty() {
        writeln!(out, "  {DIM}{}{DIM:#}", remarks.join(" and "))?;
    }
    writeln!(out)
}
