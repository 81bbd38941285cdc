//! Dealing games, and playing them.
//!
//! `host.rs` runs a game, and asks a [`Strategy`](host::Strategy) for each move. The `promised_` files make a
//! contest's inputs, which must keep every promise and reach a given length.

mod dealer;
mod dice;
mod givens;
mod host;
mod promised_figures;
mod promised_rounds;
mod random;
mod random_games;
mod start;

pub use dice::Dice;
pub use host::{Ending, Follower};
pub use promised_figures::{Pattern, PromisedFigures};
pub use promised_rounds::PromisedRounds;
pub use random_games::{RandomGames, Recipe};
pub use start::Start;
