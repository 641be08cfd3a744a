//! What a script gave for values that it has met before.
//!
//! The key is every variable whose name stands in the script, so nothing else can have decided the result.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::OnceLock;

use minijinja::Value;
use minijinja::value::ValueKind;
use rustc_hash::FxBuildHasher;

use super::Scope;
use super::scan::Tokens;

/// Enough for a script that reads a category. One that reads an answer fills them, and is run each time.
const SLOTS: usize = 32;
const PROBES: usize = 3;
/// In bytes. A longer text is seldom met twice.
const LONGEST_TEXT: usize = 64;

pub struct Memo {
    /// The card's values and the repetition's that the script could read.
    inputs: Vec<Input>,
    slots: OnceLock<Box<[OnceLock<Known>]>>,
}

/// A variable, or one part of it, as in `item.category`.
#[derive(PartialEq)]
struct Input {
    name: String,
    part: Option<String>,
}

impl Input {
    fn value<'a>(&self, scope: &'a Scope) -> Option<Cow<'a, Value>> {
        let whole = scope.given(&self.name)?;
        Some(
            self.part
                .as_ref()
                .map_or(Cow::Borrowed(whole), |part| Cow::Owned(whole.get_attr(part).unwrap_or_default())),
        )
    }
}

struct Known {
    inputs: Vec<Option<Value>>,
    result: Value,
    steps: u64,
}

/// What is known for one set of values.
pub enum Recall<'a> {
    Known { result: &'a Value, steps: u64 },
    Vacant(Vacancy<'a>),
    NoRoom,
}

pub struct Vacancy<'a> {
    memo: &'a Memo,
    slot: &'a OnceLock<Known>,
}

impl Memo {
    pub fn new<'a>(names: impl Iterator<Item = &'a String>, tokens: &Tokens) -> Self {
        let mut inputs = Vec::new();
        for name in names {
            let input = |part: Option<&str>| Input { name: name.clone(), part: part.map(str::to_owned) };
            match tokens.parts_of(name) {
                Some(parts) => inputs.extend(parts.into_iter().map(Some).map(input)),
                None => inputs.push(input(None)),
            }
        }
        inputs.dedup();
        Self { inputs, slots: OnceLock::new() }
    }

    pub fn recall(&self, scope: &Scope) -> Recall<'_> {
        let mut hasher = FxBuildHasher.build_hasher();
        for value in self.inputs.iter().filter_map(|input| input.value(scope)) {
            match (value.kind(), value.as_str()) {
                (ValueKind::String, Some(text)) if text.len() <= LONGEST_TEXT => text.hash(&mut hasher),
                (ValueKind::Number, _) => value.as_i64().hash(&mut hasher),
                (ValueKind::None, _) => {}
                // Lists and tables may compare as equal and still differ.
                _ => return Recall::NoRoom,
            }
        }
        let slots = self.slots.get_or_init(|| (0..SLOTS).map(|_| OnceLock::new()).collect());
        let first = hasher.finish() as usize % SLOTS;
        for slot in (first..first + PROBES).map(|at| &slots[at % SLOTS]) {
            let Some(known) = slot.get() else { return Recall::Vacant(Vacancy { memo: self, slot }) };
            let mut inputs = self.inputs.iter().zip(&known.inputs);
            if inputs.all(|(own, other)| is_same(own.value(scope).as_deref(), other.as_ref())) {
                return Recall::Known { result: &known.result, steps: known.steps };
            }
        }
        Recall::NoRoom
    }
}

/// To minijinja, 1 equals 1.0.
fn is_same(one: Option<&Value>, other: Option<&Value>) -> bool {
    one == other && one.map(Value::is_integer) == other.map(Value::is_integer)
}

impl Vacancy<'_> {
    pub fn fill(self, scope: &Scope, result: Value, steps: u64) {
        let inputs = self.memo.inputs.iter().map(|input| input.value(scope).map(Cow::into_owned)).collect();
        // Another thread may have been first.
        let _ = self.slot.set(Known { inputs, result, steps });
    }
}
