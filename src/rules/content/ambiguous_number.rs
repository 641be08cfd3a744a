use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;
use crate::model::entry::{Entry, Record};
use crate::model::manifest::DeckSpec;
use crate::model::parse::number::Thousands;
use crate::model::value::FieldType;

pub static RULE: Rule = Rule {
    name: "ambiguous-number",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: false,
    summary: "A separator could mean thousands or decimals",
    explanation: "`1,000` is a thousand in English and `1.000` is a thousand in German. The other spelling \
        could mean either, so it is never guessed. Write the number without a separator, or set the \
        deck's `language`.",
};

pub fn problem(text: &str, as_thousands: i64, span: &Span) -> Problem {
    let message = format!("{} could be {as_thousands} or {}", quoted(text), as_thousands as f64 / 1000.0);
    RULE.at(
        span,
        message,
        format!("write {as_thousands} without a separator, or give the file's language with --language"),
    )
}

/// Where `3,14` shows that a column's comma marks decimals, `1,609` in it is not surely a thousand.
pub fn check(spec: &DeckSpec, records: &mut [Record], Thousands(mark): Thousands) {
    let digits_after_mark = |entry: &Entry| {
        let (whole, rest) = entry.text.trim().split_once(mark).filter(|_| !entry.is_number())?;
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        (is_digits(whole.trim_start_matches('-')) && is_digits(rest)).then_some(rest.len())
    };
    for field in (0..spec.fields.len()).filter(|field| spec.fields[*field].kind == FieldType::Decimal) {
        let mut entries = records.iter().filter_map(|record| record.entries[field].as_ref());
        let is_decimal = |entry: &&Entry| digits_after_mark(entry).is_some_and(|digits| digits != 3);
        let Some(decimal) = entries.find(is_decimal).map(|entry| entry.span.clone()) else { continue };
        for record in records.iter_mut() {
            let Some(entry) = record.entries[field].take_if(|entry| digits_after_mark(entry) == Some(3))
            else {
                continue;
            };
            let text = entry.text.trim();
            let as_thousands = text.replace(mark, "").parse().unwrap_or(i64::MAX);
            record.spoil(
                problem(text, as_thousands, &entry.span)
                    .related_to(&decimal, "here that mark is for decimals"),
            );
        }
    }
}
