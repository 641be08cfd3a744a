//! Which column holds what, and what an answer means.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Sandbox, seeded};

const QUIZ: [(&str, [&str; 4]); 6] = [
    ("Which planet is red?", ["Venus", "Mars", "Saturn", "Neptune"]),
    ("Which bird hoots?", ["Owl", "Gull", "Wren", "Swift"]),
    ("Which metal is liquid?", ["Tin", "Zinc", "Lead", "Mercury"]),
    ("Which tree drops acorns?", ["Elm", "Ash", "Oak", "Yew"]),
    ("Which fish is flat?", ["Cod", "Plaice", "Pike", "Eel"]),
    ("Which fruit is yellow?", ["Lemon", "Plum", "Cherry", "Fig"]),
];
const RIGHT: [usize; 6] = [1, 0, 3, 2, 1, 0];

fn cards(table: &str, flags: &str) -> Vec<Value> {
    Sandbox::new().write("q.csv", table).cards(&format!("q.csv {flags}"))
}

fn findings(table: &str) -> Vec<String> {
    Sandbox::new().write("q.csv", table).findings("q.csv")
}

fn advised(table: &str) -> Vec<Value> {
    let sandbox = Sandbox::new();
    sandbox.cards(&sandbox.write("q.csv", table).following_advice("q.csv"))
}

/// The names of the question, the options (with # for a number or @ for a letter) and the key.
fn names() -> impl Strategy<Value = Option<[&'static str; 3]>> {
    prop::sample::select(vec![
        None,
        Some(["Question", "@", "Correct Answer Key"]),
        Some(["question_text", "option_#", "correct_option"]),
        Some(["Question - max 95 characters", "Answer # - max 60 characters", "Correct"]),
        Some(["Вопрос", "Вариант #", "Правильный ответ"]),
        Some(["Soru", "@ Şıkkı", "Doğru Cevap"]),
        Some(["Treść pytania", "Odpowiedź @", "Poprawna odpowiedź"]),
        Some(["Pergunta", "Alternativa @", "Gabarito"]),
        Some(["Domanda", "Risposta #", "Risposta esatta"]),
        Some(["题目", "选项@", "正确答案"]),
        Some(["問題文", "選択肢#", "正解"]),
        Some(["Kysymys", "x#y", "zzz"]),
    ])
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_quiz_gives_the_same_cards_in_any_layout(names in names(), key in 0..5, [numbered, key_first, labelled] in any::<[bool; 3]>()) {
        let letter = |place: usize| char::from(b'A' + place as u8).to_string();
        let row = |number: String, question: &str, options: Vec<String>, key: String| {
            let rest = if key_first { [vec![key], options] } else { [options, vec![key]] };
            [Vec::from_iter(numbered.then_some(number)), vec![question.to_owned()], rest.concat()].concat().join(",") + "\n"
        };
        let mut table = names.map_or(String::new(), |[question, option, key]| {
            let options = (0..4).map(|place| option.replace('#', &(place + 1).to_string()).replace('@', &letter(place)));
            row("No.".into(), question, options.collect(), key.into())
        });
        for (at, ((question, options), right)) in QUIZ.iter().zip(RIGHT).enumerate() {
            let shown = |place: usize| if labelled { format!("{}) {}", letter(place), options[place]) } else { options[place].to_owned() };
            let keys = [shown(right), letter(right), letter(right).to_lowercase(), (right + 1).to_string(), right.to_string()];
            table += &row((at + 1).to_string(), question, (0..4).map(shown).collect(), keys[key as usize].clone());
        }
        let wanted = QUIZ.iter().zip(RIGHT).map(|((question, options), right)| json!({ "question": question, "answer": options[right], "options": options }));
        prop_assert_eq!(advised(&table), wanted.collect::<Vec<_>>(), "{}", table);
    }
}

