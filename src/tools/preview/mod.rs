//! The preview: one page, and the answers to its requests. `serve` carries them over HTTP, and `site` to a worker.

mod choices;
mod downloads;
mod drawn;
mod file_view;
mod find;
mod grid;
mod listing;
mod notes;
mod paper;
mod pictures;
mod playing;
mod reply;
mod requests;
mod saving;
mod snapshot;
mod status;
#[cfg(test)]
mod tests;

pub use reply::Reply;
pub use requests::{Protocol, answer};
pub use snapshot::{Snapshot, Subject};
pub use status::GameStatus;
