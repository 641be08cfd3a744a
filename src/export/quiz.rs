//! The PDFs of a quiz night, slides, a test or a study list.

use rayon::prelude::*;

use super::sheets::Pdf;
use crate::base::error::Result;
use crate::base::text::counted;
use crate::canvas::display::Page;
use crate::canvas::pdf::{self, About};
use crate::check::{Checked, Draft};
use crate::design::impose::{Imposed, Plan};
use crate::design::layout::low_ink::LowInk;
use crate::design::quiz::QuizFile;

/// None when there are no questions. Slides come only with the first paper.
pub fn files(checked: &Checked, plan: &Plan) -> Result<Vec<Pdf>> {
    let Some(quiz) = checked.quiz.as_ref().filter(|quiz| quiz.questions > 0) else { return Ok(Vec::new()) };
    let is_first = checked.plans.first().is_none_or(|first| first.paper.name == plan.paper.name);
    let wanted = quiz.files.par_iter().filter(|own| own.size.is_none() || is_first);
    wanted.map(|own| file(checked, plan, own)).collect()
}

fn file(checked: &Checked, plan: &Plan, file: &QuizFile) -> Result<Pdf> {
    let game = &checked.game;
    let pages = pages(checked, plan, file);
    let paper = if file.size.is_some() { String::new() } else { format!("-{}", plan.paper.name) };
    let mut name = checked.named(&format!("{}-{}{paper}", game.id, file.name));
    if plan.low_ink != game.manifest.print.low_ink.unwrap_or(false) {
        name += if plan.low_ink { "-low-ink" } else { "-full-ink" };
    }
    Ok(Pdf {
        name: name + ".pdf",
        bytes: pdf::write(&pages, &About { title: game.title(), language: game.language(), duplex: None })?,
        contents: format!("{}, on {}", file.contents, counted(pages.len(), "page")),
        two_sided: false,
    })
}

/// All of them together, to look through.
pub fn imposed(draft: &Draft, plan: &Plan) -> Imposed {
    let files = draft.quiz.iter().flat_map(|quiz| &quiz.files);
    let pages: Vec<Page> = files.flat_map(|file| pages(draft, plan, file)).collect();
    let cards = draft.quiz.as_ref().map_or(0, |quiz| quiz.questions);
    Imposed { cards, sheets: pages.len(), pages, two_sided: false }
}

fn pages(draft: &Draft, plan: &Plan, file: &QuizFile) -> Vec<Page> {
    let size = file.size.unwrap_or(plan.paper.size);
    let mut pages = file.document.pages(draft.game.title(), size, &draft.resources.typesetter);
    if plan.low_ink {
        LowInk::pages(&mut pages, size);
    }
    pages
}
