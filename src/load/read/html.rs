//! HTML as the text that it shows.

use crate::base::limits;
use crate::base::rich::{Rich, Style};
use crate::model::entry::Form;
use crate::model::table::Table;

/// A rich-text editor puts each value in a paragraph, and Anki puts `<br>` between lines.
pub fn is_rich_text(table: &Table) -> bool {
    let is_rich = |text: &str| {
        (text.starts_with("<p>") && text.trim_end().ends_with("</p>"))
            || text
                .split_once("<br>")
                .is_some_and(|(before, _)| before.trim().contains(' ') && !before.ends_with(' '))
    };
    let rich = table.rows.iter().filter(|row| row.cells.iter().any(|cell| is_rich(&cell.text))).count();
    rich > 2 && rich * 2 > table.rows.len()
}

/// Makes each cell the text that it shows. One with a picture keeps its tags, and is reported for them.
pub fn show(table: &mut Table, language: &str) {
    let mut formatting = Vec::new();
    let mut show = |text: &mut String, form: &mut Form, place| {
        if matches!(form, Form::Text | Form::Derived) && text.contains(['<', '&']) && !text.contains("<img") {
            let shown = rich(text).spelt(language).trimmed();
            (*text, *form) = (shown.text(), Form::Shown);
            formatting.push((place, shown));
        }
    };
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
        match &mut cell.form {
            Form::List(items) => {
                items.iter_mut().for_each(|item| show(&mut item.text, &mut item.form, item.span.range()))
            }
            form => show(&mut cell.text, form, cell.range.clone()),
        }
    }
    table.source.set_formatting(formatting);
}

/// The path in the first `<img>`.
pub fn picture_in(html: &str) -> Option<String> {
    let (_, rest) = html.split_once("<img ")?.1.split_once("src=")?;
    Some(html_escape::decode_html_entities(rest.split(['"', '\'']).nth(1)?).into_owned())
}

/// Without its pictures.
pub fn rich(html: &str) -> Rich {
    const LINE_ENDS: [&str; 14] =
        ["div", "p", "li", "tr", "pre", "hr", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"];
    const INLINE: &str = "a span font small big img table tbody thead center blockquote ruby rb";
    let (mut rich, mut rest, mut is_line_start) = (Rich::default(), html, true);
    // The elements that are open, each with the style inside it.
    let mut open: Vec<(String, Style)> = Vec::new();
    let inner = |open: &[(String, Style)]| open.last().map_or(Style::PLAIN, |(_, style)| *style);
    let decoded = |text: &str| html_escape::decode_html_entities(text).replace('\u{a0}', " ");
    // No tag starts after the last `>`, so none is looked for there.
    let tail = html.len() - html.rfind('>').map_or(0, |at| at + 1);
    while let Some((before, after)) = rest.split_once('<').filter(|(_, after)| after.len() > tail) {
        let style = inner(&open);
        rich.push(style, &decoded(before));
        is_line_start &= before.is_empty();
        let name = after
            .trim_start_matches('/')
            .split(|c: char| !c.is_ascii_alphanumeric())
            .next()
            .unwrap_or_default();
        let (name, is_closing) = (name.to_lowercase(), after.starts_with('/'));
        rest = after;
        match name.as_str() {
            "td" | "th" => rich.push(Style::PLAIN, if is_closing || is_line_start { "" } else { " " }),
            // A reading stands after its word, in brackets.
            "rt" => rich.push(style, if is_closing { ")" } else { "(" }),
            "rp" if !is_closing => rest = after.find("</").map_or(after, |end| &after[end..]),
            name if name == "br" || LINE_ENDS.contains(&name) => {
                rich.push(Style::PLAIN, if is_line_start && name != "br" { "" } else { "\n" });
                is_line_start = true;
            }
            _ if after.starts_with("!--") => rest = after.find("-->").map_or(after, |end| &after[end..]),
            name if after.starts_with('!')
                || name == "rp"
                || style_of(name).is_some()
                || INLINE.split(' ').any(|known| known == name) => {}
            // A browser would hide `List<String>`, but its writer meant it to be seen.
            _ => {
                rich.push(style, "<");
                is_line_start = false;
                continue;
            }
        }
        let (tag, after) = rest.split_once('>').unwrap_or(("", rest));
        rest = after;
        if !is_closing && ["span", "div", "p"].contains(&name.as_str()) && is_hidden(tag) {
            rest = from_closing_tag(rest, &name);
        }
        if is_closing {
            open.truncate(open.iter().rposition(|(own, _)| *own == name).unwrap_or(open.len()));
        } else if let Some(own) = style_of(&name).or_else(|| (name == "span").then(|| style_in_css(tag)))
            && open.len() < limits::NESTING
        {
            open.push((name, style | own));
        }
    }
    rich.push(inner(&open), &decoded(rest));
    rich
}

/// `inside` starts in an element with this name, which may hold others like it.
fn from_closing_tag<'a>(inside: &'a str, name: &str) -> &'a str {
    let mut depth = 1;
    for (at, _) in inside.match_indices('<') {
        let tag = &inside[at + 1..];
        if tag
            .strip_prefix('/')
            .unwrap_or(tag)
            .strip_prefix(name)
            .is_some_and(|rest| rest.starts_with([' ', '>']))
        {
            depth += if tag.starts_with('/') { -1 } else { 1 };
        }
        if depth == 0 {
            return &inside[at..];
        }
    }
    ""
}

fn is_hidden(tag: &str) -> bool {
    tag.ends_with(" hidden") || tag.replace(' ', "").contains("display:none")
}

fn style_of(tag: &str) -> Option<Style> {
    Some(match tag {
        "b" | "strong" => Style::BOLD,
        "i" | "em" => Style::ITALIC,
        "u" | "ins" => Style::UNDERLINE,
        "code" | "pre" | "kbd" | "tt" => Style::CODE,
        "sup" => Style::RAISED,
        "sub" => Style::LOWERED,
        "s" | "del" | "strike" => Style::STRUCK,
        "mark" => Style::HIGHLIGHT,
        _ => return None,
    })
}

fn style_in_css(tag: &str) -> Style {
    let tag = tag.replace(' ', "");
    let declarations = [
        ("weight:bold", Style::BOLD),
        ("weight:700", Style::BOLD),
        (":italic", Style::ITALIC),
        (":underline", Style::UNDERLINE),
        (":line-through", Style::STRUCK),
    ];
    declarations
        .iter()
        .filter(|(css, _)| tag.contains(css))
        .fold(Style::PLAIN, |all, (_, style)| all | *style)
}
