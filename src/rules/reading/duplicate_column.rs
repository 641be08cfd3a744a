use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::model::table::{Row, Table};

pub static RULE: Rule = Rule {
    name: "duplicate-column",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "Two columns mean the same field",
    explanation: "Nothing says which is right, so neither is read. Remove or rename one, or choose with `--map \
        FIELD=NUMBER`. A field's exact name always beats another name for it.",
};

pub fn problem(table: &Table, header: &Row, field: &str, [first, second]: [usize; 2]) -> Problem {
    let help = format!(
        "remove or rename one, or choose with --map {field}={} or --map {field}={}",
        first + 1,
        second + 1
    );
    let problem = RULE.at(&table.span(header, second), format!("two columns could be `{field}`"), help);
    problem.related_to(&table.span(header, first), "the other one")
}

pub fn key(field: &str, second: &Span, first: &Span) -> Problem {
    RULE.at(second, format!("this card gives `{field}` twice"), "remove one")
        .related_to(first, "first given here")
}
