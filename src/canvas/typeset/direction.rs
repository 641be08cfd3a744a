//! Which way a paragraph runs.

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

use crate::base::text::base_language;

const RIGHT_TO_LEFT_LANGUAGES: [&str; 10] = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"];
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{2067}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// `None` when all of it runs left to right.
pub fn levels<'t>(text: &'t str, language: &str) -> Option<BidiInfo<'t>> {
    if text.is_ascii() || !text.contains(is_right_to_left) {
        return None;
    }
    let by_language = RIGHT_TO_LEFT_LANGUAGES.contains(&base_language(language).as_str());
    // Otherwise the first letter decides, as Unicode has it.
    Some(BidiInfo::new(text, (by_language || is_mostly_right_to_left(text)).then(Level::rtl)))
}

/// Whether a sentence is in such a script, though it may start with a name such as NASA.
fn is_mostly_right_to_left(text: &str) -> bool {
    let opening = text.split(is_right_to_left).next().unwrap_or_default().trim_end();
    // After `Translate:` or an opening quote, the rest is only quoted.
    if text.starts_with(LEFT_TO_RIGHT_MARK) || opening.ends_with([':', '"', '“', '‘', '«', '„']) {
        return false;
    }
    let direction = |word: &str| {
        word.chars().find_map(|c| match bidi_class(c) {
            BidiClass::L => Some(-1),
            BidiClass::R | BidiClass::AL => Some(1),
            _ => None,
        })
    };
    text.ends_with('؟') || text.split_whitespace().filter_map(direction).sum::<i32>() > 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs_right_to_left(text: &str, language: &str) -> bool {
        levels(text, language).is_some_and(|levels| levels.paragraphs[0].level.is_rtl())
    }

    #[test]
    fn a_latin_name_at_the_start_does_not_turn_a_sentence_round() {
        for text in
            ["NASA נוסדה באיזו שנה?", "DNA چیست؟", "מהו Microsoft Windows Server?", "\u{200f}Big Ben איפה"]
        {
            assert!(runs_right_to_left(text, "en"), "{text}");
        }
        for text in
            ["What does שלום עליכם mean?", "Say שלום", "Translate: בוקר טוב לך", "\u{200e}Say בוקר טוב"]
        {
            assert!(!runs_right_to_left(text, "en"), "{text}");
            assert!(runs_right_to_left(text, "he-IL"), "{text}");
        }
    }
}
