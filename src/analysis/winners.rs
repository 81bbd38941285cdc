//! Who wins a game, and what share of the win each gets.

use crate::eval::Value;
use crate::model::RuleSet;

pub fn best_of(results: impl Iterator<Item = Value>, wants_least: bool) -> Option<Value> {
    if wants_least { results.min() } else { results.max() }
}

/// The result that wins, among some that [`Host::results`](crate::host::Host::results) could give.
pub fn winning_result(results: impl Iterator<Item = Value>, rules: &RuleSet) -> Option<Value> {
    if rules.won_by.is_some() { Some(1) } else { best_of(results, rules.lowest_score_wins) }
}

/// The places of those who have that result.
pub fn who_wins(results: &[Value], rules: &RuleSet) -> Vec<usize> {
    let best = winning_result(results.iter().copied(), rules);
    (0..results.len()).filter(|&place| Some(results[place]) == best).collect()
}

/// Winners split a win. But where all win together or not at all, each has a whole one.
pub fn parts_of_a_win(winners: usize, rules: &RuleSet) -> usize {
    if rules.won_by.as_ref().is_some_and(|won_by| won_by.is_joint) { 1 } else { winners }
}
