//! A mean and its 95% interval, from independent draws.
//!
//! A draw is whatever is independent of the others: a game, a pair of games, or a tournament's deal.

use serde::Serialize;

/// The normal distribution has 95% within so many standard deviations.
const Z: f64 = 1.959_963_984_540_054;
/// How far beyond the draws an unknown distribution is taken to reach: so many times their range,
/// over their number. With less, a few skewed draws fail the tests of coverage below.
const UNSEEN_RANGES: f64 = 10.0;

/// A figure from many games, and how far chance may have moved it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean over the games. It is NaN if there are none.
    pub mean: f64,
    /// `mean ± margin` is a 95% interval. It is infinite where the games give none: if there is only
    /// one, or if all agreed on a number that could have been any other.
    pub margin: f64,
}

impl Estimate {
    /// The margin, if there is an interval.
    pub(crate) fn finite_margin(self) -> Option<f64> {
        self.margin.is_finite().then_some(self.margin)
    }
}

/// What a draw can be, as far as that is known without drawing.
#[derive(Clone, Copy, Default)]
pub enum Support {
    #[default]
    Unknown,
    Between(f64, f64),
    /// Every draw is the same number.
    Constant,
}

impl Support {
    pub const SHARE: Self = Self::Between(0.0, 1.0);

    /// That of one draw less another.
    pub fn less(self, other: Self) -> Self {
        match (self, other) {
            (Self::Between(low, high), Self::Between(other_low, other_high)) => {
                Self::Between(low - other_high, high - other_low)
            }
            (Self::Constant, Self::Constant) => Self::Constant,
            _ => Self::Unknown,
        }
    }
}

/// All that an estimate needs to know of some draws.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    pub scatter: f64,
    /// The lowest and the highest draw, where they are known.
    pub extremes: Option<(f64, f64)>,
}

impl Moments {
    /// Of draws that are 1 in some cases, and 0 in the rest.
    pub fn of_share(some: u64, all: u64) -> Self {
        let mean = some as f64 / all.max(1) as f64;
        Self { count: all as f64, mean, scatter: some as f64 * (1.0 - mean), extremes: None }
    }

    pub fn add(&mut self, value: f64) {
        self.merge(Self { count: 1.0, mean: value, scatter: 0.0, extremes: Some((value, value)) });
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
        let both = self.extremes.into_iter().chain(other.extremes);
        self.extremes = both.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    }

    pub fn sum(self) -> f64 {
        self.count * self.mean
    }

    pub fn sum_of_squares(self) -> f64 {
        self.scatter + self.sum() * self.mean
    }

    pub fn estimate(self, support: Support) -> Estimate {
        Estimate {
            mean: if self.count == 0.0 { f64::NAN } else { self.mean },
            margin: self.margin(support).unwrap_or(f64::INFINITY),
        }
    }

    /// That of Student's t alone, for draws that are means of many games and so nearly normal.
    pub fn students_margin(self) -> Option<f64> {
        (self.count >= 2.0).then(|| self.score_margin(0.0))
    }

    fn margin(self, support: Support) -> Option<f64> {
        let Self { count, mean, .. } = self;
        if count < 2.0 {
            return None;
        }
        match support {
            Support::Between(low, high) => {
                // An event that no draw has shown may still have this chance: Clopper and Pearson's bound.
                let chance = 1.0 - libm::pow(0.025, 1.0 / count);
                let farthest = (high - mean).max(mean - low);
                Some(self.score_margin(chance * farthest).min(farthest))
            }
            Support::Constant if self.scatter == 0.0 => Some(0.0),
            // Nothing says how far off the draws that did not come up would have been.
            Support::Unknown if self.scatter == 0.0 => None,
            Support::Constant | Support::Unknown => {
                let (low, high) = self.extremes?;
                let lopsidedness = ((high - mean) - (mean - low)).abs();
                let reach = lopsidedness + UNSEEN_RANGES * (high - low) / count;
                Some(self.score_margin(Z * Z / count * reach))
            }
        }
    }

    /// Student's t, widened as in Wilson's score interval.
    ///
    /// Draws that have missed a far tail understate the variance as well as the mean, and the more so
    /// the further the mean is off. So the margin solves `d² = (t × standard error)² + unseen × d`,
    /// where `unseen` is how far such a tail alone could move the mean. That is the longer side of
    /// the interval, and it stands for both.
    fn score_margin(self, unseen: f64) -> f64 {
        let variance_of_mean = self.scatter / (self.count - 1.0) / self.count;
        let (t, half) = (students_t(self.count - 1.0), unseen / 2.0);
        half + (half * half + t * t * variance_of_mean).sqrt()
    }
}

