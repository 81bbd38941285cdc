//! A rule set as a contest problem: its valid inputs, and the right outputs for them.
//!
//! At a table of tricks, the input is a game and the output lists its violations. At a well, the
//! input is the figures and the output plays them.

mod checker;
mod drops;
mod exact;
mod families;
mod flaw;
mod input;
mod input_maker;
mod listed;
mod listing;
mod problem;
mod promised_figures;
mod promised_rounds;
mod test_set;

pub use checker::CheckerVerdict;
pub use drops::{Drops, Loss};
pub use families::{Families, Sketch};
pub use flaw::Flaw;
pub use input::Input;
pub use input_maker::InputMaker;
pub use listed::Listed;
pub use problem::{Invalid, Problem, Test};
pub use promised_rounds::PromisedRounds;
pub use test_set::{TestSet, Wishes};
