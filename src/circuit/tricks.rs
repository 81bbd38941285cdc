//! Calls and cards in every game, as `table/calls.rs` and `table/tricks.rs` have them for one.

use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Calls, Expr, Field, NONE, Register, Value};
use crate::model::{Moment, Tricks};

impl UnknownState<'_> {
    /// Makes a call or lays a card, where the game has not stopped. A call that it lacks is none.
    pub(super) fn call_or_play(
        &mut self,
        tricks: &Tricks,
        is_call: Wire,
        call: &Word,
        card: &Word,
    ) {
        let (circuit, on) = (self.circuit, !self.stopped);
        let misfits = [
            self.ended,
            circuit.xor(is_call, self.is_in_a_phase()),
            circuit.and(is_call, !self.takes(call)),
        ];
        // A log is refused for this before it is replayed, so even if the game has stopped.
        let is_unknown = if tricks.phases.is_empty() { TRUE } else { circuit.is(call, NONE) };
        let is_unknown = circuit.and(is_call, is_unknown);
        let unreadable =
            circuit.any([self.unreadable, is_unknown, circuit.and(on, circuit.any(misfits))]);
        self.call(tricks, call, circuit.and(on, is_call));
        self.play(tricks, card, circuit.and(on, !is_call));
        self.end_if_stuck(tricks);
        // It is set last, so that the step's gates do not depend on it and two sides can share them.
        self.unreadable = unreadable;
    }

    pub fn is_in_a_phase(&self) -> Wire {
        !self.is(Register::PHASE, self.rules.phases().len() as Value)
    }

    pub(super) fn takes(&self, call: &Word) -> Wire {
        let (circuit, form) = (self.circuit, self.form_of(call));
        circuit.any((0..).zip(self.rules.phases()).map(|(place, phase)| {
            let is_taken =
                circuit.any(phase.takes.iter().map(|&own| circuit.is(&form, own.into())));
            circuit.and(self.is(Register::PHASE, place), is_taken)
        }))
    }

    fn form_of(&self, call: &Word) -> Word {
        let forms = &self.rules.vocabulary.calls.form_of;
        self.circuit.map(call, |call| {
            forms.get(call as usize).filter(|_| call != NONE).map_or(NONE, |&form| form.into())
        })
    }

    pub(super) fn open_phases(&mut self, on: Wire) {
        if let Some(tricks) = self.rules.tricks() {
            self.go_on_from(tricks, &[on]);
            self.end_if_stuck(tricks);
        }
    }

    /// `from` says for each phase, and then for the first round, where that is the next in order.
    fn go_on_from(&mut self, tricks: &Tricks, from: &[Wire]) {
        let (circuit, mut looking, mut begins) = (self.circuit, FALSE, Vec::new());
        let from = |place: usize| from.get(place).copied().unwrap_or(FALSE);
        for (place, phase) in tricks.phases.iter().enumerate() {
            looking = circuit.or(looking, from(place));
            let is_held = phase.when.as_ref().map_or(TRUE, |when| self.holds(when, looking));
            begins.push(circuit.and(looking, is_held));
            looking = circuit.and(looking, !is_held);
        }
        looking = circuit.or(looking, from(begins.len()));
        for (place, &on) in begins.iter().chain([&looking]).enumerate() {
            self.assign(Register::PHASE, &(place as Value).into(), on);
            self.assign(Register::PHASE_CALLS, &0.into(), on);
        }
        for ((place, phase), on) in (0..).zip(&tricks.phases).zip(begins) {
            let stands = self.pass(Moment::BeforePhase(place), on);
            self.seat(Register::MOVER, &phase.first, circuit.and(stands, self.is_playing()));
        }
        self.seat(Register::LEADER, &tricks.first_leader, looking);
        self.seat_players(tricks, looking);
    }

    /// For a player that there must be.
    fn seat(&mut self, register: Register, player: &Expr, on: Wire) {
        let player = self.value(player, on);
        self.fail(self.circuit.is(&player, NONE), on);
        self.assign(register, &self.not_none(&player), on);
    }

    /// For a player who stays as they are if it is none.
    fn reseat(&mut self, register: Register, player: &Expr, on: Wire) {
        let player = self.value(player, on);
        self.assign(
            register,
            &self.not_none(&player),
            self.circuit.and(on, !self.circuit.is(&player, NONE)),
        );
    }

    pub(super) fn call(&mut self, tricks: &Tricks, call: &Word, on: Wire) {
        if on == FALSE {
            return;
        }
        let (circuit, form, phase) = (self.circuit, self.form_of(call), self.read(Register::PHASE));
        self.add(Register::CALLS, 1, on);
        self.add(Register::PHASE_CALLS, 1, on);
        // Only this step reads these two, so they may change in the games that make no call too.
        self.write(Register::CALL, call.clone());
        self.write(Register::PLAY, circuit.play(&0.into(), self.read(Register::MOVER), 0.into()));

        let forms = circuit.cases_below(&form, Value::MAX).into_iter();
        let forms: Vec<_> =
            forms.map(|(form, is_it)| (Calls::Of(form as u8), circuit.and(on, is_it))).collect();
        let standing: Vec<_> =
            forms.iter().map(|&(form, on)| self.judge(Moment::BeforeCall(form), on)).collect();
        for ((form, on), stands) in forms.into_iter().zip(standing) {
            self.conclude(Moment::IgnoredCall(form), circuit.all([on, !stands, self.is_playing()]));
            self.conclude(Moment::AfterCall(form), stands);
        }

        let (goes_on, mut from) = (circuit.and(on, self.is_playing()), vec![FALSE]);
        for (place, own) in (0..).zip(&tricks.phases) {
            let on = circuit.and(goes_on, circuit.is(&phase, place.into()));
            let is_over = own.until.as_ref().map_or(TRUE, |until| self.holds(until, on));
            own.next
                .iter()
                .for_each(|next| self.reseat(Register::MOVER, next, circuit.and(on, !is_over)));
            let stands = self.pass(Moment::AfterPhase(place), circuit.and(on, is_over));
            from.push(circuit.and(stands, self.is_playing()));
        }
        self.go_on_from(tricks, &from);
    }

    fn seat_players(&mut self, tricks: &Tricks, mut on: Wire) {
        let circuit = self.circuit;
        if let Some((sitting_out, _)) = &tricks.sitting_out {
            let sitting_out = self.value(sitting_out, on);
            self.assign(Register::SITTING_OUT, &sitting_out, on);
            let is_empty = circuit.and(on, circuit.is(&self.taking_part(), 0));
            (self.ended, on) = (circuit.or(self.ended, is_empty), circuit.and(on, !is_empty));
            self.assign(Register::LEADER, &self.first_from(Register::LEADER, 0), on);
        }
        self.assign(Register::MOVER, &self.read(Register::LEADER), on);
    }

    pub(super) fn taking_part(&self) -> Word {
        let players = self.rules.vocabulary.players.len() as Value;
        self.circuit.minus(&players.into(), &self.circuit.size(&self.read(Register::SITTING_OUT)))
    }

    /// The first player who takes part, from `skipped` seats after the one in a register.
    fn first_from(&self, register: Register, skipped: Value) -> Word {
        let (circuit, players) = (self.circuit, self.rules.vocabulary.players.len() as Value);
        let seat = |offset: Value| {
            circuit.map(&self.read(register), |seat| (seat.max(0) + skipped + offset) % players)
        };
        let earlier = |later: Word, seat: Word| {
            circuit.choose(circuit.has(&self.read(Register::SITTING_OUT), &seat), &later, &seat)
        };
        (0..players).rev().map(seat).reduce(earlier).expect("there is a player")
    }

    pub fn is_between_rounds(&self) -> Wire {
        self.is(Register::TURN, 0)
    }

    /// Gives how many plays stood before it.
    pub(super) fn lay(&mut self, card: &Word, on: Wire) -> Word {
        let circuit = self.circuit;
        let leads = circuit.and(on, self.is_between_rounds());
        self.add(Register::ROUND, 1, leads);
        self.assign(Register::STANDING, &0.into(), leads);
        self.assign(Register::MISSING, &self.taking_part(), leads);
        self.add(Register::MOVE, 1, on);
        let (standing, players) =
            (self.read(Register::STANDING), self.rules.vocabulary.players.len() as Value);
        let play = circuit.play(card, self.read(Register::MOVER), self.read(Register::MOVE));
        // Nothing reads the places past those that stand, so they may as well hold this play too.
        for place in 0..players {
            self.assign(
                Register::PLAYS.plus(place as usize),
                &play,
                !circuit.less(&place.into(), &standing),
            );
        }
        self.write(Register::PLAY, play);
        for (register, change) in
            [(Register::STANDING, 1), (Register::TURN, 1), (Register::MISSING, -1)]
        {
            self.add(register, change, on);
            // A round has at most a card from each player.
            self.write(register, circuit.within(&self.read(register), 0, players));
        }
        standing
    }

    pub(super) fn play(&mut self, tricks: &Tricks, card: &Word, on: Wire) {
        if on == FALSE {
            return;
        }
        let (circuit, standing) = (self.circuit, self.lay(card, on));
        let stands = self.judge(Moment::BeforeMove, on);
        let falls = circuit.and(on, !stands);
        self.conclude(Moment::IgnoredMove, circuit.and(falls, self.is_playing()));

        let (card, copies) = (
            circuit.singleton(&circuit.field(card, Field::INDEX)),
            self.rules.vocabulary.copies.as_deref(),
        );
        for (player, moves) in circuit.cases_below(&self.read(Register::MOVER), Value::MAX) {
            let (hand, played) = (
                Register::HANDS.plus(player as usize),
                circuit.only_if(circuit.and(stands, moves), &card),
            );
            self.write(hand, circuit.without(&self.read(hand), &played, copies));
        }
        self.conclude(Moment::AfterMove, stands);
        self.assign(Register::STANDING, &standing, falls);
        // `round.first` reads the first place even when no play stands.
        self.assign(Register::PLAYS, &NONE.into(), circuit.and(falls, circuit.is(&standing, 0)));

        let is_complete = self.is(Register::MISSING, 0);
        self.assign(
            Register::MOVER,
            &self.first_from(Register::MOVER, 1),
            circuit.and(on, !is_complete),
        );
        self.end_round(tricks, circuit.all([on, is_complete, !self.stopped]));
    }

    fn end_round(&mut self, tricks: &Tricks, on: Wire) {
        let (circuit, has_plays) = (self.circuit, !self.is(Register::STANDING, 0));
        let winner = self.value(&tricks.winner, circuit.and(on, has_plays));
        let winner = circuit.choose(has_plays, &winner, &NONE.into());
        self.write(Register::WINNER, winner.clone());
        let stands = self.pass(Moment::AfterRound, on);
        let goes_on = circuit.and(stands, self.is_playing());
        self.reseat(
            Register::LEADER,
            &tricks.next_leader,
            circuit.and(goes_on, !circuit.is(&winner, NONE)),
        );
        self.seat_players(tricks, goes_on);
        self.assign(Register::TURN, &0.into(), on);
        self.step.round_end = (on, winner);
    }
}
