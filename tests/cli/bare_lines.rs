//! Plain text with no marks: it is a list of prompts only where it shows that, and `--lines` counts a card's lines.

use serde_json::{Value, json};

use crate::choices::{chosen, lines};
use crate::remarks::{rules_raised, with_flags};
use crate::support::Sandbox;

const IN_PAIRS: &str = "--lines 2 --no-header --map question=1 --map answer=2";

fn in_turn(fronts: &str, backs: &str) -> String {
    fronts.split('|').zip(backs.split('|')).map(|(front, back)| format!("{front}\n{back}\n")).collect()
}

fn pair(question: &str, answer: &str) -> Value {
    json!({ "question": question, "answer": answer })
}

#[test]
fn bare_words_may_be_a_list_or_come_in_pairs() {
    for (text, first) in [
        (in_turn("dog|cat|house", "perro|gato|casa"), pair("dog", "perro")),
        (in_turn("Peru|Chad|Laos|Mali", "Lima|N'Djamena|Vientiane|Bamako"), pair("Peru", "Lima")),
    ] {
        let choices = chosen("q.txt", &text);
        assert_eq!((choices[0].len(), &choices[1][0]), (text.lines().count(), &first));
    }
}

#[test]
fn lines_that_differ_in_turn_are_offered_as_cards_first_whatever_the_files_name() {
    for (text, first) in [
        (lines(|at, bird| format!("{bird}\nптица{}", "а".repeat(at))), pair("owl", "птица")),
        (lines(|_, bird| format!("V{bird}\n{bird}")), pair("Vowl", "owl")),
        (lines(|at, bird| format!("{bird}\n\n/b{at}/\n\nlintu {at}\n")), pair("owl", "lintu 0")),
    ] {
        let choices = chosen("charades.txt", &text);
        let has_first = |cards: &Vec<Value>| cards.len() == 8 && cards[0]["answer"] == first["answer"];
        assert!(choices[..choices.len() - 1].iter().any(has_first), "{choices:?}");
    }
}

#[test]
fn sentences_in_turn_with_their_translations_are_asked_about() {
    let text = in_turn(
        "I am cold.|The train leaves at seven tonight.|Come in.|We have two rooms free.|It rains.|\
         My sister lives in a small village.|I need a doctor.|The museum is closed on Mondays and Fridays.",
        "Tengo frío.|El tren sale a las siete esta noche.|Pase.|Tenemos dos cuartos libres.|Llueve.|\
         Mi hermana vive en un pueblo pequeño.|Necesito un médico.|El museo cierra los lunes y los viernes.",
    );
    assert_eq!(chosen("q.txt", &text)[0][4], pair("It rains.", "Llueve."));
}

#[test]
fn a_list_that_shows_what_it_is_needs_no_answer() {
    let words = lines(|_, bird| bird.to_owned());
    let sorted: String = ('a'..='l').map(|first| format!("{first}land\n")).collect();
    for (name, text) in [
        ("charades.txt", words.clone()),
        ("q.txt", format!("# Pictionary\n{words}")),
        ("q.txt", format!("prompt\n{words}")),
        ("q.txt", lines(|_, bird| format!("- {bird}"))),
        ("q.txt", lines(|_, bird| format!("Sing like a {bird}"))),
        ("q.txt", lines(|_, bird| format!("I fed a {bird}"))),
        ("q.txt", sorted),
    ] {
        assert_eq!(rules_raised(name, &text), [""; 0], "{text}");
    }
}

#[test]
fn the_count_starts_again_at_a_heading_or_an_empty_line() {
    for text in ["# Pets\ndog\nperro\ncat\n# Farm\ncow\nvaca\n", "dog\nperro\ncat\n\ncow\nvaca\n"] {
        let found = Sandbox::new().write("q.txt", text).findings(&format!("q.txt {IN_PAIRS}"));
        let line = text.lines().position(|line| line == "cat").unwrap() + 1;
        assert_eq!(found, [format!("ragged-row:{line}")]);
    }
}

#[test]
fn cards_that_fall_out_of_step_are_an_error() {
    let pairs = |from: &str| lines(|at, bird| format!("{from} {bird}\nVogel {from} {at}"));
    let text = format!("{}stray\n{}Stray\n", pairs("red"), pairs("blue"));
    let found = Sandbox::new().write("q.txt", text).findings(&format!("q.txt {IN_PAIRS}"));
    assert_eq!(found, ["stray-row:17"]);
}

#[test]
fn a_game_keeps_the_count_and_a_lone_column_takes_it_too() {
    let text = in_turn("dog|cat|house", "perro|gato|casa");
    assert_eq!(with_flags("q.csv", &text, IN_PAIRS)[1], pair("cat", "gato"));
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", &text).run(&format!("new g --from q.txt {IN_PAIRS}")).expect(0);
    assert_eq!(sandbox.cards("g")[1], pair("cat", "gato"));
    sandbox.run("check q.txt --lines 1").expect(2).says("--map prompt=1");
}

#[test]
fn pairs_may_have_headings_or_names_or_stand_in_a_lone_column() {
    let (pets, farm) = (in_turn("dog|cat", "perro|gato"), in_turn("cow|pig", "vaca|cerdo"));
    for (name, text) in [
        ("q.txt", format!("# Week 1\n{pets}# Week 2\n{farm}")),
        ("q.txt", format!("English\nSpanish\n{pets}{farm}")),
        ("q.csv", format!("{pets}{farm}")),
    ] {
        let sandbox = Sandbox::new();
        let as_pairs = sandbox.write(name, &text).choices(name).pop().unwrap();
        let cards = sandbox.cards(&format!("{name} {as_pairs}"));
        assert_eq!((cards.len(), &cards[3]["answer"]), (4, &json!("cerdo")), "{text}");
    }
}

#[test]
fn a_game_with_answers_is_offered_pairs() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "question,answer\nowl,búho\n").run("new g --from a.csv").expect(0);
    sandbox.write("q.txt", in_turn("dog|cat", "perro|gato"));
    assert_eq!(sandbox.cards(&sandbox.following_advice("q.txt --for g"))[1], pair("cat", "gato"));
}

#[test]
fn a_page_number_is_not_counted() {
    assert_eq!(with_flags("q.txt", "dog\nperro\ncat\nPage 1 of 2\ngato\n", IN_PAIRS)[1], pair("cat", "gato"));
}

#[test]
fn pairs_with_a_line_missing_under_a_heading_are_not_printed_as_prompts() {
    let text = "# Pets\ndog\nperro\ncat\ngato\n# Farm\ncow\nvaca\npig\n";
    let found = Sandbox::new().write("q.txt", text).diagnostics("q.txt");
    assert_eq!((&found[0]["rule"], &found[0]["args"]), (&json!("missing-column"), &Value::Null));
    assert_eq!(
        with_flags("q.txt", text, "--map prompt=1")[6],
        json!({ "prompt": "pig", "category": "Farm" })
    );
}
