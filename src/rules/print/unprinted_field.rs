use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::listed;
use crate::model::manifest::Layout;
use crate::model::{Deck, Game};

pub static RULE: Rule = Rule {
    name: "unprinted-field",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: true,
    summary: "A required field is on neither face",
    explanation: "Every card must have this value, but no card would look any different without it, so players will \
        never see it. Show it in a template. If it is only for writers or for an app, set `required = false`, or \
        allow this rule. A deck whose front is an empty template is taken to be for an app alone.",
};

/// `read` holds the fields that the templates read, whether or not they show them.
pub fn check(
    game: &Game,
    deck: &Deck,
    read: &[usize],
    is_on_front: impl Fn(usize) -> bool,
    is_on_either: impl Fn(usize) -> bool,
) -> Option<Problem> {
    let prints_backs = game.manifest.print.layout != Some(Layout::Fronts);
    let fields = &deck.spec.fields;
    let is_printed = |field: usize| if prints_backs { is_on_either(field) } else { is_on_front(field) };
    let lost: Vec<usize> =
        (0..fields.len()).filter(|field| fields[*field].required && !is_printed(*field)).collect();
    let first = *lost.first()?;
    let names = listed(lost.iter().map(|field| deck.spec.field_name(*field)));
    let (message, help) = if !prints_backs && lost.iter().all(|field| is_on_either(*field)) {
        let help = "choose another `layout`, such as `fold`";
        (format!("only the back shows {names}, and `layout = \"fronts\"` prints no backs"), help.to_owned())
    } else {
        let name = deck.spec.field_name(first);
        let cure = if read.contains(&first) {
            format!("a template reads `{name}` but prints it on no card: look at its `when` and `if`")
        } else {
            format!("put `{{{{ {name} }}}}` in a template")
        };
        (format!("neither side of the cards shows {names}"), format!("{cure}, or set `required = false`"))
    };
    Some(RULE.at(&fields[first].span(&game.source), message, help).waived_if("players need not see it"))
}

pub fn given_up(game: &Game, deck: &Deck) -> Problem {
    let message =
        "these cards are too much work to draw again, so it was not checked that they show every field";
    RULE.at(&deck.spec.id.span(&game.source), message, "look at a printed card yourself").softened()
}
