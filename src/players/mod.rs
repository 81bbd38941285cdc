//! Whoever takes a seat: an [`Agent`], who is shown only that seat's view.

mod agent;
mod random;
mod search;
mod seats;
mod trained;

pub use agent::{Agent, Decision, Foul, Offence};
pub use random::{RandomPlayer, random_deal, random_game};
pub use search::{SafeWells, Searcher, Study};
pub use seats::Seats;
pub use trained::{Lane, Network, Policy, Practice, TrainedPlayer};
