//! Known decks, written in every layout and format, come back as the same cards or are refused.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::documents::{docx, paragraph, word_table};
use crate::support::{Sandbox, seeded};
use crate::workbooks::xlsx;

const QUESTIONS: [&str; 14] = [
    "Which key has no sharps?",
    "True or false: owls hunt by day?",
    "Note: in kilometres, how long is the wall?",
    "Who said \"so be it\", and left?",
    "1984 was written by whom?",
    "A bird that cannot fly",
    "Name the river of Cairo.",
    "What is 2 - 1; or is it a trick?",
    "Answer in one word: what do bees make?",
    "B. Traven wrote which novel?",
    "Total number of planets?",
    "¿Dónde está Quito?",
    "富士山の高さは？",
    "Question 7 of the census asks what?",
];

/// The options of one card each.
const OPTIONS: [[&str; 4]; 14] = [
    ["A minor", "B minor", "C minor", "D minor"],
    ["1. Mai", "2. Mai", "3. Mai", "4. Mai"],
    ["21,196", "1,609", "3,14", "1.000"],
    ["*3", "+3", "x3", ":3"],
    ["2", "4", "1", "3"],
    ["B", "A", "D", "C"],
    ["Washington, D.C.", "Paris, Texas", "Rome", "Oslo"],
    ["True", "False", "Neither one", "Unknown"],
    ["int*", "char", "long", "void"],
    ["007", "0x10", "1e3", "-0"],
    ["A. Lincoln", "B. Obama", "J. Adams", "G. Ford"],
    ["answer", "question", "option", "note"],
    ["July 20, 1969", "12\" vinyl", "'s-Hertogenbosch", "(none)"],
    ["Mars (red)", "Venus", "Q: a spy", "# of legs"],
];

