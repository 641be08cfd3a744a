//! Word, Markdown and YAML files.

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::workbooks::{png, zipped};

pub fn docx(body: &str, others: &[(&str, &[u8])]) -> Vec<u8> {
    let links = r#"<Relationships><Relationship Id="d" Target="word/document.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#;
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    let own = [("_rels/.rels", links.as_bytes()), ("word/document.xml", document.as_bytes())];
    zipped(&[&own[..], others].concat())
}

fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{}</w:t></w:r>", text.replace('&', "&amp;"))
}

pub fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run("", text))
}

pub fn word_table(rows: &[Vec<String>]) -> String {
    let cell = |text: &String| format!("<w:tc>{}</w:tc>", paragraph(text));
    let row = |cells: &Vec<String>| format!("<w:tr>{}</w:tr>", cells.iter().map(cell).collect::<String>());
    format!("<w:tbl>{}</w:tbl>", rows.iter().map(row).collect::<String>())
}

fn pairs(cards: &[Value]) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    cards.iter().map(|card| format!("{} = {}", text(&card["question"]), text(&card["answer"]))).collect()
}

fn of_word(body: &str) -> Vec<Value> {
    Sandbox::new().write("q.docx", docx(body, &[])).cards("q.docx")
}

#[test]
fn bold_words_after_a_question_are_its_answer() {
    let card = |(question, answer)| format!("<w:p>{}{}</w:p>", run("", question), run("<w:b/>", answer));
    let body = [
        ("1. What do bees make? ", "Honey"),
        ("2. Which planet is red? ", "Mars"),
        ("3. What is frozen water? ", "Ice"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("q.docx", docx(&body.map(card).concat(), &[]));
    assert_eq!(
        pairs(&sandbox.cards("q.docx")),
        ["What do bees make? = Honey", "Which planet is red? = Mars", "What is frozen water? = Ice"]
    );
    assert!(!sandbox.bundle("q.docx").to_string().contains("\"bold\""));
}

#[test]
fn a_highlighted_option_is_the_right_one() {
    let card = |question: &str, right: usize| {
        let option = |(at, text)| {
            format!(
                "<w:p>{}</w:p>",
                run(if at == right { "<w:highlight w:val=\"yellow\"/>" } else { "" }, text)
            )
        };
        paragraph(question)
            + &["a) Cork", "b) Lead", "c) Ice"].into_iter().enumerate().map(option).collect::<String>()
    };
    let cards = of_word(&(card("1. Which is a metal?", 1) + &card("2. Which melts first?", 2)));
    assert_eq!(pairs(&cards), ["Which is a metal? = Lead", "Which melts first? = Ice"]);
}

#[test]
fn tracked_changes_are_accepted_and_comments_left_out() {
    let changed = format!(
        "<w:p>{}<w:del><w:r><w:delText>Chile</w:delText></w:r></w:del><w:ins>{}</w:ins>{}<w:r><w:commentReference w:id=\"1\"/></w:r></w:p>",
        run("", "Q: Capital of "),
        run("", "Peru"),
        run("", "?")
    );
    assert_eq!(pairs(&of_word(&(changed + &paragraph("A: Lima")))), ["Capital of Peru? = Lima"]);
}

#[test]
fn a_picture_in_word_goes_on_its_card() {
    let picture = r#"<w:p><w:r><w:drawing><a:blip r:embed="p"/></w:drawing></w:r></w:p>"#;
    let body = [
        paragraph("Q: Whose flag?"),
        picture.into(),
        paragraph("A: Chad"),
        paragraph("Q: Who?"),
        paragraph("A: Me"),
    ];
    let links = br#"<Relationships><Relationship Id="p" Type="image" Target="media/1.png"/></Relationships>"#;
    let file =
        docx(&body.concat(), &[("word/_rels/document.xml.rels", links), ("word/media/1.png", &png(9))]);
    let cards = Sandbox::new().write("q.docx", file).cards("q.docx");
    assert_eq!([cards[0]["picture"].is_string(), cards[1]["picture"].is_string()], [true, false]);
}

#[test]
fn answers_may_follow_each_round_as_a_list() {
    let round = |name: &str, title: &str| {
        format!(
            "1. Which {name} is the largest?\n2. Which {name} is the smallest?\n3. Which {name} is the oldest?\n{title}1. Big {name}\n2. Wee {name}\n3. Old {name}\n"
        )
    };
    for title in ["", "Answers\n"] {
        let text = round("cat", title) + &round("dog", title);
        let cards = of_word(&text.lines().map(paragraph).collect::<String>());
        assert_eq!(cards.len(), 6);
        assert_eq!(pairs(&cards)[4], "Which dog is the smallest? = Wee dog");
    }
}

#[test]
fn questions_and_answers_that_cannot_be_paired_are_no_prompts() {
    for text in [
        "1. Why is the sky blue?\n   Air scatters blue light\n   more than it does red.\n\n2. What makes the tides?\n   The pull of the Moon does.\n\n3. Why does ice float?\n   It is less dense\n   than the water\n   that it is made of.\n",
        "1. Which planet is red?\n2. What do bees make?\n3. What is frozen water?\n\nMars\n\nHoney\n\nIce\n",
    ] {
        Sandbox::new().write("q.md", text).run("check q.md").expect(1).says("whether each line is a card");
    }
}

#[test]
fn markdown_folds_answers_away_in_several_ways() {
    for answer in ["> {}", "<details><summary>Answer</summary>\n\n{}\n\n</details>", "**Answer:** {}"] {
        let card = |question: &str, own: &str| format!("### {question}\n\n{}\n\n", answer.replace("{}", own));
        let text = card("What do bees make?", "Honey") + &card("Which planet is red?", "Mars");
        let cards = Sandbox::new().write("q.md", text).cards("q.md");
        assert_eq!(pairs(&cards), ["What do bees make? = Honey", "Which planet is red? = Mars"], "{answer}");
    }
}

#[test]
fn an_instruction_with_an_answer_under_it_is_a_question() {
    for mark in ["", "### "] {
        let text = format!(
            "# Quiz\n\n{mark}Name a fruit.\n\n> Plum\n\n{mark}Which floats?\n\n- [x] Cork\n- [ ] Lead\n\n\
             {mark}Pick the metal\n\n- [ ] Wood\n- [x] Tin\n\n{mark}Spell 2\n\n> Two\n"
        );
        let cards = Sandbox::new().write("q.md", text).cards("q.md");
        assert_eq!(
            pairs(&cards),
            ["Name a fruit. = Plum", "Which floats? = Cork", "Pick the metal = Tin", "Spell 2 = Two"]
        );
    }
}

#[test]
fn a_picture_in_an_answer_stays_off_the_front() {
    let sandbox = Sandbox::new();
    sandbox.write("mars.png", png(9));
    sandbox.write("q.md", "### Which planet is red?\n\n> Mars\n>\n> ![](mars.png)\n\n### Who?\n\n> Me\n");
    assert_eq!(sandbox.findings("q.md"), ["unread-picture:3"]);
    assert_eq!(sandbox.cards("q.md --allow unread-picture")[0]["picture"], Value::Null);
}

#[test]
fn a_problem_has_its_line_in_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("q.md", "# Quiz\n\n1. Which floats?\n   - [x] Cork\n   - [ ] Lead\n\n\n\n2. Which sinks?\n   - [x] Lead\n   - [ ] Lead\n");
    assert_eq!(sandbox.findings("q.md"), ["duplicate-option:10"]);
    sandbox.write("q.yaml", "- question: Who?\n  answer: Me\n\n- question: Why?\n");
    assert_eq!(sandbox.findings("q.yaml"), ["missing-field:4"]);
}

#[test]
fn yaml_keys_that_count_are_no_questions() {
    let text = "1:\n  text: Which floats?\n  answer: Cork\n2:\n  text: Which sinks?\n  answer: &heavy Lead\n";
    let cards = Sandbox::new().write("q.yaml", text).cards("q.yaml");
    assert_eq!(cards[1], json!({ "question": "Which sinks?", "answer": "Lead" }));
}

#[test]
fn aliases_count_against_the_limit() {
    let mut text = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        text += &format!("a{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 10].join(", "));
    }
    Sandbox::new().write("q.yaml", text).run("check q.yaml").expect(1).says("too-large");
}

fn of_markdown(text: &str) -> Vec<Value> {
    Sandbox::new().write("q.md", text).cards("q.md")
}

#[test]
fn a_summary_or_a_callouts_title_is_a_front_though_it_asks_nothing() {
    let cards = [
        ("What do bees make?", "Honey"),
        ("Name the red planet.", "Mars"),
        ("Apollo 11", "Landed"),
        ("Apollo 13", "Turned back"),
    ];
    let wanted = cards.map(|(front, back)| format!("{front} = {back}"));
    let details = cards
        .map(|(front, back)| format!("<details>\n<summary>{front}</summary>\n\n{back}\n\n</details>\n\n"));
    let callouts = cards.map(|(front, back)| format!("> [!question]- {front}\n> {back}\n\n"));
    let folded = cards.map(|(front, back)| format!("{front}\n\n> [!success]- Answer\n> {back}\n\n"));
    for text in [details, callouts, folded] {
        assert_eq!(pairs(&of_markdown(&format!("#flashcards\n\n{}", text.concat()))), wanted, "{}", text[0]);
    }
}

#[test]
fn a_bullet_keeps_its_day_and_its_initials() {
    let card = |question: &str, items: [&str; 3]| {
        format!("{question}\n\n- **{}**\n- {}\n- {}\n\n", items[0], items[1], items[2])
    };
    let (days, names) = (
        ["9. November 1989", "3. Oktober 1990", "17. Juni 1953"],
        ["George Orwell", "H. G. Wells", "C. S. Lewis"],
    );
    let cards = of_markdown(&(card("Wann fiel die Mauer?", days) + &card("Who wrote 1984?", names)));
    assert_eq!([&cards[0]["options"], &cards[1]["options"]], [&json!(days), &json!(names)]);
}

#[test]
fn a_bullet_above_several_others_names_them() {
    let cards = of_markdown("- Films\n  - Jaws\n  - Up\n  - Heat\n- Birds\n  - Owl\n  - Wren\n  - Rook\n");
    assert_eq!((cards.len(), &cards[3]), (6, &json!({ "prompt": "Owl", "category": "Birds" })));
}

#[test]
fn as_many_words_under_each_heading_may_be_forbidden_ones() {
    let text = crate::choices::lines(|at, bird| format!("### {bird}\n\n- wing{at}\n- egg{at}\n- nest{at}\n"));
    let sandbox = Sandbox::new();
    let choices = sandbox.write("q.md", text).choices("q.md");
    let cards = |flags: &String| sandbox.cards(&format!("q.md {flags}"));
    assert_eq!(cards(&choices[0])[1], json!({ "prompt": "wren", "forbidden": ["wing1", "egg1", "nest1"] }));
    assert_eq!(cards(&choices[choices.len() - 1]).len(), 24);
}

#[test]
fn a_number_sign_in_yaml_does_not_cut_a_question_short() {
    let sandbox = Sandbox::new();
    sandbox.write("q.yaml", "- question: Which song was #1 in 1975?\n  answer: Mamma Mia\n");
    sandbox.run("check q.yaml").expect(1).says("would take this for a comment");
    sandbox.write("q.yaml", "- question: Which song? # easy one?\n  answer: Mamma Mia # checked\n");
    assert_eq!(pairs(&sandbox.cards("q.yaml")), ["Which song? = Mamma Mia"]);
}

#[test]
fn a_summary_that_comes_again_is_only_something_to_click_on() {
    for label in ["Check", "Click here to see the correct answer"] {
        let card = |(front, back)| {
            format!("## {front}\n\n<details>\n<summary>{label}</summary>\n\n{back}\n\n</details>\n\n")
        };
        let text = [("Capital of France", "Paris"), ("Capital of Peru", "Lima")].map(card).concat();
        assert_eq!(pairs(&of_markdown(&text)), ["Capital of France = Paris", "Capital of Peru = Lima"]);
    }
    let callouts = "What do bees make?\n\n> [!NOTE] Honey\n\nWhich planet is red?\n\n> [!NOTE] Mars\n";
    assert_eq!(pairs(&of_markdown(callouts)), ["What do bees make? = Honey", "Which planet is red? = Mars"]);
}
