//! Titles, totals, rules and remarks among the cards: none becomes a card, and no card is taken for one unasked.

use serde_json::{Value, json};

use crate::choices::{BIRDS, advised, chosen, lines};
use crate::documents::{docx, paragraph};
use crate::support::Sandbox;

pub fn rules_raised(name: &str, text: &str) -> Vec<Value> {
    let found = Sandbox::new().write(name, text).diagnostics(name);
    found.iter().filter(|one| one["severity"] == "error").map(|one| one["rule"].clone()).collect()
}

pub fn with_flags(name: &str, text: &str, flags: &str) -> Vec<Value> {
    Sandbox::new().write(name, text).cards(&format!("{name} {flags}"))
}

#[test]
fn a_row_that_is_unlike_the_cards_is_asked_about() {
    let rows = lines(|at, bird| format!("{},Who sits in box {at}?,{bird}", at + 1));
    for odd in [",Total marks,/10", "9,Gesamtpunktzahl,20", "9,Half time,10 min"] {
        let choices = chosen("q.csv", &format!("no,question,answer\n{rows}{odd}\n"));
        assert_eq!([choices[0].len(), choices[1].len()], [8, 9], "{odd}");
    }
    for odd in [",Pass mark,70%", ",,\n9,Source,Wikipedia"] {
        let text = format!("no,question,answer\n{rows}{odd}\n");
        Sandbox::new().write("q.csv", &text).run("check q.csv --headings").expect(1).says("may be a remark");
        assert_eq!(with_flags("q.csv", &text, "--allow stray-row").len(), 9);
    }
    let text = format!("no,question,answer\n{rows},Subtotal,\n");
    assert_eq!((rules_raised("q.csv", &text), advised("q.csv", &text).len()), (vec![json!("stray-row")], 8));
}

#[test]
fn a_short_question_with_no_other_sign_against_it_is_a_card() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    assert_eq!(with_flags("q.csv", &format!("question,answer\n{rows}Points for a try,5\n"), "").len(), 9);
}

#[test]
fn a_heading_with_a_remark_beside_it_names_its_round() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    let quiz = chosen("q.csv", &format!("question,answer\nRound 2 - Birds,2 points each\n{rows}"));
    assert_eq!((quiz[0].len(), &quiz[0][0]["category"]), (8, &json!("Round 2 - Birds")));
    let words = chosen("q.csv", "German,English\nUnit 1,Animals\nHund,dog\nKatze,cat\nMaus,mouse\n");
    assert_eq!(words[0][0], json!({ "question": "Hund", "answer": "dog", "category": "Unit 1: Animals" }));
}

#[test]
fn a_forms_advice_under_its_names_is_no_card() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,cat {at},{bird},2"));
    let advice = "Your text (required),First one (required),Second one (optional),Its number";
    let cards = with_flags("q.csv", &format!("Question,Option 1,Option 2,Correct\n{advice}\n{rows}"), "");
    assert_eq!((cards.len(), &cards[1]["answer"]), (8, &json!("wren")));
}

#[test]
fn a_line_that_stands_apart_above_a_list_is_asked_about() {
    for text in ["Elephant\n\nowl\nwren\ncod\neel\n", "Elephant\n\n# Birds\nowl\nwren\n\n# Fish\ncod\neel\n"]
    {
        assert_eq!(rules_raised("charades.txt", text), ["stray-row"]);
        assert_eq!(with_flags("charades.txt", text, "--header").len(), 4);
    }
    assert_eq!(
        rules_raised("q.txt", &format!("Hund - dog\n\n{}", lines(|at, bird| format!("Vogel {at} - {bird}")))),
        ["stray-row"]
    );
    let stem = with_flags(
        "q.txt",
        &format!("Never have I ever...\n{}", lines(|_, bird| format!("fed a {bird}"))),
        "",
    );
    assert_eq!((stem.len(), &stem[0]), (8, &json!({ "prompt": "fed a owl" })));
}

#[test]
fn a_remark_among_listed_prompts_is_no_card() {
    let items = lines(|_, bird| format!("- Walk like a {bird}"));
    let plain = with_flags("q.md", &format!("Here are some dares:\n\n{items}\nHave fun!\n"), "");
    assert_eq!((plain.len(), &plain[0]), (8, &json!({ "prompt": "Walk like a owl" })));
    for text in [
        format!("{items}\nMade for Ann's party\n"),
        format!("## How to play\n\n- Sit down.\n\n## Dares\n\n{items}"),
    ] {
        assert!(rules_raised("q.md", &text).contains(&json!("stray-row")), "{text}");
        assert_eq!(with_flags("q.md", &text, "--allow stray-row").len(), 8);
    }
}

