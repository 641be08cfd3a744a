use crate::base::problem::{Offer, Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::model::entry::Record;
use crate::model::manifest::DeckSpec;
use crate::model::reading::Oddity;
use crate::model::table::{Row, Table};

pub static RULE: Rule = Rule {
    name: "stray-row",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A row or a line is on no card",
    explanation: "Each row must be a card, the column names, a title, a heading or a footer. One that reads like a \
        card but stands above the names would be lost; sorting a whole sheet does this. Move the names to the top, \
        or start a title with `#`. A row such as `Round 2, 2 points each` would be printed as a card: `--headings` \
        says that totals, rows like that one, and rows with a single cell are no cards.",
};

/// `names` is the table's header, if it has one.
pub fn unread(table: &Table, row: &Row, names: Option<&Row>) -> Problem {
    let span = table.row_span(row);
    let problem = match names.filter(|names| names.number > row.number) {
        Some(names) => {
            let message = "this reads like a card, but it is above the column names, so it is not read";
            RULE.at(&span, message, "move the column names to the top")
                .related_to(&table.row_span(names), "the column names")
        }
        None => {
            RULE.at(&span, "part of this row is on no card", "move it into the table's columns, or delete it")
        }
    };
    problem.waived_if("it is no card")
}

pub fn unread_line(span: &Span) -> Problem {
    let help = "write it as the other cards are written\nif it is a heading, start it with `#`; if it is more of the line above, indent it";
    RULE.at(span, "this line is on no card", help).waived_if("it is no card")
}

pub fn two_cards(span: &Span) -> Problem {
    let help = "write the first one's options and answer as the other cards have theirs";
    RULE.at(span, "these lines would be one question, but they read like two cards", help)
        .waived_if("they are one question")
}

pub fn heading_or_question(span: &Span) -> Problem {
    RULE.at(
        span,
        "this line may be a heading, or the start of the question under it",
        "if it is a heading, start it with `#`",
    )
    .waived_if("it is part of the question")
}

pub fn question_or_option(span: &Span) -> Problem {
    let help = "end the question with `?` or `.`, then leave one empty line, and none among the options";
    RULE.at(span, "it is unclear where this question ends and its options start", help)
        .waived_if("every line under the first is an option")
}

pub fn out_of_step(span: &Span) -> Problem {
    let help = "look here and just above for a line too many or too few; start a heading with `#`";
    RULE.at(span, "from here on, the cards seem to start at the wrong lines", help)
        .waived_if("they are right")
}

pub fn under_hidden_name(span: &Span) -> Problem {
    let help = "show that row, or write the category in a row that is not hidden";
    RULE.at(span, "a hidden row above this card seems to name its category", help)
        .waived_if("the card belongs with those above")
}

pub fn beside_board(span: &Span) -> Problem {
    let help = "if it is no card, delete it; if it has a category of its own, move it to another sheet";
    RULE.at(span, "this stands apart from the rest of the board", help)
        .waived_if("it is a card like the others")
}

pub fn possible_title(span: &Span) -> Problem {
    let help = "if it is a title, add: --header\nif it is a card, move it in among the others";
    RULE.at(span, "this line stands apart, so it may be a title or a card", help)
        .settled_by(vec![Offer::only(["--header"])])
        .binding()
}

pub fn title_or_pair(span: &Span) -> Problem {
    RULE.at(span, "this may be the deck's title or a card", "if it is a title, delete it")
        .waived_if("it is a card")
}

pub fn possible_heading(table: &Table, row: &Row) -> Problem {
    let message = "this row has only one cell, so it may be a heading or an unfinished card";
    RULE.at(&table.row_span(row), message, "fill in the rest of each such card").binding()
}

/// Where the row could not be a card anyway, this is all that is said of it.
pub fn mark_odd(record: &mut Record, oddity: Oddity, spec: &DeckSpec) {
    let message = match oddity {
        Oddity::Heading => "this row is unlike the cards, so it may be a heading or a total",
        Oddity::Title => "this row is unlike the cards under it, so it may be a title or the columns' names",
        Oddity::SectionName => "this starts a part of the list, so it may be that part's name",
        Oddity::Comment => "this is not written as the cards are, so it may be a comment or a heading",
        Oddity::Continuation => {
            "this row shares its question with the row above, so it may be more of that card"
        }
        Oddity::Remark => "this row is unlike the cards, so it may be a remark",
    };
    let (help, has_flag) = match oddity {
        Oddity::Remark => ("if it is no card, delete it", false),
        Oddity::Continuation => ("put each card in one row; one cell may have several lines", false),
        _ => ("if it is no card, add: --headings", true),
    };
    let problem = RULE.at(&record.span, message, help);
    let mut offers = Vec::from_iter(has_flag.then(|| Offer::new("it is no card", ["--headings"])));
    let answer = spec.answer_field().map(|answer| &record.entries[answer]);
    if answer.is_some_and(|answer| answer.as_ref().is_none_or(|own| own.text.trim().is_empty())) {
        record.problems.clear();
        return record.spoil(problem.settled_by(offers));
    }
    offers.extend(has_flag.then(|| Offer::new("it is a card", ["--allow", RULE.name])));
    record.problems.push(problem.waived_if("it is a card").settled_by(offers));
}
