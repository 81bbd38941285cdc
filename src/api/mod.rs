//! The public handles on the engine.

mod game;
mod log;
mod moves;
mod player;
mod question;
mod rules;
mod search;
mod simulation;
mod trained;

pub use game::{Breach, Game, Round};
pub use log::Log;
pub use moves::{Call, Card, Figure, Move};
pub use player::Player;
pub use question::{Answer, FoundGame, Question};
pub use search::Search;
pub use simulation::{PlayerSummary, Simulation, SimulationSummary};
pub use trained::Trained;
