use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::counted;
use crate::model::{Deck, Game};

pub static RULE: Rule = Rule {
    name: "card-count",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A deck has too many or too few cards",
    explanation: "The deck's `count` in game.toml says how many cards the game needs, counting copies. Add or \
        remove cards, or change the count. Cards with faults of their own still count.",
};

pub fn check(game: &Game, deck: &Deck) -> Option<Problem> {
    let count = deck.spec.count.as_ref().filter(|_| deck.is_whole())?;
    let (wanted, has) = (count.bounds(), deck.count());
    let help = match (wanted.min, wanted.max) {
        (Some(min), _) if (has as f64) < min => format!("add {}", counted(min.ceil() as usize - has, "card")),
        (_, Some(max)) if has as f64 > max => format!("remove {}", counted(has - max as usize, "card")),
        _ => return None,
    };
    let message = format!("the deck `{}` has {}, but must have {wanted}", deck.id(), counted(has, "card"));
    Some(RULE.at(&count.span(&game.source), message, format!("{help}, or change the count")))
}
