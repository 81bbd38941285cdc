//! Every game of one length, under each side of a question: what `goal_check.rs` is to one game.

use super::differences;
use super::question::{Goal, Question};
use crate::circuit::{
    Circuit, Domains, FALSE, Forbidden, Mismatch, Sequel, TRUE, UnknownMove, UnknownOpening,
    UnknownState, Wire, Word, add_an_empty_round,
};
use crate::eval::Value;
use crate::limits;

pub struct UnknownGame<'a> {
    pub circuit: &'a Circuit,
    pub question: &'a Question,
    pub sides: Vec<UnknownState<'a>>,
    /// Whether a step has broken the rule that is asked about, or told the two sides apart. A marked
    /// game meets the goal, unless an expression then fails as its log ends.
    pub is_marked: Wire,
    /// Whether some side has made the latest move. If none has, this is no game.
    is_made: Wire,
    /// For each player of the first side, if that may decide who wins. While the game is not marked,
    /// the second side has the same.
    rounds_won: Vec<Word>,
}

/// The start counts as a game's first step, and each move as another.
#[derive(Clone, Copy)]
pub enum NextStep<'m> {
    Start,
    Move(&'m UnknownMove),
    /// A round with no card yet, which only the end of the log can follow.
    EmptyRound,
}

/// Which games to keep, of those that go on after a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    All,
    /// Only those that are not [touched](UnknownGame::is_touched). The caller must know that each
    /// touched one has met the goal already, so that no longer one which begins so is of interest.
    Untouched,
}

impl<'a> UnknownGame<'a> {
    /// Every opening that the question is about, before the start.
    pub fn open(
        circuit: &'a Circuit,
        question: &'a Question,
    ) -> Result<(UnknownOpening<'a>, Self), Mismatch> {
        let opening = UnknownOpening::new(circuit, &question.rule_sets())?;
        let sides = opening.sides.iter().map(UnknownState::fork).collect();
        let counted = if question.counts_who_wins() { question.sides[0].seat_count() } else { 0 };
        let rounds_won = vec![0.into(); counted];
        let game = Self { circuit, question, sides, is_marked: FALSE, is_made: TRUE, rounds_won };
        if let Some(sizes) = &question.dealt {
            let started = game.after(NextStep::Start);
            let is_dealt = |(side, state): (usize, &UnknownState)| {
                let is_accepted = circuit.and(!state.unreadable, !state.broke(|_| true));
                circuit.and(opening.is_random_deal(side, sizes[side]), is_accepted)
            };
            // The question is about no other deals.
            circuit.require(circuit.any(started.sides.iter().enumerate().map(is_dealt)));
        }
        Ok((opening, game))
    }

    pub fn fork(&self) -> Self {
        let sides = self.sides.iter().map(UnknownState::fork).collect();
        Self { sides, rounds_won: self.rounds_won.clone(), ..*self }
    }

    /// For games that have started: each side at any point between two moves, whatever the other's.
    pub fn anywhere(&self) -> Self {
        let sides = self.sides.iter().map(|side| side.anywhere(&Domains::of(side))).collect();
        let any_count = |_| self.circuit.number(0, limits::LOG_ENTRIES as Value);
        let rounds_won = self.rounds_won.iter().map(any_count).collect();
        Self { sides, is_marked: FALSE, is_made: TRUE, rounds_won, ..*self }
    }

    /// After one more step, which may be a game's last, and so may break any rule.
    pub fn after(&self, step: NextStep) -> Self {
        self.after_unless(step, Forbidden::default())
    }

    fn after_unless(&self, step: NextStep, forbidden: Forbidden) -> Self {
        let circuit = self.circuit;
        let mut after = self.fork();
        after.sides.iter_mut().for_each(|state| state.forbidden = forbidden);
        match step {
            NextStep::Start => after.sides.iter_mut().for_each(UnknownState::start),
            NextStep::Move(next) => {
                after.sides.iter_mut().enumerate().for_each(|(side, state)| next.make(state, side));
            }
            NextStep::EmptyRound => add_an_empty_round(&mut after.sides),
        }
        let (is_over, winner) = &after.sides[0].step.round_end;
        for (seat, won) in (0..).zip(&mut after.rounds_won) {
            *won = circuit.plus(won, &circuit.and(*is_over, circuit.is(winner, seat)).into());
        }
        let makes_it = |(old, new): (&UnknownState, &UnknownState)| {
            circuit.all([!old.stopped, !old.fault, !new.unreadable])
        };
        after.is_made = circuit.any(self.sides.iter().zip(&after.sides).map(makes_it));
        after.is_marked = circuit.or(self.is_marked, self.marks(&after.sides));
        after
    }

