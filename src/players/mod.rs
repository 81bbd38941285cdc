//! Whoever takes a seat: an [`Agent`], who is shown only that seat's view.
//!
//! The `promised_` files make a contest's inputs, which must keep every promise and reach a given length.

mod agent;
mod promised_figures;
mod promised_rounds;
mod random;
mod search;
mod seats;
mod trained;

pub use agent::{Agent, Decision, Foul, Offence};
pub use promised_figures::{Pattern, PromisedFigures};
pub use promised_rounds::PromisedRounds;
pub use random::{RandomPlayer, random_deal, random_game};
pub use search::{SafeWells, Searcher, Study};
pub use seats::Seats;
pub use trained::{Lane, Network, Policy, Practice, TrainedPlayer};
