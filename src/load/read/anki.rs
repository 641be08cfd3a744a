//! Anki's text export: a table under lines such as `#separator:tab`, with HTML in its cells.

use std::sync::Arc;

use super::Tabled;
use super::delimited::Scanner;
use super::keyed::KeyedTable;
use super::lines::Line;
use super::{cloze, html};
use crate::base::rich::Rich;
use crate::base::source::Source;
use crate::model::column_name::Name;
use crate::model::entry::{Entry, Form};
use crate::model::table::{Outside, Syntax, Table};
use crate::model::vocabulary::Meaning;
use crate::rules::{unclosed_quote, unread_picture};

const HEADERS: [&str; 10] = [
    "separator",
    "html",
    "columns",
    "notetype",
    "deck",
    "tags",
    "guid column",
    "notetype column",
    "deck column",
    "tags column",
];

fn header(line: &str) -> Option<(String, &str)> {
    // A spreadsheet pads these lines with empty cells, and may quote them.
    let (key, value) = line.trim_start_matches('"').strip_prefix('#')?.split_once(':')?;
    let value = Some(value.trim_end_matches([',', ';', '"', '\t']))
        .filter(|bare| !bare.is_empty())
        .unwrap_or(&value[..value.ceil_char_boundary(1)]);
    Some((key.to_lowercase(), value)).filter(|(key, _)| HEADERS.contains(&key.as_str()))
}

pub fn is_export(text: &str) -> bool {
    Line::all(text).next().is_some_and(|line| header(line.text).is_some())
}

pub fn read(source: &Arc<Source>, language: &str) -> Tabled {
    let top: Vec<Line> = Line::all(&source.text)
        .take_while(|line| line.text.starts_with('#') || header(line.text).is_some())
        .collect();
    let setting = |wanted: &str| {
        top.iter()
            .filter_map(|line| header(line.text))
            .find(|(key, _)| key == wanted)
            .map(|(_, value)| value.trim())
    };
    let delimiter = match setting("separator").map(str::to_lowercase).as_deref() {
        Some("comma" | ",") => b',',
        Some("semicolon" | ";") => b';',
        Some("pipe" | "|") => b'|',
        Some("colon" | ":") => b':',
        Some("space") => b' ',
        Some(_) => b'\t',
        None => b"\t;,".iter().copied().find(|mark| source.text.as_bytes().contains(mark)).unwrap_or(b'\t'),
    };
    let numbered = |key: &str| setting(key)?.parse::<usize>().ok()?.checked_sub(1);
    let own = [
        ("guid column", "_guid"),
        ("notetype column", "_notetype"),
        ("deck column", "_deck"),
        ("tags column", "tags"),
    ];
    let own: Vec<(usize, &str)> =
        own.into_iter().filter_map(|(key, name)| Some((numbered(key)?, name))).collect();
    let given: Vec<&str> =
        setting("columns").map_or(Vec::new(), |names| names.split(char::from(delimiter)).collect());
    let names_sides = given.iter().any(|name| Name::of(name).means(Meaning::Question))
        && given.iter().any(|name| Name::of(name).means(Meaning::Answer));
    let name = |column: usize| {
        if let Some((_, name)) = own.iter().find(|(at, _)| *at == column) {
            return (*name).to_owned();
        }
        match (column - own.iter().filter(|(at, _)| *at < column).count(), given.get(column)) {
            (0, _) if !names_sides => "question".to_owned(),
            (1, _) if !names_sides => "answer".to_owned(),
            (_, Some(name)) => (*name).to_owned(),
            (field, None) => format!("field {}", field + 1),
        }
    };
    let is_html = setting("html").is_none_or(|value| value.eq_ignore_ascii_case("true"));

    let mut table = KeyedTable::new(source);
    let (mut cards, mut headings, mut problems) = (Vec::new(), Vec::new(), Vec::new());
    let mut formatting = Vec::new();
    let start = top.last().map_or(0, |line| line.range().end);
    for row in Scanner::new(&source.text, delimiter, start) {
        if let Some((_, start)) = row.open_quote {
            return Err(vec![unclosed_quote::at(&source.span(start..row.range.end))]);
        }
        let mut values: Vec<(String, Entry)> = Vec::new();
        for cell in row.cells {
            let key = name(cell.column);
            let mut entry = table.derived(cell.text, cell.range);
            if is_html && !key.starts_with('_') {
                let picture = html::picture_in(&entry.text).filter(|_| key == "question");
                let is_on_card = ["question", "answer"].contains(&key.as_str());
                if is_on_card && entry.text.matches("<img").count() > usize::from(picture.is_some()) {
                    problems.push(unread_picture::in_note(&entry.span));
                }
                let shown = without_html(&entry.text, language);
                (entry.text, entry.form) = (shown.text(), Form::Shown);
                formatting.push((entry.span.range(), shown));
                if picture.is_some() && entry.text.is_empty() {
                    entry.text.push('?');
                }
                values.extend(picture.map(|path| ("picture".to_owned(), entry.derived(path))));
            }
            values.push((key, entry));
        }
        let deck = values
            .iter()
            .find(|(key, _)| key == "_deck")
            .map(|(_, deck)| deck.derived(deck.text.rsplit("::").next().unwrap_or_default()));
        headings.push((cards.len(), deck));
        let question = values.iter().position(|(key, _)| key == "question");
        let clozes = question.map_or(Vec::new(), |question| cloze::numbers(&values[question].1.text));
        for number in &clozes {
            cards.push(table.row(row.range.clone(), cloze_card(&values, *number))?);
        }
        if clozes.is_empty() {
            cards.push(table.row(row.range.clone(), values)?);
        }
    }
    source.set_formatting(formatting);
    let table = table.finish(cards, headings, Syntax::Text);
    Ok(Table { outside: vec![Outside::Structure(0..start)], problems, ..table })
}

/// The text as Anki shows it, less its pictures and sounds.
fn without_html(field: &str, language: &str) -> Rich {
    // An export of cards, and not of notes, has the front again above this line.
    let field = ["<hr id=answer>", "<hr id=\"answer\">"]
        .iter()
        .find_map(|line| field.split_once(line))
        .map_or(field, |(_, back)| back);
    let mut parts = field.split("[sound:");
    let first = parts.next().unwrap_or_default().to_owned();
    let silent = parts.fold(first, |text, part| text + part.split_once(']').map_or(part, |(_, after)| after));
    html::rich(&silent).spelt(language).trimmed()
}

/// The card for one of a cloze note's numbers. The note's second field is then only more about it.
fn cloze_card(note: &[(String, Entry)], number: u32) -> Vec<(String, Entry)> {
    let mut values = Vec::new();
    for (key, entry) in note {
        match key.as_str() {
            "question" => {
                let (question, answer) = cloze::card(&entry.text, number);
                values.extend([
                    (key.clone(), entry.derived(question)),
                    ("answer".to_owned(), entry.derived(answer)),
                ]);
            }
            "answer" => values.push(("note".to_owned(), entry.clone())),
            _ => values.push((key.clone(), entry.clone())),
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_that_never_closes_is_text() {
        let unclosed = "<a".repeat(500_000);
        assert_eq!(without_html(&format!("<b>x</b>{unclosed}"), "en").text(), format!("x{unclosed}"));
        assert_eq!(without_html("1 < 2<br>3", "en").text(), "1 < 2\n3");
    }
}
