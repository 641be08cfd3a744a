//! Numbers, labels and marks that are no part of a card, and cards that take several rows.

use serde_json::{Value, json};

use crate::choices::{BIRDS, advised, chosen, lines};
use crate::support::Sandbox;
use crate::workbooks::xlsx;

fn second_card() -> Value {
    json!({ "question": "Who sits in box 1?", "answer": "wren" })
}

fn second_card_with_options() -> Value {
    json!({ "question": "Who sits in box 1?", "answer": "wren", "options": ["cat", "wren", "dog"] })
}

#[test]
fn numbers_and_labels_come_off_a_whole_column() {
    for (front, back) in [
        ("{n}. ", ""),
        ("{n}) ", "Answer: "),
        ("{n} ", ""),
        ("Q{n} ", "A: "),
        ("Question {n}: ", ""),
        ("Pytanie: ", ""),
    ] {
        let rows = lines(|at, bird| {
            format!("{}Who sits in box {at}?,{back}{bird}", front.replace("{n}", &(at + 1).to_string()))
        });
        assert_eq!(advised("q.csv", &format!("question,answer\n{rows}"))[1], second_card(), "{rows}");
    }
}

#[test]
fn numbers_and_letters_that_mean_something_stay() {
    let months = ["Mai", "Juni", "Juli", "August", "September", "Oktober", "November", "Dezember"];
    let texts: [&dyn Fn(usize) -> String; 8] = [
        &|at| format!("{}. {}", at + 1, months[at]),
        &|at| format!("{}. {} 1945: was geschah an diesem Tag?", 2 * at + 1, months[at]),
        &|at| format!("{}. Dezember: wer sitzt in Kasten {at}?", at + 1),
        &|at| format!("{} January", at + 1),
        &|at| format!("{} Turtle doves and a {} in a pear tree", at + 1, BIRDS[at]),
        &|at| format!("{} birds have how many wings between them?", at + 1),
        &|at| format!("{} - 1 = ?", at + 1),
        &|at| format!("{}. Which bird is singing on this recording?", at + 1),
    ];
    for text in texts {
        let rows = lines(|at, bird| format!("{},A. {bird}", text(at)));
        let wanted = json!({ "question": text(1), "answer": "A. wren" });
        assert_eq!(advised("q.csv", &format!("question,answer\n{rows}"))[1], wanted);
    }
}

#[test]
fn a_games_own_file_keeps_its_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "g/cards.csv",
        format!("question,answer\n{}", lines(|at, bird| format!("{}. Who sits in box {at}?,{bird}", at + 1))),
    );
    sandbox.run("new made --from g/cards.csv").expect(0);
    assert_eq!(sandbox.cards("made")[1]["question"], "Who sits in box 1?");
    sandbox.edit("made/game.toml", "guess = true", "guess = false");
    assert_eq!(sandbox.cards("made")[1]["question"], "2. Who sits in box 1?");
}

#[test]
fn a_column_that_only_names_the_questions_is_neither_them_nor_their_key() {
    let rows = lines(|at, _| format!("P{},Would you sit in box {at}?", at + 1));
    let cards = advised("q.csv", &format!("Pregunta,Descripcion\n{rows}"));
    assert_eq!(cards[1], json!({ "prompt": "Would you sit in box 1?" }));

    let row = |at: usize, key: usize| {
        format!("Question {}:,Who sits in box {at}?,cat {at},{},dog {at},ox {at},{key}\n", at + 1, BIRDS[at])
    };
    let rows: String = [3, 2, 3, 4, 1].into_iter().enumerate().map(|(at, key)| row(at, key)).collect();
    assert_eq!(advised("q.csv", &rows)[1]["answer"], "wren");
}

#[test]
fn a_word_and_its_meaning_need_no_mark_where_their_scripts_differ() {
    let words = ["сова", "крапивник", "грач", "чайка", "стриж", "ворона", "жаворонок", "коршун"];
    let text = lines(|at, bird| format!("the {bird} {}", words[at]));
    assert_eq!(chosen("q.txt", &text)[0][1], json!({ "question": "the wren", "answer": "крапивник" }));
}

#[test]
fn an_answer_may_follow_a_full_stop() {
    let text = lines(|at, bird| format!("Name the bird in box {at}. {bird}"));
    assert_eq!(
        chosen("q.txt", &text)[0][1],
        json!({ "question": "Name the bird in box 1.", "answer": "wren" })
    );
}

#[test]
fn a_whole_line_is_a_prompt_under_its_heading() {
    let films = lines(|at, bird| format!("- The {bird} ({})", 1990 + at));
    let whole = &chosen("q.txt", &format!("# Old\n{films}# New\n- Up (2009)\n- Her (2013)\n"))[1];
    assert_eq!((whole.len(), &whole[1]), (10, &json!({ "prompt": "The wren (1991)", "category": "Old" })));
}

