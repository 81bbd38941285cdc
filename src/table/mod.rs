//! The mechanics of the two tables. Nothing outside this module can change a `State`.

mod calls;
mod completion;
mod key;
mod lookahead;
mod matches;
mod move_list;
mod moves;
mod observer;
mod opening;
mod piles;
mod promises;
mod sight;
mod stage;
mod transcript;
mod tricks;
mod well;

use crate::blocks::Stack;
use crate::eval::{Expr, Fault, Machine, Register, Seat, Value};
use crate::model::{Measure, Moment, RuleSet, Setup, Timing};
use crate::source::Span;
pub use completion::Lack;
pub use key::Keys;
pub use lookahead::Lookahead;
pub use matches::{Course, Standing};
pub use move_list::MoveList;
pub use moves::{Call, Card, Figure, Misfit, Move};
pub use observer::{FirstBreach, Hit, Landing, Observer, Occasion, RoundEnd, Worded, WordedBreach};
pub use opening::Opening;
pub use piles::Reordering;
pub use promises::{PromiseBasis, Promises};
pub use sight::Showcase;
pub use transcript::Transcript;
pub use tricks::{Turn, Within};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Playing,
    /// This part of the rules has ended it, with no violation.
    Ended(Span),
    /// A violation has, or the end of the log.
    Stopped,
}

/// A game in progress.
#[derive(Debug, Default)]
pub struct State {
    machine: Machine,
    progress: Progress,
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
        (self.progress, self.lines_cleared) = (other.progress, other.lines_cleared);
    }
}

impl State {
    pub fn start(
        rules: &RuleSet,
        opening: &Opening,
        observer: &mut impl Observer,
    ) -> Result<Self, Fault> {
        let state = Self::open(rules, opening, observer);
        state.check().map(|()| state)
    }

    /// The same, but a fault stays in the game, which is then over.
    #[inline]
    pub fn open(rules: &RuleSet, opening: &Opening, observer: &mut impl Observer) -> Self {
        let mut state = Self { machine: Machine::new(opening.registers(rules)), ..Self::default() };
        if let Setup::Well(well) = &rules.setup
            && let Err(fault) = state.dig_well(well, opening.stack())
        {
            state.machine.fault = Some(fault);
            return state;
        }
        if state.pass(rules.stage(Moment::Start), observer)
            && state.is_playing()
            && let Setup::Tricks(tricks) = &rules.setup
        {
            state.hold_phases(Timing::Opening, rules, tricks, observer);
            state.settle_offers(rules, tricks);
        }
        if !state.is_over() {
            state.end_if_stuck(rules);
        }
        state
    }

    /// Makes one move, for which there must be no [`Misfit`].
    #[inline]
    pub fn step(
        &mut self,
        rules: &RuleSet,
        next: Move,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        self.make(rules, next, observer)?;
        self.end_if_stuck(rules);
        Ok(())
    }

    /// Whether it is a player's turn, and a move has a place in it, legal or not.
    pub fn awaits(&self, player: Seat, rules: &RuleSet, next: Move) -> bool {
        !self.is_over() && self.mover() == player && self.misfit(rules, next).is_none()
    }

    /// Makes a move as a player. It gives nothing if the game does not await that, or fails at it.
    pub fn step_as(
        &mut self,
        player: Seat,
        rules: &RuleSet,
        next: Move,
        observer: &mut impl Observer,
    ) -> Option<()> {
        if !self.awaits(player, rules, next) {
            return None;
        }
        self.step(rules, next, observer).ok()
    }

    #[inline]
    fn make(
        &mut self,
        rules: &RuleSet,
        next: Move,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        match (next, &rules.setup) {
            (Move::Play(card), Setup::Tricks(tricks)) => self.play(rules, tricks, card, observer),
            (Move::Call(call), Setup::Tricks(tricks)) => self.call(rules, tricks, call, observer),
            (Move::Drop { figure, position, rotation }, Setup::Well(well)) => {
                if let Err(problem) = self.drop_figure(rules, figure, position, rotation, observer)
                {
                    self.machine.fail(problem, well.span);
                }
            }
            (Move::Call(call), Setup::Well(_)) => self.hold_figure(rules, call, observer),
            _ => unreachable!("moves are matched to their table when they are read"),
        }
        self.check()
    }

