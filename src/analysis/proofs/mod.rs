//! The shortest game that meets a goal, or a proof that there is none.
//!
//! A game is *found* only when `goal_check.rs` has replayed it at the real table, whichever method
//! proposed it. There are four ways to *none*:
//!
//! | In | It shows that | For |
//! |---|---|---|
//! | `induction.rs` | No start meets the goal, and no move from any state does | Every length |
//! | `by_length.rs` | No game of tricks of 0 moves meets it, none of 1, none of 2… | Up to a bound, or every length once no game is that long |
//! | `well/` | No state that a well can reach meets it | Up to a bound, or every length once no new state turns up |
//! | `stuck.rs` | Whoever holds a card can move, and nobody runs out early | Every length |
//!
//! A method that fails or runs out of work proves nothing, and the next one is tried. Those four are
//! about one deal, and `matches.rs` goes on from there. `coverage.rs` says which of them sees to each
//! part of a rule set.

mod answer;
mod by_length;
mod coverage;
mod dealt;
mod differences;
mod goal_check;
mod induction;
mod matches;
mod methods;
mod pairs;
mod player_counts;
mod question;
mod random_games;
mod state;
mod stuck;
mod unknown_game;
mod untested;
mod well;
mod witness;

pub use answer::{Answer, Conclusion, Shortfall};
pub use dealt::could_be_dealt;
pub use goal_check::GoalCheck;
pub use methods::{answer, is_ruled_out_at_once};
pub use player_counts::{Answered, answer_for_every_count, other_counts};
pub use question::{Goal, Question};
pub use state::SearchLimits;
pub use untested::{Reach, reaches};
pub use well::unusual_rotations;
pub use witness::Witness;
