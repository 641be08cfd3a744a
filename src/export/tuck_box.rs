//! A game's boxes, as one PDF for each paper.

use super::output::{Made, OutputFolder};
use super::sheets::Pdf;
use crate::base::error::{Error, Result};
use crate::base::geometry::MM;
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::canvas::pdf::{self, About};
use crate::check::Checked;
use crate::check::printing::box_misfit;
use crate::design::impose::Plan;
use crate::design::impose::tuck_box::{Measures, Packing};
use crate::design::packaging::Boxes;
use crate::model::manifest::{BoxSettings, Layout};
use crate::model::phrases::Phrasebook;

pub fn write(checked: &Checked, asked: &BoxSettings, folder: &OutputFolder) -> Result<Vec<Made>> {
    let settings = checked.box_settings(asked);
    let stack = checked.stack(&settings).ok_or_else(|| Error::new("there are no cards to put in a box"))?;
    let (batch, mut made) = (folder.begin()?, Vec::new());
    for plan in &checked.plans {
        let boxes =
            Boxes::design(&checked.game, &checked.resources, &checked.layouts, stack, &settings, plan);
        let boxes =
            boxes.ok_or_else(|| Error::new(format!("{}; name a larger --paper", box_misfit(stack, plan))))?;
        let pdf = pdf_of(checked, plan, &boxes)?;
        made.push(batch.add_listed(&pdf.name, &pdf.bytes, pdf.contents)?);
    }
    batch.commit()?;
    Ok(made)
}

/// The box that game.toml asks for. `None` too when flags have left it no room, or the cards go to a shop.
pub fn of_game(checked: &Checked, plan: &Plan) -> Result<Option<Pdf>> {
    let (game, settings) = (&checked.game, checked.box_settings(&BoxSettings::default()));
    let is_wanted = game.manifest.tuck_box.is_some() && !game.loose && plan.layout != Layout::Single;
    let stack = checked.stack(&settings).filter(|_| is_wanted);
    let boxes = stack
        .and_then(|stack| Boxes::design(game, &checked.resources, &checked.layouts, stack, &settings, plan));
    let is_sound = |problem: &Problem| !problem.is_error() || game.allows(problem.rule);
    boxes
        .filter(|boxes| boxes.problems.iter().all(is_sound))
        .map(|boxes| pdf_of(checked, plan, &boxes))
        .transpose()
}

fn pdf_of(checked: &Checked, plan: &Plan, boxes: &Boxes) -> Result<Pdf> {
    let game = &checked.game;
    let title = format!("{}: {}", game.title(), Phrasebook::of(game).say("box", &[]));
    let pages = boxes.pages(game.title(), plan, &checked.resources);
    let bytes = pdf::write(&pages, &About { title: &title, language: game.language(), duplex: None })?;
    Ok(Pdf {
        name: name(checked, plan),
        bytes,
        contents: contents(&boxes.packing, pages.len()),
        two_sided: false,
    })
}

/// A box for cards of another size than the game's own adds that to its name.
fn name(checked: &Checked, plan: &Plan) -> String {
    let game = &checked.game;
    let usual = &game.manifest.print;
    let stock =
        plan.stock.as_ref().map(|stock| stock.name.clone()).filter(|name| Some(name) != usual.stock.as_ref());
    let size = plan.size.filter(|_| plan.size != usual.size).map(|size| size.name());
    let low_ink = (plan.low_ink && usual.low_ink != Some(true)).then(|| "low-ink".to_owned());
    let per_sheet =
        plan.per_sheet.filter(|_| usual.per_sheet.is_none()).map(|count| format!("{count}-per-sheet"));
    let fold = (plan.layout == Layout::Fold && usual.layout != Some(Layout::Fold)).then(|| "fold".to_owned());
    let variant: String = [stock, size, per_sheet, fold, low_ink]
        .into_iter()
        .flatten()
        .map(|part| format!("-{part}"))
        .collect();
    checked.named(&format!("{}-box-{}", game.id, plan.paper.name)) + &variant + ".pdf"
}

fn contents(packing: &Packing, sheets: usize) -> String {
    let Measures { width, height, depth } = packing.size;
    let [width, height, depth] = [width, height, depth].map(|measure| (measure / MM).round());
    let boxes = match packing.counts.len() {
        1 => "a box".to_owned(),
        count => format!("{count} boxes"),
    };
    let mut cards = counted(packing.counts.iter().sum::<usize>() - packing.tokens, "card");
    if packing.tokens > 0 {
        cards += &format!(" and {}", counted(packing.tokens, "token"));
    }
    format!("{boxes} of {width} × {height} × {depth} mm for {cards}, on {}", counted(sheets, "sheet"))
}
