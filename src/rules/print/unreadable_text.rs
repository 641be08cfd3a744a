use crate::base::limits;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;

pub static RULE: Rule = Rule {
    name: "unreadable-text",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: true,
    summary: "Text is printed where it cannot be read",
    explanation: "The finished card is searched for letters that are nearly the colour of what is behind them, \
        lie under a later shape or on other text, or fall outside a round card; and the sheet for backs that \
        `back_offset` moves off the paper. A shadow of the same words, and a faint watermark of 30 pt or more, \
        pass. The colours of a photograph or an intricate drawing are not known, so look at text on those yourself.",
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    Faint,
    Covered,
    OnOtherText,
    OffTheCard,
    /// The face has too many parts.
    NotSearched,
}

pub fn problem(words: &str, cause: Cause, span: &Span) -> Problem {
    let (what, help) = match cause {
        Cause::NotSearched => {
            let message = format!(
                "this face has more than {} parts, so it was not searched for unreadable text",
                limits::SEARCHED_PIECES
            );
            return RULE.at(span, message, "look at a printed card yourself").softened();
        }
        Cause::Faint => {
            ("is nearly the colour of what is behind it", "change its `color`, or the `fill` behind it")
        }
        Cause::Covered => (
            "is hidden by a later element",
            "elements are drawn in order: put this one last, or move one of them",
        ),
        Cause::OnOtherText => {
            ("is printed on top of other text", "move one of the boxes, or make the texts rows of a stack")
        }
        Cause::OffTheCard => {
            ("runs off the round card", "move its box towards the middle; `render --proof` shows the cut")
        }
    };
    RULE.at(span, format!("{} {what}", quoted(words)), help).waived_if("it can still be read")
}

pub fn off_the_paper(paper: &str, span: &Span) -> Problem {
    let help =
        "measure the offset again with `deckpress calibrate`, or leave room for it with a wider `margin`";
    RULE.at(span, format!("the back offset moves text off the edge of the {paper} paper"), help)
        .waived_if("the backs can do without it")
}
