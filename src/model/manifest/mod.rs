//! game.toml. Doc comments on its types become the JSON Schema's descriptions.

mod at;
mod choice;
mod field;
mod look;
mod packing;
mod print;
mod scaling;
mod source;
mod stock;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use validator::Validate;

pub use at::At;
pub use choice::{Alternatives, PoolOptions};
pub use field::{Bounds, Count, Field};
pub use look::{Accent, LookFlags, Theme};
pub use packing::{BoxSettings, Thickness};
pub use print::{Layout, Orientation, PrintSettings};
pub use source::{AnswerIs, ColumnRef, Language, ReadOptions, SheetOptions, SourceSpec};
pub use stock::Stock;

use crate::base::geometry::{CardSize, Length};
use crate::base::text::{did_you_mean, quoted};
use crate::model::value::{FieldType, Players};

pub const FILE_NAME: &str = "game.toml";
pub const FORMAT: u32 = 1;
/// In points.
pub const LARGE_PRINT: f64 = 16.0;

/// A game: its decks, their fields, and how they print.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "deckpress game.toml")]
pub struct Manifest {
    /// The version of this file's format.
    #[schemars(extend("const" = FORMAT))]
    pub format: At<u32>,
    /// Names the output files. The default is the folder's name.
    pub id: Option<At<String>>,
    pub title: At<String>,
    /// Makes this an expansion of another game: a built-in one, or a folder beside this one or in its project.
    pub extends: Option<At<String>>,
    /// What an expansion's cards are marked with: up to three characters, or a picture. The default is its initials.
    pub mark: Option<At<String>>,
    /// One line about the game.
    pub description: Option<String>,
    /// A tag such as `en` or `pt-BR`. It decides how numbers are read and words are hyphenated.
    #[serde(default)]
    pub language: Language,
    pub players: Option<At<Players>>,
    /// Font files or patterns such as `fonts/*`, for templates to name and for scripts that the built-in fonts lack.
    #[serde(default)]
    pub fonts: Vec<At<String>>,
    /// The look of the built-in templates.
    pub theme: Option<Theme>,
    /// The colour that templates call `accent`, and that of every category.
    pub accent: Option<Accent>,
    /// A picture that the built-in designs put beside the title.
    pub logo: Option<At<String>>,
    /// The built-in designs put the title on each card, as they do with a logo.
    #[serde(default)]
    pub show_title: bool,
    /// No word of a question, option or answer is under 16 pt.
    #[serde(default)]
    pub large_print: bool,
    /// Pictures that markup can show as `:name:`.
    #[serde(default)]
    pub icons: IndexMap<String, At<String>>,
    /// Numbers for the rulebook, the templates and the bundle.
    #[serde(default)]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub rules: IndexMap<String, At<toml::Value>>,
    /// The level of any rule, by its name.
    #[serde(default)]
    pub lint: IndexMap<String, At<Level>>,
    /// Words that are spelt as the game means them, and so are no typos.
    #[serde(default)]
    pub words: Vec<String>,
    /// Defaults for the printing options.
    #[serde(default)]
    pub print: PrintSettings,
    /// The look of rules.md in print.
    #[serde(default)]
    pub rulebook: RulebookLook,
    /// What `deckpress box` makes.
    #[serde(rename = "box")]
    pub tuck_box: Option<At<BoxSettings>>,
    #[serde(rename = "deck", default)]
    pub decks: Vec<At<DeckSpec>>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RulebookLook {
    /// The colour of the title and headings: `#rrggbb` or a CSS name.
    pub color: Option<At<String>>,
    /// The font of the title and headings.
    pub font: Option<At<String>>,
}

/// How seriously a rule is taken.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[serde(alias = "off")]
    Allow,
    Advice,
    #[serde(alias = "warn")]
    Warning,
    #[serde(alias = "deny")]
    Error,
}

/// Cards that share fields, a size and a design.
#[derive(Debug, Clone, Deserialize, JsonSchema, Validate)]
#[serde(deny_unknown_fields)]
pub struct DeckSpec {
    pub id: At<String>,
    #[validate(length(min = 1, max = 80, message = "a deck's title has 1 to 80 characters"))]
    pub title: Option<String>,
    /// Deck files, or patterns such as `questions/*.csv`. Without any, the deck is one card drawn by its templates.
    #[serde(default)]
    pub sources: Vec<At<SourceSpec>>,
    /// A name such as `poker` or `tarot landscape`, a measure such as `63x88mm`, or `38mm round`.
    #[serde(default)]
    pub size: CardSize,
    /// The size that the templates were drawn for, if it is another. The design is scaled to fit `size`.
    pub drawn_for: Option<CardSize>,
    /// On a card of other proportions, let the scaled design's `100%` be the whole card, and do not centre it.
    #[serde(default)]
    pub stretch: bool,
    /// What `size` was, when the printing options have changed it.
    #[serde(skip)]
    pub declared_size: Option<CardSize>,
    /// From the game's `large_print`.
    #[serde(skip)]
    pub large_print: bool,
    /// How far text must stay from the cut. The default is 3 mm.
    pub safe: Option<Length>,
    /// The front's template. Required, unless an expansion inherits it.
    #[schemars(with = "Option<String>")]
    pub front: At<String>,
    /// A template that is drawn over each front. In an expansion, the default is `expansion-mark`.
    pub overlay: Option<At<String>>,
    /// The back's template. Without one, backs are blank.
    pub back: Option<At<String>>,
    /// The fronts are hidden information, so all backs must be alike.
    #[serde(default)]
    pub secret: bool,
    /// A card that repeats another exactly is printed once, with a warning, and is no error.
    #[serde(default)]
    pub skip_repeats: bool,
    /// How many cards the deck must have, counting copies.
    pub count: Option<At<Count>>,
    /// How many of its one card a deck without sources has.
    #[validate(range(min = 1, max = 1000, message = "a card can have 1 to 1,000 copies"))]
    pub copies: Option<u32>,
    /// Keeps the cards that match, as in `{ category = ["Science", "Sport"], level = 1 }`.
    #[serde(default)]
    pub only: IndexMap<String, At<Alternatives>>,
    /// Keeps this many cards, spread evenly over the categories.
    pub sample: Option<At<u32>>,
    /// Another seed gives another sample. The default is 1.
    pub seed: Option<At<u64>>,
    /// How many questions share each printed card.
    #[serde(alias = "per_card")]
    pub group: Option<At<u32>>,
    #[serde(default)]
    pub fields: IndexMap<String, At<Field>>,
}

