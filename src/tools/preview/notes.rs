//! Problems as the page shows them: with buttons in the place of flags.

use schemars::JsonSchema;
use serde::Serialize;

use crate::base::problem::{Problem, Rule, Severity};
use crate::base::source::Span;
use crate::base::text::capitalised;
use crate::rules::{ambiguous_answer, duplicate_column, missing_column, unknown_column, unread_sheet};

/// The rules that choosing sheets and columns can settle.
static ABOUT_COLUMNS: [&Rule; 5] = [
    &missing_column::RULE,
    &ambiguous_answer::RULE,
    &duplicate_column::RULE,
    &unread_sheet::RULE,
    &unknown_column::RULE,
];

/// What the page says for the words of the command line, in order.
const PHRASES: [(&str, &str); 17] = [
    ("add --encoding macintosh", "read it that way"),
    ("or add --html to read the texts", "or read the texts"),
    ("--answer-is text", "the option itself"),
    ("--answer-is letter", "a letter"),
    ("--answer-is number", "a number from 1"),
    ("--answer-is index", "a number from 0"),
    ("add the one that is right", "choose the one that is right"),
    ("with --language", "under Look"),
    ("this --layout", "this layout"),
    ("with --paper ", "with the paper "),
    ("--layout ", "the layout "),
    ("a larger --paper", "a larger paper"),
    ("a --stock", "pre-cut sheets"),
    ("--per-card needs", "a shared card needs"),
    ("--except leaves no card", "no card is left"),
    ("--except: ", ""),
    ("--logo: ", "the logo cannot be used: "),
];

#[derive(Serialize, JsonSchema)]
pub struct Note {
    rule: &'static str,
    severity: Severity,
    message: String,
    help: Vec<String>,
    /// Its own, and then any other that it is about.
    places: Vec<String>,
    sheet: Option<String>,
    /// Ways to read a loose file that would settle it.
    offers: Vec<Offer>,
    is_about_columns: bool,
    is_waivable: bool,
}

#[derive(Serialize, JsonSchema)]
struct Offer {
    label: String,
    flags: Vec<String>,
}

impl Note {
    /// A game's own files are read as its game.toml says, so only a loose one gets offers.
    pub fn of(problem: &Problem, is_loose: bool) -> Self {
        let is_about_columns = is_loose && ABOUT_COLUMNS.iter().any(|rule| problem.is(rule));
        // Among several choices, each button says all that its line does.
        let is_on_button = |line: &str| {
            is_loose
                && problem.offers.len() > 1
                && problem.offers.iter().any(|offer| line.contains(&offer.label))
        };
        let lines = problem.help.lines().filter(|line| !is_on_button(line));
        let mut help: Vec<String> = lines.map(in_pages_words).filter(|line| !line.is_empty()).collect();
        // Its own help is all about flags.
        if is_loose && problem.is(&unread_sheet::RULE) && problem.span.source.sheet.is_some() {
            help = vec!["say which sheets hold cards".to_owned()];
        }
        if help.is_empty() && is_about_columns {
            help.push("choose what each column holds, at the top of the column".to_owned());
        }
        let related = problem.related.iter().map(|(span, message)| format!("{message}: {}", place(span)));
        let buttons = problem.offers.iter();
        let mut offers: Vec<Offer> = buttons
            .map(|offer| Offer {
                label: capitalised(&offer.label.replace('`', "")),
                flags: with_values(&offer.args),
            })
            .collect();
        offers.retain(|_| is_loose);
        Self {
            rule: problem.rule.name,
            severity: problem.severity,
            message: in_pages_words(&problem.message),
            help,
            places: [place(&problem.span)].into_iter().chain(related).collect(),
            sheet: problem.span.source.sheet.clone(),
            offers,
            is_about_columns,
            is_waivable: problem.rule.waivable
                && !problem.binding
                && (!problem.is_error() || problem.help.contains("--allow")),
        }
    }
}

fn place(span: &Span) -> String {
    let sheet = span.source.sheet.as_ref().map(|sheet| format!(" · sheet {sheet}"));
    let cell = span.cell.map(|cell| format!(" · cell {cell}"));
    format!("{}:{}{}{}", span.source.name(), span.line(), sheet.unwrap_or_default(), cell.unwrap_or_default())
}

/// `--map=answer=2` from `--map` and `answer=2`.
fn with_values(args: &[String]) -> Vec<String> {
    let mut flags: Vec<String> = Vec::new();
    for word in args {
        match flags.last_mut().filter(|_| !word.starts_with("--")) {
            Some(flag) => *flag += &format!("={word}"),
            None => flags.push(word.clone()),
        }
    }
    flags
}

/// One line with no flag in it. A clause that is only about flags goes, since a control stands for it.
pub fn in_pages_words(line: &str) -> String {
    let mut line = line.to_owned();
    if !masked(&line).contains("--") {
        return line;
    }
    for (start, instead) in [(", add: --", ", read it that way"), (", add --allow ", ", allow it")] {
        if let Some(at) = masked(&line).find(start) {
            line.replace_range(at.., instead);
        }
    }
    for (phrase, instead) in PHRASES {
        while let Some(at) = masked(&line).find(phrase) {
            line.replace_range(at..at + phrase.len(), instead);
        }
    }
    let (mask, mut start, mut kept) = (masked(&line), 0, Vec::new());
    for clause in mask.split("; ") {
        let before_flag = |flag: usize| clause[..flag].rfind(" or ").unwrap_or(0);
        let length = clause.find("--").map_or(clause.len(), before_flag);
        kept.extend(Some(line[start..start + length].trim_end_matches(',')).filter(|own| !own.is_empty()));
        start += clause.len() + 2;
    }
    kept.join("; ")
}

/// As long as the line, with the writer's own words between backticks blotted out.
fn masked(line: &str) -> String {
    let is_command =
        |code: &str| ["deckpress ", "render --", "check --"].iter().any(|start| code.starts_with(start));
    let mask = |(at, part): (usize, &str)| {
        if at % 2 == 0 || is_command(part) { part.to_owned() } else { "x".repeat(part.len()) }
    };
    line.split('`').enumerate().map(mask).collect::<Vec<_>>().join("`")
}
