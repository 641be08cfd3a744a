//! The words that have been shaped so far. It is asked about every word of every card.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::shape::{Manner, Shaped};
use crate::canvas::word::Vocabulary;

#[derive(Clone, Copy)]
pub struct Listed {
    pub shaped: Shaped,
    /// In ems.
    pub width: f32,
}

/// What all threads have shaped. Each looks in a lexicon of its own first, which needs no lock.
#[derive(Default)]
pub struct Shared {
    pub vocabulary: Arc<Vocabulary>,
    lexicon: Mutex<Lexicon>,
}

impl Shared {
    pub fn lexicon(&self) -> MutexGuard<'_, Lexicon> {
        self.lexicon.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Lexicon {
    /// The manner that was last asked about, and its words. Most texts have only one.
    current: Option<(Manner, Words)>,
    others: FxHashMap<Manner, Words>,
}

#[derive(Default)]
pub struct Words {
    /// Their keys lie in the table itself, and are compared as numbers.
    short: FxHashMap<[u64; 2], Listed>,
    long: FxHashMap<Box<str>, Listed>,
}

impl Lexicon {
    pub fn in_manner(&mut self, manner: Manner) -> &mut Words {
        if let Some((last, words)) = self.current.take_if(|(last, _)| *last != manner) {
            self.others.insert(last, words);
        }
        &mut self.current.get_or_insert_with(|| (manner, self.others.remove(&manner).unwrap_or_default())).1
    }
}

impl Words {
    pub fn get(&self, text: &str) -> Option<Listed> {
        packed(text).map_or_else(|| self.long.get(text), |key| self.short.get(&key)).copied()
    }

    pub fn insert(&mut self, text: &str, listed: Listed) {
        match packed(text) {
            Some(key) => self.short.insert(key, listed),
            None => self.long.insert(text.into(), listed),
        };
    }
}

/// A text of up to 15 bytes, after its length.
fn packed(text: &str) -> Option<[u64; 2]> {
    let key = (text.len() < 16)
        .then(|| text.bytes().fold(text.len() as u128, |key, byte| key << 8 | u128::from(byte)))?;
    Some([key as u64, (key >> 64) as u64])
}
