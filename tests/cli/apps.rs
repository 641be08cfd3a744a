//! Exports for other apps, read by those apps' own libraries.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::rules::game;
use crate::support::{Run, Sandbox, project, seeded};

const ODD: &str = "#1 {a}=b~c: <i>&\\n \"x\" [sound:y]\nand on?";

fn quiz() -> Sandbox {
    let cards = json!([
        { "id": "red", "question": "Red planet?", "options": ["Venus", "%50% Mars", "a->b"], "answer": "%50% Mars",
          "note": "Iron = rust.", "category": "Deep space" },
        { "id": "ice", "question": "Ice sinks.", "answer": "False" },
        { "id": "keys", "question": "Piano keys?", "answer": "88" },
        { "id": "odd", "question": ODD, "answer": "=1+1", "accept": ["%2%"] },
        { "id": "arrow", "question": "An arrow?", "answer": "a->b" },
        { "id": "five", "question": "A vowel?", "options": ["b", "c", "d", "e", "f"], "answer": "e" },
    ]);
    let sandbox = Sandbox::new();
    sandbox.write("q.json", cards.to_string());
    sandbox
}

fn script(sandbox: &Sandbox, program: &str, flag: &str, code: &str) -> Value {
    let mut command = sandbox.command(program);
    Run::of(command.args([flag, code]).env("NODE_PATH", project("tests/node/node_modules"))).expect(0).json()
}

#[test]
#[ignore = "needs Python's anki"]
fn anki_takes_text_as_text_and_updates_a_note_that_was_reworded() {
    const IMPORT: &str = "import json, os
from anki.collection import Collection, ImportCsvRequest
c = Collection('new.anki2')
p = os.path.abspath('output/q/q-anki.txt')
c.import_csv(ImportCsvRequest(path=p, metadata=c.get_csv_metadata(p, None)))
notes = [c.get_note(i) for i in sorted(c.find_notes('deck:Q'))]
print(json.dumps([n.fields + n.tags for n in notes]))
c.close()";
    let sandbox = quiz();
    sandbox.run("export q.json --to anki").expect(0).says("6 cards");
    let notes = script(&sandbox, "python3", "-c", IMPORT);
    let front = "Red planet?<br><br>A) Venus<br>B) %50% Mars<br>C) a-&gt;b";
    assert_eq!(notes[0], json!([front, "B) %50% Mars<br><br>Iron = rust.", "Deep_space"]));
    assert_eq!(
        notes[3],
        json!(["#1 {a}=b~c: &lt;i&gt;&amp;\\n \"x\" &#91;sound:y]<br>and on?", "=1+1<br>%2%"])
    );
    sandbox.edit("q.json", "Piano keys?", "Keys on a piano?").run("export q.json --to anki").expect(0);
    let notes = script(&sandbox, "python3", "-c", IMPORT);
    assert_eq!((notes.as_array().unwrap().len(), &notes[2]), (6, &json!(["Keys on a piano?", "88"])));
}

#[test]
#[ignore = "needs Node's gift-pegjs"]
fn gift_has_each_kind_of_question() {
    let parse = |sandbox: &Sandbox, path: &str| {
        let code = format!(
            "const all = require('gift-pegjs').parse(require('fs').readFileSync('{path}', 'utf8'));
             console.log(JSON.stringify(all.filter(one => one.type != 'Category')))"
        );
        script(sandbox, "node", "-e", &code)
    };
    let sandbox = quiz();
    sandbox.run("export q.json --to gift").expect(1).says("Moodle gives `->` and `*` meanings of its own");
    sandbox.run("export q.json --to gift --skip-invalid").expect(0).says("Skipped 1 card");
    let read = parse(&sandbox, "output/q/q-gift.txt");
    let kinds: Vec<&Value> = read.as_array().unwrap().iter().map(|one| &one["type"]).collect();
    assert_eq!(kinds, ["MC", "TF", "Numerical", "Short", "MC"]);
    let choices = |at: usize| -> Value {
        let choices = read[at]["choices"].as_array().unwrap().iter();
        choices.map(|choice| json!([choice["text"]["text"], choice["isCorrect"]])).collect()
    };
    assert_eq!(choices(0), json!([["Venus", false], ["%50% Mars", true], ["a->b", false]]));
    assert_eq!(
        (&read[0]["globalFeedback"]["text"], &read[1]["isTrue"]),
        (&json!("Iron = rust."), &json!(false))
    );
    assert_eq!((&read[3]["stem"]["text"], choices(3)), (&json!(ODD), json!([["=1+1", true], ["%2%", true]])));

    let sandbox =
        game("", "question = {}\nanswer = { type = 'range' }", "question,answer\nHow cold?,-5 to -3\n");
    sandbox.run("export g --to gift").expect(0);
    let range = &parse(&sandbox, "output/g/g-gift.txt")[0]["choices"];
    assert_eq!((range["numberLow"].as_f64(), range["numberHigh"].as_f64()), (Some(-5.0), Some(-3.0)));
}