#[test]
fn headings_may_stand_out_only_by_their_capitals_or_their_lack_of_a_bullet() {
    for text in
        ["BIRDS\nowl\nwren\nrook\n\nFISH\ncod\neel\n", "BIRDS\n- owl\n- wren\n- rook\nFISH\n- cod\n- eel\n"]
    {
        let cards = advised("charades.txt", text);
        assert_eq!((cards.len(), &cards[3]), (5, &json!({ "prompt": "cod", "category": "FISH" })), "{text}");
    }
}

#[test]
fn remarks_at_the_top_of_a_list_are_no_cards() {
    let dares = lines(|_, bird| format!("Walk round the room like a {bird}"));
    let text = format!(
        "# Write one dare on each line of this file, please.\n// Lines like this one are left out.\n{dares}"
    );
    assert_eq!(advised("q.txt", &text).len(), 8);
}

#[test]
fn lines_that_all_start_alike_are_not_one_cards_answers() {
    let dilemmas = lines(|at, bird| format!("A: be a {bird} OR B: sit in box {at}"));
    let readings = chosen("q.txt", &format!("Which is worse? A: rain OR B: snow\n{dilemmas}"));
    assert!(readings.iter().all(|cards| cards.len() == 9));
}

#[test]
fn options_may_be_marked_and_labelled_in_many_ways() {
    for options in [
        "[ ] cat\n[x] {}\n[ ] dog",
        "- [ ] cat\n- [X] {}\n- [ ] dog",
        "- cat\n- {} *\n- dog",
        "a) cat\n->b) {}\nc) dog",
        "a) cat\nb) {} <--\nc) dog",
        "a) cat\nb) {} - correct\nc) dog",
        "a) cat\nb) {}\nc) dog\nThe answer is B.",
        "A- cat\nB- {}\nC- dog\nAnswer: B",
        "cat\n{}\ndog\nAnswer: B",
        "• cat\n• {}\n• dog\nAnswer: {}",
        "a) cat\nb) {}\nc) dog\nResposta: Letra b.",
    ] {
        let text = lines(|at, bird| format!("Who sits in box {at}?\n{}\n", options.replace("{}", bird)));
        assert_eq!(advised("q.txt", &text)[1], second_card_with_options(), "{text}");
    }
    let text =
        lines(|at, bird| format!("Q: Who sits in box {at}?\nCorrect: {bird}\nWrong: cat\nWrong: dog\n"));
    assert_eq!(advised("q.txt", &text)[1]["options"].as_array().unwrap().len(), 3);
}

#[test]
fn the_last_option_swallows_no_heading_question_or_other_options() {
    let card = |at: usize, end: &str| {
        format!("{}. Box {at} holds{end} A: cat, B: {} ✔, C: dog\n", at % 4 + 1, BIRDS[at])
    };
    let round = |from: usize| {
        (from..from + 4).map(|at| card(at, if at == 2 { ":" } else { " what?" })).collect::<String>()
    };
    let cards = advised("q.txt", &format!("Small birds\n{}Big birds\n{}", round(0), round(4)));
    assert_eq!((cards.len(), &cards[3]["options"]), (8, &json!(["cat", "gull", "dog"])));

    let text = lines(|at, bird| format!("Who sits in box {at}?\na) cat\nb) {bird}\nAnswer: b\n"));
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", text.replacen("Answer", "\nA) both\nB) neither\nAnswer", 1));
    sandbox.run("check q.txt").expect(1).says("does not follow");
}

#[test]
fn a_filler_is_no_option() {
    for filler in ["-", "N/A"] {
        let rows = lines(|at, bird| {
            format!("Who sits in box {at}?,cat,{bird},dog,{},B", if at == 0 { "ox" } else { filler })
        });
        assert_eq!(
            advised("q.csv", &format!("question,A,B,C,D,answer\n{rows}"))[1],
            second_card_with_options()
        );
    }
    let rows =
        lines(|at, _| format!("Which sign is number {at}?,{},A", if at == 0 { "-,+,*" } else { "+,*,-" }));
    assert_eq!(
        advised("q.csv", &format!("question,A,B,C,answer\n{rows}"))[1]["options"],
        json!(["+", "*", "-"])
    );
}

