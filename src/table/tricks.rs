//! Players lay cards in turn, in rounds.

use super::{Card, Observer, RoundEnd, State};
use crate::eval::{Fault, Field, NONE, Problem, Register, Seat, Value};
use crate::model::{Moment, RuleSet, Tricks};

/// Where the next card stands in a game of tricks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub player: Seat,
    /// From 1.
    pub round: usize,
    pub leader: Seat,
    /// Whether it begins its round.
    pub leads: bool,
}

impl State {
    pub(super) fn seat_first_leader(&mut self, tricks: &Tricks) {
        self.machine[Register::LEADER] = match tricks.first_leader.eval(&mut self.machine) {
            NONE => self.machine.fail(Problem::NoLeader, tricks.first_leader_span),
            leader => leader,
        };
    }

    /// Whether the next card begins a round.
    #[inline]
    pub fn between_rounds(&self) -> bool {
        self.machine[Register::TURN] == 0
    }

    /// Nothing, in a well.
    pub fn turn(&self, rules: &RuleSet) -> Option<Turn> {
        let leads = self.between_rounds();
        rules.tricks().map(|_| Turn {
            player: self.next_player(rules),
            round: self.machine[Register::ROUND] as usize + usize::from(leads),
            leader: Seat::new(self.machine[Register::LEADER] as usize),
            leads,
        })
    }

    /// What a player still holds, if the hands are known.
    pub fn hand(&self, player: Seat) -> Option<u64> {
        let hand = self.machine[Register::HANDS.plus(player.index())] as u64;
        (self.machine[Register::HANDS_KNOWN] != 0).then_some(hand)
    }

    #[inline]
    fn next_player(&self, rules: &RuleSet) -> Seat {
        let players = rules.vocabulary.players.len();
        let seat = (self.machine[Register::LEADER] + self.machine[Register::TURN]) as usize;
        Seat::new(if seat >= players { seat - players } else { seat })
    }

    #[inline]
    pub(super) fn play(
        &mut self,
        rules: &RuleSet,
        tricks: &Tricks,
        card: Card,
        observer: &mut impl Observer,
    ) {
        let player = self.next_player(rules);
        if self.between_rounds() {
            self.begin_round(rules);
        }
        let machine = &mut self.machine;
        let play = rules.vocabulary.deck[usize::from(card.0)]
            | Field::PLAYER.holding(player.value())
            | Field::MOVE.holding(machine[Register::MOVE]);
        let place = Register::PLAYS.plus(machine[Register::STANDING] as usize);
        machine[Register::PLAY] = play;
        machine[place] = play;
        machine[Register::STANDING] += 1;
        machine[Register::TURN] += 1;
        machine[Register::MISSING] -= 1;

        if self.judge(&rules.stage(Moment::BeforeMove).rules, observer) {
            self.machine[Register::HANDS.plus(player.index())] &= !(1 << card.0);
            observer.played(&self.machine);
            self.update(&rules.stage(Moment::AfterMove).updates, observer);
        } else {
            self.machine[Register::STANDING] -= 1;
            self.machine[place] = NONE;
        }
        if self.machine[Register::MISSING] == 0 && !self.stopped {
            self.end_round(rules, tricks, observer);
        }
    }

    /// Ends a log that lists so many rounds; the last may have no card yet.
    pub fn finish_rounds(
        &mut self,
        rules: &RuleSet,
        rounds: usize,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        if !self.stopped && rounds > self.machine[Register::ROUND] as usize {
            self.begin_round(rules);
        }
        self.finish(rules, observer)
    }

    #[inline]
    fn begin_round(&mut self, rules: &RuleSet) {
        self.machine[Register::ROUND] += 1;
        self.machine[Register::STANDING] = 0;
        self.machine[Register::MISSING] = rules.round_size() as Value;
    }

    fn end_round(&mut self, rules: &RuleSet, tricks: &Tricks, observer: &mut impl Observer) {
        let machine = &mut self.machine;
        let winner = if machine.plays().is_empty() { NONE } else { tricks.winner.eval(machine) };
        machine[Register::WINNER] = winner;
        observer.round_over(RoundEnd { winner: Seat::from_value(winner) });
        if self.pass(rules.stage(Moment::AfterRound), observer) && winner != NONE {
            match tricks.next_leader.eval(&mut self.machine) {
                NONE => {}
                leader => self.machine[Register::LEADER] = leader,
            }
        }
        self.machine[Register::TURN] = 0;
    }

    /// Each player's score as things stand, if the game has scores.
    pub fn scores(&mut self, rules: &RuleSet) -> Result<Option<Vec<Value>>, Fault> {
        let scores =
            rules.tricks().and_then(|tricks| tricks.score.as_ref()).map(|(variable, score)| {
                let score_of = |player| {
                    self.machine[*variable] = player as Value;
                    score.eval(&mut self.machine)
                };
                (0..rules.vocabulary.players.len()).map(score_of).collect()
            });
        self.check().map(|()| scores)
    }
}
