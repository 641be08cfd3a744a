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
        ("Who sits in box @? (&)", "Who sits in box 4? (Gull) (also Mew)", "answer on its front"),
        ("Who sits in box @? - &", "When was box 4 built? 1914 - 1918", "answer on its front"),
        ("Q: Who sits in box @?\nA: &", "Q: Who sits in box 4? gull\nA: gull", "answer on its front"),
        ("Who sits in box @? - &", "The gull - Who sits in box 4?", "question in its answer"),
        ("Who sits in box @? &", "Who sits in box 4? Gull. And on it? Jay", "answer on its front"),
        ("Who sits in box @? (&)", "Name three gulls (3 points)", "points would be"),
        ("Who sits in box @? &", "True or false? Gulls are blind. False", "part of this question"),
        (LETTERED, "4. Who sits in box 4?\nA) cat  B) gull  C. dog\nAnswer: A\n", "options would be one"),
        (LETTERED, "4. Who sits in box 4?\nA) cat\nB) gull (correct)\nC) dog\nAnswer: B\n", "is marked"),
        ("& - Vogel @", "gull - mew - Möwe", "either of two marks"),
        ("Sing like a &.", "Sing like a gull.69. Hop like a jay.", "another card seems"),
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

const ROW: &str = "Who sits in box @?,&,Easy,ok";

fn table(odd: &str) -> String {
    format!("Question,Answer,Level,Status\n{}", with_one(ROW, odd))
}

#[test]
fn each_sign_of_a_slip_in_a_row_is_an_error() {
    for (odd, message) in [
        ("The gull,Who sits in box 4?,Easy,ok", "question in its answer"),
        ("Who sits in box 4?,Gull. Bonus: and who on it? Jay,Easy,ok", "question in its answer"),
        ("Who sits in box 4? A: gull,gull,Easy,ok", "answer on its front"),
        ("Who sits in box 4?,Easy,gull,ok", "moved by a column"),
        ("Who sits in box 4?,Easy,ok,", "moved by a column"),
        ("Who sits in box 4?,same as above,Easy,ok", "a note or a ditto"),
        ("Who sits in box 4?,〃,Easy,ok", "a note or a ditto"),
        ("Note to self,print 10 copies,Easy,ok", "a note, and no question"),
        ("Question 4,Answer 4,Easy,ok", "an empty form"),
        ("\"Who sits in box 4?\nAnswer: gull\",gull,Easy,ok", "answer on its front"),
        ("Who sits in box 4?,\"gull\nComment: too easy\",Easy,ok", "a private remark"),
        ("Who sits in box 4?,gull,Easy,Do not publish", "not to use"),
        ("Who sits in box 4?,gull,Easy,Delete", "not to use"),
        ("Which bird is the friend of,gull,Easy,ok\nthe owl in box 1?,gull,Easy,ok", "rest of the row above"),
    ] {
        assert_eq!(rules_raised("q.csv", &table(odd)), [json!("odd-card")], "{odd}");
        Sandbox::new().write("q.csv", table(odd)).run("check q.csv").expect(1).says(message);
    }
}

#[test]
fn a_sound_row_that_differs_is_no_error() {
    for odd in [
        "What is the opposite of hard?,Easy,Easy,ok",
        "Who sits in box 4?,gull,Fiendish,",
        "Which sign says as above?,〃,Easy,ok",
        "Translate: Wie geht's,How are you?,Easy,ok",
    ] {
        assert_eq!(rules_raised("q.csv", &table(odd)), [""; 0], "{odd}");
    }
}

#[test]
fn a_games_own_cards_are_left_as_they_are() {
    let game = r#"format = 1
title = "Birds"
[[deck]]
id = "q"
front = "quiz-front"
back = "quiz-back"
sources = [{ path = "q.csv", guess = true }]
[deck.fields]
question = { type = "text" }
answer = { type = "text" }
"#;
    let sandbox = Sandbox::new();
    sandbox.write("g/game.toml", game).write("g/q.csv", table("#Who sits in box 4?,same as above,Easy,ok"));
    assert_eq!(sandbox.cards("g").len(), 8);
}

