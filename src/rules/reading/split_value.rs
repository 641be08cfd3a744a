use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::{asks, quoted, shortened};
use crate::model::reading::Part;
use crate::model::slots::{Slot, Slots};
use crate::model::table::{Origin, Row, Table, TableCell, commonest};
use crate::model::value::FieldType;

pub static RULE: Rule = Rule {
    name: "split-value",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A separator too many or too few has moved a row's values",
    explanation: "In a comma-separated file, `21,196` and `July 20, 1969` are two cells each unless they are in \
        quotes. The answer would be a believable 21, and the rest would slip into the next column. Put the \
        whole value in quotes. If they really are two values, put the second in quotes. A row that lacks a \
        separator is reported too, when its question shows that.",
};

/// How many rows are looked at to learn what is usual.
const SAMPLE_ROWS: usize = 200;

pub struct Check<'a> {
    table: &'a Table,
    sample: Vec<&'a Row>,
    main: Option<usize>,
    options: &'a [usize],
    columns: Vec<Holds>,
    usual_width: usize,
    usual_cells: usize,
    /// The writer puts no space after a comma that ends a cell.
    is_tight: bool,
}

/// How likely a column is to hold the end of a number from the column before it.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    /// Its values may be numbers anyway.
    Numbers,
    /// It is filled in most rows, so only a row with a cell too many shows a slip.
    Much,
    /// Three digits would be odd here.
    Little,
    /// An optional text, where any number would be odd.
    Words,
}

impl<'a> Check<'a> {
    pub fn new(table: &'a Table, part: &'a Part, slots: &Slots) -> Self {
        let sample: Vec<&Row> = part.cards().take(SAMPLE_ROWS).map(|at| &table.rows[at]).collect();
        let header = part.header.map(|at| &table.rows[at]);
        let is_typed = matches!(table.origin, Origin::Delimited(mark) if mark != b'\t');
        let width = if is_typed { part.columns.end } else { 0 };
        let mut check = Self {
            table,
            main: slots.spec.main_field().and_then(|main| part.of(main)),
            options: part.choice.as_ref().map_or(&[], |choice| &choice.columns),
            columns: (0..width).map(|column| holds(column, &sample, part, slots)).collect(),
            usual_width: header.map_or(width, |header| header.width),
            usual_cells: commonest(sample.iter().map(|row| row.cells.len())).map_or(0, |(cells, _)| cells),
            is_tight: false,
            sample,
        };
        let rows: Vec<&Row> = header.into_iter().chain(check.sample.iter().copied()).collect();
        let is_spaced =
            |row: &Row| row.cells.array_windows().any(|[left, right]| check.is_spaced(left, right));
        check.is_tight = rows.iter().filter(|row| is_spaced(row)).count() * 4 <= rows.len()
            && !rows.first().is_some_and(|row| is_spaced(row));
        check
    }

    pub fn row(&self, row: &Row) -> Option<Problem> {
        // A split pushes the last value along, so the row must end where a card could end one cell sooner.
        let ends_in_optional =
            self.columns.get(row.cells.last()?.column).is_some_and(|holds| *holds != Holds::Much);
        let has_cell_to_spare = ends_in_optional || row.width > self.usual_width;
        // A card with an option fewer has room for one that is cut in two.
        let are_options = |(_, right): &(&str, usize)| {
            let goes_on = row.cell(*right).is_some_and(|cell| cell.text.starts_with(char::is_lowercase));
            let starts = row.cell(right - 1).is_some_and(|cell| cell.text.starts_with(char::is_uppercase));
            starts && goes_on && [right - 1, *right].iter().all(|column| self.options.contains(column))
        };
        let (whole, right) = self.split(row).filter(|split| has_cell_to_spare || are_options(split))?;
        let message = format!("the separator in {} may have split it across two columns", quoted(whole));
        Some(RULE.at(&self.table.span(row, right), message, quoting(whole)).waived_if("they are two values"))
    }

    /// A row with a cell too few, whose question is in the wrong column or has the next value on its end.
    pub fn missing_cell(&self, row: &Row) -> Option<Problem> {
        let main =
            row.cell(self.main?).filter(|main| row.cells.len() < self.usual_cells && !asks(&main.text))?;
        let (message, help) = if row.cell(main.column.wrapping_sub(1)).is_some_and(|left| asks(&left.text)) {
            (
                "this row's values seem to be one column too far left",
                "add the cell that is missing before the question",
            )
        } else if !self.columns.is_empty()
            && main.text.contains('?')
            && !main.text.ends_with(['.', '!', ')', ':'])
        {
            ("the next value seems to be in the question's cell", "put a separator after the question mark")
        } else {
            return None;
        };
        Some(
            RULE.at(&self.table.span(row, main.column), message, help)
                .waived_if("the card is as it should be"),
        )
    }

    /// The text of two cells that seem to be one value, and the column of the second.
    pub fn split(&self, row: &Row) -> Option<(&str, usize)> {
        let is_tight = self.is_tight && !self.is_spaced_throughout(row);
        let mut pairs = row.cells.array_windows();
        let [left, right] = pairs.find(|[left, right]| {
            self.is_split_number(row, left, right) || self.is_split_text(left, right, is_tight)
        })?;
        Some((&self.table.source.text[left.range.start..right.range.end], right.column))
    }

