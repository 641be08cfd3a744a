//! One HTML file that plays a deck: the reference frontend, with the bundle and its pictures inside.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::output::{Made, OutputFolder};
use crate::base::error::{Error, Result};
use crate::base::text::counted;
use crate::check::Checked;
use crate::model::bundle::Bundle;

const PAGE: &str = include_str!("../../frontend/index.html");
const STYLE: &str = include_str!("../../frontend/style.css");
/// Each comes after those that it imports.
const MODULES: [&str; 6] = [
    include_str!("../../frontend/words.js"),
    include_str!("../../frontend/text.js"),
    include_str!("../../frontend/cards.js"),
    include_str!("../../frontend/session.js"),
    include_str!("../../frontend/screens.js"),
    include_str!("../../frontend/main.js"),
];

pub fn write(checked: &Checked, folder: &OutputFolder) -> Result<Vec<Made>> {
    let bundle = playable(checked)?;
    let cards: usize = bundle.decks.iter().map(|deck| deck.cards.len()).sum();
    if cards == 0 {
        return Err(Error::new(format!("{} has no questions or prompts to play", checked.game.title())));
    }
    let (name, batch) = (format!("{}.html", checked.named(&bundle.game.id)), folder.begin()?);
    let contents = format!("{}, to play in a browser", counted(cards, "card"));
    let made = batch.add_listed(&name, page(&bundle).as_bytes(), contents)?;
    batch.commit()?;
    Ok(vec![made])
}

/// Only the cards that can be played, with their pictures in the place of the paths.
fn playable(checked: &Checked) -> Result<Bundle> {
    let mut bundle = checked.bundle();
    bundle.rulebook = None;
    for deck in &mut bundle.decks {
        deck.cards.retain(|card| card.kind.is_some() && card.copies > 0);
    }
    bundle.decks.retain(|deck| !deck.cards.is_empty());
    let shown: FxHashSet<String> = checked.game.decks.iter().flat_map(|deck| deck.picture_names()).collect();
    let Some(look) = &mut bundle.look else { return Ok(bundle) };
    look.icons.clear();
    look.pictures.retain(|name, _| shown.contains(name));
    for (name, path) in &mut look.pictures {
        let bytes = checked.picture_file(name)?;
        let kind = match path.rsplit('.').next() {
            Some("svg") => "svg+xml",
            Some("png") => "png",
            _ => "jpeg",
        };
        *path = format!("data:image/{kind};base64,{}", STANDARD.encode(bytes));
    }
    Ok(bundle)
}

fn page(bundle: &Bundle) -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: String =
        lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect();
    let style = STYLE.replace('\r', "");
    let hash = |text: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(text)));
    let fill = |name: &str| match name {
        "policy" => format!(
            "default-src 'none'; img-src data:; style-src {}; script-src {}",
            hash(&style),
            hash(&script)
        ),
        "language" => html_escape::encode_double_quoted_attribute(&bundle.game.language).into_owned(),
        "title" => html_escape::encode_text(&bundle.game.title).into_owned(),
        "style" => format!("<style>{style}</style>"),
        // No card's text can close the element that holds it.
        "bundle" => {
            let json = serde_json::json!(bundle).to_string().replace('<', "\\u003c");
            format!("<script id=\"bundle\" type=\"application/json\">{json}</script>")
        }
        _ => format!("<script type=\"module\">{script}</script>"),
    };
    PAGE.split('@')
        .enumerate()
        .map(|(at, part)| if at % 2 == 0 { part.to_owned() } else { fill(part) })
        .collect()
}
