use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::model::parse::number::Thousands;

pub static RULE: Rule = Rule {
    name: "changed-number",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A translation has another number than its source",
    explanation: "The source has a number that the translation lacks, and the translation has one that the source \
        lacks, or keeps `1,609` where that means another number. One that is spelt out or regrouped passes. If you have converted a \
        unit, waive the rule on that card.",
};

pub fn check(source: &str, translation: &str, span: &Span) -> Option<Problem> {
    let [mut wanted, mut written] = [source, translation].map(numbers);
    wanted.retain(|number| {
        written.iter().position(|other| other == number).map(|at| written.remove(at)).is_none()
    });
    let (lost, new) = (wanted.first()?, written.first()?);
    let message = format!("the source has {lost}, and this translation has {new} instead");
    Some(RULE.at(span, message, "an edition keeps its source's numbers").waived_if("a unit was converted"))
}

/// `1,609` is a number of its own in German, where the comma marks decimals.
pub fn check_marks(source: &str, translation: &str, [from, to]: [&str; 2], span: &Span) -> Option<Problem> {
    let is_kept = |word: &&str| {
        translation
            .split(|c: char| !c.is_ascii_digit() && !",.".contains(c))
            .any(|own| own.trim_matches([',', '.']) == *word)
    };
    let is_ambiguous = |word: &&str| {
        word.split_once([',', '.']).is_some_and(|(whole, rest)| whole.len() <= 3 && rest.len() == 3)
    };
    let words = source
        .split(|c: char| !c.is_ascii_digit() && !",.".contains(c))
        .map(|word| word.trim_matches([',', '.']));
    let kept =
        words.filter(is_ambiguous).find(is_kept).filter(|_| Thousands::of(from) != Thousands::of(to))?;
    let message = format!("{kept} is another number in this language, by a factor of a thousand");
    Some(RULE.at(span, message, "write it with this language's own marks").waived_if("it is no quantity"))
}

/// Each run of digits by itself, so that no language's way to group them matters.
fn numbers(text: &str) -> Vec<String> {
    let mut joined = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let groups = ",.'’ \u{a0}\u{202f}".contains(c)
            && joined.ends_with(|before: char| before.is_ascii_digit())
            && rest.bytes().take_while(u8::is_ascii_digit).count() == 3;
        joined.extend((!groups).then_some(c));
    }
    joined.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_that_took_anothers_place_counts() {
        let is_changed =
            |source, translation| check(source, translation, &Span::whole_file("de.po")).is_some();
        assert!(is_changed("1 is bad, 18 is good", "1 ist schlecht, 81 ist gut"));
        assert!(is_changed("12 times 12", "12 mal 21"));
        assert!(!is_changed("21,196 km and 1.5 m", "21 196 km und 1,5 m"));
        assert!(!is_changed("1,000 or 2", "1000 oder zwei"));
        assert!(!is_changed("two of 3", "2 von 3"));
    }
}
