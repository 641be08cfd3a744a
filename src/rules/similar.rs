//! Finds texts that are rewordings of each other, without comparing every pair.
//!
//! A text's fingerprint is the sum of its meaningful words' hashes, so word order drops out, and the
//! fingerprint of the text less a word or two is a subtraction and one look-up away.

use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::parse::number;
use crate::rules::wording;

const TEXTS_A_TASK: usize = 256;

pub struct Text<'a> {
    /// As `parse::words::plain` gives them.
    pub words: &'a str,
    /// Texts are alike only when this is the same.
    pub context: &'a str,
    pub answer: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Filler,
    /// "Who", "when", "from": they matter only when the answers differ.
    Asking,
    /// A number, an operator, a negation or a word that makes another subject: it must be the same, and in the same order.
    Exact,
    Content,
}

const FILLER: &str = "a an the of in on at for with is are was were be been being do does did has have had it its there \
                      this that these those and as you your can could would will please tell me name called known we \
                      us i one total altogether exactly standard usual usually typical found make makes up \
                      der die das ein eine hat ist le la les un une de du des el los las es est";
const ASKING: &str =
    "what whats which who whos whom whose when where why how many much to from by into number normal";
const EXACT: &str = "not no never non without except plus minus times divided squared cubed half twice second third \
                     fourth fifth sixth ii iii iv vi vii viii ix north south east west male female nicht kein pas";
/// The first word of each group stands for the rest.
const SYNONYMS: &str = "largest biggest, highest maximum, lowest minimum, film movie, country nation, begin start began \
                        started, wrote written write author, deck pack, field pitch, colour color, metre meter, \
                        metres meters, quickest fastest, feet foot, teeth tooth, won win, sang sung, first 1st";

static VOCABULARY: LazyLock<FxHashMap<&str, (Role, &str)>> = LazyLock::new(|| {
    let mut vocabulary = FxHashMap::default();
    for (list, role) in [(FILLER, Role::Filler), (ASKING, Role::Asking), (EXACT, Role::Exact)] {
        vocabulary.extend(list.split(' ').map(|word| (word, (role, word))));
    }
    for group in SYNONYMS.split(", ") {
        let usual = stem(wording::first_word(group));
        vocabulary.extend(group.split(' ').map(|word| (word, (Role::Content, usual))));
    }
    vocabulary
});

/// A word's role, and the form in which it is compared.
fn classify(word: &str) -> (Role, &str) {
    if let Some(listed) = VOCABULARY.get(word) {
        return *listed;
    }
    let is_figure = !word.starts_with(char::is_alphabetic) || number::word_value(word).is_some();
    if is_figure { (Role::Exact, word) } else { (Role::Content, stem(word)) }
}

fn stem(word: &str) -> &str {
    for ending in ["ing", "ed", "es", "s", "e"] {
        if let Some(stem) = word.strip_suffix(ending)
            && stem.len() > 2
        {
            return stem;
        }
    }
    word
}

/// "7" and "seven" have the same hash.
fn hash_of_figure(word: &str) -> u64 {
    match word.parse::<i64>().ok().or_else(|| number::word_value(word)) {
        Some(value) => hash(value),
        None => hash(word),
    }
}

