//! What someone wants to know about each game, beyond what the rules say. It changes no verdict.

use crate::eval::{Expr, Register};

#[derive(Clone, Debug, Default)]
pub struct Measures {
    pub all: Vec<Measure>,
    /// Only the games at whose end this holds are counted.
    pub filter: Option<Expr>,
    /// Where those two read the first player's score, with the others' after it.
    pub scores: Option<Register>,
}

/// A number or a truth value that is worked out at a game's end. It may be none.
#[derive(Clone, Debug)]
pub struct Measure {
    pub name: String,
    pub value: Expr,
    pub is_truth: bool,
    /// Holds the player, if the value is one for each.
    pub player: Option<Register>,
}
