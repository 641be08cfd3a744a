use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::{base_language, nearest, quoted};
use crate::model::manifest::Field;
use crate::model::value::{FieldType, Value};
use crate::model::{Card, Deck, Game, Written};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    name: "typo",
    severity: Severity::Advice,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A word is a common misspelling",
    explanation: "In English decks, lower-case words of four letters or more are looked up in a list of known \
        misspellings, so names, rare words and both British and American spellings pass. Cards about \
        spelling or another language are left alone. `--fix` never changes a word. If a game means its \
        spelling, list it in game.toml: `words = [\"wizzard\"]`.",
};

const SHORTEST_WORD: usize = 4;

/// Cards with these words misspell on purpose, or quote another language.
const ODD_SPELLING_EXPECTED: &str = "spell spells spelt spelled spelling spellings misspelt misspelled misspelling \
    anagram unscramble letters language translate translated translates translation latin";
const LANGUAGES: &str = "french german spanish italian portuguese dutch swedish";

/// The list was made for source code, where these are slips. In prose they are words.
const REAL_WORDS: &str = "affaire astroid billon bund caesarian calenders collet combatting commandoes \
    conveyer cornel discontentment euclidian extendible extraversion finings floatation focusses formant \
    formate funguses geometrician homogenous inferrable knifes leafs minium pease pincher planed precess \
    precesses precessing quitted refocussed takin technics transferrable uncatalogued vermillion vertexes \
    wether writeable";

/// Looks a sound word up only once.
struct Speller {
    /// The game's own, in lower case.
    own_words: FxHashSet<String>,
    sound: FxHashSet<String>,
}

impl Speller {
    /// What a word may be a slip for.
    fn corrections(&mut self, word: &str) -> Option<Vec<&'static str>> {
        if self.sound.contains(word) {
            return None;
        }
        let meant = corrections(word).filter(|_| !self.own_words.contains(word));
        self.sound.extend(meant.is_none().then(|| word.to_owned()));
        meant
    }
}

pub fn check(game: &Game, deck: &Deck) -> Vec<Problem> {
    if base_language(game.language()) != "en" || !reads_as_english(deck) {
        return Vec::new();
    }
    let own_words = game.manifest.words.iter().map(|word| word.to_lowercase()).collect();
    let mut speller = Speller { own_words, sound: FxHashSet::default() };
    (0..deck.cards.len()).flat_map(|at| check_card(deck, at, &mut speller)).collect()
}

/// English is only the default, so a deck that names no language may be in any.
fn reads_as_english(deck: &Deck) -> bool {
    const ENOUGH_CARDS: usize = 200;
    let sample = || deck.cards.iter().step_by(deck.cards.len() / ENOUGH_CARDS + 1);
    let english = sample().filter(|card| wording::is_english(&card.words)).count();
    english * 4 >= sample().count()
}

fn words_of<'a>(deck: &'a Deck, card: &'a Card) -> impl Iterator<Item = (&'a str, &'a Written)> {
    let is_worded = |field: &Field| matches!(field.kind, FieldType::Text | FieldType::List);
    let values = deck.spec.fields.values().zip(&card.values).filter(move |(field, _)| is_worded(field));
    values.filter_map(|(_, written)| written.as_deref()).flat_map(|written| {
        written.value.texts().iter().flat_map(|text| plain_words(text)).map(move |word| (word, written))
    })
}

fn check_card(deck: &Deck, at: usize, speller: &mut Speller) -> Vec<Problem> {
    let card = &deck.cards[at];
    let mut found = Vec::new();
    let mut reported = FxHashSet::default();
    for (word, written) in words_of(deck, card) {
        let Some(meant) = speller.corrections(word) else {
            continue;
        };
        if is_decoy(deck, card, word) || !reported.insert(word) {
            continue;
        }
        let meant: Vec<String> = meant.iter().map(|word| quoted(word)).collect();
        let help = format!("did you mean {}?", meant.join(" or "));
        found.push(RULE.at(&written.span, format!("{} looks misspelt", quoted(word)), help).on(deck.key(at)));
    }
    if !found.is_empty() && expects_odd_spelling(card) {
        return Vec::new();
    }
    found
}

/// The lower-case words, without parts of addresses, file names, contractions or words with a blank in them.
fn plain_words(text: &str) -> impl Iterator<Item = &str> {
    const MARKS: [char; 14] = ['.', ',', ';', ':', '?', '!', '(', ')', '"', '“', '”', '‘', '*', '…'];
    let is_plain =
        |word: &&str| word.len() >= SHORTEST_WORD && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_mark = |c: char| !c.is_ascii_alphanumeric() && MARKS.contains(&c);
    text.split_ascii_whitespace().map(move |word| word.trim_matches(is_mark)).filter(is_plain)
}

fn corrections(word: &str) -> Option<Vec<&'static str>> {
    let meant: Vec<&str> = dictionary_line(word)?.split(',').collect();
    // The list was not made with apostrophes in mind.
    match word {
        "youre" => return Some(vec!["you're"]),
        "theyre" => return Some(vec!["they're"]),
        "whos" => return Some(vec!["who's", "whose"]),
        _ => {}
    }
    // "Nothin" and "lovin" are how people sing.
    let drops_its_g = word.ends_with("in") && meant.iter().any(|right| right.strip_suffix('g') == Some(word));
    (!drops_its_g && !wording::is_among(word, REAL_WORDS)).then_some(meant)
}

/// A wrong option that is nearly the answer is there to test spelling.
fn is_decoy(deck: &Deck, card: &Card, word: &str) -> bool {
    let text_of = |field: Option<usize>| card.value(field?).map(Value::texts);
    let (Some([answer]), Some(options)) =
        (text_of(deck.spec.answer_field()), text_of(wording::list_of_options(&deck.spec)))
    else {
        return false;
    };
    word != answer && options.iter().any(|option| option == word) && nearest(word, [answer]).is_some()
}

fn expects_odd_spelling(card: &Card) -> bool {
    let is_about_words = wording::has_any(&card.words, "word words phrase term mean means meaning say for");
    wording::has_any(&card.words, ODD_SPELLING_EXPECTED)
        || (is_about_words && wording::has_any(&card.words, LANGUAGES))
}

/// What follows the word on its line of the sorted list that build.rs makes of typos-dict.
fn dictionary_line(word: &str) -> Option<&'static str> {
    let mut lines: &str = include_str!(concat!(env!("OUT_DIR"), "/typos.txt"));
    while !lines.is_empty() {
        let middle = lines.floor_char_boundary(lines.len() / 2);
        let start = memchr::memrchr(b'\n', &lines.as_bytes()[..middle]).map_or(0, |end| end + 1);
        let end = middle + memchr::memchr(b'\n', &lines.as_bytes()[middle..])?;
        let listed = lines[start..end].bytes().take_while(|byte| *byte != b',');
        lines = match word.bytes().cmp(listed) {
            Ordering::Less => &lines[..start],
            Ordering::Equal => return Some(&lines[start + word.len() + 1..end]),
            Ordering::Greater => &lines[end + 1..],
        };
    }
    None
}
