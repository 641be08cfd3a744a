//! Writes a document's paragraphs, or a column's cells, out as plain text whose lines keep their numbers.

use std::path::Path;

use crate::base::rich::Rich;
use crate::base::source::Source;

pub struct NumberedLine {
    /// From 1: its paragraph or its row.
    pub number: u32,
    pub follows_gap: bool,
    pub text: Rich,
}

pub fn source_of(path: &Path, lines: impl Iterator<Item = NumberedLine>) -> Source {
    let (mut text, mut numbers, mut formatting) = (String::new(), Vec::new(), Vec::new());
    for line in lines {
        if line.follows_gap && !text.is_empty() {
            text.push('\n');
            numbers.push(line.number);
        }
        let start = text.len();
        text += &line.text.text();
        formatting.push((start..text.len(), line.text));
        text.push('\n');
        numbers.push(line.number);
    }
    let mut source = Source::new(path, text);
    source.row_numbers = numbers;
    source.set_formatting(formatting);
    source
}
