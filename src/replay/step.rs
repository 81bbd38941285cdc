//! What happened at one step of a replay: the start, a move, or the end.

use super::{Violation, WellView};
use crate::blocks::Stack;
use crate::eval::{CardSet, Register, Value};
use crate::model::RuleSet;
use crate::table::{Move, Occasion, RoundEnd, Showcase, State, Turn};

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub occasion: Occasion,
    /// The move, except at the start and the end.
    pub made: Option<Move>,
    /// Who made it and where, in a game of tricks.
    pub turn: Option<Turn>,
    /// What could have been played, if that was asked for.
    pub legal: Option<Vec<Move>>,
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
    /// The column and the line of each block of the figure, if it came to rest.
    pub landed: Vec<(usize, usize)>,
}

/// How a game stands between two steps.
#[derive(Clone, Debug, Default)]
pub struct Position {
    /// Each player's cards, if they are known.
    pub hands: Option<Vec<CardSet>>,
    /// The set of players who have no part in this round, or between rounds in the next.
    pub sitting_out: u64,
    pub showcase: Showcase,
    pub stack: Stack,
    pub lines_cleared: u64,
    /// Nothing, if the game has none, or they cannot be worked out yet.
    pub scores: Option<Vec<Value>>,
}

impl Position {
    pub fn of(state: &State, rules: &RuleSet) -> Self {
        let hands = rules.vocabulary.seats().map(|player| state.hand(player));
        Self {
            hands: rules.tricks().and_then(|_| hands.collect()),
            sitting_out: state.machine()[Register::SITTING_OUT] as u64,
            showcase: state.showcase(rules),
            stack: state.stack().clone(),
            lines_cleared: state.lines_cleared(),
            scores: state.clone().scores(rules).ok().flatten(),
        }
    }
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
