//! The language and the tables once more, as a circuit that a SAT solver can be asked about.
//!
//! This is a second statement of what they mean, so it is never trusted alone: each game that it
//! gives is replayed, and `tests/suite/proofs.rs` holds its proofs to trying all games.

mod allowance;
mod anywhere;
mod bits;
mod blocks;
mod expression;
mod fold;
mod game;
mod gates;
mod givens;
mod opening;
mod sets;
mod solver;
mod stage;
mod tricks;
mod unknown;
mod well;
mod wire;
mod word;

pub use allowance::Allowance;
pub use anywhere::Domains;
pub use game::{Forbidden, Game, Hit, Part};
pub use gates::Circuit;
pub use opening::UnknownOpening;
pub use solver::Model;
pub use unknown::UnknownMove;
pub use wire::{FALSE, TRUE, Wire};
pub use word::Word;
