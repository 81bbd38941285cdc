//! Players make calls: in phases, and on offer before their card.

use super::State;
use super::moves::Call;
use super::observer::Observer;
use crate::eval::{Calls, CardSet, FaultKind, Field, NONE, Register, Seat, Value};
use crate::model::{Moment, Phase, RuleSet, Timing, Tricks};

impl State {
    /// The place of the phase that takes the next move, unless that is a card or a figure.
    #[inline]
    pub fn phase(&self, rules: &RuleSet) -> Option<usize> {
        Some(self.machine[Register::PHASE] as usize).filter(|&phase| phase < rules.phases().len())
    }

    /// When that phase is held.
    #[inline]
    pub fn timing(&self, rules: &RuleSet) -> Option<Timing> {
        self.phase(rules).map(|phase| rules.phases()[phase].timing)
    }

    #[inline]
    pub fn calls(&self) -> usize {
        self.machine[Register::CALLS] as usize
    }

    /// The calls so far in this phase, or on offer before this card.
    #[inline]
    pub fn calls_in_a_row(&self) -> usize {
        self.machine[Register::PHASE_CALLS] as usize
    }

    /// Whether some call may be made before the next card.
    #[inline]
    pub fn has_offers(&self) -> bool {
        self.machine[Register::OFFERS] != 0
    }

    pub(super) fn is_on_offer(&self, form: u8) -> bool {
        self.machine[Register::OFFERS] >> form & 1 == 1
    }

    /// The round that the next move belongs to, or 0 in a phase before the first.
    #[inline]
    pub fn next_round(&self, rules: &RuleSet) -> usize {
        if self.timing(rules) == Some(Timing::Opening) {
            return 0;
        }
        self.rounds() + usize::from(self.between_rounds())
    }

    /// Holds the phases of one timing, and goes on from there if they are all skipped.
    pub(super) fn hold_phases(
        &mut self,
        timing: Timing,
        rules: &RuleSet,
        tricks: &Tricks,
        observer: &mut impl Observer,
    ) {
        if !self.begin_phase(0, timing, rules, tricks, observer) {
            self.go_on_after_phases(timing, rules, tricks, observer);
        }
    }

    /// Begins the first phase from `first` on that has this timing and is not skipped. Says whether
    /// the game now waits for a call.
    fn begin_phase(
        &mut self,
        first: usize,
        timing: Timing,
        rules: &RuleSet,
        tricks: &Tricks,
        observer: &mut impl Observer,
    ) -> bool {
        let machine = &mut self.machine;
        let is_held = |&place: &usize| {
            let phase = &tricks.phases[place];
            phase.timing == timing && phase.when.as_ref().is_none_or(|when| when.holds(machine))
        };
        let place = (first..tricks.phases.len()).find(is_held);
        machine[Register::PHASE] = place.unwrap_or(tricks.phases.len()) as Value;
        machine[Register::PHASE_CALLS] = 0;
        let Some(place) = place else { return false };
        if self.pass(rules.stage(Moment::BeforePhase(place as u8)), observer) && self.is_playing() {
            let phase = &tricks.phases[place];
            self.machine[Register::MOVER] = match phase.first.eval(&mut self.machine) {
                NONE => self.machine.fail(FaultKind::NoCaller, phase.first_span),
                player => player,
            };
        }
        self.is_playing()
    }

    /// Takes the play up where the phases broke it off. The game may have ended in one of them.
    fn go_on_after_phases(
        &mut self,
        timing: Timing,
        rules: &RuleSet,
        tricks: &Tricks,
        observer: &mut impl Observer,
    ) {
        match timing {
            Timing::Opening | Timing::BeforeRound if !self.is_playing() => {}
            Timing::Opening => {
                self.seat_first_leader(rules, tricks);
                self.prepare_round(rules, tricks, observer);
            }
            Timing::BeforeRound => self.machine[Register::MOVER] = self.machine[Register::LEADER],
            Timing::AfterMove => {
                let card =
                    self.machine.plays().last().expect("these phases follow a card that stands");
                self.pass_turn_from(Seat::of_play(*card), rules, tricks, observer);
            }
            Timing::AfterRound => self.close_round(rules, tricks, observer),
        }
    }

    /// Holds the phases before a round, unless the game is over or played out.
    #[inline]
    pub(super) fn prepare_round(
        &mut self,
        rules: &RuleSet,
        tricks: &Tricks,
        observer: &mut impl Observer,
    ) {
        if rules.has_calls_during_play()
            && self.is_playing()
            && self.hand(self.mover()) != Some(CardSet::EMPTY)
        {
            self.hold_phases(Timing::BeforeRound, rules, tricks, observer);
        }
    }

    /// Works out which calls may be made before the next card.
    pub(super) fn settle_offers(&mut self, rules: &RuleSet, tricks: &Tricks) {
        let mut forms = 0;
        if self.is_playing() && self.phase(rules).is_none() && !self.is_played_out(rules) {
            for offer in &tricks.offers {
                if offer.when.as_ref().is_none_or(|when| when.holds(&mut self.machine)) {
                    forms |= 1 << offer.form;
                }
            }
        }
        self.machine[Register::OFFERS] = forms;
    }

    pub(super) fn call(
        &mut self,
        rules: &RuleSet,
        tricks: &Tricks,
        call: Call,
        observer: &mut impl Observer,
    ) {
        self.machine[Register::CALL_ROUND] = self.next_round(rules) as Value;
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
        // After a call on offer, it is still the same player's turn.
        if let Some(place) = self.phase(rules)
            && !self.waits_for_another_call(place, rules, tricks, observer)
        {
            self.go_on_after_phases(tricks.phases[place].timing, rules, tricks, observer);
        }
        if rules.has_calls_during_play() {
            self.settle_offers(rules, tricks);
        }
    }

    /// After a call in a phase: whether that phase goes on, or a later one of its timing begins.
    fn waits_for_another_call(
        &mut self,
        place: usize,
        rules: &RuleSet,
        tricks: &Tricks,
        observer: &mut impl Observer,
    ) -> bool {
        let phase = &tricks.phases[place];
        if !self.is_playing() {
            return false;
        }
        if !self.ends_its_phase(phase) {
            return true;
        }
        self.pass(rules.stage(Moment::AfterPhase(place as u8)), observer)
            && self.is_playing()
            && self.begin_phase(place + 1, phase.timing, rules, tricks, observer)
    }

    /// Whether the latest call does. If not, this finds who calls next.
    fn ends_its_phase(&mut self, phase: &Phase) -> bool {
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
