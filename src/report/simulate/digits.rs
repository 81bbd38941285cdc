//! Estimates with as many digits as their margins need.

use std::fmt;

use crate::analysis::simulate::Estimate;

const MOST_DECIMALS: usize = 14;

/// An estimate in writing.
pub struct Digits {
    pub mean: String,
    /// One game has none.
    pub margin: Option<String>,
}

impl Digits {
    pub fn of_mean(estimate: Estimate, games: u64) -> Self {
        Self::new(estimate, games, 2, "")
    }

    pub fn of_share(Estimate { mean, margin }: Estimate, games: u64) -> Self {
        Self::new(Estimate { mean: 100.0 * mean, margin: 100.0 * margin }, games, 1, "%")
    }

    fn new(estimate: Estimate, games: u64, least_decimals: usize, unit: &str) -> Self {
        let decimals = decimals(estimate, least_decimals);
        let Estimate { mean, margin } = estimate;
        let margin = if margin == 0.0 { "0".to_owned() } else { format!("{margin:.decimals$}") };
        // This keeps a minus sign off `0.00`.
        let rounds_to_zero = (mean * 10_f64.powi(decimals as i32)).round() == 0.0;
        let mean = if rounds_to_zero { 0.0 } else { mean };
        Self { mean: format!("{mean:.decimals$}{unit}"), margin: (games > 1).then_some(margin) }
    }

    /// With a `+` before a difference that is above zero.
    pub fn signed(mut self) -> Self {
        let is_zero = !self.mean.contains(|digit| matches!(digit, '1'..='9'));
        if !is_zero && !self.mean.starts_with('-') {
            self.mean.insert(0, '+');
        }
        self
    }
}

/// Enough for the margin to be at least 3 in the last place, or the mean if there is no margin.
fn decimals(Estimate { mean, margin }: Estimate, least: usize) -> usize {
    let smallest = if margin > 0.0 { margin } else { mean.abs() };
    if smallest == 0.0 {
        return least;
    }
    let shows = |&decimals: &usize| (smallest * 10_f64.powi(decimals as i32)).round() >= 3.0;
    (least..MOST_DECIMALS).find(shows).unwrap_or(MOST_DECIMALS)
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.margin {
            Some(margin) => write!(f, "{} ± {margin}", self.mean),
            None => f.write_str(&self.mean),
        }
    }
}
