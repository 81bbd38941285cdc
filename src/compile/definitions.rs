//! Settings, givens, named expressions and remembered facts, and their uses.

use super::checker::Checker;
use super::facts::Lifetime;
use super::index::Meaning;
use super::merge::{Declared, Defined};
use super::scope::Scope;
use super::scope::{Local, When};
use super::typed::Typed;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Kind, Register, Type, Value};
use crate::limits;
use crate::model::{Bounds, Fact, Given, Table};
use crate::source::Span;
use crate::syntax::tree::{Annotation, Definition, Expression, Name, Stored, TypeName};
use crate::wording::quoted;

impl<'a> Checker<'a, '_> {
    /// Gives every given and remembered fact its registers, so that any order of use works.
    pub fn declare_stored(&mut self) {
        for entry in self.draft.definitions.iter() {
            self.claim(entry.name, entry.span);
            if let Definition::Given(stored) | Definition::Remember(stored, _) =
                entry.value.definition
            {
                let fact = self.declare_fact(entry.name, stored);
                self.stored.insert(entry.name, fact);
            }
        }
    }

    fn declare_fact(&mut self, name: &str, stored: &Stored) -> Option<Fact> {
        let ty = self.annotated(&stored.annotation)?;
        if let (Some(span), Table::Well) = (stored.per_player, self.draft.table) {
            return self.refuse(
                Code::Declaration,
                span,
                "a well has no players",
                "remove `per player`",
            );
        }
        let per_player = stored.per_player.is_some();
        let register = self.allocate(if per_player { self.vocabulary.players.len() } else { 1 });
        Some(Fact { name: name.to_owned(), ty, per_player, register })
    }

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
                Definition::Let { .. } | Definition::Remember(..) => {}
            }
        }
        givens
    }

    fn check_let(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        parameters: &'a [(Name, Annotation)],
        body: &'a Expression,
    ) -> Option<Typed> {
        if let Some((extra, _)) = parameters.get(limits::PARAMETERS) {
            let message =
                format!("a definition has at most {} parameters, the limit", limits::PARAMETERS);
            return self.refuse(Code::Limit, extra.span, message, "split it");
        }
        let mut scope = Scope::at(When::Anywhere);
        for (place, (name, annotation)) in parameters.iter().enumerate() {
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
            let unknown = Expr::read(Register::MOVE);
            scope.locals.push(Local::new(name, Typed::new(unknown, self.plain_type(annotation)?)));
        }
        self.expand(entry.name, entry.span, entry.span, |this| {
            this.expression(entry.value.new_value.unwrap_or(body), &scope)
        })
    }

    /// The type of something whose range nothing would enforce.
    pub fn plain_type(&mut self, annotation: &Annotation) -> Option<Type> {
        if let TypeName::Bounds(..) = annotation.value {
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
            if self.is_per_player(entry.name) {
                return self.lacks_index(entry.name, span);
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
        let inner = Scope {
            locals: parameters
                .iter()
                .zip(arguments)
                .map(|((name, _), value)| Local::new(name, value))
                .collect(),
            via: scope.via.or(Some(span)),
            ..*scope
        };
        self.expand(entry.name, entry.span, span, |this| {
            this.expression(entry.value.new_value.unwrap_or(body), &inner)
        })
    }

    pub fn use_stored(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Fact> {
        let lifetime = if matches!(entry.value.definition, Definition::Given(_)) {
            Lifetime::Log
        } else {
            Lifetime::Game
        };
        self.check_lifetime(entry.name, lifetime, span, scope)?;
        self.stored[entry.name].clone()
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

    fn setting(&mut self, entry: &'a Declared<'a, Defined<'a>>, used: Span) -> Option<Typed> {
        if let Some(known) = self.settings.get(entry.name) {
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
        self.settings.insert(entry.name, typed.clone());
        typed
    }

    /// A setting keeps the type of its first value, unless a variant has removed what that names.
    fn infer(&mut self, first: &'a Expression, new: Option<&'a Expression>) -> Option<Type> {
        let scope = Scope::at(When::Load);
        let reported = self.mistakes.found.len();
        let typed = self.expression(first, &scope).or_else(|| {
            let new = new.filter(|_| self.parts <= limits::EXPRESSION_PARTS)?;
            self.mistakes.found.truncate(reported);
            self.expression(new, &scope)
        })?;
        if matches!(typed.ty, Type::One(_) | Type::Maybe(_) | Type::Set(_)) {
            return Some(typed.ty);
        }
        let message = format!("a setting's type cannot be told from {}", typed.ty);
        self.refuse(
            Code::Type,
            first.span,
            message,
            "give the type, as in `setting name: colour? = none`",
        )
    }

    fn bounds(&mut self, annotation: &'a Annotation) -> Option<Bounds> {
        let TypeName::Bounds(low, high) = &annotation.value else { return None };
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
            let message = format!("{} is not {}", quoted(word), ty.kind().map_or(ty, Type::One));
            *last = Diagnostic::new(Code::UnknownName, message)
                .with_help(crate::wording::suggestion(word, choices))
                .at(site.clone());
        }
    }

    fn given(&mut self, entry: &'a Declared<'a, Defined<'a>>, stored: &'a Stored) -> Option<Given> {
        let fact = self.stored[entry.name].clone()?;
        if fact.ty.kind() == Some(Kind::Play) {
            return self.refuse(
                Code::Type,
                stored.annotation.span,
                "a log cannot give a play",
                "write `card`",
            );
        }
        let bounds = self.bounds(&stored.annotation);
        let default = entry.value.new_value.or(stored.value.as_ref());
        if let Some(default) = default {
            let value = self.constant(entry.name, default, fact.ty, bounds)?;
            self.start_with(&fact, value);
        }
        Some(Given { fact, bounds, has_default: default.is_some(), pinned: entry.value.pinned })
    }

    pub fn start_with(&mut self, fact: &Fact, value: Value) {
        let count = if fact.per_player { self.vocabulary.players.len() } else { 1 };
        self.registers[fact.register.0 as usize..][..count].fill(value);
    }
}
