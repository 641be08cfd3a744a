//! Which of a deck's cards to keep, as flags and as the keys of a deck.

use crate::base::limits;
use clap::{Args, value_parser};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Clone, Default, Args)]
pub struct PoolOptions {
    /// Keep the cards with this value, or with FIELD!=VALUE those without. Repeat it: one field's values are alternatives, and different fields must all match
    #[arg(long, value_name = "FIELD=VALUE", value_parser = field_and_value)]
    pub only: Vec<(String, String)>,
    /// Keep this many cards, spread evenly over the categories
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=limits::CARDS as i64))]
    pub sample: Option<u32>,
    /// The same seed gives the same cards [default: a new one each time]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

fn field_and_value(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((field, _)) if field.trim().ends_with(['<', '>', '~']) => {
            Err("only = and != can compare values")
        }
        Some((field, value)) if !field.trim().is_empty() => Ok((field.trim().into(), value.trim().into())),
        _ => Err("give a field and its value, such as category=Science"),
    }
}

/// One value, or a list of alternatives.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "this is not a card's value; write a text, a number, or a list of them")]
pub enum Alternatives {
    Text(String),
    Number(serde_json::Number),
    List(Vec<Alternatives>),
}

impl Alternatives {
    pub fn texts(&self) -> Vec<String> {
        match self {
            Self::Text(text) => vec![text.trim().to_owned()],
            Self::Number(number) => vec![number.to_string()],
            Self::List(items) => items.iter().flat_map(Self::texts).collect(),
        }
    }
}
