use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;

pub static RULE: Rule = Rule {
    name: "low-resolution",
    severity: Severity::Warning,
    group: RuleGroup::Print,
    waivable: true,
    summary: "A picture will look coarse in print",
    explanation: "At the size it is printed, the picture has fewer than 200 pixels an inch. Use a larger \
        picture or an SVG, or print it smaller.",
};

pub const LEAST_DPI: f64 = 200.0;

pub fn problem(name: &str, dpi: f64, width: u32, span: &Span) -> Problem {
    let wanted = (f64::from(width) * LEAST_DPI / dpi).ceil();
    let help = format!("use a picture at least {wanted} pixels wide, or print it smaller");
    RULE.at(span, format!("{} prints at {} dpi, under {LEAST_DPI}", quoted(name), dpi.floor()), help)
        .about_file(name)
}
