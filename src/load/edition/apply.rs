//! Puts an edition's words into game.toml's settings and the cards. Each is checked as a writer's would be.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::passages::{Treatment, card_context, deck_context, home_of, treatment};
use crate::base::problem::{CardKey, Problem};
use crate::load::card::CardTyper;
use crate::load::cleaning::cleaned;
use crate::model::edition::{DESCRIPTION, Edition, NAME, TITLE, Translation, id_of};
use crate::model::entry::{Entry, Form};
use crate::model::manifest::Language;
use crate::model::parse::number::Thousands;
use crate::model::parse::words;
use crate::model::value::{FieldType, Value};
use crate::model::{Card, Deck, Game, Written};
use crate::rules::{blank_count, invalid_translation};

pub fn apply(game: &mut Game, edition: Edition, language: &str) -> Vec<Problem> {
    let translate = |context: &str, text: &mut String| *text = cleaned(edition.text(context, text));
    let manifest = &mut game.manifest;
    translate(TITLE, &mut manifest.title.value);
    manifest.description.iter_mut().for_each(|text| translate(DESCRIPTION, text));
    manifest.language = Language(language.replace('_', "-"));
    let (icons, mut found) = (manifest.icon_names(), Vec::new());
    for deck in &mut game.decks {
        let context = deck_context(&deck.spec);
        deck.spec.title.iter_mut().for_each(|text| translate(&context, text));
        let typer = CardTyper {
            spec: &deck.spec,
            thousands: Thousands::of(language),
            icons: &icons,
            reads_formulas: true,
        };
        for (at, card) in deck.cards.iter_mut().enumerate() {
            let key = CardKey { deck: deck.index, card: at };
            found.extend(
                translate_card(card, key, &typer, &edition).into_iter().map(|problem| problem.on(key)),
            );
        }
        for field in 0..deck.spec.fields.len() {
            if treatment(&deck.spec, field) == Treatment::Name {
                found.extend(translate_names(deck, field, &edition).err());
            }
        }
    }
    game.id = id_of(&game.id, language);
    game.edition = Some(Arc::new(edition));
    found
}

fn translate_card(card: &mut Card, key: CardKey, typer: &CardTyper, edition: &Edition) -> Vec<Problem> {
    let (spec, source, mut found) = (typer.spec, card.clone(), Vec::new());
    let replaced = edition.replaced.get(&key);
    if let Some((field, options)) = spec.options_field().and_then(|field| Some((field, source.value(field)?)))
    {
        let (context, texts) =
            (card_context(spec, &source, field), options.texts().iter().map(String::as_str));
        found.extend(distinct(spec.field_name(field), texts, |text| edition.get(&context, text)).err());
    }
    for (field, value) in card.values.iter_mut().enumerate() {
        let translation = |text: &String| {
            edition.get(&card_context(spec, &source, home_of(spec, &source, field, text)), text)
        };
        let given = replaced.into_iter().flatten().find(|(name, _)| name == spec.field_name(field));
        let is_own = spec.fields[field].kind == FieldType::Text && treatment(spec, field) != Treatment::Name
            || spec.fields[field].kind == FieldType::Image;
        match (value.as_ref().and_then(|written| entry(written, translation)), given) {
            (Some(entry), _) => {
                // An answer that is among the options has been reported on there.
                let mut own = Vec::new();
                let typed = typed(typer, field, &entry, source.value(field), &mut own);
                found.extend(own.into_iter().filter(|_| spec.fields[field].among.is_none()));
                *value = typed.or(value.take());
            }
            (None, Some((_, given))) if is_own => {
                *value = typed(typer, field, &derived(given), None, &mut found)
            }
            // What the source says of its own question is not true of this one.
            (None, _) if replaced.is_some() && is_own && !spec.fields[field].required => *value = None,
            (None, _)
                if let Some(remarks) = replaced
                    && spec.fields[field].kind == FieldType::Image =>
            {
                let span = remarks.iter().next().map_or(&source.span, |(_, remark)| &remark.span);
                found.push(invalid_translation::old_picture(spec.field_name(field), span));
            }
            (None, _) => {}
        }
    }
    if let Some(main) = spec.main_field().and_then(|main| card.value(main)) {
        card.words = words::plain(&main.to_string());
    }
    // As if it were written, so that it never comes from these words.
    card.id_span.get_or_insert(source.span);
    found
}

fn derived(Translation { text, span }: &Translation) -> Entry {
    Entry::at(text.clone(), span.clone())
}

/// `None` when none of it is translated. A list's place is that of its longest translation.
fn entry<'a>(written: &Written, translation: impl Fn(&String) -> Option<&'a Translation>) -> Option<Entry> {
    let texts = written.value.texts();
    let longest = derived(texts.iter().filter_map(&translation).max_by_key(|found| found.text.len())?);
    let Value::List(_) = written.value else { return Some(longest) };
    let kept = |text: &String| Entry::at(text.clone(), written.span.clone());
    let items = texts.iter().map(|text| translation(text).map_or_else(|| kept(text), derived));
    Some(Entry { form: Form::List(items.collect()), ..longest })
}

fn typed(
    typer: &CardTyper,
    field: usize,
    entry: &Entry,
    source: Option<&Value>,
    found: &mut Vec<Problem>,
) -> Option<Box<Written>> {
    let source = source.and_then(Value::as_text).filter(|_| typer.spec.has_blanks(field));
    if let Some(problem) =
        source.and_then(|source| blank_count::against_source(source, &entry.text, &entry.span))
    {
        found.push(problem);
        return None;
    }
    let value = typer.value(field, entry, found)?;
    Some(Box::new(typer.formatted(field, entry, value, found)))
}

fn translate_names(deck: &mut Deck, field: usize, edition: &Edition) -> Result<(), Problem> {
    let written = deck.column(field).filter_map(|(.., written)| written.value.as_text());
    let sources: IndexSet<&str> =
        deck.spec.fields[field].choices.iter().map(String::as_str).chain(written).collect();
    let name_of = |source: &str| cleaned(edition.text(NAME, source));
    distinct(deck.spec.field_name(field), sources.iter().copied(), |source| edition.get(NAME, source))?;
    let source_names = sources.iter().rev().map(|source| (name_of(source), (*source).to_owned())).collect();
    for written in deck.cards.iter_mut().filter_map(|card| card.values[field].as_deref_mut()) {
        if let Some(translation) = written.value.as_text().and_then(|source| edition.get(NAME, source)) {
            *written = Written::plain(Value::Text(cleaned(&translation.text)), translation.span.clone());
        }
    }
    let own = &mut deck.spec.fields[field].value;
    own.choices = own.choices.iter().map(|choice| name_of(choice)).collect();
    own.source_names = source_names;
    Ok(())
}

/// Texts that differ in the source must differ here too, by more than their case.
fn distinct<'a, 'e>(
    field: &str,
    sources: impl Iterator<Item = &'a str>,
    translation: impl Fn(&'a str) -> Option<&'e Translation>,
) -> Result<(), Problem> {
    let mut taken = FxHashMap::default();
    for source in sources {
        let own = translation(source);
        if let Some(other) = taken.insert(own.map_or(source, |own| &own.text).to_lowercase(), source)
            && other.to_lowercase() != source.to_lowercase()
            && let Some(to_blame) = own.or_else(|| translation(other))
        {
            return Err(invalid_translation::same_words(field, [other, source], to_blame));
        }
    }
    Ok(())
}
