//! Players make calls, in phases, before the first round.

use super::{Call, Observer, State};
use crate::eval::{Calls, FaultKind, Field, NONE, Register, Value};
use crate::model::{Moment, Phase, RuleSet, Tricks};

impl State {
    /// The place of the phase that takes the next move, unless that is a card or a figure.
    #[inline]
    pub fn phase(&self, rules: &RuleSet) -> Option<usize> {
        Some(self.machine[Register::PHASE] as usize).filter(|&phase| phase < rules.phases().len())
    }

    #[inline]
    pub fn calls(&self) -> usize {
        self.machine[Register::CALLS] as usize
    }

    /// Begins the first phase from `first` on that is not skipped, or else the first round.
    pub(super) fn go_on_from(
        &mut self,
        first: usize,
        rules: &RuleSet,
        tricks: &Tricks,
        observer: &mut impl Observer,
    ) {
        let machine = &mut self.machine;
        let is_held = |&place: &usize| {
            tricks.phases[place].when.as_ref().is_none_or(|when| when.holds(machine))
        };
        let place = (first..tricks.phases.len()).find(is_held);
        machine[Register::PHASE] = place.unwrap_or(tricks.phases.len()) as Value;
        machine[Register::PHASE_CALLS] = 0;
        let Some(place) = place else { return self.seat_first_leader(rules, tricks) };
        if self.pass(rules.stage(Moment::BeforePhase(place as u8)), observer) && self.is_playing() {
            let phase = &tricks.phases[place];
            self.machine[Register::MOVER] = match phase.first.eval(&mut self.machine) {
                NONE => self.machine.fail(FaultKind::NoCaller, phase.first_span),
                player => player,
            };
        }
    }

    pub(super) fn call(
        &mut self,
        rules: &RuleSet,
        tricks: &Tricks,
        call: Call,
        observer: &mut impl Observer,
    ) {
        let machine = &mut self.machine;
        machine[Register::CALLS] += 1;
        machine[Register::PHASE_CALLS] += 1;
        machine[Register::CALL] = call.0.into();
        machine[Register::PLAY] = Field::PLAYER.holding(machine[Register::MOVER]);

        let form = Calls::Of(rules.vocabulary.calls.form_of[usize::from(call.0)]);
        if self.judge(&rules.stage(Moment::BeforeCall(form)).rules, observer) {
            observer.called();
            self.conclude(rules.stage(Moment::AfterCall(form)), observer);
        } else if self.is_playing() {
            self.conclude(rules.stage(Moment::IgnoredCall(form)), observer);
        }
        if self.is_playing() {
            let place = self.machine[Register::PHASE] as usize;
            if self.pass_turn(&tricks.phases[place])
                && self.pass(rules.stage(Moment::AfterPhase(place as u8)), observer)
                && self.is_playing()
            {
                self.go_on_from(place + 1, rules, tricks, observer);
            }
        }
    }

    /// Says whether the phase is over, and else finds who calls next.
    fn pass_turn(&mut self, phase: &Phase) -> bool {
        let is_over = phase.until.as_ref().is_none_or(|until| until.holds(&mut self.machine));
        if let Some(next) = phase.next.as_ref().filter(|_| !is_over) {
            match next.eval(&mut self.machine) {
                NONE => {}
                player => self.machine[Register::MOVER] = player,
            }
        }
        is_over
    }
}