#[test]
#[ignore = "needs Python's openpyxl"]
fn kahoots_form_has_its_names_in_row_8_and_no_formula() {
    let sandbox = quiz();
    sandbox.edit("q.json", "Venus", "=1+1").run("export q.json --to kahoot --skip-invalid").expect(0);
    let code = "import json, openpyxl
sheet = openpyxl.load_workbook('output/q/q-kahoot.xlsx').active
assert all(cell.data_type != 'f' for row in sheet.rows for cell in row)
print(json.dumps(list(sheet.values)[7:]))";
    let rows = script(&sandbox, "python3", "-c", code);
    assert_eq!(rows[0][1], "Question - max 95 characters");
    assert_eq!(rows[1], json!([1, "Red planet?", "=1+1", "%50% Mars", "a->b", null, 20, "2"]));
    assert_eq!(rows[2], json!([2, "Ice sinks.", "True", "False", null, null, 20, "2"]));
}

#[test]
fn what_kahoot_cannot_hold_is_an_error_and_the_rest_reads_back() {
    let (sandbox, export) = (quiz(), "export q.json --to kahoot --skip-invalid");
    let run = sandbox.run("export q.json --to kahoot").expect(1).says("4 cards cannot go to Kahoot");
    run.says("it has no options").says("it has 5 options");
    assert!(sandbox.files("output").is_empty());
    sandbox.run(export).expect(0).says("Skipped 4 cards");
    let first = sandbox.read("output/q/q-kahoot.xlsx");
    assert_eq!(sandbox.cards("output/q/q-kahoot.xlsx")[0]["answer"], "%50% Mars");
    sandbox.run(export).expect(0);
    assert_eq!(sandbox.read("output/q/q-kahoot.xlsx"), first);
    sandbox
        .edit("q.json", "Red planet?", &"Why? ".repeat(20))
        .run(export)
        .expect(0)
        .says("it has 99 characters");
    sandbox.run(&format!("{export} --only id=keys")).expect(1).says("none of its cards can go to Kahoot");
}

#[test]
fn a_game_has_a_table_for_each_deck_with_fields() {
    let sandbox = Sandbox::new();
    sandbox.copy("decks/close-enough", "g").run("export g --to csv").expect(0).says("it has no fields");
    let name = sandbox.files("output").into_iter().find(|name| !name.contains("numbers")).unwrap();
    assert_eq!(sandbox.cards(&format!("output/{name} --for g")), sandbox.cards("g"));
}

