//! Rules about getting cards out of files.

pub mod ambiguous_answer;
pub mod conflict_marker;
pub mod duplicate_column;
pub mod empty_deck;
pub mod encoding;
pub mod encoding_guess;
pub mod file_type;
pub mod hidden_cells;
pub mod missing_column;
pub mod missing_file;
pub mod missing_language;
pub mod odd_card;
pub mod ragged_row;
pub mod setting;
pub mod split_value;
pub mod stray_row;
pub mod syntax;
pub mod too_large;
pub mod unclosed_quote;
pub mod unknown_column;
pub mod unread_picture;
pub mod unread_sheet;
pub mod unsaved_formula;
pub mod unused_file;
