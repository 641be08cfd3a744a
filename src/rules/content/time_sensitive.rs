use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::model::Deck;
use crate::model::parse::words;
use crate::rules::wording::{self, first_word, has_any, is_among, last_word};

pub static RULE: Rule = Rule {
    name: "time-sensitive",
    severity: Severity::Advice,
    group: RuleGroup::Content,
    waivable: true,
    summary: "An answer may go out of date",
    explanation: "Words such as \"currently\" and \"latest\" tie an answer to the day it was written, and \
        printed cards last for years. Name the year in the question, or give the card an `as_of` \
        date so that `old-as-of` can bring it up for review. Quotations, titles and stories are left \
        alone, and so is \"in this year\", which asks for a year.",
};

const PHRASES: [&str; 21] = [
    "currently",
    "current",
    "presently",
    "at present",
    "nowadays",
    "these days",
    "today",
    "todays",
    "now",
    "so far",
    "to date",
    "latest",
    "newest",
    "most recent",
    "reigning",
    "this year",
    "last year",
    "this season",
    "derzeit",
    "actuellement",
    "actualmente",
];

/// A question with one of these reports what someone said, whether or not it has quotation marks.
const QUOTING: &str = "lyric lyrics lines quote quotation said says sang sings complete finish";
const STORIES: &str = "movie film novel book episode series story play game show";

pub fn check(deck: &Deck) -> Vec<Problem> {
    if deck.spec.answer_field().is_none() {
        return Vec::new();
    }
    let as_of = deck.spec.fields.get_index_of("as_of");
    let or_date = if as_of.is_some() { ", or give the card an `as_of` date" } else { "" };
    let mut found = Vec::new();
    for (key, card, question, span) in deck.main_texts() {
        if as_of.is_some_and(|field| card.value(field).is_some()) {
            continue;
        }
        if let Some(phrase) = dating_phrase(question, &card.words) {
            let message = format!("\"{phrase}\" suggests that the answer will go out of date");
            found.push(RULE.at(span, message, format!("name the year in the question{or_date}")).on(key));
        }
    }
    found
}

/// The first year in a text.
pub fn year_in(text: &str) -> Option<u32> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| run.len() == 4);
    runs.filter_map(|run| run.parse().ok()).find(|year| (1000..2200).contains(year))
}

fn dating_phrase(question: &str, words: &str) -> Option<&'static str> {
    static LAST_WORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| PHRASES.map(last_word).into_iter().collect());
    if !words.split_ascii_whitespace().any(|word| LAST_WORDS.contains(word))
        || !PHRASES.iter().any(|phrase| wording::has(words, phrase))
    {
        return None;
    }
    if year_in(question).is_some() || has_any(words, QUOTING) || is_set_in_a_story(words) {
        return None;
    }
    // Earlier sentences are background: they may age, but the answer does not turn on them.
    let unquoted = without_quotations(question);
    let sentences = wording::sentences(&unquoted);
    let asking = sentences.iter().rfind(|sentence| sentence.ends_with('?')).or(sentences.last())?;
    let words = words::plain(asking);
    PHRASES.into_iter().find(|phrase| {
        // Capitals mark a title, such as Apocalypse Now.
        let is_lower_case = asking.contains(phrase.trim_end_matches('s'));
        let mut places = wording::around(&words, phrase);
        places.any(|(before, after)| {
            (is_lower_case || before.is_empty()) && means_the_present(phrase, before, after)
        })
    })
}

fn is_set_in_a_story(words: &str) -> bool {
    wording::around(words, "in the").any(|(_, after)| is_among(first_word(after), STORIES))
}

fn without_quotations(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, inside, closing)) = quotation_in(rest) {
        let Some((_, after)) = inside.split_once(closing) else { break };
        kept += before;
        rest = after;
    }
    kept + rest
}

/// The text before and after the first opening mark, and the mark that closes it.
fn quotation_in(text: &str) -> Option<(&str, &str, char)> {
    for (at, mark) in text.char_indices() {
        let closing = match mark {
            '"' | '*' => mark,
            '\'' if at == 0 || text[..at].ends_with(' ') => mark,
            '“' => '”',
            '‘' => '’',
            '„' => '“',
            '«' => '»',
            _ => continue,
        };
        return Some((&text[..at], &text[at + mark.len_utf8()..], closing));
    }
    None
}

/// Whether the phrase, between these words of its sentence, ties the answer to the day of writing.
fn means_the_present(phrase: &str, before: &str, after: &str) -> bool {
    let (previous, next) = (last_word(before), first_word(after));
    let is_past = has_any(before, "was were did had");
    match phrase {
        // A current can be of water or electricity.
        "current" => {
            let is_noun = next.is_empty() || is_among(next, "in of through that which is flows flowing day");
            let is_owned = is_among(previous, "the her their")
                || (previous.ends_with('s') && !previous.ends_with("ous"));
            is_owned && !is_noun && !is_past && !is_among(previous, "measures carries its")
        }
        "reigning" => is_among(previous, "the current") && !is_past,
        "so far" => !is_among(next, "as away from that"),
        "to date" => next.is_empty() || is_among(next, "is has have what which who how"),
        // Quizzes say "in this year" for "in which year", and then have no other asking word.
        "this year" | "this season" => {
            !is_among(previous, "in during of")
                && has_any(&[before, after].join(" "), "who what which where how")
        }
        "last year" => !is_among(previous, "the his her its their") && !is_among(next, "of"),
        "now" | "today" | "todays" | "nowadays" | "these days" => {
            let is_aside = is_among(next, "known called extinct") || before.ends_with("what is");
            !is_past && !is_aside && asks_what_changes(&[before, after].join(" "))
        }
        _ => true,
    }
}

/// Counts, records and holders change. Most else that is so "today" will still be so.
fn asks_what_changes(words: &str) -> bool {
    const COUNTS: [&str; 3] = ["how many", "how much", "how old"];
    const CHANGING: &str = "most largest biggest tallest highest longest oldest youngest fastest richest \
                            population record holds owns leads";
    // "You" are the hero of a riddle.
    let asks = words.starts_with("who is") || COUNTS.iter().any(|phrase| wording::has(words, phrase));
    (asks || has_any(words, CHANGING)) && !has_any(words, "you i")
}
