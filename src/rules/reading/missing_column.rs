use crate::base::diagnostic::{Diagnostic, Rule, Severity, Stage};
use crate::base::text::{counted, joined, listed, printable, quoted};
use crate::model::manifest::ReadOptions;
use crate::model::slots::{Slot, Slots};
use crate::model::table::{Origin, Row, Syntax, Table};

pub static RULE: Rule = Rule {
    name: "missing-column",
    severity: Severity::Error,
    stage: Stage::Reading,
    waivable: false,
    summary: "It is not sure which column holds a required field",
    explanation: "Columns are known by their names, in several languages, and by what they hold. When that is not \
        enough, the message shows the likeliest first card and the flags that give it. Add them, or rename the \
        columns. In game.toml a source takes `map` and `no_header` too.",
};

/// A table whose shape is not sure.
pub struct Puzzle<'a> {
    pub table: &'a Table,
    /// The header, or else the first card.
    pub top: &'a Row,
    pub has_header: bool,
    /// Nobody has said that the first row is a card.
    pub doubts_header: bool,
    pub slots: &'a Slots<'a>,
    /// The slots with no column, or only a guess.
    pub wanted: Vec<Slot>,
    pub options: &'a ReadOptions,
    /// There seem to be options, and nothing says which is right.
    pub has_unknown_key: bool,
}

/// Flags that have been tried, and the first card that they gave, by field.
pub struct Offer {
    pub args: Vec<String>,
    pub first_card: Vec<(String, String)>,
}

pub fn fault(puzzle: &Puzzle, offer: Option<Offer>) -> Diagnostic {
    let Puzzle { table, top, slots, .. } = puzzle;
    let wanted = listed(puzzle.wanted.iter().map(|slot| slots.name(*slot)));
    let message = if puzzle.has_unknown_key {
        "these read like questions with options, but nothing says which option is right".to_owned()
    } else if puzzle.doubts_header {
        "this table seems to have no column names".to_owned()
    } else if offer.is_some() {
        format!("no column is named for {wanted}")
    } else {
        format!("there is no column for {wanted}")
    };
    let span = table.row_span(top);
    let Some(Offer { args, first_card }) = offer else { return RULE.at(&span, message, by_hand(puzzle)) };
    let card = joined(first_card.iter().map(|(field, value)| format!("{field} {}", quoted(value))));
    let otherwise =
        if puzzle.doubts_header { "if this row is no card, leave out --no-header" } else { &found(puzzle) };
    let help = format!(
        "the first card would have the {card}. If that is right, add: {}; {otherwise}",
        printable(&args.join(" "))
    );
    RULE.at(&span, message, help).settled_by(args)
}

fn found(puzzle: &Puzzle) -> String {
    let names = listed(puzzle.top.cells.iter().map(|cell| cell.text.trim()));
    match puzzle.table.origin {
        Origin::Keyed(_) => format!("the keys found are {names}"),
        _ if puzzle.has_header => format!("the columns found are {names}"),
        _ => format!("the table has {}", counted(puzzle.top.width, "column")),
    }
}

/// For when no flags gave sound cards.
fn by_hand(puzzle: &Puzzle) -> String {
    let needs_flag = !puzzle.has_header && !puzzle.options.no_header;
    let no_header = if needs_flag { "--no-header " } else { "" };
    if puzzle.has_unknown_key && puzzle.table.origin == Origin::Keyed(Syntax::Text) {
        return "add a line such as `Answer: B` under each question's options".to_owned();
    }
    if puzzle.has_unknown_key {
        return format!(
            "{}; add an `answer` with the right option's letter or text. If one column always holds the right one, \
             use: {no_header}--map answer=COLUMN --map options=FIRST-LAST",
            found(puzzle)
        );
    }
    let slots = if puzzle.has_header { puzzle.wanted.clone() } else { puzzle.slots.required().collect() };
    let maps: Vec<String> =
        slots.iter().map(|slot| format!("--map {}=COLUMN", puzzle.slots.name(*slot))).collect();
    let naming = if puzzle.has_header { "rename one" } else { "add a first row of names" };
    format!("{}; {naming}, or use: {no_header}{}", found(puzzle), maps.join(" "))
}
