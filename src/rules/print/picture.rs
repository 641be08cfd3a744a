use crate::base::files::{FileError, Folder};
use crate::base::problem::{Problem, Rule, RuleGroup, Severity};
use crate::base::source::Span;
use crate::base::text::quoted;
use crate::canvas::picture::PictureError;
use crate::rules::{missing_file, too_large};

pub static RULE: Rule = Rule {
    name: "picture",
    severity: Severity::Error,
    group: RuleGroup::Print,
    waivable: false,
    summary: "A picture cannot be used",
    explanation: "Pictures are PNG, JPEG, WebP or SVG files inside the game or its project, named from the game's \
        folder, and must be whole. SVG is drawn as vectors, so it cannot have live text, filters, masks, \
        patterns, pictures of its own or the newest CSS: turn text into paths, or export a PNG.",
};

/// `folder` is where the picture was looked for.
pub fn problem(name: &str, problem: &PictureError, span: &Span, folder: &Folder) -> Problem {
    const SMALLER: &str = "use a smaller or simpler picture";
    let (rule, reason, help) = match problem {
        PictureError::File(problem @ FileError::TooLarge(_)) => {
            (&too_large::RULE, problem.to_string(), SMALLER.into())
        }
        PictureError::File(_) if name.contains("://") => (
            &RULE,
            "is a web address".into(),
            "download it, and give the path of the file; to do without pictures, --ignore their column"
                .into(),
        ),
        PictureError::File(problem) => {
            (&RULE, problem.to_string(), missing_file::help(name, problem, folder))
        }
        PictureError::TooLarge(problem) => (&too_large::RULE, problem.clone(), SMALLER.into()),
        PictureError::Unusable { problem, help } => (&RULE, problem.clone(), help.clone()),
    };
    rule.at(span, format!("the picture {} {reason}", quoted(name)), help).about_file(name)
}
