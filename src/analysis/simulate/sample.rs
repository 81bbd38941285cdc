//! A distribution, in memory that does not grow with the games.

use std::collections::BTreeMap;

use super::estimate::Moments;
use crate::eval::{Value, narrow};

/// With more distinct values than this, neighbours are counted together.
const BUCKETS: usize = 1024;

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
    pub fn add(&mut self, value: Value) {
        let value = narrow(value);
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

    pub(super) fn moments(&self) -> Moments {
        self.moments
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
