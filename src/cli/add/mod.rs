mod asking;
mod flags;

use std::ffi::OsString;

use super::Status;
use super::terminal::{self, GREEN};
use super::writing::{self, give_up, show};
use crate::base::error::Result;
use crate::base::text::{counted, printable, shortened};
use crate::model::Card;
use crate::tools::edit::Editor;
use crate::tools::edit::new_card::{Judgement, NewCard, SimilarCard};

/// Write one card, check it, and add it to a deck
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deckpress add my-game
  deckpress add my-game --question \"How many legs has a spider?\" --answer 8
  deckpress add decks/close-enough/questions --set \"question=How many…\" --set answer=7

Every field of the deck is also a flag. With no values, `add` asks for each field.")]
pub struct Args {
    /// The game, and which of its decks [default: the game here, and its first deck]
    #[arg(value_name = "GAME[/DECK]")]
    game: Option<String>,
    /// Another way to name the game
    #[arg(long, value_name = "GAME[/DECK]", conflicts_with = "game")]
    into: Option<String>,
    /// One of the card's values; the same as `--FIELD VALUE`
    #[arg(long, value_name = "FIELD=VALUE", value_parser = flags::assignment)]
    set: Vec<(String, String)>,
    /// Which of the deck's files takes the card [default: the last]
    #[arg(long, value_name = "FILE")]
    deck_file: Option<String>,
}

/// Leaves the arguments of any other command as they are.
pub fn with_field_flags_as_sets(arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_none_or(|command| command != "add") {
        return arguments;
    }
    flags::respelt(arguments, &<Args as clap::Args>::augment_args(clap::Command::new("add")))
}

pub fn run(args: &Args) -> Result<Status> {
    let game = args.game.as_deref().or(args.into.as_deref());
    let Some(editor) = writing::open(game, args.deck_file.as_deref())? else {
        return Ok(Status::DecksHaveErrors);
    };
    let spec = &editor.deck().spec;
    let is_interactive = asking::is_interactive();
    let mut card = NewCard::new(&editor, &args.set)?;
    let mut to_ask = if args.set.is_empty() {
        card.writable_fields()
    } else if is_interactive {
        card.missing_fields()
    } else {
        Vec::new()
    };
    loop {
        for &at in &to_ask {
            card.values[at] = asking::value(spec.field_name(at), &spec.fields[at])?;
        }
        let trial = card.try_in_deck()?;
        let candidate = &trial.candidates[0];
        for conversion in &candidate.conversions {
            terminal::note(&format!("Converted {}", conversion.change));
        }
        match card.judge(candidate) {
            Judgement::Sound { warnings, similar } => {
                let is_doubtful = !warnings.is_empty() || !similar.is_empty();
                show(warnings);
                note_similar(&similar);
                if is_doubtful && is_interactive && !to_ask.is_empty() && !asking::confirmed()? {
                    terminal::note("Nothing was added.");
                } else {
                    save(&editor, &candidate.card)?;
                    writing::note_game_errors(&editor, &trial);
                }
                return Ok(Status::Done);
            }
            Judgement::Broken { errors, retype } if is_interactive && !retype.is_empty() => {
                show(errors);
                terminal::note("Try again, or press Ctrl-C to stop.");
                to_ask = retype;
            }
            Judgement::Broken { errors, .. } => return Ok(give_up(errors, "the card was not added")),
        }
    }
}

fn note_similar(cards: &[SimilarCard]) {
    if !cards.is_empty() {
        terminal::note("Similar cards in the deck:");
    }
    for SimilarCard { text, answer, span } in cards {
        let answer = answer.map(|answer| format!(" → {answer}")).unwrap_or_default();
        terminal::note(&format!(
            "  {}:{}  {}{answer}",
            span.source.name(),
            span.line(),
            shortened(text, 140)
        ));
    }
}

fn save(editor: &Editor, card: &Card) -> Result<()> {
    editor.save(&editor.with_cards(&[card])?)?;
    let file = editor.file_name();
    let cards = counted(editor.deck().cards.len() + 1, "card");
    terminal::results(|out| {
        writeln!(out, "{GREEN}Added{GREEN:#} to {}. The deck has {cards}.", printable(&file))
    })
}
