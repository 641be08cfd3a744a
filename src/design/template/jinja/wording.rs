//! The filters that follow the game's language.

use std::borrow::Cow;
use std::sync::Arc;

use minijinja::{Environment, Error, Value};

use super::names;
use super::printing::{Escape, number_text};
use crate::base::language::{Grouping, Language};
use crate::model::Game;
use crate::model::phrases::Phrasebook;

const MOST_PLACES: usize = 15;

pub fn add_to(environment: &mut Environment, game: &Game, language: &Arc<Language>, escape: Escape) {
    let mut add_case = |name, change: fn(&Language, &str) -> String| {
        let language = Arc::clone(language);
        environment
            .add_filter(name, move |text: &Value| change(&language, &text_of(text, &language, escape)));
    };
    add_case("upper", |language, text| language.upper(text).into_owned());
    add_case("lower", |language, text| language.lower(text).into_owned());
    add_case("capitalize", Language::capitalized);
    add_case("title", |language, text| {
        let words = text.split_inclusive(|c: char| c.is_whitespace() || "-({[<".contains(c));
        words.map(|word| language.capitalized(word)).collect()
    });

    for (name, plus) in [("signed", "+"), ("minus", "")] {
        let language = Arc::clone(language);
        environment.add_filter(name, move |number: &Value| {
            // As a whole number, 2.0 has no point and −0.0 no sign.
            let number = i64::try_from(number.clone()).map_or_else(|_| number.clone(), Value::from);
            let is_negative = f64::try_from(number.clone())? < 0.0;
            let text = text_of(&number, &language, escape);
            Ok::<_, Error>(if is_negative { text.replace('-', "−") } else { format!("{plus}{text}") })
        });
    }

    let language = Arc::clone(language);
    environment.add_filter("number", move |value: &Value, places: Option<usize>| {
        let places = places.map(|places| places.min(MOST_PLACES));
        number_text(value, &language, Grouping::Thousands, places).map_or_else(|| value.clone(), Value::from)
    });
    if let Some(edition) = game.edition.clone() {
        environment.add_filter(names::FILTER, move |value: &Value| names::translated(value, &edition));
    }
    let phrases = Phrasebook::of(game);
    environment.add_filter("translated", move |english: &str, number: Option<i64>| match number {
        Some(number) => phrases.say(english, &[&number]),
        None => phrases.say(english, &[]),
    });
}

/// An empty field has no text, where minijinja would give it the text `None`.
fn text_of<'a>(value: &'a Value, language: &Language, escape: Escape) -> Cow<'a, str> {
    match value.as_str() {
        Some(text) => text.into(),
        None if value.is_none() => "".into(),
        None => {
            let number =
                number_text(value, language, Grouping::Plain, None).filter(|_| escape.is_for_people());
            number.unwrap_or_else(|| value.to_string()).into()
        }
    }
}
