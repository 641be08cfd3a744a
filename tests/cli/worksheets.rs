//! Tables as teachers lay them out on a worksheet.

use serde_json::{Value, json};

use crate::choices::lines;
use crate::support::Sandbox;

fn cards(name: &str, text: &str) -> Vec<Value> {
    Sandbox::new().write(name, text).cards(name)
}

/// A Markdown table of rows with commas between their cells.
fn table(rows: &str) -> String {
    let mut lines: Vec<String> = rows.lines().map(|row| format!("| {} |", row.replace(',', " | "))).collect();
    lines.insert(1, "| --- | --- |".to_owned());
    lines.join("\n") + "\n\n"
}

fn words(kind: &str) -> String {
    lines(|at, bird| format!("{kind} {bird},{kind} Vogel {at}"))
}

#[test]
fn a_box_for_a_name_and_a_date_is_neither_the_names_nor_a_card() {
    let name_box = "Name: ____,Date: ____";
    let text = format!("{name_box}\nEnglish,German\n{}{name_box}\n{}", words("big"), words("wee"));
    assert_eq!(cards("q.csv", &text).len(), 16);
}

#[test]
fn the_words_of_a_form_may_be_cards() {
    assert_eq!(cards("q.csv", &format!("English,German\nDate:,Datum:\n{}", words("big"))).len(), 9);
}

#[test]
fn a_table_of_scores_under_a_heading_does_not_join_the_cards() {
    let text = format!(
        "{}## Scores\n\n{}",
        table(&format!("English,German\n{}", words("big"))),
        table("Team,Points\nOwls,12")
    );
    Sandbox::new().write("q.md", text).run("check q.md").expect(1);
}

#[test]
fn a_key_under_the_questions_may_have_column_names() {
    let questions =
        table(&format!("No.,Question\n{}", lines(|at, _| format!("{},Who sits in box {at}?", at + 1))));
    let key = table(&format!("No.,Answer\n{}", lines(|at, bird| format!("{},{bird}", at + 1))));
    let read = cards("q.md", &format!("{questions}## Answer key\n\n{key}"));
    assert_eq!((read.len(), &read[1]), (8, &json!({ "question": "Who sits in box 1?", "answer": "wren" })));
}

#[test]
fn numbered_questions_above_the_names_are_no_titles() {
    let quiz = lines(|at, bird| format!("{},Who sits in box {at}?,{bird}", at + 1));
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", format!("No,Question\n1,Why do birds sing?\nNo,Question,Answer\n{quiz}"));
    assert_eq!(sandbox.findings("q.csv"), ["stray-row:2"]);
}

#[test]
fn a_matching_exercise_is_not_paired_across_its_rows() {
    let rows = lines(|at, bird| {
        format!("{}. {bird},{}. lives in box {}", at + 1, char::from(b'A' + at as u8), 7 - at)
    });
    let sandbox = Sandbox::new();
    let found = sandbox.write("q.csv", format!("Word,Definition\n{rows}")).diagnostics("q.csv");
    assert_eq!(
        (found.len(), &found[0]["rule"], &found[0]["args"]),
        (1, &json!("missing-column"), &Value::Null)
    );
    assert_eq!(sandbox.cards("q.csv --map answer=2").len(), 8);
}

#[test]
fn answers_may_keep_the_letters_that_they_had_as_options() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{}) {bird}", ["A", "B", "C", "D"][at % 4]));
    assert_eq!(cards("q.csv", &format!("Question,Answer\n{rows}")).len(), 8);
}

#[test]
fn a_scale_under_questions_to_you_is_not_their_key() {
    let questions = lines(|at, bird| format!("{},Do you like the {bird}?", at + 1));
    let scale = lines(|at, _| format!("{},On {at} days a week", at + 1));
    let sandbox = Sandbox::new();
    sandbox
        .write("q.csv", format!("No,Question\n{questions}Key\nNo,Answer\n{scale}"))
        .run("check q.csv")
        .expect(1);
}
