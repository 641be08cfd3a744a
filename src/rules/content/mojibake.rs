use encoding_rs::WINDOWS_1252;

use crate::base::problem::{Fix, Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::entry::Entry;

pub static RULE: Rule = Rule {
    name: "mojibake",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "Text was read in the wrong encoding somewhere on its way",
    explanation: "`Ã©` for `é` and `â€™` for `’` come from opening UTF-8 as an older encoding and saving it \
        again. `check --fix` undoes that. A `�` has lost its character for good, and must be \
        retyped.",
};

pub fn check(entry: &Entry) -> Option<Problem> {
    if entry.text.is_ascii() {
        return None;
    }
    if let Some(mut text) = undone(&entry.text) {
        while let Some(again) = undone(&text) {
            text = again;
        }
        let whole = quoted(&text);
        // A long text would be cut short before the change.
        let help = match entry.text.split(' ').zip(text.split(' ')).find(|(before, after)| before != after) {
            Some((_, word)) if !whole.contains(word) => format!("write the word as {}", quoted(word)),
            _ => format!("write {whole}"),
        };
        return Some(
            RULE.at(&entry.span, "this text has garbled characters", help)
                .waived_if("it is meant to print so")
                .fixed_by(Fix::Text(text)),
        );
    }
    entry.text.contains('\u{fffd}').then(|| {
        RULE.at(&entry.span, "a character here was lost, and shows as `\u{fffd}`", "type it again")
            .waived_if("it is meant to print so")
    })
}

/// The byte that Windows-1252 or Latin-1 shows as `c`.
fn byte_of(c: char) -> Option<u8> {
    u8::try_from(c).ok().or_else(|| match *WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).0 {
        [byte] => Some(byte),
        _ => None,
    })
}

/// The character whose UTF-8 bytes are shown at the start of `chars`.
fn hidden_at(chars: &[char]) -> Option<char> {
    let lead = u8::try_from(*chars.first()?).ok().filter(|byte| *byte >= 0xc2)?;
    let bytes: Option<Vec<u8>> =
        chars.get(..lead.leading_ones() as usize)?.iter().map(|c| byte_of(*c)).collect();
    std::str::from_utf8(&bytes?).ok()?.chars().next()
}

pub fn undone(text: &str) -> Option<String> {
    let chars: Vec<char> = text.chars().collect();
    let (mut out, mut at, mut in_run) = (String::new(), 0, false);
    while at < chars.len() {
        // Sound text has such pairs too, as in „Spaß“ and “IRMÃ”, so a lone one must be of a telltale kind.
        let hidden = hidden_at(&chars[at..]).filter(|hidden| {
            let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
            let closes = "”’“‘»«…–—\u{a0}".contains(chars[at + 1]);
            let ends_sound_text = closes && (before.is_uppercase() || "„‚“‘«»".contains(before));
            let is_in_word =
                before.is_alphabetic() || chars.get(at + 2).is_some_and(|next| next.is_alphabetic());
            let telltale = match chars[at] {
                'Â' | 'Ã' => !ends_sound_text,
                // These stand for letters that are no words by themselves, and `Å²` is an area.
                'Ä' | 'Å' => is_in_word && !ends_sound_text,
                'â' | 'ï' | 'ð' => true,
                _ => false,
            };
            telltale || in_run || hidden_at(&chars[at + hidden.len_utf8()..]).is_some()
        });
        out.push(hidden.unwrap_or(chars[at]));
        at += hidden.map_or(1, char::len_utf8);
        in_run = hidden.is_some();
    }
    (out != text).then_some(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn garbled_text_is_restored_and_sound_text_is_not_touched() {
        for sound in ["pétanque’s 5 €", "Москва", "東京 🦁", "Łódź"] {
            let garbled = WINDOWS_1252.decode(sound.as_bytes()).0;
            assert_eq!(undone(&garbled).as_deref(), Some(sound));
        }
        for sound in ["„Spaß“", "“IRMÃ”", "«\u{a0}été\u{a0}»", "São Paulo", "Âge", "„Ä“", "12 Å²", "“Ã”"]
        {
            assert_eq!(undone(sound), None, "{sound}");
        }
    }
}
