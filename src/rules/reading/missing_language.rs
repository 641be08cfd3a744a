use crate::base::files::has_extension;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::entry::{Entry, Form, Record};
use crate::model::manifest::DeckSpec;
use crate::model::parse::words;
use crate::rules::wording;

pub static RULE: Rule = Rule {
    name: "missing-language",
    severity: Severity::Error,
    group: RuleGroup::Reading,
    waivable: true,
    summary: "A workbook's numbers would be spelt in English, and its questions are not",
    explanation: "A workbook stores a number or a date, and each computer spells it in its own way: `42.195` \
        in English is `42,195` in German. Where a card shows such a value, and the questions do not read like \
        English, the deck needs its language. Add `--language de`, for example.",
};

const SAMPLE_CARDS: usize = 200;
/// A text with fewer words may be English and have none of its small words.
const TELLING_WORDS: usize = 4;

/// For a loose file that was given no language.
pub fn check(spec: &DeckSpec, records: &[Record]) -> Option<Problem> {
    let texts = || (0..spec.fields.len()).filter(|field| !spec.fields[*field].kind.is_numeric());
    let entries =
        records.iter().flat_map(|record| texts().filter_map(|field| record.entries[field].as_ref()));
    let entry = entries.filter_map(spelt_by_language).next()?;
    let main = spec.main_field()?;
    let questions = records.iter().take(SAMPLE_CARDS).filter_map(|record| record.entries[main].as_ref());
    if !are_foreign(questions.map(|question| words::plain(&question.text)).collect()) {
        return None;
    }
    let message = format!(
        "{} is how English spells this, but the deck seems to be in another language",
        quoted(&entry.text)
    );
    let help = "give the deck's language with --language, such as `de` for German";
    Some(RULE.at(&entry.span, message, help).waived_if("it is meant to print so"))
}

/// The entry, or the first of its items, that has a mark between its digits or the name of a month.
fn spelt_by_language(entry: &Entry) -> Option<&Entry> {
    // An ODS file stores the text that its writer saw.
    if entry.span.source.sheet.is_none() || has_extension(&entry.span.source.path, &["ods"]) {
        return None;
    }
    let has_mark = || {
        entry.text.as_bytes().array_windows().any(|[before, mark, after]| {
            before.is_ascii_digit() && b".,".contains(mark) && after.is_ascii_digit()
        })
    };
    match &entry.form {
        Form::List(items) => items.iter().find_map(spelt_by_language),
        Form::Number | Form::Formatted(_) => has_mark().then_some(entry),
        Form::Date => has_english_month(&entry.text).then_some(entry),
        _ => None,
    }
}

/// A date's format may name a language of its own.
fn has_english_month(date: &str) -> bool {
    let english = ssfmt::Locale::en_us();
    date.split(|c: char| !c.is_alphabetic())
        .any(|word| english.month_names_full.contains(&word) || english.month_names_short.contains(&word))
}

/// Whether most of the texts are sentences, and hardly any of those are English.
fn are_foreign(texts: Vec<String>) -> bool {
    let is_sentence = |text: &&String| {
        text.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count() >= TELLING_WORDS
    };
    let sentences: Vec<&String> = texts.iter().filter(is_sentence).collect();
    let english = sentences.iter().filter(|text| wording::is_english(text)).count();
    sentences.len() * 2 > texts.len() && english * 10 < sentences.len()
}