/// Well mixed, so that sums of different words do not collide.
fn hash<T: Hash>(value: T) -> u64 {
    let mixed = FxBuildHasher.hash_one(value);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

struct Fingerprint<'a> {
    words: Vec<(u64, &'a str)>,
    /// The words in any order, with the answer.
    unordered: u64,
    /// The words in order, whatever the answer.
    ordered: u64,
    /// How many words the other text may lack.
    slack: usize,
}

impl<'a> Fingerprint<'a> {
    fn of(text: &Text<'a>) -> Self {
        let (mut exact, mut ordered, mut words) =
            (hash(text.context), 0, Vec::with_capacity(text.words.len() / 6));
        for written in text.words.split_ascii_whitespace() {
            let (role, word) = classify(written);
            let own = if role == Role::Exact { hash_of_figure(word) } else { hash(word) };
            match role {
                Role::Filler => continue,
                Role::Asking => {}
                Role::Exact => exact = hash((exact, own)),
                Role::Content => words.push((own, word)),
            }
            // Where answers differ, so may Alien and Aliens.
            ordered = hash((ordered, own, if role == Role::Content { written.len() } else { 0 }));
        }
        words.sort_unstable_by_key(|(own, _)| *own);
        words.dedup_by_key(|(own, _)| *own);
        let mut unordered = hash((exact, text.answer));
        for (word, _) in &words {
            unordered = unordered.wrapping_add(*word);
        }
        Self { slack: slack(words.len(), text.answer), unordered, ordered: hash((exact, ordered)), words }
    }

    /// No other text is compared with one that has no meaningful word.
    fn key(&self, sum: u64) -> Option<u64> {
        (!self.words.is_empty()).then_some(sum)
    }

    /// `text` is its own position.
    fn long_words(&self, text: usize) -> impl Iterator<Item = LongWord<'a>> {
        let long = self.words.iter().filter(|(_, word)| (5..=40).contains(&word.len()) && word.is_ascii());
        long.map(move |&(own, word)| LongWord {
            setting: hash((self.unordered.wrapping_sub(own), word.as_bytes()[0])),
            word,
            text,
        })
    }

    /// Visits `unordered` as it would be without each word or two that the other text may lack.
    fn each_shortened(&self, mut visit: impl FnMut(u64)) {
        if self.slack == 0 {
            return;
        }
        for (at, (word, _)) in self.words.iter().enumerate() {
            let less_one = self.unordered.wrapping_sub(*word);
            visit(less_one);
            if self.slack > 1 {
                self.words[..at].iter().for_each(|(second, _)| visit(less_one.wrapping_sub(*second)));
            }
        }
    }
}

fn slack(words: usize, answer: Option<&str>) -> usize {
    // Without a telling answer to agree on, an added word more often makes a new card.
    if answer.is_none_or(wording::is_stock_answer) {
        return usize::from(words >= 7);
    }
    match words {
        0..=2 => 0,
        4..=24 => 2,
        // A long text has too many pairs of words to try.
        _ => 1,
    }
}

/// The position of the first of each key.
fn first_of_each(keys: impl ExactSizeIterator<Item = Option<u64>>) -> FxHashMap<u64, usize> {
    let mut first = FxHashMap::with_capacity_and_hasher(keys.len(), FxBuildHasher);
    for (at, key) in keys.enumerate() {
        if let Some(key) = key {
            first.entry(key).or_insert(at);
        }
    }
    first
}

/// Pairs of (earlier, later) positions, at most one for each later text.
pub fn pairs(texts: &[Text]) -> Vec<(usize, usize)> {
    // A rewording has the same answer, so each answer's texts are searched alone, in tables that stay small.
    let mut by_answer: Vec<(u64, usize)> =
        texts.par_iter().map(|text| hash((text.context, text.answer))).zip(0..texts.len()).collect();
    by_answer.par_sort_unstable();
    let search = |alike: &[(u64, usize)]| {
        let each = alike.par_iter().with_min_len(TEXTS_A_TASK);
        let prints: Vec<Fingerprint> = each.map(|(_, at)| Fingerprint::of(&texts[*at])).collect();
        let pairs = reworded(&prints).into_iter().map(|(one, other)| (alike[one].1, alike[other].1));
        (pairs.collect(), prints.iter().map(|print| print.key(print.ordered)).collect())
    };
    let (pairs, orders): (Vec<Vec<_>>, Vec<Vec<_>>) =
        by_answer.par_chunk_by(|one, other| one.0 == other.0).map(search).unzip();
    let mut pairs = pairs.concat();

    let mut ordered = vec![None; texts.len()];
    for ((_, at), key) in by_answer.iter().zip(orders.into_iter().flatten()) {
        ordered[*at] = key;
    }
    let first = first_of_each(ordered.iter().copied());
    let with_first = ordered.iter().enumerate().filter_map(|(at, key)| Some((first[key.as_ref()?], at)));
    pairs.extend(with_first.filter(|(first, at)| first != at));
    pairs.sort_unstable_by_key(|(first, later)| (*later, *first));
    pairs.dedup_by_key(|(_, later)| *later);
    pairs
}

