//! What a search has come to.

use super::witness::Witness;
use crate::diagnostic::Diagnostic;

pub struct Answer {
    pub conclusion: Conclusion,
    /// For a question about getting stuck: whether whoever holds a card is proved to have a legal move.
    pub holders_can_move: bool,
    /// The work that it took.
    pub work: u64,
}

/// No game with fewer moves than a `ruled_out_below` meets the goal.
pub enum Conclusion {
    Found {
        witness: Witness,
        ruled_out_below: usize,
    },
    /// There is no such game of any length.
    NoneAtAll,
    /// There is none as short as was asked for.
    NoneSoShort {
        ruled_out_below: usize,
    },
    Undecided {
        shortfall: Shortfall,
        ruled_out_below: usize,
    },
}

/// What keeps an answer from being a proof.
pub enum Shortfall {
    /// The time, the work or the memory has run out.
    Effort,
    /// A log may draw any stack, and only some have been tried.
    DrawnStacks,
    /// No single deal meets the goal, but a whole match may.
    WholeMatches,
    /// One side wants the lowest result and the other the highest, and no single game shows that.
    OppositeAims,
    /// The two sides cannot be compared with this number of players.
    OtherPlayers(usize),
    /// The two sides read some logs so differently that the circuit cannot stand for them.
    Reading(Diagnostic),
}

impl Answer {
    pub fn witness(&self) -> Option<&Witness> {
        match &self.conclusion {
            Conclusion::Found { witness, .. } => Some(witness),
            _ => None,
        }
    }

    /// Nothing, if every length is ruled out.
    pub fn ruled_out_below(&self) -> Option<usize> {
        match self.conclusion {
            Conclusion::NoneAtAll => None,
            Conclusion::Found { ruled_out_below, .. }
            | Conclusion::NoneSoShort { ruled_out_below }
            | Conclusion::Undecided { ruled_out_below, .. } => Some(ruled_out_below),
        }
    }
}