    /// What stands between two cells, when both are unquoted neighbours in a file whose separator people also type.
    fn between(&self, left: &TableCell, right: &TableCell) -> Option<&str> {
        let unquoted = |cell: &TableCell| cell.text.len() == cell.range.len();
        let neighbours = !self.columns.is_empty()
            && right.column == left.column + 1
            && left.range.end <= right.range.start;
        (neighbours && unquoted(left) && unquoted(right))
            .then(|| &self.table.source.text[left.range.end..right.range.start])
    }

    fn is_spaced(&self, left: &TableCell, right: &TableCell) -> bool {
        self.between(left, right).is_some_and(|between| between.ends_with(' '))
    }

    /// A row that another writer added may have a space after each separator, or all but one.
    fn is_spaced_throughout(&self, row: &Row) -> bool {
        const LEAST_SPACED: usize = 4;
        let spaced = row.cells.array_windows().filter(|[left, right]| self.is_spaced(left, right)).count();
        row.width == self.usual_width
            && spaced >= LEAST_SPACED
            && spaced + 2 >= row.cells.len()
            && self.is_spaced(&row.cells[0], &row.cells[1])
    }

    fn is_split_number(&self, row: &Row, left: &TableCell, right: &TableCell) -> bool {
        let figure = left.text.trim_start_matches(['$', '£', '€', '-']);
        let ends_in_number =
            (1..=3).contains(&figure.len()) && figure.bytes().all(|byte| byte.is_ascii_digit());
        let digits = right.text.bytes().take_while(u8::is_ascii_digit).count();
        let rest = &right.text[digits..];
        let thousands = digits == 3 && (rest.is_empty() || rest.starts_with([' ', '.']));
        let is_odd = match self.columns.get(right.column).copied().unwrap_or(Holds::Words) {
            Holds::Numbers => false,
            Holds::Much => thousands && row.width > self.usual_width,
            Holds::Little => thousands,
            Holds::Words => thousands || (matches!(digits, 1 | 2) && rest.is_empty()),
        };
        ends_in_number && is_odd && self.between(left, right) == Some(",")
    }

    /// A comma with a space after it belongs to a sentence, unless the writer puts one after every cell.
    fn is_split_text(&self, left: &TableCell, right: &TableCell, is_tight: bool) -> bool {
        let is_question = Some(left.column) == self.main && right.text.ends_with('?');
        let holds = self.columns.get(right.column);
        let is_year = holds == Some(&Holds::Words) && right.text.bytes().all(|byte| byte.is_ascii_digit());
        // `Easy` belongs in a column that has it elsewhere.
        let is_usual = || {
            self.sample
                .iter()
                .filter_map(|row| row.cell(right.column))
                .any(|other| other.text == right.text && other.range != right.range)
        };
        self.is_spaced(left, right)
            && !left.text.ends_with(['?', '.', '!', ':', '…'])
            && (is_question || is_year || is_tight)
            && !is_usual()
    }
}

/// For options in one cell, with a mark between them that an option may have in it.
pub fn among_options(span: &Span, count: usize, usual: usize) -> Problem {
    let message =
        format!("this card has {count} options and most have {usual}, so one may have been cut in two");
    RULE.at(span, message, "put `|` between the options, or give each a column").waived_if("it has so many")
}

pub fn undivided_options(span: &Span) -> Problem {
    let message = "these seem to be several options, but they are not divided as the other cards' are";
    RULE.at(span, message, "put the same mark between the options in every row").waived_if("it is one option")
}

pub fn quoting(whole: &str) -> String {
    format!("put it in quotes: \"{}\"", shortened(whole, 200))
}

fn holds(column: usize, sample: &[&Row], part: &Part, slots: &Slots) -> Holds {
    let slot = slots.all().find(|slot| part.of_slots[slots.index(*slot)].contains(&column));
    let cells = || sample.iter().filter_map(|row| row.cell(column));
    let is_common = |count: usize| count > 1 && count * 2 > sample.len();
    let numbers = cells().filter(|cell| cell.text.starts_with(|c: char| c.is_ascii_digit())).count();
    let field = if let Some(Slot::Field(field)) = slot { Some(&slots.spec.fields[field]) } else { None };
    let is_choice = part.choice.as_ref().is_some_and(|choice| {
        choice.columns.contains(&column)
            || slots.spec.answer_field().and_then(|answer| part.of(answer)) == Some(column)
    });
    match field {
        _ if is_choice => Holds::Much,
        Some(field) if field.kind.is_numeric() => Holds::Numbers,
        Some(field) if field.kind == FieldType::List => Holds::Much,
        None if slot == Some(Slot::Copies)
            && !is_common(cells().filter(|cell| cell.text.len() > 2).count()) =>
        {
            Holds::Little
        }
        _ if is_common(numbers) || (slot == Some(Slot::Id) && sample.len() == 1) => Holds::Numbers,
        Some(field) if !field.required => Holds::Words,
        None if slot == Some(Slot::Id) || !is_common(cells().count()) => Holds::Little,
        _ => Holds::Much,
    }
}
