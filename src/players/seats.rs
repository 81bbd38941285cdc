//! The players of one game.

use super::{Agent, Decision, FinalFigures, Foul, any_move};
use crate::diagnostic::Diagnostic;
use crate::eval::Seat;
use crate::host::{Follower, Host};
use crate::table::Move;

pub struct Seats {
    /// For each seat, or for the one player of a well.
    agents: Vec<Box<dyn Agent>>,
    /// The decisions that a search has made without a deal that fits its view.
    pub guesses: u64,
}

/// A turn at which a bot did not simply name a legal move.
pub struct Lapse {
    /// Nothing, if it was ended at an earlier turn.
    pub foul: Option<Box<Foul>>,
    /// Whether it named the move all the same. If not, that is a random one.
    pub is_own_move: bool,
}

impl Seats {
    pub fn new(agents: Vec<Box<dyn Agent>>) -> Self {
        Self { agents, guesses: 0 }
    }

    /// Plays a game that has just been dealt, to its end.
    #[inline]
    pub fn play(
        &mut self,
        host: &mut Host,
        follower: &mut impl Follower,
    ) -> Result<(), Diagnostic> {
        self.begin(host)?;
        while host.next_turn(follower)?.is_some() {
            let made = self.choose(host);
            host.play(made, follower);
        }
        self.end(host);
        Ok(())
    }

    pub fn begin(&mut self, host: &Host) -> Result<(), Diagnostic> {
        self.guesses = 0;
        let (width, mut agents) =
            (host.state().stack().width(), self.agents.iter_mut().enumerate());
        agents.try_for_each(|(seat, agent)| agent.begin(Seat::new(seat), width))
    }

    /// A legal move for the turn that is open.
    #[inline]
    pub fn choose(&mut self, host: &Host) -> Move {
        self.ask(host).0
    }

    /// The same, and what went wrong on the way to it.
    #[inline]
    pub fn ask(&mut self, host: &Host) -> (Move, Option<Lapse>) {
        let view = host.view();
        let (foul, own) = match self.agents[view.seat().index()].choose(&view) {
            Decision::Make(made) => return (made, None),
            Decision::Guess(made) => {
                self.guesses += 1;
                return (made, None);
            }
            Decision::Foul(foul, own) => (Some(foul), own),
            Decision::Absent => (None, None),
        };
        (own.unwrap_or_else(|| any_move(&view)), Some(Lapse { foul, is_own_move: own.is_some() }))
    }

    /// Tells the players the results, if the game has come to any.
    pub fn end(&mut self, host: &Host) {
        if host.is_over() && host.fault().is_none() {
            let figures =
                || FinalFigures { scores: host.standing().totals.clone(), results: host.results() };
            self.agents.iter_mut().for_each(|agent| agent.end(&figures));
        }
    }
}
