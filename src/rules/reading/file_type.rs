use std::path::Path;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "file-type",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "A file is in a format that is not read",
    explanation: "Whatever its name says, the file is something else: GIFT, a PDF, an old Word document or a picture, say. \
        Deck files are tables (CSV, TSV, XLSX, XLS, ODS), TOML, JSON, YAML, Word (DOCX), Markdown or plain text. The message \
        says how to get from one to the other.",
};

/// Text that holds cards, but not in a way that is read.
#[derive(Debug, Clone, Copy)]
pub enum Foreign {
    Gift,
    Markup,
    Code,
    Bundle,
}

/// `what` completes "this file is …".
pub fn problem(path: &Path, what: &str) -> Problem {
    let help = "copy the cards into a spreadsheet and save it as CSV, XLSX or ODS, or into a Word or text file \
                with `Q:` before each question and `A:` before each answer";
    RULE.at(&Span::whole_file(path), format!("this file is {what}"), help)
}

pub fn foreign_text(path: &Path, format: Foreign) -> Problem {
    let (what, help) = match format {
        Foreign::Gift => (
            "in Moodle's GIFT format, which is not read",
            "export the questions from Moodle in the Aiken format, or put them in a spreadsheet",
        ),
        Foreign::Markup => {
            ("XML or HTML, which is not read", "put its cards in a spreadsheet, or convert it to JSON")
        }
        Foreign::Code => ("a program's source", "save its list of cards as JSON or CSV, and use that file"),
        Foreign::Bundle => (
            "a bundle that deckpress made",
            "give the game's folder or the deck file that it was made from; `play` and `diff` do take a bundle",
        ),
    };
    RULE.at(&Span::whole_file(path), format!("this file is {what}"), help)
}

/// For a file of a folder whose other files hold another kind of card.
pub fn other_kind(start: &Span, own: &str, others: &str) -> Problem {
    let help = "give it the same column names as the others, or move it out of the folder";
    RULE.at(start, format!("this file reads as {own}, and the rest of its folder as {others}"), help)
}
