//! `check --fix`: rewrites single values in place, so that all else in a file stays as it was.

use indexmap::IndexMap;

use crate::base::error::Result;
use crate::base::files::{Folder, disk};
use crate::base::limits;
use crate::base::problem::{Fix, Problem};
use crate::base::source::{Source, Span};
use crate::check::{Options, Outcome, check};
use crate::load::{Target, deck_folder};
use crate::model::spelling::toml_string;
use crate::tools::rewrite::{changed_meanwhile, rewrite};

/// Stops fixes that undo each other.
const MOST_ROUNDS: usize = 20;

pub struct MadeFix {
    pub span: Span,
    pub rule: &'static str,
    pub replacement: String,
}

#[derive(Default)]
pub struct Fixes {
    pub made: Vec<MadeFix>,
    pub refused: Vec<RefusedFix>,
}

pub struct RefusedFix {
    pub span: Span,
    pub reason: &'static str,
}

impl Fixes {
    /// Fixes and checks in turn, since one fix may uncover another, and gives the last check.
    /// When it stops part-way, `made` still has all that was written.
    pub fn make_all(&mut self, target: &Target, options: &Options) -> Result<Outcome> {
        let folder = match target {
            Target::Game(folder) => folder.clone(),
            Target::Loose { path, .. } => {
                deck_folder::at(&disk(), path).unwrap_or_else(|| Folder::around(&disk(), path))
            }
        };
        let _lock = folder.lock()?;
        let mut outcome = check(&disk(), target, options)?;
        for _ in 0..MOST_ROUNDS {
            let earlier = self.made.len();
            self.refused.clear();
            self.make_round(&outcome.report.problems)?;
            if self.made.len() == earlier {
                break;
            }
            outcome = check(&disk(), target, options)?;
        }
        Ok(outcome)
    }

    /// Makes one fix for each value. A value with several problems needs another check and another round.
    fn make_round(&mut self, problems: &[Problem]) -> Result<()> {
        let mut by_file: IndexMap<_, Vec<MadeFix>> = IndexMap::new();
        for (problem, fix) in problems.iter().filter_map(|problem| Some((problem, problem.fix.as_ref()?))) {
            let span = problem.span.clone();
            match replacement(&span, fix) {
                Ok(replacement) => {
                    let change = MadeFix { span, rule: problem.rule.name, replacement };
                    by_file.entry(&problem.span.source.path).or_default().push(change);
                }
                Err(reason) => self.refuse(span, reason),
            }
        }
        by_file.into_values().try_for_each(|changes| self.make_in_file(changes))
    }

    fn make_in_file(&mut self, mut changes: Vec<MadeFix>) -> Result<()> {
        changes.sort_by_key(|change| change.span.range().start);
        changes.dedup_by(|later, first| later.span.range().start < first.span.range().end);
        let first = changes[0].span.clone();
        let Source { path, text, charset, .. } = &*first.source;
        let before = disk().read(path, limits::FILE_BYTES).map_err(|problem| problem.stops_at(path))?;
        if charset.decode(&before).0 != *text {
            return Err(changed_meanwhile(path));
        }
        let edits: Vec<_> =
            changes.iter().map(|change| (change.span.range(), change.replacement.as_str())).collect();
        match charset.edited(&before, &edits) {
            Some(after) => {
                rewrite(&disk(), path, &before, &after)?;
                self.made.extend(changes);
            }
            None => {
                self.refuse(first, "the file would not read back in its encoding; save it as UTF-8 first")
            }
        }
        Ok(())
    }

    /// A file's run of refusals for one reason is told once.
    fn refuse(&mut self, span: Span, reason: &'static str) {
        let is_told = |last: &RefusedFix| last.reason == reason && last.span.source.path == span.source.path;
        if !self.refused.last().is_some_and(is_told) {
            self.refused.push(RefusedFix { span, reason });
        }
    }
}

/// The fix as this file must spell it.
pub fn replacement(span: &Span, fix: &Fix) -> std::result::Result<String, &'static str> {
    let source = &span.source;
    let text = match fix {
        _ if source.sheet.is_some() => {
            return Err("workbooks are never rewritten; fix it in your spreadsheet");
        }
        Fix::Number(number) if span.cell.is_some() && span.text().starts_with('"') => {
            return Ok(format!("\"{number}\""));
        }
        Fix::Number(number) => return Ok(number.to_string()),
        Fix::Text(text) => text,
    };
    if source.charset.guessed && span.text().contains(|c| ('\u{80}'..='\u{9f}').contains(&c)) {
        return Err("this may be a letter in another encoding; save the file as UTF-8 first");
    }
    if source.charset.encode(text).is_none() {
        return Err("the file's encoding cannot hold the fix; save it as UTF-8 first");
    }
    if span.cell.is_none() {
        return Ok(toml_string(text));
    }
    let starts_formula = |text: &str| text.trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@']);
    if starts_formula(text) && !starts_formula(span.text()) {
        return Err("a spreadsheet would take the fixed text for a formula");
    }
    // The separator is whatever stands beside the cell. A lone cell could be split by any.
    let range = span.range();
    let beside = [
        source.text[..range.start].trim_end_matches(' ').chars().next_back(),
        source.text[range.end..].trim_start_matches(' ').chars().next(),
    ];
    let separators: Vec<char> = beside.into_iter().flatten().filter(|c| !matches!(c, '\r' | '\n')).collect();
    let separators = if separators.is_empty() { &[',', ';', '\t', '|'][..] } else { &separators };
    let needs_quotes =
        span.text().starts_with('"') || text.contains(['"', '\r', '\n']) || text.contains(separators);
    Ok(if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.clone() })
}
