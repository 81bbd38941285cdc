//! What the games of one deal are worth to each seat, beside each other.

use crate::eval::Value;
use crate::host::Host;
use crate::model::RuleSet;

/// The others' results count a little less than one's own. So where all share one score, a seat
/// wants that score.
const RIVALRY: f32 = 63.0 / 64.0;

/// Each seat's result in a deal that is closed, unless an expression has failed. More is better,
/// whichever way the score counts. One deal of a match is played for its score.
pub fn results(game: &Host) -> Option<Vec<Value>> {
    let rules = game.rules();
    let (results, wants_least) = match rules.as_match() {
        Some(_) => (game.scores(), rules.lowest_score_wins),
        None => (game.results(), rules.ranks_the_lowest_first()),
    };
    let signed = results.into_iter().map(|result| if wants_least { -result } else { result });
    game.fault().is_none().then(|| signed.collect())
}

/// For each game and seat: how far it is ahead of the others. Only the differences between the games
/// mean anything.
pub fn worths(games: &[Option<Vec<Value>>], rules: &RuleSet) -> Vec<Vec<f32>> {
    let Some(first) = games.iter().flatten().next() else {
        return vec![vec![0.0; rules.seat_count()]; games.len()];
    };
    let of_game = |results: &Vec<Value>| {
        // A large score would drown its own differences in an `f32`.
        let gain = |(&own, &first): (&Value, &Value)| (own - first) as f32;
        let gains = Vec::from_iter(results.iter().zip(first).map(gain));
        let (all, others) = (gains.iter().sum::<f32>(), (gains.len() - 1).max(1) as f32);
        Vec::from_iter(gains.iter().map(|own| own - RIVALRY * (all - own) / others))
    };
    let worths = Vec::from_iter(games.iter().map(|game| game.as_ref().map(of_game)));

    // A failure is as bad as anything for everyone, so that nobody learns to seek one.
    let worst = |seat: usize| worths.iter().flatten().map(|game| game[seat]).fold(0.0, f32::min);
    let of_a_failure = Vec::from_iter((0..first.len()).map(worst));
    worths.into_iter().map(|game| game.unwrap_or_else(|| of_a_failure.clone())).collect()
}
