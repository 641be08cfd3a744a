use crate::base::problem::{Problem, Rule, Severity, Stage};
use crate::base::source::Span;
use crate::base::text::{listed, quoted};
use crate::model::column_name::Name;
use crate::model::table::Table;
use crate::model::vocabulary::{self, Meaning, is_term};

pub static RULE: Rule = Rule {
    name: "unread-sheet",
    severity: Severity::Error,
    stage: Stage::Reading,
    waivable: true,
    summary: "A sheet or a list in a file was not read",
    explanation: "Sheets with the same columns are all read, and each one's name is its cards' category. One with \
        other columns may hold cards too, so say which to read: `--sheet NAME` for each, or `--sheet all`. In \
        game.toml a source takes `sheet` too. In JSON and TOML, the same goes for a list that is unlike the cards.",
};

pub fn sheets(unread: &[&Table]) -> Option<Problem> {
    let names = listed(unread.iter().map(|table| table.name()));
    let noun = if unread.len() == 1 { "sheet" } else { "sheets" };
    let help = if unread.iter().any(|table| is_key(table)) {
        "if that is the key to other sheets, start its rows with their questions' numbers, in the same order\nif not, name each sheet to read with --sheet NAME"
    } else {
        "name each sheet to read with --sheet NAME\nor read them all with --sheet all"
    };
    Some(RULE.at(
        &unread.first()?.start(),
        format!("the {noun} {names} may hold cards too, and would not be read"),
        help,
    ))
}

/// By its own name, or by those of its columns, which speak of answers and of no questions.
pub fn is_key(sheet: &Table) -> bool {
    let meanings: Vec<Meaning> = sheet
        .rows
        .iter()
        .take(1)
        .flat_map(|row| &row.cells)
        .filter_map(|cell| Name::of(&cell.text).meaning)
        .collect();
    let is_answer = |meaning: &Meaning| matches!(meaning, Meaning::Answer | Meaning::Right);
    let has_only_answers = meanings.iter().any(is_answer)
        && meanings.len() == sheet.rows[0].cells.len()
        && meanings.iter().all(|own| is_answer(own) || *own == Meaning::Number);
    has_only_answers || Name::of(sheet.name()).meaning.as_ref().is_some_and(is_answer)
}

/// By its name, such as `Scores` or `How to play`.
pub fn is_about_the_game(sheet: &Table) -> bool {
    let words = vocabulary::words(sheet.name());
    is_term("rules", &words.join(" ")) || words.iter().any(|word| is_term("other-sheet", word))
}

pub fn list(key: &str, span: &Span) -> Problem {
    let message = format!("the list {} is unlike the file's cards, and would not be read", quoted(key));
    RULE.at(span, message, "move its cards to a file of their own").waived_if("it holds no cards")
}
