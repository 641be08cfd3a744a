//! Nothing in a hidden or private column is printed, whatever the table's layout.

use serde_json::{Value, json};

use crate::choices::lines;
use crate::key_sheets::workbook;
use crate::support::Sandbox;

const NAMES: [&str; 4] = ["Internal comment", "E-mail", "_old", "Hidden"];

/// The cards of a sheet, which must be the same under each of `NAMES`. `@` stands for that name.
fn cards(rows: &str, flags: &str) -> Vec<Value> {
    let all = NAMES.map(|name| {
        let sandbox = workbook(&[("Quiz", &rows.replace('@', name))]);
        assert!(!sandbox.bundle(&format!("q.xlsx {flags}")).to_string().contains("Dave"), "{name}: {rows}");
        sandbox.cards(&format!("q.xlsx {flags}"))
    });
    assert!(all.iter().all(|own| *own == all[0]), "{all:?}");
    all[0].clone()
}

#[test]
fn a_remark_in_a_row_of_its_own_is_no_heading() {
    let wanted = json!({ "question": "Who hoots?", "answer": "owl" });
    assert_eq!(cards("@,question,answer\nok,Who caws?,crow\nDave is wrong\n,Who hoots?,owl", "")[1], wanted);
    assert_eq!(
        cards("question,answer,@\nWho caws?,crow\n,,Round 2 is for Dave\nWho hoots?,owl", "")[1],
        wanted
    );
}

#[test]
fn a_remark_beside_a_heading_is_no_part_of_it() {
    let questions = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    for heading in ["Round 2", "Birds"] {
        let read = cards(&format!("question,answer,@\n{heading},,ask Dave\n{questions}"), "");
        assert_eq!((read.len(), &read[0]["category"]), (8, &json!(heading)));
    }
}

#[test]
fn an_ignored_column_gives_no_heading_and_hides_no_question() {
    let sandbox = Sandbox::new();
    let questions = lines(|at, _| format!(",Who sits in box {at}?"));
    sandbox.write("q.csv", format!("Level,prompt\n{questions}Dave,\n,Who is last?\n"));
    assert_eq!(sandbox.cards("q.csv --ignore Level")[8], json!({ "prompt": "Who is last?" }));
    sandbox.write("q.csv", format!("1:{questions}Who has moved?,\n,Who is last?\n"));
    assert_eq!(sandbox.findings("q.csv --ignore 1"), ["missing-field:9"]);
}

#[test]
fn it_is_no_list_among_lists() {
    let rows = lines(|at, bird| format!("{bird},cod {at},Dave {at}"));
    assert_eq!(cards(&format!("Birds,Fish,@\n{rows}"), "--lists").len(), 16);
    let rows = lines(|at, bird| format!("Are you a {bird}?,Sing song {at} loudly.,Dave {at}"));
    assert_eq!(cards(&format!("Truth,Dare,@\n{rows}"), "").len(), 16);
}

#[test]
fn authors_may_be_a_list_to_act_out() {
    let rows = lines(|at, bird| format!("{bird},Poet {at}"));
    assert_eq!(workbook(&[("Quiz", &format!("Birds,Authors\n{rows}"))]).cards("q.xlsx --lists").len(), 16);
}

#[test]
fn it_is_no_category_of_a_board() {
    let rows =
        lines(|at, bird| format!("It sits in box {at},It swims in pond {at},Dave\n{bird},cod {at},Dave"));
    let flags = "--lines 2 --lists --map question=1 --map answer=2";
    assert_eq!(cards(&format!("Birds,Fish,@\n{rows}"), flags).len(), 16);
}

#[test]
fn each_options_row_may_have_a_remark() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},x,Dave\n,cat,,Dave again\n,dog"));
    let wanted =
        json!({ "question": "Who sits in box 0?", "answer": "owl", "options": ["owl", "cat", "dog"] });
    assert_eq!(cards(&format!("question,option,correct,@\n{rows}"), "")[0], wanted);
}

#[test]
fn a_key_on_its_own_sheet_may_have_a_hidden_column() {
    let questions = format!("No,Question\n{}", lines(|at, _| format!("{},Who sits in box {at}?", at + 1)));
    let key = format!("No,Hidden,Answer\n{}", lines(|at, bird| format!("{},Dave,{bird}", at + 1)));
    let read = workbook(&[("Quiz", &questions), ("Answers", &key)]).cards("q.xlsx");
    assert_eq!(read[0], json!({ "question": "Who sits in box 0?", "answer": "owl" }));
}

#[test]
fn a_run_of_columns_passes_over_a_hidden_one() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},Dave,cat,{bird}"));
    let sandbox = workbook(&[("Quiz", &format!("question,One,Hidden,Two,answer\n{rows}"))]);
    assert_eq!(sandbox.cards("q.xlsx --map options=2-4")[0]["options"], json!(["owl", "cat"]));
    assert_eq!(sandbox.cards("q.xlsx --map options=2,3,4")[0]["options"], json!(["owl", "Dave", "cat"]));
}

#[test]
fn no_offer_prints_a_hidden_column() {
    let rows = lines(|at, bird| format!("{bird},{},Vogel {at}", if at == 0 { "Hidden" } else { bird }));
    let sandbox = workbook(&[("Quiz", &rows)]);
    assert!(sandbox.following_advice("q.xlsx").ends_with("--map question=1 --map answer=3"));
}

#[test]
fn columns_to_ignore_need_not_be_on_every_sheet() {
    let sheet =
        |more: &str| lines(|at, bird| format!("Who sits in box {at}{}?,{bird},Dave{more}", more.len()));
    let sandbox = workbook(&[("Wide", &sheet(",Dave,Dave")), ("Narrow", &sheet(""))]);
    for columns in ["3,4,5", "3-5", "3-9"] {
        let flags =
            format!("q.xlsx --sheet all --no-header --map question=1 --map answer=2 --ignore {columns}");
        assert_eq!(sandbox.cards(&flags).len(), 16);
    }
}
