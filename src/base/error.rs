//! A reason why a command could not run. A mistake in a user's file is a `Problem` instead.

use std::path::Path;
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error {
    message: String,
    closed_pipe: bool,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), closed_pipe: false }
    }

    /// For `map_err`: says what could not be done to which file.
    pub fn io(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::new(format!("cannot {action} {}: {}", path.display(), reason(&cause)))
    }

    /// Whoever read our output has stopped reading, which is no failure of ours.
    pub fn is_closed_pipe(&self) -> bool {
        self.closed_pipe
    }
}

/// Why a name or a choice cannot be used. It becomes a `Problem` if a file asked for it, and an `Error` if a flag did.
pub struct Refusal {
    pub message: String,
    pub help: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}; {}", self.message, self.help)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.to_string())
    }
}

/// The system's words for an error, without its number.
pub fn reason(cause: &io::Error) -> String {
    let said = cause.to_string();
    said.split(" (os error").next().unwrap_or_default().to_lowercase()
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self { message: reason(&cause), closed_pipe: cause.kind() == io::ErrorKind::BrokenPipe }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
