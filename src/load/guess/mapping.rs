//! The columns that flags name, and the flags that would name a guess's columns.

use std::ops::Range;

use super::column::Column;
use super::regions::Region;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::text::{folded, nearest};
use crate::load::deck_file::Request;
use crate::model::column_name::Name;
use crate::model::manifest::ColumnRef;
use crate::model::reading::ColumnRole;
use crate::model::slots::{Closeness, Slot, Slots, is_writers_own};
use crate::model::table::Row;
use crate::model::vocabulary::Meaning;
use crate::rules::missing_column;

/// One column by number or name, a run such as `2-5` or `A-D`, or several with commas. Empty unless each is there.
/// Numbers count from `shift`.
pub fn columns(header: Option<&Row>, span: Range<usize>, shift: usize, wanted: &ColumnRef) -> Vec<usize> {
    let parts = parts(header, span, shift, wanted);
    if parts.iter().any(Vec::is_empty) { Vec::new() } else { parts.concat() }
}

/// The columns of each number or name. One sheet may lack some that another has.
fn parts(header: Option<&Row>, span: Range<usize>, shift: usize, wanted: &ColumnRef) -> Vec<Vec<usize>> {
    let one = |text: &str| -> Vec<usize> {
        let mut found = match text.trim().parse::<usize>() {
            Ok(number) => Vec::from_iter(number.checked_sub(1).map(|at| at.saturating_add(shift))),
            Err(_) => header.map(|header| by_name(header, text)).unwrap_or_default(),
        };
        // A header may have a number past its columns for a name, as in `2024`.
        found.retain(|column| span.contains(column));
        if found.is_empty() {
            let cells = header.iter().flat_map(|header| header.cells_in(&span));
            found.extend(cells.filter(|cell| cell.text.trim() == text.trim()).map(|cell| cell.column));
        }
        found
    };
    let run = |text: &str| -> Option<Vec<usize>> {
        let (first, last) = text.split_once(['-', '–'])?;
        Some((*one(first).first()?..=*one(last).first()?).collect())
    };
    let whole = one(&wanted.0);
    if !whole.is_empty() {
        return vec![whole];
    }
    let numbers = |text: &str| -> Option<Vec<usize>> {
        let (first, last) = text.split_once(['-', '–'])?;
        let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        (first <= last && last <= limits::COLUMNS).then(|| (first..=last).collect())
    };
    let of_part = |part: &str| match numbers(part) {
        Some(numbers) => numbers.iter().map(|number| one(&number.to_string())).collect(),
        None => vec![run(part).unwrap_or_else(|| one(part))],
    };
    wanted.0.split(',').flat_map(of_part).collect()
}

pub fn in_region(region: &Region, wanted: &ColumnRef) -> Vec<usize> {
    columns(region.header(), region.span.clone(), region.shift, wanted)
}

/// A number is never looked for in a row.
pub fn by_name(header: &Row, wanted: &str) -> Vec<usize> {
    if ColumnRef(wanted.to_owned()).is_by_number() {
        return Vec::new();
    }
    let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        header.cells.iter().filter(|cell| same(&cell.text)).map(|cell| cell.column).collect()
    };
    let exact = matching(&|name| name.trim() == wanted.trim());
    if !exact.is_empty() || !wanted.contains(char::is_alphabetic) {
        return exact;
    }
    matching(&|name| name.len() < 200 && folded(name) == folded(wanted))
}

pub fn is_one_name(region: &Region, wanted: &ColumnRef) -> bool {
    region.header().is_some_and(|header| !by_name(header, &wanted.0).is_empty())
}

pub fn is_mapped(request: &Request, slots: &Slots, slot: Slot) -> bool {
    request.options.map.iter().any(|(field, _)| slots.named(field) == Some(slot))
}

pub fn is_among(region: &Region, column: &Column, wanted: &[ColumnRef]) -> bool {
    wanted.iter().any(|wanted| each_way(region, wanted).any(|parts| parts.concat().contains(&column.at)))
}

