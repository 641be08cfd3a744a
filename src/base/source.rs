//! Files as text, and places in them.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::encoding::Charset;
use super::rich::{Rich, Style};

/// One file's decoded text. A workbook's sheet is written out as text, one line a row.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub charset: Charset,
    pub sheet: Option<String>,
    /// In a sheet, the number of the row that each line stands for.
    pub row_numbers: Vec<u32>,
    /// Settings that this file inherits. Their places are counted on from `inherited_start`.
    pub inherits: Option<Arc<Source>>,
    /// The places that show formatted text, in order, and what each shows.
    formatting: OnceLock<Vec<(Range<usize>, Rich)>>,
    line_starts: OnceLock<Vec<u32>>,
    /// How many characters come before each block, so that a column on a very long line is quickly found.
    block_starts: OnceLock<Vec<usize>>,
}

const BLOCK_BYTES: usize = 512;

/// A place in a source. Lines and columns are worked out only when it is shown.
#[derive(Debug, Clone)]
pub struct Span {
    pub source: Arc<Source>,
    range: Range<u32>,
    pub cell: Option<Cell>,
}

/// A spreadsheet's row and column, both counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub row: u32,
    pub column: u16,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: String) -> Self {
        Self {
            path: path.into(),
            text,
            charset: Charset::UTF_8,
            sheet: None,
            row_numbers: Vec::new(),
            inherits: None,
            formatting: OnceLock::new(),
            line_starts: OnceLock::new(),
            block_starts: OnceLock::new(),
        }
    }

    /// A reader says this once. The cells that it gives stay plain text, so that guessing need not know of formatting.
    pub fn set_formatting(&self, mut places: Vec<(Range<usize>, Rich)>) {
        places.retain(|(_, rich)| !rich.is_plain());
        if !places.is_empty() {
            places.sort_by_key(|(range, _)| range.start);
            let _ = self.formatting.set(places);
        }
    }

    /// Past every place in its own text.
    pub fn inherited_start(&self) -> usize {
        self.text.len() + 1
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        if let Some(inherited) = &self.inherits
            && let Some(start) = range.start.checked_sub(self.inherited_start())
        {
            return inherited.span(start..start + range.len());
        }
        let edge = |at: usize| self.text.floor_char_boundary(at) as u32;
        Span {
            source: Arc::clone(self),
            range: edge(range.start)..edge(range.end.max(range.start)),
            cell: None,
        }
    }

    /// Where `label` stands before a value on its line, as a key does; or else the value itself.
    pub fn label_before(self: &Arc<Self>, value: Range<usize>, label: &str) -> Span {
        let near = self.text.floor_char_boundary(value.start.saturating_sub(label.len() + 40));
        let before = self.text[near..value.start].rsplit(['\r', '\n']).next().unwrap_or_default();
        match before.rfind(label).map(|at| value.start - before.len() + at) {
            Some(start) => self.span(start..start + label.len()),
            None => self.span(value),
        }
    }

    /// The path as messages show it, with `/` on every system.
    pub fn name(&self) -> String {
        let path = self.path.strip_prefix(".").unwrap_or(&self.path);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// The 1-based number and the bytes of the line that holds `offset`. CR, LF and CRLF all end a line.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends =
                memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|at| !bytes[*at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        });
        let number = starts.partition_point(|&start| start as usize <= offset);
        let start = starts[number - 1] as usize;
        let end = starts.get(number).map_or(self.text.len(), |&next| next as usize);
        let number = self.row_numbers.get(number - 1).map_or(number, |row| *row as usize);
        (number, start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    /// That of its first line.
    pub fn line_end(&self) -> &'static str {
        let first = &self.text[self.text.find(['\r', '\n']).unwrap_or(self.text.len())..];
        ["\r\n", "\r"].into_iter().find(|end| first.starts_with(end)).unwrap_or("\n")
    }

    /// 1-based, in characters.
    fn column_at(&self, offset: usize) -> usize {
        let start = self.line_at(offset).1.start;
        if offset - start <= BLOCK_BYTES {
            return self.text[start..offset].chars().count() + 1;
        }
        self.characters_before(offset) - self.characters_before(start) + 1
    }

    fn characters_before(&self, offset: usize) -> usize {
        let edge = |block: usize| self.text.floor_char_boundary(block * BLOCK_BYTES);
        let starts = self.block_starts.get_or_init(|| {
            let mut starts = vec![0];
            for block in 0..self.text.len() / BLOCK_BYTES {
                starts.push(starts[block] + self.text[edge(block)..edge(block + 1)].chars().count());
            }
            starts
        });
        let block = offset / BLOCK_BYTES;
        starts[block] + self.text[edge(block)..offset].chars().count()
    }
}

