//! A problem as data.

mod json;
mod set;

use serde::Serialize;

pub use set::ProblemSet;

use crate::base::source::Span;
use crate::base::text::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    /// A matter of taste, or a guess that is often wrong. It never fails a run.
    Advice,
}

/// What a rule is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RuleGroup {
    Reading,
    Content,
    /// These do not hold back a JSON export.
    Print,
}

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub group: RuleGroup,
    /// False when there is nothing sound to print or export unless the problem is fixed.
    pub waivable: bool,
    pub summary: &'static str,
    /// Markdown: why it matters and how to fix it.
    pub explanation: &'static str,
}

/// A card, by the positions of its deck in the game and of the card in the deck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CardKey {
    pub deck: usize,
    pub card: usize,
}

#[derive(Debug, Clone)]
pub struct Problem(Box<Details>);

#[derive(Debug, Clone)]
pub struct Details {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: String,
    pub related: Option<(Span, String)>,
    /// The card that has it, when it is one card's.
    pub card: Option<CardKey>,
    /// The other card of a problem between two. A waiver on either one covers it.
    pub other_card: Option<CardKey>,
    /// The field of that card whose value cannot be printed.
    pub field: Option<usize>,
    /// The font or picture that it is about, so that one file gets one message.
    pub file: Option<String>,
    /// The cards that may be the wrong ones instead, which `--skip-invalid` therefore leaves out too.
    pub rivals: Vec<CardKey>,
    /// The card is not printed, and nothing is lost by that.
    pub skips_card: bool,
    /// What the value at `span` should be. `add` and `import` apply it unasked, so it must never change the meaning.
    pub fix: Option<Fix>,
    /// The name or text that is wrong, where it may have been written somewhere else.
    pub subject: Option<String>,
    /// Ways to settle it, which have been tried on the file. Of several, only the writer can say which is right.
    pub offers: Vec<Offer>,
    /// A value was lost to it, so no waiver or level can let it pass.
    pub binding: bool,
}

/// Flags that say how a file is to be read.
#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// What the writer says by choosing it, as in "the first option is always right". The page puts it on a button.
    pub label: String,
    pub args: Vec<String>,
    /// It would explain any file, so it is never offered alone.
    pub fits_anything: bool,
}

impl Offer {
    /// The label of a reading that has no rival.
    pub const YES: &str = "yes, read it that way";

    pub fn new(label: impl Into<String>, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { label: label.into(), args: args.into_iter().map(Into::into).collect(), fits_anything: false }
    }

    pub fn only(args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new(Self::YES, args)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fix {
    Text(String),
    Number(i64),
}

impl Rule {
    /// A problem under this rule, and how to fix it.
    pub fn at(&'static self, span: &Span, message: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem(Box::new(Details {
            rule: self,
            severity: self.severity,
            span: span.clone(),
            message: message.into(),
            help: help.into(),
            related: None,
            card: None,
            other_card: None,
            field: None,
            file: None,
            rivals: Vec::new(),
            skips_card: false,
            fix: None,
            subject: None,
            offers: Vec::new(),
            binding: false,
        }))
    }
}

impl Problem {
    pub fn related_to(mut self, span: &Span, message: impl Into<String>) -> Self {
        self.related = Some((span.clone(), message.into()));
        self
    }

    pub fn on(mut self, card: CardKey) -> Self {
        self.card = Some(card);
        self
    }

    pub fn between(mut self, card: CardKey, other: CardKey) -> Self {
        self.other_card = Some(other);
        self.on(card)
    }

    /// The cards whose waivers apply to it.
    pub fn cards(&self) -> impl Iterator<Item = CardKey> + use<> {
        self.card.into_iter().chain(self.other_card)
    }

    pub fn on_value(mut self, card: CardKey, field: usize) -> Self {
        self.field = Some(field);
        self.on(card)
    }

    pub fn about_file(mut self, name: &str) -> Self {
        self.file = Some(name.to_owned());
        self
    }

    pub fn about(mut self, subject: &str) -> Self {
        self.subject = Some(subject.trim().to_owned());
        self
    }

    pub fn fixed_by(mut self, fix: Fix) -> Self {
        self.fix = Some(fix);
        self
    }

    pub fn settled_by(mut self, offers: Vec<Offer>) -> Self {
        self.offers = offers;
        self
    }

    /// For an error that could be a false alarm. `case` says when it is one.
    pub fn waived_if(mut self, case: &str) -> Self {
        self.help = format!("{}\nif {case}, add --allow {}", self.help, self.rule.name);
        self
    }

    /// For a problem under an error's rule whose card still prints as it was written.
    pub fn softened(mut self) -> Self {
        (self.severity, self.binding) = (Severity::Warning, false);
        self
    }

    /// For a problem in a field that a card can do without.
    pub fn dispensed_with(mut self, field: &str) -> Self {
        self.help = format!("{}; until then, the card goes without its `{field}`", self.help);
        self.softened()
    }

    pub fn binding(mut self) -> Self {
        self.binding = true;
        self
    }

    /// Its own card, and those that conflict with it.
    pub fn blamed_cards(&self) -> impl Iterator<Item = CardKey> {
        self.card.iter().chain(&self.rivals).copied()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn is(&self, rule: &Rule) -> bool {
        self.rule.name == rule.name
    }
}

// Boxed, because problems travel in `Result`s on hot paths.
impl std::ops::Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Advice => "advice",
        }
    }
}

/// So that `?` works where a function may give several.
impl From<Problem> for Vec<Problem> {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

/// All that one run found.
#[derive(Debug, Default, Clone)]
pub struct Report {
    pub problems: Vec<Problem>,
    /// How many cards were read.
    pub cards: usize,
    /// With `--since`, how many problems are left out because that revision had them too.
    pub old: Option<usize>,
}

impl Report {
    pub fn of(problems: Vec<Problem>) -> Self {
        Self { problems, ..Self::default() }
    }

    pub fn add(&mut self, other: Self) {
        self.problems.extend(other.problems);
        self.cards += other.cards;
        self.old = other.old.map(|old| old + self.old.unwrap_or(0));
    }

    /// A line about the problems that `--since` leaves out, if there are any.
    pub fn old_summary(&self) -> Option<String> {
        let old = self.old.filter(|old| *old > 0)?;
        Some(format!(
            "Not shown: {}. Without --since, `deckpress check` lists all.",
            counted(old, "old problem")
        ))
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|found| found.severity == severity).count()
    }

    /// Advice never fails a run.
    pub fn fails(&self, deny_warnings: bool) -> bool {
        self.count(Severity::Error) > 0 || (deny_warnings && self.count(Severity::Warning) > 0)
    }

    /// "144 cards checked: 1 error, 2 warnings".
    pub fn summary(&self) -> String {
        let mut found = Vec::new();
        for (severity, noun, ending) in [
            (Severity::Error, "error", ""),
            (Severity::Warning, "warning", ""),
            (Severity::Advice, "piece", " of advice"),
        ] {
            let count = self.count(severity);
            if count > 0 {
                found.push(counted(count, noun) + ending);
            }
        }
        let nothing = if self.old.is_some_and(|old| old > 0) { "no new problems" } else { "no problems" };
        let found = if found.is_empty() { nothing.to_owned() } else { found.join(", ") };
        format!("{} checked: {found}", counted(self.cards, "card"))
    }
}