#[test]
fn a_key_that_cannot_be_read_is_not_added_to_the_options() {
    let rows = lines(|at, bird| {
        format!("Who sits in box {at}?,cat,{bird},dog,{}", ["kappa", "lambda", "mu"][at % 3])
    });
    let sandbox = Sandbox::new();
    sandbox
        .write("q.csv", format!("question,A,B,C,answer\n{rows}"))
        .run("check q.csv")
        .expect(1)
        .says("not one of");

    let rows = lines(|at, bird| format!("Who sits in box {at}?,\"A) cat,B) {bird},C) dog\",\"B,{bird}\""));
    assert_eq!(advised("q.csv", &format!("question,options,answer\n{rows}"))[1], second_card_with_options());
}

#[test]
fn among_letters_an_answer_may_be_spelt_out() {
    let rows = lines(|at, bird| {
        format!("Who sits in box {at}?,cat,{bird},dog,{}", if at == 1 { bird } else { "B" })
    });
    assert_eq!(advised("q.csv", &format!("question,A,B,C,answer\n{rows}"))[1], second_card_with_options());
}

#[test]
fn a_table_may_have_odd_separators_or_rows_in_quotes() {
    let parts = |at: usize, bird: &str| {
        [&format!("Who sits in box {at}?"), &format!("cat {at}"), bird, &format!("dog {at}"), bird]
            .map(str::to_owned)
    };
    let doubled = lines(|at, bird| parts(at, bird).join(";;"));
    let spaced = lines(|at, bird| format!("\"{}\"", parts(at, bird).join("\" \"")));
    for text in [doubled, spaced] {
        assert_eq!(advised("q.txt", &text)[1]["options"], json!(["cat 1", "wren", "dog 1"]), "{text}");
    }
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    let cards =
        advised("q.csv", &format!("question,answer\n{rows}\"Who is last?,\"\"Ann, of course\"\"\"\n"));
    assert_eq!(cards[8], json!({ "question": "Who is last?", "answer": "Ann, of course" }));
}

#[test]
fn a_words_meaning_far_down_does_not_choose_the_separator() {
    let rows = lines(|at, bird| format!("새{at},a ; {} ; {bird}", if at == 5 { "task" } else { "b" }));
    assert_eq!(advised("q.csv", &format!("Korean,English\n{rows}"))[1]["answer"], "a ; b ; wren");
}

#[test]
fn a_programs_tuples_are_refused() {
    let sandbox = Sandbox::new();
    for (name, row) in [("q.txt", "('Who is {}?', 'Ann'),"), ("q.csv", "{'question': '{}', 'answer': 'Ann'}")]
    {
        sandbox.write(name, lines(|_, bird| row.replace("{}", bird)));
        sandbox.run(&format!("check {name}")).expect(1).says("a program's source");
    }
}

#[test]
fn a_table_may_have_a_row_for_each_option() {
    let table = |names: &str, row: &dyn Fn(usize, usize, &str) -> String| {
        let card = |at, bird: &str| {
            ["cat", bird, "dog"]
                .iter()
                .enumerate()
                .map(|(place, option)| row(at, place, option))
                .collect::<Vec<_>>()
                .join("\n")
        };
        format!("{names}{}", lines(card))
    };
    let question =
        |at: usize, place: usize| if place == 0 { format!("Who sits in box {at}?") } else { String::new() };
    for text in [
        table("question,answer,correct\n", &|at, place, option| {
            format!("{},{option},{}", question(at, 0), place == 1)
        }),
        table("Question,Letter,Option,Right\n", &|at, place, option| {
            format!("{},{},{option},{}", question(at, place), ["a", "b", "c"][place], ["", "x", ""][place])
        }),
        table("", &|at, place, option| {
            format!("{}{},{option}", question(at, place).replace('?', "?,\n"), place % 2)
        }),
    ] {
        let cards = advised("q.csv", &text);
        assert_eq!((cards.len(), &cards[1]), (8, &second_card_with_options()), "{text}");
    }

    let text = table("question,answer,correct,remark\n", &|at, place, option| {
        format!(
            "{},{option},{},{}",
            question(at, place),
            place % 2,
            if option == "wren" { "It is small" } else { "" }
        )
    });
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", text).run("check q.csv").expect(1).says("q.csv:5:1");
}

#[test]
fn a_column_may_have_a_card_every_few_rows() {
    for (rows_a_card, card, wanted) in [
        (5, "A) cat\nB) {}\nC) dog\nB", second_card_with_options()),
        (6, "A) cat\nB) {}\nC) dog\nAnswer: B", second_card_with_options()),
        (3, "{}", second_card()),
    ] {
        let mut cells = Vec::new();
        for (at, bird) in BIRDS.iter().enumerate() {
            let text = format!("Who sits in box {at}?\n{}", card.replace("{}", bird));
            cells.extend(
                text.lines()
                    .zip(at * rows_a_card + 1..)
                    .map(|(line, row)| (format!("A{row}"), line.to_owned())),
            );
        }
        let cells: Vec<(&str, &str)> = cells.iter().map(|(at, text)| (at.as_str(), text.as_str())).collect();
        let sandbox = Sandbox::new();
        let cards =
            sandbox.cards(&sandbox.write("q.xlsx", xlsx(&[("Quiz", &cells)])).following_advice("q.xlsx"));
        assert_eq!((cards.len(), &cards[1]), (8, &wanted), "{card}");
    }
}

