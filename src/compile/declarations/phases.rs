//! The phases in which calls are made.

use super::setup::check_player;
use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::scope::Scope;
use crate::diagnostic::Code;
use crate::eval::{Calls, Expr, Type};
use crate::model::{Moment, Phase};
use crate::syntax::tree;
use crate::syntax::tree::Expression;
use crate::wording::quoted;

pub fn check_phases(checker: &mut Checker) -> Option<Vec<Phase>> {
    let draft = checker.draft;
    for call in draft.calls.iter().filter(|call| call.layer == 0) {
        if !draft
            .phases
            .iter()
            .flat_map(|phase| &phase.value.takes)
            .any(|taken| taken.value == call.name)
        {
            let doubt = checker.mistakes.at(
                Code::Unused,
                call.span,
                format!("no phase takes {}", quoted(call.name)),
            );
            checker
                .warnings
                .others
                .push(doubt.with_help("name it after `takes`, in a `phase`").warning());
        }
    }
    let declared = draft.phases.iter().take(checker.vocabulary.phases.len());
    let phases: Vec<_> = (0..)
        .zip(declared)
        .map(|(place, phase)| check_phase(checker, place, phase.value))
        .collect();
    phases.into_iter().collect()
}

fn check_phase<'a>(
    checker: &mut Checker<'a, '_>,
    place: u8,
    phase: &'a tree::Phase,
) -> Option<Phase> {
    let draft = checker.draft;
    let mut takes = Vec::new();
    for name in &phase.takes {
        let Some(form) = checker
            .form_named(&name.value)
            .filter(|&form| usize::from(form) < checker.vocabulary.calls.forms.len())
        else {
            return checker.unknown("call", name, &Vec::from_iter(draft.calls.names()));
        };
        checker.index.note(name.span, Meaning::Declared(draft.calls.get(&name.value)?.span), None);
        takes.push(form);
    }
    takes.sort_unstable();
    takes.dedup();
    let before = Scope::at(Moment::BeforePhase(place));
    let after = checker.scope_at(Moment::AfterCall(if let [only] = takes[..] {
        Calls::Of(only)
    } else {
        Calls::Any
    }));
    let mut truth = |written: &'a Option<Expression>, scope| {
        written.as_ref().map(|written| checker.whole_as(written, Type::TRUTH, scope).ok_or(()))
    };
    let (when, until) = (truth(&phase.when, &before), truth(&phase.until, &after));
    let first = check_player(checker, &phase.first, &before);
    let next = phase.next.as_ref().map(|next| check_player(checker, next, &after).ok_or(()));
    let is_dropped = draft.dropped_phases.contains(&phase.name.value.as_str());
    takes.retain(|&form| {
        !draft
            .dropped_calls
            .contains(&checker.vocabulary.calls.forms[usize::from(form)].name.as_str())
    });
    Some(Phase {
        span: phase.name.span,
        when: if is_dropped { Some(Expr::constant(0)) } else { when.transpose().ok()? },
        takes,
        first: first?,
        first_span: phase.first.span,
        next: next.transpose().ok()?,
        until: until.transpose().ok()?,
    })
}
