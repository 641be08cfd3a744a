//! Sheets whose cards run down their columns: quiz boards, and blocks of Taboo words.

use serde_json::json;

use crate::choices::{advised, chosen, lines};
use crate::support::Sandbox;

const AS_BOARD: &str = "--lines 2 --lists --map question=1 --map answer=2";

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
    sandbox.write("q.csv", board("What is the @?")).run("check q.csv --lines 2 --lists").expect(1);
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

#[test]
fn points_and_labels_down_the_side_are_no_cards() {
    let plain = advised("q.csv", &board("@"));
    let labelled = board("@").replace("00,This", "00 points,This").replace("\n,", "\nAnswer,");
    assert_eq!(Sandbox::new().write("q.csv", labelled).cards(&format!("q.csv {AS_BOARD}")), plain);
    assert_eq!(advised("q.txt", &board("@").replace(',', "\t")), plain);
}

#[test]
fn what_stands_beside_or_under_a_board_is_reported() {
    let beside = board("@").replace("pond 0\n", "pond 0,,Reds\n").replace("cod 0\n", "cod 0,,Blues\n");
    let under = format!("{},,\n,Written by Sam,\n,Do not share,\n", board("@"));
    for (text, cell) in [(beside, "E3"), (under, "B20")] {
        let found = Sandbox::new().write("q.csv", text).diagnostics(&format!("q.csv {AS_BOARD}"));
        assert_eq!(
            (found.len(), &found[0]["rule"], &found[0]["cell"]),
            (1, &json!("stray-row"), &json!(cell))
        );
    }
}

#[test]
fn a_table_with_its_own_names_is_not_read_downwards() {
    let text = format!("Question,Answer\n{}", lines(|at, bird| format!("Who sits in box {at}?,{bird}")));
    assert_eq!(Sandbox::new().write("q.csv", text).cards(&format!("q.csv {AS_BOARD}"))[1]["answer"], "wren");
}

#[test]
fn a_block_with_a_row_too_many_is_an_error() {
    let text = "owl,cod\nwing,fin\negg,sea\nnest,net\n,\noak,ox\nleaf,horn\nbark,hay\n";
    let found = Sandbox::new()
        .write("q.csv", text)
        .findings("q.csv --lines 3 --no-header --map prompt=1 --map forbidden=2-3");
    assert_eq!(found, ["ragged-row:4"; 2]);
}