#[test]
fn a_column_that_corrects_some_answers_is_a_choice() {
    let rows = with_one("Who sits in box @?,&,&", "Who sits in box 4?,cat,gull");
    let choices = chosen("q.csv", &format!("Question,Answer,Mark scheme\n{rows}"));
    assert_eq!([&choices[0][3]["answer"], &choices[1][3]["answer"]], ["gull", "cat"]);
}

#[test]
fn a_table_of_scores_under_the_cards_is_asked_about() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    let text = format!("Question,Answer\n{rows},\nTeam,Score\nReds,12\nBlues,9\nGreens,8\nGolds,4\n");
    assert_eq!(rules_raised("q.csv", &text), [json!("stray-row")]);
}

#[test]
fn a_sound_card_that_differs_is_no_error() {
    let labelled = "Q: Who sits in box @?\nA: &";
    for (usual, odd) in [
        ("& - Vogel @", "gull - 1939 - 1945"),
        ("& - Vogel @", "gull - a sea bird - it steals your chips"),
        ("Sing like a &.", "Act this out. 1. Stand. 2. Wave. 3. Sit."),
        (labelled, "Q: Es geschah in Berlin. 17. Juni 1953: was war da?\nA: ein Aufstand"),
        ("Sing like a &.", "Hum Symphony No. 5. Then bow."),
        (labelled, "Q: Which is larger? Gull or wren\nA: gull"),
        (labelled, "Q: What comes next? 2 4 8 16\nA: 32"),
        (labelled, "Q: Which film has a rabbit?\nA: Who Framed Roger Rabbit? (1988)"),
        (labelled, "Q: When does water boil?\nA: 100 degrees Celsius\n212 degrees Fahrenheit"),
        (LETTERED, "4. Which counts rows?\nA) SUM\nB) COUNT(*)\nC) MAX\nAnswer: B\n"),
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
        assert_eq!(
            rules_raised(name, &text),
            [if name == "q.md" { "odd-card" } else { "stray-row" }],
            "{text}"
        );
    }
}

#[test]
fn sections_of_a_list_may_be_named_in_capitals_or_with_their_points() {
    for names in [["TREES", "LAKES"], ["\nEasy (1 point)", "\nHard (3 points)"]] {
        let text = lines(|at, bird| match at % 4 {
            0 => format!("{}\nThe {bird}", names[at / 4]),
            _ => format!("The {bird}"),
        });
        let cards = &chosen("charades.txt", &text)[0];
        assert_eq!((cards.len(), &cards[7]["category"]), (8, &json!(names[1].trim())));
    }
    let text = format!(
        "Truths\n{}Dares\n{}",
        lines(|_, bird| format!("When did you last see a {bird}?")),
        lines(|_, bird| format!("Sing like a {bird} until your next turn"))
    );
    assert_eq!(
        with_flags("charades.txt", &text, "")[8],
        json!({ "prompt": "Sing like a owl until your next turn", "category": "Dares" })
    );
}

#[test]
fn rows_that_are_not_to_be_used_are_reported_however_many_they_are() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},{}", ["yes", "no"][at % 2]));
    let text = format!("Question,Answer,Use?\n{rows}");
    assert_eq!(rules_raised("q.csv", &text), ["odd-card"; 4]);
    assert_eq!(with_flags("q.csv", &text, "--skip-invalid")[1]["answer"], "rook");
    assert_eq!(rules_raised("q.csv", "Question,Answer,Use\nWho hoots?,owl,no\n"), ["odd-card"]);
    assert_eq!(rules_raised("q.csv", &text.replace("Use?", "Use calculator")), [""; 0]);
}

#[test]
fn an_address_in_one_card_is_an_error() {
    let text = table("Who sits in box 4? From ADDRESS,gull,Easy,ok").replace("ADDRESS", "ann@example.org");
    assert_eq!(rules_raised("q.csv", &text), [json!("odd-card")]);
}
