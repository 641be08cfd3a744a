//! Finds and reads the file that describes a stock.

use std::path::Path;

use super::{read, settings};
use crate::base::error::Refusal;
use crate::base::files::{File, FileError, FileSystem};
use crate::base::geometry::in_mm;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::text::{did_you_mean, quoted, slug};
use crate::model::Game;
use crate::model::manifest::Stock;
use crate::rules::setting::RULE;

/// In points: what rounding may add to a measure.
const SLACK: f64 = 0.3;

/// `stocks/NAME.toml`, wherever the game's templates are looked for.
pub fn named(game: &Game, name: &str) -> Result<File, Refusal> {
    let (places, mut known) = (game.template_places.clone(), Vec::new());
    let stem = name.strip_suffix(".toml").unwrap_or(name);
    for (folder, prefix) in &places {
        match folder.read(&format!("{prefix}stocks/{stem}.toml"), limits::SETTINGS_BYTES) {
            Ok(file) => return Ok(file),
            Err(FileError::Missing) => known.extend(folder.entries(&format!("{prefix}stocks"))),
            Err(problem) => return Err(unreadable(name, &problem)),
        }
    }
    let hint = did_you_mean(stem, known.iter().filter_map(|file| file.strip_suffix(".toml")));
    Err(Refusal { message: format!("there is no stock {}", quoted(name)), help: hint })
}

/// A flag may also give a file's path.
pub fn asked_for(files: &FileSystem, game: &Game, name: &str) -> Result<File, Refusal> {
    if !name.ends_with(".toml") {
        return named(game, name);
    }
    files.open(Path::new(name), limits::SETTINGS_BYTES).map_err(|problem| unreadable(name, &problem))
}

fn unreadable(name: &str, problem: &FileError) -> Refusal {
    let help = "a game keeps its stocks in `templates/stocks`".to_owned();
    Refusal { message: format!("the stock {} {problem}", quoted(name)), help }
}

pub fn parse(file: &File) -> Result<Stock, Vec<Problem>> {
    let source = read::settings_file(file)?;
    let mut stock: Stock = settings::parse(&source)?;
    let name = slug(&file.path.file_stem().unwrap_or_default().to_string_lossy(), 60);
    stock.name = if name.is_empty() { "stock".to_owned() } else { name };

    let mut found = Vec::new();
    if stock.card.round {
        found.push(RULE.at(
            &stock.card.span(&source),
            "a stock's cards are rectangles",
            "write a measure such as `85x54mm`",
        ));
    }
    let (cards, paper) = (stock.bounds(), stock.paper.size);
    let axes = [
        (&stock.columns, "columns", cards.x1 - cards.x0.min(0.0), paper.width, "wide"),
        (&stock.rows, "rows", cards.y1 - cards.y0.min(0.0), paper.height, "high"),
    ];
    for (count, key, needed, room, measure) in axes {
        let span = count.span(&source);
        if count.value == 0 {
            found.push(RULE.at(&span, format!("the stock has no {key}"), "write 1 or more"));
        } else if needed > room + SLACK {
            let message = format!(
                "these {key} need {} mm, but the paper is {} mm {measure}",
                in_mm(needed),
                in_mm(room)
            );
            found.push(RULE.at(&span, message, "measure the sheet again, with its longer side running down"));
        }
    }
    if found.is_empty() { Ok(stock) } else { Err(found) }
}
