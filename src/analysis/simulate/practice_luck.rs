//! How far the luck of practice may have moved a figure.
//!
//! `trained` learns a little differently each time, and no number of games shows that. So it practises
//! several times, each network plays its share of the games, and each share's mean is one draw.

use std::f64::consts::FRAC_2_PI;

use super::estimate::{Estimate, Moments};

/// The tail in `chance_if_zero` is for this many.
pub const PRACTICE_RUNS: u64 = 4;

/// The means of a figure in each run of practice. There are none if nobody has practised.
pub struct RunMeans {
    means: Moments,
    runs: usize,
}

impl RunMeans {
    pub fn of(runs: impl ExactSizeIterator<Item = Moments>) -> Self {
        let mut found = Self { means: Moments::default(), runs: runs.len() };
        runs.filter(|run| run.count > 0.0).for_each(|run| found.means.add(run.mean));
        found
    }

    /// An estimate from the games, with a margin that covers the runs too.
    pub fn widen(&self, estimate: Estimate) -> Estimate {
        if self.runs == 0 {
            return estimate;
        }
        let margin = self.means.students_margin().unwrap_or(f64::INFINITY);
        Estimate { margin: estimate.margin.max(margin), ..estimate }
    }

    /// Whether a difference that is really 0 would show so clearly in at most a share of all cases.
    pub fn allow_a_star(&self, risk: f64) -> bool {
        self.runs == 0 || self.means.count == PRACTICE_RUNS as f64 && self.chance_if_zero() <= risk
    }

    /// Both tails of Student's distribution with three degrees of freedom.
    fn chance_if_zero(&self) -> f64 {
        let Moments { count, mean, scatter, .. } = self.means;
        let angle = libm::atan2(mean.abs() * count.sqrt(), scatter.sqrt());
        1.0 - FRAC_2_PI * (angle + libm::sin(angle) * libm::cos(angle))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_is_that_of_the_tables() {
        for (t, chance) in [(3.182, 0.05), (5.841, 0.01), (12.924, 0.001)] {
            // With this scatter, the standard error is 1.
            let means = Moments { count: 4.0, mean: t, scatter: 12.0, extremes: None };
            let found = RunMeans { means, runs: 4 }.chance_if_zero();
            assert!((found / chance - 1.0).abs() < 0.01, "{found}");
        }
    }
}
