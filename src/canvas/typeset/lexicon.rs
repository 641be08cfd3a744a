//! The words that have been shaped so far. It is asked about every word of every card.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::shape::{Manner, Shaped};
use crate::base::text::ShortKey;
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
    short: FxHashMap<ShortKey, Listed>,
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
        ShortKey::of(text).map_or_else(|| self.long.get(text), |key| self.short.get(&key)).copied()
    }

    pub fn get_short(&self, key: ShortKey) -> Option<Listed> {
        self.short.get(&key).copied()
    }

    pub fn insert(&mut self, text: &str, listed: Listed) {
        match ShortKey::of(text) {
            Some(key) => self.short.insert(key, listed),
            None => self.long.insert(text.into(), listed),
        };
    }
}
