//! The player who has learnt a rule set by playing it against itself.
//!
//! `features/` turns a seat's view into features, `network.rs` scores each legal move from those, and
//! `practice.rs` tunes the network.

mod features;
mod network;
mod practice;

use std::sync::Arc;

use fastrand::Rng;

use super::random::seed_of_the_turn;
use super::{Agent, Decision};
use crate::host::View;
use crate::model::RuleSet;
use crate::table::Move;
use features::{Features, Observation, Workings};
use network::Evaluation;
pub use network::Network;
pub use practice::{Lane, Practice};

/// After practice, each move's chance is raised to this power. So it mostly makes the best move,
/// and still varies where several are about as good.
const SHARPNESS: f32 = 4.0;

/// What has been learnt of one rule set.
pub struct Policy {
    features: Features,
    /// One for each run of practice. They take the games in turn.
    networks: Vec<Network>,
}

impl Policy {
    pub fn new(rules: &RuleSet, networks: Vec<Network>) -> Self {
        Self { features: Features::of(rules), networks }
    }

    pub fn runs(&self) -> usize {
        self.networks.len()
    }

    /// The run whose network plays the game that has a number.
    pub fn run_of(&self, game: u64) -> usize {
        (game % self.runs() as u64) as usize
    }
}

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
        if let [only] = *view.legal {
            return only;
        }
        self.policy.features.observe(view, &mut self.workings, &mut self.observation);
        let network = &self.policy.networks[self.policy.run_of(view.game_number())];
        network.evaluate(&self.observation, SHARPNESS, &mut self.evaluation);
        let luck = Rng::with_seed(seed_of_the_turn(view)).f32();
        self.observation.moves[self.evaluation.draw(luck)].made
    }
}

impl Agent for TrainedPlayer {
    fn choose(&mut self, view: &View) -> Decision {
        Decision::Make(self.best_move(view))
    }
}
