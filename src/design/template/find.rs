//! Finds a template's file, and those that it includes.

use std::sync::Arc;

use super::file::TemplateFile;
use crate::base::files::{File, FileError, Folder};
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::base::text::{did_you_mean, quoted};
use crate::load::read::settings_file;
use crate::load::settings;
use crate::model::Game;
use crate::model::manifest::At;
use crate::rules::template::RULE;

pub struct TemplatePart {
    pub file: TemplateFile,
    pub source: Arc<Source>,
    pub is_built_in: bool,
}

/// Each template's includes, each once and deepest first, then the template itself, and last the game's look.
pub fn parts(game: &Game, names: &[&At<String>]) -> Result<Vec<TemplatePart>, Vec<Problem>> {
    let mut search =
        Search { places: game.template_places.clone(), including: Vec::new(), parts: Vec::new() };
    let added = names.iter().try_for_each(|name| search.add(name, &name.span(&game.source)));
    let added = added.and_then(|()| search.add_look(game));
    let Err(mut problems) = added else { return Ok(search.parts) };
    // To a writer, a template's bad syntax or unknown key is a problem of the template like any other.
    for problem in &mut problems {
        problem.rule = &RULE;
        problem.severity = RULE.severity;
    }
    Err(problems)
}

struct Search {
    places: Vec<(Folder, &'static str)>,
    /// The templates whose includes are being followed, the outermost first.
    including: Vec<String>,
    parts: Vec<TemplatePart>,
}

impl Search {
    fn add(&mut self, name: &str, named_at: &Span) -> Result<(), Vec<Problem>> {
        let name = name.strip_suffix(".toml").unwrap_or(name);
        let deepest = limits::INCLUDE_DEPTH;
        if self.including.iter().any(|outer| outer == name) || self.including.len() > deepest {
            let message =
                format!("{} includes itself, or is more than {deepest} includes deep", quoted(name));
            return Err(vec![RULE.at(named_at, message, "remove this include")]);
        }
        let (file, is_built_in) = self.read(name, named_at)?;
        if self.parts.iter().any(|part| part.source.path == file.path) {
            return Ok(());
        }
        let source = settings_file(&file)?;
        let file: TemplateFile = settings::parse(&source)?;
        self.including.push(name.to_owned());
        for inner in &file.include {
            self.add(inner, &inner.span(&source))?;
        }
        self.including.pop();
        self.parts.push(TemplatePart { file, source, is_built_in });
        Ok(())
    }

    fn add_look(&mut self, game: &Game) -> Result<(), Vec<Problem>> {
        if !game.look.is_empty() {
            let source = Arc::new(Source::new(&game.source.path, game.look.clone()));
            self.parts.push(TemplatePart { file: settings::parse(&source)?, source, is_built_in: true });
        }
        Ok(())
    }

    /// Also says whether it is a built-in one.
    fn read(&self, name: &str, named_at: &Span) -> Result<(File, bool), Problem> {
        for (folder, prefix) in &self.places {
            match folder.read(&format!("{prefix}{name}.toml"), limits::SETTINGS_BYTES) {
                Ok(file) => return Ok((file, *prefix != "templates/")),
                Err(FileError::Missing) => {}
                Err(problem) => {
                    let message = format!("the template {} {problem}", quoted(name));
                    return Err(RULE.at(
                        named_at,
                        message,
                        "keep templates in the game's `templates` folder",
                    ));
                }
            }
        }
        let message = format!("there is no template {}", quoted(name));
        Err(RULE.at(named_at, message, did_you_mean(name, self.names())))
    }

    fn names(&self) -> impl Iterator<Item = String> {
        let files =
            self.places.iter().flat_map(|(folder, prefix)| folder.entries(prefix.trim_end_matches('/')));
        let names = files.filter_map(|file| file.strip_suffix(".toml").map(str::to_owned));
        names.filter(|name| name != "kinds")
    }
}
