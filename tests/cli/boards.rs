//! Sheets whose cards run down their columns: quiz boards, and blocks of Taboo words.

use serde_json::json;

use crate::choices::{advised, chosen, lines};
use crate::support::Sandbox;

const AS_BOARD: &str = "--lines 2 --header --map question=1 --map answer=2";

/// `@` is an answer.
fn board(answer: &str) -> String {
    let rows = lines(|at, bird| {
        let [bird, fish] = [bird, &format!("cod {at}")].map(|own| answer.replace('@', own));
        format!("${}00,This bird sits in box {at},This fish swims in pond {at}\n,{bird},{fish}", at + 1)
    });
    format!("Quiz night\n,Birds,Fish\n{rows}")
}

#[test]
fn a_board_gives_a_card_for_each_clue_under_its_columns_name() {
    for answer in ["@", "What on earth is the @?"] {
        let cards = advised("q.csv", &board(answer));
        let wanted = json!({ "question": "This fish swims in pond 1", "answer": answer.replace('@', "cod 1"), "category": "Fish" });
        assert_eq!((cards.len(), &cards[9]), (16, &wanted));
    }
}

#[test]
fn answers_that_ask_are_not_taken_for_the_fronts() {
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", board("What is the @?")).run("check q.csv --lines 2 --header").expect(1);
}

#[test]
fn a_missing_answer_is_reported_at_its_own_cell_and_moves_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", board("@").replace(",gull,", ",,"));
    let found = sandbox.diagnostics(&format!("q.csv {AS_BOARD}"));
    assert_eq!(
        (found.len(), &found[0]["rule"], &found[0]["cell"]),
        (1, &json!("missing-field"), &json!("B10"))
    );
    assert_eq!(sandbox.cards(&format!("q.csv {AS_BOARD} --skip-invalid"))[3]["answer"], "swift");
}

#[test]
fn sums_are_no_points() {
    let text = "Halves,Birds\n8,This bird hoots\n4,Owl\n6,This bird caws\n3,Crow\n";
    assert_eq!(Sandbox::new().write("q.csv", text).cards(&format!("q.csv {AS_BOARD}")).len(), 4);
}

#[test]
fn blocks_of_words_may_be_taboo_cards() {
    let text = lines(|at, bird| {
        format!(
            "{bird},cod {at},oak {at}\nwing {at},fin {at},leaf {at}\negg {at},sea {at},bark {at}\nnest {at},net {at},root {at}\n,,"
        )
    });
    let cards = &chosen("q.csv", &text)[0];
    assert_eq!(
        (cards.len(), &cards[8]),
        (24, &json!({ "prompt": "cod 0", "forbidden": ["fin 0", "sea 0", "net 0"] }))
    );
}
