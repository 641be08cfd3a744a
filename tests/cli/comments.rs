//! Comments and marked headings among the cards: none is printed as a card, or as part of one.

use serde_json::{Value, json};

use crate::choices::{BIRDS, chosen, lines};
use crate::key_sheets::workbook;
use crate::remarks::{rules_raised, with_flags};
use crate::support::Sandbox;

/// Eight cards, with a line above each half.
fn in_halves(above: [&str; 2], card: impl Fn(usize, &str) -> String) -> String {
    lines(
        |at, bird| {
            if at % 4 == 0 { format!("{}\n{}", above[at / 4], card(at, bird)) } else { card(at, bird) }
        },
    )
}

fn categories(cards: &[Value]) -> Vec<&str> {
    cards.iter().map(|card| card["category"].as_str().unwrap_or_default()).collect()
}

const MARKS: [&str; 8] =
    ["// @", "// ---- @----", "#@", "; @", "/* @ */", "<!-- @ -->", "~~ @ ~~", "@ ------"];

#[test]
fn a_marked_line_in_a_list_is_asked_about_and_names_its_section() {
    for mark in MARKS {
        let names = ["Easy", "Hard"].map(|name| mark.replace('@', name));
        let text = in_halves([&names[0], &names[1]], |_, bird| bird.to_owned());
        let choices = chosen("charades.txt", &text);
        assert_eq!(categories(&choices[0]), [["Easy"; 4], ["Hard"; 4]].concat(), "{text}");
        assert_eq!(choices[1].len(), 10, "{text}");
    }
}

#[test]
fn a_heading_in_a_table_loses_its_marks_and_keeps_its_own_signs() {
    for mark in MARKS.into_iter().chain(["## @ ##"]) {
        let names = ["Easy", "C#"].map(|name| mark.replace("@-", "@ -").replace('@', name));
        let rows = in_halves([&names[0], &names[1]], |at, bird| format!("Who sits in box {at}?,{bird}"));
        let cards = with_flags("q.csv", &format!("question,answer\n{rows}"), "");
        assert_eq!(categories(&cards), [["Easy"; 4], ["C#"; 4]].concat(), "{rows}");
    }
}

#[test]
fn a_card_that_is_commented_out_is_asked_about_and_is_no_category() {
    let hash = |at| if at == 3 { "#" } else { "" };
    let table = lines(|at, bird| format!("{}Who sits in box {at}?,{bird}", hash(at)));
    let list = lines(|at, bird| format!("{}{bird}", hash(at)));
    for (name, text) in [("q.csv", format!("question,answer\n{table}")), ("charades.txt", list)] {
        let choices = chosen(name, &text);
        assert_eq!((categories(&choices[0]), choices[1].len()), (vec![""; 7], 8), "{text}");
    }
}

#[test]
fn marks_that_most_cards_have_or_that_count_are_part_of_them() {
    assert_eq!(with_flags("charades.txt", &lines(|_, bird| format!("#{bird}")), "").len(), 8);
    assert_eq!(
        with_flags("charades.txt", &format!("{}#1 fan\n", lines(|_, bird| bird.to_owned())), "").len(),
        9
    );
}

#[test]
fn a_remark_or_an_address_is_neither_card_nor_category() {
    for remark in ["// add more of these when there is time", "Source: https://example.org/birds"] {
        let list = in_halves([remark; 2], |_, bird| format!("Sing like a {bird}"));
        assert_eq!(categories(&chosen("q.txt", &list)[0]), [""; 8], "{list}");
        let rows = in_halves([remark; 2], |at, bird| format!("Who sits in box {at}?,{bird}"));
        assert_eq!(categories(&with_flags("q.csv", &format!("question,answer\n{rows}"), "")), [""; 8]);
    }
}

#[test]
fn a_word_and_a_colon_name_each_section_with_no_empty_line() {
    let cards = with_flags("charades.txt", &in_halves(["Easy:", "Hard:"], |_, bird| bird.to_owned()), "");
    assert_eq!(categories(&cards), [["Easy"; 4], ["Hard"; 4]].concat());
}

