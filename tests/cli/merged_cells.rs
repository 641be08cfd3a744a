//! Sheets as people lay them out: names in two rows, bands for the rounds, and cells that are merged.

use rust_xlsxwriter::{Format, Workbook};
use serde_json::{Value, json};

use crate::choices::lines;
use crate::support::Sandbox;

/// `<` is merged with the cell to its left, and `^` with the one above.
fn sheet(rows: &str) -> Sandbox {
    let rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split(',').collect()).collect();
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, cells) in rows.iter().enumerate() {
        for (column, text) in cells.iter().enumerate().filter(|(_, text)| !["", "<", "^"].contains(text)) {
            let across = cells[column + 1..].iter().take_while(|next| **next == "<").count();
            let down = rows[row + 1..].iter().take_while(|below| below.get(column) == Some(&"^")).count();
            let (first, last) =
                ((row as u32, column as u16), ((row + down) as u32, (column + across) as u16));
            if first == last {
                sheet.write(first.0, first.1, *text).unwrap();
            } else {
                sheet.merge_range(first.0, first.1, last.0, last.1, text, &Format::new()).unwrap();
            }
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("q.xlsx", workbook.save_to_buffer().unwrap());
    sandbox
}

fn numbered() -> String {
    lines(|at, bird| format!("{},Who sits in box {at}?,{bird}", at + 1))
}

fn categories(rows: &str) -> Vec<Value> {
    sheet(rows).cards("q.xlsx").iter().map(|card| card["category"].clone()).collect()
}

#[test]
fn names_in_two_rows_are_read_as_one_on_every_page() {
    for (names, key) in [
        ("Question,Options,<,<,Answer\n^,A,B,C,^", ",A"),
        ("Question,Options,<,<,Answer\n,1,2,3", ",A"),
        ("Question,Answers,<,<\n^,Correct,Wrong 1,Wrong 2", ""),
        ("Question,Options,<,<,Correct,<,<\n^,A,B,C,A,B,C", ",✓"),
    ] {
        let page =
            |page| lines(|at, bird| format!("Who sits in box {page}{at}?,{bird},cat {at},dog {at}{key}"));
        let read = sheet(&format!("Friday quiz\n{names}\n{}{names}\n{}", page(1), page(2))).cards("q.xlsx");
        assert_eq!(
            (read.len(), &read[8]["answer"], &read[8]["category"]),
            (16, &json!("owl"), &Value::Null),
            "{names}"
        );
        assert_eq!(read[0]["options"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn the_second_row_of_names_is_no_heading() {
    let names = "No,Question,Answer,Teams,<\n^,^,^,Red,Blue";
    assert_eq!(categories(&format!("{names}\n{}", numbered())), vec![Value::Null; 8]);
}

#[test]
fn a_title_is_no_first_row_of_names() {
    let rows = lines(|at, bird| format!("{bird},Vogel {at}"));
    assert_eq!(sheet(&format!("English vocabulary,<\nEnglish,German\n{rows}")).cards("q.xlsx").len(), 8);
}

#[test]
fn a_first_card_with_no_question_is_no_row_of_names() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},cat {at},dog {at},A"));
    let sandbox = sheet(&format!("Question,Options,<,<,Answer\n,elk,emu,yak,B\n{rows}"));
    assert_eq!(sandbox.findings("q.xlsx").iter().filter(|found| *found == "missing-field:2").count(), 1);
}

#[test]
fn a_band_names_its_round_and_an_instruction_under_it_does_not() {
    let birds = vec![json!("Birds"); 8];
    assert_eq!(categories(&format!("#,Question,Answer\nBirds,<,<\n{}", numbered())), birds);
    assert_eq!(
        categories(&format!(
            "No,Question,Answer\nBirds,<,<\nOne point for each right answer.,<,<\n{}",
            numbered()
        )),
        birds
    );
    let rounds = format!("Birds,<,Answers\n{}Fish,<,Answers\n1,Who leaps up rivers?,salmon", numbered());
    assert_eq!(sheet(&rounds).cards("q.xlsx --header")[0]["category"], "Birds");
}

#[test]
fn a_note_under_a_card_is_not_the_next_ones_category() {
    let sandbox = sheet(&format!(
        "No,Question,Answer\n{},Explanation: it nests there.,<\n9,Who is last?,jay",
        numbered()
    ));
    assert_eq!(sandbox.findings("q.xlsx"), ["missing-field:10"]);
}

#[test]
fn a_question_merged_beside_several_answers_is_not_several_cards_unless_each_has_a_number() {
    let with = |rows: &str| sheet(&format!("No,Question,Answer\n{}{rows}", numbered())).findings("q.xlsx");
    assert_eq!(with("9,Name three gulls.,mew\n^,^,herring\n^,^,ivory"), ["stray-row:11", "stray-row:12"]);
    assert_eq!(with("9,Name this tune.,Help\n10,^,Hello\n11,^,Jump"), [""; 0]);
}

#[test]
fn rounds_side_by_side_may_share_their_numbers() {
    let rows =
        lines(|at, bird| format!("{},Who sits in box {at}?,{bird},Who swims in pond {at}?,cod {at}", at + 1));
    let read = categories(&format!(",Birds,<,Fish,<\nNo,Question,Answer,Question,Answer\n{rows}"));
    assert_eq!(read, [vec![json!("Birds"); 8], vec![json!("Fish"); 8]].concat());
}

#[test]
fn a_forms_row_of_hints_is_no_card() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    assert_eq!(sheet(&format!("Question,Answer\nRequired,Required\n{rows}")).cards("q.xlsx").len(), 8);
}

#[test]
fn a_lower_name_that_says_enough_stands_alone_and_a_private_one_stays_private() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},cat {at},A,2"));
    let read = sheet(&format!("Question,Options,<\n,A,B,Answer,Points\n{rows}")).cards("q.xlsx");
    assert_eq!((&read[0]["answer"], &read[0]["points"]), (&json!("owl"), &json!(2.0)));
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},Dave doubts it,An old book"));
    let read = sheet(&format!("Question,Answer,Do not print,<\n^,^,Notes,Source\n{rows}")).cards("q.xlsx");
    assert_eq!(read[0], json!({ "question": "Who sits in box 0?", "answer": "owl" }));
}

#[test]
fn a_first_card_may_have_the_word_that_names_its_column() {
    let rows = lines(|at, bird| format!("{bird},wing {at},beak {at},nest {at}"));
    let sandbox = sheet(&format!("Word,Forbidden,Forbidden,Forbidden\nWord,letter,sentence,spell\n{rows}"));
    assert_eq!(sandbox.cards("q.xlsx").len(), 9);
}

#[test]
fn a_word_merged_beside_its_forbidden_words_is_not_several_cards() {
    let sandbox =
        sheet(&format!("Word,Forbidden\n{}", lines(|at, bird| format!("{bird},wing {at}\n^,nest {at}"))));
    assert_eq!(sandbox.findings("q.xlsx")[0], "stray-row:3");
}
