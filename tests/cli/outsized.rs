//! Small games whose work would multiply.

use crate::rules::game;
use crate::support::Sandbox;
use crate::templates::with_template;

/// `decks` decks that all read a.csv.
fn sharing(decks: usize, table: &str) -> Sandbox {
    let sandbox = game("", "name = {}", table);
    let deck =
        |n| format!("[[deck]]\nid = \"d{n}\"\nsources = [\"a.csv\"]\nfront = \"f\"\nfields.name = {{}}\n");
    sandbox.write("g/game.toml", sandbox.text("g/game.toml") + &(1..decks).map(deck).collect::<String>());
    sandbox
}

#[test]
fn all_of_a_games_decks_share_one_budget() {
    let rows = sharing(500, &("name\n".to_owned() + &"x\n".repeat(126_000)));
    rows.run("check g").expect(1).says("past 250,000 cards").says("game.toml:12:");

    // No deck gets a card from this one.
    let bytes = sharing(500, "%PDF-1.7");
    std::fs::File::options().append(true).open(bytes.path("g/a.csv")).unwrap().set_len(60 << 20).unwrap();
    bytes.run("check g").expect(1).says("past 256 MB of deck files").says("game.toml:27:");
}

#[test]
fn a_pattern_that_doubles_back_finds_each_file_once() {
    let sandbox = game("", "name = {}", "name\nAnn\n");
    for folder in ["a", "b", "c", "d"] {
        sandbox.write(&format!("g/{folder}/x"), "");
    }
    sandbox.edit("g/game.toml", "*.csv", &format!("{}*.csv", "*/../".repeat(15)));
    assert_eq!(sandbox.cards("g").len(), 1);
    sandbox.edit("g/game.toml", "*.csv", "*/../*.csv").run("check g").expect(1).says("more than 32 parts");
}

#[test]
fn many_patterns_over_many_files_are_refused() {
    let sandbox = game("", "name = {}", "name\nAnn\n");
    for n in 0..1000 {
        sandbox.write(&format!("g/{n}"), "");
    }
    sandbox.edit("g/game.toml", "\"*.csv\"", &"\"a*\", ".repeat(50_000));
    sandbox.run("check g").expect(1).says("more than 1,000,000 names");
}

#[test]
fn values_inside_toml_lists_count_towards_the_limit() {
    let card = format!("[[card]]\nquestion = \"Why?\"\nanswer = [{}]\n", "[[[1]]],".repeat(1000));
    Sandbox::new().write("q.toml", card.repeat(700)).run("check q.toml").expect(1).says("2,500,000 values");
}

#[test]
fn in_a_chain_of_like_rows_every_other_one_is_imported() {
    let word = |n: usize| -> String {
        let digits = format!("{:06}", n * 7919 % 1_000_000);
        digits.bytes().flat_map(|digit| [char::from(b"bcfhjklmnp"[usize::from(digit - b'0')]), 'a']).collect()
    };
    // A, A B, B, B C, C, …
    let names = |n: usize| (n / 2..=n.div_ceil(2)).map(word).collect::<Vec<_>>().join(" ");
    let rows: String = (0..1000).map(|n| format!("How many moons orbit {}?,7\n", names(n))).collect();
    let fields = "question = {}\nanswer = {}\n[lint]\nnear-duplicate = \"error\"";
    let sandbox = game("", fields, "question,answer\nWhy?,So\n");
    sandbox.write("in.csv", format!("question,answer\n{rows}"));
    sandbox.run("import in.csv --into g").expect(1).says("500 added, 0 already there, 500 rejected");
    sandbox.run("check g").expect(0);
}

/// `rect`, so many times a hundred.
fn svg_repeating(rect: &str, hundreds: usize) -> String {
    let uses = |id: &str, times: usize| format!("<use href='#{id}'/>").repeat(times);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><defs><rect id='a' {rect}/><g id='b'>{}</g></defs>{}</svg>",
        uses("a", 100),
        uses("b", hundreds)
    )
}

#[test]
fn an_svgs_work_counts_each_time_that_it_is_placed() {
    let image = |times| {
        format!("[[element]]\ntype = 'image'\nsrc = 'a.svg'\nbox = [5, 5, 9, 9]\neach = 'range({times})'\n")
    };
    let icons = format!("[[element]]\ntype = 'text'\nbox = [5, 5, 50, 50]\ntext = '{}'\n", ":a: ".repeat(30));
    for (template, wanted) in [
        (image(9), vec![]),
        (image(30), vec!["too-large:2"]),
        (image(9).repeat(3), vec!["too-large:12"]),
        (
            ["Ann", "Bo", "Cy"].map(|name| format!("{}when = 'name == \"{name}\"'\n", image(9))).concat(),
            vec![],
        ),
        (icons, vec!["too-large:2"]),
    ] {
        let sandbox = with_template(&template);
        sandbox.edit("g/game.toml", "[[deck]]", "[icons]\na = 'a.svg'\n[[deck]]");
        sandbox.write("g/a.svg", svg_repeating("width='9' height='9' fill-opacity='.1'", 7));
        assert_eq!(sandbox.findings("g"), wanted, "{template}");
    }
}

#[test]
fn a_games_svgs_share_an_allowance_for_reading() {
    let image = |number| format!("[[element]]\ntype = 'image'\nsrc = '{number}.svg'\nbox = [5, 5, 9, 9]\n");
    let sandbox = with_template(&(0..6).map(image).collect::<String>());
    let long_way_round =
        |number| format!("width='{number}' height='1' stroke-dasharray='{}'", "1 ".repeat(5_000));
    for number in 0..4 {
        sandbox.write(&format!("g/{number}.svg"), svg_repeating(&long_way_round(number), 100));
    }
    sandbox.write("g/4.svg", svg_repeating(&long_way_round(4), 10));
    sandbox.write("g/5.svg", svg_repeating("width='1' height='1'", 1));
    let run = sandbox.run("check g").expect(1).says("`4.svg` takes too much work to read, together with");
    assert!(!run.stdout.contains("5.svg"));
}
