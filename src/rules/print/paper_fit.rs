use crate::base::geometry::in_mm;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "paper-fit",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: true,
    summary: "The cards or their box do not fit the paper",
    explanation: "Nothing is shrunk to fit a sheet, so each deck must fit every paper in `[print]` (A4 and Letter \
        by default), within its margins and, in the `fold` layout, on one side of the fold. So must the box, if the \
        game has a `[box]`. Name a larger paper or another layout there. Nor may a card's \
        text be under 4 pt, or the box's thumb notch cut into text.",
};

/// In points. Smaller type fills in on a home printer.
pub const SMALLEST_TEXT: f64 = 4.0;

pub fn small_text(deck: &str, scale: f64, size: f64, span: &Span) -> Problem {
    let cause = if scale < 1.0 { format!("scaled to {:.0}%, ", scale * 100.0) } else { String::new() };
    let message = format!("{cause}the `{deck}` cards have text of {size:.1} pt");
    RULE.at(
        span,
        message,
        "print them larger, or raise the smallest `size` and `min_size` in their templates",
    )
    .waived_if("it can still be read")
}

pub fn text_in_notch(radius: f64, span: &Span) -> Problem {
    let help = format!("keep text {} mm from the middle of the front's top edge", in_mm(radius).ceil());
    RULE.at(span, "the thumb notch cuts into text on the front of the box", help)
        .waived_if("it can still be read")
}
