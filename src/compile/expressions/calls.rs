//! Calls in expressions, and their values.

use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::scope::{Local, Scope};
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Calls, Expr, Kind, NONE, Op, Parameter, Register, Type, Value};
use crate::model::Moment;
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Comparison, Expression, Name};

impl<'a> Checker<'a, '_> {
    pub fn form_named(&self, name: &str) -> Option<u8> {
        self.draft.calls.names().position(|known| known == name).map(|form| form as u8)
    }

    /// `pass`, or `bid(4, spades)`; none if there is no such call.
    pub fn call_of(
        &mut self,
        name: &Name,
        arguments: &'a [Expression],
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let (declared, place) =
            (self.draft.calls.get(&name.value)?.span, self.form_named(&name.value)?);
        let Some(form) = self.vocabulary.calls.forms.get(usize::from(place)).cloned() else {
            return self.refuse(
                Code::Declaration,
                span,
                "the values of a call cannot depend on a call",
                "use a number or a setting",
            );
        };
        let kind = Kind::Call(Calls::Of(place));
        self.index.note(name.span, Meaning::Declared(declared), Some(Type::One(kind)));
        if form.calls.is_empty() {
            return None;
        }
        let types: Vec<_> = form.parameters.iter().map(|parameter| parameter.ty).collect();
        let arguments = self.arguments(&name.value, &types, arguments, span, scope)?;
        let mut cell = Expr::constant(0);
        for (parameter, argument) in form.parameters.iter().zip(arguments) {
            let column = self.place_among(parameter, argument, span);
            cell = Expr::new(Op::Cell(cell, column, parameter.values.len() as Value));
        }
        let is_certain = types.iter().all(|ty| ty.kind() != Some(Kind::Number));
        let calls = form.calls.map(|call| call as Value).collect();
        Some(Typed::of(
            Op::Lookup(calls, cell),
            if is_certain { Type::One(kind) } else { Type::Maybe(kind) },
        ))
    }

    /// A value's place among those of a parameter. It is outside them for a number that is out of range.
    fn place_among(&self, parameter: &Parameter, value: Typed, span: Span) -> Expr {
        let Parameter { values, ty, .. } = parameter;
        let is_none = value.expr.clone().compare(Comparison::Equal, Expr::constant(NONE));
        let place = match ty.kind() {
            Some(kind) if kind != Kind::Number => {
                let place = |index| {
                    values.iter().position(|&own| own == self.vocabulary.element(kind, index))
                };
                let places = (0..self.vocabulary.slots(kind))
                    .map(|index| place(index).map_or(NONE, |place| place as Value));
                value.look_up(places.collect(), Kind::Number).expr
            }
            _ => {
                let [low, high] = [0, values.len() - 1 - usize::from(ty.is_optional())]
                    .map(|end| Expr::constant(values[end]));
                let is_inside = Expr::new(Op::Between(value.expr.clone(), low.clone(), high));
                let place = Expr::new(Op::Arithmetic(Arithmetic::Subtract, value.expr, low, span));
                Expr::new(Op::If(is_inside, place, Expr::constant(NONE)))
            }
        };
        if ty.is_optional() {
            Expr::new(Op::If(is_none, Expr::constant(values.len() as Value - 1), place))
        } else {
            place
        }
    }

    pub fn parameters_of(&self, calls: Calls) -> impl Iterator<Item = &Parameter> {
        let forms = (0..).zip(&self.vocabulary.calls.forms);
        forms
            .filter(move |&(form, _)| !matches!(calls, Calls::Of(own) if own != form))
            .flat_map(|(_, form)| &form.parameters)
    }

    /// A value of a call. Where the call may be of another form, so may this be none.
    pub fn parameter(&self, call: Typed, calls: Calls, name: &str) -> Typed {
        let mut own =
            self.parameters_of(calls).filter(|parameter| parameter.name == name).peekable();
        let ty = own.peek().map_or(Type::None, |first| first.ty);
        let mut table = vec![NONE; self.vocabulary.calls.texts.len()];
        for parameter in own.filter(|parameter| parameter.ty.kind() == ty.kind()) {
            table
                .iter_mut()
                .zip(&*parameter.by_call)
                .for_each(|(value, &own)| *value = own.max(*value));
        }
        let is_optional = calls == Calls::Any || call.ty.is_optional();
        Typed::of(
            Op::Lookup(table.into(), call.expr),
            ty.kind().filter(|_| is_optional).map_or(ty, Type::Maybe),
        )
    }

    /// At the moments of one form of call, its values have their names.
    pub fn scope_at(&self, moment: Moment) -> Scope<'a> {
        let mut scope = Scope::at(moment);
        if let Some(calls @ Calls::Of(form)) = moment.calls() {
            let declared = self
                .draft
                .calls
                .iter()
                .nth(form.into())
                .into_iter()
                .flat_map(|call| &call.value.parameters);
            let call = Typed::new(Expr::read(Register::CALL), Type::One(Kind::Call(calls)));
            let named = declared.zip(self.parameters_of(calls));
            scope.locals = named
                .map(|((name, _), _)| {
                    Local::new(name, self.parameter(call.clone(), calls, &name.value))
                })
                .collect();
        }
        scope.shared()
    }

    /// For a definition that is checked apart from its uses, which may be at any call.
    pub fn value_of_some_call(&self, name: &str) -> Option<Local<'a>> {
        let forms = (0..self.vocabulary.calls.forms.len() as u8).map(Calls::Of);
        forms
            .map(|form| self.scope_at(Moment::BeforeCall(form)))
            .find_map(|scope| scope.local(name).cloned())
    }
}
