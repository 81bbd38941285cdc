//! Whoever takes a seat, and decides from what that seat can see.

use crate::diagnostic::Diagnostic;
use crate::eval::{Seat, Value};
use crate::host::View;
use crate::table::Move;

pub trait Agent {
    /// A game begins, which may be a whole match. The width is that of its well, if it has one.
    fn begin(&mut self, _seat: Seat, _width: usize) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn choose(&mut self, view: &View) -> Decision;

    /// The figures are made only for a player who asks for them.
    fn end(&mut self, _figures: &dyn Fn() -> FinalFigures) {}
}

/// For each seat: its score if the game has any, and what it is ranked by.
pub struct FinalFigures {
    pub scores: Vec<Value>,
    pub results: Vec<Value>,
}

pub enum Decision {
    /// One of the view's legal moves.
    Make(Move),
    /// The same, from a search that found no deal which fits all that it has seen.
    Guess(Move),
    /// A bot has misbehaved. Without a legal move from it, a random one is made.
    Foul(Box<Foul>, Option<Move>),
    /// A bot has been ended earlier in the game, so a random move is made.
    Absent,
}

/// Only a bot's first of each kind in a game has more than its offence.
#[derive(Clone)]
pub struct Foul {
    pub offence: Offence,
    /// What the bot was sent, from which it can be asked again: the least, and all that is kept.
    pub request: String,
    pub all_requests: String,
    /// Whether it was at the first turn since another game's `end`, which the request then begins with.
    pub follows_an_end: bool,
    /// The first lines that it printed at that turn, and the last ones of its standard error.
    pub answer: String,
    pub errors: String,
}

impl Foul {
    pub fn of(offence: Offence) -> Self {
        let (request, all_requests, answer, errors) = Default::default();
        Self { offence, request, all_requests, follows_an_end: false, answer, errors }
    }
}

#[derive(Clone)]
pub enum Offence {
    Illegal(Move),
    /// A move that has no place in the turn, such as a card where a call is due.
    Misplaced(Move),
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
            Self::Misplaced(_) => "misplaced",
            Self::Unreadable(_) => "unreadable",
            Self::Timeout => "timeout",
            Self::Crash(_) => "crash",
        }
    }
}