#[test]
fn a_remark_on_an_option_is_left_off_by_name() {
    let sandbox = Sandbox::new();
    let options =
        json!([{ "text": "cat", "correct": false, "why": "It hunts" }, { "text": "owl", "correct": true }]);
    sandbox.write("q.json", json!([{ "question": "Who hoots?", "options": options }]).to_string());
    sandbox.run("check q.json").expect(0).says("the options' key `why`");
}

#[test]
fn a_hint_asks_where_only_counts_stand_beside_it() {
    let rows = lines(|at, bird| format!("{},The bird that sits in box number {at},{bird}", bird.len()));
    let wanted = json!({ "question": "The bird that sits in box number 1", "answer": "wren" });
    assert_eq!(advised("q.csv", &format!("letters,hint,answer\n{rows}"))[1], wanted);
}

#[test]
fn columns_with_no_name_after_the_answers_may_be_wrong_ones_or_right_ones() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird},cat {at},dog {at}"));
    let readings = chosen("q.csv", &format!("question,answer,,\n{rows}"));
    assert_eq!(readings[0][1]["options"].as_array().unwrap().len(), 3);
    assert_eq!((&readings[1][1]["accept"], &readings[2][1]), (&json!(["cat 1", "dog 1"]), &second_card()));
}

#[test]
fn a_line_under_a_key_is_its_reason() {
    let text = lines(|at, bird| {
        format!("Q: Who sits in box {at}?\nOption A: cat\nOption B: {bird}\nAnswer: B\nMotive: it is small\n")
    });
    let card = &advised("q.txt", &text)[1];
    assert_eq!((&card["answer"], &card["note"]), (&json!("wren"), &json!("Motive: it is small")));
}

#[test]
fn a_tab_after_each_comma_is_no_separator() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,\t{bird}"));
    assert_eq!(advised("q.csv", &rows)[1], second_card());
}

#[test]
fn the_first_lettered_column_is_not_the_answer() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,B,cat,{bird},dog"));
    assert_eq!(advised("q.csv", &format!("question,ANS,A,B,C\n[Easy]\n{rows}"))[1]["answer"], "wren");
}

#[test]
fn no_advice_leaves_out_a_sheet_for_having_many_repeats() {
    let cell = |row: usize| {
        let bird = BIRDS[row.min(4)];
        [(format!("A{row}"), format!("The call of the {bird}")), (format!("B{row}"), bird.to_owned())]
    };
    let cells: Vec<(String, String)> = (1..30).flat_map(cell).collect();
    let cells: Vec<(&str, &str)> = cells.iter().map(|(at, text)| (at.as_str(), text.as_str())).collect();
    let named = [("A1", "Question"), ("B1", "Answer"), ("A2", "Who hoots?"), ("B2", "owl")];
    let sandbox = Sandbox::new();
    sandbox.write("q.xlsx", xlsx(&[("Calls", &cells), ("New", &named)]));
    assert!(!sandbox.following_advice("q.xlsx").contains("New"));
}

#[test]
fn a_remark_under_a_key_does_not_start_the_next_question() {
    let text =
        lines(|at, bird| format!("Who sits in box {at}?\na) cat\nb) {bird}\nc) dog\nb\nit likes box {at}\n"));
    let card = &advised("q.txt", &text)[1];
    assert_eq!((&card["question"], &card["note"]), (&json!("Who sits in box 1?"), &json!("it likes box 1")));
}

#[test]
fn single_quotes_around_every_value_come_off() {
    let rows = lines(|at, bird| format!("'Who sits in box {at}?', '{bird}'"));
    assert_eq!(advised("q.csv", &format!("question,answer\n{rows}"))[1], second_card());
}

#[test]
fn a_few_bullets_under_each_word_are_no_list_of_prompts() {
    let text =
        lines(|at, bird| format!("{bird}\n- a bird\n- in box {at}{}", "\n- with wings".repeat(at % 3)));
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", text).run("check q.txt").expect(1).says("whether each line is a card");
}

#[test]
fn a_learners_marks_do_not_make_meanings_into_options() {
    let rows = lines(|at, bird| format!("{bird},Vogel {at},1\n{bird},Tier {at},0"));
    assert_eq!(advised("q.csv", &format!("word,meaning,learned\n{rows}")).len(), 16);
}

