//! Whoever takes a seat, and decides from what that seat can see.

use crate::eval::{Seat, Value};
use crate::host::View;
use crate::table::Move;

pub trait Agent {
    /// A game begins, which may be a whole match.
    fn begin(&mut self, _seat: Seat) {}

    fn choose(&mut self, view: &View) -> Decision;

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
