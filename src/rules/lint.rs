//! Runs the rules that need whole cards or a whole deck.

use rayon::prelude::*;

use crate::base::problem::{Details, Problem};
use crate::model::{Deck, Game};
use crate::rules::{
    already_in_game, answer_in_question, answer_position, answer_spread, card_count, duplicate_card,
    duplicate_id, duplicate_option, duplicate_value, forbids_itself, missing_options, missing_value,
    near_duplicate, old_as_of, pick_count, placeholder, spreadsheet_damage, time_sensitive, typo,
};

type Check<'a> = &'a (dyn Fn(&Deck) -> Vec<Problem> + Sync);

/// `oldest_first` may have an order of each deck's cards. Of two cards that clash, the later in it gets the problem.
pub fn decks(game: &Game, review_before: Option<u32>, oldest_first: &[Vec<usize>]) -> Vec<Problem> {
    let checks: &[Check] = &[
        &|deck| {
            oldest_first.get(deck.index).map_or_else(|| clashes(deck), |order| clashes_in_order(deck, order))
        },
        &spreadsheet_damage::in_answers,
        &placeholder::check,
        &duplicate_option::check,
        &missing_options::check,
        &pick_count::check,
        &forbids_itself::check,
        &answer_in_question::check,
        &time_sensitive::check,
        &|deck| old_as_of::check(deck, review_before),
        &|deck| typo::check(game, deck),
        &|deck| missing_value::check(game, deck),
        &|deck| Vec::from_iter(card_count::check(game, deck)),
        &|deck| Vec::from_iter(answer_spread::check(game, deck)),
        &|deck| already_in_game::in_base(game, deck),
        &|deck| Vec::from_iter(answer_position::check(deck)),
    ];
    let of_deck = |deck| checks.par_iter().flat_map_iter(move |check| check(deck));
    game.decks.par_iter().flat_map(of_deck).collect()
}

/// The problems between two cards. Each is put on the later one.
fn clashes(deck: &Deck) -> Vec<Problem> {
    let identities = duplicate_card::identities(deck);
    let mut found = duplicate_card::check(deck, &identities);
    found.extend(near_duplicate::check(deck, &identities));
    found.extend(duplicate_id::check(deck));
    found.extend(duplicate_value::check(deck));
    found
}

fn clashes_in_order(deck: &Deck, order: &[usize]) -> Vec<Problem> {
    let cards = order.iter().map(|at| deck.cards[*at].clone()).collect();
    let mut found = clashes(&Deck { index: deck.index, spec: deck.spec.clone(), cards, losses: Vec::new() });
    for problem in &mut found {
        let Details { card, other_card, rivals, .. } = &mut **problem;
        for key in card.iter_mut().chain(other_card).chain(rivals) {
            key.card = order[key.card];
        }
    }
    found
}
