//! What happens at each moment.

use std::mem::discriminant;
use std::sync::{Arc, OnceLock};

use super::{Moment, Rule, Update};
use crate::eval::{Calls, Expr, Register, Vocabulary};
use crate::source::Span;

/// The rules are tried, then the updates are made, and then the game may end.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    pub rules: Vec<Arc<Rule>>,
    pub updates: Vec<Update>,
    pub ends: Vec<(Expr, Span)>,
}

impl Stage {
    /// Every expression that decides what happens.
    pub fn inputs(&self) -> impl Iterator<Item = &Expr> {
        let rules = self.rules.iter().flat_map(|rule| rule.inputs());
        rules
            .chain(self.updates.iter().flat_map(Update::inputs))
            .chain(self.ends.iter().map(|(when, _)| when))
    }
}

const FIXED: [Moment; 9] = [
    Moment::Start,
    Moment::Arrival,
    Moment::BeforeMove,
    Moment::Landing,
    Moment::Clearing,
    Moment::IgnoredMove,
    Moment::AfterMove,
    Moment::AfterRound,
    Moment::End,
];

/// Each form of call has stages of its own, which also hold what is written for any call.
#[derive(Clone, Debug)]
pub struct Stages {
    /// Those of `FIXED`, then three for each form of call, then two for each phase.
    all: Vec<(Moment, Stage)>,
    forms: usize,
    /// The givens that only the last stage and the score read, once the table has asked for them.
    pub results: OnceLock<Vec<Register>>,
}

impl Stages {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let forms = vocabulary.calls.forms.len();
        let calls = (0..forms as u8).map(Calls::Of).flat_map(|calls| {
            [Moment::BeforeCall(calls), Moment::IgnoredCall(calls), Moment::AfterCall(calls)]
        });
        let phases = (0..vocabulary.phases.len() as u8)
            .flat_map(|phase| [Moment::BeforePhase(phase), Moment::AfterPhase(phase)]);
        let moments = FIXED.into_iter().chain(calls).chain(phases);
        let all = moments.map(|moment| (moment, Stage::default())).collect();
        Self { all, forms, results: OnceLock::new() }
    }

    /// For a call, the moment must name its form.
    #[inline(always)]
    pub fn at(&self, moment: Moment) -> &Stage {
        let of_form = |calls| match calls {
            Calls::Of(form) => FIXED.len() + 3 * usize::from(form),
            Calls::Any | Calls::Unknown => unreachable!("every call has a form"),
        };
        let of_phase = |phase: u8| FIXED.len() + 3 * self.forms + 2 * usize::from(phase);
        let place = match moment {
            Moment::Start => 0,
            Moment::Arrival => 1,
            Moment::BeforeMove => 2,
            Moment::Landing => 3,
            Moment::Clearing => 4,
            Moment::IgnoredMove => 5,
            Moment::AfterMove => 6,
            Moment::AfterRound => 7,
            Moment::End => 8,
            Moment::BeforeCall(calls) => of_form(calls),
            Moment::IgnoredCall(calls) => of_form(calls) + 1,
            Moment::AfterCall(calls) => of_form(calls) + 2,
            Moment::BeforePhase(phase) => of_phase(phase),
            Moment::AfterPhase(phase) => of_phase(phase) + 1,
        };
        &self.all[place].1
    }

    /// The stages that something written for a moment belongs to.
    pub fn of(&mut self, written: Moment) -> impl Iterator<Item = &mut Stage> {
        let is_for_any = move |own: Moment| {
            written.calls() == Some(Calls::Any) && discriminant(&own) == discriminant(&written)
        };
        self.iter_mut()
            .filter(move |&(own, _)| own == written || is_for_any(own))
            .map(|(_, stage)| stage)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Moment, &Stage)> {
        self.all.iter().map(|(moment, stage)| (*moment, stage))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Moment, &mut Stage)> {
        self.all.iter_mut().map(|(moment, stage)| (*moment, stage))
    }
}
