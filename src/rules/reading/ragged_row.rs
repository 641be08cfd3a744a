use super::split_value;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;
use crate::model::reading::Part;
use crate::model::table::{Origin, Row, Table};

pub static RULE: Rule = Rule {
    name: "ragged-row",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: false,
    summary: "A row has more cells than its table has columns",
    explanation: "A value beyond the last column is usually the rest of a number or a sentence with an unquoted \
        comma: `21,196` would otherwise read as a believable 21. Put the whole value in quotes. If the value \
        belongs there, give its column a name. With `--lines`, a card that has too few lines is reported too.",
};

pub fn check(table: &Table, row: &Row, part: &Part, splits: &split_value::Check) -> Option<Problem> {
    let width = Some(part.columns.end).filter(|_| part.is_rightmost)?;
    let beyond = row.cells.iter().find(|cell| cell.column >= width)?;
    let span = table.span(row, beyond.column);
    if let Some((whole, _)) = splits.split(row) {
        let message = format!("the separator in {} splits it across two columns", quoted(whole));
        return Some(RULE.at(&span, message, split_value::quoting(whole)));
    }
    let help = match table.origin {
        Origin::Lines | Origin::Pairs => {
            let help = "give each card the same number of lines, with an empty line after it";
            return Some(RULE.at(&span, "this card has more parts than the others", help));
        }
        Origin::Delimited(b'\t') | Origin::Sheet | Origin::Keyed(_) => {
            "move it into a named column, or give its column a name".to_owned()
        }
        Origin::Delimited(_) if width == 1 => {
            "put the whole line in quotes, or read each line as one card with --delimiter tab".to_owned()
        }
        Origin::Delimited(mark) => format!(
            "if a value holds a `{}`, put it in quotes; if this is a new column, name it",
            char::from(mark)
        ),
    };
    Some(RULE.at(&span, format!("{} lies beyond the last named column", quoted(&beyond.text)), help))
}

/// `count` is what `--lines` says.
pub fn too_few_lines(table: &Table, row: &Row, count: usize) -> Option<Problem> {
    (table.origin == Origin::Lines && row.width < count).then(|| {
        let message = format!("this card has only {} of its {count} lines", row.width);
        let help = "look here and above for a line too many or too few; start a title or a heading with `# `";
        RULE.at(&table.row_span(row), message, help)
    })
}

/// `span` is the first row of a card, in a table that has a row for each option.
pub fn among_option_rows(span: &Span) -> Problem {
    let help = "give each option only its text and its mark, and mark each right one in the same way";
    RULE.at(span, "the rows of this question's options are not like those of the others", help)
}