fn card() -> impl Strategy<Value = Value> {
    let text = || "[-=+@'\"é1a]([|,;\"\n 1a]{0,3}[b2])?";
    let options =
        prop_oneof![prop::collection::btree_set(text(), 2..5), prop::collection::btree_set("[1-3]", 3)];
    (text(), prop::option::of(options.prop_map(Vec::from_iter).prop_shuffle()), text(), prop::option::of(text())).prop_map(
        |(question, options, answer, note)| {
            let answer = options.as_ref().map_or(answer, |options| options[0].clone());
            json!({ "question": question, "options": options, "answer": answer, "note": note, "level": "easy" })
        },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn csv_reads_back_as_the_same_cards_and_runs_no_formula(mut cards in prop::collection::vec(card(), 1..5)) {
        for (at, card) in cards.iter_mut().enumerate() {
            card["question"] = json!(format!("{} {at}?", card["question"].as_str().unwrap()));
        }
        let sandbox = Sandbox::new();
        sandbox.write("q.json", json!(cards).to_string());
        let run = sandbox.run("export q.json --answer-is text --allow placeholder --to csv").expect(0);
        prop_assert!(!run.stderr.contains("left out"), "{}", run.stderr);
        let cards = |file| sandbox.bundle(&format!("{file} --allow placeholder"))["decks"][0]["cards"].clone();
        prop_assert_eq!(cards("output/q/q.csv"), cards("q.json --answer-is text"));
        let table = sandbox.read("output/q/q.csv");
        for cell in csv::Reader::from_reader(&table[..]).records().flatten().flat_map(|row| Vec::from_iter(row.iter().map(str::to_owned))) {
            prop_assert!(!cell.starts_with(['=', '+', '-', '@']) || cell.replace(',', ".").parse::<f64>().is_ok(), "{}", cell);
        }
    }
}

#[test]
#[ignore = "needs Python's anki"]
fn anki_finds_its_basic_notes_in_german_and_keeps_two_decks_of_one_name() {
    const IMPORT: &str = "import json, os, anki.lang
anki.lang.set_lang('de')
from anki.collection import Collection, ImportCsvRequest
c = Collection('new.anki2')
c.set_config('curModel', c.models.by_name('Lückentext')['id'])
for folder in ['a', 'b']:
    p = os.path.abspath(folder + '/words/words-anki.txt')
    c.import_csv(ImportCsvRequest(path=p, metadata=c.get_csv_metadata(p, None)))
notes = [c.get_note(i) for i in sorted(c.find_notes(''))]
print(json.dumps([[n.note_type()['name'], n.fields[1]] + n.tags for n in notes]))
c.close()";
    let sandbox = Sandbox::new();
    for (folder, dog) in [("a", "chien"), ("b", "Hund")] {
        sandbox.write(&format!("{folder}/words.csv"), format!("front,back,category\ndog,{dog},<x> std::y\n"));
        sandbox.run(&format!("export {folder}/words.csv --to anki --out {folder}")).expect(0);
    }
    let wanted = ["chien", "Hund"].map(|dog| ["Einfach", dog, "‹x›_std∷y"]);
    assert_eq!(script(&sandbox, "python3", "-c", IMPORT), json!(wanted));
}

#[test]
fn every_part_of_a_question_reaches_each_app() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "q.csv",
        "question,answer,unit,as_of,A,B\nHow far is the Sun?,150,million km,2024,,\nMoons of Venus?,0,,,,\n\
         Cobalt?,Co,,,CO,Co\nWhich song did Spandau Ballet sing?,True,,,,\n",
    );
    sandbox.run("export q.csv --to gift").expect(0);
    let gift = sandbox.text("output/q/q-gift.txt");
    for part in ["Sun? (2024) (million km) {#150}", "{#=0}", "{~[plain]CO =[plain]Co}", "sing? {=True}"] {
        assert!(gift.contains(part), "{part} is not in {gift}");
    }
    sandbox.run("export q.csv --to anki").expect(0);
    assert!(
        sandbox.text("output/q/q-anki.txt").contains("\"How far is the Sun? (2024)\"\t\"150 million km\"")
    );
    for starter in ["forbidden-words", "scales"] {
        sandbox.run(&format!("new {starter} --from {starter}")).expect(0);
        sandbox.run(&format!("export {starter} --to anki")).expect(0);
        let notes = sandbox.text(&format!("output/{starter}/{starter}-anki.txt"));
        let mut backs = notes.lines().filter_map(|line| line.split('\t').nth(2)).peekable();
        assert!(backs.peek().is_some() && backs.all(|back| back != "\"\""), "{notes}");
    }
}

#[test]
fn a_formula_behind_another_separator_is_quoted() {
    let sandbox = Sandbox::new();
    sandbox
        .write("q.json", r#"[{"question": "Why?", "answer": "x;=1+1;"}]"#)
        .run("export q.json --to csv")
        .expect(0);
    assert!(sandbox.text("output/q/q.csv").contains("\"x;=1+1;\""));
}
