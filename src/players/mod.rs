//! Whoever takes a seat: an [`Agent`], who is shown only that seat's view.

mod agent;
mod encoding;
mod random;
mod search;
mod seats;
mod trained;
mod well;
mod worth;

pub use agent::{Agent, Decision, FinalFigures, Foul, Offence};
pub use encoding::{Encoding, EncodingScratch};
pub use random::{RandomPlayer, any_move, random_deal, random_game};
pub use search::{OpenRules, Searcher};
pub use seats::{Lapse, Seats};
pub use trained::{Amount, Lane, Learnt, Policy, Practice, TrainedPlayer};
pub use well::{SafeWells, WellPlayer};
