//! `check --format github` and `--format sarif`.

use serde_json::json;

use crate::support::{Run, Sandbox};

/// Checks from `folder`, with the step summary going to summary.md.
fn annotate(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Run {
    let mut command = sandbox.command("deckpress");
    command.current_dir(sandbox.path(folder)).env("GITHUB_STEP_SUMMARY", sandbox.path("summary.md"));
    Run::of(command.args(["check", "--format", "github"]).args(arguments))
}

/// The lines that a workflow runner would obey.
pub fn commands(log: &str) -> Vec<&str> {
    assert!(!log.contains("##["), "{log}");
    log.split(['\n', '\r']).filter(|line| line.trim_start().starts_with("::")).collect()
}

#[test]
#[cfg(unix)]
fn an_annotation_is_escaped_and_names_its_file_from_the_repositorys_root() {
    let sandbox = Sandbox::new();
    sandbox.write(".git/HEAD", "").write("cards/a,b:5%.csv", "prompt,number\nHum.,45%\n");
    let run = annotate(&sandbox, "cards", &["a,b:5%.csv"]).expect(1);
    let [line] = commands(&run.stdout)[..] else { panic!("{}", run.stdout) };
    assert!(
        line.starts_with("::error file=cards/a%2Cb%3A5%25.csv,line=2,col=6,title=not-a-number::"),
        "{line}"
    );
    assert!(line.contains("`45%25`") && line.contains("(cell B2)%0Ahelp: "), "{line}");
}

#[test]
fn only_a_span_on_one_line_has_a_column() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", "prompt,number\nHum.,\"one\nor two\"\nSing.,x\n");
    annotate(&sandbox, "", &["p.csv"])
        .says("file=p.csv,line=2,title=")
        .says("file=p.csv,line=4,col=7,title=");
}

#[test]
fn warnings_fail_only_when_denied_and_the_summary_is_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", "prompt\nHum.\nHum.\n").write("summary.md", "Earlier\n");
    annotate(&sandbox, "", &["p.csv"])
        .expect(0)
        .says("::warning file=p.csv,line=3,col=1,title=duplicate-card::");
    let summary = sandbox.text("summary.md");
    assert!(summary.starts_with("Earlier\n### deckpress: 2 cards checked: 1 warning\n"), "{summary}");
    assert!(summary.contains("| warning | duplicate-card | p.csv, line 3, cell A3 |"), "{summary}");
    annotate(&sandbox, "", &["p.csv", "--deny-warnings"]).expect(1);
}

#[test]
fn the_summary_stays_within_a_mebibyte_and_counts_the_rest() {
    let sandbox = Sandbox::new();
    let rows: String = (0..12_000).map(|n| format!("Prompt {n},many\n")).collect();
    sandbox.write("p.csv", format!("prompt,number\n{rows}"));
    let run = annotate(&sandbox, "", &["p.csv"]).expect(1);
    let summary = sandbox.text("summary.md");
    let rest = summary.lines().last().unwrap().split_once(" more do not fit").unwrap().0;
    assert!(summary.len() <= 1 << 20);
    assert_eq!(
        summary.matches("| error |").count() + rest.replace(',', "").parse::<usize>().unwrap(),
        12_000
    );
    assert_eq!(commands(&run.stdout).len(), 12_000);
}

#[test]
#[cfg(unix)]
fn cards_and_file_names_forge_no_command_and_no_markup() {
    let sandbox = Sandbox::new();
    let name = "a\n::notice::b ##[group]c|<i>.csv";
    let cells = [
        "x\n::notice::y",
        "x\r::notice::y",
        "%0A::notice::y",
        "##[group]y",
        "| <img src=y> [a](http://b) @c",
    ];
    let rows: String =
        cells.iter().zip('a'..).map(|(cell, letter)| format!("Hum {letter}.,\"{cell}\"\n")).collect();
    sandbox.write(name, format!("prompt,number\n{rows}##[group] caf&eacute;,1\n"));

    let run = annotate(&sandbox, "", &[name, "--fix", "--allow", "stray-row"])
        .expect(1)
        .says("Fixed")
        .says("%250A::notice");
    let found = commands(&run.stdout);
    assert_eq!(found.len(), cells.len(), "{found:#?}");
    assert!(found.iter().all(|line| line.starts_with("::error file=a%0A%3A%3Anotice")), "{found:#?}");
    assert_eq!(commands(&run.stderr), [""; 0]);
    let summary = sandbox.text("summary.md");
    assert!(
        !["<i", "[a](", "http://", "@c", "c|"].iter().any(|markup| summary.contains(markup)),
        "{summary}"
    );
    assert_eq!(summary.lines().filter(|line| line.starts_with('|')).count(), 2 + cells.len());

    let missing = annotate(&sandbox, "", &[&format!("lost {name}")]).expect(2);
    assert_eq!(commands(&missing.stderr), [""; 0]);
}

#[test]
fn sarif_has_rules_places_and_plain_messages() {
    let sandbox = Sandbox::new();
    sandbox
        .write(".git/HEAD", "")
        .write("cards/é 1.csv", "prompt,number\nHum é.,[a](b){0}\nSing.,1\nSing.,1\n");
    let mut command = sandbox.command("deckpress");
    command.current_dir(sandbox.path("cards")).args(["check", "é 1.csv", "--format", "sarif"]);
    let log = Run::of(&mut command).expect(1).json();
    assert_eq!(log["version"], "2.1.0");
    let (results, rules) = (&log["runs"][0]["results"], &log["runs"][0]["tool"]["driver"]["rules"]);
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": { "uri": "cards/%C3%A9%201.csv" }, "region": { "startLine": 2, "startColumn": 8, "endLine": 2, "endColumn": 17 } })
    );
    assert!(results[0]["message"]["text"].as_str().unwrap().contains(r"\[a\](b){{0}}"));
    assert_eq!(results[1]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 3);
    for (at, (name, level)) in
        [("not-a-number", "error"), ("duplicate-card", "warning")].into_iter().enumerate()
    {
        let rule = &rules[results[at]["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!([&results[at]["ruleId"], &rule["id"], &results[at]["level"]], [name, name, level]);
        assert!(rule["help"]["text"].is_string() && rule["shortDescription"]["text"].is_string());
    }
}

#[test]
fn sarif_of_a_sound_deck_has_no_results() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", "prompt\nHum.\n");
    assert_eq!(sandbox.run("check p.csv --format sarif").expect(0).json()["runs"][0]["results"], json!([]));
}
