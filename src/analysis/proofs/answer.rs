//! What a search has come to.

use super::goal_check::Witness;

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
        ruled_out_below: usize,
    },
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
            | Conclusion::Undecided { ruled_out_below } => Some(ruled_out_below),
        }
    }
}