#[test]
fn a_sentence_under_one_short_answer_is_not_joined_to_it() {
    let quiz = lines(|at, bird| format!("{}. Who sits in box {at}?\nAnswer: {bird}", at + 1));
    let of_word = |last: &str| docx(&format!("{quiz}{last}").lines().map(paragraph).collect::<String>(), &[]);
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("q.docx", of_word("Thanks for playing!")).cards("q.docx")[7]["answer"], "kite");
    sandbox
        .write("q.docx", of_word("Swap papers and mark."))
        .run("check q.docx")
        .expect(1)
        .says("is on no card");
    assert_eq!(
        with_flags("q.txt", &format!("{quiz}  Or a buzzard"), "")[7]["answer"],
        "kite\n  Or a buzzard"
    );
}

#[test]
fn a_title_does_not_take_the_place_of_the_first_heading() {
    let round = |name: &str, from: usize| {
        let card = |at: usize| format!("{}. Who sits in box {at}?\nAnswer: {}\n", at + 1, BIRDS[at]);
        format!("# {name}\n{}", (from..from + 4).map(card).collect::<String>())
    };
    let cards = with_flags("q.txt", &format!("Quiz Night\n\n{}{}", round("Owls", 0), round("Hawks", 4)), "");
    assert_eq!([&cards[0]["category"], &cards[4]["category"]], ["Owls", "Hawks"]);
}

#[test]
fn questions_to_the_player_may_have_dares_under_them_in_any_language() {
    let choices =
        chosen("q.txt", &lines(|at, bird| format!("Wen magst du in Zimmer {at}?\nMach den {bird} nach")));
    assert_eq!([choices[0].len(), choices[1].len()], [8, 16]);
}

#[test]
fn words_at_the_top_of_a_table_may_be_its_names() {
    let choices = chosen("q.csv", "Element,Symbol\nHydrogen,H\nBoron,B\nSodium,Na\nIron,Fe\n");
    assert_eq!([&choices[0][0]["question"], &choices[1][0]["question"]], ["Element", "Hydrogen"]);
    let numbers = chosen("q.csv", "Number,French\n1,un\n2,deux\n3,trois\n");
    assert_eq!(numbers[0][1], json!({ "question": "2", "answer": "deux" }));
}

#[test]
fn names_may_come_again_under_each_heading() {
    let table = |name: &str, rows: &str| format!("## {name}\n\n| German | English |\n|--|--|\n{rows}\n");
    let text = table("Pets", "| Hund | dog |\n| Katze | cat |\n")
        + &table("Food", "| Brot | bread |\n| Ei | egg |\n");
    assert_eq!(
        with_flags("q.md", &text, "")[2],
        json!({ "question": "Brot", "answer": "bread", "category": "Food" })
    );
}

#[test]
fn settings_beside_the_cards_of_a_data_file_are_no_cards() {
    let toml = "[meta]\ntitle = \"German\"\n\n[words]\nHund = \"dog\"\nKatze = \"cat\"\n";
    assert_eq!(with_flags("q.toml", toml, "").len(), 2);
    let party = json!({ "players": ["Ann", "Bob"], "cards": BIRDS });
    assert_eq!(with_flags("q.json", &party.to_string(), "").len(), 8);
}

#[test]
fn an_answer_that_only_holds_a_place_is_an_error() {
    for (answers, count) in
        [(["TBC", "Mars"], 1), (["???", "____"], 2), (["-", "-"], 2), (["?", "-"], 0), (["todo", "NULL"], 0)]
    {
        let text = format!("question,answer\nWho won?,{}\nWhich is red?,{}\n", answers[0], answers[1]);
        assert_eq!(rules_raised("q.csv", &text), vec!["placeholder"; count], "{text}");
    }
    let unused = BIRDS.iter().cycle().zip(0..10).map(
        |(bird, at)| json!({ "front_text": format!("Would you feed {at} {bird}s?"), "back_text": "NULL" }),
    );
    let cards = advised("q.json", &Value::from_iter(unused).to_string());
    assert_eq!(cards[1], json!({ "prompt": "Would you feed 1 wrens?" }));
}