/// Student's distribution has 95% within this, for a whole number of degrees of freedom.
fn students_t(freedom: f64) -> f64 {
    const FIRST: [f64; 4] = [12.706_205, 4.302_653, 3.182_446, 2.776_445];
    /// Fisher's expansion in powers of `1 / freedom`, the highest first. It is right to three decimals.
    const EXPANSION: [f64; 5] = [1.589_534, 2.555_850, 2.822_499, 2.372_271, Z];
    let expanded = || EXPANSION.iter().fold(0.0, |sum, term| sum / freedom + term);
    FIRST.get(freedom as usize - 1).copied().unwrap_or_else(expanded)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::simulate::shift::PairedRates;
    use crate::host::Dice;

    const COUNTS: [usize; 6] = [2, 3, 5, 20, 100, 1000];

    /// The share of runs whose interval holds the truth, for each count. Having none is no miss.
    /// `RUNS=20000` and `--nocapture` give the figures in the manual.
    fn assert_covers(name: &str, truth: f64, run: impl Fn(usize, &mut Dice) -> Estimate) {
        let runs = std::env::var("RUNS").map_or(1000, |runs| runs.parse().unwrap());
        let coverage = COUNTS.map(|count| {
            let mut dice = Dice::new(0, count as u64);
            let estimates = (0..runs).map(|_| run(count, &mut dice));
            estimates.filter(|own| (own.mean - truth).abs() <= own.margin).count() as f64
                / runs as f64
        });
        println!("{name:24} {coverage:.3?}");
        // A thousand runs of a true 95% come to 93.5% or more, 98 times in 100.
        assert!(coverage.iter().all(|&share| share >= 0.935), "{name}: {coverage:?}");
    }

    fn assert_covers_mean(
        name: &str,
        truth: f64,
        support: Support,
        draw: impl Fn(&mut Dice) -> f64,
    ) {
        assert_covers(name, truth, |count, dice| {
            let mut moments = Moments::default();
            (0..count).for_each(|_| moments.add(draw(dice)));
            moments.estimate(support)
        });
    }

    fn uniform(dice: &mut Dice) -> f64 {
        (dice.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
    }

    fn normal(dice: &mut Dice) -> f64 {
        (-2.0 * uniform(dice).ln()).sqrt() * (std::f64::consts::TAU * uniform(dice)).cos()
    }

    fn event(chance: f64, dice: &mut Dice) -> f64 {
        f64::from(dice.chance(chance))
    }

    #[test]
    fn intervals_hold_means() {
        let covers = |name, truth, draw: fn(&mut Dice) -> f64| {
            assert_covers_mean(name, truth, Support::Unknown, draw);
        };
        covers("normal", 0.0, normal);
        covers("a die", 2.5, |dice| dice.below(6) as f64);
        covers("exponential", 1.0, |dice| -uniform(dice).ln());
        covers("lognormal", 0.5_f64.exp(), |dice| normal(dice).exp());
        covers("a point in 3%", 0.03, |dice| event(0.03, dice));
        covers("hearts and a queen", 6.5, |dice| {
            (0..13).map(|_| event(0.25, dice)).sum::<f64>() + 13.0 * event(0.25, dice)
        });
    }

    #[test]
    fn intervals_hold_shares_and_their_differences() {
        for chance in [0.001, 0.03, 0.17, 0.5, 0.99] {
            let name = format!("a share of {chance}");
            assert_covers_mean(&name, chance, Support::SHARE, |dice| event(chance, dice));
        }
        assert_covers_mean("wins, mostly split", 0.525, Support::SHARE, |dice| {
            0.5 + 0.5 * event(0.05, dice)
        });
        assert_covers_mean(
            "a rare difference",
            0.02,
            Support::SHARE.less(Support::SHARE),
            |dice| event(0.03, dice) - event(0.01, dice),
        );
    }

    /// One game in twenty is three times as long, and has all the turns that count.
    #[test]
    fn intervals_hold_shares_of_turns() {
        assert_covers("a share of turns", 1.5 / 11.0, |count, dice| {
            let mut shares = PairedRates::default();
            (0..count).for_each(|_| {
                shares.add_alone(if dice.chance(0.05) { [30.0, 30.0] } else { [0.0, 10.0] });
            });
            shares.moments().estimate(Support::SHARE)
        });
    }

    #[test]
    fn students_t_is_that_of_the_tables() {
        for (freedom, t) in [(4.0, 2.776), (5.0, 2.571), (19.0, 2.093), (1000.0, 1.962)] {
            assert!((students_t(freedom) - t).abs() < 0.001, "{freedom}");
        }
    }
}
