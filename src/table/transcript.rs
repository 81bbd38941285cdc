//! A game as it was played: an opening, and the moves in their order.

use crate::eval::Fault;
use crate::model::{RuleSet, Timing};
use std::ops::Range;

use super::FirstBreach;
use super::{Move, Opening, State};

/// Every command that makes, finds or replays a game holds it like this. Text is only for showing it.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub opening: Opening,
    /// Calls, cards or drops.
    pub moves: Vec<Move>,
    /// Where each round begins among the moves, with the calls that are made in it. A log's last
    /// round may have no card yet.
    pub round_starts: Vec<u32>,
}

impl Transcript {
    /// A game with no move yet.
    pub fn new(opening: Opening) -> Self {
        Self { opening, ..Self::default() }
    }

    pub fn of_drops(moves: Vec<Move>) -> Self {
        Self { moves, ..Self::default() }
    }

    pub fn of_rounds(rounds: Vec<Vec<Move>>) -> Self {
        let mut game = Self::default();
        for round in rounds {
            game.begin_round();
            game.moves.extend(round);
        }
        game
    }

    /// Calls count too.
    pub fn length(&self) -> usize {
        self.moves.len()
    }

    pub fn begin_round(&mut self) {
        self.round_starts.push(self.moves.len() as u32);
    }

    /// Adds the move that a game is about to make.
    #[inline]
    pub fn push(&mut self, next: Move, before: &State, rules: &RuleSet) {
        self.push_in(Self::round_of_the_next_move(before, rules), next);
    }

    /// The round that a log writes it in, or 0 if that is none.
    #[inline]
    pub fn round_of_the_next_move(before: &State, rules: &RuleSet) -> usize {
        if rules.tricks().is_none() {
            return 0;
        }
        // A call after a round is written at the head of the next.
        before.next_round(rules) + usize::from(before.timing(rules) == Some(Timing::AfterRound))
    }

    #[inline]
    pub fn push_in(&mut self, round: usize, next: Move) {
        if round > self.round_starts.len() {
            self.begin_round();
        }
        self.moves.push(next);
    }

    pub fn cut_to(mut self, length: usize) -> Self {
        self.moves.truncate(length);
        self.round_starts.retain(|&start| (start as usize) < self.moves.len());
        self
    }

    /// The calls that open a game of tricks, or all drops of a well.
    pub fn before_the_rounds(&self) -> &[Move] {
        let end = self.round_starts.first().map_or(self.moves.len(), |&start| start as usize);
        &self.moves[..end]
    }

    /// The moves of a round, which counts from 0.
    pub fn round(&self, round: usize) -> &[Move] {
        &self.moves[self.extent_of(round)]
    }

    pub fn rounds(&self) -> impl ExactSizeIterator<Item = &[Move]> {
        (0..self.round_starts.len()).map(|round| self.round(round))
    }

    pub fn cards_in_round(&self, round: usize) -> usize {
        self.round(round).iter().filter_map(|made| made.card()).count()
    }

    /// The rounds that it lists, apart from a last one that has only calls.
    pub fn rounds_begun(&self) -> usize {
        let has_only_calls =
            |round: &[Move]| !round.is_empty() && round.iter().all(|made| made.card().is_none());
        let last = self.round_starts.len().checked_sub(1).map(|last| self.round(last));
        self.round_starts.len() - usize::from(last.is_some_and(has_only_calls))
    }

    /// The game after its last move, if it was played by these rules.
    pub fn state(&self, rules: &RuleSet) -> Result<State, Fault> {
        let mut state = State::start(rules, &self.opening, &mut FirstBreach::default())?;
        for &next in &self.moves {
            state.step(rules, next, &mut FirstBreach::default())?;
        }
        Ok(state)
    }

    fn extent_of(&self, round: usize) -> Range<usize> {
        let end = self.round_starts.get(round + 1).map_or(self.moves.len(), |&end| end as usize);
        self.round_starts[round] as usize..end
    }
}
