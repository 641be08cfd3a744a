//! What the flags add to the names of files, so that a part never replaces the whole, or another part.

use super::filter::Filter;
use crate::base::text::{folded, sha256};
use crate::model::manifest::{ColumnRef, PoolOptions};

/// In bytes. A file's name may have 255.
const LONGEST: usize = 48;

/// Empty, or such as `-only-science-sample-20-seed-7`.
pub fn of(choice: &PoolOptions, sheets: &[ColumnRef]) -> String {
    let mut name = String::new();
    if !sheets.is_empty() && !sheets.iter().any(ColumnRef::is_all) {
        let names = sheets.iter().map(|sheet| sheet.0.clone()).collect();
        name += &format!("-{}", of_filters(&[Filter::new("sheet", names)]));
    }
    if !choice.only.is_empty() {
        name += &format!("-only-{}", of_filters(&Filter::gather(&choice.only)));
    }
    if let Some(count) = choice.sample {
        name += &format!("-sample-{count}");
    }
    if let Some(seed) = choice.seed {
        name += &format!("-seed-{seed}");
    }
    name
}

/// A hash stands in for whatever cannot be in a name.
fn of_filters(filters: &[Filter]) -> String {
    let mut parts = Vec::new();
    for Filter { field, values, is_negated } in filters {
        let mut values: Vec<String> = values.iter().map(|value| value.to_lowercase()).collect();
        values.sort();
        values.dedup();
        let field = folded(field);
        let label = [(field != "category").then_some(field), is_negated.then(|| "not".to_owned())];
        parts.push((label.into_iter().flatten().reduce(|field, not| format!("{field}-{not}")), values));
    }
    parts.sort();
    let spelt = parts.iter().map(|(field, values)| {
        let values: Vec<String> = values.iter().map(|value| hyphenated(value)).collect();
        field.as_ref().map_or(String::new(), |field| format!("{field}-")) + &values.join("+")
    });
    let name = spelt.collect::<Vec<_>>().join("-");
    let is_plain =
        |value: &String| !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || " &".contains(c));
    if name.len() <= LONGEST && parts.iter().flat_map(|(_, values)| values).all(is_plain) {
        return name;
    }
    let start = name[..name.floor_char_boundary(LONGEST)].trim_end_matches(['-', '+']);
    let hash = sha256(serde_json::json!(parts).to_string());
    format!("{start}-{}", &hash[..6]).trim_start_matches('-').to_owned()
}

fn hyphenated(value: &str) -> String {
    value.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(only: &[(&str, &str)]) -> String {
        let only = only.iter().map(|(field, value)| (field.to_string(), value.to_string())).collect();
        of(&PoolOptions { only, ..PoolOptions::default() }, &[])
    }

    #[test]
    fn the_same_choice_has_one_name_and_another_has_another() {
        assert_eq!(
            name(&[("Level", "2"), ("category", "Sport"), ("category", "Film & TV")]),
            "-only-film-tv+sport-level-2"
        );
        assert_eq!(name(&[("category", "История")]), "-only-история");
        assert_ne!(name(&[("category", "C++")]), name(&[("category", "C#")]));
        let awkward = name(&[("id", &"../é".repeat(200))]);
        assert!(awkward.len() < 70 && !awkward.contains(['/', '.']), "{awkward}");
    }
}
