//! Settles how a game is to be printed, and finds what would keep it off the paper.

use kurbo::Vec2;

use super::Draft;
use crate::base::error::{Error, Result};
use crate::base::files::FileSystem;
use crate::base::geometry::described;
use crate::base::problem::Problem;
use crate::base::source::Span;
use crate::base::text::quoted;
use crate::canvas::display::{Page, Piece};
use crate::design::impose::tuck_box::Stack;
use crate::design::impose::{self, CardCopy, Imposed, Plan, booklet};
use crate::design::packaging::{self, Boxes};
use crate::load::{settings, stock};
use crate::model::manifest::{BoxSettings, DeckSpec, Layout, PrintSettings, Stock};
use crate::model::phrases::Phrasebook;
use crate::model::{Card, Deck, Game};
use crate::rules::{paper_fit, setting, unreadable_text};

/// What a run will put on paper, with the settings that overrule the game's.
#[derive(Clone, Default)]
pub struct Printing {
    pub print: PrintSettings,
    pub job: Job,
}

#[derive(Clone, Default)]
pub enum Job {
    #[default]
    AllCards,
    /// Those that are left out need not fit.
    SomeCards,
    /// With the thickness and sleeves that were asked for.
    Boxes(Box<BoxSettings>),
    /// Images or data, for which the cards keep their own size.
    NoPaper,
}

impl Printing {
    pub fn of(job: Job) -> Self {
        Self { job, ..Self::default() }
    }

    pub fn prints_no_cards(&self) -> bool {
        self.print.layout.is_some_and(Layout::is_quiz)
    }

    /// Gives the game's decks the size that they will print at. Problems of flags stop the command.
    pub fn settle(&self, files: &FileSystem, game: &mut Game) -> Result<(Vec<Plan>, Vec<Problem>)> {
        let mut settings = self.print.or(&game.manifest.print);
        let is_box = matches!(self.job, Job::Boxes(_));
        if is_box {
            // The paper that is asked for is the box's, and the cards are still on the game's stock.
            let cards = PrintSettings { paper: Vec::new(), ..self.print.clone() }.or(&game.manifest.print);
            settings = PrintSettings {
                stock: cards.stock,
                layout: cards.layout.filter(|layout| *layout == Layout::Fold),
                ..settings
            };
        }
        if matches!(self.job, Job::NoPaper) {
            return Ok((Plan::each(&settings, None, &Phrasebook::of(game)), Vec::new()));
        }
        let (stock, problems) = match self.stock(files, game, &settings)? {
            Ok(stock) => (stock, Vec::new()),
            Err(problems) => (None, problems),
        };
        let mut plans = Plan::each(&settings, stock.as_ref().filter(|_| !is_box), &Phrasebook::of(game));
        for deck in &mut game.decks {
            let own = deck.spec.size;
            let by_count = || impose::largest_card(own, settings.per_sheet?.get().into(), &plans);
            let asked = settings.size.or_else(by_count).filter(|_| !own.round);
            if let Some(size) = stock.as_ref().map(|stock| stock.size_for(own)).or(asked) {
                deck.spec.resize(size);
            }
        }
        for plan in &mut plans {
            plan.stock.clone_from(&stock);
        }
        Ok((plans, problems))
    }

    fn stock(
        &self,
        files: &FileSystem,
        game: &Game,
        settings: &PrintSettings,
    ) -> Result<std::result::Result<Option<Stock>, Vec<Problem>>> {
        const LAYOUTS: &str = "use the `duplex`, `manual` or `fronts` layout";
        let Some(name) = &settings.stock else { return Ok(Ok(None)) };
        if self.print.stock.is_some() {
            if !settings.suits_stock() {
                return Err(Error::new(format!("this --layout cannot be printed on a --stock; {LAYOUTS}")));
            }
            let file = stock::asked_for(files, game, name)?;
            return Ok(stock::parse(&file).map(Some));
        }
        let refuse =
            |key, message: String, help: &str| Err(vec![setting::RULE.at(&place(game, key), message, help)]);
        Ok(match stock::named(game, name) {
            Err(refusal) => refuse("stock", refusal.message, &refusal.help),
            Ok(_) if !settings.suits_stock() => {
                refuse("layout", format!("this layout cannot be printed on {}", quoted(name)), LAYOUTS)
            }
            Ok(_) if settings.size.is_some() => refuse(
                "size",
                format!("{} decides the cards' size", quoted(name)),
                "remove `size` or `stock`",
            ),
            Ok(file) => stock::parse(&file).map(Some),
        })
    }

