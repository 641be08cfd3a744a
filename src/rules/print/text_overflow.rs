use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;

pub static RULE: Rule = Rule {
    name: "text-overflow",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: true,
    summary: "Text does not fit its box",
    explanation: "Text is wrapped, hyphenated and shrunk until it fits, but never below its style's `min_size` \
        (8 pt by default), and it is never cut off. Shorten it, or give it more room in the \
        template.",
};

/// `share` is about how much of the text fits; `None` when one word is too wide.
pub fn problem(what: &str, characters: usize, share: Option<f64>, min_size: f64, span: &Span) -> Problem {
    let help = match share {
        Some(share) => {
            let fitting = (characters as f64 * share) as usize;
            format!(
                "shorten it from {characters} characters to about {fitting}\nor print larger cards, with `render --size tarot`"
            )
        }
        None => "one word is wider than the box; break it with a space or a hyphen".to_owned(),
    };
    RULE.at(span, format!("{what} does not fit on the card, even at {min_size} pt"), help)
}

/// For a question that takes more than its share of a card of `size`.
pub fn in_group(what: &str, size: usize, shorter: Option<(usize, usize)>, span: &Span) -> Problem {
    let shorten = match shorter {
        Some((characters, fitting)) => format!("shorten it from {characters} characters to about {fitting}"),
        None => "shorten it".to_owned(),
    };
    let help = format!("{shorten}, or put fewer on each card");
    RULE.at(span, format!("{what} is too long for a card of {size}"), help)
}

/// For a value that would fill more than a page of a quiz.
pub fn on_page(what: &str, span: &Span) -> Problem {
    RULE.at(span, format!("{what} does not fit on its page"), "shorten it, or its longest word")
}

/// For a row of a stack that would not fit however short it were.
pub fn crowded_out(what: &str, span: &Span) -> Problem {
    RULE.at(span, format!("the card has no room left for {what}"), "shorten the other texts on its side")
}

pub fn box_too_small(span: &Span) -> Problem {
    let help = "give it a larger `box`, fewer words of its own, or a lower `min_size`";
    RULE.at(span, "this has no room for a card's text, even one short word", help)
}
