use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "unread-picture",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A picture in a workbook or document is left out",
    explanation: "Each row of an XLSX or ODS sheet can have one PNG, JPEG, WebP or SVG picture, stored in the \
        workbook. A floating picture belongs to the row that holds most of it, so a second picture \
        has often slipped from the row above or below. Pictures in XLS files are not read.",
};

#[derive(Clone, Copy)]
pub enum Cause {
    Second,
    Unprintable,
    OldFormat,
    OfAnswer,
}

pub fn problem(span: &Span, cause: Cause) -> Problem {
    let (message, help) = match cause {
        Cause::Second => (
            "this row has a second picture, which is left out",
            "move it wholly into its own row, or delete it",
        ),
        Cause::Unprintable => (
            "the picture here is only linked to, or is of a kind that cannot be printed",
            "insert it again from a PNG or JPEG file, without a link",
        ),
        Cause::OfAnswer => (
            "the picture under this is part of an answer, and only a front can have one",
            "move it up to the question, or delete it",
        ),
        Cause::OldFormat => (
            "this sheet has pictures, which are not read from an XLS file",
            "save the workbook as XLSX or ODS",
        ),
    };
    RULE.at(span, message, help).waived_if("the cards can do without")
}

pub fn in_text(span: &Span) -> Problem {
    RULE.at(
        span,
        "this picture is where a text belongs, and is not printed",
        "move it to a column named `picture`",
    )
}

pub fn in_note(span: &Span) -> Problem {
    let help = "put the cards in a table, with each picture's file in a column named `picture`";
    RULE.at(span, "this note shows a picture, which the export does not hold", help)
        .waived_if("the cards can do without")
}

pub fn beside_no_card(span: &Span) -> Problem {
    RULE.at(
        span,
        "it is not clear which card this picture belongs to",
        "put it straight under its question, or delete it",
    )
}
