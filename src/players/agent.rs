//! Whoever takes a seat, and decides from what that seat can see.

use super::View;
use crate::table::Move;

pub trait Agent {
    /// One of the view's legal moves. The seed is the same for the whole deal.
    fn choose(&mut self, view: &View, seed: u64) -> Decision;
}

#[derive(Clone, Copy)]
pub struct Decision {
    pub made: Move,
    /// Whether a search found no deal that fits all that it has seen, and made do with less.
    pub is_a_guess: bool,
}

impl From<Move> for Decision {
    fn from(made: Move) -> Self {
        Self { made, is_a_guess: false }
    }
}
