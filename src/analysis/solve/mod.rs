//! Decides a well against an adversary who picks each figure.
//!
//! Any set of wells that the player can stay inside proves a win, so `hopeful` first looks
//! for a small one. Only if there is none does `exhaustive` visit every reachable well.

mod board;
mod budget;
mod cpp;
mod exhaustive;
mod hopeful;
mod watchers;
mod wells;
mod witness;

use crate::diagnostic::{Code, Diagnostic};
use crate::model::RuleSet;
use crate::table::{Figure, Move};
use board::Board;
use budget::Budget;
use wells::{WellId, Wells};

/// The memory that a search may take unless it is told otherwise.
pub const DEFAULT_MEMORY: u64 = 2 << 30;

/// The value of a well from which the player can go on for ever.
const FOREVER: u32 = u32::MAX;

/// Is told how many wells have been found, now and then.
pub type Progress<'a> = &'a mut dyn FnMut(usize);

/// Why a search ends without an answer.
enum Halt {
    OutOfMemory { wells: usize },
    Fault(crate::eval::Fault),
}

pub struct Solution {
    board: Board,
    wells: Wells,
    /// For each well, the figures that the player is sure to place from it.
    values: Vec<u32>,
}

/// Where a player is: in a well that the search has seen, or lost.
pub type Position = Option<WellId>;

impl Solution {
    pub const START: Position = Some(0);

    pub fn find(rules: &RuleSet, memory: u64, progress: Progress) -> Result<Self, Diagnostic> {
        let mut board = Board::new(rules)?;
        let found = match hopeful::search(&mut board, Budget::new(memory), progress) {
            Ok(None) => exhaustive::search(&mut board, Budget::new(memory), progress),
            Ok(Some(found)) => Ok(found),
            Err(halt) => Err(halt),
        };
        match found {
            Ok((wells, values)) => Ok(Self { board, wells, values }),
            Err(Halt::Fault(fault)) => {
                let mut mistake = rules.explain_fault(fault, None);
                mistake.0.message = format!(
                    "these rules cannot be searched, because in some game {}",
                    fault.problem
                );
                Err(mistake)
            }
            Err(Halt::OutOfMemory { wells }) => {
                let message = format!(
                    "the search outgrew its memory bound of {} after {wells} wells, with no answer",
                    indicatif::HumanBytes(memory)
                );
                Err(Diagnostic::new(Code::Limit, message).with_help(format!(
                    "raise `--memory`, or try a smaller well{}",
                    board.memory_hint()
                )))
            }
        }
    }

    /// The figures that the best player is sure to place, unless that is without end.
    pub fn survives(&self) -> Option<u32> {
        Some(self.values[0]).filter(|&value| value != FOREVER)
    }

    pub fn wells(&self) -> usize {
        self.wells.len()
    }

    /// The move that lasts longest, and where it leads. If every move loses, one of those.
    pub fn best(&mut self, from: Position, figure: Figure) -> (Move, Position) {
        let mut best: Option<(Move, WellId)> = None;
        if let Some(well) = from {
            self.board.enter(self.wells.key(well));
            // The search has made these moves before, so none of them can fault.
            let _ = self.board.each_move(figure, |made, key, _| {
                let value = |well: WellId| self.values[well as usize];
                if let Some(next) = self
                    .wells
                    .find(key)
                    .filter(|&next| best.is_none_or(|(_, old)| value(next) > value(old)))
                {
                    best = Some((made, next));
                }
                Ok(())
            });
        }
        best.map_or((self.board.any_move(figure), None), |(made, next)| (made, Some(next)))
    }
}
