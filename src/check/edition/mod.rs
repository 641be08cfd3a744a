//! Turns a game into one of its editions, with only the translations that can be trusted.

mod losses;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::base::po::Entry;
use crate::base::problem::{CardKey, Problem};
use crate::base::text::{counted, grouped};
use crate::design::rulebook::passages::of_rulebook;
use crate::design::template::passages::of_templates;
use crate::design::{packaging, rulebook};
use crate::load::edition::{self, Catalog, Standing};
use crate::model::Game;
use crate::model::edition::{Edition, PHRASE, Passage, Role, Translation, file_name};
use crate::model::manifest::DeckSpec;
use crate::model::phrases::{self, FOR_PRINTERS};
use crate::rules::Judge;
use crate::rules::stale_translation::{self, Cause};
use crate::rules::{changed_number, invalid_translation, missing_translation};

/// A translator's comment that says that a card asks something else here, and for which answer.
const REPLACES: &str = "replaces";
/// Tools wrap at 79 characters, so a line of a comment that is shorter than this has ended by itself.
const WRAPPED_LINE: usize = 60;

/// Every text that a player sees, each once, in the order of the PO file.
pub fn passages(game: &Game, language: &str) -> Vec<Passage> {
    let specs = game.decks.iter().map(|deck| &deck.spec);
    let faces = specs.flat_map(|spec| [Some(&spec.front), spec.overlay.as_ref(), spec.back.as_ref()]);
    let mut templates: Vec<_> = faces.flatten().cloned().collect();
    let box_settings = game.manifest.tuck_box.as_ref().map(|table| table.value.clone()).unwrap_or_default();
    templates.extend(packaging::templates(game, &box_settings));

    let mut all = edition::of_settings(game);
    all.extend(of_templates(game, &templates, language));
    all.extend(rulebook::source(game).ok().flatten().iter().flat_map(of_rulebook));
    all.extend(game.decks.iter().flat_map(edition::of_cards));
    let unknown = FOR_PRINTERS.iter().filter(|(english, _)| phrases::is_unknown(english, language));
    all.extend(unknown.map(|(english, _)| {
        let passage = Passage::new(PHRASE, english, game.manifest.title.span(&game.source), Role::Words);
        passage.noted("For whoever prints a sheet or a box. Each # stands for a number.")
    }));
    let mut known = FxHashSet::default();
    all.retain(|passage| {
        !passage.text.is_empty() && known.insert((passage.context.clone(), passage.text.clone()))
    });
    all
}

pub struct Translated {
    pub problems: Vec<Problem>,
    /// How much is stale or missing, if any is.
    pub summary: Option<String>,
}

/// `Err` when the edition's file cannot be read.
pub fn translate(game: &mut Game, language: &str) -> Result<Translated, Problem> {
    let language = &edition::spelled(game, language);
    let catalog = Catalog::read(game, language)?.ok_or_else(|| edition::not_found(game, language))?;
    let passages = passages(game, language);
    let mut review = Review::new(game, &catalog, language);
    let entries: Vec<&Entry> = catalog.entries.iter().filter(|entry| !entry.is_obsolete).collect();
    let mut pairs: Vec<_> = passages.iter().zip(edition::standings(&passages, &entries)).collect();
    pairs.sort_by_key(|(passage, _)| !matches!(passage.role, Role::MainText(_)));
    for (passage, standing) in pairs {
        review.weigh(passage, standing);
    }
    let summary = review.summary(passages.len());
    let Review { edition, mut problems, .. } = review;
    if let (Some(base), Some(extends)) = (game.base.as_mut().map(Arc::make_mut), &game.manifest.extends)
        && translate(base, language).is_err()
    {
        problems.push(missing_translation::of_base(base.title(), &extends.span(&game.source), language));
    }
    problems.extend(edition::apply(game, edition, language));
    Ok(Translated { problems, summary })
}

struct Review<'a> {
    game: &'a Game,
    catalog: &'a Catalog,
    language: &'a str,
    edition: Edition,
    problems: Vec<Problem>,
    /// The cards whose other texts were written for a main text that is not printed.
    untranslated: FxHashSet<CardKey>,
    stale: usize,
    missing: usize,
}

impl<'a> Review<'a> {
    fn new(game: &'a Game, catalog: &'a Catalog, language: &'a str) -> Self {
        let (translations, replaced, problems, untranslated) = Default::default();
        let edition = Edition {
            of: game.id.clone(),
            source_language: game.language().to_owned(),
            file: Arc::clone(&catalog.source),
            translations,
            replaced,
        };
        Self { game, catalog, language, edition, problems, untranslated, stale: 0, missing: 0 }
    }