#[test]
fn the_first_rounds_heading_may_be_in_the_row_of_names() {
    let rows = |room: &str| lines(|at, bird| format!("Who sits in {room} {at}?,{bird}"));
    let cards = with_flags(
        "q.csv",
        &format!("Round 1: Boxes,Answers\n{}Round 2: Barns,Answers\n{}", rows("box"), rows("barn")),
        "",
    );
    assert_eq!([&cards[0]["category"], &cards[8]["category"]], ["Round 1: Boxes", "Round 2: Barns"]);
}

fn quiz_rows() -> String {
    lines(|at, bird| format!("Who sits in box {at}?,{bird}"))
}

#[test]
fn columns_that_are_mapped_by_number_make_no_card_the_header() {
    let cards = with_flags(
        "q.csv",
        "New word,What it means\nHund,dog\nFrage,question\nEi,egg\n",
        "--header --map question=1 --map answer=2",
    );
    assert_eq!(cards[1], json!({ "question": "Frage", "answer": "question" }));
}

#[test]
fn a_short_first_question_is_no_header() {
    for first in ["Capital of Peru,Lima", "Name the red planet,Mars"] {
        let text = format!("{first}\n{}", quiz_rows());
        let found = Sandbox::new().write("q.csv", &text).diagnostics("q.csv");
        assert!(
            found[0]["help"].as_str().unwrap().lines().next().unwrap().contains("--no-header"),
            "{found:?}"
        );
    }
}

#[test]
fn a_kind_of_card_in_the_first_row_is_no_header() {
    let rows = lines(|at, bird| format!("{},I saw a {bird} on the roof", ["Prompt", "Response"][at / 4]));
    Sandbox::new().write("q.csv", rows).run("check q.csv").expect(1).says("no column names");
}

#[test]
fn text_beside_prompts_is_not_left_off_unasked() {
    let answered = chosen("q.csv", &format!("Aufgabe,Ergebnis\n{}", quiz_rows()));
    assert_eq!(answered[0][1], json!({ "question": "Who sits in box 1?", "answer": "wren" }));
    let titled = chosen(
        "q.csv",
        &format!("Title,Task\n{}", lines(|_, bird| format!("{bird},Everyone walks like a {bird}."))),
    );
    assert_eq!(titled[0][1], json!({ "prompt": "Everyone walks like a wren.", "category": "wren" }));
    let kinds = lines(|at, bird| format!("{},Walk like a {bird}.", ["Truth", "Dare"][at % 2]));
    assert_eq!(with_flags("q.csv", &format!("Type,Text\n{kinds}"), "")[1]["category"], "Dare");
}

#[test]
fn a_category_that_is_named_once_holds_for_the_rows_under_it() {
    for ditto in ["", "\"\"\"\""] {
        let name = |at: usize| if at.is_multiple_of(4) { ["Owls", "Hawks"][at / 4] } else { ditto };
        let rows = lines(|at, bird| format!("{},Who sits in box {at}?,{bird}", name(at)));
        let cards = with_flags("q.csv", &format!("category,question,answer\n{rows}"), "");
        assert_eq!([&cards[3]["category"], &cards[7]["category"]], ["Owls", "Hawks"]);
    }
}

#[test]
fn both_languages_of_a_quiz_can_be_kept() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,Wer sitzt in Kasten {at}?,{bird},Vogel {at}"));
    let choices = chosen("q.csv", &format!("Question EN,Question DE,Answer EN,Answer DE\n{rows}"));
    assert_eq!([&choices[0][1]["answer"], &choices[1][1]["answer"]], ["wren\nVogel 1", "wren"]);
}

#[test]
fn subjects_may_stand_side_by_side_with_their_answers() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},Who sits in barn {at}?,{bird}"));
    let cards = with_flags("q.csv", &format!("Boxes,Answer,Barns,Answer\n{rows}"), "");
    assert_eq!((cards.len(), &cards[8]["category"]), (16, &json!("Barns")));
}

#[test]
fn a_line_under_an_option_or_a_keyed_question_is_not_joined_to_it() {
    let web_page = lines(|at, bird| {
        format!("{}. Who sits in box {at}?\nA) cat\nB) {bird}\nView Answer\nAnswer: b\n", at + 1)
    });
    let questions = lines(|at, _| format!("{}. Who sits in box {at}?", at + 1));
    let keyed =
        format!("{questions}Turn over\n\nAnswers\n{}", lines(|at, bird| format!("{}. {bird}", at + 1)));
    for text in [web_page, keyed] {
        assert!(rules_raised("q.txt", &text).contains(&json!("stray-row")), "{text}");
        let last = &with_flags("q.txt", &text, "--allow stray-row")[7];
        assert_eq!([&last["question"], &last["answer"]], ["Who sits in box 7?", "kite"]);
    }
}

