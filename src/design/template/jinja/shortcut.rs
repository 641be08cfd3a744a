//! Works out the plainest scripts, such as `{{ question }}` and `answer is term`, without starting minijinja.
//!
//! It gives up on whatever it is not sure of, errors included, and minijinja then runs the script.

use std::borrow::Cow;

use minijinja::Value;
use minijinja::machinery::ast::{BinOpKind, CallArg, Expr, Stmt, UnaryOpKind};
use minijinja::machinery::parse;
use minijinja::value::ValueKind;

use super::functions::{TESTS, letter};
use super::{Printer, Scope};

/// In bytes. No script this short can reach the limit on work.
const LONGEST_SCRIPT: usize = 1000;

pub struct Shortcut {
    form: Form,
    /// What it counts as, whichever way it goes.
    pub steps: u64,
}

enum Form {
    Printed(Vec<Part>),
    /// `{% set result = … %}`
    Assigned(Formula),
}

enum Part {
    Written(String),
    Worked(Formula),
}

enum Formula {
    Constant(Value),
    Given(String),
    Tested(Box<Self>, fn(&Value) -> bool),
    Filtered(Box<Self>, fn(&Value) -> Option<Value>),
    Compared(Box<[Self; 2]>, fn(&Value, &Value) -> bool),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    /// The condition, and the values for true and for false.
    Chosen(Box<[Self; 3]>),
    /// `key | letter(options)`
    Lettered(Box<[Self; 2]>),
    /// Only minijinja can work it out, but `and`, `or` and `if` may never come to it.
    Other,
}

impl Shortcut {
    pub fn of(script: &str) -> Option<Self> {
        if script.len() > LONGEST_SCRIPT {
            return None;
        }
        let Stmt::Template(template) = parse(script, "", Default::default()).ok()? else { return None };
        let form = match &template.children[..] {
            [Stmt::Set(set)] if matches!(&set.target, Expr::Var(name) if name.id == "result") => {
                Form::Assigned(Formula::of(&set.expr)?)
            }
            statements => Form::Printed(statements.iter().map(Part::of).collect::<Option<_>>()?),
        };
        Some(Self { form, steps: script.len() as u64 / 4 })
    }

    pub fn assigned(&self, scope: &Scope) -> Option<Value> {
        let Form::Assigned(formula) = &self.form else { return None };
        formula.value(scope).map(Cow::into_owned)
    }

    pub fn printed(&self, scope: &Scope, printer: &Printer) -> Option<String> {
        let Form::Printed(parts) = &self.form else { return None };
        let mut text = String::new();
        for part in parts {
            match part {
                Part::Written(written) => text += written,
                Part::Worked(formula) => printer.print(&*formula.value(scope)?, &mut text).ok()?,
            }
            if text.len() > printer.escape.most_bytes() {
                return None;
            }
        }
        Some(text)
    }
}

impl Part {
    fn of(statement: &Stmt) -> Option<Self> {
        match statement {
            Stmt::EmitRaw(written) => Some(Self::Written(written.raw.to_owned())),
            Stmt::EmitExpr(printed) => Formula::of(&printed.expr).map(Self::Worked),
            _ => None,
        }
    }
}

impl Formula {
    fn of(expression: &Expr) -> Option<Self> {
        let boxed = |inner| Self::of(inner).map(Box::new);
        let or_other = |inner| Self::of(inner).unwrap_or(Self::Other);
        Some(match expression {
            Expr::Const(constant) => Self::Constant(constant.value.clone()),
            Expr::Var(name) => Self::Given(name.id.to_owned()),
            Expr::UnaryOp(unary) if matches!(unary.op, UnaryOpKind::Not) => {
                Self::Tested(boxed(&unary.expr)?, |value| !value.is_true())
            }
            Expr::Test(test) if test.args.is_empty() => {
                Self::Tested(boxed(&test.expr)?, TESTS.iter().find(|(name, _)| *name == test.name)?.1)
            }
            Expr::Filter(filter) if filter.args.is_empty() => {
                Self::Filtered(boxed(filter.expr.as_ref()?)?, filter_named(filter.name)?)
            }
            Expr::Filter(filter)
                if let ("letter", [CallArg::Pos(options)]) = (filter.name, &filter.args[..]) =>
            {
                Self::Lettered(Box::new([Self::of(filter.expr.as_ref()?)?, Self::of(options)?]))
            }
            Expr::BinOp(binary) => {
                Self::joined(binary.op, Box::new([Self::of(&binary.left)?, or_other(&binary.right)]))?
            }
            Expr::IfExpr(choice) => Self::Chosen(Box::new([
                Self::of(&choice.test_expr)?,
                or_other(&choice.true_expr),
                choice.false_expr.as_ref().map_or(Self::Other, or_other),
            ])),
            _ => return None,
        })
    }

    fn joined(operator: BinOpKind, sides: Box<[Self; 2]>) -> Option<Self> {
        Some(match operator {
            BinOpKind::ScAnd => Self::And(sides),
            BinOpKind::ScOr => Self::Or(sides),
            BinOpKind::Eq => Self::Compared(sides, Value::eq),
            BinOpKind::Ne => Self::Compared(sides, Value::ne),
            BinOpKind::Lt => Self::Compared(sides, Value::lt),
            BinOpKind::Lte => Self::Compared(sides, Value::le),
            BinOpKind::Gt => Self::Compared(sides, Value::gt),
            BinOpKind::Gte => Self::Compared(sides, Value::ge),
            _ => return None,
        })
    }

