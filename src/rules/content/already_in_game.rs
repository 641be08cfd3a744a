use super::{duplicate_card, near_duplicate};
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::quoted;
use crate::model::{Card, Deck, Game};

pub static RULE: Rule = Rule {
    name: "already-in-game",
    severity: Severity::Warning,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A new card repeats one of the game that it is for",
    explanation: "An expansion's cards, and those of a file that is checked `--for GAME`, are compared with the \
        game's own, as for `duplicate-card` and `near-duplicate`. Players who shuffle the two together would meet the card twice. Remove it, \
        or ask something else.",
};

/// `in_game` are the game's own cards of the deck whose fields `new` borrows.
pub fn check(new: &Deck, in_game: Vec<Card>) -> Vec<Problem> {
    let Some(main) = new.spec.main_field() else { return Vec::new() };
    let first_new = in_game.len();
    let mut both = new.clone();
    both.cards.splice(..0, in_game);

    let identities = duplicate_card::identities(&both);
    let mut pairs = near_duplicate::pairs(&both, &identities);
    pairs.extend((first_new..both.cards.len()).filter_map(|at| Some((identities[at].repeats?, at))));

    let mut found = Vec::new();
    for (first, later) in pairs {
        if first >= first_new || later < first_new {
            continue;
        }
        let (old, card) = (&both.cards[first], &both.cards[later]);
        let (Some(old_text), Some(text)) = (&old.values[main], &card.values[main]) else { continue };
        let mut message = match identities[later].repeats {
            Some(_) => "the game already has this card".to_owned(),
            None => "this reads like one of the game's cards reworded".to_owned(),
        };
        if identities[first].answer != identities[later].answer
            && let Some(answer) = new.spec.answer_field().and_then(|answer| old.value(answer))
        {
            message += &format!(", with the answer {}", quoted(&answer.to_string()));
        }
        let problem = RULE.at(&text.span, message, "remove it, or write another");
        found.push(problem.related_to(&old_text.span, "the game's card").on(new.key(later - first_new)));
    }
    found
}

/// An expansion's cards that the game which it extends has already.
pub fn in_base(game: &Game, deck: &Deck) -> Vec<Problem> {
    game.base_deck(deck).map_or_else(Vec::new, |base| check(deck, base.cards_like(deck)))
}
