//! The difference between two quantities, taken game by game.
//!
//! What the two games of a pair have in common, such as the deal, cancels out of it.

use super::estimate::Moments;
use super::played::PlayedGame;
use super::quantity::{Quantity, Topic, WHOLE_WIN};

/// More than a few operations on an `f64` can lose, as a share of their operands.
const ROUNDING_ERROR: f64 = 1e-14;

#[derive(Clone)]
pub enum Shift {
    OfMeans(Moments),
    OfRates(Box<PairedRates>),
}

impl Shift {
    pub fn new(quantity: Quantity) -> Self {
        if quantity.is_a_rate() {
            Self::OfRates(Box::default())
        } else {
            Self::OfMeans(Moments::default())
        }
    }

    pub fn add(&mut self, quantities: [Quantity; 2], games: [&PlayedGame; 2]) {
        let [Some(first), Some(second)] = [0, 1].map(|side| quantities[side].in_game(games[side]))
        else {
            return;
        };
        let unit = if quantities[0].topic == Topic::Wins { WHOLE_WIN as f64 } else { 1.0 };
        match self {
            Self::OfMeans(moments) => {
                moments.add((second - first) as f64 / unit);
            }
            Self::OfRates(rates) => {
                let [first, second] = [0, 1].map(|side| quantities[side].rate_in(games[side]));
                rates.add([first[0], first[1], second[0], second[1]]);
            }
        }
    }

    pub fn merge(&mut self, later: &Self) {
        match (self, later) {
            (Self::OfMeans(own), Self::OfMeans(later)) => own.merge(*later),
            (Self::OfRates(own), Self::OfRates(later)) => own.merge(later),
            _ => unreachable!("the parts of one experiment have the same quantities"),
        }
    }

    /// Of the second quantity less the first.
    pub fn moments(&self) -> Moments {
        match self {
            Self::OfMeans(moments) => *moments,
            Self::OfRates(rates) => rates.moments(),
        }
    }
}

/// Two rates, such as points a deal. A pair of games gives four counts: the points and the deals of
/// each side. The deals of one game are alike, so a pair of games is one draw.
#[derive(Clone, Default)]
pub struct PairedRates {
    sums: [f64; 4],
    /// The sum of the products of each two counts.
    products: [[f64; 4]; 4],
    /// Of the difference within each pair.
    within_pairs: Moments,
}

impl PairedRates {
    /// A rate on its own is its difference from that of nothing.
    pub fn add_alone(&mut self, [some, all]: [f64; 2]) {
        self.add([0.0, 0.0, some, all]);
    }

    fn add(&mut self, counts: [f64; 4]) {
        let products = counts.map(|row| counts.map(|column| row * column));
        let mut within_pairs = Moments::default();
        within_pairs.add(counts[2] / counts[3].max(1.0) - counts[0] / counts[1].max(1.0));
        self.merge(&Self { sums: counts, products, within_pairs });
    }

    pub fn merge(&mut self, other: &Self) {
        self.within_pairs.merge(other.within_pairs);
        for (own, other) in self.sums.iter_mut().zip(other.sums) {
            *own += other;
        }
        let products = self.products.as_flattened_mut();
        for (own, other) in products.iter_mut().zip(other.products.as_flattened()) {
            *own += other;
        }
    }

    /// A game pulls its side's share by `(some - share × all) / mean of all`. A pair pulls the
    /// difference by the second of these less the first, which is a weighted sum of its counts.
    pub fn moments(&self) -> Moments {
        let [first_some, first_all, second_some, second_all] = self.sums;
        let Moments { count: games, extremes, .. } = self.within_pairs;
        let first_share = first_some / first_all.max(1.0);
        let second_share = second_some / second_all.max(1.0);
        let first_scale = games / first_all.max(1.0);
        let second_scale = games / second_all.max(1.0);
        let weights =
            [-first_scale, first_share * first_scale, second_scale, -second_share * second_scale];

        let mut scatter = 0.0;
        let mut size = 0.0;
        for (row, row_weight) in self.products.iter().zip(weights) {
            for (product, column_weight) in row.iter().zip(weights) {
                let term = row_weight * column_weight * product;
                scatter += term;
                size += term.abs();
            }
        }
        Moments {
            count: games,
            mean: second_share - first_share,
            // The terms nearly cancel, and what is next to nothing beside them is nothing.
            scatter: if scatter > ROUNDING_ERROR * size { scatter } else { 0.0 },
            extremes,
        }
    }
}