    #[inline]
    fn end_if_stuck(&mut self, rules: &RuleSet) {
        if let Some(span) = rules.tricks().and_then(|tricks| tricks.ends_when_stuck)
            && self.is_playing()
            && !self.has_legal_move(rules)
        {
            self.progress = Progress::Ended(span);
        }
    }

    /// Whether `ends when stuck` has ended the game before it was played out.
    #[inline]
    pub fn ended_stuck(&self, rules: &RuleSet) -> bool {
        let Progress::Ended(by) = self.progress else { return false };
        rules.tricks().is_some_and(|tricks| tricks.ends_when_stuck == Some(by))
            && !self.is_played_out(rules)
    }

    /// Ends the log. After a stop, no end-of-log rule is tried.
    pub fn finish(&mut self, rules: &RuleSet, observer: &mut impl Observer) -> Result<(), Fault> {
        if self.progress != Progress::Stopped {
            self.pass(rules.stage(Moment::End), observer);
        }
        self.progress = Progress::Stopped;
        self.check()
    }

    /// Each player's score as things stand, or a well's one score, if the game has any.
    pub fn scores(&mut self, rules: &RuleSet) -> Result<Option<Vec<Value>>, Fault> {
        let scores = rules.score.as_ref().map(|score| {
            let score_of = |player| {
                self.machine[score.player] = player as Value;
                score.value.eval(&mut self.machine)
            };
            (0..rules.seat_count()).map(score_of).collect()
        });
        self.check().map(|()| scores)
    }

    /// For each player, their total before this deal. In a game of one deal, that is 0.
    pub fn totals(&self, rules: &RuleSet) -> Vec<Value> {
        let total = |seat| rules.as_match().map_or(0, |own| self.machine[own.totals.plus(seat)]);
        (0..rules.seat_count()).map(total).collect()
    }

    /// The set of those who have won as things stand, if the rules say who has. `scores` are this deal's.
    pub fn won_by(&self, rules: &RuleSet, scores: &[Value]) -> Result<Option<Value>, Fault> {
        let Some(won_by) = &rules.won_by else { return Ok(None) };
        let mut end = self.machine.clone();
        for (seat, mut score) in scores.iter().copied().enumerate() {
            if let Some(as_match) = rules.as_match() {
                let total = as_match.totals.plus(seat);
                score = end.checked(end[total] + score, as_match.span);
                end[total] = score;
            }
            won_by.scores.iter().for_each(|first| end[first.plus(seat)] = score);
        }
        let players = won_by.players.eval(&mut end);
        end.fault.map_or(Ok(Some(players)), Err)
    }

    /// The value of an expression that is no part of the rules. Its fault leaves the game as it was.
    #[inline]
    pub fn work_out(&mut self, expr: &Expr) -> Result<Value, Fault> {
        expr.eval_apart(&mut self.machine)
    }

    /// Lets measures read the scores that the game has come to.
    pub fn show_scores_to_measures(&mut self, rules: &RuleSet, scores: &[Value]) {
        let Some(first) = rules.measures.scores else { return };
        for (seat, &score) in scores.iter().enumerate() {
            self.machine[first.plus(seat)] = score;
        }
    }

    /// The value of a measure. `seat` matters only if it is one for each player.
    pub fn measure(&mut self, measure: &Measure, seat: usize) -> Result<Value, Fault> {
        if let Some(player) = measure.player {
            self.machine[player] = seat as Value;
        }
        self.work_out(&measure.value)
    }

    #[inline]
    pub fn progress(&self) -> Progress {
        self.progress
    }

    #[inline]
    fn is_playing(&self) -> bool {
        matches!(self.progress, Progress::Playing)
    }

    /// Whether the rules, a fault or the end of the log has ended the game.
    #[inline]
    pub fn is_over(&self) -> bool {
        !self.is_playing() || self.machine.fault.is_some()
    }

    /// The cards or the figures so far; calls are counted apart.
    #[inline]
    pub fn moves(&self) -> usize {
        self.machine[Register::MOVE] as usize
    }

    /// The calls and the moves so far, which is the place of the next one in a [`Transcript`].
    #[inline]
    pub fn steps(&self) -> usize {
        self.calls() + self.moves()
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
