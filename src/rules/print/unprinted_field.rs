use crate::base::diagnostic::{Diagnostic, Rule, Severity, Stage};
use crate::base::text::listed;
use crate::model::manifest::Layout;
use crate::model::{Deck, Game};

pub static RULE: Rule = Rule {
    name: "unprinted-field",
    severity: Severity::Warning,
    stage: Stage::Print,
    waivable: true,
    summary: "A required field is on neither face",
    explanation: "Every card must have this value, but no element that is printed on any card reads it, so players will \
        never see it. Show it in a template. If it is only for writers or for an app, set `required = false`, or \
        allow this rule. A deck whose front is an empty template is taken to be for an app alone.",
};

/// It is given the fields that the front and the back show.
pub fn check(game: &Game, deck: &Deck, [front, back]: &[Vec<usize>; 2]) -> Option<Diagnostic> {
    let prints_backs = game.manifest.print.layout != Some(Layout::Fronts);
    let fields = &deck.spec.fields;
    let is_printed = |field: &usize| front.contains(field) || (prints_backs && back.contains(field));
    let lost: Vec<usize> =
        (0..fields.len()).filter(|field| fields[*field].required && !is_printed(field)).collect();
    let first = *lost.first()?;
    let names = listed(lost.iter().map(|field| deck.spec.field_name(*field)));
    let (message, help) = if lost.iter().all(|field| back.contains(field)) {
        let help = "choose another `layout`, such as `fold`";
        (format!("only the back shows {names}, and `layout = \"fronts\"` prints no backs"), help.to_owned())
    } else {
        let help = format!(
            "put `{{{{ {} }}}}` in a template, or set `required = false`",
            deck.spec.field_name(first)
        );
        (format!("neither side of the cards shows {names}"), help)
    };
    Some(RULE.at(&fields[first].span(&game.source), message, help))
}
