use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::column_letters;
use crate::base::text::{joined, listed, nearest, quoted};
use crate::model::column_name::Name;
use crate::model::reading::Part;
use crate::model::slots::Slots;
use crate::model::table::{Row, Table};
use crate::model::vocabulary::Meaning;

pub static RULE: Rule = Rule {
    name: "unknown-column",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A column that may be part of the cards is not on them",
    explanation: "It has no name, a misspelt one, or one such as `Answer 2` that speaks of a card's own parts. \
        In a loose file, so may sentences under a name that is not known. \
        Give it to a field with `--map`, leave it unread with `--ignore`, or put it in the bundle with `--extra`. \
        A column whose name starts with `_` or `#` is never read.",
};

/// The field without a column that `name` is a slip for.
pub fn meant_field<'a>(name: &str, part: &Part, slots: &Slots<'a>) -> Option<&'a str> {
    let unfilled = slots.all().filter(|slot| part.of(slots.index(*slot)).is_none());
    // Too many words are one letter away from a short name, as `vote` is from `note`.
    let long_names = unfilled.map(|slot| slots.name(slot)).filter(|name| name.len() > 4);
    nearest(name, long_names).filter(|_| Name::of(name).meaning.is_none())
}

/// `cells` are the columns, each with the first row that has a value in it.
pub fn problem(table: &Table, part: &Part, cells: &[(usize, &Row)], slots: &Slots) -> Option<Problem> {
    let (&(first, row), &(last, _)) = (cells.first()?, cells.last()?);
    let header = part.header.map(|at| &table.rows[at]);
    let name_of = |column: usize| part.name_of(table, column).map(str::trim);
    let names = joined(cells.iter().map(|(column, _)| match name_of(*column) {
        Some(name) => quoted(name),
        None if table.origin.is_grid() => column_letters(*column),
        None => (column + 1).to_string(),
    }));
    let noun = if table.origin.is_keyed() { "key" } else { "column" };
    let mut message = match cells.len() {
        1 => format!("{noun} {names} would not be on the cards"),
        _ => format!("{noun}s {names} would not be on the cards"),
    };

    let name = name_of(first).unwrap_or_default();
    let numbers: Vec<String> = cells.iter().map(|(column, _)| (column + 1).to_string()).collect();
    let is_run = cells.len() > 1 && last - first + 1 == cells.len();
    let all = if is_run { format!("{}-{}", first + 1, last + 1) } else { numbers.join(",") };
    let are_answers = Name::of(name).means(Meaning::Answer) && slots.named("accept").is_some();
    if let Some(meant) = meant_field(name, part, slots) {
        message += &format!("; did you mean `{meant}`?");
    }
    let to_print = if are_answers {
        format!(
            "for wrong answers to choose from, add --map options={all}; for other right ones, --map accept={all}"
        )
    } else {
        let fields = listed(slots.spec.fields.keys());
        let (it, columns) = if is_run { ("them", all.clone()) } else { ("it", (first + 1).to_string()) };
        format!("name {it} after a field, or add --map FIELD={columns}; the fields are {fields}")
    };
    let span = table.span(header.filter(|header| header.cell(first).is_some()).unwrap_or(row), first);
    Some(RULE.at(&span, message, format!("{to_print}\nto do without, add --ignore {all}")))
}
