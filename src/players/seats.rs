//! The players of one game, and what they have done wrong in it.

use super::random::any_move;
use super::{Agent, Decision, Foul};
use crate::diagnostic::Diagnostic;
use crate::eval::Seat;
use crate::host::{Follower, Host};
use crate::table::Move;

pub struct Seats {
    /// For each seat, or for the one player of a well.
    agents: Vec<Box<dyn Agent>>,
    pub fouls: Vec<FoulInGame>,
    /// The decisions that a search has made without a deal that fits its view.
    pub guesses: u64,
}

/// A seat's first foul of one kind. Only that is ever shown, and a bot may foul at every turn.
pub struct FoulInGame {
    pub seat: Seat,
    pub foul: Foul,
    /// How many of that kind the seat has committed.
    pub times: u64,
    /// The deals that had begun, and the moves of the last of them.
    pub deals: usize,
    pub moves: usize,
}

impl Seats {
    pub fn new(agents: Vec<Box<dyn Agent>>) -> Self {
        Self { agents, fouls: Vec::new(), guesses: 0 }
    }

    /// Plays a game that has just been dealt, to its end.
    #[inline]
    pub fn play(
        &mut self,
        host: &mut Host,
        follower: &mut impl Follower,
    ) -> Result<(), Diagnostic> {
        self.begin();
        while host.next_turn(follower)?.is_some() {
            let made = self.choose(host);
            host.play(made, follower);
        }
        self.end(host);
        Ok(())
    }

    pub fn begin(&mut self) {
        self.fouls.clear();
        self.guesses = 0;
        for (seat, agent) in self.agents.iter_mut().enumerate() {
            agent.begin(Seat::new(seat));
        }
    }

    /// A legal move for the turn that is open.
    #[inline]
    pub fn choose(&mut self, host: &Host) -> Move {
        let view = host.view();
        match self.agents[view.seat().index()].choose(&view) {
            Decision::Make(made) => made,
            Decision::Guess(made) => {
                self.guesses += 1;
                made
            }
            Decision::Foul(foul, made) => {
                self.note(*foul, host);
                made.unwrap_or_else(|| any_move(&view))
            }
            Decision::Absent => any_move(&view),
        }
    }

    /// Tells the players the scores, if the game has come to any.
    pub fn end(&mut self, host: &Host) {
        if host.is_over() && host.fault().is_none() {
            self.agents.iter_mut().for_each(|agent| agent.end(&host.standing().totals));
        }
    }

    fn note(&mut self, foul: Foul, host: &Host) {
        let (seat, kind) = (host.state().mover(), foul.offence.name());
        match self.fouls.iter_mut().find(|own| own.seat == seat && own.foul.offence.name() == kind)
        {
            Some(first) => first.times += 1,
            None => {
                let (deals, moves) = (host.deals().count(), host.state().steps());
                self.fouls.push(FoulInGame { seat, foul, times: 1, deals, moves });
            }
        }
    }
}
