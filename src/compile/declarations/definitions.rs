//! Checks each setting, given and named expression by itself.

use super::stored::{check_given, in_order_of_need};
use crate::compile::checker::Checker;
use crate::compile::merge::Defined;
use crate::compile::named::Declared;
use crate::compile::scope::{Local, Scope, When};
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Register};
use crate::limits;
use crate::model::Given;
use crate::syntax::tree::{Annotation, Definition, Expression, Name};
use crate::wording::quoted;

/// Checks every setting, given and named expression, used or not.
pub fn check_definitions(checker: &mut Checker) -> Vec<Given> {
    let mut givens = Vec::new();
    for entry in checker.draft.definitions.iter() {
        match entry.value.definition {
            Definition::Setting { .. } => drop(checker.setting(entry, entry.span)),
            Definition::Given(stored) => givens.extend(check_given(checker, entry, stored)),
            Definition::Let { parameters, body } if checker.earlier.is_none() => {
                drop(check_let(checker, entry, parameters, body));
            }
            Definition::Let { .. } | Definition::Remember(..) | Definition::Pile { .. } => {}
        }
    }
    in_order_of_need(checker, givens)
}

fn check_let<'a>(
    checker: &mut Checker<'a, '_>,
    entry: &'a Declared<'a, Defined<'a>>,
    parameters: &'a [(Name, Annotation)],
    body: &'a Expression,
) -> Option<Typed> {
    distinct_parameters(checker, parameters)?;
    let mut scope = Scope::at(When::Anywhere);
    for (name, annotation) in parameters {
        let unknown = Expr::read(Register::MOVE);
        scope.locals.push(Local::new(name, Typed::new(unknown, checker.plain_type(annotation)?)));
    }
    checker.expand(entry.name, entry.span, entry.span, |this| {
        this.expression(entry.value.new_value.unwrap_or(body), &scope)
    })
}

pub fn distinct_parameters(checker: &mut Checker, parameters: &[(Name, Annotation)]) -> Option<()> {
    if let Some((extra, _)) = parameters.get(limits::PARAMETERS) {
        let message =
            format!("a definition has at most {} parameters, the limit", limits::PARAMETERS);
        return checker.refuse(Code::Limit, extra.span, message, "split it");
    }
    for (place, (name, _)) in parameters.iter().enumerate() {
        if let Some((first, _)) =
            parameters[..place].iter().find(|(first, _)| first.value == name.value)
        {
            checker.mistakes.repeated(
                &quoted(&name.value),
                name.span,
                first.span,
                "rename one of them",
            );
            return None;
        }
    }
    Some(())
}
