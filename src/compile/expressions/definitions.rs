//! Named expressions, and the uses of whatever a file defines.

use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::merge::Defined;
use crate::compile::named::Declared;
use crate::compile::scope::{Local, Scope};
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Type};
use crate::model::Fact;
use crate::source::Span;
use crate::syntax::tree::{Annotation, Definition, Expression, TypeName};
use crate::wording::quoted;

impl<'a> Checker<'a, '_> {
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
                self.known.stored.get(entry.name).filter(|_| self.is_kept_per(entry.name))
            {
                return self.lacks_index(entry.name, &per.clone(), span);
            }
            self.arguments(entry.name, &[], arguments, span, scope)?;
            return match entry.value.definition {
                Definition::Setting { .. } => self.setting(entry, span).inspect(|setting| {
                    self.known.settings_used.extend(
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
