//! The mechanics of the two tables. Nothing outside this module can change a `State`.

mod key;
mod moves;
mod observer;
mod opening;
mod promises;
mod stage;
mod tricks;
mod well;

use crate::blocks::Stack;
use crate::eval::{Fault, Machine, Register};
use crate::model::{Moment, RuleSet, Setup};
pub use key::Keys;
pub use moves::{Card, Figure, Lookahead, Move};
pub use observer::{FirstBreach, Hit, Landing, Observer, Occasion, RoundEnd};
pub use opening::Opening;
pub use promises::{Basis, Promises};
pub use tricks::Turn;

/// A game in progress.
#[derive(Debug, Default)]
pub struct State {
    machine: Machine,
    /// Whether a rule or the end of the log has ended the game.
    stopped: bool,
    lines_cleared: u64,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { machine: self.machine.clone(), ..*self }
    }

    /// Allocates nothing, which a derived `Clone` would.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.machine.clone_from(&other.machine);
        (self.stopped, self.lines_cleared) = (other.stopped, other.lines_cleared);
    }
}

impl State {
    pub fn start(
        rules: &RuleSet,
        opening: &Opening,
        observer: &mut impl Observer,
    ) -> Result<Self, Fault> {
        let mut state = Self { machine: Machine::new(opening.registers(rules)), ..Self::default() };
        if let Setup::Well { columns, span } = &rules.setup {
            state.dig_well(columns, *span)?;
        }
        if state.pass(rules.stage(Moment::Start), observer)
            && let Setup::Tricks(tricks) = &rules.setup
        {
            state.seat_first_leader(tricks);
        }
        state.check().map(|()| state)
    }

    /// Makes one move, which must be of the rule set's own table, in a game that has not stopped.
    #[inline]
    pub fn step(
        &mut self,
        rules: &RuleSet,
        next: Move,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        self.machine[Register::MOVE] += 1;
        match (next, &rules.setup) {
            (Move::Play(card), Setup::Tricks(tricks)) => self.play(rules, tricks, card, observer),
            (Move::Drop { figure, position, rotation }, Setup::Well { span, .. }) => {
                if let Err(problem) = self.drop_figure(rules, figure, position, rotation, observer)
                {
                    self.machine.fail(problem, *span);
                }
            }
            _ => unreachable!("moves are matched to their table when they are read"),
        }
        self.check()
    }

    /// Ends the log. After a stop, no end-of-log rule is tried.
    pub fn finish(&mut self, rules: &RuleSet, observer: &mut impl Observer) -> Result<(), Fault> {
        if !self.stopped {
            self.pass(rules.stage(Moment::End), observer);
        }
        self.stopped = true;
        self.check()
    }

    /// Whether a rule, a fault or the end of the log has ended the game.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.stopped || self.machine.fault.is_some()
    }

    #[inline]
    pub fn moves(&self) -> usize {
        self.machine[Register::MOVE] as usize
    }

    pub fn lines_cleared(&self) -> u64 {
        self.lines_cleared
    }

    pub fn stack(&self) -> &Stack {
        &self.machine.stack
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    #[inline]
    fn check(&self) -> Result<(), Fault> {
        self.machine.fault.map_or(Ok(()), Err)
    }
}