#[test]
fn a_questions_number_may_stand_above_it() {
    for label in ["", "Question: "] {
        let text =
            lines(|at, bird| format!("Question {}\n{label}Who sits in box {at}?\nAnswer: {bird}\n", at + 1));
        assert_eq!(advised("q.txt", &text)[1], second_card());
    }
}

#[test]
fn meanings_may_be_lined_up_with_tabs_or_dots() {
    let wanted = json!({ "question": "wren", "answer": "Vogel 1" });
    let text = lines(|at, bird| format!("{bird}{}Vogel {at}", if bird.len() < 4 { "\t\t" } else { "\t" }));
    assert_eq!(advised("q.txt", &text)[1], wanted);
    assert_eq!(chosen("q.txt", &lines(|at, bird| format!("{bird:.<12}Vogel {at}")))[0][1], wanted);
}

#[test]
fn truths_and_dares_are_headings() {
    let truths = lines(|_, bird| format!("When did you last see a {bird}?"));
    let cards = advised("q.txt", &format!("Truths\n{truths}\nDares\n\nSing us a song\nDo ten jumps\n"));
    assert_eq!((cards.len(), &cards[8]), (10, &json!({ "prompt": "Sing us a song", "category": "Dares" })));
}

#[test]
fn a_second_row_of_names_or_types_is_no_card() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    for second in ["Frage,Antwort", "string,string"] {
        assert_eq!(advised("q.csv", &format!("question,answer\n{second}\n{rows}"))[1], second_card());
    }
}

#[test]
fn answers_after_their_questions_never_pass_for_prompts() {
    let sandbox = Sandbox::new();
    let tasks = lines(|at, _| format!("{}. Name the bird that sits in box {at}", at + 1));
    sandbox.write("q.txt", tasks + &lines(|at, bird| format!("{}. {bird}", at + 1)));
    sandbox.write(
        "q.csv",
        format!("id,text\n{}", lines(|at, bird| format!("{at},Who sits in box {at}? ({bird})"))),
    );
    for name in ["q.txt", "q.csv"] {
        sandbox.run(&format!("check {}", sandbox.following_advice(name))).expect(1);
    }
}

#[test]
fn titles_and_closing_remarks_are_no_cards() {
    let pairs = lines(|at, bird| format!("Who sits in box {at}?\n{bird}\n"));
    let numbered = lines(|at, bird| format!("{}. Who sits in box {at}? {bird}", at + 1));
    let labelled = lines(|at, bird| format!("{}. Who sits in box {at}?\nAnswer: {bird}\n", at + 1));
    for text in [
        format!("Bird quiz\n\n{pairs}"),
        format!("Biology - Chapter 2\n\n{pairs}"),
        format!("Bird quiz\nSet by the club.\n\n{numbered}\nThanks for playing!\n"),
        format!("Name: ______\n\n{labelled}Thanks for playing!\n"),
    ] {
        let cards = advised("q.txt", &text);
        assert_eq!((cards.len(), &cards[1]), (8, &second_card()), "{text}");
    }
    let cards = advised("q.txt", "Charades\n\nBirds:\nowl\nwren\n\nFish:\ncod\neel\n");
    assert_eq!(cards[0], json!({ "prompt": "owl", "category": "Birds" }));
}

#[test]
fn a_wrapped_line_is_no_card_of_its_own() {
    let dares = lines(|at, bird| format!("{}. Walk like a {bird}", at + 1));
    let cards = advised("q.txt", &dares.replace("wren", "wren and\nsing"));
    assert_eq!((cards.len(), &cards[1]["prompt"]), (8, &json!("Walk like a wren and\nsing")));
}

#[test]
fn one_card_may_be_typed_a_little_otherwise() {
    let text = lines(|at, bird| format!("{}. Who sits in box {at}?\nAnswer: {bird}", at + 1));
    assert_eq!(advised("q.txt", &text.replace("Answer: wren", "Answer - wren"))[1], second_card());
    let sandbox = Sandbox::new();
    sandbox
        .write("q.txt", text.replace("Answer: wren", "wren"))
        .run("check q.txt")
        .expect(1)
        .says("q.txt:3:");

    let text = lines(|at, bird| format!("Who sits in box {at}? {bird}")) + "Name the last bird. Emu\n";
    assert_eq!(advised("q.txt", &text)[8], json!({ "question": "Name the last bird.", "answer": "Emu" }));
    let text =
        lines(|at, bird| format!("{} - The {bird} war", 1600 + 20 * at)) + "1939 - 1945 - The last war\n";
    assert_eq!(advised("q.txt", &text)[8]["question"], "1939 - 1945");
}

