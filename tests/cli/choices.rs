//! Files that could pass for something that they are not: each is read rightly, or its writer chooses.

use serde_json::{Value, json};

use crate::support::Sandbox;

pub const BIRDS: [&str; 8] = ["owl", "wren", "rook", "gull", "swift", "crow", "lark", "kite"];

pub fn lines(line: impl Fn(usize, &str) -> String) -> String {
    BIRDS.iter().enumerate().map(|(at, bird)| line(at, bird) + "\n").collect()
}

pub fn advised(name: &str, text: &str) -> Vec<Value> {
    let sandbox = Sandbox::new();
    sandbox.cards(&sandbox.write(name, text).following_advice(name))
}

/// The cards that each choice gives.
pub fn chosen(name: &str, text: &str) -> Vec<Vec<Value>> {
    let sandbox = Sandbox::new();
    let choices = sandbox.write(name, text).choices(name);
    choices.iter().map(|flags| sandbox.cards(&format!("{name} {flags}"))).collect()
}

#[test]
fn a_line_is_cut_at_any_mark_that_every_line_has_as_often() {
    for mark in ["#", "-", " - ", "@", "/", "::", " * "] {
        let text = lines(|at, bird| {
            let parts =
                [&format!("Who sits in box {at}?"), &format!("cat {at}"), bird, &format!("dog {at}"), "B"];
            parts.join(mark)
        });
        let wanted = json!({ "question": "Who sits in box 1?", "answer": "wren", "options": ["cat 1", "wren", "dog 1"] });
        assert_eq!(advised("q.txt", &text)[1], wanted, "{text}");
    }
}

#[test]
fn columns_may_be_lined_up_with_spaces() {
    let text = lines(|at, bird| format!("{bird:9}The bird that lives in box {at}"));
    assert_eq!(
        chosen("q.txt", &text)[0][0],
        json!({ "question": "owl", "answer": "The bird that lives in box 0" })
    );
}

#[test]
fn rows_of_answers_may_have_any_length() {
    let text = lines(|at, _| {
        format!("What flies over field {at}?; {};", BIRDS[..4 + at % 4].join(&format!(" {at}; ")))
    });
    let all_right = &chosen("q.txt", &text)[1];
    assert_eq!((all_right.len(), all_right[3]["accept"].as_array().unwrap().len()), (8, 6));
}

#[test]
fn a_question_needs_no_question_mark_to_start_a_card() {
    let text = lines(|at, bird| {
        let mut options = [format!("+{bird}"), format!("cat {at}"), format!("dog {at}")];
        options.rotate_right(at % 3);
        format!("The bird in box {at} is...\n{}", options.join("\n"))
    });
    assert_eq!(
        advised("q.txt", &text)[1],
        json!({ "question": "The bird in box 1 is...", "answer": "wren", "options": ["dog 1", "wren", "cat 1"] })
    );
}

#[test]
fn numbers_beside_dares_are_neither_dares_nor_surely_answers() {
    let text = lines(|at, bird| format!("{}\nWalk round the room like a {bird}", [3, 5, 3, 4][at % 4]));
    let prompts = &chosen("q.txt", &text)[1];
    assert_eq!((prompts.len(), &prompts[1]), (8, &json!({ "prompt": "Walk round the room like a wren" })));
}

#[test]
fn text_that_is_no_list_is_not_printed_as_one() {
    let uneven = |at: usize| "\nand one more thing to think about".repeat(at % 3);
    for text in [
        lines(|at, bird| format!("The {bird} sleeps by day{}\n{}", uneven(at), at % 3 == 0)),
        lines(|at, bird| format!("Who sits in box {at}?-{bird}{}", "-cat".repeat(at % 4))),
        lines(|at, bird| format!("The {bird} sleeps by day {}", at % 3 == 0)),
        lines(|at, bird| format!("The bird in box {at}\ncat,dog,{bird},horse,goat\n{bird}")),
        lines(|at, bird| format!("# {bird}\nIt lives in box number {at}{}", uneven(at))),
    ] {
        Sandbox::new().write("q.txt", &text).run("check q.txt").expect(1);
    }
}