/// Beside lists, a number may also count from the sheet's first column, as the messages do.
fn each_way<'a>(region: &'a Region, wanted: &'a ColumnRef) -> impl Iterator<Item = Vec<Vec<usize>>> + 'a {
    let shifts = [Some(region.shift), region.is_list.then_some(0)].into_iter().flatten();
    shifts.map(|shift| parts(region.header(), region.span.clone(), shift, wanted))
}

/// Why no field may take a column, unless `--map` names it.
pub fn closed_role(region: &Region, column: &Column, slots: &Slots) -> Option<ColumnRole> {
    let options = region.request.options;
    // A game asks for its fields by name, so its writer may hide the answers while working.
    let is_asked_for = || {
        let is_own = |(slot, closeness)| closeness >= Closeness::GameAlias || slots.is_required(slot);
        region.request.goes_by_names() && slots.matching(column.written).is_some_and(is_own)
    };
    // A `#` before every name only marks their row.
    let marks_row = || {
        let names = region.header().map_or(&[][..], |header| &header.cells);
        region.request.goes_by_contents()
            && names.len() > 1
            && names.iter().all(|name| name.text.starts_with('#'))
    };
    if (is_writers_own(column.written) && !marks_row()) || is_among(region, column, &options.ignore) {
        Some(ColumnRole::Ignored)
    } else if region.table.hidden_columns.binary_search(&column.at).is_ok() && !is_asked_for() {
        Some(ColumnRole::Hidden)
    } else {
        None
    }
}

/// A slip in `--ignore` would publish the column. The flags of a game or a folder are for all of its files, which need not all have it.
pub fn check_names<'a>(
    regions: impl Iterator<Item = &'a Region<'a>> + Clone,
    request: &Request,
) -> Result<(), Problem> {
    let names = || {
        regions
            .clone()
            .flat_map(|region| &region.columns)
            .map(|column| column.written)
            .filter(|name| !name.is_empty())
    };
    let may_be_left_off =
        |name: &&str| !matches!(Name::of(name).meaning, Some(Meaning::Question | Meaning::Answer));
    for wanted in
        request.options.ignore.iter().chain(request.options.extra.iter().filter(|wanted| !wanted.is_all()))
    {
        let is_unknown = !regions
            .clone()
            .flat_map(|region| each_way(region, wanted))
            .any(|parts| parts.iter().all(|part| !part.is_empty()));
        if let Some(first) = regions.clone().next()
            && is_unknown
            && (request.options.path.is_empty()
                || (!wanted.is_by_number() && nearest(&wanted.0, names().filter(may_be_left_off)).is_some()))
        {
            return Err(missing_column::unknown(&first.table.row_span(first.top()), &wanted.0, names()));
        }
    }
    Ok(())
}

/// A hidden column inside a run such as `2-5`. To read it may publish it, and to skip it may shift the options' letters.
pub fn hidden_in_run(region: &Region) -> Option<usize> {
    let is_hidden =
        |column: &usize| region.table.hidden_columns.contains(column) && region.column(*column).is_used;
    let mut runs = region.request.options.map.iter().filter(|(_, wanted)| !wanted.0.contains(','));
    runs.find_map(|(_, wanted)| match &in_region(region, wanted)[..] {
        [_, inner @ .., _] => inner.iter().copied().find(is_hidden),
        _ => None,
    })
}

pub fn map_flag(region: &Region, field: &str, columns: &[usize]) -> [String; 2] {
    ["--map".to_owned(), format!("{field}={}", spelt(region, columns))]
}

/// By name where that is easy to type.
pub fn spelt(region: &Region, columns: &[usize]) -> String {
    const LONGEST_NAME: usize = 30;
    let number = |column: &usize| (column + 1 - region.shift).to_string();
    let name = |column: usize| {
        let name = region.column(column).written;
        let is_easy = name.len() <= LONGEST_NAME
            && name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        (is_easy && in_region(region, &ColumnRef(name.to_owned())) == [column]).then(|| name.to_owned())
    };
    match columns {
        [only] => name(*only).unwrap_or_else(|| number(only)),
        [first, .., last] if columns.iter().copied().eq(*first..=*last) => {
            format!("{}-{}", number(first), number(last))
        }
        _ => columns.iter().map(number).collect::<Vec<_>>().join(","),
    }
}