#[test]
fn a_key_may_be_on_one_line_or_ask_each_question_again() {
    let questions = lines(|at, _| format!("{}. Who sits in box {at}?", at + 1));
    let on_one_line = lines(|at, bird| format!("{}. {bird},", at + 1)).replace('\n', " ");
    let again = lines(|at, bird| format!("{}. Who sits in box {at}? {bird}", at + 1));
    for key in [format!("Answers: {on_one_line}"), format!("Answers\n{again}")] {
        assert_eq!(advised("q.txt", &format!("{questions}\n{key}"))[1], second_card(), "{key}");
    }
    let cards = lines(|at, bird| format!("{}. Who sits in box {at}?\na) cat\nb) {bird}\nc) dog", at + 1));
    let text = format!("{cards}\nSoluciones: 1a, 2b, 3c, 4a, 5b, 6c, 7a, 8b\n");
    assert_eq!(advised("q.txt", &text)[1], second_card_with_options());
}

#[test]
fn a_key_in_the_questions_brackets_does_not_stay_on_the_front() {
    let text =
        lines(|at, bird| format!("{}. Box {at} holds ({}).\nA. cat\nB. {bird}", at + 1, ["A", "B"][at % 2]));
    let wanted = json!({ "question": "Box 1 holds ( ).", "answer": "wren", "options": ["cat", "wren"] });
    assert_eq!(advised("q.txt", &text)[1], wanted);
}

#[test]
fn a_rounds_subject_beside_the_answers_name_is_no_card() {
    let rows = lines(|at, bird| format!("Who sits in box {at}?,{bird}"));
    let cards = advised("q.csv", &format!("Question,Answer\n{rows}\nFish,Answer\nWho swims?,cod\n"));
    assert_eq!((cards.len(), &cards[8]["category"]), (9, &json!("Fish")));
}

#[test]
fn lists_side_by_side_and_articles_are_not_left_off() {
    let rows = lines(|at, bird| format!("{bird},Film {at},Jump {at}"));
    assert_eq!(advised("q.csv", &format!("Animals,Films,Actions\n{rows}")).len(), 24);
    let rows = lines(|at, bird| format!("{},Vogel {at},{bird}", ["der", "die", "das"][at % 3]));
    assert_eq!(advised("q.csv", &format!("Artikel,German,English\n{rows}"))[1]["question"], "die\nVogel 1");
}

#[test]
fn options_in_json_are_not_all_right_and_an_id_is_no_answer() {
    let sandbox = Sandbox::new();
    let question = |at: usize| format!("Who sits in box {at}?");
    let unmarked = |at: usize| json!({ "question": question(at), "answers": [BIRDS[at], "cat", "dog"] });
    let by_id = |at: usize| json!({ "question": question(at), "options": [BIRDS[at], "cat"], "correctId": format!("q{at}x") });
    for cards in [(0..8).map(unmarked).collect::<Value>(), (0..8).map(by_id).collect()] {
        sandbox.write("q.json", cards.to_string());
        sandbox.run(&format!("check {}", sandbox.following_advice("q.json"))).expect(1);
    }
}

#[test]
fn two_keys_must_agree() {
    let rows = lines(|at, bird| {
        format!("Who sits in box {at}?,cat,{bird},dog,B,{}", if at == 2 { "cat" } else { bird })
    });
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", format!("question,A,B,C,answer,correct text\n{rows}"));
    sandbox.run("check q.csv").expect(1).says("q.csv:4:").says("this says that `cat` is right");
}

#[test]
fn no_advice_leaves_off_options_or_what_tells_cards_apart() {
    let lettered = lines(|at, bird| format!("Who sits in box {at}?,cat {at},{bird},chat {at},oiseau {at},B"));
    let endings: String =
        (0..24).map(|at| format!("{},case {},Noun,1\n", ["a", "ae", "am", "is"][at % 4], at % 7)).collect();
    let keyed = lines(|at, bird| {
        format!("Who is {at}?\n{}\n{}", at % 2, ["1".to_owned(), format!("{bird}\n7\n8\n2")][at % 2])
    });
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("a.csv", format!("question,A_en,B_en,A_fr,B_fr,correct\n{lettered}")),
        ("b.csv", format!("Ending,Parsing,POS,Declension\n{endings}")),
        ("c.txt", keyed),
    ] {
        sandbox.write(name, text);
        sandbox.run(&format!("check {}", sandbox.following_advice(name))).expect(1);
    }
}

#[test]
fn an_options_letter_is_not_its_text() {
    let options = json!([{ "option": "A", "value": "cat" }, { "option": "B", "value": "owl" }]);
    let cards = json!([{ "question": "Who hoots?", "answers": options, "correct_answer": "B" }]);
    assert_eq!(advised("q.json", &cards.to_string())[0]["answer"], "owl");
}

