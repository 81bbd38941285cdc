//! Whoever takes a seat, and decides from what that seat can see.

use fastrand::Rng;

use super::View;
use crate::eval::{Seat, Value};
use crate::table::Move;

pub trait Agent {
    /// A game begins, which may be a whole match.
    fn begin(&mut self, _seat: Seat) {}

    /// The seed is the same for the whole deal.
    fn choose(&mut self, view: &View, seed: u64) -> Decision;

    /// With each player's score, or none in a game that has no score.
    fn end(&mut self, _scores: &[Value]) {}
}

pub enum Decision {
    /// One of the view's legal moves.
    Make(Move),
    /// The same, from a search that found no deal which fits all that it has seen.
    Guess(Move),
    /// A bot has misbehaved. Without a legal move from it, a random one is made.
    Foul(Box<Foul>, Option<Move>),
    /// A bot has hung or died earlier in the game, so a random move is made.
    Absent,
    /// A person leaves the game unfinished.
    Leave,
}

#[derive(Clone)]
pub struct Foul {
    pub offence: Offence,
    /// What the bot was sent, from which it can be asked again.
    pub request: String,
}

#[derive(Clone)]
pub enum Offence {
    Illegal(Move),
    /// What was wrong with the line, in words.
    Unreadable(String),
    Timeout,
    /// How the process ended, in words.
    Crash(String),
}

impl Offence {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Illegal(_) => "illegal",
            Self::Unreadable(_) => "unreadable",
            Self::Timeout => "timeout",
            Self::Crash(_) => "crash",
        }
    }
}

/// The random player, with luck of its own. So the deal and the figures are the same as with any other.
pub struct RandomAgent;

impl Agent for RandomAgent {
    fn choose(&mut self, view: &View, seed: u64) -> Decision {
        Decision::Make(any_move(view, seed))
    }
}

pub(super) fn any_move(view: &View, seed: u64) -> Move {
    let moves = view.moves_from_the_hand();
    moves[rng_of_a_turn(view, seed).u32(..moves.len() as u32) as usize]
}

/// It is not `Dice`: a search draws far more numbers than a deal does, and needs them cheap.
pub(super) fn rng_of_a_turn(view: &View, seed: u64) -> Rng {
    Rng::with_seed(seed ^ Rng::with_seed(view.moves_so_far() as u64).u64(..))
}
