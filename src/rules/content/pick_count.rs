use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::counted;
use crate::model::Deck;
use crate::model::parse::blanks;

pub static RULE: Rule = Rule {
    name: "pick-count",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A prompt's `pick` is not its number of blanks",
    explanation: "`pick` says how many cards to play, and each card fills one blank. Change the number or the \
        prompt. A prompt without blanks may ask for any number. If one card is meant to fill several \
        blanks, waive the rule on that prompt.",
};

pub fn check(deck: &Deck) -> Vec<Problem> {
    let Some(field) = deck.spec.fields.get_index_of("pick") else { return Vec::new() };
    let mut found = Vec::new();
    for (key, card, prompt, _) in deck.main_texts() {
        let Some(written) = &card.values[field] else { continue };
        let Some(pick) = written.value.as_integer() else { continue };
        let blanks = blanks::find(prompt).len();
        if blanks > 0 && pick != blanks as i64 {
            let message = format!("`pick` is {pick}, but the prompt has {}", counted(blanks, "blank"));
            found.push(
                RULE.at(&written.span, message, format!("write {blanks}, or change the blanks")).on(key),
            );
        }
    }
    found
}
