//! Where calls are made: in phases, and on offer before a card.

use super::setup::check_player;
use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::scope::{Scope, When};
use crate::eval::{Calls, Expr, Kind, Spellings, Type};
use crate::model::{Moment, Offer, Phase, Timing};
use crate::source::Span;
use crate::syntax::tree;
use crate::syntax::tree::{Expression, Name};
use crate::wording::quoted;

pub fn check_phases(checker: &mut Checker) -> Option<Vec<Phase>> {
    let draft = checker.draft;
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
        let form = known_form(checker, name)?;
        if phase.timing != Timing::Opening {
            refuse_likeness_to_a_card(checker, form, name.span);
        }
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
    let after = Scope { timing: Some(phase.timing), ..after };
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
        timing: phase.timing,
        when: if is_dropped { Some(Expr::constant(0)) } else { when.transpose().ok()? },
        takes,
        first: first?,
        first_span: phase.first.span,
        next: next.transpose().ok()?,
        until: until.transpose().ok()?,
    })
}

pub fn check_offers(checker: &mut Checker) -> Option<Vec<Offer>> {
    let draft = checker.draft;
    let mut offers = Vec::new();
    for entry in draft.offers.iter() {
        let form = known_form(checker, &Name { value: entry.name.to_owned(), span: entry.span })?;
        refuse_likeness_to_a_card(checker, form, entry.span);
        let when = match entry.value {
            Some(when) => Some(checker.whole_as(when, Type::TRUTH, &Scope::at(When::Offer))?),
            None => None,
        };
        if !draft.dropped_calls.contains(&entry.name) {
            offers.push(Offer {
                form,
                when,
                span: entry.value.map_or(entry.span, |when| when.span),
            });
        }
    }
    Some(offers)
}

/// The place of a call that a declaration names.
pub fn known_form(checker: &mut Checker, name: &Name) -> Option<u8> {
    let (draft, forms) = (checker.draft, checker.vocabulary.calls.forms.len());
    let Some(form) = checker.form_named(&name.value).filter(|&form| usize::from(form) < forms)
    else {
        return checker.unknown("call", name, &Vec::from_iter(draft.calls.names()));
    };
    checker.index.note(name.span, Meaning::Declared(draft.calls.get(&name.value)?.span), None);
    Some(form)
}

/// A log has these calls among its cards, and must be able to tell them apart.
fn refuse_likeness_to_a_card(checker: &mut Checker, form: u8, span: Span) {
    let vocabulary = &checker.vocabulary;
    let spellings = Spellings::of(vocabulary);
    let is_a_card =
        |word: &str| vocabulary.find(Kind::Card, word).or(spellings.find(word)).is_some();
    let texts = &vocabulary.calls.texts[vocabulary.calls.forms[usize::from(form)].calls.clone()];
    if let Some(text) =
        texts.iter().find(|text| text.split_whitespace().next().is_some_and(is_a_card))
    {
        let message =
            format!("in a round, a log could not tell the call {} from a card", quoted(text));
        checker.mistakes.declare(span, message, "let the call's text begin with another word");
    }
}