#[test]
fn options_in_one_cell_are_divided_as_they_were_written() {
    for cell in
        ["Tin|Zinc, hot", "Tin\nZinc, hot", "Tin; Zinc, hot", "['Tin', 'Zinc, hot']", "a) Tin b) Zinc, hot"]
    {
        let read = cards(&format!("question,choices,answer\nWhich?,\"{cell}\",B\nWhat?,\"{cell}\",A\n"), "");
        assert_eq!(
            read[0],
            json!({ "question": "Which?", "answer": "Zinc, hot", "options": ["Tin", "Zinc, hot"] }),
            "{cell}"
        );
    }
}

#[test]
fn initials_are_labels_only_in_a_table_that_letters_its_options() {
    let first = |others: &str| {
        let rows =
            format!("Who wore a tall hat?,A. Lincoln,B. Obama,A. Lincoln\nWhich hoots?,{others},Owl\n");
        cards(&format!("question,option 1,option 2,answer\n{rows}"), "").remove(0)
    };
    assert_eq!(first("Owl,Gull")["options"], json!(["A. Lincoln", "B. Obama"]));
    assert_eq!(first("Owl,Gull")["answer"], "A. Lincoln");
    assert_eq!(first("A. Owl,B. Gull")["options"], json!(["Lincoln", "Obama"]));
    let dashed = "question,option 1,option 2,answer\nIs ice cold?,A - Yes,B - No,Yes\nWhich hoots?,A - Owl,B - Gull,Owl\n";
    assert_eq!(cards(dashed, "")[0]["options"], json!(["Yes", "No"]));
}

