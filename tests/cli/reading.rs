//! Tables as people save them.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Sandbox, seeded};

#[derive(Debug, Clone)]
pub struct Dialect {
    delimiter: u8,
    line_end: &'static str,
    encoding: &'static str,
    quote_all: bool,
    title: bool,
    gaps: bool,
    header: [&'static str; 2],
}

pub fn dialects() -> impl Strategy<Value = Dialect> {
    let pick = |items: &[&'static str]| prop::sample::select(items.to_vec());
    let headers = vec![
        ["question", "answer"],
        [" Questions ", "correctAnswer"],
        ["FRAGE", "Lösung"],
        ["Pregunta", "Réponse"],
    ];
    (
        prop::sample::select(b",;\t|".to_vec()),
        pick(&["\n", "\r\n", "\r"]),
        pick(&["utf-8", "utf-8-bom", "utf-16le", "utf-16be", "windows-1252"]),
        any::<[bool; 3]>(),
        prop::sample::select(headers),
    )
        .prop_map(|(delimiter, line_end, encoding, [quote_all, title, gaps], header)| Dialect {
            delimiter,
            line_end,
            encoding,
            quote_all,
            title,
            gaps,
            header,
        })
}

impl Dialect {
    pub fn text(&self, rows: &[(String, String)]) -> String {
        let row = |cells: &[&str]| {
            let style = if self.quote_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
            let mut writer = csv::WriterBuilder::new()
                .delimiter(self.delimiter)
                .quote_style(style)
                .from_writer(Vec::new());
            writer.write_record(self.gaps.then_some("").iter().chain(cells)).unwrap();
            let line = String::from_utf8(writer.into_inner().unwrap()).unwrap().replace('\n', self.line_end);
            line + if self.gaps { self.line_end } else { "" }
        };
        let title = if self.title {
            row(&["Pub quiz, round 2"]) + &row(&["Exported", "2024-01-02"])
        } else {
            String::new()
        };
        title
            + &row(&self.header)
            + &rows.iter().map(|(question, answer)| row(&[question, answer])).collect::<String>()
    }

    pub fn bytes(&self, rows: &[(String, String)]) -> Vec<u8> {
        let text = self.text(rows);
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            "utf-8" => text.into_bytes(),
            "utf-8-bom" => marked.into_bytes(),
            "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        }
    }
}

/// Distinct questions, full of what could be taken for a separator.
pub fn questions() -> impl Strategy<Value = Vec<String>> {
    let word = prop::sample::select(vec![
        "café",
        "red,",
        "a;b",
        "x|y",
        "\"so\"",
        "it’s",
        "two\nlines",
        "naïve",
        "1,000",
    ]);
    prop::collection::vec(prop::collection::vec(word, 0..5), 1..6).prop_map(|texts| {
        texts
            .iter()
            .enumerate()
            .map(|(at, words)| {
                format!(
                    "How {}many in set {}?",
                    words.iter().map(|word| format!("{word} ")).collect::<String>(),
                    at + 200
                )
            })
            .collect()
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_deck_reads_the_same_in_any_dialect(dialect in dialects(), questions in questions()) {
        let rows: Vec<_> = questions.into_iter().zip(1..).map(|(question, answer): (_, u8)| (question, answer.to_string())).collect();
        let wanted: Vec<Value> = rows.iter().map(|(question, answer)| json!({ "question": question, "answer": answer })).collect();
        prop_assert_eq!(Sandbox::new().write("q.csv", dialect.bytes(&rows)).cards("q.csv"), wanted);
    }

    #[test]
    fn each_reported_place_holds_the_value_at_fault(dialect in dialects(), questions in questions()) {
        let rows: Vec<_> = questions.into_iter().zip(500..).map(|(question, answer): (_, u16)| (question, answer.to_string())).collect();
        let found = Sandbox::new().write("q.csv", dialect.bytes(&rows)).diagnostics("q.csv --for close-enough");
        let faults: Vec<&Value> = found.iter().filter(|one| one["rule"] == "out-of-range").collect();
        prop_assert_eq!(faults.len(), rows.len());
        let text = dialect.text(&rows);
        for (at, (fault, (_, answer))) in faults.iter().zip(&rows).enumerate() {
            let place = |key: &str| fault[key].as_u64().unwrap() as usize - 1;
            let rest: String = text.split(dialect.line_end).nth(place("line")).unwrap().chars().skip(place("column")).collect();
            prop_assert_eq!(rest.trim_matches('"'), answer);
            let row = (at + 1 + if dialect.title { 2 } else { 0 }) * if dialect.gaps { 2 } else { 1 } + 1;
            prop_assert_eq!(&fault["cell"], &format!("{}{row}", if dialect.gaps { 'C' } else { 'B' }));
        }
    }

    #[test]
    fn arbitrary_bytes_get_a_report(
        start in prop::sample::select(vec![&b""[..], b"question,answer\n", b"[[card]]\nquestion=", b"\xff\xfe", b"PK\x03\x04"]),
        rest in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(b"\",\r\n_;1".to_vec())], 0..120),
        name in prop::sample::select(vec!["q.csv", "q.toml", "q.xlsx"]),
    ) {
        let sandbox = Sandbox::new();
        sandbox.write(name, [start, &rest].concat());
        let run = sandbox.run(&format!("check {name}"));
        prop_assert!(run.status < 2 && run.stdout.contains("checked"), "{}", run.stderr);
    }
}

fn findings(table: &str) -> Vec<String> {
    Sandbox::new().write("q.csv", table).findings("q.csv")
}

#[test]
fn legacy_encodings_are_read_and_the_guess_is_said() {
    for (encoding, question) in [
        (encoding_rs::SHIFT_JIS, "日本で一番高い山の名前は何ですか"),
        (encoding_rs::GBK, "中国最长的河流叫什么名字"),
        (encoding_rs::EUC_KR, "대한민국의 수도는 어디입니까"),
        (encoding_rs::WINDOWS_1251, "Какая река самая длинная в Европе"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("q.csv", encoding.encode(&format!("question,answer\n{question},1\n")).0);
        assert_eq!(sandbox.cards("q.csv")[0]["question"], question);
        assert!(sandbox.findings("q.csv").contains(&"encoding-guess:2".into()));
        assert!(
            !sandbox
                .findings(&format!("q.csv --encoding {}", encoding.name()))
                .contains(&"encoding-guess:2".into())
        );
    }
}

#[test]
fn a_guess_that_garbles_a_word_is_asked_about() {
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", b"question,answer\rWhose motto was Don\xd5t be evil?,Google\r");
    assert_eq!(sandbox.diagnostics("q.csv")[0]["args"], json!(["--encoding", "macintosh"]));
    assert_eq!(sandbox.cards("q.csv --encoding macintosh")[0]["question"], "Whose motto was Don’t be evil?");
    sandbox.write("q.csv", b"question,answer\nWhat is Poblacht na h\xc9ireann?,Ireland\n");
    assert_eq!(sandbox.cards("q.csv")[0]["question"], "What is Poblacht na hÉireann?");
}

#[test]
fn a_stray_byte_in_utf8_is_an_error_at_its_place() {
    let bytes = [&b"question,answer\nCaf\xc3\xa9 \xc3\xa9t\xc3\xa9?,1\nNa\xefve?,2\n"[..]].concat();
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("q.csv", bytes).diagnostics("q.csv")[0]["args"], json!(["--encoding", "utf-8"]));
    assert_eq!(sandbox.findings("q.csv --encoding utf-8"), ["encoding:3"]);
    assert_eq!(
        sandbox.cards("q.csv --encoding utf-8 --skip-invalid"),
        [json!({ "question": "Café été?", "answer": "1" })]
    );
}

#[test]
fn a_comma_that_spills_into_a_named_column_is_caught() {
    assert_eq!(
        findings(
            "question,answer,category\nHow long is the Great Wall in km?,21,196\nHow many legs?,8,Nature\n"
        ),
        ["split-value:2"]
    );
    assert_eq!(findings("question,answer,category\nAll told, how many legs?,8\n"), ["split-value:2"]);
    assert_eq!(findings("question,answer,_points\nHow many legs?,8,100\nHow many eyes?,2,200\n"), [""; 0]);
}

#[test]
fn an_exact_name_beats_an_alias_and_equals_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", "text,question,solution,Answer\nx,Why?,why not,z\n");
    assert_eq!(sandbox.following_advice("q.csv"), "q.csv --ignore solution");
    assert_eq!(sandbox.cards("q.csv --ignore solution"), [json!({ "question": "Why?", "answer": "z" })]);
    assert_eq!(sandbox.cards("q.csv --map answer=Solution --ignore Answer")[0]["answer"], "why not");
    assert_eq!(findings("question,Réponse,Antwort\nWhy?,a,b\n"), ["duplicate-column:1"]);
}

#[test]
fn an_unclear_table_lists_its_columns_and_the_flags_that_fix_it() {
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", "Puzzler,Anwser\nWhy?,7\n").write("bare.csv", "Why is it so?,7\nWho did it?,8\n");
    sandbox.run("check q.csv").expect(1).says("1 `Puzzler` and 2 `Anwser`").says("add: --map answer=Anwser");
    sandbox.run("check bare.csv").expect(1).says("--no-header --map question=1 --map answer=2");
    assert_eq!(sandbox.cards("bare.csv --map question=1 --map answer=2").len(), 2);
    assert_eq!(sandbox.cards("bare.csv --no-header").len(), 2);
    sandbox.run("check q.csv --map anser=2").expect(2).says("did you mean `answer`?");
}

#[test]
fn no_card_is_lost_around_the_header() {
    assert_eq!(findings("How many legs?,8\nquestion,answer\nWho?,Me\n"), ["stray-row:1"]);
    let joined = "question,answer\nWho?,Me\nquestion,answer\nWhy?,So\n";
    assert_eq!(Sandbox::new().write("q.csv", joined).cards("q.csv").len(), 2);
    let two_lists = "[[card]]\nquestion = \"Who?\"\nanswer = 1\n[[cards]]\nquestion = \"Why?\"\nanswer = 2\n";
    assert_eq!(Sandbox::new().write("q.toml", two_lists).findings("q.toml"), ["syntax:4"]);
}

#[test]
fn ids_do_not_depend_on_position() {
    let ids = |table: &str| -> Vec<Value> {
        let bundle = Sandbox::new().write("q.csv", table).bundle("q.csv");
        bundle["decks"][0]["cards"].as_array().unwrap().iter().map(|card| card["id"].clone()).collect()
    };
    let before = ids("question,answer,id\nWho?,Me,\nWhy?,So,mine\n");
    assert_eq!(before[1], "mine");
    assert_eq!(ids("question,answer,id\nWhen?,Now,\nWho?,Me,\nWhy?,So,mine\n")[1..], before);
}

#[test]
fn files_of_other_kinds_are_named() {
    for (bytes, what) in [
        (&b"%PDF-1.7\n"[..], "a PDF document"),
        (b"\x89PNG\r\n", "a PNG picture"),
        (b"<!DOCTYPE html><p>Sign in", "an HTML web page"),
        (b"::q1::Red planet?{=Mars ~Venus}\n\nIce floats.{T}\n", "GIFT"),
        (b"q\0,\0a\0\n\0", "--encoding utf-16le"),
        (b"\xd0\xcf\x11\xe0", "damaged"),
    ] {
        Sandbox::new().write("q.csv", bytes).run("check q.csv").expect(1).says(what);
    }
}

#[test]
fn pasted_text_reads_as_it_looks() {
    let wanted = [json!({ "question": "How many legs there?", "answer": "8" })];
    for (name, text) in [
        ("q.csv", "```csv\nquestion,answer\nHow many legs there?,8\n```\n"),
        ("q.csv", "| question | answer |\n|:---|---:|\n| How many legs there? | 8 |\n"),
        ("q.csv", "question,answer\nHow\u{a0}many\u{a0}legs\u{a0}there?,\u{1b}[1;32m8\u{1b}[0m\n"),
        ("q.toml", "[[card]]\rquestion = \"How many legs there?\"\ranswer = 8\r"),
    ] {
        assert_eq!(Sandbox::new().write(name, text).cards(name), wanted, "{text}");
    }
}

#[test]
fn a_long_toml_file_keeps_its_cards_and_places() {
    // Each question holds what looks like the start of a card, where the file must not be cut.
    let card = |n: usize| format!("[[card]]\nquestion = '''\n[[card]] {n}?'''\nanswer = \"x\"\n");
    let (sandbox, cards) = (Sandbox::new(), (0..3000).map(card).collect::<String>());
    assert_eq!(sandbox.write("q.toml", &cards).cards("q.toml").len(), 3000);
    assert_eq!(
        sandbox.write("q.toml", format!("{cards}anser = 1\n")).findings("q.toml"),
        ["unknown-field:12001"]
    );
    assert_eq!(
        sandbox.write("q.toml", format!("x\n{cards}y\n")).findings("q.toml"),
        ["syntax:1", "syntax:12002"]
    );
}

#[test]
fn other_numbers_that_spill_over_are_caught_too() {
    for (third, row) in [
        ("_notes", "21,196"),
        ("qty", "21,196"),
        ("id", "21,196"),
        ("category", "$1,000"),
        ("category", "21,196 km"),
        ("category", "3,14"),
    ] {
        assert_eq!(
            findings(&format!("question,answer,{third}\nHow far?,{row}\nWho?,Me\n")),
            ["split-value:2"],
            "{third} {row}"
        );
    }
    assert_eq!(findings("question,answer,_wrong\nHow far?,100,200\nWho?,Me,You\nWhy?,So,No\n"), [""; 0]);
}

#[test]
fn rows_that_may_not_be_what_they_were_taken_for_are_reported() {
    assert_eq!(findings("Capital of France,Paris\nquestion,answer\nWho?,Me\n"), ["stray-row:1"]);
    assert_eq!(findings("Name a fruit\nName a tree\nprompt\nName a dog\n"), ["stray-row:1", "stray-row:2"]);
    assert_eq!(findings("question,answer\nWho?,Me\nTotal questions:,1\n"), [""; 0]);
    assert_eq!(findings("question,answer\nWho?,Me\nAnswer,Question\nSo,Why?\n"), [""; 0]);
    assert_eq!(findings("question,answer\nWho?,\"Me\nWhy?,So\nHow wide?,12\"\n"), ["unclosed-quote:2"]);
    assert_eq!(
        findings("Name: ____,Date: ____\nquestion,answer\nWho?,Me\n\u{feff}question,answer\nWhy?,So\n\u{1a}"),
        [""; 0]
    );
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", "Hund,dog\nKatze,cat\n").run("check q.csv").expect(1).says("--no-header");
    assert_eq!(sandbox.findings("q.csv --map question=1 --map answer=2"), ["missing-column:1"]);
    assert_eq!(sandbox.cards("q.csv --map question=1 --map answer=2 --header").len(), 1);
}

#[test]
fn look_alike_columns_are_not_taken() {
    assert_eq!(findings("Question,A,B,C\nWho?,Me,You,Us\n"), ["missing-column:1"]);
    let cards = Sandbox::new().write("q.csv", "Question #,Question text,Answer\n1,Who?,Me\n").cards("q.csv");
    assert_eq!(cards[0]["question"], "Who?");
}

#[test]
fn european_accents_are_guessed() {
    for (encoding, question) in [
        (encoding_rs::WINDOWS_1252, "Qui a été élu à Besançon l’été dernier?"),
        (encoding_rs::WINDOWS_1250, "Melyik hegy a legmagasabb és ki mászta meg először a tűző napon?"),
        (encoding_rs::WINDOWS_1250, "Która rzeka płynie przez Łódź i jaką ma długość?"),
    ] {
        let bytes = encoding.encode(&format!("question,answer\n{question},x\n")).0.into_owned();
        assert_eq!(Sandbox::new().write("q.csv", bytes).cards("q.csv")[0]["question"], question);
    }
}

#[test]
fn questions_about_accents_and_signs_do_not_conflict() {
    let table = "question,answer\nWhat is año?,year\nWhat is ano?,anus\nWhich letter is .- in Morse?,A\nWhich letter is -. in Morse?,N\n";
    assert!(!findings(table).iter().any(|found| found.starts_with("conflicting-answer")));
    assert_eq!(
        findings("question,answer\nWho sang Help?,Beatles\nWho sang Help?,The Beatles\n"),
        ["duplicate-card:3"]
    );
    assert_eq!(
        findings("question,answer\nWho directed Alien?,Scott\nWho directed Aliens?,Cameron\n"),
        [""; 0]
    );
}

#[test]
fn options_are_not_dropped_for_a_game_that_has_none() {
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", "question,a,b,c,answer\nHow many legs has a spider?,6,8,10,B\n");
    sandbox.run("check q.csv --for close-enough").expect(1).says("no field for this card's options");
    assert_eq!(sandbox.cards("q.csv --for close-enough --without-options")[0]["answer"], 8);
}

#[test]
fn a_repeated_word_before_the_questions_is_offered_as_their_category() {
    let table = "Chess\tHow many pawns has each side?\t8\nChess\tWhich piece can jump?\tThe knight\n\
        Golf\tHow many holes has a round?\t18\nGolf\tWhat is one under par?\tA birdie\n";
    Sandbox::new().write("q.tsv", table).run("check q.tsv").expect(1).says("--map category=1");
}

/// Rows of `count` different words and their translations, each with what `rest` adds.
fn word_rows(count: usize, rest: impl Fn(usize) -> String) -> String {
    let word = |at: usize| char::from(b'a' + at as u8).to_string().repeat(3);
    (0..count).map(|at| format!("le {0}on,the {0}er{1}\n", word(at), rest(at))).collect()
}

#[test]
fn a_legend_beside_the_cards_is_not_their_notes() {
    let legend = |at: usize| ["Dog", "Booth"].get(at).map_or(",,".to_owned(), |word| format!(",,{word}"));
    let sandbox = Sandbox::new();
    sandbox.write("q.csv", format!("question,answer,,example\n{}", word_rows(12, legend)));
    sandbox.run("check q.csv").expect(0).says("the column `example`");
    assert!(sandbox.cards("q.csv").iter().all(|card| card["note"].is_null()));
    // Under the field's own name, they are notes wherever they stand.
    assert_eq!(sandbox.edit("q.csv", "example", "note").cards("q.csv")[0]["note"], "Dog");
}

#[test]
fn a_column_that_is_mostly_empty_is_not_the_front() {
    let table = "English,Romaji,Kanji\nred,akai,\nblue,aoi,\nwater,mizu,水\ncat,neko,\ndog,inu,\n";
    let run = Sandbox::new().write("q.csv", table).run("check q.csv --map answer=Romaji");
    run.says("question in `English`");
}

#[test]
fn numbered_columns_are_not_offered_as_an_answer_and_a_note() {
    let table =
        "main,zap1,zap2,zap3\nthrifty,cheap,spend,money\nriver,water,bank,flow\nmoon,night,sky,full\n";
    let run = Sandbox::new().write("q.csv", table).run("check q.csv").expect(1);
    assert!(!format!("{}{}", run.stdout, run.stderr).contains("answer=zap1"));
}

#[test]
fn a_column_that_repeats_each_statement_is_not_offered_as_its_answer() {
    let facts = [
        ("A spider has eight legs in all", "O"),
        ("A whale is a very large fish", "X"),
        ("The moon is made of cheese", "X"),
    ];
    let table: String =
        facts.iter().map(|(fact, mark)| format!("{fact}\t{mark}\tq: {fact} a: {mark}\n")).collect();
    Sandbox::new().write("q.tsv", table).run("check q.tsv").expect(1).says("--map answer=2 --ignore 3");
}

#[test]
fn a_row_with_a_space_after_every_separator_is_not_split() {
    let tight: String =
        (1..6).map(|at| format!("What is {at}0 and one?;{at}1;{at}2;{at}3;A;Sums\n")).collect();
    let table =
        format!("question;a;b;c;answer;category\n{tight}Who wrote Emma?; Austen; Eliot; Woolf; A; Books\n");
    assert_eq!(Sandbox::new().write("q.csv", table).cards("q.csv")[5]["answer"], "Austen");
}
