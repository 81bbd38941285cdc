//! What a learner is paid. More is better, and the payments of a game add up to its result.

use crate::eval::Value;
use crate::host::Host;

/// For each seat, all that it has earned so far. A card game pays at its end, a match after each
/// deal, and a well after each move. Under `won by`, nothing is earned before the end.
pub fn returns(game: &Host) -> Vec<Value> {
    let rules = game.rules();
    let nothing = || vec![0; rules.seat_count()];
    let results = match (rules.well(), &rules.score) {
        _ if game.is_over() => game.results(),
        _ if rules.won_by.is_some() => nothing(),
        // A score that cannot be worked out yet is an error only if it is still so at the end.
        (Some(_), Some(_)) => {
            game.state().clone().scores(rules).ok().flatten().unwrap_or_else(nothing)
        }
        (Some(_), None) => game.results(),
        (None, _) if game.is_a_match() => game.results(),
        (None, _) => nothing(),
    };
    let sign = if rules.ranks_the_lowest_first() { -1 } else { 1 };
    results.into_iter().map(|result| sign * result).collect()
}

/// Whether the last move may have changed those, where so many deals were over before it.
#[inline]
pub fn may_have_changed(game: &Host, deals: usize) -> bool {
    game.standing().deals != deals || game.rules().well().is_some()
}
