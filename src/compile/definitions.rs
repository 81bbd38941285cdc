//! Named expressions, and the uses of whatever a file defines.

use super::checker::Checker;
use super::index::Meaning;
use super::merge::Defined;
use super::named::Declared;
use super::scope::{Local, Scope, When};
use super::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Register, Type};
use crate::limits;
use crate::model::{Fact, Given};
use crate::source::Span;
use crate::syntax::tree::{Annotation, Definition, Expression, Name, TypeName};
use crate::wording::quoted;

impl<'a> Checker<'a, '_> {
    /// Checks every setting, given and named expression, used or not.
    pub fn check_definitions(&mut self) -> Vec<Given> {
        let mut givens = Vec::new();
        for entry in self.draft.definitions.iter() {
            match entry.value.definition {
                Definition::Setting { .. } => drop(self.setting(entry, entry.span)),
                Definition::Given(stored) => givens.extend(self.given(entry, stored)),
                Definition::Let { parameters, body } if self.earlier.is_none() => {
                    drop(self.check_let(entry, parameters, body));
                }
                Definition::Let { .. } | Definition::Remember(..) | Definition::Pile(_) => {}
            }
        }
        self.in_order_of_need(givens)
    }

    fn check_let(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        parameters: &'a [(Name, Annotation)],
        body: &'a Expression,
    ) -> Option<Typed> {
        self.distinct_parameters(parameters)?;
        let mut scope = Scope::at(When::Anywhere);
        for (name, annotation) in parameters {
            let unknown = Expr::read(Register::MOVE);
            scope.locals.push(Local::new(name, Typed::new(unknown, self.plain_type(annotation)?)));
        }
        self.expand(entry.name, entry.span, entry.span, |this| {
            this.expression(entry.value.new_value.unwrap_or(body), &scope)
        })
    }

    pub fn distinct_parameters(&mut self, parameters: &[(Name, Annotation)]) -> Option<()> {
        if let Some((extra, _)) = parameters.get(limits::PARAMETERS) {
            let message =
                format!("a definition has at most {} parameters, the limit", limits::PARAMETERS);
            return self.refuse(Code::Limit, extra.span, message, "split it");
        }
        for (place, (name, _)) in parameters.iter().enumerate() {
            if let Some((first, _)) =
                parameters[..place].iter().find(|(first, _)| first.value == name.value)
            {
                self.mistakes.repeated(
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

    /// The type of something whose range nothing would enforce.
    pub fn plain_type(&mut self, annotation: &Annotation) -> Option<Type> {
        if let TypeName::Bounds { .. } = annotation.value {
            let message = "only a setting or a given can have a range as its type";
            return self.refuse(Code::Type, annotation.span, message, "write `number`");
        }
        self.annotated(annotation)
    }

    /// `name` is the place of its name, and `span` that of the whole use.
    pub fn use_definition(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        arguments: &'a [Expression],
        (name, span): (Span, Span),
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let value = self.value_of(entry, arguments, span, scope);
        self.mention(name, Meaning::Declared(entry.span), value)
    }

    fn value_of(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        arguments: &'a [Expression],
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let Definition::Let { parameters, body } = entry.value.definition else {
            if let Some(Some(Fact { per, .. })) =
                self.stored.get(entry.name).filter(|_| self.is_kept_per(entry.name))
            {
                return self.lacks_index(entry.name, &per.clone(), span);
            }
            self.arguments(entry.name, &[], arguments, span, scope)?;
            return match entry.value.definition {
                Definition::Setting { .. } => self.setting(entry, span).inspect(|setting| {
                    self.settings_used.extend(
                        setting.expr.as_constant().map(|value| (entry.name.to_owned(), value)),
                    );
                }),
                _ => self
                    .use_stored(entry, span, scope)
                    .map(|fact| Typed::new(Expr::read(fact.register), fact.ty)),
            };
        };
        let types: Vec<_> = parameters
            .iter()
            .map(|(_, annotation)| self.annotated(annotation))
            .collect::<Option<_>>()?;
        let arguments = self.arguments(entry.name, &types, arguments, span, scope)?;
        let locals =
            parameters.iter().zip(arguments).map(|((name, _), value)| Local::new(name, value));
        let inner = scope.inside(locals.collect(), span);
        self.expand(entry.name, entry.span, span, |this| {
            this.expression(entry.value.new_value.unwrap_or(body), &inner)
        })
    }

    /// Writes out what was declared at `declared`, unless that is being done already.
    pub fn expand(
        &mut self,
        name: &str,
        declared: Span,
        used: Span,
        write: impl FnOnce(&mut Self) -> Option<Typed>,
    ) -> Option<Typed> {
        if self.expanding.contains(&declared) {
            let message = format!("{} is defined in terms of itself", quoted(name));
            return self.refuse(
                Code::Declaration,
                used,
                message,
                "there is no recursion; use a quantifier or a remembered fact",
            );
        }
        self.expanding.push(declared);
        let typed = write(self);
        self.expanding.pop();
        typed
    }
}
