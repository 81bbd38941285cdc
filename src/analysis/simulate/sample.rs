//! Means with their margins, and distributions, in memory that does not grow with the games.

use std::collections::BTreeMap;

use serde::Serialize;

/// Standard errors in half a 95% interval.
const CONFIDENCE: f64 = 1.96;
/// With more distinct values than this, neighbours are counted together.
const BUCKETS: usize = 1024;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Estimate {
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

    pub fn of_share(some: u64, all: u64) -> Self {
        let share = some as f64 / all.max(1) as f64;
        Self::new(share, some as f64 * (1.0 - share), all as f64)
    }

    /// Whether the two differ by more than the margin of their difference.
    pub fn differs_from(self, other: Self) -> bool {
        (self.mean - other.mean).abs() > self.margin.hypot(other.margin)
    }
}

/// One number from each game.
#[derive(Clone, Default)]
pub struct Sample {
    count: f64,
    mean: f64,
    scatter: f64,
    pub extremes: Option<(i64, i64)>,
    /// How often each value came up, without its lowest `shift` bits.
    buckets: BTreeMap<i64, u64>,
    shift: u32,
}

impl Sample {
    pub fn add(&mut self, value: i64) {
        self.combine(1.0, value as f64, 0.0, (value, value));
        *self.buckets.entry(value >> self.shift).or_default() += 1;
        self.coarsen(0);
    }

    pub fn merge(&mut self, other: &Self) {
        let Some(extremes) = other.extremes else { return };
        self.combine(other.count, other.mean, other.scatter, extremes);
        self.coarsen(other.shift);
        for (bucket, count) in &other.buckets {
            *self.buckets.entry(bucket >> (self.shift - other.shift)).or_default() += count;
        }
        self.coarsen(0);
    }

    /// Chan's way, which loses no precision to large values.
    fn combine(&mut self, count: f64, mean: f64, scatter: f64, (low, high): (i64, i64)) {
        let (gap, share) = (mean - self.mean, count / (self.count + count));
        self.scatter += scatter + gap * gap * self.count * share;
        self.mean += gap * share;
        self.count += count;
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

    pub fn estimate(&self) -> Estimate {
        Estimate::new(self.mean, self.scatter, self.count)
    }

    /// The share of the games in each of `bins` stretches of `width` values, from `low` up.
    pub fn histogram(&self, low: i64, width: u64, bins: usize) -> Vec<f64> {
        let mut shares = vec![0.0; bins];
        for (&bucket, &count) in &self.buckets {
            let bin = (bucket << self.shift).max(low).abs_diff(low) / width;
            shares[(bin as usize).min(bins - 1)] += count as f64 / self.count;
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
        let (share, turns) =
            (self.some / self.all.max(1.0), self.all.max(1.0) / self.games.max(1.0));
        let [some, both, all] = self.products;
        Estimate::new(
            share,
            (some - 2.0 * share * both + share * share * all) / (turns * turns),
            self.games,
        )
    }
}
