use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::{listed, quoted};
use crate::model::column_name::Name;
use crate::model::parse::truth;
use crate::model::table::Table;
use crate::model::vocabulary::{self, Meaning, is_term};

pub static RULE: Rule = Rule {
    name: "unread-sheet",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A sheet or a list in a file was not read",
    explanation: "Sheets with the same columns are all read, and each one's name is its cards' category. One with \
        other columns may hold cards too, so say which to read: `--sheet NAME` for each, or `--sheet all`. A \
        sheet of answers is joined to the questions that have its numbers. In \
        game.toml a source takes `sheet` too. In JSON and TOML, the same goes for a list that is unlike the cards.",
};

pub fn sheets(unread: &[&Table]) -> Option<Problem> {
    if let Some(sheet) = unread.iter().find(|sheet| is_key(sheet)) {
        return Some(key(sheet));
    }
    let names = listed(unread.iter().map(|table| table.name()));
    let noun = if unread.len() == 1 { "sheet" } else { "sheets" };
    Some(RULE.at(
        &unread.first()?.start(),
        format!("the {noun} {names} may hold cards too, and would not be read"),
        "name each sheet to read with --sheet NAME\nor read them all with --sheet all",
    ))
}

pub fn key(sheet: &Table) -> Problem {
    let message =
        format!("the sheet {} seems to hold answers, but its rows fit no questions", quoted(sheet.name()));
    let help = "give it the columns `No` and `Answer`, with the questions' numbers in the same order\n\
        use each number once on a sheet, and where sheets share numbers, put each one's name above its answers\n\
        if it is no key, name each sheet to read with --sheet NAME";
    RULE.at(&sheet.start(), message, help)
}

/// By its own name, or by those of its columns, which speak of answers and of no questions.
pub fn is_key(sheet: &Table) -> bool {
    // A title may stand above the names.
    let names = sheet.rows.iter().take(2).find(|row| row.cells.len() > 1).or(sheet.rows.first());
    let names = names.map_or(&[][..], |row| &row.cells);
    let counts_rows = |name: &str| Name::of(name).means(Meaning::Number);
    let has_only_answers = names.iter().any(|name| names_key(&name.text))
        && names.iter().all(|name| names_key(&name.text) || counts_rows(&name.text));
    let has_key_in_name = vocabulary::mentions("key", sheet.name());
    has_only_answers || has_key_in_name || names_key(sheet.name())
}

/// As `Answers` and `Correct letter` do. `Capitals` and `Responses` may be cards of their own.
pub fn names_key(text: &str) -> bool {
    let name = Name::of(text);
    let says_right = name.is_plain && name.ordinal.is_none() && name.means(Meaning::Right);
    (says_right && truth::pair_of(text).is_none()) || is_term("key", &vocabulary::words(text).join(" "))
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
