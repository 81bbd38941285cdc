//! Calls: which there are, and how they are written.

use super::definitions::distinct_parameters;
use super::kinds::are_few;
use crate::compile::checker::Checker;
use crate::diagnostic::Code;
use crate::eval::{CallForm, Kind, NONE, Parameter, Value};
use crate::limits;
use crate::model::{Table, Timing};
use crate::syntax::hold::HOLD;
use crate::syntax::tree::{Annotation, Call, Expression, Form, Name, Piece};
use crate::wording::{is_control, quoted};

/// The words of the table's own moments.
const TAKEN: [&str; 5] = ["move", "round", "call", "clearing", "landing"];

/// A part of how a call is written.
enum Written<'a> {
    Text(&'a str),
    Value(usize),
}

pub fn declare_calls(checker: &mut Checker) -> Option<()> {
    let draft = checker.draft;
    let is_only_a_hold = draft.phases.iter().next().is_none() && draft.calls.names().eq([HOLD]);
    if !((draft.table == Table::Tricks || is_only_a_hold)
        && are_few(checker, draft.calls.iter().map(|call| call.span), "kinds of call")
        && are_few(checker, draft.phases.iter().map(|phase| phase.span), "phases"))
    {
        return None;
    }
    let has_later_phases = draft.phases.iter().any(|phase| phase.value.timing != Timing::Opening);
    checker.vocabulary.calls.has_calls_during_play =
        draft.table == Table::Tricks && (has_later_phases || draft.offers.has_had_any());
    checker.vocabulary.phases = draft.phases.names().map(str::to_owned).collect();
    let names = draft
        .calls
        .iter()
        .map(|call| &call.value.name)
        .chain(draft.phases.iter().map(|phase| &phase.value.name));
    for name in names.filter(|name| TAKEN.contains(&name.value.as_str())) {
        checker.mistakes.declare(
            name.span,
            format!("the table has a moment that is named {}", quoted(&name.value)),
            "choose another name",
        );
    }
    for phase in draft.phases.iter() {
        if let Some(call) = draft.calls.get(phase.name) {
            let help = format!("rename the phase, so that `after {}` means one thing", phase.name);
            checker.mistakes.repeated(
                &format!("the name {}", quoted(phase.name)),
                phase.span,
                call.span,
                &help,
            );
        }
    }
    let mut forms: Vec<_> = draft.calls.iter().map(|call| call_form(checker, call.value)).collect();
    let total = checker.vocabulary.calls.texts.len();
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
    checker.vocabulary.calls.forms = forms;
    Some(())
}

/// One with a mistake has no calls.
fn call_form<'a>(checker: &mut Checker<'a, '_>, call: &'a Call) -> CallForm {
    let first = checker.vocabulary.calls.texts.len();
    let parameters = distinct_parameters(checker, &call.parameters).and_then(|()| {
        let checked: Vec<_> = call
            .parameters
            .iter()
            .map(|(name, annotation)| call_parameter(checker, name, annotation))
            .collect();
        checked.into_iter().collect::<Option<Vec<_>>>()
    });
    let added = parameters.as_ref().and_then(|parameters| add_calls(checker, call, parameters));
    let calls = first..added.map_or(first, |()| checker.vocabulary.calls.texts.len());
    CallForm {
        name: call.name.value.clone(),
        calls,
        parameters: parameters.filter(|_| added.is_some()).unwrap_or_default(),
    }
}

fn call_parameter<'a>(
    checker: &mut Checker<'a, '_>,
    name: &Name,
    annotation: &'a Annotation,
) -> Option<Parameter> {
    let (ty, bounds) = (checker.annotated(annotation)?, checker.bounds(annotation));
    let mut values = match (ty.kind(), bounds.and_then(|bounds| Some(bounds.low..=bounds.high?))) {
        (Some(Kind::Number), Some(range)) => range.take(limits::CALLS + 1).collect(),
        (Some(Kind::Number | Kind::Play) | None, _) => {
            let message = "a call takes values that can be listed";
            let help = "use a range such as `0..13`, a card, a colour, a player, a team, `truth` or a kind of your own";
            return checker.refuse(Code::Type, annotation.span, message, help);
        }
        (Some(kind), _) => checker.vocabulary.values(kind),
    };
    values.extend(ty.is_optional().then_some(NONE));
    Some(Parameter { name: name.value.clone(), ty, values, by_call: [].into() })
}

fn add_calls<'a>(
    checker: &mut Checker<'a, '_>,
    call: &'a Call,
    parameters: &[Parameter],
) -> Option<()> {
    let count = parameters
        .iter()
        .fold(1, |count: usize, parameter| count.saturating_mul(parameter.values.len()));
    if count > limits::CALLS - checker.vocabulary.calls.texts.len() {
        let message = format!(
            "with every choice of values, this game has more than {} calls, the limit",
            limits::CALLS
        );
        return checker.refuse(
            Code::Limit,
            call.name.span,
            message,
            "split a call with several values into several calls",
        );
    }
    let (written, form) = (written_form(checker, call)?, checker.form_named(&call.name.value)?);
    for values in combinations(parameters) {
        let shown = |place: usize| checker.vocabulary.show(values[place], parameters[place].ty);
        let coded = |place: usize| {
            let codes =
                parameters[place].ty.kind().map_or(&[][..], |kind| checker.vocabulary.codes(kind));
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
        if checker.vocabulary.calls.add(form, text.clone(), &spelt).is_err() {
            let message = format!("two calls would both be written {}", quoted(text));
            return checker.refuse(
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
fn written_form<'a>(
    checker: &mut Checker<'a, '_>,
    call: &'a Call,
) -> Option<Option<Vec<Written<'a>>>> {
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
            checker.refuse(Code::Declaration, span, message, "write it like `\"{level}{strain}\"`")
        }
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