#[test]
fn headings_with_a_paragraph_each_are_cards() {
    let text = lines(|at, bird| {
        format!("## {bird}\n\nIt lives in box {at}.\n{}", if at == 1 { "\n- small\n- loud\n" } else { "" })
    });
    let cards = advised("q.md", &text);
    assert_eq!(cards.len(), 8);
    assert_eq!(cards[1], json!({ "question": "wren", "answer": "It lives in box 1.\n- small\n- loud" }));
    let dares =
        lines(|_, bird| format!("## {bird}\nWalk like a {bird}.\nSing like a {bird}.\nEat like a {bird}."));
    assert_eq!(advised("q.md", &dares)[3], json!({ "prompt": "Walk like a wren.", "category": "wren" }));
}

#[test]
fn the_first_option_may_follow_its_question_and_no_card_swallows_the_next() {
    let quiz = |second: &str| {
        format!(
            "1. Who hoots?\na) owl *\nb) cat\nc) dog\n2. {second} a) cat\nb) cow *\nc) dog\n3. Who barks?\na) owl\nb) cat\nc) dog *\n"
        )
    };
    let cards = advised("q.txt", &quiz("Who moos?"));
    assert_eq!(
        cards[1],
        json!({ "question": "Who moos?", "answer": "cow", "options": ["cat", "cow", "dog"] })
    );
    assert_eq!(Sandbox::new().write("q.txt", quiz("It moos")).findings("q.txt"), ["syntax:6"]);
}

#[test]
fn numbers_on_lines_of_their_own_count_the_questions_or_give_the_key() {
    let text = lines(|at, bird| {
        format!("{}\nWho sits with the {bird}\na) cat\nb) cow\nc) dog\n{}", at + 1, at % 3 + 1)
    });
    assert_eq!(
        advised("q.txt", &text)[1],
        json!({ "question": "Who sits with the wren", "answer": "cow", "options": ["cat", "cow", "dog"] })
    );
}

#[test]
fn verdicts_may_follow_their_options() {
    for (between, right, wrong) in
        [(";", ";True", ";False"), (";", "_true", "_false"), (";", " ✔\u{fe0f}", "")]
    {
        let text = lines(|at, bird| {
            let mut options =
                [format!("{bird}{right}"), format!("cat {at}{wrong}"), format!("dog {at}{wrong}")];
            options.rotate_right(at % 3);
            format!("Who sits in box {at}?{between}{}", options.join(between))
        });
        let sandbox = Sandbox::new();
        let cards = sandbox.cards(&sandbox.write("q.csv", &text).following_advice("q.csv --no-header"));
        assert_eq!((cards.len(), &cards[1]["answer"]), (8, &json!("wren")), "{text}");
    }
}

#[test]
fn of_two_numbers_that_fit_the_one_beside_the_options_is_the_key() {
    let text = lines(|at, bird| {
        format!("Who sits in box {at}?,{bird},cat {at},dog {at},{},{}", 3 - (at + 2) % 3, (at + 2) % 3)
    });
    assert_eq!(advised("q.csv", &text)[1]["answer"], "dog 1");
}

#[test]
fn a_number_that_does_not_always_point_to_an_option_may_be_a_level() {
    let text = lines(|at, bird| {
        format!("Who sits in box {at}?,{},{bird},cat {at},dog {at}", [1, 2, 3, 2, 0, 3, 1, 3][at])
    });
    let sandbox = Sandbox::new();
    let first_is_right = &sandbox.write("q.csv", text).choices("q.csv")[1];
    assert_eq!(sandbox.cards(&format!("q.csv {first_is_right}"))[1]["answer"], "wren");
}

#[test]
fn a_word_may_have_its_sound_before_its_meaning() {
    let words = ["山,shān,hill", "水,shuǐ,water", "火,huǒ,fire", "人,rén,person", "木,mù,tree"];
    let readings = chosen("q.csv", &words.join("\n"));
    assert_eq!([&readings[0][0]["answer"], &readings[1][0]["answer"]], ["shān", "hill"]);
}

