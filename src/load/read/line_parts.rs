//! Cuts lines of plain text at the mark that their writer put between the parts of a card.

use super::lines::{Line, count_up};
use super::wording::{is_command, is_personal};
use crate::base::text::asks;
use crate::load::guess::is_most;
use crate::model::column_name::Name;
use crate::model::table::commonest;
use crate::model::vocabulary::Meaning;

/// What people put between a word and its meaning, or a question and its answer; likeliest first.
const MARKS: [&str; 18] = [
    "::", " => ", " -> ", " → ", " = ", " - ", " – ", " — ", "- ", "*", "`", "=", "：", ": ", "~", "#", "  ",
    "? ",
];
/// So many of those can mean little else between two short texts.
const TELLING_MARKS: usize = 9;
const SAMPLE_LINES: usize = 300;
/// These divide a line only where the other lines have just as many.
const COUNTED_MARKS: [&str; 13] = ["-", "/", "\\", ":", "^", "@", "$", "&", "+", "%", ">", "<", "_"];
const PLACEHOLDERS: [&str; 6] = ["_", "@", "$", "%", "&", "+"];

/// Lines that nearly all have one mark the same number of times, and more than once: a table with its own separator.
pub fn evenly_parted<'a>(lines: &[Line<'a>]) -> Option<Vec<Vec<Line<'a>>>> {
    let sample = &lines[..lines.len().min(SAMPLE_LINES)];
    let divides = |mark: &&str| usual_parts(sample, mark).is_some_and(|parts| parts > 2);
    // In `go/went/gone - gehen`, the dash says more than the slashes.
    let are_pairs = || paired(sample).is_some_and(|(_, is_telling)| is_telling);
    let counted = || COUNTED_MARKS.into_iter().find(divides).filter(|_| !are_pairs());
    let mark = MARKS.into_iter().filter(|mark| *mark != "? ").find(divides).or_else(counted)?;
    Some(lines.iter().map(|line| parts(*line, mark)).collect())
}

/// The same for a mark that comes once, and that `paired` does not know.
pub fn parted_in_two<'a>(lines: &[Line<'a>]) -> Option<Vec<Vec<Line<'a>>>> {
    let sample = &lines[..lines.len().min(SAMPLE_LINES)];
    let mark = COUNTED_MARKS.into_iter().find(|mark| usual_parts(sample, mark) == Some(2))?;
    let are_pairs = sample.iter().filter_map(|line| sides(*line, mark)).all(|pair| are_two_things(&pair));
    are_pairs.then(|| lines.iter().map(|line| parts(*line, mark)).collect())
}

/// A mark may end each line too.
fn parts<'a>(line: Line<'a>, mark: &str) -> Vec<Line<'a>> {
    let text = line.text.strip_suffix(mark).unwrap_or(line.text);
    let parts: Vec<Line> = text.split(mark).map(|part| line.narrowed(part)).collect();
    if parts.iter().all(|part| part.text.is_empty()) { vec![line] } else { parts }
}

/// How many parts a mark cuts nearly every line into.
fn usual_parts(lines: &[Line], mark: &str) -> Option<usize> {
    let is_cut_by_it = |line: &&Line| {
        // In `@Ann` and `5%` the mark belongs to a word, and in `Give @ a drink` it stands for one.
        let separates = |(at, _): (usize, &str)| {
            let (before, after) = (&line.text[..at], &line.text[at + mark.len()..]);
            let spaces = usize::from(before.ends_with(' ')) + usize::from(after.starts_with(' '));
            !COUNTED_MARKS.contains(&mark) || spaces == 0 || (spaces == 2 && !PLACEHOLDERS.contains(&mark))
        };
        let mut inner_marks = line.text.strip_suffix(mark).unwrap_or(line.text).match_indices(mark);
        inner_marks.all(separates) && parts(**line, mark).iter().all(|part| !part.text.is_empty())
    };
    let (usual, count) = commonest(lines.iter().filter(is_cut_by_it).map(|line| parts(*line, mark).len()))?;
    (count > 2 && is_most(count, lines.len())).then_some(usual)
}

/// Lines that nearly all have the same mark, and whether that leaves no doubt that they are pairs.
pub fn paired<'a>(lines: &[Line<'a>]) -> Option<(Vec<Vec<Line<'a>>>, bool)> {
    let are_numbered = count_up(lines.iter().copied());
    let unlisted = |line: &Line<'a>| {
        line.after_number().filter(|_| are_numbered).or_else(|| line.after_bullet()).unwrap_or(*line)
    };
    let sample: Vec<Line> = lines.iter().take(SAMPLE_LINES).map(unlisted).collect();
    let pairs =
        |mark: &'static str| sample.iter().filter_map(move |line| sides(*line, mark)).filter(are_two_things);
    let terms = |mark| pairs(mark).filter(|pair| is_pair_of_terms(pair, mark)).count();
    let telling = &MARKS[..TELLING_MARKS];
    let usual = MARKS.into_iter().find(|mark| is_most(pairs(mark).count(), sample.len()));
    // Where only half of the lines have it, they would still have their answers on their fronts as prompts.
    let mark = usual
        .or_else(|| telling.iter().copied().find(|mark| terms(mark) * 2 > sample.len()))
        .filter(|_| sample.len() > 1)?;
    let cards = lines.iter().map(|line| sides(unlisted(line), mark).map_or(vec![*line], Vec::from)).collect();
    Some((cards, telling.contains(&mark) && is_most(terms(mark), sample.len())))
}

/// Whether a line is a term and its meaning, with a mark between them that can mean little else.
pub fn defines_a_term(line: Line) -> bool {
    let has_sides = |mark: &&str| {
        sides(line, mark).is_some_and(|pair| are_two_things(&pair) && is_pair_of_terms(&pair, mark))
    };
    MARKS[..TELLING_MARKS].iter().any(has_sides)
}

fn is_pair_of_terms([left, right]: &[Line; 2], mark: &str) -> bool {
    !right.text.contains(mark) && (asks(left.text) || left.text.split_whitespace().count() <= 4)
}

/// Cuts at the mark that follows a question, or else at the first.
pub fn sides<'a>(line: Line<'a>, mark: &str) -> Option<[Line<'a>; 2]> {
    let text = line.text;
    let places = || text.match_indices(mark).map(|(at, _)| at);
    let at = places().find(|at| text[..*at].trim_end().ends_with(['?', '？'])).or_else(|| places().next())?;
    let (mut left, right) = (&text[..at], &text[at + mark.len()..]);
    if left.is_empty() || right.is_empty() {
        return None;
    }
    if mark == "? " {
        // "Who is your hero? Say why." is one prompt.
        let goes_on = right.ends_with('?')
            || is_command(right)
            || (is_personal(&text[..=at]) && right.ends_with(['.', '!']));
        left = Some(&text[..=at]).filter(|_| !goes_on)?;
    }
    Some([line.narrowed(left), line.narrowed(right)])
}

/// Not `Dare: sing`, nor a question with a mark inside it, as in `Cats - or dogs?` and `What is 5 - 3? 2`.
fn are_two_things([left, right]: &[Line; 2]) -> bool {
    let name = Name::of(left.text);
    let goes_on = !right.text.starts_with(char::is_uppercase) && right.text.contains('?');
    let is_cut_question = goes_on && !asks(left.text) && !right.text.starts_with('¿');
    let is_labelled_prompt = name.is_plain && name.means(Meaning::Prompt);
    !(is_cut_question || is_labelled_prompt)
}
