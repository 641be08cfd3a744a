use std::io::{self, Write};

use super::Status;
use super::terminal::{self, BOLD, DIM};
use crate::base::error::Result;
use crate::base::problem::{Rule, RuleGroup};
use crate::rules;

/// Say what a rule is for and how to fix it, or list the rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  deckpress explain\n  deckpress explain ragged-row")]
pub struct Args {
    /// The rule's name, as messages show it in brackets
    rule: Option<String>,
    /// Print the reference page for all rules
    #[arg(long, conflicts_with = "rule")]
    markdown: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let rule = args.rule.as_deref().map(rules::named).transpose();
    let rule = rule?;
    terminal::results(|out| match rule {
        Some(rule) => write_rule(rule, out),
        None if args.markdown => reference_page(out),
        None => write_list(out),
    })?;
    Ok(Status::Done)
}

fn write_rule(rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}: {}\n", rule.name, rule.summary)?;
    writeln!(out, "{}", wrapped(rule.explanation))?;
    write!(out, "{}", wrapped(&level(rule)))
}

fn write_list(out: &mut dyn Write) -> io::Result<()> {
    for Rule { name, severity, summary, .. } in rules::ALL {
        writeln!(out, "{BOLD}{name:20}{BOLD:#} {DIM}{:8}{DIM:#}{summary}", severity.name())?;
    }
    Ok(())
}

fn level(rule: &Rule) -> String {
    let waiving = if rule.waivable { "It can be waived." } else { "It cannot be waived." };
    let export = if rule.group == RuleGroup::Print { " It does not hold back a JSON export." } else { "" };
    format!("Level: {}. {waiving}{export}", rule.severity.name())
}

fn wrapped(text: &str) -> String {
    let (mut out, mut column) = (String::new(), 0);
    for word in text.split(' ') {
        let length = word.chars().count();
        if column > 0 {
            out.push(if column + length >= 80 { '\n' } else { ' ' });
        }
        column = if out.ends_with('\n') { length } else { column + length + 1 };
        out.push_str(word);
    }
    out + "\n"
}

fn reference_page(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# Rules\n\n<!-- Made by `just generate` from src/rules. -->\n")?;
    writeln!(
        out,
        "`deckpress explain RULE` shows the same text. [Deck files](decks.md#levels-and-waivers) says how to waive a rule.\n"
    )?;
    writeln!(out, "| Rule | Level | Reported when |\n|---|---|---|")?;
    for Rule { name, severity, summary, .. } in rules::ALL {
        writeln!(out, "| [`{name}`](#{name}) | {} | {summary} |", severity.name())?;
    }
    rules::ALL.iter().try_for_each(|rule| {
        write!(out, "\n## {}\n\n{}\n{}\n", rule.name, wrapped(rule.explanation), level(rule))
    })
}