#[test]
fn pairs_in_two_scripts_may_stand_side_by_side() {
    let cards = advised("q.csv", "hill,山,water,水\nfire,火,person,人\ntree,木,day,日\nmoon,月,gold,金\n");
    assert_eq!((cards.len(), &cards[4]), (8, &json!({ "question": "water", "answer": "水" })));
}

#[test]
fn a_passage_under_a_name_that_we_do_not_know_goes_above_its_question() {
    let rows =
        lines(|at, bird| format!("A {bird} has built its nest in box {at}.,Who lives in box {at}?,{bird}"));
    let cards = advised("q.csv", &format!("Gadzooks,question,answer\n{rows}"));
    assert_eq!(cards[1]["question"], "A wren has built its nest in box 1.\nWho lives in box 1?");
}

#[test]
fn a_column_with_repeats_is_not_the_front() {
    let text = lines(|at, bird| format!("Topic {};The {bird} sleeps by day;{}", at % 3, at % 2 == 0));
    assert_eq!(advised("q.csv", &text)[1]["question"], "The wren sleeps by day");
}

#[test]
fn a_quote_too_few_is_not_printed_as_typed() {
    let text = "question,answer\n\"Who is \"\"the King\" of rock?\",Elvis\n";
    assert_eq!(Sandbox::new().write("q.csv", text).findings("q.csv"), ["unclosed-quote:2"]);
}

#[test]
fn a_preposition_in_a_name_is_no_language() {
    let rows = lines(|at, bird| format!("¿Quién vive en la caja {at}?,Hay que saber algo del {bird}."));
    Sandbox::new()
        .write("q.csv", format!("Pregunta,Razón de la puntuación\n{rows}"))
        .run("check q.csv")
        .expect(1);
    assert_eq!(advised("q.csv", "word_de,en\nEule,owl\n"), [json!({ "question": "Eule", "answer": "owl" })]);
}

