//! Answers that stand apart from their questions: on another sheet, under the table, or in the next row of a board.

use serde_json::json;

use crate::choices::{BIRDS, lines};
use crate::support::Sandbox;
use crate::workbooks::xlsx;

/// Each sheet is a name and its rows, with commas between the cells.
pub fn workbook(sheets: &[(&str, &str)]) -> Sandbox {
    let cells = |rows: &str| -> Vec<(String, String)> {
        let places = rows.lines().zip(1..).flat_map(|(row, number)| {
            row.split(',')
                .zip('A'..)
                .map(move |(text, column)| (format!("{column}{number}"), text.to_owned()))
        });
        places.filter(|(_, text)| !text.is_empty()).collect()
    };
    let owned: Vec<Vec<(String, String)>> = sheets.iter().map(|(_, rows)| cells(rows)).collect();
    let borrowed: Vec<Vec<(&str, &str)>> =
        owned.iter().map(|own| own.iter().map(|(at, text)| (at.as_str(), text.as_str())).collect()).collect();
    let named: Vec<_> = sheets.iter().zip(&borrowed).map(|((name, _), own)| (*name, &own[..])).collect();
    let sandbox = Sandbox::new();
    sandbox.write("q.xlsx", xlsx(&named));
    sandbox
}

fn questions() -> String {
    lines(|at, _| format!("{},Who sits in box {at}?", at + 1))
}

fn answers() -> String {
    lines(|at, bird| format!("{},{bird}", at + 1))
}

#[test]
fn a_key_on_its_own_sheet_answers_the_questions_with_its_numbers() {
    let again = lines(|at, bird| format!("{},Who sits in box {at}?,{bird}", at + 1));
    for (asked, key) in [
        (format!("No,Question\n{}", questions()), format!("No,Answer\n{}", answers())),
        (format!("Birds\nNo,Question,Answer\n{}", questions()), format!("Key\nNo,Question,Answer\n{again}")),
        (format!("No,Question\n{}", questions()), answers()),
        (questions(), answers()),
    ] {
        let cards = workbook(&[("Quiz", &asked), ("Answers", &key)]).cards("q.xlsx");
        assert_eq!(cards.iter().map(|card| &card["answer"]).collect::<Vec<_>>(), BIRDS, "{asked}{key}");
        assert_eq!(cards[1], json!({ "question": "Who sits in box 1?", "answer": "wren" }));
    }
}

#[test]
fn one_key_serves_several_rounds() {
    let second = questions().replace("sits", "sings");
    let key = format!("Boxes\n{}Songs\n{}", answers(), answers().replace("wren", "robin"));
    let cards = workbook(&[("Boxes", &questions()), ("Songs", &second), ("Key", &key)]).cards("q.xlsx");
    assert_eq!(
        cards[9],
        json!({ "question": "Who sings in box 1?", "answer": "robin", "category": "Songs" })
    );
    let swapped = workbook(&[("Songs", &second), ("Boxes", &questions()), ("Key", &key)]);
    swapped.run("check q.xlsx").expect(1).says("in the same order");
}

#[test]
fn a_key_may_spell_the_right_option_and_explain_it() {
    let asked = lines(|at, bird| format!("{},Who sits in box {at}?,cat {at},{bird}", at + 1));
    let key = lines(|at, bird| format!("{},{bird},Seen on day {at}", at + 1));
    let test = format!("No,Question,A,B\n{asked}");
    let cards =
        workbook(&[("Test", &test), ("Key", &format!("No,Answer,Explanation\n{key}"))]).cards("q.xlsx");
    assert_eq!((&cards[1]["answer"], &cards[1]["note"]), (&json!("wren"), &json!("Seen on day 1")));
    // With no names, nothing says which of two columns is the answer.
    workbook(&[("Test", &test), ("Key", &key)]).run("check q.xlsx").expect(1).says("`Key`");
}

