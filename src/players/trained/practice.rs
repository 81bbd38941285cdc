//! Self-play, by policy gradient. A step plays a deal in each lane, and then changes the network.

use std::sync::Arc;

use fastrand::Rng;

use super::features::Features;
use super::lane::{GAMES_OF_A_DEAL, Lane, Period};
use super::network::{Gradient, Network};
use super::policy::Learnt;
use super::units::{UNITS, Units};
use crate::diagnostic::Diagnostic;
use crate::host::{Dealer, Recipe};
use crate::model::RuleSet;

/// The network changes after so many deals.
pub(super) const LANES: usize = 8;
/// How far a weight moves in a step at first. One whose gradient is well below `DAMPING` moves less.
const RATE: f32 = 0.02;
const DAMPING: f32 = 0.05;
/// How hard each weight is pulled towards 0, so that chance does not pile up in it.
const DECAY: f32 = 0.015;
/// Curiosity is what entropy is worth, in standard deviations of a game's worth. These pairs are for the
/// first step and the last.
const CURIOSITY_IN_PLAY: [f32; 2] = [0.12, 0.012];
const VARIETY_OF_CALLS: [f32; 2] = [0.6, 0.15];
/// In auctions, it is whatever gives that variety, within these bounds.
const LEAST_CURIOSITY: f32 = 0.02;
const MOST_CURIOSITY: f32 = 2.0;
/// No seed of a user's is likely to give the deals that it has practised.
const SEED: u64 = 0x7072_6163_7469_6365;

pub struct Practice {
    pub(super) features: Features,
    pub(super) network: Network,
    halfway: Network,
    pub(super) dealer: Dealer,
    lanes: Vec<Lane>,
    gradient: Gradient,
    /// For each weight: running means of its gradient, and of the square of that, as in Adam.
    momentum: Vec<[Units; 2]>,
    /// For each [`Period`], a running mean of how far a game's worth lies from the usual one, squared.
    pub(super) variance: [f32; 2],
    curiosity_in_auctions: f32,
    pub(super) step: u64,
    steps: u64,
    games: u64,
}

impl Practice {
    /// Practices with different numbers have different luck.
    pub fn new(rules: &Arc<RuleSet>, recipe: Recipe, games: u64, number: u64) -> Self {
        let (features, seed) = (Features::of(rules), SEED + number);
        let count = features.count();
        let network = Network::random(count, &mut Rng::with_seed(seed));
        Self {
            features,
            halfway: network.clone(),
            network,
            dealer: Dealer::new(rules, Recipe { seed, slips: 0.0, ..recipe }),
            lanes: (0..LANES as u64).map(|place| Lane::new(place, count)).collect(),
            gradient: Gradient::new(count),
            momentum: vec![[Units::ZERO; 2]; count],
            variance: [0.0; 2],
            curiosity_in_auctions: 0.5,
            step: 0,
            steps: games.div_ceil((LANES * GAMES_OF_A_DEAL) as u64),
            games,
        }
    }

    pub fn is_done(&self) -> bool {
        self.step >= self.steps
    }

    pub fn games_played(&self) -> u64 {
        (self.step * (LANES * GAMES_OF_A_DEAL) as u64).min(self.games)
    }

    /// Plays some games, and learns from them. `each` must do some work on every lane, on any threads.
    pub fn step(
        &mut self,
        each: impl FnOnce(&mut [Lane], &(dyn Fn(&mut Lane) + Sync)),
    ) -> Result<(), Diagnostic> {
        let mut lanes = std::mem::take(&mut self.lanes);
        each(&mut lanes, &|lane| lane.variance = lane.practise(self));
        let weight = (1.0 / (self.step + 1) as f32).max(0.05);
        self.variance = self.variance.map(|earlier| (1.0 - weight) * earlier);
        for lane in &mut lanes {
            for (mean, own) in self.variance.iter_mut().zip(lane.variance.clone()?) {
                *mean += weight * own / LANES as f32;
            }
            lane.gradient
                .drain()
                .for_each(|(feature, row, pace)| self.gradient.add(&[feature], row, pace));
        }
        let varieties = Vec::from_iter(lanes.iter().flat_map(Lane::variety_of_calls));
        if !varieties.is_empty() {
            self.keep_the_auctions_varied(varieties.iter().sum::<f32>() / varieties.len() as f32);
        }
        self.lanes = lanes;
        self.learn();
        self.step += 1;
        if self.step == self.steps / 2 {
            self.halfway.clone_from(&self.network);
        }
        Ok(())
    }

    /// So far.
    pub fn learnt(&self) -> Learnt {
        Learnt { network: self.network.clone(), halfway: self.halfway.clone() }
    }

    /// From 0 to 1.
    fn progress(&self) -> f32 {
        self.step as f32 / self.steps as f32
    }

    fn learn(&mut self) {
        let warm_up = (1.0 - libm::powf(0.99, self.step as f32 + 1.0)).sqrt();
        let rate = RATE * (1.0 - 0.95 * self.progress()) * warm_up;
        for (feature, Units(slope), pace) in self.gradient.drain() {
            let Units(weights) = &mut self.network.rows[feature as usize];
            let [Units(mean), Units(square)] = &mut self.momentum[feature as usize];
            for unit in 0..UNITS {
                // The small terms keep the means from becoming subnormal, which is slow.
                mean[unit] = 0.8 * mean[unit] + 0.2 * slope[unit] + 1e-20;
                square[unit] = 0.99 * square[unit] + 0.01 * slope[unit] * slope[unit] + 1e-20;
                let pull = mean[unit] / (square[unit].sqrt() + DAMPING) - DECAY * weights[unit];
                weights[unit] += rate * pace * pull;
            }
        }
    }

    /// How much it is worth to keep the choices of a period varied.
    pub(super) fn curiosity(&self, period: Period) -> f32 {
        match period {
            Period::Auction => self.curiosity_in_auctions,
            Period::Play => self.fading(CURIOSITY_IN_PLAY),
        }
    }

    /// While its later choices are still random, every bid loses. If it stopped bidding then, it would
    /// never learn them. So it takes as much curiosity as keeps its calls varied, for a long time.
    fn keep_the_auctions_varied(&mut self, variety: f32) {
        let shortfall = self.fading(VARIETY_OF_CALLS) - variety;
        let curiosity = self.curiosity_in_auctions * libm::expf(0.1 * shortfall);
        self.curiosity_in_auctions = curiosity.clamp(LEAST_CURIOSITY, MOST_CURIOSITY);
    }

    /// From a first value to a last one, by equal factors.
    pub(super) fn fading(&self, [first, last]: [f32; 2]) -> f32 {
        first * libm::powf(last / first, self.progress())
    }
}