#[test]
fn a_heading_may_have_many_words() {
    let names = ["Birds that we have all seen in the park", "Birds that only a few of us have seen"];
    let marked = names.map(|name| format!("\n## {name}\n"));
    let layouts: [fn(usize, &str) -> String; 4] = [
        |_, bird| bird.to_owned(),
        |_, bird| format!("- When did you last see a {bird}?"),
        |at, bird| format!("Who sits in box {at}?\nAnswer: {bird}\n"),
        |at, bird| format!("{}. Name the bird in box {at}.\nAnswer: {bird}\n", at + 1),
    ];
    for (layout, name) in
        layouts.into_iter().flat_map(|layout| [(layout, "charades.md"), (layout, "charades.txt")])
    {
        let text = in_halves([&marked[0], &marked[1]], layout);
        let cards = with_flags(name, &text, "");
        assert_eq!(categories(&cards), [[names[0]; 4], [names[1]; 4]].concat(), "{name}\n{text}");
    }
    let stems = lines(|at, bird| format!("## The bird that sits in the box number {at}\nAnswer: {bird}\n"));
    assert_eq!(
        with_flags("charades.txt", &stems, "")[1]["question"],
        "The bird that sits in the box number 1"
    );
}

#[test]
fn a_long_heading_with_no_mark_does_not_join_its_question() {
    let text = in_halves(
        ["Birds that we have seen in the park\n", "Birds that we have seen at the sea\n"],
        |at, bird| format!("Who sits in box {at}?\nAnswer: {bird}\n"),
    );
    Sandbox::new().write("q.txt", text).run("check q.txt").expect(1).says("this line may be a heading");
}

#[test]
fn a_comment_or_a_mistyped_card_does_not_join_the_text_above_it() {
    let text = lines(|at, bird| format!("Q: Who sits in box {at}?\nA: {bird}"));
    for (after, added) in [
        ("gull", "// check this"),
        ("box 3?", "// check this"),
        ("kite", "Who sits in the tree?\nAnwser: jay"),
    ] {
        let text = text.replace(after, &format!("{after}\n{added}"));
        assert_eq!(rules_raised("q.txt", &text)[0], json!("stray-row"), "{text}");
        let cards = with_flags("q.txt", &text, "--allow stray-row");
        assert_eq!(cards.iter().map(|card| &card["answer"]).collect::<Vec<_>>(), BIRDS);
        assert_eq!(cards[3]["question"], "Who sits in box 3?");
    }
}

#[test]
fn an_instruction_above_a_sheets_cards_is_no_category() {
    let rows = |verb: &str| lines(|at, bird| format!("Who {verb} in box {at}?,{bird}"));
    for remark in ["Please write in pencil", "2 points an answer", "Read these out very slowly."] {
        let first = format!("{remark}\nQuestion,Answer\n{}", rows("sits"));
        let second = format!("Turning Points\nQuestion,Answer\n{}", rows("sings"));
        let cards = workbook(&[("Sheet1", &first), ("Sheet2", &second)]).cards("q.xlsx");
        assert_eq!(categories(&cards), [["Sheet1"; 8], ["Turning Points"; 8]].concat(), "{remark}");
    }
}

#[test]
fn a_lone_long_line_with_a_hash_may_be_a_card() {
    let text = lines(|_, bird| format!("Sing like a {bird}\n"))
        + "# Everyone who owns a cat or a dog drinks twice\n";
    assert_eq!(rules_raised("q.txt", &text), [json!("stray-row")]);
}

#[test]
fn a_heading_that_starts_with_a_number_loses_its_hash() {
    let rows = in_halves(["# 1980s", "# 1990s"], |at, bird| format!("Who sits in box {at}?,{bird}"));
    let cards = with_flags("q.csv", &format!("question,answer\n{rows}"), "");
    assert_eq!(categories(&cards), [["1980s"; 4], ["1990s"; 4]].concat());
}

#[test]
fn a_kind_of_prompt_among_the_prompts_may_be_a_card() {
    let text = lines(|_, bird| format!("Sing like a {bird} until your next turn"));
    let text = text.replace("Sing like a gull", "Challenge\nSing like a gull");
    let choices = chosen("q.csv", &format!("Prompt\n{text}"));
    assert_eq!([choices[0].len(), choices[1].len()], [8, 9]);
}
