//! What has been learnt of one rule set.

use std::sync::Arc;

use super::features::Features;
use super::network::Network;
use super::practice::Practice;
use crate::diagnostic::Diagnostic;
use crate::host::Recipe;
use crate::model::RuleSet;

pub struct Policy {
    pub(super) features: Arc<Features>,
    /// One for each run of practice. They take the games in turn.
    runs: Vec<Learnt>,
    /// Those of each run.
    pub games: u64,
}

/// What one run of practice leaves.
#[derive(Clone)]
pub struct Learnt {
    pub(super) network: Network,
    /// What it knew after half of its games, which tells whether more of them would change a result.
    pub(super) halfway: Network,
}

impl Policy {
    pub fn new(rules: &RuleSet, games: u64, runs: Vec<Learnt>) -> Self {
        Self { features: Features::of(rules).into(), runs, games }
    }

    /// Practises on this thread. `progress` hears of the games so far, in all runs.
    pub fn practise(
        rules: &Arc<RuleSet>,
        recipe: Recipe,
        games: u64,
        runs: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<Self, Diagnostic> {
        let mut learnt = Vec::new();
        for run in 0..runs {
            let mut practice = Practice::new(rules, recipe, games, run);
            while !practice.is_done() {
                practice.step(|lanes, work| lanes.iter_mut().for_each(work))?;
                progress(run * games + practice.games_played());
            }
            learnt.push(practice.learnt());
        }
        Ok(Self::new(rules, games, learnt))
    }

    /// The players that it had after half of its practice.
    pub fn halfway(&self) -> Self {
        let stopped = |run: &Learnt| Learnt { network: run.halfway.clone(), ..run.clone() };
        let runs = self.runs.iter().map(stopped).collect();
        Self { features: self.features.clone(), runs, games: self.games / 2 }
    }

    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    /// The run whose network plays the game that has a number.
    pub fn run_of(&self, game: u64) -> usize {
        (game % self.runs() as u64) as usize
    }

    pub(super) fn network_of(&self, game: u64) -> &Network {
        &self.runs[self.run_of(game)].network
    }
}

impl Learnt {
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.network.to_bytes(), self.halfway.to_bytes()].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (network, halfway) = bytes.split_at(bytes.len() / 2);
        Self { network: Network::from_bytes(network), halfway: Network::from_bytes(halfway) }
    }
}
