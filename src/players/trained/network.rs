//! A network with one hidden layer, which gives each move of a turn a chance.
//!
//! A move's features each add a row of weights to the hidden layer, on top of those of the turn.
//! Sums are taken in a fixed order, and `exp` and `ln` are libm's, so every machine gets the same bits.

use fastrand::Rng;

use super::features::{Feature, Observation};
use super::units::Units;

/// Most moves of a game that has been learnt would change the weights by less than this.
const NEGLIGIBLE: f32 = 1e-4;
/// Many features of a turn say nothing about which move is best. Short steps keep their noise low.
const PACE_OF_A_TURN: f32 = 0.5;

/// The row that holds the weights from the hidden layer to a move's score. No feature has it.
pub const OUTPUT: Feature = 0;

#[derive(Clone)]
pub struct Network {
    pub rows: Vec<Units>,
}

/// What a network makes of one turn.
#[derive(Clone, Default)]
pub struct Evaluation {
    /// For each move.
    pub chances: Vec<f32>,
    pub log_chances: Vec<f32>,
    hidden: Vec<Units>,
}

/// The way in which each weight should change. Most rows have no part in a few games.
pub struct Gradient {
    rows: Vec<Units>,
    /// For each row, the share of the usual step that it is to take. It is 0 until the row is added to.
    paces: Vec<f32>,
}

impl Network {
    pub fn random(features: usize, rng: &mut Rng) -> Self {
        let mut row = |range: f32| Units(std::array::from_fn(|_| (rng.f32() - 0.5) * range));
        let mut rows = vec![row(0.6)];
        rows.resize_with(features, || row(0.1));
        Self { rows }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.iter().flat_map(|row| row.0).flat_map(f32::to_le_bytes).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weights =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&weight| f32::from_le_bytes(weight)));
        Self { rows: weights.as_chunks().0.iter().copied().map(Units).collect() }
    }

    /// The scores are multiplied by `sharpness` before they become chances.
    pub fn evaluate(&self, turn: &Observation, sharpness: f32, out: &mut Evaluation) {
        let Evaluation { chances, log_chances, hidden } = out;
        hidden.clear();
        log_chances.clear();
        let shared = self.sum(Units::ZERO, &turn.shared);
        for candidate in &turn.moves {
            let layer = self.sum(shared, turn.features_of(candidate));
            let layer = layer.map(|unit| if unit > 0.0 { unit } else { 0.0 });
            log_chances.push(sharpness * (layer.dot(self.row(OUTPUT)) + candidate.prior));
            hidden.push(layer);
        }

        let best = log_chances.iter().copied().fold(f32::MIN, f32::max);
        chances.clear();
        chances.extend(log_chances.iter().map(|score| libm::expf(score - best)));
        let total: f32 = chances.iter().sum();
        let log_total = best + libm::logf(total);
        chances.iter_mut().for_each(|chance| *chance /= total);
        log_chances.iter_mut().for_each(|score| *score -= log_total);
    }

    /// Adds what would raise each move's score by its share of `raises`.
    #[inline(never)]
    pub fn add_gradient(
        &self,
        turn: &Observation,
        evaluation: &Evaluation,
        raises: impl Iterator<Item = f32>,
        gradient: &mut Gradient,
    ) {
        let (mut of_the_output, mut of_shared) = (Units::ZERO, Units::ZERO);
        let (output, mut has_any) = (self.row(OUTPUT), false);
        for ((candidate, layer), raise) in turn.moves.iter().zip(&evaluation.hidden).zip(raises) {
            if raise.abs() < NEGLIGIBLE {
                continue;
            }
            let back =
                (*output * raise).zip(layer, |slope, unit| if unit > 0.0 { slope } else { 0.0 });
            of_the_output += &(*layer * raise);
            of_shared += &back;
            gradient.add(turn.features_of(candidate), back, 1.0);
            has_any = true;
        }
        if has_any {
            gradient.add(&turn.shared, of_shared, PACE_OF_A_TURN);
            gradient.add(&[OUTPUT], of_the_output, 1.0);
        }
    }

    #[inline]
    fn row(&self, feature: Feature) -> &Units {
        &self.rows[feature as usize]
    }

    #[inline(always)]
    fn sum(&self, start: Units, features: &[Feature]) -> Units {
        features.iter().fold(start, |sum, &feature| sum + self.row(feature))
    }
}

impl Evaluation {
    /// The move that a number from 0 to 1 falls on.
    pub fn draw(&self, mut luck: f32) -> usize {
        let drawn = self.chances.iter().position(|chance| {
            luck -= chance;
            luck < 0.0
        });
        drawn.unwrap_or(self.chances.len() - 1)
    }
}

impl Gradient {
    pub fn new(features: usize) -> Self {
        Self { rows: vec![Units::ZERO; features], paces: vec![0.0; features] }
    }

    #[inline(always)]
    pub fn add(&mut self, features: &[Feature], row: Units, pace: f32) {
        let (rows, paces) = (&mut self.rows[..], &mut self.paces[..]);
        for &feature in features {
            rows[feature as usize] += &row;
            paces[feature as usize] = pace;
        }
    }

    /// Gives the rows that have been added to, with their paces, and leaves them all zero.
    pub fn drain(&mut self) -> impl Iterator<Item = (Feature, Units, f32)> {
        let all = (0..).zip(self.rows.iter_mut().zip(&mut self.paces));
        all.filter_map(|(feature, (row, pace))| {
            (*pace > 0.0)
                .then(|| (feature, std::mem::replace(row, Units::ZERO), std::mem::take(pace)))
        })
    }
}