#[test]
fn a_round_whose_name_could_be_that_of_answers_is_no_key() {
    let round = |verb: &str| lines(|at, bird| format!("{},Who {verb} in box {at}?,{bird}", at + 1));
    let [first, second] = ["sits", "sings"].map(|verb| format!("No,Question,Answer\n{}", round(verb)));
    for name in ["Capitals", "True or False", "Definitions", "Answers"] {
        assert_eq!(workbook(&[("Birds", &first), (name, &second)]).cards("q.xlsx").len(), 16, "{name}");
    }
}

#[test]
fn a_fault_in_a_key_is_shown_on_its_sheet() {
    let asked = lines(|at, bird| format!("{},Who sits in box {at}?,{bird},cat {at}", at + 1));
    let key = lines(|at, _| format!("{},{}", at + 1, ["A", "B", "A", "E", "B", "", "A", "B"][at]));
    let sandbox =
        workbook(&[("Test", &format!("No,Question,A,B\n{asked}")), ("Key", &format!("No,Answer\n{key}"))]);
    let found: Vec<_> = sandbox
        .diagnostics("q.xlsx")
        .iter()
        .map(|one| json!([one["rule"], one["sheet"], one["cell"]]))
        .collect();
    assert_eq!(found, [json!(["invalid-choice", "Key", "B5"]), json!(["missing-field", "Key", "B7"])]);
}

#[test]
fn a_key_whose_numbers_differ_is_not_joined() {
    for key in
        [answers().replace("3,rook\n", ""), answers().replace("3,", "9,"), answers() + "Tie-break,330\n"]
    {
        let sandbox = workbook(&[("Quiz", &format!("No,Question\n{}", questions())), ("Answers", &key)]);
        sandbox.run("check q.xlsx").expect(1).says("its rows fit no questions");
    }
}

#[test]
fn a_key_may_stand_under_its_questions() {
    let cards =
        Sandbox::new().write("q.csv", format!("{}\nAnswers,\n{}", questions(), answers())).cards("q.csv");
    assert_eq!((cards.len(), &cards[7]), (8, &json!({ "question": "Who sits in box 7?", "answer": "kite" })));
}

#[test]
fn a_board_is_never_offered_as_pairs_of_columns() {
    let under = lines(|at, bird| format!("Who sits in box {at}?,Who sings on roof {at}?\n{bird},{bird}s"));
    let inside = lines(|at, bird| {
        format!("\"Who sits in box {at}?\nA: {bird}\",\"Who sings on roof {at}?\nA: {bird}\"")
    });
    for (rows, first_flag) in [(under, json!("--lines")), (inside, json!(null))] {
        let found = Sandbox::new().write("q.csv", format!("Boxes,Roofs\n{rows}")).diagnostics("q.csv");
        assert_eq!(found[0]["message"], "this column seems to hold both questions and their answers");
        assert!(found[0]["args"][0] == first_flag && found[0]["choices"].is_null(), "{found:?}");
    }
}

#[test]
fn a_key_is_not_joined_where_it_may_be_for_other_rows() {
    let by_round = |text: String| format!("Round,No,{text}");
    let twice = |rows: String| format!("Round 1\n{rows}Round 2\n{}", rows.replace("sits", "sings"));
    let words = format!("No,German,English\n{}", lines(|at, bird| format!("{},Vogel {at},{bird}", at + 1)));
    let in_round = |rows: String| rows.lines().map(|row| format!("1,{row}\n")).collect::<String>();
    for (asked, name, key) in [
        (
            by_round(format!("Question\n{}", in_round(questions()))),
            "Answers",
            by_round(format!("Answer\n{}", in_round(answers()))),
        ),
        (twice(questions()), "Answers", twice(answers())),
        (questions(), "Round 2 Answers", answers()),
        (words, "Answers", answers()),
        (questions(), "Answer sheet", lines(|at, _| format!("{},______", at + 1))),
    ] {
        workbook(&[("Round 1", &asked), (name, &key)]).run("check q.xlsx").expect(1).says("fit no questions");
    }
    assert_eq!(
        workbook(&[("Quiz", &questions()), ("Quiz Answers", &answers())]).cards("q.xlsx")[1]["answer"],
        "wren"
    );
}
