//! One card that is typed unlike the others is reported at its line, and never printed as it would be misread.

use serde_json::json;

use crate::choices::{chosen, lines};
use crate::remarks::{rules_raised, with_flags};
use crate::support::Sandbox;

/// `@` is a card's place and `&` its bird. The fourth card is typed as `odd`.
fn with_one(usual: &str, odd: &str) -> String {
    lines(|at, bird| if at == 3 { odd } else { usual }.replace('@', &(at + 1).to_string()).replace('&', bird))
}

const LETTERED: &str = "@. Who sits in box @?\nA) cat  B) &  C) dog\nAnswer: B\n";

#[test]
fn each_sign_of_a_slip_is_an_error_on_its_card() {
    for (usual, odd, message) in [
        ("@. Who sits in box @?\nAnswer: &", "4. Who sits in box 4? The gull", "the next card"),
        ("@. The &", "4. The gull 5. The jay", ""),
        ("Who sits in box @? (&)", "Who sits in box 4? (Gull) (2 points)", "answer on its front"),
        ("Who sits in box @? - &", "When was box 4 built? 1914 - 1918", "answer on its front"),
        ("Q: Who sits in box @?\nA: &", "Q: Who sits in box 4? gull\nA: gull", "answer on its front"),
        ("Who sits in box @? - &", "The gull - Who sits in box 4?", "question in its answer"),
        ("Who sits in box @? &", "Who sits in box 4? Gull. And on it? Jay", "answer on its front"),
        ("Who sits in box @? (&)", "Name three gulls (3 points)", "points would be"),
        ("Who sits in box @? &", "True or false? Gulls are blind. False", "part of this question"),
        (LETTERED, "4. Who sits in box 4?\nA) cat  B) gull  C. dog\nAnswer: A\n", "options would be one"),
        (LETTERED, "4. Who sits in box 4?\nA) cat\nB) gull (correct)\nC) dog\nAnswer: B\n", "is marked"),
        (
            "Sing like a &",
            "Swap socks with the person on your left and keep them\nuntil the end",
            "the rest of",
        ),
    ] {
        // A number that the next card has too is part of its text.
        let text = with_one(usual, odd);
        let text = if message.is_empty() { text.replace("5. The swift\n", "") } else { text };
        assert_eq!(rules_raised("q.txt", &text), [json!("odd-card")], "{text}");
        let sandbox = Sandbox::new();
        sandbox.write("q.txt", &text).run("check q.txt").expect(1).says(message);
        sandbox.run("check q.txt --allow odd-card").expect(0);
    }
}

#[test]
fn a_row_with_its_sides_swapped_is_an_error() {
    let rows = with_one("Who sits in box @?,&", "The gull,Who sits in box 4?");
    assert_eq!(rules_raised("q.csv", &format!("question,answer\n{rows}")), [json!("odd-card")]);
}

#[test]
fn a_sound_card_that_differs_is_no_error() {
    let labelled = "Q: Who sits in box @?\nA: &";
    for (usual, odd) in [
        (labelled, "Q: Which is larger? Gull or wren\nA: gull"),
        (labelled, "Q: Who sits in box 4? (2 points)\nA: gull"),
        (labelled, "Q: How tall is it? (Nearest metre)\nA: 2"),
        (labelled, "Q: Who sang \"Is It Me? Live\" in 1982?\nA: gull"),
        (labelled, "Q: Which film has a rabbit?\nA: Who Framed Roger Rabbit?"),
        (labelled, "Q: How do you ask for the time in French?\nA: Quelle heure est-il?"),
        ("Who sits in box @? &", "What is a try worth? 5 points"),
        ("@. Who sits in box @? &", "4. Who flew on Apollo 5. and why? Nobody"),
        (
            "Sing like a &",
            "Swap socks with the person who is sitting on your left\nchoose a player and copy all that they say and do",
        ),
    ] {
        assert_eq!(rules_raised("q.txt", &with_one(usual, odd)), [""; 0], "{odd}");
    }
}

#[test]
fn what_many_cards_have_is_no_slip() {
    let text = lines(|at, bird| format!("Q: Who sits in box {at}? Full Name\nA: {bird}"));
    assert_eq!(with_flags("q.txt", &text, "").len(), 8);
}

#[test]
fn an_initial_does_not_end_a_question() {
    let text = with_one("Who sits in box @? &", "Name the author of The Hobbit. J. R. R. Tolkien");
    assert_eq!(with_flags("q.txt", &text, "")[3]["answer"], "J. R. R. Tolkien");
}

#[test]
fn a_topic_above_a_glossary_is_neither_names_nor_a_card() {
    let text =
        format!("Topic: Garden\n{}", lines(|at, bird| format!("{bird}: the bird that sits in box {at}")));
    let flags = "--no-header --map question=1 --map answer=2";
    Sandbox::new().write("q.txt", &text).run(&format!("check q.txt {flags}")).expect(1).says("stray-row");
    let cards = with_flags("q.txt", &text, &format!("{flags} --headings"));
    assert_eq!((cards.len(), &cards[0]["question"]), (8, &json!("owl")));
    assert_eq!(rules_raised("q.txt", &text), [json!("missing-column")]);
}

#[test]
fn a_note_at_the_end_is_no_card() {
    let dares = lines(|_, bird| format!("Sing like a {bird}")) + "\nneed more of these so ask Sam\n";
    let pairs =
        lines(|at, bird| format!("oiseau {at} - {bird}")) + "\nTest on Friday - learn all of these!\n";
    let headed =
        lines(|at, bird| format!("## Who sits in box {at}?\n\n{bird}\n")) + "## Notes\n\nBring pens.\n";
    for (name, text) in [("q.txt", dares), ("q.txt", pairs), ("q.md", headed)] {
        assert_eq!(rules_raised(name, &text)[0], json!("stray-row"), "{text}");
    }
}

#[test]
fn sections_of_a_list_may_be_named_in_capitals_or_with_their_points() {
    for names in [["TREES", "WATER"], ["\nEasy (1 point)", "\nHard (3 points)"]] {
        let text = lines(|at, bird| match at % 4 {
            0 => format!("{}\nThe {bird}", names[at / 4]),
            _ => format!("The {bird}"),
        });
        let cards = &chosen("q.txt", &text)[0];
        assert_eq!((cards.len(), &cards[7]["category"]), (8, &json!(names[1].trim())));
    }
    let text = format!(
        "Truths\n{}Dares\n{}",
        lines(|_, bird| format!("When did you last see a {bird}?")),
        lines(|_, bird| format!("Sing like a {bird} until your next turn"))
    );
    assert_eq!(
        with_flags("q.txt", &text, "")[8],
        json!({ "prompt": "Sing like a owl until your next turn", "category": "Dares" })
    );
}