/// Among texts with one answer, those with the same words but for one or two, or for a slip.
fn reworded(prints: &[Fingerprint]) -> Vec<(usize, usize)> {
    if prints.len() < 2 {
        return Vec::new();
    }
    let unordered = first_of_each(prints.iter().map(|print| print.key(print.unordered)));
    // Nearly every shortened sum is no text's, which its last bits tell sooner than the table does.
    let mask = (prints.len() * 32).next_power_of_two() - 1;
    let mut is_taken = vec![false; mask + 1];
    for print in prints {
        is_taken[print.unordered as usize & mask] = true;
    }
    let pairs_with = |(at, print): (usize, &Fingerprint)| {
        let mut others: Vec<usize> = Vec::new();
        let mut add = |other: Option<&usize>| others.extend(other.filter(|other| **other != at));
        add(unordered.get(&print.unordered));
        print.each_shortened(|sum| {
            if is_taken[sum as usize & mask] {
                add(unordered.get(&sum));
            }
        });
        others.into_iter().map(move |other| in_order(at, other))
    };
    let each = prints.par_iter().enumerate().with_min_len(TEXTS_A_TASK);
    let (slips, mut pairs): (_, Vec<_>) =
        rayon::join(|| typos(prints), || each.flat_map_iter(pairs_with).collect());
    pairs.extend(slips);
    pairs
}

fn in_order(one: usize, other: usize) -> (usize, usize) {
    (one.min(other), one.max(other))
}

/// The positions of the texts that share many meaningful words with `words`, closest first.
/// Looser than `pairs`: these are for a writer to glance at, not to be warned about.
pub fn closest(words: &str, others: &[&str]) -> Vec<usize> {
    let meaningful = |words| Fingerprint::of(&Text { words, context: "", answer: None }).words;
    let own = meaningful(words);
    let likeness = others.par_iter().enumerate().map(|(at, other)| {
        let other = meaningful(other);
        let shared = other.iter().filter(|word| own.binary_search(word).is_ok()).count();
        (200 * shared / (own.len() + other.len()).max(1), at)
    });
    let mut close: Vec<(usize, usize)> = likeness.filter(|(percent, _)| *percent >= 40).collect();
    close.sort_by_key(|(percent, _)| std::cmp::Reverse(*percent));
    close.into_iter().map(|(_, at)| at).collect()
}

/// A word that is long enough for a slip in it to be told from another word.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LongWord<'a> {
    /// The rest of its text, and its first letter, which must hold: Gambia is not Zambia.
    setting: u64,
    word: &'a str,
    text: usize,
}

/// Texts that are the same but for one slip in a long word.
fn typos(prints: &[Fingerprint]) -> Vec<(usize, usize)> {
    let all = || prints.iter().enumerate().flat_map(|(text, print)| print.long_words(text));
    // Nearly every setting is met once. Counting them by their last bits leaves few to sort.
    let mask = (prints.len() * 128).next_power_of_two().min(1 << 24) - 1;
    let mut counts = vec![0_u8; mask + 1];
    for long in all() {
        let count = &mut counts[long.setting as usize & mask];
        *count = count.saturating_add(1);
    }
    let mut long_words: Vec<LongWord> =
        all().filter(|long| counts[long.setting as usize & mask] > 1).collect();
    long_words.par_sort_unstable();
    // Only neighbours in the alphabet are compared, so a stock question with many subjects stays cheap.
    let mut pairs = Vec::new();
    for (one, other) in long_words.iter().zip(long_words.iter().skip(1)) {
        if one.setting == other.setting && strsim::osa_distance(one.word, other.word) == 1 {
            pairs.push(in_order(one.text, other.text));
        }
    }
    pairs
}