#[test]
fn a_first_or_last_line_that_may_be_a_card_is_not_dropped() {
    let sandbox = Sandbox::new();
    let dares = lines(|at, bird| format!("{}. Walk like a {bird}", at + 1));
    let questions = lines(|at, bird| format!("{}. Who sits in box {at}?\nAnswer: {bird}\n", at + 1));
    for text in [format!("{dares}\nBonus: sing us a song\n"), format!("{questions}Name the last bird.\n")] {
        let last = format!("q.txt:{}:", text.lines().count());
        sandbox.write("q.txt", text).run("check q.txt").expect(1).says(&last);
    }
    let cards = advised("q.txt", "Sing us a song\n\n# Hard\nDo ten jumps\nTell a joke\nWalk like a duck\n");
    assert_eq!((cards.len(), &cards[0]["prompt"]), (4, &json!("Sing us a song")));
}

#[test]
fn a_mark_that_ends_each_pair_is_no_part_of_its_answer() {
    let text = lines(|at, bird| format!("Vogel {at}/{bird}/"));
    assert_eq!(chosen("q.txt", &text)[0][1], json!({ "question": "Vogel 1", "answer": "wren" }));
}

#[test]
fn dares_that_are_long_and_short_in_a_steady_beat_are_a_list() {
    let text = lines(|at, bird| {
        let last = if at % 3 == 0 { "Wear" } else { "Juggle" };
        format!(
            "Sing the song of the {bird} until your next turn\nDraw a {bird}\nHop {at} times\n{last} {at} hats"
        )
    });
    let cards = advised("q.txt", &text);
    assert_eq!((cards.len(), &cards[1]), (32, &json!({ "prompt": "Draw a owl" })));
}

#[test]
fn a_labelled_question_loses_its_bullet() {
    for (name, label, bulleted) in [("q.md", "", 8), ("q.txt", "", 4), ("q.md", "Trivia Question: ", 4)] {
        let text = lines(|at, bird| {
            let bullet = if at < bulleted { "- " } else { "" };
            format!("{bullet}{label}Who sits in box {at}?\n  - Answer: {bird}\n")
        });
        assert_eq!(advised(name, &text)[1], second_card(), "{text}");
    }
}

#[test]
fn a_label_may_stand_alone_above_a_question_of_several_lines() {
    for lead in ["", "Look at the boxes.\n", "True/False: "] {
        let text = lines(|at, bird| {
            format!(
                "Q{}\n{lead}Who sits in box {at}?\n\ncat {at}\n{bird}\ndog {at}\nANSWER: {bird}\n",
                at + 1
            )
        });
        let cards = advised("q.txt", &format!("DAY 1\n{text}"));
        assert_eq!(cards[0]["question"], format!("{lead}Who sits in box 0?"));
        assert_eq!((cards.len(), &cards[1]["question"]), (8, &json!(format!("{lead}Who sits in box 1?"))));
        assert_eq!(cards[1]["options"], json!(["cat 1", "wren", "dog 1"]));
    }
    let quarters = lines(|_, bird| format!("When does the {bird} nest?\nQ1\nQ2\nQ3\nAnswer: Q2\n"));
    assert_eq!(advised("q.txt", &quarters)[0]["options"], json!(["Q1", "Q2", "Q3"]));
}

#[test]
fn unlettered_options_start_under_the_line_that_asks() {
    let text = lines(|at, bird| {
        format!("Q: Look at box {at}.\nWho sits in it?\ncat {at}\n{bird}\ndog {at}\nAnswer: B\n")
    });
    let card = &advised("q.txt", &text)[1];
    assert_eq!(card["question"], "Look at box 1.\nWho sits in it?");
    assert_eq!((&card["options"], &card["answer"]), (&json!(["cat 1", "wren", "dog 1"]), &json!("wren")));
}

#[test]
fn a_line_that_may_be_question_or_option_is_an_error() {
    let with = |last: &str| {
        lines(|at, bird| format!("Q: Who sits in box {at}?\ncat {at}\n{bird}\ndog {at}\nAnswer: B\n"))
            + &format!("\nQ: Who hunts?\n{last}\nAnswer: B\n")
    };
    for unclear in ["hen\n\nfox\newe", "Think of the night.\nhen\nfox\newe"] {
        let run = Sandbox::new().write("q.txt", with(unclear)).run("check q.txt");
        run.expect(1).says("unclear where this question ends");
    }
    for clear in [
        "hen\nfox",
        "hen\nfox\n\newe",
        "hen\nfox\newe\nsow",
        "Think of the night.\n\nhen\nfox\newe",
        "Be quick.\n\nhen\nfox",
    ] {
        assert_eq!(advised("q.txt", &with(clear))[8]["answer"], "fox", "{clear}");
    }
}