    fn value<'a>(&'a self, scope: &'a Scope) -> Option<Cow<'a, Value>> {
        match self {
            Self::Constant(value) => Some(Cow::Borrowed(value)),
            Self::Given(name) => {
                let value = scope.given(name)?;
                (is_single(value) || value.kind() == ValueKind::Seq).then_some(Cow::Borrowed(value))
            }
            Self::Tested(inner, test) => Some(Cow::Owned(test(&*inner.value(scope)?).into())),
            Self::Filtered(inner, filter) => filter(&*inner.value(scope)?).map(Cow::Owned),
            Self::Compared(sides, holds) => {
                let (left, right) = (sides[0].value(scope)?, sides[1].value(scope)?);
                (is_single(&left) && is_single(&right)).then(|| Cow::Owned(holds(&left, &right).into()))
            }
            Self::And(sides) => {
                let left = sides[0].value(scope)?;
                if left.is_true() { sides[1].value(scope) } else { Some(left) }
            }
            Self::Or(sides) => {
                let left = sides[0].value(scope)?;
                if left.is_true() { Some(left) } else { sides[1].value(scope) }
            }
            Self::Chosen(parts) => {
                let [condition, if_true, if_false] = &**parts;
                if condition.value(scope)?.is_true() { if_true } else { if_false }.value(scope)
            }
            Self::Lettered(parts) => {
                let (key, options) = (parts[0].value(scope)?, parts[1].value(scope)?);
                is_single(&key).then(|| Cow::Owned(letter(&key, &options).into()))
            }
            Self::Other => None,
        }
    }
}

/// Lists and tables may be vast, and only minijinja counts the work of going through them.
fn is_single(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::None | ValueKind::Bool | ValueKind::Number | ValueKind::String)
}

fn filter_named(name: &str) -> Option<fn(&Value) -> Option<Value>> {
    match name {
        "bool" => Some(|value| Some(value.is_true().into())),
        "length" => Some(|value| value.len().map(Value::from)),
        "string" => Some(|value| match value.kind() {
            ValueKind::String => Some(value.clone()),
            _ => is_single(value).then(|| value.to_string().into()),
        }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use minijinja::{Environment, UndefinedBehavior};
    use proptest::prelude::*;

    use super::super::{Escape, Names, functions};
    use super::*;
    use crate::base::language::Language;

    fn printer() -> Printer {
        Printer { escape: Escape::Markup, language: Arc::new(Language::new("de")), edition: None }
    }

    fn scope() -> Scope {
        let names = Names::new(vec!["word", "line", "empty", "number", "half", "list", "lost"], Vec::new());
        let values = vec![
            "Zoë*".into(),
            "What is it, then?".into(),
            ().into(),
            7.into(),
            0.5.into(),
            vec!["a", "b"].into(),
            Value::UNDEFINED,
        ];
        Scope::new(&names, values, u64::MAX)
    }

    fn expressions() -> impl Strategy<Value = String> {
        let leaves = "word|line|empty|number|half|list|lost|unknown|0|7|7\\.0|''|'7'|'b'|true|none";
        leaves.prop_recursive(4, 16, 3, |inner| {
            let after =
                " \\| (bool|length|string|upper|nameless|letter\\((list|empty|word|lost|number)\\))| is (not )?(term|sentence|passage|defined|undefined)";
            prop_oneof![
                inner.clone().prop_map(|one| format!("(not {one})")),
                (inner.clone(), after).prop_map(|(one, after)| format!("({one}{after})")),
                (inner.clone(), "and|or|==|!=|<|<=|>|>=|if", inner.clone())
                    .prop_map(|(one, operator, other)| format!("({one} {operator} {other})")),
                [inner.clone(), inner.clone(), inner]
                    .prop_map(|[one, condition, other]| format!("({one} if {condition} else {other})")),
            ]
        })
    }

    #[test]
    fn the_usual_scripts_take_it() {
        let printed = |script| Shortcut::of(script)?.printed(&scope(), &printer());
        assert_eq!(printed("**{{ word }}** {{ half }}").as_deref(), Some("**Zoë\u{6}*** 0,5"));
        assert_eq!(printed("{{ 15 if empty or line | length > 90 else 19 }}").as_deref(), Some("19"));
        assert_eq!([printed("{{ unknown }}"), printed("{{ empty | length }}")], [None, None]);
        let condition = Shortcut::of("{% set result = (line is sentence) | bool %}").unwrap();
        assert_eq!(condition.assigned(&scope()), Some(true.into()));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn whatever_it_gives_minijinja_gives_too(expression in expressions()) {
            let mut environment = Environment::new();
            environment.set_undefined_behavior(UndefinedBehavior::Strict);
            environment.set_formatter(|out, _, value| printer().print(value, out));
            functions::add_to(&mut environment);

            let script = format!(" a {{{{ {expression} -}}}} b\n");
            if let Some(text) = Shortcut::of(&script).and_then(|own| own.printed(&scope(), &printer())) {
                prop_assert_eq!(Some(text), environment.render_str(&script, scope().context()).ok());
            }
            let script = format!("{{% set result = {expression} %}}");
            if let Some(value) = Shortcut::of(&script).and_then(|own| own.assigned(&scope())) {
                let theirs = environment.compile_expression(&expression).unwrap().eval(scope().context());
                prop_assert_eq!(format!("{value:?}"), format!("{:?}", theirs.unwrap()));
            }
        }
    }
}