#[test]
fn a_games_own_text_keeps_the_second_line_of_an_answer() {
    let sandbox = Sandbox::new();
    sandbox.run("new g").expect(0);
    let text = lines(|at, bird| format!("Q: Who sits in box {at}?\nA: {bird}\n"))
        + "Q: Who else?\nA: Groucho\nHarpo\n";
    sandbox.write("g/questions.txt", text).edit("g/game.toml", "\"questions.csv\"", "\"questions.txt\"");
    sandbox.edit("g/game.toml", "type = \"integer\"", "type = \"text\"");
    assert_eq!(sandbox.cards("g")[8]["answer"], "Groucho\nHarpo");
}

#[test]
fn what_frames_a_list_of_dares_is_no_dare() {
    let dares = |verb: &str| lines(|_, bird| format!("{verb} like a {bird} for a minute."));
    let (walks, hops) = (dares("Walk"), dares("Hop"));
    for text in [
        format!("Party Dares\n{walks}{hops}"),
        format!("{walks}Page 1 of 2\n{hops}\nThanks for playing!\n"),
        format!("For kids\n{walks}\nFor adults\n{hops}"),
        format!("Round 1\n{walks}Round 2 - Hopping (each of these is worth two)\n{hops}"),
        format!("MILD\n{walks}SPICY\n{hops}"),
    ] {
        assert_eq!(with_flags("q.txt", &text, "").len(), 16, "{text}");
    }
    let wrapped =
        format!("{walks}Stand on one leg while everyone else in the room is watching and\nkeeping count.\n");
    assert_eq!(with_flags("q.txt", &wrapped, "").len(), 9);
    let things = "Rubber ducks\nA very long walk home\nMy first day at school\nSPAM\nThe smell of new books\nA bad hair day\n";
    assert_eq!(with_flags("prompts.txt", things, "").len(), 6);
    let listed =
        lines(|_, bird| format!("- Walk like a {bird}")).replace("- Walk like a gull", "Eat a lemon");
    assert_eq!(rules_raised("q.txt", &listed), ["stray-row"]);
}

#[test]
fn words_title_style_and_bold_lines_are_headings() {
    let styles = r#"<w:styles><w:style w:styleId="N"><w:name w:val="Normal"/></w:style>
        <w:style w:styleId="T"><w:name w:val="Title"/><w:basedOn w:val="N"/></w:style></w:styles>"#;
    let title = r#"<w:p><w:pPr><w:pStyle w:val="T"/></w:pPr><w:r><w:t>Hen night</w:t></w:r></w:p>"#;
    let section = |name: &str| {
        let cards: String = BIRDS.iter().map(|bird| paragraph(&format!("{name} {bird}"))).collect();
        format!("<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{name}</w:t></w:r></w:p>{cards}")
    };
    let file = docx(
        &format!("{title}{}{}", section("Mild"), section("Spicy")),
        &[("word/styles.xml", styles.as_bytes())],
    );
    let cards = Sandbox::new().write("q.docx", file).cards("q.docx");
    assert_eq!((cards.len(), &cards[8]["category"]), (16, &json!("Spicy")));
}

#[test]
fn what_only_looks_like_a_heading_stays_a_card() {
    let films = with_flags("charades.md", "Jaws\n\nUp\n\n**Frozen**\n\nHeat\n\nCars\n", "");
    assert_eq!((films.len(), films[4].get("category")), (5, None));
    let unfinished = lines(|at, bird| {
        format!("{},Who sits in box {at}?,{bird}", ["Owls", "Hawks"].get(at).unwrap_or(&""))
    });
    assert_eq!(
        with_flags("q.csv", &format!("category,question,answer\n{unfinished}"), "")[7].get("category"),
        None
    );
    assert_eq!(with_flags("q.csv", "Term,Definition\nTerm,A fixed period\nLease,A contract\n", "").len(), 2);
    assert_eq!(with_flags("q.csv", &format!("Pub Quiz Question,Answer\n{}", quiz_rows()), "").len(), 8);
}

