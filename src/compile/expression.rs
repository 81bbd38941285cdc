//! Checks expressions: their limits, literals, sets and conditionals.

use super::checker::Checker;
use super::scope::Scope;
use super::typed::{Typed, unify};
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, NONE, Op, Type, Value};
use crate::limits;
use crate::model::Table;
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Expression, Form, Spanned};

impl<'a> Checker<'a, '_> {
    /// Checks an expression that a game will evaluate, and counts its cost.
    pub fn whole(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let typed = self.expression(expression, scope)?;
        typed.expr.certain_fault().into_iter().for_each(|fault| self.foresee(fault));
        let before = self.steps;
        self.steps = before.saturating_add(typed.expr.cost().saturating_mul(scope.repeats));
        if self.steps <= limits::EVALUATION_STEPS {
            return Some(typed);
        }
        (before <= limits::EVALUATION_STEPS).then_some(())?;
        let message = format!(
            "with this, the rules could take more than {} steps, the limit",
            limits::EVALUATION_STEPS
        );
        self.refuse(
            Code::Limit,
            expression.span,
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
        self.parts += 1;
        if self.parts > limits::EXPRESSION_PARTS {
            return self.too_many_parts(span);
        }
        if self.depth >= limits::EXPRESSION_DEPTH {
            return self.too_deep(span);
        }
        self.depth += 1;
        let typed = self.form(expression, scope);
        self.depth -= 1;
        match typed {
            Some(typed) if typed.expr.depth() > limits::EXPRESSION_DEPTH => self.too_deep(span),
            typed => typed,
        }
    }

    fn too_many_parts<T>(&mut self, span: Span) -> Option<T> {
        (self.parts == limits::EXPRESSION_PARTS + 1).then_some(())?;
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
        self.parts = limits::EXPRESSION_PARTS + 1;
        let limit = limits::EXPRESSION_DEPTH;
        let message = format!(
            "with its definitions written out, this is more than {limit} operators deep, the limit"
        );
        self.refuse(Code::Limit, span, message, "shorten it with a set or a quantifier")
    }

    fn form(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let span = expression.span;
        match &*expression.form {
            Form::Number(number) => Some(Typed::constant(*number, Type::NUMBER)),
            Form::Truth(truth) => Some(Typed::constant((*truth).into(), Type::TRUTH)),
            Form::None => Some(Typed::constant(NONE, Type::None)),
            Form::Figure(name) => self.figure_literal(name, span),
            Form::Name(name) => self.name(name, expression.bare, scope),
            Form::Set(elements) => self.set(elements, scope),
            Form::Field(owner, field) => self.field(owner, field, span, scope),
            Form::Index(owner, player) => self.index(owner, player, scope),
            Form::Call(name, arguments) => self.call(name, arguments, span, scope),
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

    fn figure_literal(&mut self, name: &str, span: Span) -> Option<Typed> {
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
        let mut set = Typed::constant(0, Type::Empty);
        for (element, typed) in elements.iter().zip(checked) {
            let typed = typed?.into_card();
            let own = if let Type::Set(kind) = set.ty { Some(kind) } else { typed.ty.kind() };
            let Some(kind) = own else {
                let message = format!("a set cannot hold {}", typed.ty);
                return self.refuse(Code::Type, element.span, message, "list single values");
            };
            let ty = self.set_of(kind, element.span)?;
            let bit =
                typed.bit(kind).or_else(|| self.misfit(typed.ty, Type::One(kind), element.span))?;
            set = Typed::of(Op::Union(set.expr, Expr::new(Op::Singleton(bit, element.span))), ty);
            if set.expr.depth() > limits::EXPRESSION_DEPTH {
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
        match unify(&a, &b) {
            Some((ty, yes, no)) => Some(Typed::of(Op::If(condition, yes, no), ty)),
            None => self.mismatch(
                format!("an `if` cannot give either {} or {}", a.ty, b.ty),
                [(a.ty, yes.span), (b.ty, no.span)],
            ),
        }
    }
}
