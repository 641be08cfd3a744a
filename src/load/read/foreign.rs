//! Names the kinds of text file that are not read, so that their lines never become prompts.

use crate::base::files::has_extension;
use crate::base::source::Source;
use crate::load::guess::is_most;
use crate::rules::file_type::Foreign;

/// `is_table` says that the text has a header that we know, which outweighs all but the file's name.
pub fn text_format(source: &Source, is_table: bool) -> Option<Foreign> {
    let named = |extensions: &[&str]| has_extension(&source.path, extensions);
    let lines = first_lines(source);
    let are_tuples = is_most(lines.iter().filter(|line| is_tuple(line)).count(), lines.len());
    if named(&["gift"]) || (!is_table && lines.iter().filter(|line| is_gift(line)).count() * 5 > lines.len())
    {
        Some(Foreign::Gift)
    } else if is_markup(&source.text) {
        Some(Foreign::Markup)
    } else if are_tuples || (named(&["js", "ts", "py", "php", "java", "sql", "tex"]) && !is_table) {
        Some(Foreign::Code)
    } else {
        None
    }
}

pub fn looks_like_yaml(source: &Source) -> bool {
    let lines = first_lines(source);
    let count = |test: fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
    count(is_yaml) * 10 > lines.len() * 9 && count(is_nested) > 0 && count(is_yaml_key) > 1
}

fn first_lines(source: &Source) -> Vec<&str> {
    source.text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).take(200).collect()
}

pub fn is_bundle(text: &str) -> bool {
    let start: String = text.chars().take(100).filter(|c| !c.is_whitespace()).collect();
    start.starts_with(r#"{"format_version":"#) && start.contains(r#","content_hash":"#)
}

/// XML and HTML start with a tag, and end with a closing one.
fn is_markup(text: &str) -> bool {
    let text = text.trim();
    let last_tag = text.rfind('<').map_or("", |start| &text[start..]);
    let is_closed = text.starts_with('<') && last_tag.starts_with("</") && last_tag.ends_with('>');
    let name = last_tag.trim_matches(['<', '/', '>']);
    // A list may have a prompt in `<b>` or `<i>` at each end.
    text.starts_with("<?xml") || (is_closed && !["b", "i", "u", "em", "strong"].contains(&name))
}

fn is_yaml(line: &str) -> bool {
    line.starts_with(['#', ' ']) || line.starts_with("- ") || line == "---" || is_yaml_key(line)
}

/// Not `Dares:` above a list, which is also how a person would write one.
fn is_yaml_key(line: &str) -> bool {
    let line = line.trim().trim_start_matches("- ");
    let is_plain_key = |key: &str| key.chars().all(|c| c.is_lowercase() || c == '_');
    line.ends_with("?:")
        || line.ends_with("\":")
        || line.split_once(':').is_some_and(|(key, _)| is_plain_key(key))
}

fn is_nested(line: &str) -> bool {
    line.starts_with("  ") || line.starts_with("- ")
}

/// Such as `('Who?', 'Ann'),`.
fn is_tuple(line: &str) -> bool {
    let inner = line.trim().trim_end_matches(',').strip_prefix(['(', '[', '{']);
    let inner = inner.and_then(|inner| inner.strip_suffix([')', ']', '}']));
    inner.is_some_and(|inner| inner.trim_start().starts_with(['"', '\'']) && inner.contains(','))
}

fn is_gift(line: &str) -> bool {
    let line = line.trim();
    let answers = line.split_once('{').map(|(_, rest)| rest.trim_start());
    let is_verdict = |rest: &str| ["T}", "F}", "TRUE", "FALSE"].iter().any(|start| rest.starts_with(start));
    line.starts_with("$CATEGORY:")
        || (line.starts_with("::") && line[2..].contains("::"))
        || (line.starts_with('~') && line.len() > 1)
        || answers.is_some_and(|rest| rest.starts_with(['=', '~', '#']) || is_verdict(rest))
}