#[test]
fn a_first_row_that_is_unlike_the_rest_is_asked_about() {
    let quiz = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    let terms = lines(|_, bird| format!("{bird} - a bird that is called {bird}"));
    for (name, text) in [
        ("q.csv", format!("Who said it?,Name\n{quiz}")),
        ("q.txt", format!("Year 8 Biology - Mrs Patel\n{terms}")),
    ] {
        assert_eq!(chosen(name, &text).iter().map(Vec::len).collect::<Vec<_>>(), [8, 9], "{text}");
    }
}

#[test]
fn the_first_word_of_each_part_of_a_list_is_asked_about() {
    for (name, gap) in [("charades.txt", ""), ("q.csv", ""), ("q.csv", "\n")] {
        let header = if name == "q.csv" { "prompt\n" } else { "" };
        let text = format!("{header}{gap}Easy\n{gap}owl\nwren\nrook\n\nHard\n{gap}gull\nswift\ncrow\n");
        let choices = chosen(name, &text);
        assert_eq!((choices[0].len(), choices[1].len()), (6, 8), "{text}");
        assert_eq!(choices[0][3], json!({ "prompt": "gull", "category": "Hard" }));
    }
}

#[test]
fn an_introduction_under_a_title_is_asked_about() {
    let text = format!(
        "Party Dares\n\nTake turns to draw a card.\n\n{}",
        lines(|_, bird| format!("Walk like a {bird}."))
    );
    assert_eq!((rules_raised("q.txt", &text), advised("q.txt", &text).len()), (vec![json!("stray-row")], 8));
}

#[test]
fn what_a_printed_page_adds_is_on_no_card() {
    let card = |at: usize, bird: &str| {
        format!("Question {} of 8\nWho sits in box {at}?\na) {bird}\nb) cat\nAnswer: a\n", at + 1)
    };
    let cards = with_flags("q.txt", &lines(card), "");
    assert_eq!(cards[0]["question"], "Who sits in box 0?");
    let paged = lines(|at, bird| format!("{}\nPage {} of 8\nThe Bird League\n", card(at, bird), at + 1));
    assert_eq!(rules_raised("q.txt", &paged), ["stray-row"; 8]);
    assert_eq!(with_flags("q.txt", &paged, "--allow stray-row"), cards);
}

#[test]
fn a_round_may_have_a_question_for_its_name() {
    let round = |verb: &str| lines(|at, bird| format!("Who {verb} in box {at}? - {bird}"));
    let text = format!("Round 1: Who am I?\n\n{}\nRound 2: Songs\n\n{}", round("sits"), round("sings"));
    let cards = with_flags("q.txt", &text, "");
    assert_eq!((cards.len(), &cards[0]["category"]), (16, &json!("Round 1: Who am I?")));
}

#[test]
fn a_card_with_mistyped_labels_is_not_part_of_the_next() {
    let text = lines(|at, bird| format!("Who sits in box {at}?\nA- {bird}\nB- cat\nA"));
    let mistyped = text.replace("A- rook\nB- cat", "A-rook\nB-cat");
    assert_eq!(Sandbox::new().write("q.txt", mistyped).findings("q.txt"), ["stray-row:9"]);
}

#[test]
fn a_bare_running_number_comes_off_dares() {
    let text = lines(|at, bird| format!("{} Walk around the room like a {bird}", at + 1));
    assert_eq!(with_flags("q.txt", &text, "")[1], json!({ "prompt": "Walk around the room like a wren" }));
}

#[test]
fn a_first_card_that_is_only_a_little_unlike_the_rest_needs_no_question() {
    let quiz = lines(|at, bird| format!("Who sits in box {at}? - {bird}"));
    let terms = lines(|_, bird| format!("{bird} - a bird that is called {bird}"));
    let numbered = lines(|at, bird| format!("{}{}. {bird}", if at == 4 { "\n" } else { "" }, at + 1));
    for text in [
        format!("Name the largest planet - Jupiter\n{quiz}"),
        format!("World War 2 - 1939 to 1945\n{terms}"),
        numbered + "9. eel\n",
    ] {
        assert_eq!(with_flags("q.txt", &text, "").len(), 9, "{text}");
    }
}

#[test]
fn an_empty_line_in_a_list_is_no_sign_of_a_name() {
    let words = lines(|_, bird| bird.to_owned()).replace("gull\n", "gull\n\n");
    for (name, text) in [
        ("charades.txt", words.clone()),
        ("charades.txt", words.to_uppercase()),
        ("q.csv", format!("prompt\n{words}")),
        ("q.csv", format!("prompt\n{}", words.replace("owl\n", "owl\n\n"))),
    ] {
        assert_eq!(with_flags(name, &text, "").len(), 8, "{text}");
    }
}

