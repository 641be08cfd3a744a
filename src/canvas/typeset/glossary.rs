//! Remembers what has been shaped, so that a word is shaped once, whatever its size, card or thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::fonts::Fonts;
use super::lexicon::{Lexicon, Listed, Words};
use super::shape::{Manner, Missing, Parts, Shaper};
use crate::canvas::word::{Vocabulary, WordNumber};

/// More than any real vocabulary has.
const MOST_WORDS: usize = 100_000;

/// A piece of text as shaped.
#[derive(Clone, Copy, PartialEq)]
pub enum Shaped {
    /// One word, in a font of the game's or a built-in one.
    Plain(WordNumber),
    /// A position in `Glossary::unusual`.
    Unusual(u32),
}

/// A piece of text that needs several fonts or an installed one, or that cannot be printed.
pub struct Unusual {
    pub words: Vec<WordNumber>,
    pub missing: Option<Missing>,
}

/// What all threads have shaped. Each looks in a lexicon of its own first, which needs no lock.
#[derive(Default)]
pub struct Shared {
    vocabulary: Arc<Vocabulary>,
    lexicon: Mutex<Lexicon>,
}

impl Shared {
    fn lexicon(&self) -> MutexGuard<'_, Lexicon> {
        self.lexicon.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's.
#[derive(Default)]
pub struct Glossary {
    known: Lexicon,
    shared: Arc<Shared>,
    shaper: Shaper,
    pub unusual: Vec<Unusual>,
    /// How many pieces of text it has shaped.
    pub made: usize,
}

impl Glossary {
    pub fn sharing(shared: &Arc<Shared>) -> Self {
        Self { shared: Arc::clone(shared), ..Self::default() }
    }

    pub fn vocabulary(&self) -> &Arc<Vocabulary> {
        &self.shared.vocabulary
    }

    /// Forgets its words once they are too many, and goes on with the `newest` that the threads share.
    pub fn make_room(&mut self, newest: &Mutex<Arc<Shared>>) {
        if self.vocabulary().count().max(self.unusual.len()) > MOST_WORDS {
            let mut newest = newest.lock().unwrap_or_else(PoisonError::into_inner);
            if Arc::ptr_eq(&newest, &self.shared) {
                *newest = Arc::default();
            }
            *self = Self::sharing(&newest);
        }
    }

    pub fn known(&mut self, manner: Manner) -> &Words {
        self.known.in_manner(manner)
    }

    pub fn shape(&mut self, text: &str, manner: Manner, fonts: &Fonts, language: &str) -> Listed {
        let known = self.known(manner).get(text);
        known.unwrap_or_else(|| self.learn(text, manner, fonts, language))
    }

    /// From another thread, or else by shaping it.
    #[cold]
    fn learn(&mut self, text: &str, manner: Manner, fonts: &Fonts, language: &str) -> Listed {
        let from_others = self.shared.lexicon().in_manner(manner).get(text);
        let listed = from_others.unwrap_or_else(|| {
            let parts = self.shaper.parts(text, manner, fonts, language);
            let listed = self.keep(parts);
            if matches!(listed.shaped, Shaped::Plain(_)) {
                self.shared.lexicon().in_manner(manner).insert(text, listed);
            }
            listed
        });
        self.known.in_manner(manner).insert(text, listed);
        listed
    }

    fn keep(&mut self, Parts { mut words, missing }: Parts) -> Listed {
        self.made += 1;
        let width = words.iter().map(|word| word.width).sum();
        let is_alone = words.len() == 1 && missing.is_none();
        if let Some(word) = words.pop_if(|word| is_alone && word.font.installed_at.is_none()) {
            return Listed { shaped: Shaped::Plain(self.vocabulary().add(word)), width };
        }
        let words = words.into_iter().map(|word| self.vocabulary().add(word)).collect();
        self.unusual.push(Unusual { words, missing });
        Listed { shaped: Shaped::Unusual(self.unusual.len() as u32 - 1), width }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::files::{FileSystem, Memory};
    use crate::canvas::display::Color;
    use crate::canvas::typeset::TextStyle;

    fn shaped(glossary: &mut Glossary, text: &str) -> WordNumber {
        let TextStyle { font, tracking, features, .. } = TextStyle::plain(10.0, Color::BLACK);
        let manner = Manner { font, tracking, features, right_to_left: false, region: None };
        let listed =
            glossary.shape(text, manner, &Fonts::built_in(&FileSystem::new(Memory::default()), "en"), "en");
        let Shaped::Plain(number) = listed.shaped else { panic!("{text} is plain") };
        assert_eq!(&*glossary.vocabulary().word(number).text, text);
        number
    }

    #[test]
    fn one_thread_takes_the_words_of_another() {
        let shared = Arc::default();
        let [mut one, mut other] = [&shared; 2].map(Glossary::sharing);
        for text in ["short", "incomprehensibilities"] {
            assert!(shaped(&mut one, text) == shaped(&mut other, text));
        }
        assert_eq!((one.made, other.made), (2, 0));
    }

    #[test]
    fn full_glossaries_go_on_with_one_new_vocabulary_and_the_old_one_keeps_its_words() {
        let shared = Arc::default();
        let mut glossaries = [&shared; 2].map(Glossary::sharing);
        let (number, old) = (shaped(&mut glossaries[0], "old"), Arc::clone(&shared.vocabulary));
        let newest = Mutex::new(shared);
        for glossary in &mut glossaries {
            glossary.unusual.resize_with(MOST_WORDS + 1, || Unusual { words: Vec::new(), missing: None });
            glossary.make_room(&newest);
            shaped(glossary, "new");
            shaped(glossary, "old");
        }
        assert_eq!(glossaries.map(|glossary| glossary.made), [2, 0]);
        assert_eq!((old.count(), &*old.word(number).text), (1, "old"));
    }
}
