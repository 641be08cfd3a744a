use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::text::{folded, quoted};
use crate::model::Deck;
use crate::model::entry::{Entry, Form};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    name: "spreadsheet-damage",
    severity: Severity::Error,
    group: RuleGroup::Content,
    waivable: true,
    summary: "A spreadsheet replaced what was typed",
    explanation: "Spreadsheets turn `3-12` into a date, and text that starts with `=`, `+` or `-` into a \
        failed formula such as `#NAME?`. What was typed is lost. Format the column as text, then \
        type the value again. In an answer or an option, `Nov-05`, `5-Nov-24`, `2024-11-05 00:00:00` and \
        `6.02E+23` are taken for such damage too, unless the question asks for a date.",
};

const HELP: &str = "format the column as text, then type the value again";

fn formula_error(entry: &Entry) -> Option<Problem> {
    const ERRORS: &str = "#NAME? #VALUE! #REF! #DIV/0! #N/A #NUM! #NULL! #SPILL! #CALC! #ERROR! #WERT! #BEZUG! #NV #ZAHL! \
                          #NOM? #VALEUR! #¿NOMBRE? #¡VALOR! #¡REF! #NOME? #VALOR! #VALORE! #NAAM? #ИМЯ?";
    let text = entry.text.trim();
    let is_error = match text.strip_prefix("Err:") {
        Some(code) => code.parse::<u16>().is_ok(),
        None => {
            text.starts_with('#')
                && (ERRORS.split(' ').any(|error| error == text)
                    || text.trim_matches('#').is_empty() && text.len() > 4)
        }
    };
    is_error.then(|| {
        RULE.at(&entry.span, format!("{} is a spreadsheet's error, not what was typed", quoted(text)), HELP)
    })
}

fn is_month(word: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec mrz mai okt dez janv fevr mars avr juin juil \
                          aout ene abr ago dic";
    word.len() <= 6 && MONTHS.split(' ').any(|month| month == folded(word))
}

fn is_digits(word: &str) -> bool {
    (1..=4).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn date(entry: &Entry, wanted: &str) -> Problem {
    RULE.at(
        &entry.span,
        format!("{} is a date that a spreadsheet made out of {wanted}", quoted(&entry.text)),
        HELP,
    )
}

/// Only `12-Mar` is taken for damage: a person would write a date in a text another way.
pub fn in_text(entry: &Entry) -> Option<Problem> {
    let is_short_date = entry
        .text
        .split_once('-')
        .is_some_and(|(day, month)| day.len() < 3 && is_digits(day) && is_month(month));
    let problem = formula_error(entry)
        .or_else(|| (is_short_date && entry.span.cell.is_some()).then(|| date(entry, "what was typed")))?;
    Some(problem.waived_if("it is meant to print so"))
}

/// Other spellings that spreadsheets give to dates and to long numbers.
pub fn in_answers(deck: &Deck) -> Vec<Problem> {
    let fields = [deck.spec.answer_field(), wording::list_of_options(&deck.spec)];
    let mut found = Vec::new();
    for (at, card) in deck.cards.iter().enumerate() {
        let values = fields.iter().flatten().filter_map(|field| card.values[*field].as_ref());
        for written in values.filter(|written| written.span.cell.is_some()) {
            let is_damaged = |text: &&String| {
                let is_wanted_date = || text.len() > 6 && wording::has_any(&card.words, "when date day");
                is_rounded_number(text) || (is_rewritten_date(text) && !is_wanted_date())
            };
            let Some(text) = written.value.texts().iter().find(is_damaged) else { continue };
            let message = format!("{} looks like a spreadsheet's rewriting of what was typed", quoted(text));
            found.push(
                RULE.at(&written.span, message, HELP).waived_if("it is meant to print so").on(deck.key(at)),
            );
            // The answer is among the options too, and one message is enough.
            break;
        }
    }
    found
}

/// A spreadsheet saves 9780141439587 as `9.78014E+12`.
fn is_rounded_number(text: &str) -> bool {
    let Some((digits, power)) = text.split_once("E+") else { return false };
    digits.replace(',', ".").parse::<f64>().is_ok()
        && power.len() == 2
        && power.parse().is_ok_and(|power: u8| power > 10)
}

fn is_rewritten_date(text: &str) -> bool {
    if text.len() > 24 || is_digits(text) || !text.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    if let Some((date, time)) = text.split_once([' ', 'T'])
        && ["0:00", "00:00", "0:00:00", "00:00:00", "12:00:00 AM"].contains(&time)
    {
        return is_date_in_digits(date);
    }
    // DEC-10 is a computer.
    let is_month = |word: &str| is_month(word) && word.contains(char::is_lowercase);
    let is_short = |word: &str| is_digits(word) && word.len() <= 2;
    match text.split(['-', '/']).collect::<Vec<_>>()[..] {
        [month, number] => is_month(month) && is_short(number) && number.len() == 2,
        [day, month, year] => is_short(day) && is_month(month) && is_short(year),
        // A German spreadsheet writes "05. Nov", with a zero that nobody types.
        _ => text
            .split_once(". ")
            .is_some_and(|(day, month)| day.starts_with('0') && is_short(day) && is_month(month)),
    }
}

/// A date has one kind of separator, which tells it from a range such as `1.5-2`.
fn is_date_in_digits(text: &str) -> bool {
    ['-', '/', '.'].into_iter().any(|separator| {
        match text.trim_end_matches('.').split(separator).collect::<Vec<_>>()[..] {
            [one, month, other] => is_digits(one) && is_digits(month) && is_digits(other) && month.len() < 3,
            _ => false,
        }
    })
}

fn is_date_with_month(text: &str) -> bool {
    let parts: Vec<&str> = text.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    let ([one, other] | [one, other, _]) = parts[..] else { return false };
    (is_month(one) && is_digits(other)) || (is_digits(one) && is_month(other))
}

pub fn in_number(field: &str, entry: &Entry, text: &str) -> Option<Problem> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit());
    if matches!(entry.form, Form::Date)
        || (!is_plain && (is_date_in_digits(text) || is_date_with_month(text)))
    {
        return Some(date(entry, &format!("the `{field}`")));
    }
    formula_error(entry)
}