#[test]
fn a_question_may_have_two_parts() {
    let text =
        lines(|at, bird| format!("Who sits in box {at}?\nAnswer: {bird}\n")).replace("2?", "2?\nAnd why?");
    assert_eq!(with_flags("q.txt", &text, "")[2]["question"], "Who sits in box 2?\nAnd why?");
}

#[test]
fn a_lone_line_that_starts_like_a_section_is_asked_about() {
    let list = "Tornado\nBlizzard\nHeatwave\nDrought\n\nCategory 5 hurricane\nFlood\nHail\nFog\n";
    let choices = chosen("charades.txt", list);
    assert_eq!([choices[0].len(), choices[1].len()], [7, 8]);
    assert_eq!(choices[1][4], json!({ "prompt": "Category 5 hurricane" }));
}

#[test]
fn a_first_pair_that_may_be_the_title_is_asked_about() {
    let pairs = lines(|at, bird| format!("{bird}: Vogel {at}"));
    let titled = format!("title: Birds in German\n{pairs}");
    assert_eq!(rules_raised("q.yaml", &titled), ["stray-row"]);
    assert_eq!(with_flags("q.yaml", &titled, "--allow stray-row").len(), 9);
    assert_eq!(with_flags("q.yaml", &format!("{pairs}title: Titel\n"), "").len(), 9);
}

#[test]
fn a_title_that_asks_is_not_taken_from_an_answer_to_the_front() {
    let quiz = lines(|at, bird| format!("Who sits in box {at}? {bird}"));
    let unclear = format!("{quiz}Which film has Toontown? Who Framed Roger Rabbit? (1988)\n");
    let sandbox = Sandbox::new();
    let flagged = sandbox.write("q.txt", &unclear).following_advice("q.txt");
    sandbox.run(&format!("check {flagged}")).expect(1).says("Toontown");
    let cards = advised("q.txt", &format!("{quiz}Who hoots? And who caws? Owl and crow\n"));
    assert_eq!(cards[8], json!({ "question": "Who hoots? And who caws?", "answer": "Owl and crow" }));
}

#[test]
fn words_that_start_a_paragraph_of_questions_are_asked_about() {
    let part = |verb: &str| lines(|_, bird| format!("Would you ever {verb} a {bird}?"));
    let long_name = "Icebreaker Questions for University Students";
    let list = format!("# Icebreakers\n\n{}\n{long_name}\n{}", part("feed"), part("draw"));
    let choices = chosen("q.txt", &list);
    assert_eq!([choices[0].len(), choices[1].len()], [16, 17]);
    assert_eq!(choices[0][8]["category"], long_name);

    let introduced = list.replace(long_name, "Harder ones\nThese suit a group that has met before.\n");
    Sandbox::new()
        .write("q.txt", &introduced)
        .run("check q.txt --headings")
        .expect(1)
        .says("may be a remark");
}

#[test]
fn cards_of_several_lines_and_rows_of_answers_are_no_list_of_prompts() {
    let riddles = lines(|at, bird| {
        let more = "It is dark, and it must cross the bridge.\n".repeat(at % 4);
        format!("{}. A {bird} has a lamp.\n{more}Get it across in {at} minutes.", at + 1)
    });
    let quoted = lines(|at, _| format!("\"Who sits in box {at}?\",")) + "\n\"owl\", \"wren\", \"rook\"\n";
    for text in [riddles, quoted] {
        Sandbox::new().write("q.txt", &text).run("check q.txt").expect(1);
    }
}

#[test]
fn a_few_words_among_whole_sentences_are_asked_about() {
    let dares = |verb: &str| lines(|_, bird| format!("{verb} like a {bird} for a minute."));
    for (name, top, middle) in [("q.txt", "", "Harder ones"), ("q.csv", "prompt\n", "(Hard)")] {
        let choices = chosen(name, &format!("{top}{}{middle}\n{}", dares("Walk"), dares("Hop")));
        assert_eq!([choices[0].len(), choices[1].len()], [16, 17]);
    }
    let text = format!("{}Sing a song\n{}", dares("Walk"), dares("Hop"));
    assert_eq!(with_flags("q.txt", &text, "").len(), 17);
}
