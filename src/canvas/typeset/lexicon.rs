//! A table from a text to how it was shaped. It is asked about every word of every card.

use rustc_hash::FxHashMap;

use super::glossary::Shaped;
use super::shape::Manner;
use crate::base::text::ShortKey;

#[derive(Clone, Copy)]
pub struct Listed {
    pub shaped: Shaped,
    /// In ems.
    pub width: f32,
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