impl Span {
    /// What its writer sees there. `None` when that is plain text.
    pub fn formatting(&self) -> Option<Rich> {
        let (places, own) = (self.source.formatting.get()?, self.range());
        let first = places.partition_point(|(range, _)| range.end <= own.start);
        let (mut all, mut reached) = (Rich::default(), own.start);
        for (range, rich) in places[first..].iter().take_while(|(range, _)| range.start < own.end) {
            all.push(Style::PLAIN, &self.source.text[reached.min(range.start)..range.start]);
            // Where the text is written as it shows, a span may be a part of it.
            let is_as_shown = rich.runs.iter().map(|run| run.text.len()).sum::<usize>() == range.len();
            let part = own.start.saturating_sub(range.start)..own.end - range.start;
            all.append(&rich.slice(if is_as_shown { part } else { 0..usize::MAX }));
            reached = range.end;
        }
        all.push(Style::PLAIN, &self.source.text[reached.min(own.end)..own.end]);
        (!all.is_plain()).then_some(all)
    }

    /// Sorts places by file, sheet and position.
    pub fn order(&self) -> impl Ord {
        (self.source.path.as_os_str(), &self.source.sheet, self.range().start)
    }

    /// The start of a file that has no text to show.
    pub fn whole_file(path: impl Into<PathBuf>) -> Self {
        Arc::new(Source::new(path, String::new())).span(0..0)
    }

    pub fn range(&self) -> Range<usize> {
        self.range.start as usize..self.range.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// Whether they are the same bytes of the same file.
    pub fn is(&self, other: &Self) -> bool {
        self.range() == other.range()
            && self.source.path == other.source.path
            && self.source.sheet == other.source.sheet
    }

    pub fn in_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub fn line(&self) -> usize {
        match self.cell {
            Some(cell) if self.source.sheet.is_some() => cell.row as usize + 1,
            _ => self.source.line_at(self.range().start).0,
        }
    }

    /// 1-based, in characters; in a workbook, the column's number.
    pub fn column(&self) -> usize {
        match self.cell {
            Some(cell) if self.source.sheet.is_some() => usize::from(cell.column) + 1,
            _ => self.source.column_at(self.range().start),
        }
    }

    /// The line and column just past it.
    pub fn end(&self) -> (usize, usize) {
        if self.cell.is_some() && self.source.sheet.is_some() {
            return (self.line(), self.column() + 1);
        }
        let end = self.range().end;
        (self.source.line_at(end).0, self.source.column_at(end))
    }
}

/// "A" for 0, "AA" for 26.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}{}", column_letters(self.column.into()), self.row + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once_and_columns_count_characters() {
        let source = Arc::new(Source::new("x", "a\r\nb\rc\né,x".into()));
        let at = source.text.find('x').unwrap();
        let span = source.span(at..at + 1);
        assert_eq!((span.line(), span.column()), (4, 3));
    }

    #[test]
    fn columns_on_a_long_line_count_characters_too() {
        let source = Arc::new(Source::new("x", format!("é\n{}", "aé東🂡".repeat(512))));
        for (column, (at, c)) in (1..).zip(source.text.char_indices().skip(2)) {
            let span = source.span(at..at + c.len_utf8());
            assert_eq!((span.column(), span.end()), (column, (2, column + 1)));
        }
    }

    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        assert_eq!([0, 25, 26, 701, 702].map(column_letters), ["A", "Z", "AA", "ZZ", "AAA"]);
    }
}
