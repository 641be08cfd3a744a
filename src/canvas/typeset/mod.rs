//! Sets text in a box: shaping, font fallback, line breaking, and shrinking to fit.

mod breaks;
mod cuts;
mod direction;
mod emoji;
mod fitting;
mod fonts;
mod galley;
mod glossary;
mod installed;
mod lexicon;
mod lines;
mod marked;
mod placing;
mod region;
mod shape;
mod style;
mod tokens;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kurbo::{Affine, Size};

pub use fonts::{DEFAULT_FAMILY, Fonts};
pub use galley::{Galley, Measured};
pub use placing::{Overflow, Setting};
pub use shape::Missing;
pub use style::{Align, Features, TextStyle, VerticalAlign};

use crate::base::text::printable;
use crate::canvas::display::Piece;
use crate::canvas::picture::Picture;
use glossary::{Glossary, Shared};
use placing::Placer;
use tokens::Tokenizer;

pub struct Typesetter {
    pub fonts: Fonts,
    language: String,
    icons: Vec<Option<Arc<Picture>>>,
    /// One for each thread, so that the locks are never fought over.
    glossaries: Vec<Mutex<Glossary>>,
    /// What a glossary goes on with when it has too many words.
    newest: Mutex<Arc<Shared>>,
}

impl Typesetter {
    pub fn new(fonts: Fonts, language: &str, icons: Vec<Option<Arc<Picture>>>) -> Self {
        let shared = Arc::default();
        let glossaries =
            (0..=rayon::current_num_threads()).map(|_| Glossary::sharing(&shared).into()).collect();
        Self { fonts, language: language.to_owned(), icons, glossaries, newest: shared.into() }
    }

    /// `text` may hold the controls of `base::markup`.
    pub fn set(&self, text: &str, style: &TextStyle, frame: Size) -> Setting {
        let glossary = &mut *self.glossary();
        let known = glossary.made;
        let mut tokenizer = Tokenizer::new(glossary, &self.fonts, &self.language, style);
        let fitted = fitting::fit(&mut tokenizer, text, frame);
        let cap_height = self.fonts.best(&style.font).cap_height;
        let mut setting = Placer { glossary, icons: &self.icons, style, cap_height, frame }.place(&fitted);
        setting.new_words = glossary.made - known;
        setting
    }

    fn glossary(&self) -> MutexGuard<'_, Glossary> {
        let thread = rayon::current_thread_index().map_or(0, |index| index + 1) % self.glossaries.len();
        let mut glossary = self.glossaries[thread].lock().unwrap_or_else(PoisonError::into_inner);
        glossary.make_room(&self.newest);
        glossary
    }

    /// Text for margins and captions, which is never markup and needs no checking.
    pub fn label(&self, text: &str, style: &TextStyle, frame: Size, transform: Affine) -> Vec<Arc<Piece>> {
        self.set(&printable(text), style, frame).into_pieces(transform)
    }
}
