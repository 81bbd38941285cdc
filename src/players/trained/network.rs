//! A network with one hidden layer, which gives each move of a turn a chance.
//!
//! A move's features each add a row of weights to the hidden layer, on top of those of the turn.
//! Sums are taken in a fixed order, and `exp` and `ln` are libm's, so every machine gets the same bits.

use fastrand::Rng;

use super::features::{Feature, Observation};

const HIDDEN: usize = 32;
/// Most moves of a game that has been learnt would change the weights by less than this.
const NEGLIGIBLE: f32 = 1e-4;

pub type Row = [f32; HIDDEN];

/// The row that holds the weights from the hidden layer to a move's score. No feature has it.
pub const OUTPUT: Feature = 0;

#[derive(Clone)]
pub struct Network {
    pub rows: Vec<Row>,
}

/// What a network makes of one turn.
#[derive(Clone, Default)]
pub struct Evaluation {
    /// For each move.
    pub chances: Vec<f32>,
    pub log_chances: Vec<f32>,
    hidden: Vec<Row>,
}

/// The way in which each weight should change. Most rows have no part in a few games.
pub struct Gradient {
    rows: Vec<Row>,
    is_touched: Vec<bool>,
    touched: Vec<Feature>,
}

impl Network {
    pub fn random(features: usize, rng: &mut Rng) -> Self {
        let mut row = |range: f32| std::array::from_fn(|_| (rng.f32() - 0.5) * range);
        let mut rows = vec![row(0.6)];
        rows.resize_with(features, || row(0.1));
        Self { rows }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weights =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&weight| f32::from_le_bytes(weight)));
        Self { rows: weights.as_chunks().0.to_vec() }
    }

    /// The scores are multiplied by `sharpness` before they become chances.
    #[inline]
    pub fn evaluate(&self, turn: &Observation, sharpness: f32, out: &mut Evaluation) {
        let Evaluation { chances, log_chances, hidden } = out;
        hidden.clear();
        log_chances.clear();
        let shared = self.sum([0.0; HIDDEN], &turn.shared);
        for candidate in &turn.moves {
            let mut layer = self.sum(shared, turn.features_of(candidate));
            for unit in &mut layer {
                *unit = if *unit > 0.0 { *unit } else { 0.0 };
            }
            log_chances.push(sharpness * (dot(&layer, self.row(OUTPUT)) + candidate.prior));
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
    #[inline]
    pub fn add_gradient(
        &self,
        turn: &Observation,
        evaluation: &Evaluation,
        raises: impl Iterator<Item = f32>,
        gradient: &mut Gradient,
    ) {
        let (mut of_the_output, mut of_shared) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        let output = self.row(OUTPUT);
        for ((candidate, layer), raise) in turn.moves.iter().zip(&evaluation.hidden).zip(raises) {
            if raise.abs() < NEGLIGIBLE {
                continue;
            }
            let mut back = [0.0; HIDDEN];
            for unit in 0..HIDDEN {
                back[unit] = if layer[unit] > 0.0 { raise * output[unit] } else { 0.0 };
                of_the_output[unit] += raise * layer[unit];
            }
            add(&mut of_shared, &back);
            turn.features_of(candidate).iter().for_each(|&feature| gradient.add(feature, &back));
        }
        turn.shared.iter().for_each(|&feature| gradient.add(feature, &of_shared));
        gradient.add(OUTPUT, &of_the_output);
    }

    #[inline]
    fn row(&self, feature: Feature) -> &Row {
        &self.rows[feature as usize]
    }

    #[inline]
    fn sum(&self, mut sum: Row, features: &[Feature]) -> Row {
        for &feature in features {
            add(&mut sum, self.row(feature));
        }
        sum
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
        Self {
            rows: vec![[0.0; HIDDEN]; features],
            is_touched: vec![false; features],
            touched: Vec::new(),
        }
    }

    #[inline]
    pub fn add(&mut self, feature: Feature, row: &Row) {
        add(&mut self.rows[feature as usize], row);
        if !std::mem::replace(&mut self.is_touched[feature as usize], true) {
            self.touched.push(feature);
        }
    }

    /// Gives the rows that have been added to, and leaves them all zero.
    pub fn drain(&mut self) -> impl Iterator<Item = (Feature, Row)> {
        self.touched.drain(..).map(|feature| {
            self.is_touched[feature as usize] = false;
            (feature, std::mem::take(&mut self.rows[feature as usize]))
        })
    }
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    for unit in 0..HIDDEN {
        sum[unit] += row[unit];
    }
}

/// In eight sums side by side, which the compiler can make at once without changing their order.
#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for unit in 0..HIDDEN {
        sums[unit % 8] += a[unit] * b[unit];
    }
    sums.iter().sum()
}
