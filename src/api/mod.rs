//! The public handles on the engine.

mod game;
mod log;
mod moves;
mod player;
mod rules;

pub use game::{Breach, Game};
pub use log::Log;
pub use moves::{Call, Card, Figure, Move};
pub use player::Player;
