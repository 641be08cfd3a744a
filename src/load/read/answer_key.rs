//! Gives numbered questions the answers that are listed after them: at the end, or after each round.

use super::labels::{Label, Labelled};
use super::lines::Line;
use super::wording::{is_command, is_personal};
use crate::base::text::asks;
use crate::model::column_name::{Name, is_section};
use crate::model::parse::choice::letter_place;
use crate::model::vocabulary::Meaning;

/// The title of a key whose answers do not match the questions one for one.
pub struct Mismatch<'a>(pub Line<'a>);

/// Each answer moved up to its question. Text with no key is given back as it is.
pub fn merged(lines: Vec<Labelled<'_>>) -> Result<Vec<Labelled<'_>>, Mismatch<'_>> {
    if let Some(rounds) = rounds(&lines) {
        return Ok(rounds
            .into_iter()
            .flat_map(|(body, key)| joined(body, key.iter().map(without_number).collect()))
            .collect());
    }
    if let Some((at, answers)) = run_on_key(&lines) {
        return Ok(joined(&lines[..at], answers));
    }
    let Some(at) = lines.iter().position(is_title) else { return Ok(lines) };
    let (body, key) = (&lines[..at], &lines[at + 1..]);
    let questions: Vec<&Labelled> = body.iter().filter(is_question).collect();
    let answers: Vec<&Labelled> =
        key.iter().filter(|line| line.label != Label::Heading && !is_section(line.whole.text)).collect();
    let is_numbered = answers.first().is_some_and(|first| first.whole.number().is_some());
    let asked = body.iter().filter(|line| asks(line.rest.text)).count();
    let has_own_answers = lines.iter().any(|line| line.label == Label::Answer && !is_title(line));
    if has_own_answers || answers.is_empty() || !(questions.len() > 1 || (is_numbered && asked > 1)) {
        return Ok(lines);
    }
    let number = |line: &Labelled| line.whole.number_value();
    let fits = |(question, answer): (&&Labelled, &&Labelled)| {
        number(answer).is_some() && number(question).is_none_or(|own| Some(own) == number(answer))
    };
    if questions.len() != answers.len() || !questions.iter().zip(&answers).all(fits) {
        return Err(Mismatch(lines[at].whole));
    }
    Ok(joined(body, answers.into_iter().map(without_number).collect()))
}

fn without_number<'a>(line: &Labelled<'a>) -> Line<'a> {
    line.whole.after_number().unwrap_or(line.rest)
}

/// A key such as `Answers: 1-B, 2-A`: where its title is, and an answer for each question above that.
fn run_on_key<'a>(lines: &[Labelled<'a>]) -> Option<(usize, Vec<Line<'a>>)> {
    let at = lines.iter().position(|line| is_title(line) || line.label == Label::Answer)?;
    let count = lines[..at].iter().filter(is_question).count();
    let first = Some(lines[at].rest).filter(|_| !is_title(&lines[at]));
    let mut answers: Vec<Line> = Vec::new();
    for line in first.into_iter().chain(lines[at + 1..].iter().map(|line| line.whole)) {
        let mut rest = after_number(line.text, answers.len() + 1)?;
        // An answer ends at the comma that the next number follows.
        while let Some((end, next)) = rest
            .match_indices([',', ';'])
            .find_map(|(end, _)| Some((end, after_number(&rest[end + 1..], answers.len() + 2)?)))
        {
            answers.push(line.narrowed(&rest[..end]));
            rest = next;
        }
        answers.push(line.narrowed(rest.trim_end_matches([',', ';'])));
    }
    (count > 2 && answers.len() == count).then_some((at, answers))
}

/// What follows `3.`, `3-` or, before a letter, just `3`.
fn after_number(text: &str, number: usize) -> Option<&str> {
    let rest = text.trim_start().strip_prefix(&number.to_string())?;
    let is_letter = |rest: &&str| rest.trim().split([',', ';', '.']).next().and_then(letter_place).is_some();
    let marked = rest.trim_start().strip_prefix(['.', ')', '-', '–', ':']);
    marked.filter(|after| !after.starts_with(|c: char| c.is_ascii_digit())).or(Some(rest).filter(is_letter))
}

fn is_question(line: &&Labelled) -> bool {
    matches!(line.label, Label::Numbered | Label::Question)
}

type Round<'a, 'b> = (&'b [Labelled<'a>], &'b [Labelled<'a>]);

/// Numbered lists in turn: questions, and then as many short answers. Each round is its lines, and its answers.
fn rounds<'a, 'b>(lines: &'b [Labelled<'a>]) -> Option<Vec<Round<'a, 'b>>> {
    let number = |at: &usize| lines[*at].whole.number_value();
    let numbered: Vec<usize> = (0..lines.len()).filter(|at| number(at).is_some()).collect();
    let lists: Vec<&[usize]> = numbered.chunk_by(|one, next| number(one) < number(next)).collect();
    let (pairs, []) = lists.as_chunks::<2>() else { return None };
    let (mut rounds, mut start) = (Vec::new(), 0);
    for [questions, answers] in pairs {
        let texts = |list: &[usize]| list.iter().map(|at| lines[*at].rest.text).collect::<Vec<_>>();
        let (asked, given) = (texts(questions), texts(answers));
        let key = &lines[answers[0]..=answers[answers.len() - 1]];
        // Truths and dares may be numbered in the same way.
        let are_answers = asked.iter().filter(|text| asks(text) && !is_personal(text)).count() * 2
            > asked.len()
            && given.iter().filter(|text| asks(text) || is_command(text)).count() * 4 < given.len()
            && given.concat().len() * 2 < asked.concat().len();
        if !are_answers
            || key.len() != answers.len()
            || !questions.iter().map(number).eq(answers.iter().map(number))
        {
            return None;
        }
        let end = answers[0] - usize::from(is_title(&lines[answers[0] - 1]));
        rounds.push((&lines[start..end], key));
        start = answers[0] + key.len();
    }
    let is_whole = |(body, key): &Round| body.iter().filter(is_question).count() == key.len();
    (start == lines.len() && start > 0 && rounds.iter().all(is_whole)).then_some(rounds)
}

/// There is one of `answers` for each question in `body`.
fn joined<'a>(body: &[Labelled<'a>], answers: Vec<Line<'a>>) -> Vec<Labelled<'a>> {
    let mut answers = body.iter().filter(is_question).zip(answers).map(|(question, whole)| {
        // A key may ask each question again.
        let alone = whole.text.strip_prefix(question.rest.text).filter(|rest| rest.starts_with(' '));
        Labelled { label: Label::Answer, rest: alone.map_or(whole, |rest| whole.narrowed(rest)), whole }
    });
    let (mut merged, mut waiting) = (Vec::new(), None);
    for line in body {
        if is_question(&line) {
            merged.extend(std::mem::replace(&mut waiting, answers.next()));
        } else if line.label == Label::Heading || (line.label == Label::None && line.whole.follows_gap) {
            merged.extend(waiting.take());
        }
        merged.push(*line);
    }
    merged.extend(waiting);
    merged
}

pub fn is_title(line: &Labelled) -> bool {
    let text = line.whole.heading().unwrap_or(line.whole).text.trim_end_matches(':');
    if text.contains(|c: char| !c.is_alphabetic() && c != ' ') {
        return false;
    }
    let name = Name::of(text);
    name.is_plain && name.ordinal.is_none() && (name.means(Meaning::Answer) || name.means(Meaning::Right))
}
