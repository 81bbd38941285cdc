//! What a deal is worth to a seat.

use crate::host::Host;

/// The others' results count a little less than one's own. So where all share one score, a seat
/// wants that score.
const RIVALRY: f32 = 63.0 / 64.0;

/// By how much each seat has got ahead of the others between two points of a game. More is better,
/// whichever way its score counts. A game in which an expression fails is worth nothing to anyone.
pub fn worths(before: &Host, after: &Host) -> Vec<f32> {
    let rules = after.rules();
    if after.fault().is_some() {
        return vec![0.0; rules.seat_count()];
    }
    let sign = if rules.lowest_score_wins { -1.0 } else { 1.0 };
    let earlier = before.standing().totals.iter().chain(std::iter::repeat(&0));
    let results = after.results().into_iter().zip(earlier);
    let mut gains = Vec::from_iter(results.map(|(now, &then)| sign * (now as f32 - then as f32)));

    let (all, others) = (gains.iter().sum::<f32>(), (gains.len() - 1).max(1) as f32);
    gains.iter_mut().for_each(|own| *own -= RIVALRY * (all - *own) / others);
    gains
}
