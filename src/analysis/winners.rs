//! Who wins a game. Those who tie share the win.

use crate::eval::Value;

/// The best of some results, and how many have it.
pub fn best_and_ties(results: &[Value], wants_least: bool) -> (Value, usize) {
    let best = if wants_least { results.iter().min() } else { results.iter().max() };
    let best = best.copied().unwrap_or_default();
    (best, results.iter().filter(|&&own| own == best).count())
}

/// The places of those who have the best of some results.
pub fn who_wins(results: &[Value], wants_least: bool) -> Vec<usize> {
    let (best, _) = best_and_ties(results, wants_least);
    (0..results.len()).filter(|&place| results[place] == best).collect()
}