    /// If flags make the cards too large for the paper, printing fails later with an `Error`, and nothing is reported here.
    pub fn problems(&self, draft: &Draft) -> Vec<Problem> {
        let is_as_set = !self.print.changes_room();
        let mut found = small_texts(draft);
        if matches!(self.job, Job::AllCards | Job::SomeCards) {
            found.extend(backs_off_the_paper(draft).into_iter().chain(booklet_misfit(draft)));
        }
        match (&self.job, &draft.game.manifest.tuck_box) {
            (Job::Boxes(asked), _) => {
                found.extend(box_problems(draft, &draft.box_settings(asked), is_as_set))
            }
            (Job::AllCards, tuck_box) if is_as_set => {
                found.extend(misfit(draft));
                found.extend(tuck_box.iter().flat_map(|settings| box_problems(draft, settings, true)));
            }
            _ => {}
        }
        found
    }
}

impl Draft {
    /// So many `copies` of each card that was laid out, on pages.
    pub fn imposed(&self, plan: &Plan, copies: &dyn Fn(&Deck, &Card) -> u32) -> Result<Imposed> {
        let mut all = Vec::new();
        for (deck, card, sides) in self.cards() {
            let copy = CardCopy { deck: &deck.spec, front: sides.front.clone(), back: sides.back.clone() };
            all.extend(std::iter::repeat_n(copy, copies(deck, card) as usize));
        }
        impose::impose(self.game.title(), all, plan, &self.resources.typesetter)
    }

    /// The game's `[box]`, but for the thickness and sleeves that were asked for.
    pub fn box_settings(&self, asked: &BoxSettings) -> BoxSettings {
        let mut settings = self.game.manifest.tuck_box.clone().unwrap_or_default().value;
        // The game's thickness is of its cards as it sleeves them.
        if asked.sleeves.is_some_and(|sleeves| sleeves != settings.sleeves.unwrap_or(false)) {
            (settings.sleeves, settings.thickness) = (asked.sleeves, None);
        }
        settings.thickness = asked.thickness.or(settings.thickness);
        settings.is_folded = self.plans.first().is_some_and(|plan| plan.layout == Layout::Fold);
        settings
    }

    /// The cards that get printed, as the box must hold them.
    pub fn stack(&self, settings: &BoxSettings) -> Option<Stack> {
        packaging::stack(self.cards().map(|(deck, card, _)| (&deck.spec, card.copies)), settings)
    }
}

/// Of a key in `[print]`.
fn place(game: &Game, key: &str) -> Span {
    settings::span_of(&game.source, &["print", key])
}

fn first_written(game: &Game, keys: &[&str]) -> Option<Span> {
    keys.iter().find_map(|key| settings::place_of(&game.source, &["print", key]))
}

/// Where a deck's size is set, or else its id.
fn size_place(game: &Game, deck: &DeckSpec) -> Span {
    let id = deck.id.span(&game.source);
    first_written(game, &["size", "stock"])
        .or_else(|| settings::place_beside(&id, "deck", "size"))
        .unwrap_or(id)
}

fn misfit(draft: &Draft) -> Option<Problem> {
    let game = &draft.game;
    let decks: Vec<&DeckSpec> =
        game.decks.iter().filter(|deck| deck.count() > 0).map(|deck| &deck.spec).collect();
    let (plan, misfit) = draft.plans.iter().find_map(|plan| Some((plan, impose::misfit(&decks, plan)?)))?;
    let paper = misfit.paper.map(|name| format!("`paper = [\"{name}\"]` or ")).unwrap_or_default();
    let layout = if misfit.is_due_to_fold { "duplex" } else { "single" };
    let help = format!("make them smaller, or write {paper}`layout = \"{layout}\"` under [print]");
    let size = size_place(game, misfit.deck);
    let fits_by_default =
        impose::misfit(&decks, &Plan::new(&PrintSettings::default(), plan.paper.clone())).is_none();
    let keys: &[&str] = match (misfit.is_due_to_fold, fits_by_default) {
        (true, _) => &["layout"],
        (_, true) => &["margin", "orientation", "bleed"],
        _ => &["paper"],
    };
    Some(match first_written(game, keys) {
        Some(setting) => paper_fit::RULE.at(&setting, misfit.message, help).related_to(&size, "these cards"),
        None => paper_fit::RULE.at(&size, misfit.message, help),
    })
}

