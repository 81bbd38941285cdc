//! Calls, phases and offers in every game, as `table/calls.rs` has them for one.

use super::gates::Circuit;
use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Calls, LARGEST, NONE, Register, Value};
use crate::limits;
use crate::model::{Moment, Timing, Tricks};

/// For each phase, where this step's call has ended it.
pub(super) struct PhaseEnds {
    /// By its `until`, so that the next phase of its timing may begin.
    is_over: Vec<Wire>,
    /// By ending the game.
    is_cut_off: Vec<Wire>,
}

impl PhaseEnds {
    pub fn none(tricks: &Tricks) -> Self {
        let nowhere = vec![FALSE; tricks.phases.len()];
        Self { is_over: nowhere.clone(), is_cut_off: nowhere }
    }
}

/// Where the phases of one timing no longer wait for a call.
pub(super) struct Resumption {
    pub are_over: Wire,
    /// The game has ended in one of them.
    cut_off: Vec<Wire>,
}

impl Resumption {
    pub fn either(self, circuit: &Circuit) -> Wire {
        circuit.or(self.are_over, circuit.any(self.cut_off))
    }
}

impl UnknownState<'_> {
    pub fn is_in_a_phase(&self) -> Wire {
        !self.is(Register::PHASE, self.rules.phases().len() as Value)
    }

    /// Whether it is in a phase before the first round.
    pub fn is_in_the_opening(&self) -> Wire {
        if self.rules.has_calls_during_play() {
            self.is_in(Timing::Opening)
        } else {
            self.is_in_a_phase()
        }
    }

    pub(super) fn is_in(&self, timing: Timing) -> Wire {
        let places = (0..).zip(self.rules.phases()).filter(|(_, phase)| phase.timing == timing);
        self.circuit.any(places.map(|(place, _)| self.is(Register::PHASE, place)))
    }

    /// Whether a phase or an offer takes some call now.
    pub(super) fn takes_a_call(&self) -> Wire {
        self.circuit.or(self.is_in_a_phase(), !self.is(Register::OFFERS, 0))
    }

    pub(super) fn takes(&self, call: &Word) -> Wire {
        let (circuit, form) = (self.circuit, self.form_of(call));
        let in_a_phase = circuit.any((0..).zip(self.rules.phases()).map(|(place, phase)| {
            let is_taken =
                circuit.any(phase.takes.iter().map(|&own| circuit.is(&form, own.into())));
            circuit.and(self.is(Register::PHASE, place), is_taken)
        }));
        circuit.or(in_a_phase, circuit.has(&self.read(Register::OFFERS), &form))
    }

    fn form_of(&self, call: &Word) -> Word {
        let forms = &self.rules.vocabulary.calls.form_of;
        self.circuit.map(call, |call| {
            forms.get(call as usize).filter(|_| call != NONE).map_or(NONE, |&form| form.into())
        })
    }

    /// Begins the first phase of a timing that is not skipped: where `on` is true, the first of all,
    /// and where a call has ended one of them, the first after that.
    pub(super) fn hold_phases(
        &mut self,
        tricks: &Tricks,
        timing: Timing,
        on: Wire,
        ends: &PhaseEnds,
    ) -> Resumption {
        let circuit = self.circuit;
        let own = || tricks.phases.iter().enumerate().filter(|(_, phase)| phase.timing == timing);
        let (mut looking, mut begins) = (on, Vec::new());
        for (place, phase) in own() {
            let is_held = phase.when.as_ref().map_or(TRUE, |when| self.holds(when, looking));
            begins.push((place, circuit.and(looking, is_held)));
            looking = circuit.or(circuit.and(looking, !is_held), ends.is_over[place]);
        }
        for &(place, on) in begins.iter().chain([&(tricks.phases.len(), looking)]) {
            self.assign(Register::PHASE, &(place as Value).into(), on);
            self.assign(Register::PHASE_CALLS, &0.into(), on);
        }
        let mut cut_off = Vec::from_iter(own().map(|(place, _)| ends.is_cut_off[place]));
        for (place, on) in begins {
            let stands = self.pass(Moment::BeforePhase(place as u8), on);
            let waits = circuit.and(stands, self.is_playing());
            self.seat(Register::MOVER, &tricks.phases[place].first, waits);
            if timing != Timing::Opening {
                cut_off.push(circuit.and(on, !waits));
            }
        }
        Resumption { are_over: looking, cut_off }
    }

    pub(super) fn settle_offers(&mut self, tricks: &Tricks, on: Wire) {
        let circuit = self.circuit;
        let awaits_a_card =
            circuit.all([on, self.is_playing(), !self.is_in_a_phase(), !self.is_played_out()]);
        let mut forms = [FALSE; limits::CARDS];
        for offer in &tricks.offers {
            let holds = offer.when.as_ref().map_or(TRUE, |when| self.holds(when, awaits_a_card));
            forms[usize::from(offer.form)] = circuit.and(awaits_a_card, holds);
        }
        self.assign(Register::OFFERS, &Word::set(|form| forms[form]), on);
    }

    /// Judges a call and makes its updates, and passes the turn within its phase.
    pub(super) fn call(&mut self, tricks: &Tricks, call: &Word, on: Wire) -> PhaseEnds {
        let mut ends = PhaseEnds::none(tricks);
        if on == FALSE {
            return ends;
        }
        let (circuit, form, phase) = (self.circuit, self.form_of(call), self.read(Register::PHASE));
        self.add(Register::CALLS, 1, on);
        self.add(Register::PHASE_CALLS, 1, on);
        // Only this step reads these two, so they may change in the games that make no call too.
        self.write(Register::CALL, call.clone());
        self.write(Register::PLAY, circuit.play(&0.into(), self.read(Register::MOVER), 0.into()));

        let forms = circuit.cases_below(&form, LARGEST).into_iter();
        let forms: Vec<_> =
            forms.map(|(form, is_it)| (Calls::Of(form as u8), circuit.and(on, is_it))).collect();
        let standing: Vec<_> =
            forms.iter().map(|&(form, on)| self.judge(Moment::BeforeCall(form), on)).collect();
        for ((form, on), stands) in forms.into_iter().zip(standing) {
            self.conclude(Moment::IgnoredCall(form), circuit.all([on, !stands, self.is_playing()]));
            self.conclude(Moment::AfterCall(form), stands);
        }

        let goes_on = circuit.and(on, self.is_playing());
        for (place, own) in tricks.phases.iter().enumerate() {
            let is_in_it = circuit.is(&phase, place as Value);
            let asks = circuit.and(goes_on, is_in_it);
            let is_over = own.until.as_ref().map_or(TRUE, |until| self.holds(until, asks));
            if let Some(next) = &own.next {
                self.reseat(Register::MOVER, next, circuit.and(asks, !is_over));
            }
            let stands = self.pass(Moment::AfterPhase(place as u8), circuit.and(asks, is_over));
            ends.is_over[place] = circuit.and(stands, self.is_playing());
            if own.timing != Timing::Opening {
                ends.is_cut_off[place] = circuit.all([on, is_in_it, !self.is_playing()]);
            }
        }
        ends
    }
}