impl Manifest {
    /// The deck with this id, or the first that is read from files.
    pub fn deck_with_fields(&self, id: Option<&str>) -> Result<&DeckSpec, String> {
        let decks = || self.decks.iter().map(|deck| &deck.value).filter(|deck| !deck.fields.is_empty());
        decks().find(|deck| id.is_none_or(|id| *deck.id == id)).ok_or_else(|| {
            let (id, ids) = (id.unwrap_or_default(), decks().map(|deck| deck.id.as_str()));
            format!("{} has no deck {} with fields; {}", self.title.value, quoted(id), did_you_mean(id, ids))
        })
    }

    pub fn icon_names(&self) -> Vec<String> {
        self.icons.keys().cloned().collect()
    }

    pub fn rules_as_json(&self) -> serde_json::Map<String, serde_json::Value> {
        fn json(value: &toml::Value) -> serde_json::Value {
            match value {
                toml::Value::Datetime(date) => date.to_string().into(),
                toml::Value::Array(items) => items.iter().map(json).collect(),
                toml::Value::Table(table) => {
                    table.iter().map(|(key, value)| (key.clone(), json(value))).collect()
                }
                other => serde_json::to_value(other).unwrap_or_default(),
            }
        }
        self.rules.iter().map(|(key, value)| (key.clone(), json(value))).collect()
    }
}

impl DeckSpec {
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.id)
    }

    /// It shrinks with a design that is scaled down.
    pub fn safe(&self) -> f64 {
        self.safe.map_or(3.0 * crate::base::geometry::MM, |length| length.0) * self.scale().min(1.0)
    }

    /// The field that names a card: the one marked `main`, or else the first required text.
    pub fn main_field(&self) -> Option<usize> {
        let first = |test: fn(&Field) -> bool| self.fields.values().position(|field| test(field));
        first(|field| field.main)
            .or_else(|| first(|field| field.required && field.kind == FieldType::Text))
            .or_else(|| first(|field| field.required))
    }

    /// The field named `answer`, which several rules know about.
    pub fn answer_field(&self) -> Option<usize> {
        self.fields.get_index_of("answer").filter(|answer| Some(*answer) != self.main_field())
    }

    /// The list that the answer must be among.
    pub fn options_field(&self) -> Option<usize> {
        self.fields.get_index_of(self.fields[self.answer_field()?].among.as_ref()?)
    }

    /// The field of that name, or else the one that plays the part of `main`, `options` or `picture`.
    pub fn field_for(&self, name: &str) -> Option<usize> {
        self.fields.get_index_of(name).or_else(|| match name {
            "main" => self.main_field(),
            "options" => self.options_field(),
            "picture" => self.fields.values().position(|field| field.kind == FieldType::Image),
            _ => None,
        })
    }

    /// The smallest size of a field's words on paper, in points.
    pub fn least_size(&self, field: usize) -> f64 {
        let is_asked = || {
            [self.main_field(), self.answer_field(), self.options_field()].contains(&Some(field))
                || ["accept", "forbidden"].contains(&self.field_name(field))
        };
        if self.large_print && is_asked() { LARGE_PRINT } else { 0.0 }
    }

    pub fn has_main_text(&self) -> bool {
        self.main_field().is_some_and(|main| self.fields[main].kind == FieldType::Text)
    }

    pub fn picture_fields(&self) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(|at| self.fields[*at].kind == FieldType::Image)
    }

    pub fn has_questions(&self) -> bool {
        self.has_main_text() && self.answer_field().is_some()
    }

    /// Underscores are blanks in the main text and in fields that count blanks; elsewhere they may be part of a URL.
    pub fn has_blanks(&self, field: usize) -> bool {
        self.fields[field].blanks.is_some() || self.main_field() == Some(field)
    }

    pub fn field_name(&self, field: usize) -> &str {
        self.fields.get_index(field).map_or("", |(name, _)| name)
    }
}
