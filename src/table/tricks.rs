//! Players lay cards in turn, in rounds.

use super::{Card, Observer, State};
use crate::eval::{Fault, Field, NONE, Problem, Register, Value};
use crate::model::{Moment, RuleSet, Tricks};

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

    /// Whose turn it is.
    #[inline]
    pub fn next_player(&self, rules: &RuleSet) -> usize {
        let players = rules.vocabulary.players.len();
        let seat = (self.machine[Register::LEADER] + self.machine[Register::TURN]) as usize;
        if seat >= players { seat - players } else { seat }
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
            | Field::PLAYER.holding(player as Value)
            | Field::MOVE.holding(machine[Register::MOVE]);
        let place = Register::PLAYS.plus(machine[Register::STANDING] as usize);
        machine[Register::PLAY] = play;
        machine[place] = play;
        machine[Register::STANDING] += 1;
        machine[Register::TURN] += 1;
        machine[Register::MISSING] -= 1;

        if self.judge(rules, Moment::BeforeMove, observer) {
            self.machine[Register::HANDS.plus(player)] &= !(1 << card.0);
            observer.played(&self.machine);
            self.update(rules, Moment::AfterMove, observer);
        } else {
            self.machine[Register::STANDING] -= 1;
            self.machine[place] = NONE;
        }
        if self.machine[Register::MISSING] == 0 && !self.stopped {
            self.end_round(rules, tricks, observer);
        }
    }

    /// A log may end with a round in which nobody has played yet, so this is apart from `play`.
    #[inline]
    pub fn begin_round(&mut self, rules: &RuleSet) {
        self.machine[Register::ROUND] += 1;
        self.machine[Register::STANDING] = 0;
        self.machine[Register::MISSING] = rules.vocabulary.players.len() as Value;
    }

    fn end_round(&mut self, rules: &RuleSet, tricks: &Tricks, observer: &mut impl Observer) {
        let machine = &mut self.machine;
        let winner = if machine.plays().is_empty() { NONE } else { tricks.winner.eval(machine) };
        machine[Register::WINNER] = winner;
        observer.round_over(usize::try_from(winner).ok());
        if self.pass(rules, Moment::AfterRound, observer) && winner != NONE {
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
