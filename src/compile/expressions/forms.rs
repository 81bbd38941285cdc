//! Checks expressions: their limits, literals, sets and conditionals.

use crate::compile::checker::Checker;
use crate::compile::scope::Scope;
use crate::compile::typed::{Typed, singleton, unify};
use crate::diagnostic::Code;
use crate::eval::{Calls, Expr, Kind, NONE, Op, Type, Value};
use crate::limits;
use crate::model::Table;
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Expression, Form, Spanned};

/// One operand, such as `round.first`, is itself a few levels deep once it is written out.
const DEEPEST: usize = limits::EXPRESSION_DEPTH + 16;

impl<'a> Checker<'a, '_> {
    /// Checks an expression that a game will evaluate, and counts its cost.
    pub fn whole(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let typed = self.expression(expression, scope)?;
        self.count(&typed.expr, scope, expression.span).map(|()| typed)
    }

    pub fn count(&mut self, expr: &Expr, scope: &Scope, span: Span) -> Option<()> {
        expr.certain_fault().into_iter().for_each(|fault| self.foresee(fault));
        self.add_steps(expr.cost().saturating_mul(scope.repeats), span)
    }

    pub fn add_steps(&mut self, steps: u64, span: Span) -> Option<()> {
        let before = self.cost.steps;
        self.cost.steps = before.saturating_add(steps);
        if self.cost.steps <= limits::EVALUATION_STEPS {
            return Some(());
        }
        if before > limits::EVALUATION_STEPS {
            return None;
        }
        let message = format!(
            "with this, the rules could take more than {} steps, the limit",
            limits::EVALUATION_STEPS
        );
        self.refuse(
            Code::Limit,
            span,
            message,
            "nest fewer quantifiers, or remember a result instead",
        )
    }

    pub fn whole_as(
        &mut self,
        expression: &'a Expression,
        wanted: Type,
        scope: &Scope<'a>,
    ) -> Option<Expr> {
        let typed = self.whole(expression, scope)?;
        self.require(&typed, wanted, expression.span)
    }

    pub fn expect(
        &mut self,
        expression: &'a Expression,
        wanted: Type,
        scope: &Scope<'a>,
    ) -> Option<Expr> {
        let typed = self.expression(expression, scope)?;
        self.require(&typed, wanted, expression.span)
    }

    pub fn expression(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let span = scope.via.unwrap_or(expression.span);
        self.cost.parts += 1;
        if self.cost.parts > limits::EXPRESSION_PARTS {
            return self.too_many_parts(span);
        }
        if self.cost.depth >= DEEPEST {
            return self.too_deep(span);
        }
        self.cost.depth += 1;
        let typed = self.form(expression, scope);
        self.cost.depth -= 1;
        match typed {
            Some(typed) if typed.expr.depth() > DEEPEST => self.too_deep(span),
            typed => typed,
        }
    }

    fn too_many_parts<T>(&mut self, span: Span) -> Option<T> {
        if self.cost.parts != limits::EXPRESSION_PARTS + 1 {
            return None;
        }
        let limit = limits::EXPRESSION_PARTS;
        let message = format!(
            "with their definitions written out, the rules have more than {limit} parts, the limit"
        );
        self.refuse(
            Code::Limit,
            span,
            message,
            "look for definitions that each use the one before several times",
        )
    }

    fn too_deep<T>(&mut self, span: Span) -> Option<T> {
        // Every later use would be too deep as well, so nothing more is checked.
        self.cost.parts = limits::EXPRESSION_PARTS + 1;
        let limit = limits::EXPRESSION_DEPTH;
        let message = format!(
            "with its definitions written out, this is more than {limit} operators deep, the limit"
        );
        self.refuse(Code::Limit, span, message, "shorten it with a set or a quantifier")
    }

    fn form(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let span = expression.span;
        match &*expression.form {
            Form::Number(number) => Some(Typed::constant((*number).into(), Type::NUMBER)),
            Form::Truth(truth) => Some(Typed::constant((*truth).into(), Type::TRUTH)),
            Form::None => Some(Typed::constant(NONE, Type::None)),
            Form::Text(name) => self.text(name, span),
            Form::Name(name) => self.name(name, expression.bare, scope),
            Form::Set(elements) => self.set(elements, scope),
            Form::Field(owner, field) => self.field(owner, field, span, scope),
            Form::Index(..) => self.entry(expression, scope),
            Form::Application(name, arguments) => self.application(name, arguments, span, scope),
            Form::Not(inner) => {
                Some(Typed::of(Op::Not(self.expect(inner, Type::TRUTH, scope)?), Type::TRUTH))
            }
            Form::Negative(inner) => self.negative(inner, span, scope),
            Form::Binary(operator, left, right) => self.binary(operator, left, right, scope),
            Form::If(condition, yes, no) => self.conditional(condition, yes, no, scope),
            Form::Breaks(rule) => self.breaks(rule, scope),
            Form::Quantified(quantified) => self.quantified(quantified, span, scope),
        }
    }

    fn negative(&mut self, inner: &'a Expression, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        let inner = self.expect(inner, Type::NUMBER, scope)?;
        Some(Typed::of(
            Op::Arithmetic(Arithmetic::Subtract, Expr::constant(0), inner, span),
            Type::NUMBER,
        ))
    }

    /// A call, or a figure.
    fn text(&mut self, name: &str, span: Span) -> Option<Typed> {
        let calls = &self.vocabulary.calls;
        let is_a_call = match self.draft.table {
            Table::Tricks => !calls.texts.is_empty(),
            Table::Well => self.draft.figures.get(name).is_none() && calls.find(name).is_some(),
        };
        if is_a_call {
            let Some(call) = self.vocabulary.calls.find(name) else {
                let (message, help) =
                    self.vocabulary.unknown(Type::One(Kind::Call(Calls::Any)), name);
                return self.refuse(Code::UnknownName, span, message, help);
            };
            let kind = Kind::Call(Calls::Of(self.vocabulary.calls.form_of[call]));
            return Some(Typed::constant(call as Value, Type::One(kind)));
        }
        if self.draft.table == Table::Tricks {
            let help = "write a card, a colour or a player without quotes";
            return self.refuse(Code::Type, span, "text is not a value", help);
        }
        let names: Vec<_> = self.draft.figures.names().collect();
        match names.iter().position(|known| *known == name) {
            Some(index) => Some(Typed::constant(index as Value, Type::One(Kind::Figure))),
            None => self.unknown("figure", &Spanned { value: name.to_owned(), span }, &names),
        }
    }

    fn set(&mut self, elements: &'a [Expression], scope: &Scope<'a>) -> Option<Typed> {
        let checked: Vec<_> =
            elements.iter().map(|element| self.expression(element, scope)).collect();
        let checked: Vec<_> = checked
            .into_iter()
            .map(|typed| Some(typed?.into_card(&self.vocabulary)))
            .collect::<Option<_>>()?;
        let Some(first) = checked.first() else { return Some(Typed::constant(0, Type::Empty)) };
        let Some(own) = first.ty.kind() else {
            let message = format!("a set cannot hold {}", self.describe(first.ty));
            return self.refuse(Code::Type, elements[0].span, message, "list single values");
        };
        let fits = |&kind: &Kind| {
            checked.iter().all(|typed| typed.fit(Type::Maybe(kind), &self.vocabulary).is_some())
        };
        let kind = [own].into_iter().chain(self.kinds()).find(fits).unwrap_or(own);
        let mut set = Typed::constant(0, self.set_of(kind, elements[0].span)?);
        for (element, typed) in elements.iter().zip(checked) {
            let bit = typed
                .bit(kind, &self.vocabulary)
                .or_else(|| self.misfit(typed.ty, Type::One(kind), element.span))?;
            let single = singleton(bit, kind, element.span);
            set.expr = Expr::new(Op::Union(set.expr, single, self.vocabulary.copies_in(kind)));
            if set.expr.depth() > DEEPEST {
                return self.too_deep(element.span);
            }
        }
        Some(set)
    }

    fn conditional(
        &mut self,
        condition: &'a Expression,
        yes: &'a Expression,
        no: &'a Expression,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let checked = (
            self.expect(condition, Type::TRUTH, scope),
            self.expression(yes, scope),
            self.expression(no, scope),
        );
        let (Some(condition), Some(a), Some(b)) = checked else { return None };
        match unify(&a, &b, &self.vocabulary) {
            Some((ty, yes, no)) => Some(Typed::of(Op::If(condition, yes, no), ty)),
            None => self.mismatch(
                format!(
                    "an `if` cannot give either {} or {}",
                    self.describe(a.ty),
                    self.describe(b.ty)
                ),
                [(a.ty, yes.span), (b.ty, no.span)],
            ),
        }
    }
}