#[test]
fn the_whole_column_says_what_an_answer_means() {
    let table = |first: &str, second: &str| {
        format!("question,A,B,C,answer\nWho?,Me,You,Us,{first}\nWhy?,So,,No,{second}\n")
    };
    let answers = |table: String, flags| {
        cards(&table, flags).iter().map(|card| card["answer"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(answers(table("1", "3"), ""), ["Me", "No"]);
    assert_eq!(answers(table("1", "0"), ""), ["You", "So"]);
    assert_eq!(answers(table("Option B", "(c)"), ""), ["You", "No"]);
    assert_eq!(findings(&table("A", "B")), ["invalid-choice:3"]);
    let doubtful = "question,A,B,C,answer\nWho?,Me,You,Us,1\nWhy?,So,As,No,2\n";
    assert_eq!(findings(doubtful), ["ambiguous-answer:2"]);
    assert_eq!(answers(doubtful.into(), "--answer-is index"), ["You", "No"]);
    let several = &cards(&table("\"A, C\"", "A"), "")[0];
    assert_eq!([&several["answer"], &several["accept"]], [&json!("Me"), &json!(["Us"])]);
}

#[test]
fn one_late_row_settles_a_long_column() {
    let table = |last: &str| {
        let rows = (0..1200).map(|row| format!("Who has {row} hats?,Me,You,Us,1\n"));
        format!("question,A,B,C,answer\n{}Why?,So,As,No,{last}\n", rows.collect::<String>())
    };
    assert_eq!(cards(&table("0"), "")[0]["answer"], "You");
    assert_eq!(cards(&table("3"), "")[0]["answer"], "Me");
    assert_eq!(findings(&table("2")), ["ambiguous-answer:2"]);
}

#[test]
fn wrong_answers_are_shuffled_the_same_way_however_they_are_listed() {
    let table = |order: [usize; 3]| -> String {
        let rows = QUIZ.iter().map(|(question, options)| {
            format!("{question},{},{}\n", options[0], order.map(|at| options[at]).join(","))
        });
        "question,answer,wrong 1,wrong 2,wrong 3\n".to_owned() + &rows.collect::<String>()
    };
    let read = cards(&table([1, 2, 3]), "");
    assert_eq!(read, cards(&table([3, 1, 2]), ""));
    assert_eq!(read, cards(&table([1, 2, 3]).replace("wrong", "option"), ""));
    assert!(read.iter().any(|card| card["options"][0] != card["answer"]));
    assert_eq!(
        cards("question,answer,wrong\nIce sinks.,False,True\n", "")[0]["options"],
        json!(["True", "False"])
    );
}

#[test]
fn options_with_no_key_are_never_read_unasked() {
    let rows: String =
        QUIZ.iter().map(|(question, options)| format!("{question},{}\n", options.join(","))).collect();
    let choices = |table: &str| Sandbox::new().write("q.csv", table).choices("q.csv");
    assert_eq!(
        choices(&format!("question,A,B,C,D\n{rows}")),
        ["--map answer=A --map options=3-5", "--map prompt=1-5"]
    );
    let unnamed = choices(&rows);
    assert_eq!(cards(&rows, &unnamed[0]), cards(&format!("question,answer,wrong answers\n{rows}"), ""));
    assert_eq!(cards(&rows, &unnamed[1])[0]["accept"], json!(["Mars", "Saturn", "Neptune"]));
    assert_eq!(
        cards(&rows, &unnamed[2])[1],
        json!({ "prompt": "Which bird hoots?\nOwl\nGull\nWren\nSwift" })
    );
    let mapped = &cards(&rows, "--no-header --map question=1 --map answer=2 --map options=2-5")[0];
    assert_eq!((&mapped["answer"], &mapped["options"]), (&json!("Venus"), &json!(QUIZ[0].1)));
}

#[test]
fn the_right_option_may_be_marked_where_it_stands() {
    for (right, wrong) in [("*", ""), (" (wahr)", " (falsch)"), (" (correct)", "")] {
        let mut table = String::new();
        for ((question, options), place) in QUIZ.iter().zip(RIGHT) {
            let marked: Vec<String> = (0..4)
                .map(|at| format!("{}{}", options[at], if at == place { right } else { wrong }))
                .collect();
            table += &format!("{question},{}\n", marked.join(","));
        }
        assert_eq!(
            cards(&table, "")[2],
            json!({ "question": QUIZ[2].0, "answer": "Mercury", "options": QUIZ[2].1 }),
            "{table}"
        );
    }
}

#[test]
fn a_number_of_the_round_is_no_key() {
    let rows =
        QUIZ.iter().zip(RIGHT).cycle().take(12).enumerate().map(|(at, ((question, options), right))| {
            format!("{at}: {question},{},{},{}\n", options.join(","), options[right], at / 3 + 1)
        });
    assert_eq!(advised(&rows.collect::<String>())[0]["answer"], "Mars");
}

#[test]
fn a_column_beside_the_questions_is_not_their_answer_for_that() {
    for third in ["difficulty", "Author", "Submitted by", "Gadzooks"] {
        let table = format!(
            "question,{third}\nWho is your hero?,Ann\nWhat do you fear?,Bo\nWhere would you live?,Cy\n"
        );
        assert_eq!(findings(&table), ["missing-column:1"], "{third}");
    }
    assert_eq!(
        advised("question,difficulty\nWho is your hero?,easy\n"),
        [json!({ "prompt": "Who is your hero?" })]
    );
}

#[test]
fn word_lists_keep_every_word_and_no_name() {
    assert_eq!(
        cards("Word\nword\nanswer\n", ""),
        [json!({ "prompt": "word" }), json!({ "prompt": "answer" })]
    );
    assert_eq!(
        cards("Español;English\nel gato;the cat\n", ""),
        [json!({ "question": "el gato", "answer": "the cat" })]
    );
    let pairs = advised("dog,Hund\ncat,Katze\ntask,Aufgabe\ntext,Text\n");
    assert_eq!((pairs.len(), &pairs[2]), (4, &json!({ "question": "task", "answer": "Aufgabe" })));
}

#[test]
fn it_says_how_it_read_a_file_and_shows_the_card_when_it_is_unsure() {
    let sandbox = Sandbox::new();
    sandbox
        .write("q.csv", "Frage,A,B,C,Richtig\nWer?,Ich,Du,Wir,B\n")
        .write("bare.csv", "Hund,dog\nKatze,cat\n");
    sandbox.run("check q.csv").expect(0).says(
        "Read q.csv as multiple choice: question in `Frage`, options in `A` to `C`, answer in `Richtig` (as the option's letter).",
    );
    sandbox
        .run("check bare.csv")
        .expect(1)
        .says("if the first card has the question `Hund` and answer `dog`");
}

#[test]
fn a_card_prints_without_a_note_that_does_not_fit_but_not_without_its_picture() {
    let sandbox = Sandbox::new();
    let long = "Much more can be said. ".repeat(300);
    let table = format!(
        "question,answer,note,picture\nWho?,Me,{long},\nWhy?,So,,gone.png\nHow?,Thus,#REF!,https://example.org/a.png\n"
    );
    let run = sandbox.write("q.csv", table).run("render q.csv --paper a4 --skip-invalid").expect(0);
    run.says("1 card on 1 sheet").says("goes without its `note`");
    assert_eq!(sandbox.findings("q.csv"), ["text-overflow:2", "picture:3", "spreadsheet-damage:4"]);
    assert_eq!(sandbox.cards("q.csv --ignore note")[2]["picture"], "https://example.org/a.png");
}

#[test]
fn a_picture_may_be_all_of_the_question_and_is_found_beside_its_file() {
    let sandbox = Sandbox::new();
    sandbox
        .copy("tests/cases/shapes", "round")
        .write("round/q.csv", "Bild,Antwort\none.png,Kreis\ntwo.png,Quadrat\n");
    assert!(sandbox.findings("round/q.csv").iter().all(|found| found.starts_with("low-resolution")));
    assert_eq!(
        sandbox.cards("round/q.csv")[1],
        json!({ "question": "?", "answer": "Quadrat", "picture": "two.png" })
    );
}

#[test]
fn a_games_own_file_is_read_by_its_names_alone() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/cases/shapes/option-columns", "g");
    let table = "question,options,answer\nHow many horns has a unicorn?,2|1|3,1\nWhich initial?,A) Lincoln|B) Franklin,A) Lincoln\n";
    let read = sandbox.write("g/cards.csv", table).cards("g");
    assert_eq!([&read[0]["answer"], &read[1]["answer"]], ["1", "A) Lincoln"]);
}

#[test]
fn rows_that_were_each_saved_as_one_cell_are_still_rows() {
    let table = "question,answer\nWho?,Me\nWhy?,So\n";
    let wrapped: String = table.lines().map(|line| format!("\"{line}\"\n")).collect();
    assert_eq!(cards(&wrapped, ""), cards(table, ""));
}

#[test]
fn open_questions_may_stand_among_those_with_options() {
    let read = cards(
        "question,answer,options,correct option\nWho?,,Me|You,0\nWhy?,Because,,\nHow?,,So|Thus,1\n",
        "",
    );
    assert_eq!(read.iter().map(|card| &card["answer"]).collect::<Vec<_>>(), ["Me", "Because", "Thus"]);
}

#[test]
fn numbers_that_could_be_answers_are_not_taken_for_places() {
    let right_first = "question,answer,A,B,C\nMoons of Earth?,1,5,6,7\nSides of a triangle?,3,8,9,10\n";
    assert_eq!(findings(right_first), ["ambiguous-answer:2"]);
    assert_eq!(cards(right_first, "--answer-is text")[1]["answer"], "3");
    let one_slip = "question,A,B,C,D,answer\nMoons of Earth?,0,1,2,3,1\nLegs of a dog?,2,6,8,10,4\n";
    assert_eq!(findings(one_slip), ["ambiguous-answer:2"]);
    assert_eq!(Sandbox::new().write("even.csv", one_slip).diagnostics("even.csv")[0]["args"], Value::Null);
    let unknown =
        "Question,A,B,C,Batch\nRed?,Mars,Venus,Pluto,2\nBig?,Jupiter,Mars,Pluto,3\nHot?,Venus,Mars,Pluto,3\n";
    assert_eq!(findings(unknown), ["missing-column:1"]);
}

#[test]
fn columns_that_only_look_like_options_are_none() {
    for (names, first, second) in
        [("alternatives", "eight", "many"), ("a,b", "web,silk", "ivory,wood"), ("low,high", "1,8", "88,100")]
    {
        let table =
            format!("question,answer,{names}\nLegs of a spider?,8,{first}\nKeys of a piano?,88,{second}\n");
        let read = advised(&table);
        assert_eq!([&read[0]["answer"], &read[0]["options"]], [&json!("8"), &Value::Null], "{names}");
    }
    assert_eq!(
        advised("prompt,A,B\nWould you rather?,Fly,Swim\n")[0]["prompt"],
        "Would you rather?\nFly\nSwim"
    );
}

#[test]
fn options_may_be_named_in_words_flagged_or_follow_the_answer() {
    let wanted =
        json!({ "question": "Red planet?", "answer": "Mars", "options": ["Venus", "Mars", "Pluto"] });
    for table in [
        "Question,First option,Second option,Third option,Answer\nRed planet?,Venus,Mars,Pluto,B\n",
        "Question,First answer,Second answer,Third answer,Correct\nRed planet?,Venus,Mars,Pluto,B\n",
        "Question,Answer 1,Correct 1,Answer 2,Correct 2,Answer 3,Correct 3\nRed planet?,Venus,FALSE,Mars,TRUE,Pluto,FALSE\n",
        "Question,Right A,Option A,Right B,Option B,Right C,Option C\nRed planet?,,Venus,x,Mars,,Pluto\n",
    ] {
        assert_eq!(cards(table, "")[0], wanted, "{table}");
    }
    let after = &cards("Question,Answer,Option 2,Option 3\nRed planet?,Mars,Venus,Pluto\n", "")[0];
    assert_eq!((&after["answer"], after["options"].as_array().unwrap().len()), (&json!("Mars"), 3));
    assert_eq!(cards("question,options,answer\nWho?,A & B|C,A & B\n", "")[0]["answer"], "A & B");
}

#[test]
fn a_column_may_be_named_for_both_verdicts() {
    for name in ["True/False", "True or False", "T/F"] {
        let read = cards(&format!("Statement,{name}\nIce floats.,True\nLead floats.,False\n"), "");
        assert_eq!([&read[1]["question"], &read[1]["answer"]], ["Lead floats.", "False"], "{name}");
    }
}

#[test]
fn a_form_with_one_question_keeps_its_header() {
    let empty: String = (2..60).map(|number| format!("{number},,,,\n")).collect();
    let table = format!(
        ",Quiz template,,,\n,Question - max 120 characters,Answer 1 - max 75,Answer 2 - max 75,Correct\n\
         1,Red planet?,Venus,Mars,B\n{empty}"
    );
    assert_eq!(
        cards(&table, ""),
        [json!({ "question": "Red planet?", "answer": "Mars", "options": ["Venus", "Mars"] })]
    );
}

#[test]
fn a_marked_row_with_a_separator_too_many_is_reported() {
    let table =
        "question,A,B\nRed?,Mars*,Venus\nHot?,Mars,Venus*\nBig, or small?,Mars*,Venus\nNear?,Mars,Venus*\n";
    assert_eq!(findings(table), ["ragged-row:4"]);
}

#[test]
fn further_answers_are_named_once_with_both_things_that_they_may_be() {
    let table = "Question,Answer,Answer2,Answer3\nRed?,Mars,Venus,Pluto\nBig?,Jupiter,Mars,Pluto\n";
    assert_eq!(findings(table), ["unknown-column:1"]);
    Sandbox::new()
        .write("q.csv", table)
        .run("check q.csv")
        .says("--map options=3-4")
        .says("--map accept=3-4");
    assert_eq!(cards(table, "--map options=3-4")[0]["options"].as_array().unwrap().len(), 3);
    assert_eq!(cards(table, "--map accept=3-4")[0]["accept"], json!(["Venus", "Pluto"]));
}