fn booklet_misfit(draft: &Draft) -> Option<Problem> {
    let page = draft.plans.first()?.rulebook_size.as_ref().filter(|_| draft.rulebook.is_some())?;
    let message = format!("two {} pages of the rulebook do not fit side by side on the paper", page.title());
    let span = first_written(&draft.game, &["rulebook_size"])
        .unwrap_or_else(|| draft.game.manifest.title.span(&draft.game.source));
    let fits = draft.plans.iter().any(|plan| booklet::plan_for(page.size, &draft.game, plan).is_some());
    (!fits).then(|| {
        paper_fit::RULE.at(&span, message, "choose a smaller size for the rulebook, or a larger paper")
    })
}

fn backs_off_the_paper(draft: &Draft) -> Option<Problem> {
    let loses_text = |plan: &Plan| {
        let imposed = draft.imposed(plan, &|_, card| card.copies);
        imposed
            .is_ok_and(|imposed| imposed.two_sided && imposed.pages.iter().any(Page::has_text_off_its_edge))
    };
    let plan = draft.plans.iter().find(|plan| plan.back_offset != Vec2::ZERO && loses_text(plan))?;
    let setting = first_written(&draft.game, &["back_offset"]);
    let span = setting.or_else(|| Some(draft.cards().next()?.1.span.clone()))?;
    let paper = plan.stock.as_ref().map_or(&plan.paper, |stock| &stock.paper);
    Some(unreadable_text::off_the_paper(&paper.title(), &span))
}

pub fn box_misfit(stack: Stack, plan: &Plan) -> String {
    format!(
        "no box for cards of {} fits on {}, even in two pieces",
        described(stack.card),
        plan.paper.title()
    )
}

fn box_problems(draft: &Draft, settings: &BoxSettings, is_as_set: bool) -> Vec<Problem> {
    let (game, mut found) = (&draft.game, Vec::<Problem>::new());
    let Some(stack) = draft.stack(settings) else { return found };
    for plan in &draft.plans {
        let problems = match (
            Boxes::design(game, &draft.resources, &draft.layouts, stack, settings, plan),
            &game.manifest.tuck_box,
        ) {
            (Some(boxes), _) => boxes.problems,
            (None, Some(table)) if is_as_set => {
                let help = "name a larger `paper` under [print], or leave the largest cards out with `decks` under [box]";
                vec![paper_fit::RULE.at(&table.span(&game.source), box_misfit(stack, plan), help)]
            }
            (None, _) => Vec::new(),
        };
        found.extend(problems);
    }
    found
}

fn small_texts(draft: &Draft) -> Vec<Problem> {
    let mut found = Vec::new();
    for (deck, layout) in draft.game.decks.iter().zip(&draft.layouts) {
        let faces =
            layout.cards.iter().flatten().flat_map(|sides| [&sides.front].into_iter().chain(&sides.back));
        let sizes = faces.flat_map(|face| face.iter()).filter_map(|piece| match &**piece {
            Piece::Text(text) => Some(f64::from(text.size) * deck.spec.scale()),
            Piece::Art(_) => None,
        });
        if let Some(size) = sizes.reduce(f64::min).filter(|size| *size < paper_fit::SMALLEST_TEXT - 0.05) {
            let span = match deck.cards.first() {
                Some(card) if draft.game.loose => card.span.clone(),
                _ => size_place(&draft.game, &deck.spec),
            };
            found.push(paper_fit::small_text(deck.id(), deck.spec.scale(), size, &span));
        }
    }
    found
}
