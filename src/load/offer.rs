//! Tries the flags that would settle a file, and offers them only if they then explain every cell.

use clap::Parser;

use super::card::CardTyper;
use super::deck_file::{Attempt, DeckFile, Request};
use super::guess::is_most;
use crate::base::files::File;
use crate::base::problem::{Offer, Problem};
use crate::base::text::{joined, quoted, shell_word};
use crate::model::entry::Record;
use crate::model::manifest::ReadOptions;
use crate::model::parse::number::Thousands;
use crate::model::reading::Part;
use crate::rules::{ambiguous_answer, html_leftover, markup, unread_sheet};

/// One answer can uncover another question, as when the sheets are chosen and their columns are not.
const MOST_TRIES: usize = 4;
/// How many cards the flags are tried on.
const TRIED_CARDS: usize = 200;

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Flags {
    #[command(flatten)]
    options: ReadOptions,
}

/// Ways out that a problem's own help names, and that an offer makes needless to say again.
const WAYS_OUT: [&str; 4] = ["add --ignore", "--sheet all", "--map prompt=1", "--lines"];

/// Adds the offers that work, and the first card that each gives, to what the attempt asks.
pub fn add_to(attempt: &mut Attempt, file: &File, request: &Request) {
    let is_only_question = attempt.offers.iter().filter(|offer| !offer.fits_anything).count() == 1;
    let working = attempt
        .offers
        .iter()
        .flat_map(|offer| tried(offer.clone(), is_only_question, attempt, file, request));
    let (offers, mut lines): (Vec<Offer>, Vec<String>) = working.unzip();
    // That the likelier readings fail does not make the last one right.
    if matches!(&offers[..], [only] if only.fits_anything) {
        return;
    }
    // Among several, what tells them apart says more than a whole card of each.
    if offers.len() > 1 {
        lines =
            offers.iter().map(|offer| format!("if {}, add: {}", offer.label, spelt(&offer.args))).collect();
    }
    let unexplained = attempt.file.problems.iter_mut().find(|problem| problem.is_error());
    if let Some(question) = attempt.doubt.as_mut().or(unexplained).filter(|_| !offers.is_empty()) {
        let offered = lines.join("\nor ");
        let is_offered = |line: &str| {
            WAYS_OUT.iter().any(|way| offered.contains(way.trim_start_matches("add ")) && line.contains(way))
        };
        let others: Vec<&str> = question.help.lines().filter(|line| !is_offered(line)).collect();
        question.help = format!("{offered}\nif not, {}", others.join("\n"));
        question.offers = offers;
    }
}

/// Where some flags lead.
enum Outcome {
    /// They give cards, or a question of another kind. This line of help says which.
    Settled(String),
    /// They need these too.
    Needs(Vec<String>),
    Choice(Vec<Offer>),
    Fails,
}

/// Gives the offer with any more flags that it turns out to need, and a line of help. Gives nothing if it does not work.
/// Where it leads to a choice and `may_fork`, the two questions are asked as one, so it gives an offer for each answer.
fn tried(
    mut offer: Offer,
    may_fork: bool,
    first: &Attempt,
    file: &File,
    request: &Request,
) -> Vec<(Offer, String)> {
    for _ in 0..MOST_TRIES {
        match outcome(&offer.args, first, file, request) {
            Outcome::Settled(help) => return vec![(offer, help)],
            Outcome::Needs(more) => offer.args = with_flags(&offer.args, more),
            Outcome::Choice(answers) if may_fork => {
                let after_first =
                    |answer: Offer| Offer { args: with_flags(&offer.args, answer.args), ..answer };
                let answers = answers.into_iter().map(after_first);
                return answers.flat_map(|answer| tried(answer, false, first, file, request)).collect();
            }
            Outcome::Choice(_) => {
                let help = format!("add {}, and then say what the columns hold", spelt(&offer.args));
                return vec![(offer, help)];
            }
            Outcome::Fails => break,
        }
    }
    Vec::new()
}

