//! A short word as the key of a table.

/// Up to 15 bytes after their length. It lies in the table itself, so comparing it fetches nothing more.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShortKey(u64, u64);

impl ShortKey {
    /// `None` when the text is too long.
    pub fn of(text: &str) -> Option<Self> {
        let key = (text.len() < 16)
            .then(|| text.bytes().fold(text.len() as u128, |key, byte| key << 8 | u128::from(byte)))?;
        Some(Self(key as u64, (key >> 64) as u64))
    }
}
