//! Cuts text into words and spaces, ready to be looked up.

use std::ops::Range;

use super::lexicon::Listed;
use crate::base::text::ShortKey;

/// A word, or some spaces.
pub struct Cut<'a> {
    pub text: &'a str,
    pub may_end_line: bool,
    /// Of a short word.
    pub key: Option<ShortKey>,
    /// Once it has been looked up, if it was shaped before.
    pub listed: Option<Listed>,
}

/// Cuts a part of `text` where a line may end, and where spaces start or stop.
pub fn cuts<'a>(
    text: &'a str,
    Range { mut start, end: last }: Range<usize>,
    opportunities: &[usize],
) -> Vec<Cut<'a>> {
    let mut cuts = Vec::with_capacity((last - start) / 3 + 1);
    for &opportunity in opportunities {
        let limit = opportunity.min(last);
        while start < limit {
            let rest = &text.as_bytes()[start..limit];
            let is_space = rest[0] == b' ';
            let end = start + rest.iter().take_while(|byte| (**byte == b' ') == is_space).count();
            let text = &text[start..end];
            let key = if is_space { None } else { ShortKey::of(text) };
            cuts.push(Cut { text, may_end_line: end == opportunity, key, listed: None });
            start = end;
        }
        if start == last {
            break;
        }
    }
    cuts
}
