//! Estimates with as many digits as their margins need.

use std::fmt;

use crate::analysis::simulate::Estimate;

const MOST_DECIMALS: u32 = 14;

/// An estimate in writing.
pub struct Digits {
    pub mean: String,
    pub margin: Option<String>,
}

impl Digits {
    pub fn of_mean(estimate: Estimate) -> Self {
        Self::new(estimate, 2, "")
    }

    pub fn of_share(Estimate { mean, margin }: Estimate) -> Self {
        Self::new(Estimate { mean: 100.0 * mean, margin: 100.0 * margin }, 1, "%")
    }

    fn new(estimate: Estimate, least_decimals: u32, unit: &str) -> Self {
        let decimals = decimals(estimate, least_decimals);
        // This keeps a minus sign off `0.00`.
        let mean = if in_last_places(estimate.mean, decimals) == 0.0 { 0.0 } else { estimate.mean };
        let decimals = decimals as usize;
        let written =
            |margin| if margin == 0.0 { "0".to_owned() } else { format!("{margin:.decimals$}") };
        Self {
            mean: format!("{mean:.decimals$}{unit}"),
            margin: estimate.finite_margin().map(written),
        }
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
fn decimals(estimate: Estimate, least: u32) -> u32 {
    let smallest = estimate.finite_margin().filter(|&margin| margin > 0.0).unwrap_or(estimate.mean);
    if smallest == 0.0 {
        return least;
    }
    let shows = |&decimals: &u32| in_last_places(smallest, decimals) >= 3.0;
    (least..MOST_DECIMALS).find(shows).unwrap_or(MOST_DECIMALS)
}

fn in_last_places(number: f64, decimals: u32) -> f64 {
    (number.abs() * 10_u64.pow(decimals) as f64).round()
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.margin {
            Some(margin) => write!(f, "{} ± {margin}", self.mean),
            None => f.write_str(&self.mean),
        }
    }
}
