//! Settings, and whatever else is worked out at load time.

use crate::compile::checker::Checker;
use crate::compile::merge::Defined;
use crate::compile::named::Declared;
use crate::compile::scope::{Scope, When};
use crate::compile::typed::Typed;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Type, Value};
use crate::limits;
use crate::model::Bounds;
use crate::source::Span;
use crate::syntax::tree::{Annotation, Definition, Expression, TypeName};
use crate::wording::quoted;

impl<'a> Checker<'a, '_> {
    pub fn setting(&mut self, entry: &'a Declared<'a, Defined<'a>>, used: Span) -> Option<Typed> {
        if let Some(known) = self.known.settings.get(entry.name) {
            return known.clone();
        }
        let Definition::Setting { annotation, value } = entry.value.definition else { return None };
        let typed = self.expand(entry.name, entry.span, used, |this| {
            let chosen = entry.value.new_value.unwrap_or(value);
            let (ty, bounds) = match annotation {
                Some(annotation) => (this.annotated(annotation)?, this.bounds(annotation)),
                None => (this.infer(value, entry.value.new_value)?, None),
            };
            Some(Typed::constant(this.constant(entry.name, chosen, ty, bounds)?, ty))
        });
        self.known.settings.insert(entry.name, typed.clone());
        typed
    }

    /// A setting keeps the type of its first value, unless a variant has removed what that names.
    fn infer(&mut self, first: &'a Expression, new: Option<&'a Expression>) -> Option<Type> {
        let scope = Scope::at(When::Load);
        let reported = self.mistakes.found.len();
        let typed = self.expression(first, &scope).or_else(|| {
            let new = new.filter(|_| self.cost.parts <= limits::EXPRESSION_PARTS)?;
            self.mistakes.found.truncate(reported);
            self.expression(new, &scope)
        })?;
        if matches!(typed.ty, Type::One(_) | Type::Maybe(_) | Type::Set(_)) {
            return Some(typed.ty);
        }
        let message = format!("a setting's type cannot be told from {}", self.describe(typed.ty));
        self.refuse(
            Code::Type,
            first.span,
            message,
            "give the type, as in `setting name: colour? = none`",
        )
    }

    pub fn bounds(&mut self, annotation: &'a Annotation) -> Option<Bounds> {
        let TypeName::Bounds { low, high, .. } = &annotation.value else { return None };
        let mut end = |end| self.constant("", end, Type::NUMBER, None).ok_or(());
        let bounds = Bounds {
            low: end(low).ok()?,
            high: high.as_ref().map(end).transpose().ok()?,
            span: annotation.span,
        };
        if !bounds.contains(bounds.low) {
            return self.refuse(
                Code::Declaration,
                bounds.span,
                format!("there are no numbers {bounds}"),
                "put the lower end first",
            );
        }
        Some(bounds)
    }

    /// Works out a value now, at load time.
    pub fn constant(
        &mut self,
        name: &str,
        expression: &'a Expression,
        ty: Type,
        bounds: Option<Bounds>,
    ) -> Option<Value> {
        let Some(expr) = self.whole_as(expression, ty, &Scope::at(When::Load)) else {
            self.list_choices(expression.span, ty);
            return None;
        };
        self.scratch.grow(self.registers.len());
        let value = expr.eval(&mut self.scratch);
        if let Some(fault) = self.scratch.fault.take() {
            return self.refuse(
                Code::Evaluation,
                fault.span,
                fault.problem.to_string(),
                fault.problem.help(),
            );
        }
        if let Some(bounds) = bounds.filter(|bounds| !bounds.contains(value)) {
            let mistake = Diagnostic::new(
                Code::Declaration,
                format!("{} must be {bounds}, not {value}", quoted(name)),
            )
            .label(self.site(expression.span), format!("this is {value}"))
            .label(self.site(bounds.span), "the range is declared here");
            return self.report(mistake.with_help("choose a value in the range"));
        }
        Some(value)
    }

    /// When a whole value is one unknown word, its type says what could stand there.
    fn list_choices(&mut self, span: Span, ty: Type) {
        let site = self.site(span);
        let word = site.span.text(site.source.text());
        let mut choices = ty.kind().map(|kind| self.vocabulary.names(kind)).unwrap_or_default();
        if let Some(last) = self.mistakes.found.last_mut()
            && last.is(&Code::UnknownName)
            && last.site() == Some(&site)
            && !choices.is_empty()
        {
            choices.extend(ty.is_optional().then_some("none"));
            let message = format!(
                "{} is not {}",
                quoted(word),
                self.vocabulary.describe(ty.kind().map_or(ty, Type::One))
            );
            *last = Diagnostic::new(Code::UnknownName, message)
                .with_help(crate::wording::suggestion(word, choices))
                .at(site.clone());
        }
    }
}
