//! The player who has learnt a rule set by playing it against itself.
//!
//! `features/` turns a seat's view into features, `network.rs` scores each legal move from those, and
//! `practice.rs` tunes the network.

mod amount;
mod columns;
mod features;
mod lane;
mod network;
mod policy;
mod practice;
mod units;

use std::sync::Arc;

use fastrand::Rng;

use super::random::seed_of_the_turn;
use super::{Agent, Decision};
use crate::host::View;
use crate::table::Move;
pub use amount::Amount;
pub(super) use columns::{CardColumns, CardWorkings};
use features::{Observation, Workings};
pub use lane::Lane;
use network::Evaluation;
pub use policy::{Learnt, Policy};
pub use practice::Practice;

/// After practice, each move's chance is raised to this power. So it mostly makes the best move,
/// and still varies where several are about as good.
const SHARPNESS: f32 = 10.0;

#[derive(Clone)]
pub struct TrainedPlayer {
    policy: Arc<Policy>,
    workings: Workings,
    observation: Observation,
    evaluation: Evaluation,
}

impl TrainedPlayer {
    pub fn new(policy: Arc<Policy>) -> Self {
        let (workings, observation, evaluation) = Default::default();
        Self { policy, workings, observation, evaluation }
    }

    pub fn best_move(&mut self, view: &View) -> Move {
        self.draw(view, SHARPNESS, Rng::with_seed(seed_of_the_turn(view)).f32())
    }

    /// The move that a number from 0 to 1 falls on, with each chance raised to a power.
    #[inline]
    pub(super) fn draw(&mut self, view: &View, sharpness: f32, luck: f32) -> Move {
        if let [only] = *view.legal {
            return only;
        }
        self.evaluate(view, sharpness);
        self.observation.moves[self.evaluation.draw(luck)].made
    }

    /// Each move that it might make, with the chance that it had in practice.
    pub(super) fn chances(&mut self, view: &View) -> impl ExactSizeIterator<Item = (Move, f32)> {
        self.evaluate(view, 1.0);
        let moves = self.observation.moves.iter().map(|own| own.made);
        moves.zip(self.evaluation.chances.iter().copied())
    }

    fn evaluate(&mut self, view: &View, sharpness: f32) {
        self.policy.features.observe(view, &mut self.workings, &mut self.observation);
        let network = self.policy.network_of(view.game_number());
        network.evaluate(&self.observation, sharpness, &mut self.evaluation);
    }
}

impl Agent for TrainedPlayer {
    fn choose(&mut self, view: &View) -> Decision {
        Decision::Make(self.best_move(view))
    }
}