/// `first` is the attempt without these flags.
fn outcome(args: &[String], first: &Attempt, file: &File, request: &Request) -> Outcome {
    let Ok(flags) = Flags::try_parse_from(args) else { return Outcome::Fails };
    let options = flags.options.or(request.options);
    let request = Request { options: &options, ..*request };
    let next = Attempt::of(file, &request).ok().filter(|next| keeps_the_guess(&first.file, &next.file));
    let Some(mut next) = next else { return Outcome::Fails };
    let line = spelt(args);
    if next.offers.len() > 1 {
        return Outcome::Choice(next.offers);
    }
    if let Some(doubt) = next.doubt.as_ref().filter(|doubt| doubt.is(&ambiguous_answer::RULE)) {
        return Outcome::Settled(format!("add {line}, and say what the answers are: {}", doubt.help));
    }
    if let Some(only) = next.offers.pop() {
        return Outcome::Needs(only.args);
    }
    // Which sheets to read may be left as the next question.
    let is_next_question = |problem: &Problem| first.doubt.is_some() && problem.is(&unread_sheet::RULE);
    let has_error = next.file.problems.iter().any(|problem| problem.is_error() && !is_next_question(problem));
    if next.doubt.is_some() || has_error {
        return Outcome::Fails;
    }
    let asked_sheet = asked_sheet(first, &next.file);
    let sample = Sample::of(next.file, asked_sheet, &request);
    if sample.has_html && !options.html {
        return Outcome::Needs(vec!["--html".to_owned()]);
    }
    let Some(card) = sample.first_card else { return Outcome::Fails };
    let leaves_sheets = args.array_windows().any(|[flag, name]| flag == "--sheet" && name != "all");
    let other_sheets = if leaves_sheets { ", and the other sheets hold no cards" } else { "" };
    let there = if asked_sheet.is_some() { " there" } else { "" };
    Outcome::Settled(format!("if the first card{there} has the {card}{other_sheets}, add: {line}"))
}

fn spelt(args: &[String]) -> String {
    args.iter().map(|arg| shell_word(arg)).collect::<Vec<_>>().join(" ")
}

/// The unread sheet that the question is about, if the flags give it cards. Those are what the writer must judge.
fn asked_sheet<'a>(first: &'a Attempt, flagged: &DeckFile) -> Option<&'a str> {
    let question = first.doubt.iter().chain(&first.file.problems).find(|problem| problem.is_error())?;
    let sheet = question.span.source.sheet.as_deref().filter(|_| question.is(&unread_sheet::RULE))?;
    flagged.records.iter().any(|record| is_on(record, sheet)).then_some(sheet)
}

fn is_on(record: &Record, sheet: &str) -> bool {
    record.span.source.sheet.as_deref() == Some(sheet)
}

/// A field's new `--map` takes the place of its earlier one.
fn with_flags(earlier: &[String], more: Vec<String>) -> Vec<String> {
    let mut args = earlier.to_vec();
    let field = |arg: &String| Some(arg.split_once('=')?.0.to_owned());
    for new in more.iter().filter_map(field) {
        if let Some(at) =
            args.array_windows().position(|[flag, old]| flag == "--map" && field(old).as_ref() == Some(&new))
        {
            args.drain(at..at + 2);
        }
    }
    args.extend(more);
    args
}

/// Flags are for the whole file, so those that suit one of its tables may misread another.
fn keeps_the_guess(guessed: &DeckFile, flagged: &DeckFile) -> bool {
    let place = |part: &Part| (part.table, part.columns.start, part.rows.first().map(|(row, _)| *row));
    let is_kept =
        |(before, after): (&Vec<usize>, &Vec<usize>)| before.iter().all(|column| after.contains(column));
    guessed.reading.kind != flagged.reading.kind
        || guessed.reading.parts.len() == 1
        || guessed.reading.parts.iter().all(|before| {
            let mut same = flagged.reading.parts.iter().filter(|after| place(after) == place(before));
            same.all(|after| {
                after.header == before.header && before.of_slots.iter().zip(&after.of_slots).all(is_kept)
            })
        })
}

/// What the first cards of a file are like.
struct Sample {
    /// Its values in words. `None` unless most of the cards are sound.
    first_card: Option<String>,
    has_html: bool,
}

impl Sample {
    fn of(mut file: DeckFile, sheet: Option<&str>, request: &Request) -> Self {
        file.records.retain(|record| sheet.is_none_or(|sheet| is_on(record, sheet)));
        let spec = request.candidates[file.reading.kind].spec;
        let typer =
            CardTyper { spec, thousands: Thousands::of(request.language), icons: &[], reads_formulas: false };
        let typed: Vec<_> =
            file.records.into_iter().take(TRIED_CARDS).map(|record| typer.card(record)).collect();
        let has_html =
            typed.iter().flat_map(|(_, problems)| problems).any(|problem| problem.is(&html_leftover::RULE));
        // A game's icons are not known here.
        let is_harmless = |problem: &Problem| !problem.is_error() || problem.is(&markup::RULE);
        let sound: Vec<_> = typed.iter().filter(|(_, problems)| problems.iter().all(is_harmless)).collect();
        let first = sound.first().filter(|_| is_most(sound.len(), typed.len()));
        let first_card =
            first.map(|(card, _)| {
                let names = spec.fields.keys().enumerate();
                joined(names.filter_map(|(at, name)| {
                    Some(format!("{name} {}", quoted(&card.value(at)?.to_string())))
                }))
            });
        Self { first_card, has_html }
    }
}