#[test]
fn an_option_is_neither_its_label_nor_the_remark_on_it() {
    for [first, second] in [
        [r#""val": "7", "desc": "Too few.""#, r#""val": "9", "desc": "Just so.""#],
        [r#""value": "A", "label": "7""#, r#""value": "B", "label": "9""#],
        [r#""label": "a", "value": "7""#, r#""label": "b", "value": "9""#],
        [r#""value": 1, "label": "7""#, r#""value": 2, "label": "9""#],
    ] {
        let text = format!(
            r#"[{{"question": "How many?", "options": [{{{first}}}, {{{second}, "correct": true}}]}}]"#
        );
        assert_eq!(advised("q.json", &text)[0]["options"], json!(["7", "9"]), "{text}");
    }
}

#[test]
fn a_heading_between_rules_may_ask() {
    let cards = advised(
        "q.txt",
        "--- Who? ---\nQ: Who hoots?\nA: Owls\n\n--- Where? ---\nQ: Where is Rome?\nA: Italy\n",
    );
    assert_eq!(cards[1], json!({ "question": "Where is Rome?", "answer": "Italy", "category": "Where?" }));
}

#[test]
fn accents_from_dos_are_not_printed_as_quotes() {
    let saved = b"Frage;Antwort\nWas trinkt ein S\x84ugling am liebsten?;Milch\nWas ist sch\x94ner als der Mond?;Die Erde\n";
    assert_eq!(Sandbox::new().write("q.csv", saved).findings("q.csv"), ["encoding:2"]);
}

#[test]
fn options_may_have_hyphens_between_them_where_the_key_shows_it() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,cat {at}-{bird}-dog,{bird}"));
    let table = format!("Pregunta,Respuestas,Respuesta correcta\n{rows}");
    assert_eq!(advised("q.csv", &table)[1]["options"], json!(["cat 1", "wren", "dog"]));
    let with_a_name = format!("{table}Who flies?,Ann-Mary-Bo-Cy,Bo\n");
    assert!(Sandbox::new().write("q.csv", with_a_name).findings("q.csv").contains(&"split-value:10".into()));
}

#[test]
fn a_list_that_is_numbered_through_may_have_gaps() {
    let text = (1..=24).map(|n| format!("{n}. Hop {n} times.\n{}", if n % 4 == 0 { "\n" } else { "" }));
    assert_eq!(advised("q.txt", &text.collect::<String>()).len(), 24);
}

#[test]
fn a_row_that_may_be_names_is_not_dropped_on_our_advice() {
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", "en hund,a dog,狗\nförst,first,第一\nsnart,soon,不久\nlite,a bit,一点\n");
    assert!(sandbox.choices("q.csv").iter().any(|flags| flags.starts_with("--no-header")));
}

#[test]
fn an_options_own_id_is_no_option() {
    let names =
        (1..=2).map(|n| format!(",Option{n}_ID,Option{n}_Text,Option{n}_Correct")).collect::<String>();
    let rows = lines(|at, bird| {
        format!("Who sits in box {at}?,A,{bird},{},B,cat {at},{}", at % 2 == 1, at % 2 == 0)
    });
    assert_eq!(
        advised("q.csv", &format!("Question{names}\n{rows}"))[1],
        json!({ "question": "Who sits in box 1?", "answer": "wren", "options": ["wren", "cat 1"] })
    );
}

#[test]
fn empty_brackets_are_a_gap_to_fill() {
    let rows = lines(|at, bird| {
        format!("The (  ) sits in box {at}.,{bird},cat {at},dog {at},A,Birds can fly up to box {at}.")
    });
    let cards = advised("q.csv", &format!("sentence,option1,option2,option3,correct,note\n{rows}"));
    assert_eq!(cards[0]["question"], "The (  ) sits in box 0.");
}

#[test]
fn a_list_that_was_copied_from_a_program_loses_its_quotes() {
    let text = lines(|_, bird| format!("    \"Walk like a {bird}.\""));
    assert_eq!(advised("q.txt", &text)[1], json!({ "prompt": "Walk like a wren." }));
}

#[test]
fn a_dash_between_two_sides_says_more_than_the_slashes_in_one() {
    let text =
        "go/went/gone - gehen\nsee/saw/seen - sehen\neat/ate/eaten - essen\nfly/flew/flown - fliegen\n";
    assert_eq!(advised("q.txt", text)[0], json!({ "question": "go/went/gone", "answer": "gehen" }));
    let forms =
        chosen("q.txt", "go - went - gone\nsee - saw - seen\neat - ate - eaten\nfly - flew - flown\n");
    assert_eq!(forms[2][0], json!({ "question": "go", "answer": "went\ngone" }));
}

#[test]
fn a_question_and_its_answer_are_told_apart_however_they_are_typed() {
    let wanted = json!({ "question": "The bird that sits in box 1", "answer": "wren" });
    for (between, end) in
        [("\n", ""), ("\n\t", ""), ("\n- ", ""), ("\n=> ", ""), ("\nAnswer - ", ""), ("\n", "\n+++")]
    {
        let text = lines(|at, bird| format!("The bird that sits in box {at}{between}{bird}{end}"));
        assert_eq!(advised("q.txt", &text)[1], wanted, "{text}");
    }
    for (between, end) in [(":", ""), ("/", ""), (" > ", ""), ("%", ""), (" (", ")"), (" [", "]")] {
        let text = lines(|at, bird| format!("The bird that sits in box {at}{between}{bird}{end}"));
        let [pairs, whole] = &chosen("q.txt", &text)[..] else { panic!("{text}") };
        assert_eq!(pairs[1], wanted, "{text}");
        assert_eq!(whole[1], json!({ "prompt": text.lines().nth(1) }));
    }
    assert_eq!(
        advised("q.txt", &lines(|at, bird| format!("Who sits in box {at}? ({bird})")))[1]["answer"],
        "wren"
    );
}

#[test]
fn a_mark_that_stands_for_a_player_divides_nothing() {
    for player in ["@", "@player", "%s", "___", "$1"] {
        let text = lines(|_, bird| format!("Make {player} walk like a {bird}"));
        assert_eq!(advised("q.txt", &text)[0], json!({ "prompt": format!("Make {player} walk like a owl") }));
    }
}

#[test]
fn a_count_above_the_cards_and_signs_before_the_options_are_not_printed() {
    let text = lines(|at, bird| format!("Who sits in box {at}?\n-cat {at}\n+{bird}\n-dog {at}"));
    let cards = advised("q.txt", &format!("8\n{text}"));
    assert_eq!((cards.len(), &cards[1]["options"]), (8, &json!(["cat 1", "wren", "dog 1"])));
}

#[test]
fn a_row_for_each_option_with_no_marks_is_no_round() {
    let rows = lines(|at, bird| {
        ["cat", bird, "dog"].map(|option| format!("Who sits in box {at}?,{option}")).join("\n")
    });
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", format!("question,answer\n{rows}"));
    sandbox.run("check q.csv").expect(1).says("put them side by side in one row");
}

#[test]
fn options_may_have_any_mark_between_them_where_a_number_is_their_key() {
    let rows =
        lines(|at, bird| format!("Who sits in box {at}?,cat {at}${bird}$dog,{}", [2, 1, 3, 3][at % 4]));
    assert_eq!(advised("q.csv", &format!("question,answers,ans\n{rows}"))[0]["answer"], "owl");
}

#[test]
fn a_lone_column_of_pairs_is_not_printed_as_prompts() {
    let text = lines(|at, bird| format!("\"{bird}- the bird, or so they say, in box {at}\""));
    Sandbox::new().write("q.csv", text).run("check q.csv").expect(1).says("both questions and their answers");
}

#[test]
fn a_repeat_among_conflicting_cards_is_counted_once() {
    let table = "question,answer\nWho hoots?,Owls\nWho hoots?,Cats\nWho hoots?,Cats\nWho moos?,Cows\n";
    Sandbox::new().write("q.csv", table).run("export q.csv").expect(1).says("the 1 card that can be used");
}

#[test]
fn brackets_that_are_part_of_each_answer_stay() {
    for answer in ["(0, 4)", "(x+0)(x-1)"] {
        let text = lines(|at, _| format!("What is in box {at}?\n{}", answer.replace('0', &at.to_string())));
        assert_eq!(advised("q.txt", &text)[0]["answer"], answer);
    }
}

#[test]
fn a_count_after_a_question_stays_with_it() {
    let text =
        lines(|at, bird| format!("Who sits in box {at}? {}{bird}", if at == 1 { "(1 word) " } else { "" }));
    assert_eq!(
        advised("q.txt", &text)[1],
        json!({ "question": "Who sits in box 1? (1 word)", "answer": "wren" })
    );
}

#[test]
fn options_with_no_named_question_get_an_offer() {
    let rows = lines(|at, bird| format!("Vogel {bird},{bird},cat {at},dog {at},A"));
    let quiz = advised("q.csv", &format!("For translation,Option A,Option B,Option C,Correct\n{rows}"));
    assert_eq!((&quiz[1]["question"], &quiz[1]["answer"]), (&json!("Vogel wren"), &json!("wren")));
    let halves = lines(|_, bird| format!("Fly like a {bird},Sing like a {bird}"));
    let dilemmas = &chosen("q.csv", &format!("Option A,Option B\n{halves}"))[0];
    assert_eq!(
        (dilemmas.len(), &dilemmas[1]),
        (8, &json!({ "prompt": "Fly like a wren\nSing like a wren" }))
    );
}

#[test]
fn truths_beside_dares_may_be_two_lists() {
    let rows = lines(|_, bird| format!("Have you ever fed a {bird}?,Walk around like a {bird}"));
    let counts: Vec<usize> =
        chosen("q.csv", &format!("Questions,Challenges\n{rows}")).iter().map(Vec::len).collect();
    assert!(counts.contains(&16), "{counts:?}");
}

#[test]
fn a_few_tags_may_be_html_or_text() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird}")).replace("wren", "wren &amp; co");
    let answers: Vec<Value> = chosen("q.csv", &format!("question,answer\n{rows}"))
        .iter()
        .map(|cards| cards[1]["answer"].clone())
        .collect();
    assert_eq!(answers, ["wren & co", "wren &amp; co"]);
}

#[test]
fn an_empty_deck_among_others_is_no_card() {
    let prompts: Vec<String> = BIRDS.iter().map(|bird| format!("The {bird} ate ___.")).collect();
    let decks = json!([
        { "name": "Birds", "prompts": prompts, "responses": ["A worm.", "My hat."] },
        { "name": "None", "prompts": [], "responses": [] },
    ]);
    assert_eq!(advised("q.json", &decks.to_string()).len(), 10);
}

#[test]
fn the_column_after_the_questions_is_always_offered_as_their_answers() {
    let flags = lines(|at, bird| format!("Name the bird in box {at},{bird},{}", ["True", "False"][at % 2]));
    let verdicts = lines(|at, bird| {
        format!(
            "The {bird} sleeps in box {at}.,{},It was seen in box {at} on Monday",
            ["Igaz", "Hamis"][at % 2]
        )
    });
    for (text, wanted) in [(flags, "wren"), (verdicts, "Hamis")] {
        assert!(chosen("q.csv", &text).iter().any(|cards| cards[1]["answer"] == wanted), "{text}");
    }
}

#[test]
fn a_nouns_gender_is_no_category() {
    for genders in [["m", "f"], ["der", "die"]] {
        let rows = lines(|at, bird| format!("oiseau {at},{bird},{}", genders[at % 2]));
        let cards = Sandbox::new().write("q.csv", format!("Mot,Traduction,Genre\n{rows}")).cards("q.csv");
        assert_eq!(cards[0], json!({ "question": "oiseau 0", "answer": "owl" }));
    }
}

#[test]
fn a_first_question_beside_who_says_may_be_the_names() {
    let rows = lines(|at, bird| format!("Who sits in her box {at}?,{bird}"));
    let choices = chosen("q.csv", &format!("Who knows Mum best?,Mum says\n{rows}"));
    assert_eq!([choices[0].len(), choices[1].len()], [8, 9]);
}

#[test]
fn a_prompt_may_keep_the_line_that_follows_it_up() {
    let text = lines(|at, bird| format!("{}. Tell us about a {bird} you saw.\nWhy did you like it?", at + 1));
    let wanted = json!({ "prompt": "Tell us about a wren you saw.\nWhy did you like it?" });
    assert!(chosen("q.txt", &text).iter().any(|cards| cards.len() == 8 && cards[1] == wanted));
}

#[test]
fn among_answered_lines_a_question_to_you_has_its_answer_too() {
    let text = lines(|at, bird| format!("Who sits in box {at}? {bird}"))
        + "Why can you not trust a lark? It sings!\n";
    assert_eq!(Sandbox::new().write("q.txt", text).cards("q.txt")[8]["answer"], "It sings!");
}

#[test]
fn numbered_labels_may_each_have_a_line_and_a_star_may_be_in_brackets() {
    let layouts: [fn(usize, &str) -> String; 3] = [
        |at, bird| format!("Q{0}\nWho sits in box {at}?\nA{0}\n{bird}", at + 1),
        |at, bird| format!("{}. Who sits in box {at}?\na) cat\nb) {bird} (*)\nc) dog\n", at + 1),
        |at, bird| format!("{}. Who sits in box {at}?\n( ) cat\n(*) {bird}\n( ) dog\n", at + 1),
    ];
    for layout in layouts {
        let card = &Sandbox::new().write("q.txt", lines(layout)).cards("q.txt")[1];
        assert_eq!([&card["question"], &card["answer"]], ["Who sits in box 1?", "wren"]);
    }
}

#[test]
fn a_garbled_word_late_in_a_long_text_is_shown_mended() {
    let text =
        "question,answer\nWhich of the many birds that live beside this lake is seen at the cafÃ©?,owl\n";
    Sandbox::new().write("q.csv", text).run("check q.csv").expect(1).says("write the word as `café?`");
}

#[test]
fn a_key_may_count_in_other_numerals() {
    let rows = |numerals: [&str; 3]| {
        lines(|at, _| format!("第{at}題,甲{at},乙{at},丙{at},{},因為{at}", numerals[at % 3]))
    };
    assert_eq!(chosen("q.csv", &rows(["一", "二", "三"]))[0][1]["answer"], "乙1");
    assert_eq!(advised("q.csv", &rows(["①", "②", "③"]))[1]["answer"], "乙1");
}

#[test]
fn dashes_after_a_word_and_its_colon_only_divide_its_forbidden_words() {
    let text = lines(|_, bird| format!("{bird}: {bird}y-wing-nest-beak"));
    let wanted = json!({ "prompt": "owl", "forbidden": ["owly", "wing", "nest", "beak"] });
    assert_eq!(advised("q.txt", &text)[0], wanted);
}

#[test]
fn questions_with_long_answers_under_them_are_no_prompts() {
    let more = |at: usize| if at.is_multiple_of(3) { "\nIt has sat there since the spring." } else { "" };
    let text = lines(|at, bird| {
        format!("Who sits in box {at}?\nIt is the {bird} that sits in the box.{}\n", more(at))
    });
    let sandbox = Sandbox::new();
    sandbox
        .write("q.txt", format!("Birds\n{text}"))
        .run("check q.txt")
        .expect(1)
        .says("whether each line is a card");
}

#[test]
fn a_card_on_one_line_never_joins_the_answer_above_it() {
    let text = lines(|at, bird| format!("$100 - It sits in box {at}. A: {bird}"));
    let cards = Sandbox::new().write("q.txt", text.replace("box 3.", "box 3:")).cards("q.txt");
    assert_eq!(cards.iter().map(|card| &card["answer"]).collect::<Vec<_>>(), BIRDS);
    Sandbox::new()
        .write("q.txt", text.replace("box 3.", "box 3"))
        .run("check q.txt")
        .expect(1)
        .says("stray-row");
}

#[test]
fn numbered_words_beside_a_word_may_be_forbidden() {
    let rows = lines(|at, bird| format!("{bird},wing {at},nest {at},beak {at}"));
    let text = format!("guess_word,word_1,word_2,word_3\n{rows}");
    assert_eq!(
        chosen("q.csv", &text)[0][0],
        json!({ "prompt": "owl", "forbidden": ["wing 0", "nest 0", "beak 0"] })
    );
}

#[test]
fn bare_numbers_come_off_though_a_last_question_has_none() {
    let text =
        lines(|at, bird| format!("{} Who sits in box {at}?\n{bird}", at + 1)) + "Who sits outside?\njay\n";
    let cards = advised("q.txt", &text);
    assert_eq!([&cards[1]["question"], &cards[8]["question"]], ["Who sits in box 1?", "Who sits outside?"]);
}

#[test]
fn a_french_colon_may_lack_the_space_after_it() {
    let text = lines(|at, bird| format!("{bird} :{}Vogel {at}", ["", "\u{3000}"].get(at).unwrap_or(&" ")));
    let read = Sandbox::new()
        .write("q.txt", text + "jay : Häher\nmew : Möwe\n")
        .cards("q.txt --map question=1 --map answer=2");
    assert_eq!([&read[0]["answer"], &read[1]["answer"]], ["Vogel 0", "Vogel 1"]);
}

#[test]
fn a_level_after_options_with_no_key_is_not_offered_as_one_more() {
    let text = lines(|at, bird| format!("Who sits in box {at}?,{bird},cat {at},dog {at},{}", 20 - 2 * at));
    assert_eq!(chosen("q.csv", &text)[0][0]["options"].as_array().unwrap().len(), 3);
}