#[test]
fn a_list_in_which_many_words_have_their_meanings_is_no_list_of_prompts() {
    let words = lines(|_, bird| format!("young {bird}\nold {bird}\nwild {bird}"));
    let text = lines(|at, bird| format!("{bird} - The bird in box {at}")) + &words;
    Sandbox::new().write("q.txt", &text).run("check q.txt").expect(1);
}

#[test]
fn numbers_come_off_questions_that_were_shuffled() {
    let numbered = |numbers: [usize; 8]| {
        advised("q.txt", &lines(|at, bird| format!("{}. Who sits in box {at}?\n    1. {bird}", numbers[at])))
    };
    assert_eq!(
        numbered([8, 1, 7, 2, 6, 9, 3, 5])[0],
        json!({ "question": "Who sits in box 0?", "answer": "owl" })
    );
    assert_eq!(numbered([24, 3, 31, 11, 1, 17, 9, 25])[0]["question"], "24. Who sits in box 0?");
}

#[test]
fn pairs_may_be_lined_up_under_a_title_or_have_a_wide_space() {
    let lined_up = lines(|at, bird| format!("{bird}{}Vogel {at}", "\t".repeat(2 + at % 2)));
    assert_eq!(advised("q.txt", &format!("Birds\n{lined_up}"))[1]["answer"], "Vogel 1");
    assert_eq!(
        chosen("q.txt", &lines(|at, _| format!("ソフト{at}\u{3000}软件{at}")))[0][1]["answer"],
        "软件1"
    );
}

#[test]
fn a_stray_cell_does_not_hide_a_second_table() {
    let rows = lines(|at, bird| {
        format!("{bird},vogel {at},,Vogel {at},beest {at},,{}", if at == 5 { "?" } else { "" })
    });
    assert_eq!(advised("q.csv", &format!("EN,NL,,DE,NL,,\n{rows}")).len(), 16);
}

#[test]
fn options_and_tasks_under_a_question_are_not_its_answer() {
    let more = |at: usize| "It guards its tree from other birds.\n".repeat(1 + at % 3);
    let options = lines(|at, bird| format!("Why does the {bird} sing?\nIt hopes for a mate.\n{}", more(at)));
    Sandbox::new().write("q.txt", options).run("check q.txt").expect(1);
    let tasks =
        lines(|_, bird| format!("## What is a {bird}?\n\nDescribe the {bird}.\n\nDraw the {bird}.\n"));
    let run = Sandbox::new().write("q.md", tasks).run("check q.md");
    assert!(!run.stderr.contains("as trivia"), "{}", run.stderr);
}

#[test]
fn the_marks_around_notes_for_anki_are_on_no_card() {
    let text = lines(|at, bird| format!("START\nBasic\nFront: Who sits in box {at}?\nBack: {bird}\nEND\n"));
    for name in ["q.txt", "q.md"] {
        let cards = Sandbox::new().write(name, &text).cards(name);
        assert_eq!((cards.len(), &cards[1]), (8, &second_card()));
    }
    let with_cloze = format!("{text}START\nCloze\nText: The owl hoots.\nEND\n");
    Sandbox::new().write("q.txt", with_cloze).run("check q.txt").expect(1);
}

#[test]
fn a_words_other_forms_beside_its_meaning_are_no_forbidden_words() {
    let rows = lines(|at, bird| format!("{bird}en,{bird}t,{bird}te,ge{bird}t,to sing {at}"));
    let sandbox = Sandbox::new();
    let found = sandbox
        .write("q.csv", format!("infinitive,present,past,perfect,meaning\n{rows}"))
        .diagnostics("q.csv");
    assert!(!found[0]["help"].as_str().unwrap().contains("forbidden"), "{found:?}");
}

#[test]
fn a_sheet_with_a_long_list_of_words_is_not_offered_to_be_left_off() {
    let words: Vec<(String, String)> = (1..=50).map(|at| (format!("A{at}"), format!("word{at}x"))).collect();
    let words: Vec<(&str, &str)> = words.iter().map(|(at, word)| (at.as_str(), word.as_str())).collect();
    let quiz = [("A1", "Question"), ("B1", "Answer"), ("A2", "Who hoots?"), ("B2", "Owl")];
    let found =
        Sandbox::new().write("q.xlsx", xlsx(&[("Quiz", &quiz), ("Password", &words)])).diagnostics("q.xlsx");
    assert_eq!((&found[0]["rule"], &found[0]["args"]), (&json!("unread-sheet"), &Value::Null));
}
