//! Players lay cards in turn, in rounds.

use super::{Card, Observer, Progress, RoundEnd, State};
use crate::eval::{CardSet, FaultKind, Field, NONE, Probe, Register, Seat, Value, narrow};
use crate::model::{Moment, RuleSet, Timing, Tricks};

/// Who makes the next move in a game of tricks, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub player: Seat,
    pub within: Within,
    /// The phase that takes the call, whenever that is held.
    pub phase: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// One before the first round, by its place in the order.
    Phase(usize),
    /// Rounds count from 1. `leads` says whether it has no card yet.
    Round { number: usize, leader: Seat, leads: bool },
}

impl State {
    pub(super) fn seat_first_leader(&mut self, rules: &RuleSet, tricks: &Tricks) {
        self.machine[Register::LEADER] = match tricks.first_leader.eval(&mut self.machine) {
            NONE => self.machine.fail(FaultKind::NoLeader, tricks.first_leader_span),
            leader => leader,
        };
        self.seat_players(rules, tricks);
    }

    /// Settles who takes part in the next round. A leader who does not hands the lead on.
    #[inline]
    fn seat_players(&mut self, rules: &RuleSet, tricks: &Tricks) {
        if let Some((sitting_out, span)) = &tricks.sitting_out {
            self.machine[Register::SITTING_OUT] = sitting_out.eval(&mut self.machine);
            if self.taking_part(rules) == 0 {
                self.progress = Progress::Ended(*span);
                return;
            }
            self.machine[Register::LEADER] = self.first_from(self.machine[Register::LEADER], rules);
        }
        self.machine[Register::MOVER] = self.machine[Register::LEADER];
    }

    /// How many players lay a card in this round, or in the next one between rounds.
    #[inline]
    pub fn taking_part(&self, rules: &RuleSet) -> Value {
        let players = rules.vocabulary.players.len() as Value;
        match narrow(self.machine[Register::SITTING_OUT]) {
            0 => players,
            some => players - Value::from(some.count_ones()),
        }
    }

    /// The first player from a seat on who takes part. The seat may be one past the last.
    #[inline]
    fn first_from(&self, seat: Value, rules: &RuleSet) -> Value {
        let (mut seat, sitting_out) = (seat as usize, narrow(self.machine[Register::SITTING_OUT]));
        loop {
            if seat == rules.vocabulary.players.len() {
                seat = 0;
            }
            if sitting_out >> seat & 1 == 0 {
                return seat as Value;
            }
            seat += 1;
        }
    }

    /// Whether the next card begins a round.
    #[inline]
    pub fn between_rounds(&self) -> bool {
        self.machine[Register::TURN] == 0
    }

    /// The rounds that have begun.
    #[inline]
    pub fn rounds(&self) -> usize {
        self.machine[Register::ROUND] as usize
    }

    /// Nothing, in a well.
    pub fn turn(&self, rules: &RuleSet) -> Option<Turn> {
        let (leads, leader) =
            (self.between_rounds(), Seat::new(self.machine[Register::LEADER] as usize));
        let round = Within::Round { number: self.rounds() + usize::from(leads), leader, leads };
        let phase = self.phase(rules);
        let within = match phase {
            Some(phase) if rules.phases()[phase].timing == Timing::Opening => Within::Phase(phase),
            _ => round,
        };
        rules.tricks().map(|_| Turn { player: self.mover(), within, phase })
    }

    #[inline]
    pub fn mover(&self) -> Seat {
        Seat::new(self.machine[Register::MOVER] as usize)
    }

    /// What a player still holds, if the hands are known.
    #[inline]
    pub fn hand(&self, player: Seat) -> Option<CardSet> {
        let hand = CardSet::from_value(self.machine[Register::HANDS.plus(player.index())]);
        (self.machine[Register::HANDS_KNOWN] != 0).then_some(hand)
    }

    /// One of each card that whoever moves holds, or of the whole deck if the hands are not known.
    #[inline]
    pub fn faces_at_hand(&self, rules: &RuleSet) -> CardSet {
        let faces = rules.vocabulary.faces;
        faces & self.hand(self.mover()).unwrap_or(faces)
    }

    /// Whether whoever would lead now has played their whole hand.
    pub fn is_played_out(&self, rules: &RuleSet) -> bool {
        self.between_rounds()
            && self.phase(rules).is_none()
            && self.hand(self.mover()) == Some(CardSet::EMPTY)
    }

    /// Puts a card on the table to be judged, and gives its place among the round's plays.
    #[inline(always)]
    fn lay(&mut self, rules: &RuleSet, card: Card) -> Register {
        if self.between_rounds() {
            self.begin_round(rules);
        }
        let machine = &mut self.machine;
        machine[Register::MOVE] += 1;
        let play = rules.vocabulary.deck[usize::from(card.0)]
            | Field::PLAYER.holding(machine[Register::MOVER])
            | Field::MOVE.holding(machine[Register::MOVE]);
        let place = Register::PLAYS.plus(machine[Register::STANDING] as usize);
        machine[Register::PLAY] = play;
        machine[place] = play;
        machine[Register::STANDING] += 1;
        machine[Register::TURN] += 1;
        machine[Register::MISSING] -= 1;
        place
    }

