//! Means with their margins, and distributions, in memory that does not grow with the games.

use std::collections::BTreeMap;

use serde::Serialize;

/// Standard errors in half a 95% interval.
const CONFIDENCE: f64 = 1.96;
/// With more distinct values than this, neighbours are counted together.
const BUCKETS: usize = 1024;
/// More than a few operations on an `f64` can lose, as a share of their operands.
const ROUNDING_ERROR: f64 = 1e-14;

/// A figure from many games, and how far chance may have moved it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean over the games.
    pub mean: f64,
    /// Half a 95% interval.
    pub margin: f64,
}

impl Estimate {
    /// `scatter` is the sum of the squared distances from the mean.
    fn new(mean: f64, scatter: f64, count: f64) -> Self {
        Self {
            mean,
            margin: CONFIDENCE * (scatter.max(0.0) / (count * (count - 1.0)).max(1.0)).sqrt(),
        }
    }

    pub(crate) fn of_share(some: u64, all: u64) -> Self {
        let share = some as f64 / all.max(1) as f64;
        Self::new(share, some as f64 * (1.0 - share), all as f64)
    }
}

/// What the mean of some numbers and its margin are worked out from.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    pub scatter: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.merge(Self { count: 1.0, mean: value, scatter: 0.0 });
    }

    /// Chan's way, which loses no precision to large values.
    pub fn merge(&mut self, other: Self) {
        if other.count == 0.0 {
            return;
        }
        let gap = other.mean - self.mean;
        let share = other.count / (self.count + other.count);
        self.scatter += other.scatter + gap * gap * self.count * share;
        self.mean += gap * share;
        self.count += other.count;
    }

    pub fn sum(self) -> f64 {
        self.count * self.mean
    }

    pub fn sum_of_squares(self) -> f64 {
        self.scatter + self.sum() * self.mean
    }

    pub fn estimate(self) -> Estimate {
        Estimate::new(self.mean, self.scatter, self.count)
    }
}

/// A scatter, as what is left of terms of some size that nearly cancel. If it is next to nothing
/// beside them, it is nothing: otherwise games that are all alike would get a tiny margin.
pub fn without_rounding_errors(scatter: f64, size: f64) -> f64 {
    if scatter > ROUNDING_ERROR * size { scatter } else { 0.0 }
}

/// One number from each game.
#[derive(Clone, Default)]
pub struct Sample {
    moments: Moments,
    pub extremes: Option<(i64, i64)>,
    /// How often each value came up, without its lowest `shift` bits.
    buckets: BTreeMap<i64, u64>,
    shift: u32,
}

impl Sample {
    pub fn add(&mut self, value: i64) {
        self.moments.add(value as f64);
        self.widen((value, value));
        *self.buckets.entry(value >> self.shift).or_default() += 1;
        self.coarsen(0);
    }

    pub fn merge(&mut self, other: &Self) {
        let Some(extremes) = other.extremes else { return };
        self.moments.merge(other.moments);
        self.widen(extremes);
        self.coarsen(other.shift);
        for (bucket, count) in &other.buckets {
            *self.buckets.entry(bucket >> (self.shift - other.shift)).or_default() += count;
        }
        self.coarsen(0);
    }

    fn widen(&mut self, (low, high): (i64, i64)) {
        self.extremes =
            Some(self.extremes.map_or((low, high), |old| (old.0.min(low), old.1.max(high))));
    }

    fn coarsen(&mut self, least_shift: u32) {
        while self.shift < least_shift || self.buckets.len() > BUCKETS {
            for (bucket, count) in std::mem::take(&mut self.buckets) {
                *self.buckets.entry(bucket >> 1).or_default() += count;
            }
            self.shift += 1;
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.moments.count as u64
    }

    pub fn estimate(&self) -> Estimate {
        self.moments.estimate()
    }

    /// The share of the games in each of `bins` stretches of `width` values, from `low` up.
    pub fn histogram(&self, low: i64, width: u64, bins: usize) -> Vec<f64> {
        let mut shares = vec![0.0; bins];
        for (&bucket, &count) in &self.buckets {
            let bin = (bucket << self.shift).max(low).abs_diff(low) / width;
            shares[(bin as usize).min(bins - 1)] += count as f64 / self.moments.count;
        }
        shares
    }
}

/// A share of all turns. The turns of one game are alike, so the margin treats each game as one draw.
#[derive(Clone, Default)]
pub struct Share {
    games: f64,
    some: f64,
    all: f64,
    /// The sums of `some²`, `some × all` and `all²`.
    products: [f64; 3],
}

impl Share {
    pub fn add(&mut self, some: u64, all: u64) {
        let (some, all) = (some as f64, all as f64);
        self.merge(&Self { games: 1.0, some, all, products: [some * some, some * all, all * all] });
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.some += other.some;
        self.all += other.all;
        self.products.iter_mut().zip(other.products).for_each(|(own, other)| *own += other);
    }

    pub fn estimate(&self) -> Estimate {
        let share = self.some / self.all.max(1.0);
        let turns = self.all.max(1.0) / self.games.max(1.0);
        let [some, both, all] = self.products;
        let scatter =
            without_rounding_errors(some - 2.0 * share * both + share * share * all, some);
        Estimate::new(share, scatter / (turns * turns), self.games)
    }
}