    /// Call this for a card's main text before its others, which are passed over if that one is not printed.
    fn weigh(&mut self, passage: &Passage, standing: Standing) {
        if passage.card().is_some_and(|key| self.untranslated.contains(&key)) {
            return self.count(standing);
        }
        let Some(entry) = standing.entry().filter(|entry| !entry.translation.trim().is_empty()) else {
            self.missing += 1;
            let span = standing.entry().map(|entry| self.catalog.span_of(entry));
            return self.report(passage, missing_translation::problem(passage, span.as_ref(), self.language));
        };
        let span = self.catalog.span_of(entry);
        let remarks = match passage.role {
            Role::MainText(key) => remarks(entry, &self.game.decks[key.deck].spec),
            _ => IndexMap::new(),
        };
        let cause = match (standing, remarks.get(REPLACES)) {
            (Standing::Changed(_), _) => Some(Cause::Changed),
            _ if entry.is_fuzzy() => Some(Cause::Fuzzy),
            (_, Some(answer)) if *answer != self.answer(passage) => Some(Cause::Answer(answer)),
            _ => None,
        };
        if let Some(cause) = cause {
            self.stale += 1;
            if let Role::MainText(key) = passage.role {
                self.untranslated.insert(key);
            }
            return self.report(passage, stale_translation::problem(passage, cause, &span, self.language));
        }
        if let Some(loss) = losses::first(passage, &entry.translation) {
            return self.report(passage, invalid_translation::problem(&loss, &span));
        }
        if !remarks.contains_key(REPLACES)
            && let Some(problem) =
                changed_number::check(&passage.text, &entry.translation, &span).or_else(|| {
                    changed_number::check_marks(
                        &passage.text,
                        &entry.translation,
                        [self.game.language(), self.language],
                        &span,
                    )
                })
        {
            self.report(passage, problem);
        }
        let translation = |text: &str| Translation { text: text.trim().to_owned(), span: span.clone() };
        if let Some(key) = passage.card().filter(|_| remarks.contains_key(REPLACES)) {
            let values = remarks.iter().map(|(field, text)| ((*field).to_owned(), translation(text)));
            self.edition.replaced.insert(key, values.collect());
        }
        let of_context = self.edition.translations.entry(passage.context.clone()).or_default();
        of_context.insert(passage.text.clone(), translation(&entry.translation));
    }

    /// For a text whose card has had its one message.
    fn count(&mut self, standing: Standing) {
        match standing {
            Standing::Same(entry) if entry.translation.trim().is_empty() => self.missing += 1,
            Standing::Same(entry) => self.stale += usize::from(entry.is_fuzzy()),
            Standing::Changed(_) => self.stale += 1,
            Standing::New => self.missing += 1,
        }
    }

    fn report(&mut self, passage: &Passage, mut problem: Problem) {
        problem.card = passage.card();
        self.problems.push(problem);
    }

    /// Empty in a deck without answers.
    fn answer(&self, passage: &Passage) -> String {
        let answer = |key: CardKey| self.game.card(key).value(self.game.decks[key.deck].spec.answer_field()?);
        passage.card().and_then(answer).map(ToString::to_string).unwrap_or_default()
    }

    fn summary(&self, texts: usize) -> Option<String> {
        let [stale, missing] = [self.stale, self.missing].map(grouped);
        (self.stale + self.missing > 0).then(|| {
            let (title, language, texts) = (self.game.title(), self.language, counted(texts, "text"));
            format!("{title} in `{language}`: of {texts}, {stale} stale and {missing} missing.")
        })
    }
}

/// The translator's comments of the form `name: value`. Tools wrap a long one, so a line with no name goes on with it.
fn remarks<'a>(entry: &'a Entry, spec: &DeckSpec) -> IndexMap<&'a str, String> {
    let mut remarks: IndexMap<&str, String> = IndexMap::new();
    let mut is_wrapped = false;
    for comment in &entry.comments {
        let named = comment.split_once(':').map(|(name, value)| (name.trim(), value.trim()));
        match (
            named.filter(|(name, _)| *name == REPLACES || spec.fields.contains_key(*name)),
            remarks.last_mut(),
        ) {
            (Some((name, value)), _) => _ = remarks.insert(name, value.to_owned()),
            (None, Some((_, value))) if is_wrapped => *value += &format!(" {}", comment.trim()),
            (None, _) => {
                is_wrapped = false;
                continue;
            }
        }
        is_wrapped = comment.chars().count() >= WRAPPED_LINE;
    }
    remarks
}

/// One warning for each edition that cannot be built, at its first error.
pub fn review_all(game: &Game, judge: &Judge) -> Vec<Problem> {
    let review = |language: &String| {
        let translated = translate(&mut game.clone(), language);
        let mut errors = translated.map_or_else(|unread| vec![unread], |translated| translated.problems);
        errors.retain(|problem| judge.is_error(problem));
        let first = errors.first()?;
        let message = format!(
            "{} cannot be built, with {}; the first: {}",
            file_name(language),
            counted(errors.len(), "error"),
            first.message
        );
        Some(
            first
                .rule
                .at(
                    &first.span,
                    message,
                    format!("`deckpress check --edition {language}` shows how to fix each"),
                )
                .softened(),
        )
    };
    game.editions().iter().filter_map(review).collect()
}
