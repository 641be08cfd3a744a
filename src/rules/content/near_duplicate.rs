use super::duplicate_card::Identity;
use super::missing_options;
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::model::Deck;
use crate::rules::similar::{self, Text};

pub static RULE: Rule = Rule {
    name: "near-duplicate",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "Two cards seem to ask the same thing",
    explanation: "Two texts are near-duplicates when they have the same meaningful words in any order, give or \
        take a typo or a few added words, and their answers do not tell them apart. Texts that \
        differ in a number, an operator, a negation or their subject are left alone. Remove one \
        card, or waive the rule on either one.",
};

pub fn check(deck: &Deck, identities: &[Identity]) -> Vec<Problem> {
    let Some(main) = deck.spec.main_field() else { return Vec::new() };
    let mut found = Vec::new();
    for (first, later) in pairs(deck, identities) {
        let (Some(other), Some(text)) = (&deck.cards[first].values[main], &deck.cards[later].values[main])
        else {
            continue;
        };
        let mut message = "this reads like another card reworded".to_owned();
        if identities[first].answer != identities[later].answer {
            message += ", with a different answer";
        }
        let help = "keep the better one, or add `near-duplicate` to this card's `allow`";
        found.push(
            RULE.at(&text.span, message, help)
                .related_to(&other.span, "the other card")
                .between(deck.key(later), deck.key(first)),
        );
    }
    found
}

/// The (earlier, later) positions of cards that are alike, without exact repeats.
pub fn pairs(deck: &Deck, identities: &[Identity]) -> Vec<(usize, usize)> {
    let (mut positions, mut texts) = (Vec::new(), Vec::new());
    for (key, card, ..) in deck.main_texts() {
        let Identity { context, answer, repeats: None } = &identities[key.card] else { continue };
        positions.push(key.card);
        texts.push(Text { words: &card.words, context, answer: answer.as_deref() });
    }
    let mut pairs = Vec::new();
    for (first, later) in similar::pairs(&texts) {
        let differ_in_lost_options = texts[first].answer != texts[later].answer
            && missing_options::dangling_pointer(deck, &deck.cards[positions[later]]).is_some();
        if !differ_in_lost_options {
            pairs.push((positions[first], positions[later]));
        }
    }
    pairs
}
