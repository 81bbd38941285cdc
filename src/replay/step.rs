//! What happened at one step of a replay: the start, a move, or the end.

use super::{Violation, WellView};
use crate::eval::{Register, Value};
use crate::table::{Move, Occasion, RoundEnd, Turn};

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub occasion: Occasion,
    /// The move, except at the start and the end.
    pub made: Option<Move>,
    /// Who made it and where, in a game of tricks.
    pub turn: Option<Turn>,
    /// Whether the move had its effect.
    pub stands: bool,
    /// The colour that a card counts as, and that of its round once it stands.
    pub colour: Option<usize>,
    pub round_colour: Option<usize>,
    pub round_end: Option<RoundEnd>,
    /// The violations that were asked for, and how many others there were.
    pub violations: Vec<Violation>,
    pub untold: usize,
    /// What was newly remembered, in a thorough narration.
    pub changes: Vec<Remembered>,
    /// The well with the new figure and before full lines vanish, in a thorough narration.
    pub well: Option<WellView>,
}

/// What one update did to one register of a remembered fact, however often a `for each` repeated it.
#[derive(Clone, Copy, Debug)]
pub struct Remembered {
    /// Its place among the rule set's facts.
    pub fact: usize,
    pub register: Register,
    pub old: Value,
    pub new: Value,
}
