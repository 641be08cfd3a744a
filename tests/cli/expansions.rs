//! Games that extend another.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, project};

const CARD: &str = "question,answer\nHow many moons has Mars?,2\n";

/// Its `extends` is on line 3.
fn expansion(game: &str, more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("x/game.toml", format!("format = 1\ntitle = \"Extra Time\"\nextends = \"{game}\"\n{more}"));
    sandbox
}

fn counts(bundle: &Value) -> Vec<(&str, usize)> {
    let decks = bundle["decks"].as_array().unwrap().iter();
    decks.map(|deck| (deck["id"].as_str().unwrap(), deck["cards"].as_array().unwrap().len())).collect()
}

#[test]
fn four_commands_lead_from_twenty_questions_to_a_boxed_expansion() {
    let guide = std::fs::read_to_string(project("docs/expansions.md")).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("space.csv", std::fs::read(project("examples/out-of-this-world/questions.csv")).unwrap());
    let commands =
        guide.split("```").nth(1).unwrap().lines().filter_map(|line| line.strip_prefix("deckpress "));
    let said = [
        "20 cards checked: no problems",
        "20 cards on 3 sheets",
        "a box of 65 × 90 × 9 mm for 20 cards",
        "Close Enough: Space",
    ];
    let commands: Vec<&str> = commands.map(|line| line.split('#').next().unwrap()).collect();
    assert_eq!(commands.len(), said.len());
    for (command, said) in commands.into_iter().zip(said) {
        let fewer_games = if command.starts_with("playtest") { "--games 50" } else { "" };
        sandbox.run(&format!("{command} {fewer_games}")).expect(0).says(said);
    }
    assert!(sandbox.text("space/game.toml").lines().count() <= 10);
    let bundle = sandbox.bundle("space");
    assert_eq!(counts(&bundle), [("questions", 20)]);
    assert_eq!(
        [&bundle["game"]["extends"], &bundle["rules"]["hand_size"]],
        [&json!("close-enough"), &json!(5)]
    );
    sandbox.run("play output/space/space.json").expect(2).says("name the expansion's folder");
}

#[test]
fn cards_are_found_by_the_games_names_or_else_in_any_table() {
    let sandbox = expansion("close-enough", "");
    assert_eq!(sandbox.findings("x"), ["missing-file:3"]);
    assert_eq!(counts(&sandbox.write("x/mine.csv", CARD).bundle("x")), [("questions", 1)]);
    sandbox.write("x/questions.csv", CARD).write("x/numbers.csv", "value\n2\n3\n");
    assert_eq!(counts(&sandbox.bundle("x")), [("questions", 1), ("numbers", 2)]);
}

#[test]
fn cards_are_held_to_the_games_fields_and_compared_with_its_cards() {
    let sandbox = expansion("close-enough", "[[deck]]\nid = \"questions\"\nfields.artist.required = false");
    let cards = "How many toes does an ostrich have on each foot?,2\nHow many days has a leap year?,366\n";
    sandbox.write("x/questions.csv", format!("{CARD}{cards}"));
    assert_eq!(sandbox.findings("x"), ["already-in-game:3", "out-of-range:4"]);
}

#[test]
fn it_is_played_with_the_games_cards_and_a_unique_value_replaces_one() {
    let sandbox = expansion("guesswork", "");
    let prompts = (1..=18).fold("number,prompt\n".to_owned(), |table, n| table + &format!("{n},Zebra {n}\n"));
    sandbox.write("x/prompts.csv", prompts).run("playtest x --games 5").expect(0);
    let answers = std::fs::File::open(sandbox.write("answers", "1\n\n\n").path("answers")).unwrap();
    Run::of(sandbox.command("deckpress").args(["play", "x", "--players", "2"]).stdin(answers)).says("Zebra");
    sandbox.write("x/prompts.csv", "number,prompt\n7,Hum a tune.\n").run("check x --deny-warnings").expect(0);
    sandbox.run("playtest x --games 5").expect(0);
}

