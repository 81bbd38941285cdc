//! Picks the figures that beat a player, from whichever well the player has got into.

use super::board::Board;
use super::{FOREVER, Solution, exhaustive};
use crate::analysis::memory_limit::MemoryLimit;
use crate::model::RuleSet;
use crate::table::{Figure, State};

/// It knows every well that can be reached, where a solution needs only those of the best player.
pub struct Adversary(Solution);

impl Adversary {
    /// Nothing, if the rules cannot be searched whole in so much memory.
    pub fn new(rules: &RuleSet, memory: u64) -> Option<Self> {
        let mut board = Board::new(rules).ok()?;
        let (wells, values) =
            exhaustive::search(&mut board, MemoryLimit::new(memory), &mut |_| ()).ok()?;
        Some(Self(Solution { board, wells, values }))
    }

    /// The figure that wins soonest, if any wins with so many left to come.
    pub fn pick(&mut self, state: &State, left: usize) -> Option<Figure> {
        let well = self.0.wells.find(&self.0.board.key_of(state, &[]))?;
        let value = self.0.values[well as usize];
        if value == FOREVER || value as usize >= left {
            return None;
        }
        self.0.worst_figure(well).map(|(figure, ..)| figure)
    }
}
