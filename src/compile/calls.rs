//! Calls: which there are, how they are written, and their values.

use super::checker::Checker;
use super::index::Meaning;
use super::scope::{Local, Scope};
use super::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{CallForm, Calls, Expr, Kind, NONE, Op, Parameter, Register, Type, Value};
use crate::limits;
use crate::model::{Moment, Table};
use crate::source::Span;
use crate::syntax::tree::{
    Annotation, Arithmetic, Call, Comparison, Expression, Form, Name, Piece,
};
use crate::wording::{is_control, quoted};

/// The words of the table's own moments.
const TAKEN: [&str; 5] = ["move", "round", "call", "clearing", "landing"];

/// A part of how a call is written.
enum Written<'a> {
    Text(&'a str),
    Value(usize),
}

impl<'a> Checker<'a, '_> {
    pub fn declare_calls(&mut self) -> Option<()> {
        let draft = self.draft;
        (draft.table == Table::Tricks
            && self.are_few(draft.calls.iter().map(|call| call.span), "kinds of call")
            && self.are_few(draft.phases.iter().map(|phase| phase.span), "phases"))
        .then_some(())?;
        self.vocabulary.phases = draft.phases.names().map(str::to_owned).collect();
        let names = draft
            .calls
            .iter()
            .map(|call| &call.value.name)
            .chain(draft.phases.iter().map(|phase| &phase.value.name));
        for name in names.filter(|name| TAKEN.contains(&name.value.as_str())) {
            self.mistakes.declare(
                name.span,
                format!("the table has a moment that is named {}", quoted(&name.value)),
                "choose another name",
            );
        }
        for phase in draft.phases.iter() {
            if let Some(call) = draft.calls.get(phase.name) {
                let help =
                    format!("rename the phase, so that `after {}` means one thing", phase.name);
                self.mistakes.repeated(
                    &format!("the name {}", quoted(phase.name)),
                    phase.span,
                    call.span,
                    &help,
                );
            }
        }
        let mut forms: Vec<_> = draft.calls.iter().map(|call| self.call_form(call.value)).collect();
        let total = self.vocabulary.calls.texts.len();
        for form in &mut forms {
            for (place, parameter) in form.parameters.clone().iter().enumerate() {
                let mut by_call = vec![NONE; total];
                let values = combinations(&form.parameters).map(|values| values[place]);
                by_call[form.calls.clone()]
                    .iter_mut()
                    .zip(values)
                    .for_each(|(own, value)| *own = value);
                form.parameters[place] = Parameter { by_call: by_call.into(), ..parameter.clone() };
            }
        }
        self.vocabulary.calls.forms = forms;
        Some(())
    }

    /// One with a mistake has no calls.
    fn call_form(&mut self, call: &'a Call) -> CallForm {
        let first = self.vocabulary.calls.texts.len();
        let parameters = self.distinct_parameters(&call.parameters).and_then(|()| {
            let checked: Vec<_> = call
                .parameters
                .iter()
                .map(|(name, annotation)| self.call_parameter(name, annotation))
                .collect();
            checked.into_iter().collect::<Option<Vec<_>>>()
        });
        let added = parameters.as_ref().and_then(|parameters| self.add_calls(call, parameters));
        let calls = first..added.map_or(first, |()| self.vocabulary.calls.texts.len());
        CallForm {
            name: call.name.value.clone(),
            calls,
            parameters: parameters.filter(|_| added.is_some()).unwrap_or_default(),
        }
    }

    fn call_parameter(&mut self, name: &Name, annotation: &'a Annotation) -> Option<Parameter> {
        let (ty, bounds) = (self.annotated(annotation)?, self.bounds(annotation));
        let mut values = match (
            ty.kind(),
            bounds.and_then(|bounds| Some(bounds.low..=bounds.high?)),
        ) {
            (Some(Kind::Number), Some(range)) => range.take(limits::CALLS + 1).collect(),
            (Some(Kind::Number | Kind::Play) | None, _) => {
                let message = "a call takes values that can be listed";
                let help = "use a range such as `0..13`, a card, a colour, a player, a team, `truth` or a kind of your own";
                return self.refuse(Code::Type, annotation.span, message, help);
            }
            (Some(kind), _) => self.vocabulary.values(kind),
        };
        values.extend(ty.is_optional().then_some(NONE));
        Some(Parameter { name: name.value.clone(), ty, values, by_call: [].into() })
    }

    fn add_calls(&mut self, call: &'a Call, parameters: &[Parameter]) -> Option<()> {
        let count = parameters
            .iter()
            .fold(1, |count: usize, parameter| count.saturating_mul(parameter.values.len()));
        if count > limits::CALLS - self.vocabulary.calls.texts.len() {
            let message = format!(
                "with every choice of values, this game has more than {} calls, the limit",
                limits::CALLS
            );
            return self.refuse(
                Code::Limit,
                call.name.span,
                message,
                "split a call with several values into several calls",
            );
        }
        let (written, form) = (self.written(call)?, self.form_named(&call.name.value)?);
        for values in combinations(parameters) {
            let shown = |place: usize| self.vocabulary.show(values[place], parameters[place].ty);
            let coded = |place: usize| {
                let codes =
                    parameters[place].ty.kind().map_or(&[][..], |kind| self.vocabulary.codes(kind));
                usize::try_from(values[place])
                    .ok()
                    .and_then(|value| codes.get(value))
                    .cloned()
                    .unwrap_or_else(|| shown(place))
            };
            let spelt = |word: &dyn Fn(usize) -> String| {
                (0..values.len())
                    .fold(call.name.value.clone(), |all, place| format!("{all} {}", word(place)))
            };
            let piece = |piece: &Written| match *piece {
                Written::Text(text) => text.to_owned(),
                Written::Value(place) => coded(place),
            };
            let text = written
                .as_ref()
                .map_or_else(|| spelt(&coded), |pieces| pieces.iter().map(piece).collect());
            let spelt = [spelt(&shown), spelt(&coded)];
            if self.vocabulary.calls.add(form, text.clone(), &spelt).is_err() {
                let message = format!("two calls would both be written {}", quoted(text));
                return self.refuse(
                    Code::Declaration,
                    call.name.span,
                    message,
                    "write them in different ways",
                );
            }
        }
        Some(())
    }

    /// The pieces of a call's own text, if it has one.
    fn written(&mut self, call: &'a Call) -> Option<Option<Vec<Written<'a>>>> {
        let Some(written) = &call.written else { return Some(None) };
        let place = |value: &Expression| {
            call.parameters
                .iter()
                .position(|(name, _)| matches!(&*value.form, Form::Name(own) if *own == name.value))
        };
        let piece = |piece: &'a Piece| match piece {
            Piece::Text(text)
                if text.contains([',', '(', ')', '"'])
                    || text.contains("//")
                    || text.contains(is_control) =>
            {
                Err((written.span, "a call is written without commas, brackets, quotes or `//`"))
            }
            Piece::Text(text) => Ok(Written::Text(text)),
            Piece::Value(value) => place(value)
                .map(Written::Value)
                .ok_or((value.span, "only a value of the call can stand here")),
        };
        let is_blank = written
            .value
            .iter()
            .all(|piece| matches!(piece, Piece::Text(text) if text.trim().is_empty()));
        match if is_blank {
            Err((written.span, "a call cannot be written as nothing"))
        } else {
            written.value.iter().map(piece).collect()
        } {
            Ok(pieces) => Some(Some(pieces)),
            Err((span, message)) => {
                self.refuse(Code::Declaration, span, message, "write it like `\"{level}{strain}\"`")
            }
        }
    }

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
        (!form.calls.is_empty()).then_some(())?;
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

/// Every choice of values, with the last changing fastest.
fn combinations(parameters: &[Parameter]) -> impl Iterator<Item = Vec<Value>> {
    let count = parameters.iter().map(|parameter| parameter.values.len()).product();
    (0..count).map(|mut number: usize| {
        let digit = |Parameter { values, .. }: &Parameter| {
            let value = values[number % values.len()];
            number /= values.len();
            value
        };
        let mut values: Vec<_> = parameters.iter().rev().map(digit).collect();
        values.reverse();
        values
    })
}
