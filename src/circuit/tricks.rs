//! Cards and rounds in every game, as `table/tricks.rs` has them for one.
//!
//! The table goes from a call or a card on to whatever is next, in any order. Here all that a step
//! may do is built once, in the one order that it can have, and each part acts where it is reached.

use super::calls::PhaseEnds;
use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Expr, Field, LARGEST, NONE, Register, Value};
use crate::model::{Moment, Timing, Tricks};

impl UnknownState<'_> {
    /// Makes a call or lays a card, where the game has not stopped. A call that it lacks is none.
    /// `opens` says that it is a call which the log has before its rounds.
    pub(super) fn call_or_play(
        &mut self,
        tricks: &Tricks,
        [is_call, opens]: [Wire; 2],
        call: &Word,
        card: &Word,
    ) {
        let (circuit, on) = (self.circuit, !self.stopped);
        let mut misfits = vec![
            self.ended,
            circuit.xor(opens, self.is_in_the_opening()),
            circuit.and(is_call, !self.takes(call)),
        ];
        // A log is refused for these before it is replayed, so even if the game has stopped.
        let mut is_unknown = circuit.and(is_call, circuit.is(call, NONE));
        if tricks.phases.is_empty() {
            is_unknown = circuit.or(opens, is_unknown);
        }
        if self.rules.has_calls_during_play() {
            misfits.push(circuit.and(!is_call, self.is_in_a_phase()));
        } else {
            is_unknown = circuit.or(is_unknown, circuit.and(is_call, !opens));
        }
        let unreadable =
            circuit.any([self.unreadable, is_unknown, circuit.and(on, circuit.any(misfits))]);

        self.make(tricks, (call, circuit.and(on, is_call)), (card, circuit.and(on, !is_call)));
        self.end_if_stuck(tricks);
        // It is set last, so that the step's gates do not depend on it and two sides can share them.
        self.unreadable = unreadable;
    }

    /// Makes a call in some games, and lays a card in others.
    pub(super) fn make(
        &mut self,
        tricks: &Tricks,
        (call, calls): (&Word, Wire),
        (card, plays): (&Word, Wire),
    ) {
        let circuit = self.circuit;
        let ends = self.call(tricks, call, calls);
        let has_opened =
            if calls == FALSE { FALSE } else { self.open_the_play(tricks, FALSE, &ends) };
        if !self.rules.has_calls_during_play() {
            if plays != FALSE {
                self.play(card, plays);
                self.pass_turn(tricks, plays, &ends);
            }
            return;
        }
        let stands = if plays == FALSE { FALSE } else { self.play(card, plays) };
        let passes_turn = self.hold_phases_after_a_card(tricks, plays, stands, &ends);
        let has_closed = self.pass_turn(tricks, passes_turn, &ends);
        self.prepare_round(tricks, circuit.or(has_opened, has_closed), &ends);
        self.settle_offers(tricks, circuit.or(calls, plays));
    }

    /// All that the start does after its own moment.
    pub(super) fn open_phases(&mut self, on: Wire) {
        let Some(tricks) = self.rules.tricks() else { return };
        let ends = PhaseEnds::none(tricks);
        let has_opened = self.open_the_play(tricks, on, &ends);
        if self.rules.has_calls_during_play() {
            self.prepare_round(tricks, has_opened, &ends);
            self.settle_offers(tricks, on);
        }
        self.end_if_stuck(tricks);
    }

    /// Goes through the phases before the first round, and says where they are all over.
    fn open_the_play(&mut self, tricks: &Tricks, on: Wire, ends: &PhaseEnds) -> Wire {
        let are_over = self.hold_phases(tricks, Timing::Opening, on, ends).are_over;
        self.seat(Register::LEADER, &tricks.first_leader, are_over);
        self.seat_players(tricks, are_over);
        are_over
    }

    /// Says where the turn passes on, from whoever laid the latest card.
    fn hold_phases_after_a_card(
        &mut self,
        tricks: &Tricks,
        plays: Wire,
        stands: Wire,
        ends: &PhaseEnds,
    ) -> Wire {
        let circuit = self.circuit;
        self.assign(Register::PHASE_CALLS, &0.into(), plays);
        let has_phases = circuit.and(stands, self.is_playing());
        let goes_on = self.hold_phases(tricks, Timing::AfterMove, has_phases, ends).either(circuit);
        let latest = circuit.map(&self.read(Register::STANDING), |standing| standing - 1);
        let player = circuit.field(&self.read_for(Register::PLAYS, &latest), Field::PLAYER);
        // Where a card has just been laid, that is the mover still.
        self.assign(Register::MOVER, &self.not_none(&player), circuit.and(goes_on, !plays));
        circuit.or(goes_on, circuit.and(plays, !has_phases))
    }

    fn prepare_round(&mut self, tricks: &Tricks, on: Wire, ends: &PhaseEnds) {
        let on = self.circuit.all([on, self.is_playing(), !self.mover_has_no_card()]);
        let are_over = self.hold_phases(tricks, Timing::BeforeRound, on, ends).are_over;
        self.assign(Register::MOVER, &self.read(Register::LEADER), are_over);
    }

    /// For a player that there must be.
    pub(super) fn seat(&mut self, register: Register, player: &Expr, on: Wire) {
        let player = self.value(player, on);
        self.fail(self.circuit.is(&player, NONE), on);
        self.assign(register, &self.not_none(&player), on);
    }

    /// For a player who stays as they are if it is none.
    pub(super) fn reseat(&mut self, register: Register, player: &Expr, on: Wire) {
        let player = self.value(player, on);
        self.assign(
            register,
            &self.not_none(&player),
            self.circuit.and(on, !self.circuit.is(&player, NONE)),
        );
    }

    pub(super) fn seat_players(&mut self, tricks: &Tricks, mut on: Wire) {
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

    /// The same, or the round is complete and only its phases are still being held.
    pub(super) fn next_card_leads(&self) -> Wire {
        if !self.rules.has_calls_during_play() {
            return self.is_between_rounds();
        }
        self.circuit.or(self.is_between_rounds(), self.is(Register::MISSING, 0))
    }

    pub(super) fn begin_round(&mut self, on: Wire) {
        self.add(Register::ROUND, 1, on);
        self.assign(Register::STANDING, &0.into(), on);
        self.assign(Register::MISSING, &self.taking_part(), on);
    }

    /// Gives how many plays stood before it.
    pub(super) fn lay(&mut self, card: &Word, on: Wire) -> Word {
        let circuit = self.circuit;
        self.begin_round(circuit.and(on, self.is_between_rounds()));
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

    /// Lays a card and judges it, and says where it stands.
    fn play(&mut self, card: &Word, on: Wire) -> Wire {
        let (circuit, standing) = (self.circuit, self.lay(card, on));
        let stands = self.judge(Moment::BeforeMove, on);
        let falls = circuit.and(on, !stands);
        self.conclude(Moment::IgnoredMove, circuit.and(falls, self.is_playing()));

        let (card, copies) = (
            circuit.singleton(&circuit.field(card, Field::INDEX)),
            self.rules.vocabulary.copies.as_deref(),
        );
        for (player, moves) in circuit.cases_below(&self.read(Register::MOVER), LARGEST) {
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

        stands
    }

    /// Says where that has closed a round.
    fn pass_turn(&mut self, tricks: &Tricks, on: Wire, ends: &PhaseEnds) -> Wire {
        let (circuit, is_complete) = (self.circuit, self.is(Register::MISSING, 0));
        self.assign(
            Register::MOVER,
            &self.first_from(Register::MOVER, 1),
            circuit.and(on, !is_complete),
        );
        let mut closes = circuit.all([on, is_complete, !self.stopped]);
        self.end_round(tricks, closes);
        if self.rules.has_calls_during_play() {
            let has_phases = circuit.and(closes, self.is_playing());
            let goes_on =
                self.hold_phases(tricks, Timing::AfterRound, has_phases, ends).either(circuit);
            closes = circuit.or(goes_on, circuit.and(closes, !has_phases));
        }
        self.close_round(tricks, closes);
        closes
    }

    fn end_round(&mut self, tricks: &Tricks, on: Wire) {
        let (circuit, has_plays) = (self.circuit, !self.is(Register::STANDING, 0));
        let winner = self.value(&tricks.winner, circuit.and(on, has_plays));
        let winner = circuit.choose(has_plays, &winner, &NONE.into());
        // Without later phases only this step reads it, so it may change in all games.
        self.assign(
            Register::WINNER,
            &winner,
            if self.rules.has_calls_during_play() { on } else { TRUE },
        );
        self.pass(Moment::AfterRound, on);
        self.step.round_end = (on, winner);
    }

    fn close_round(&mut self, tricks: &Tricks, on: Wire) {
        let circuit = self.circuit;
        let goes_on = circuit.and(on, self.is_playing());
        let has_winner = !self.is(Register::WINNER, NONE);
        self.reseat(Register::LEADER, &tricks.next_leader, circuit.and(goes_on, has_winner));
        self.seat_players(tricks, goes_on);
        self.assign(Register::TURN, &0.into(), on);
        if self.rules.has_calls_during_play() {
            self.assign(Register::STANDING, &0.into(), on);
        }
    }
}