#[test]
fn bad_settings_are_reported_in_the_file_that_holds_them() {
    let cases = [
        ("close-enuogh", "", "setting:3"),
        ("x", "", "setting:3"),
        ("../y", "", "setting:3"),
        ("../far/away", "", "setting:3"),
        ("close-enough", "mark = \"Too long\"", "setting:4"),
        ("close-enough", "[[deck]]\nid = \"question\"", "setting:5"),
        ("close-enough", "[[deck]]\nid = \"questions\"\nsize = \"huge\"", "setting:6"),
        ("close-enough", "[rules]\nhand_size = 1", "game-rules:5"),
        ("close-enough", "mark = \"absent.svg\"", "picture:4"),
    ];
    for (game, more, expected) in cases {
        let sandbox = expansion(game, more);
        sandbox.write("x/questions.csv", CARD).copy("decks/close-enough", "far/away");
        sandbox.write("y/game.toml", "format = 1\ntitle = \"Y\"\nextends = \"x\"");
        assert_eq!(sandbox.findings("x"), [expected], "{game} {more}");
        assert_eq!(sandbox.diagnostics("x")[0]["file"], "x/game.toml");
        sandbox.run("build x").expect(1);
        assert!(sandbox.files("output").is_empty());
    }
}

#[test]
fn a_folder_beside_it_lends_its_settings_templates_and_pictures() {
    let sandbox = expansion("base", "");
    sandbox.copy("decks/close-enough", "base").write("x/questions.csv", CARD);
    sandbox.run("build x --paper a4").expect(0);
    let (pictures, others): (Vec<_>, Vec<_>) =
        sandbox.files("output/x").into_iter().partition(|name| name.starts_with("pictures/"));
    assert_eq!(others, ["x-a4.pdf", "x-box-a4.pdf", "x.json"]);
    assert!(pictures.len() == 3, "{pictures:?}");
    sandbox.edit("base/game.toml", "question-back", "absent");
    let line = sandbox.text("base/game.toml").lines().position(|line| line.contains("absent")).unwrap() + 1;
    let found = sandbox.diagnostics("x");
    assert_eq!(
        (found.len(), &found[0]["file"], &found[0]["line"]),
        (1, &json!("base/game.toml"), &json!(line))
    );
    sandbox.edit("base/questions.toml", "answer = 2\n", "answer = 200\n");
    sandbox.run("check x").expect(1).says("`base` has errors of its own");
}

#[test]
#[ignore = "needs poppler"]
fn a_card_differs_from_the_games_only_by_a_small_mark_on_its_front() {
    let sandbox = expansion("base", "");
    let (header, first, second) = ("question,answer,category\n", "Who?,Ann,Arts\n", "Where?,Peru,World\n");
    sandbox
        .write("base.csv", [header, first, second].concat())
        .write("x/base.csv", [header, second].concat());
    sandbox.run("new base --from base.csv").expect(0);
    sandbox
        .copy("decks/guesswork", "guesswork")
        .write("y/prompts.csv", sandbox.read("guesswork/prompts.csv"));
    sandbox.write("y/game.toml", "format = 1\ntitle = \"Y\"\nextends = \"guesswork\"");
    sandbox.run("render base x guesswork y --layout single --bleed 0").expect(0);
    for (game, page, own) in [("base", 3, "x"), ("guesswork", 1, "y")] {
        let changed = |side: usize| {
            let [one, other] = [(game, page), (own, 1)]
                .map(|(id, page)| sandbox.picture(&format!("output/{id}/{id}-single.pdf"), page + side, 72));
            one.pixels().zip(other.pixels()).filter(|(one, other)| one != other).count()
        };
        assert!((20..400).contains(&changed(0)), "{game}: {}", changed(0));
        assert_eq!(changed(1), 0, "{game}");
    }
}

#[test]
#[ignore = "needs git"]
fn a_reprint_on_a_stock_has_only_the_new_card() {
    let sandbox = expansion("base", "");
    sandbox.copy("decks/close-enough", "base").write("x/questions.csv", CARD).commit();
    sandbox.write("x/questions.csv", format!("{CARD}How many wheels has a tricycle?,3\n"));
    sandbox.run("render x --since HEAD --stock avery-5371").expect(0).says("1 card on 1 sheet");
}

#[test]
fn an_expansion_of_close_enough_may_have_categories_of_its_own() {
    let manifest = "format = 1\nextends = 'close-enough'\ntitle = 'Kitchen'\n[[deck]]\nid = 'questions'\n\
                    sources = ['q.csv']\n[deck.fields]\ncategory = { choices = ['Food', 'Science'] }\n";
    let sandbox = Sandbox::new();
    sandbox
        .write("k/game.toml", manifest)
        .write("k/q.csv", "question,answer,category\nHow many eggs make a dozen?,12,Food\n");
    assert_eq!(sandbox.findings("k"), [""; 0]);
}