#[derive(Debug, Clone)]
struct Card {
    question: &'static str,
    options: [&'static str; 4],
    right: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Layout {
    Open,
    AnswerFirst,
    KeyAsText,
    KeyAsLetter,
    KeyAsNumber,
    RightThenWrong,
    LabelledRightThenWrong,
    OneCell,
    Labelled,
    // Only a table can have these three. Other formats write them as `KeyAsText`.
    RowPerOption,
    OneNameOverOptions,
    FlagsAfterOptions,
}

#[derive(Debug, Clone, Copy)]
enum Format {
    Delimited(u8),
    Workbook,
    /// Text that was pasted into a sheet.
    OneColumn,
    Json,
    Toml,
    Text,
    Yaml,
    MarkdownTable,
    MarkdownTasks,
    WordTable,
    WordText,
}

/// What people put around a table.
#[derive(Debug, Clone, Copy)]
struct Extras {
    names: bool,
    title: bool,
    numbers: bool,
    /// A first column of remarks, one of them in a row of its own.
    comments: bool,
}

impl Card {
    fn answer(&self) -> &'static str {
        self.options[self.right]
    }

    fn letter(&self) -> String {
        "ABCD"[self.right..=self.right].to_owned()
    }

    /// Each value with the name of its column.
    fn cells(&self, layout: Layout) -> Vec<(String, String)> {
        let named = |name: &str, value: &str| (name.to_owned(), value.to_owned());
        let (question, answer) = (named("question", self.question), named("answer", self.answer()));
        let with_key = |key: &str, label: fn(char) -> String| {
            let options =
                "ABCD".chars().zip(self.options).map(|(at, text)| (format!("option {at}"), label(at) + text));
            [question.clone()].into_iter().chain(options).chain([named("answer", key)]).collect()
        };
        match layout {
            Layout::Open => vec![question, answer],
            Layout::AnswerFirst => vec![answer, question],
            Layout::KeyAsText
            | Layout::RowPerOption
            | Layout::OneNameOverOptions
            | Layout::FlagsAfterOptions => with_key(self.answer(), |_| String::new()),
            Layout::KeyAsLetter => with_key(&self.letter(), |_| String::new()),
            Layout::KeyAsNumber => with_key(&(self.right + 1).to_string(), |_| String::new()),
            Layout::Labelled => with_key(&self.letter(), |at| format!("{at}) ")),
            Layout::OneCell => vec![question, named("options", &self.options.join(" | ")), answer],
            Layout::LabelledRightThenWrong => {
                let mut cells = self.cells(Layout::RightThenWrong);
                cells[1..].iter_mut().zip('a'..).for_each(|((_, text), at)| *text = format!("{at}) {text}"));
                cells
            }
            Layout::RightThenWrong => {
                let wrong = self.options.iter().filter(|option| **option != self.answer()).zip(1..);
                let wrong = wrong.map(|(text, at)| named(&format!("wrong {at}"), text));
                [question, answer].into_iter().chain(wrong).collect()
            }
        }
    }

    fn block(&self, number: usize, layout: Layout, extras: Extras) -> String {
        let label = if extras.numbers {
            format!("{number}. ")
        } else if extras.names {
            "Q: ".into()
        } else {
            String::new()
        };
        let options: String =
            "ABCD".chars().zip(self.options).map(|(at, text)| format!("{at}) {text}\n")).collect();
        let rest = match layout {
            Layout::Open => format!("A: {}", self.answer()),
            Layout::AnswerFirst => format!("Answer: {}", self.answer()),
            _ => format!("{options}ANSWER: {}", self.letter()),
        };
        format!("{label}{}\n{rest}\n\n", self.question)
    }

    fn tasks(&self, number: usize, layout: Layout) -> String {
        let task =
            |(at, text)| format!("- [{}] {}\n", if at == self.right { 'x' } else { ' ' }, escaped(text));
        let rest = match layout {
            Layout::Open | Layout::AnswerFirst => format!("> {}\n", escaped(self.answer())),
            _ => self.options.into_iter().enumerate().map(task).collect(),
        };
        format!("### Q{number}. {}\n\n{rest}\n", escaped(self.question))
    }
}

/// As Markdown spells it.
fn escaped(text: &str) -> String {
    text.chars().map(|c| if "*|#.-+".contains(c) { format!("\\{c}") } else { c.to_string() }).collect()
}

fn grid(cards: &[Card], layout: Layout, extras: Extras) -> Vec<Vec<String>> {
    let mut rows = Vec::from_iter(extras.title.then(|| vec!["Friday quiz".to_owned()]));
    let mut add = |number: String, cells: Vec<String>| {
        rows.push(extras.numbers.then_some(number).into_iter().chain(cells).collect())
    };
    let rows_of = |card: &Card| -> Vec<Vec<(String, String)>> {
        let option_row = |(at, option): (usize, &str)| {
            let mark = if at == card.right { "TRUE" } else { "FALSE" };
            let cells = [("question", card.question), ("option", option), ("correct", mark)];
            cells.map(|(name, value)| (name.to_owned(), value.to_owned())).into()
        };
        match layout {
            Layout::RowPerOption => card.options.into_iter().enumerate().map(option_row).collect(),
            Layout::OneNameOverOptions | Layout::FlagsAfterOptions => {
                let mut cells = card.cells(layout);
                cells[1..5]
                    .iter_mut()
                    .zip(["Options", "", "", ""])
                    .for_each(|(cell, name)| cell.0 = name.to_owned());
                if layout == Layout::FlagsAfterOptions {
                    let flags = ["Correct", "", "", ""].into_iter().enumerate();
                    cells.splice(
                        5..,
                        flags.map(|(at, name)| (name.to_owned(), (at == card.right).to_string())),
                    );
                }
                vec![cells]
            }
            _ => vec![card.cells(layout)],
        }
    };
    if extras.names {
        add("No".to_owned(), rows_of(&cards[0]).remove(0).into_iter().map(|(name, _)| name).collect());
    }
    for (card, number) in cards.iter().zip(1..) {
        for cells in rows_of(card) {
            add(format!("{number}"), cells.into_iter().map(|(_, value)| value).collect());
        }
    }
    if extras.comments && extras.names {
        let header = usize::from(extras.title);
        rows.insert(header + 1, vec![String::new(); rows[header].len()]);
        for (at, row) in rows[header..].iter_mut().enumerate() {
            row.insert(
                0,
                if at == 0 { "Internal comment".to_owned() } else { format!("Dave doubts row {at}") },
            );
        }
    }
    rows
}

fn file(cards: &[Card], layout: Layout, format: Format, extras: Extras) -> (&'static str, Vec<u8>) {
    let pairs = |card: &Card, between: &str| -> Vec<String> {
        card.cells(layout)
            .iter()
            .map(|(name, value)| format!("{}{between}{}", json!(name), json!(value)))
            .collect()
    };
    match format {
        Format::Delimited(mark) => {
            let mut writer = csv::WriterBuilder::new().delimiter(mark).flexible(true).from_writer(Vec::new());
            grid(cards, layout, extras).iter().for_each(|row| writer.write_record(row).unwrap());
            ("q.csv", writer.into_inner().unwrap())
        }
        Format::Workbook | Format::OneColumn => {
            let text: String =
                cards.iter().zip(1..).map(|(card, at)| card.block(at, layout, extras)).collect();
            let rows = match format {
                Format::OneColumn => text.lines().map(|line| vec![line.to_owned()]).collect(),
                _ => grid(cards, layout, extras),
            };
            // The space keeps `007` a text.
            let mut cells = Vec::new();
            for (row, number) in rows.into_iter().zip(1..) {
                cells
                    .extend(('A'..).zip(row).map(|(column, text)| (format!("{column}{number}"), text + " ")));
            }
            let cells: Vec<(&str, &str)> =
                cells.iter().map(|(at, text)| (at.as_str(), text.as_str())).collect();
            ("q.xlsx", xlsx(&[("Quiz", &cells)]))
        }
        Format::Json => {
            let cards: Vec<String> =
                cards.iter().map(|card| format!("{{{}}}", pairs(card, ": ").join(", "))).collect();
            ("q.json", format!("[{}]", cards.join(",\n")).into())
        }
        Format::Toml => {
            let cards = cards.iter().map(|card| format!("[[card]]\n{}\n", pairs(card, " = ").join("\n")));
            ("q.toml", cards.collect::<String>().into())
        }
        Format::Text => {
            let blocks = cards.iter().zip(1..).map(|(card, number)| card.block(number, layout, extras));
            ("q.txt", blocks.collect::<String>().into())
        }
        Format::Yaml => {
            let cards = cards.iter().map(|card| format!("- {}\n", pairs(card, ": ").join("\n  ")));
            ("q.yaml", cards.collect::<String>().into())
        }
        Format::MarkdownTable => {
            let mut rows = grid(cards, layout, Extras { title: false, names: true, ..extras });
            rows.iter_mut().flatten().for_each(|cell| *cell = escaped(cell));
            rows.insert(1, vec!["---".to_owned(); rows[0].len()]);
            let table: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
            ("q.md", format!("{}{table}", if extras.title { "# Friday quiz\n\n" } else { "" }).into())
        }
        Format::MarkdownTasks => (
            "q.md",
            cards.iter().zip(1..).map(|(card, at)| card.tasks(at, layout)).collect::<String>().into(),
        ),
        Format::WordTable => ("q.docx", docx(&word_table(&grid(cards, layout, extras)), &[])),
        Format::WordText => {
            let text: String =
                cards.iter().zip(1..).map(|(card, at)| card.block(at, layout, extras)).collect();
            ("q.docx", docx(&text.lines().map(paragraph).collect::<String>(), &[]))
        }
    }
}

fn decks() -> impl Strategy<Value = Vec<Card>> {
    (3..=10usize).prop_flat_map(|count| {
        let questions = subsequence(QUESTIONS.to_vec(), count).prop_shuffle();
        let options = subsequence(OPTIONS.to_vec(), count).prop_shuffle();
        (questions, options, prop::collection::vec(0..4usize, count)).prop_map(
            |(questions, options, right)| {
                (0..right.len())
                    .map(|at| Card { question: questions[at], options: options[at], right: right[at] })
                    .collect()
            },
        )
    })
}

/// Wrong answers are mixed with the right one, so the order of options is not compared.
fn comparable(question: &Value, answer: &Value, options: &Value) -> Value {
    let mut options: Vec<&str> = options.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    options.sort_unstable();
    json!([question, answer, options])
}

#[test]
fn a_deck_comes_back_whole_or_is_refused() {
    use Layout::*;
    let layouts = vec![
        Open,
        AnswerFirst,
        KeyAsText,
        KeyAsLetter,
        KeyAsNumber,
        RightThenWrong,
        LabelledRightThenWrong,
        OneCell,
        Labelled,
        RowPerOption,
        OneNameOverOptions,
        FlagsAfterOptions,
    ];
    let mut formats = vec![Format::Workbook, Format::OneColumn, Format::Json, Format::Toml, Format::Text];
    formats.extend([
        Format::Yaml,
        Format::MarkdownTable,
        Format::MarkdownTasks,
        Format::WordTable,
        Format::WordText,
    ]);
    formats.extend([b',', b';', b'\t'].map(Format::Delimited));
    let extras = (prop::bool::weighted(0.7), any::<bool>(), any::<bool>(), prop::bool::weighted(0.3));
    let files = (decks(), prop::sample::select(layouts), prop::sample::select(formats), extras);
    let (sandbox, named, refused) = (Sandbox::new(), Cell::new(0), Cell::new(0));

    let outcome = TestRunner::new(seeded(250)).run(
        &files,
        |(cards, layout, format, (names, title, numbers, comments))| {
            let (name, bytes) = file(&cards, layout, format, Extras { names, title, numbers, comments });
            let run = sandbox.write(name, &bytes).run(&format!("export {name} --to json --out -"));
            named.set(named.get() + usize::from(names));
            if run.status == 1 {
                refused.set(refused.get() + usize::from(names));
                return Ok(());
            }
            prop_assert!(!run.stdout.contains("Dave"), "{}", String::from_utf8_lossy(&bytes));
            let bundle = run.expect(0).json();
            let read = bundle["decks"][0]["cards"].as_array().unwrap().iter().map(|card| &card["fields"]);
            let read = read.map(|card| comparable(&card["question"], &card["answer"], &card["options"]));
            let wanted = cards.iter().map(|card| {
                let options =
                    if matches!(layout, Open | AnswerFirst) { Value::Null } else { json!(card.options) };
                comparable(&json!(card.question), &json!(card.answer()), &options)
            });
            let (read, wanted): (Vec<Value>, Vec<Value>) = (read.collect(), wanted.collect());
            let wrong = read.iter().find(|card| !wanted.contains(card)).map(Value::to_string);
            let text = String::from_utf8_lossy(&bytes);
            prop_assert!(read == wanted, "{} cards, with {wrong:?}, from:\n{text}", read.len());
            Ok(())
        },
    );
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(refused.get() * 10 <= named.get(), "{refused:?} of {named:?} files with names were refused");
}

#[test]
fn cards_that_are_counted_off_come_back_whole_or_are_refused() {
    let (sandbox, read_whole) = (Sandbox::new(), Cell::new(0));
    let outcome = TestRunner::new(seeded(120)).run(&(decks(), 0..3usize), |(mut cards, columns)| {
        cards.truncate(cards.len() - cards.len() % columns.max(1));
        let (name, bytes) = if columns == 0 {
            let lines = cards.iter().map(|card| format!("{}\n{}\n", card.question, card.answer()));
            ("q.txt", lines.collect::<String>().into_bytes())
        } else {
            let mut writer = csv::Writer::from_writer(Vec::new());
            for row in cards.chunks(columns) {
                writer.write_record(row.iter().map(|card| card.question)).unwrap();
                writer.write_record(row.iter().map(Card::answer)).unwrap();
            }
            ("q.csv", writer.into_inner().unwrap())
        };
        let flags = "--lines 2 --no-header --map question=1 --map answer=2";
        let run = sandbox.write(name, &bytes).run(&format!("export {name} {flags} --out -"));
        if run.status == 1 {
            return Ok(());
        }
        let bundle = run.expect(0).json();
        let read = bundle["decks"][0]["cards"].as_array().unwrap();
        let is_read = |card: &Card| {
            let wanted = json!({ "question": card.question, "answer": card.answer() });
            read.iter().any(|own| own["fields"] == wanted)
        };
        let text = String::from_utf8_lossy(&bytes);
        prop_assert!(read.len() == cards.len() && cards.iter().all(is_read), "{read:?} from:\n{text}");
        read_whole.set(read_whole.get() + 1);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(read_whole.get() * 2 > seeded(120).cases, "only {read_whole:?} were read");
}