    /// After a step that is not a game's last. The circuit loses all other games for good, so whatever
    /// is to be asked about them must be asked first.
    pub fn require_going_on(&self, step: NextStep, keep: Keep) -> Self {
        let (circuit, question) = (self.circuit, self.question);
        let is_alone = self.sides.len() == 1;
        let mut forbidden = Forbidden { all: question.legal, stops: false };
        let mut after;
        if is_alone || keep == Keep::Untouched {
            // If all sides stop, no move follows. If only one does, this may mark the game.
            forbidden.stops = question.marks_a_lone_stop();
            after = self.after_unless(step, forbidden);
            // If all sides fail, no move follows. If only one does, the game is touched.
            for side in &mut after.sides {
                require_false(circuit, &mut side.fault);
                require_false(circuit, &mut side.unreadable);
            }
        } else {
            after = self.after(step);
            // A side that has failed has no verdict, and so no violations.
            for side in &after.sides {
                circuit.require_any(&[side.is_error(), !side.broke(|rule| forbidden.covers(rule))]);
            }
        }
        // Some side must make the next move.
        if is_alone {
            require_false(circuit, &mut after.sides[0].ended);
        }
        let can_move = |side: &UnknownState| circuit.and(side.is_playing(), !side.is_error());
        circuit.require(circuit.any(after.sides.iter().map(can_move)));
        if keep == Keep::Untouched {
            require_false(circuit, &mut after.is_marked);
        }
        after
    }

    /// Whether the game is marked, or just one side has failed. It then meets the goal as soon as a
    /// log can end there: at once, unless a score or a rule `at end` fails.
    pub fn is_touched(&self) -> Wire {
        let circuit = self.circuit;
        let first_fails = self.sides[0].is_error();
        let last_fails = self.sides[self.sides.len() - 1].is_error();
        let is_marked = circuit.and(self.is_marked, !first_fails);
        circuit.and(self.is_made, circuit.or(circuit.xor(first_fails, last_fails), is_marked))
    }

    /// Whether a log that ended here would meet the goal.
    pub fn is_met(&self) -> Wire {
        let (circuit, first) = (self.circuit, &self.sides[0]);
        let is_stuck = || {
            let is_forbidden = first.broke(|_| self.question.legal);
            circuit.all([first.is_stuck(), !first.is_error(), !is_forbidden])
        };
        let is_met = match self.question.goal {
            Goal::Stuck => is_stuck(),
            Goal::StuckWithCards => circuit.and(is_stuck(), !first.mover_has_no_card()),
            Goal::StuckInTheRounds => {
                circuit.all([is_stuck(), !first.mover_has_no_card(), !first.is_in_the_opening()])
            }
            Goal::Fails => {
                let (end, _) = first.finished();
                let fails_later =
                    self.sequels(true).iter().map(Sequel::may_fail).collect::<Vec<_>>();
                circuit.and(circuit.or(end.fault, circuit.any(fails_later)), !end.unreadable)
            }
            Goal::Breaks(_) => {
                let ends = [first.finished().0];
                circuit.and(circuit.or(self.is_marked, self.marks(&ends)), !ends[0].is_error())
            }
            Goal::Differ(_) => self.ends_differently(),
        };
        circuit.and(self.is_made, is_met)
    }

    /// What each side's match makes of the deal, if the question looks at that.
    fn sequels(&self, minds_legal_moves: bool) -> Vec<Sequel<'a>> {
        let sides = self.sides.iter().filter(|_| self.question.looks_past_the_deal);
        sides
            .filter_map(|side| Some(side.sequel(side.rules.as_match()?, minds_legal_moves)))
            .collect()
    }

    fn ends_differently(&self) -> Wire {
        let (circuit, question) = (self.circuit, self.question);
        let (ends, scores): (Vec<_>, Vec<_>) =
            self.sides.iter().map(UnknownState::finished).unzip();
        let mut differs = circuit.or(self.is_marked, self.marks(&ends));
        // The totals of a match are made of the scores.
        if question.aspects().scores || question.looks_past_the_deal {
            differs = circuit.or(differs, differences::in_scores(circuit, question, &scores));
        }
        if question.counts_who_wins() {
            let in_who_wins =
                differences::in_who_wins(circuit, question, &ends, &scores, &self.rounds_won);
            differs = circuit.or(differs, in_who_wins);
        }
        // Where no move has a violation on one side only, the same moves are legal on both.
        if let [own, other] = &self.sequels(!question.aspects().violations)[..] {
            differs = circuit.or(differs, own.differs_from(other));
        }
        let [first_fails, second_fails] = [ends[0].is_error(), ends[1].is_error()];
        circuit.choice(first_fails, !second_fails, circuit.or(second_fails, differs))
    }

    /// Whether the latest step of these sides marks the game.
    fn marks(&self, sides: &[UnknownState]) -> Wire {
        match (self.question.goal, sides) {
            (Goal::Breaks(rule), [side]) => side.broke(|own| own.index == rule),
            (Goal::Differ(_), [a, b]) => differences::in_step(self.circuit, self.question, a, b),
            _ => FALSE,
        }
    }
}

/// Later gates are simpler for having the constant in the wire's place.
pub fn require_false(circuit: &Circuit, wire: &mut Wire) {
    circuit.require(!*wire);
    *wire = FALSE;
}
