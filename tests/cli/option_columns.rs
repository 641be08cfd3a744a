//! Options under one name, and columns of flags that say which is right.

use serde_json::{Value, json};

use crate::choices::{advised, chosen, lines};
use crate::support::Sandbox;

fn cards(text: &str, flags: &str) -> Vec<Value> {
    Sandbox::new().write("q.csv", text).cards(&format!("q.csv {flags}"))
}

fn second_card() -> Value {
    json!({ "question": "Who sits in box 1?", "answer": "wren", "options": ["cat 1", "wren", "dog 1"] })
}

/// `rest` gives what follows the question, from the options and the right one's place.
fn quiz(header: &str, rest: impl Fn([String; 3], usize) -> String) -> String {
    let row = |at: usize, bird: &str| {
        let mut options = [bird.to_owned(), format!("dog {at}"), format!("cat {at}")];
        options.rotate_right(at % 3);
        format!("Who sits in box {at}?,{}", rest(options, at % 3))
    };
    format!("{header}\n{}", lines(row))
}

fn flags(right: usize, [yes, no]: [&str; 2]) -> [String; 3] {
    [0, 1, 2].map(|at| if at == right { yes } else { no }.to_owned())
}

#[test]
fn a_name_that_is_merged_across_the_options_names_them_all() {
    for header in [
        "Question,Options,,,Answer",
        "Question,Options,,,Answer\n,A,B,C,",
        "Question,Choices,,,Answer\n,1,2,3,",
    ] {
        let text = quiz(header, |options, right| format!("{},{}", options.join(","), ["A", "B", "C"][right]));
        let read = cards(&text, "");
        assert_eq!((read.len(), &read[1]), (8, &second_card()), "{header}");
    }
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},cat {at},dog {at},elk {at},Birds"));
    let read = cards(&format!("Question,Answer,Wrong answers,,,Topic\n{rows}"), "");
    assert_eq!(read[0]["options"].as_array().unwrap().len(), 4);
}

#[test]
fn a_column_with_no_name_is_no_more_of_a_whole_list() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,cat|dog,seen on day {at},{bird}"));
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", format!("Question,Wrong answers,,Answer\n{rows}"));
    assert_eq!(sandbox.findings("q.csv"), ["unknown-column:2"]);
}

#[test]
fn flags_may_stand_after_all_the_options_or_each_after_its_own() {
    for signs in [["TRUE", "FALSE"], ["1", "0"], ["x", ""], ["☑", "☐"]] {
        let in_block = |options: [String; 3], right| [options, flags(right, signs)].concat().join(",");
        let in_turn = |options: [String; 3], right| {
            let pairs =
                options.iter().zip(flags(right, signs)).map(|(option, flag)| format!("{option},{flag}"));
            pairs.collect::<Vec<_>>().join(",")
        };
        for header in ["", "Question,Answers,,,Correct,,", "Question,A,B,C,A,B,C"] {
            assert_eq!(cards(&quiz(header, in_block), "")[1], second_card(), "{header} {signs:?}");
        }
        assert_eq!(cards(&quiz("", in_turn), "")[1], second_card(), "{signs:?}");
        let text = quiz("Question,One,Two,Three,Hit,Or,Miss", in_block);
        assert_eq!(cards(&text, "--map options=2-4 --map answer=5-7")[1], second_card());
    }
}

#[test]
fn flags_with_names_of_their_own_say_something_else() {
    let text = quiz("Question,A,B,C,Sport,Music,Film,Answer", |options, right| {
        format!("{},{},{}", options.join(","), flags((right + 1) % 3, ["1", "0"]).join(","), options[right])
    });
    assert_eq!(cards(&text, "")[1], second_card());
}

#[test]
fn one_more_column_like_the_answers_may_be_wrong_ones() {
    let text = lines(|at, bird| {
        format!(
            "Who sits in box {at}?,{bird},{}",
            if at == 0 { "owlet" } else { "cat" }.to_owned() + &"s".repeat(at)
        )
    });
    let choices = chosen("q.csv", &text);
    assert_eq!(choices[0][0]["options"].as_array().unwrap().len(), 2);
    assert_eq!(choices[1][0]["accept"], json!(["owlet"]));
    assert_eq!(choices[2][0], json!({ "question": "Who sits in box 0?", "answer": "owl" }));
}

#[test]
fn words_above_the_first_hint_are_no_titles() {
    let text = lines(|at, bird| format!("{bird},{}", if at == 2 || at == 6 { "it is small" } else { "" }));
    assert_eq!(cards(&text, "--no-header --map prompt=1 --map note=2").len(), 8);
    assert_eq!(advised("q.csv", &text).len(), 8);
}

#[test]
fn a_wrong_answer_that_is_the_right_one_again_is_not_printed_alone() {
    let read = cards("question,answer,wrong\nWho hoots?,owl,owl\nWho caws?,crow,wren\n", "");
    assert_eq!(read[0], json!({ "question": "Who hoots?", "answer": "owl" }));
}

#[test]
fn marks_beside_options_are_never_offered_as_the_answers() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},x,well done\n,cat,,no {at}"));
    let sandbox = Sandbox::new();
    let found =
        sandbox.write("q.csv", format!("question,option,correct,feedback\n{rows}")).diagnostics("q.csv");
    assert!(!found.is_empty() && found.iter().all(|one| one["args"].is_null()), "{found:?}");
}

#[test]
fn one_column_with_no_name_after_a_list_may_hold_remarks() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,cat {at},ask Dave {at},{bird}"));
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", format!("Question,Wrong answer,,Answer\n{rows}"));
    assert_eq!(sandbox.findings("q.csv"), ["unknown-column:2"]);
}

#[test]
fn a_category_and_a_level_before_flags_are_no_options() {
    let text = lines(|at, bird| {
        format!("Who sits in box {at}?,{bird},Birds,easy,{}", flags(at % 3, ["1", "0"]).join(","))
    });
    Sandbox::new().write("q.csv", text).run("check q.csv").expect(1);
}

#[test]
fn marks_that_cannot_be_read_are_never_the_answer() {
    let text = quiz("", |options, right| [options, flags(right, ["hit", "miss"])].concat().join(","));
    Sandbox::new()
        .write("q.csv", text)
        .run("check q.csv --map question=1 --map options=2-4 --map answer=5-7")
        .expect(1);
}

#[test]
fn beside_a_tick_a_cross_marks_a_wrong_option() {
    let text = quiz("Question,A,B,C,Correct A,Correct B,Correct C", |options, right| {
        [options, flags(right, ["✓", "X"])].concat().join(",")
    });
    assert_eq!(cards(&text, "")[1], second_card());
}
