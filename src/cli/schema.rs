use schemars::generate::SchemaSettings;

use super::writing::give_up;
use super::{Status, terminal};
use crate::base::error::{Error, Result};
use crate::base::files::disk;
use crate::design::template::TemplateFile;
use crate::load::{self, find_game};
use crate::model::bundle::Bundle;
use crate::model::deck_schema;
use crate::model::engines::{CloseEnoughRules, GuessworkRules};
use crate::model::manifest::{Manifest, Stock};
use crate::tools::preview::Protocol;

/// Print a JSON Schema, for editors and validators
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  deckpress schema game > game.schema.json\n  deckpress schema deck my-game/questions > questions.schema.json"
)]
pub struct Args {
    format: Format,
    /// For `deck`: whose cards the file holds [default: those of a loose deck]
    #[arg(value_name = "GAME[/DECK]")]
    game: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// What `export --to json` writes
    Bundle,
    /// A deck file in TOML, JSON or YAML
    Deck,
    /// game.toml
    Game,
    /// A card template
    Template,
    /// A sheet of perforated cards
    Stock,
    /// What the page and the program say to each other. It is no stable interface
    #[value(hide = true)]
    Page,
}

pub fn run(args: &Args) -> Result<Status> {
    // Draft 7 is what TOML editors read.
    let settings = SchemaSettings::draft07();
    let schema = match args.format {
        Format::Deck => return deck(args.game.as_deref()),
        _ if args.game.is_some() => return Err(Error::new("only `schema deck` takes a game")),
        Format::Bundle => {
            let mut generator = settings.for_serialize().with_transform(without_nulls).into_generator();
            // Nothing refers to these, since `rules` may hold anything.
            generator.subschema_for::<CloseEnoughRules>();
            generator.subschema_for::<GuessworkRules>();
            generator.into_root_schema_for::<Bundle>()
        }
        Format::Page => settings.for_serialize().into_generator().into_root_schema_for::<Protocol>(),
        Format::Game => settings.into_generator().into_root_schema_for::<Manifest>(),
        Format::Stock => settings.into_generator().into_root_schema_for::<Stock>(),
        Format::Template => settings.into_generator().into_root_schema_for::<TemplateFile>(),
    };
    terminal::data(|out| writeln!(out, "{:#}", schema.as_value()))?;
    Ok(Status::Done)
}

fn deck(game: Option<&str>) -> Result<Status> {
    let (folder, deck) = game.map(|name| find_game(&disk(), name)).transpose()?.unzip();
    let manifest = match load::settings_of(folder.as_ref()) {
        Ok(manifest) => manifest,
        Err(problems) => return Ok(give_up(problems, "fix the game first")),
    };
    let decks = match &deck {
        Some(id) => vec![manifest.deck_with_fields(id.as_deref()).map_err(Error::new)?],
        None => manifest.decks.iter().map(|kind| &kind.value).collect(),
    };
    terminal::data(|out| writeln!(out, "{:#}", deck_schema::of(&decks, game.is_some())))?;
    Ok(Status::Done)
}

/// A bundle leaves out what it lacks, and never writes null.
fn without_nulls(schema: &mut schemars::Schema) {
    if let Some(types) = schema.get_mut("type").and_then(|types| types.as_array_mut()) {
        types.retain(|name| name != "null");
    }
    if let Some(choices) = schema.get_mut("anyOf").and_then(|choices| choices.as_array_mut()) {
        choices.retain(|choice| choice["type"] != "null");
    }
    schemars::transform::transform_subschemas(&mut without_nulls, schema);
}
