//! One file for each rule: its name, its explanation, and its logic or messages.

mod content;
mod judge;
pub mod lint;
mod print;
mod reading;
pub mod similar;
mod wording;

pub use content::*;
pub use judge::Judge;
pub use print::*;
pub use reading::*;

use crate::base::error::Refusal;
use crate::base::problem::Rule;
use crate::base::text::{nearest, quoted};

/// In the order of the reference page.
pub static ALL: &[&Rule] = &[
    &syntax::RULE,
    &conflict_marker::RULE,
    &encoding::RULE,
    &encoding_guess::RULE,
    &file_type::RULE,
    &missing_file::RULE,
    &unused_file::RULE,
    &unread_sheet::RULE,
    &hidden_cells::RULE,
    &missing_language::RULE,
    &unsaved_formula::RULE,
    &unread_picture::RULE,
    &unclosed_quote::RULE,
    &ragged_row::RULE,
    &split_value::RULE,
    &stray_row::RULE,
    &odd_card::RULE,
    &missing_column::RULE,
    &duplicate_column::RULE,
    &unknown_column::RULE,
    &ambiguous_answer::RULE,
    &empty_deck::RULE,
    &too_large::RULE,
    &setting::RULE,
    &game_rules::RULE,
    &missing_field::RULE,
    &unknown_field::RULE,
    &wrong_type::RULE,
    &not_a_number::RULE,
    &ambiguous_number::RULE,
    &out_of_range::RULE,
    &spreadsheet_damage::RULE,
    &placeholder::RULE,
    &invalid_choice::RULE,
    &blank_count::RULE,
    &markup::RULE,
    &formula::RULE,
    &duplicate_id::RULE,
    &duplicate_value::RULE,
    &duplicate_card::RULE,
    &conflicting_answer::RULE,
    &card_count::RULE,
    &missing_value::RULE,
    &text_length::RULE,
    &near_duplicate::RULE,
    &already_in_game::RULE,
    &duplicate_option::RULE,
    &missing_options::RULE,
    &pick_count::RULE,
    &forbids_itself::RULE,
    &mojibake::RULE,
    &html_leftover::RULE,
    &percent_encoding::RULE,
    &invisible_character::RULE,
    &typo::RULE,
    &answer_in_question::RULE,
    &time_sensitive::RULE,
    &old_as_of::RULE,
    &answer_spread::RULE,
    &answer_position::RULE,
    &stale_translation::RULE,
    &missing_translation::RULE,
    &invalid_translation::RULE,
    &changed_number::RULE,
    &unused_allow::RULE,
    &text_overflow::RULE,
    &missing_glyph::RULE,
    &template::RULE,
    &picture::RULE,
    &secret_back::RULE,
    &unreadable_text::RULE,
    &unprinted_field::RULE,
    &paper_fit::RULE,
    &safe_area::RULE,
    &low_resolution::RULE,
    &system_font::RULE,
    &app_limit::RULE,
];

pub fn named(name: &str) -> Result<&'static Rule, Refusal> {
    ALL.iter().copied().find(|rule| rule.name == name).ok_or_else(|| Refusal {
        message: format!("there is no rule {}", quoted(name)),
        help: nearest(name, ALL.iter().map(|rule| rule.name))
            .map_or("`deckpress explain` lists the rules".to_owned(), |meant| {
                format!("did you mean `{meant}`?")
            }),
    })
}

pub fn waivable(name: &str) -> Result<&'static Rule, Refusal> {
    Some(named(name)?).filter(|rule| rule.waivable).ok_or_else(|| Refusal {
        message: format!("`{name}` cannot be waived"),
        help:
            "it leaves nothing sound to print; fix the fault, or leave faulty cards out with --skip-invalid"
                .to_owned(),
    })
}