    /// Looks at the game with some card laid, and takes that back. This is quicker than a copy.
    #[inline(always)]
    pub(super) fn with_a_card_laid<T>(
        &mut self,
        rules: &RuleSet,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        use Register as R;
        let standing = if self.between_rounds() { 0 } else { self.machine[R::STANDING] as usize };
        let laying =
            [R::ROUND, R::MOVE, R::PLAY, R::STANDING, R::TURN, R::MISSING, R::PLAYS.plus(standing)];
        let (before, fault) = (laying.map(|register| self.machine[register]), self.machine.fault);
        self.lay(rules, Card(0));
        let seen = look(self);
        laying.into_iter().zip(before).for_each(|(register, value)| self.machine[register] = value);
        self.machine.fault = fault;
        seen
    }

    #[inline]
    pub(super) fn play(
        &mut self,
        rules: &RuleSet,
        tricks: &Tricks,
        card: Card,
        observer: &mut impl Observer,
    ) {
        let place = self.lay(rules, card);
        observer.laid(&mut Probe::of(&mut self.machine));
        let stands = self.judge(&rules.stage(Moment::BeforeMove).rules, observer);
        let player = self.mover();
        if stands {
            let hand = &mut self.machine[Register::HANDS.plus(player.index())];
            let held = CardSet::from_value(*hand);
            *hand = rules.vocabulary.without(held, CardSet::only(card.0.into())).value();
            observer.played(held, &self.machine);
            self.conclude(rules.stage(Moment::AfterMove), observer);
            observer.settled(&mut Probe::of(&mut self.machine));
        } else {
            if self.is_playing() {
                self.conclude(rules.stage(Moment::IgnoredMove), observer);
            }
            self.machine[Register::STANDING] -= 1;
            self.machine[place] = NONE;
        }
        if !rules.has_calls_during_play() {
            return self.pass_turn_from(player, rules, tricks, observer);
        }
        self.machine[Register::PHASE_CALLS] = 0;
        if stands && self.is_playing() {
            self.hold_phases(Timing::AfterMove, rules, tricks, observer);
        } else {
            self.pass_turn_from(player, rules, tricks, observer);
        }
        self.settle_offers(rules, tricks);
    }

    /// After a player's card: the next one's turn comes, or the round is over.
    #[inline(always)]
    pub(super) fn pass_turn_from(
        &mut self,
        player: Seat,
        rules: &RuleSet,
        tricks: &Tricks,
        observer: &mut impl Observer,
    ) {
        if self.machine[Register::MISSING] > 0 {
            self.machine[Register::MOVER] = self.first_from(player.value() + 1, rules);
        } else if self.progress != Progress::Stopped {
            self.end_round(rules, tricks, observer);
        }
    }

    /// Before the end of a log that lists so many rounds, of which the last may have no card.
    pub fn begin_listed_round(&mut self, rules: &RuleSet, rounds: usize) {
        if rounds > self.rounds() && self.is_playing() && self.phase(rules).is_none() {
            self.begin_round(rules);
        }
    }

    #[inline]
    fn begin_round(&mut self, rules: &RuleSet) {
        self.machine[Register::ROUND] += 1;
        self.machine[Register::STANDING] = 0;
        self.machine[Register::MISSING] = self.taking_part(rules);
    }

    /// A complete round has its winner, even if its last card has ended the game.
    fn end_round(&mut self, rules: &RuleSet, tricks: &Tricks, observer: &mut impl Observer) {
        let machine = &mut self.machine;
        let winner = if machine.plays().is_empty() { NONE } else { tricks.winner.eval(machine) };
        machine[Register::WINNER] = winner;
        observer.round_over(RoundEnd { winner: Seat::from_value(winner) });
        self.pass(rules.stage(Moment::AfterRound), observer);
        if rules.has_calls_during_play() && self.is_playing() {
            self.hold_phases(Timing::AfterRound, rules, tricks, observer);
        } else {
            self.close_round(rules, tricks, observer);
        }
    }

    /// Clears the table, and seats the players for the next round.
    #[inline]
    pub(super) fn close_round(
        &mut self,
        rules: &RuleSet,
        tricks: &Tricks,
        observer: &mut impl Observer,
    ) {
        if self.is_playing() {
            if self.machine[Register::WINNER] != NONE {
                match tricks.next_leader.eval(&mut self.machine) {
                    NONE => {}
                    leader => self.machine[Register::LEADER] = leader,
                }
            }
            self.seat_players(rules, tricks);
        }
        self.machine[Register::TURN] = 0;
        if rules.has_calls_during_play() {
            // A call between rounds sees the next one, which has no plays yet.
            self.machine[Register::STANDING] = 0;
            self.prepare_round(rules, tricks, observer);
        }
    }
}
