//! Dealing games, and playing them.
//!
//! `host.rs` runs a game, and asks `seats.rs` for each move. A seat has the random player, or an
//! [`Agent`], who is shown only that seat's [`View`]. The `promised_` files make a contest's inputs, which must keep every promise and reach a given length.

mod agent;
mod dealer;
mod dice;
mod givens;
mod host;
mod legal_end;
mod promised_figures;
mod promised_rounds;
mod random;
mod random_games;
mod scorer;
mod search;
mod seats;
mod sightline;
mod start;
mod view;

pub use agent::{Agent, Decision, Foul, Offence, RandomAgent};
pub use dice::Dice;
pub use host::{Ending, Follower};
pub use legal_end::LastLegalEnd;
pub use promised_figures::{Pattern, PromisedFigures};
pub use promised_rounds::PromisedRounds;
pub use random_games::{GameEnd, RandomGames, Recipe};
pub use scorer::Scorer;
pub use search::{SafeWells, Searcher, Study};
pub use seats::Agents;
pub use sightline::Sightline;
pub use start::Start;
pub use view::{SeatView, Seen, SeenMove, TableView, View};
