//! Shares a decision's playouts out among the moves, and picks the best.
//!
//! This is sequential halving (Karnin, Koren and Somekh, 2013): all moves are played out in the same
//! deals, the worse half is dropped, and so on. Most playouts so go to the moves that matter.

use fastrand::Rng;

use super::Searcher;
use super::sampling::Sampler;
use crate::eval::Value;
use crate::host::{Ending, Host, View};
use crate::players::TrainedPlayer;
use crate::players::worth::{results, worths};
use crate::table::Move;

/// The most moves that are tried, beside those that are at least half as likely as the likeliest.
const MOST_MOVES: usize = 8;
/// How far it trusts `trained`: a move that is e times less likely must be ahead by so many standard
/// errors. No move counts as less likely than `LEAST_CHANCE`.
const TRUST: f32 = 0.5;
const LEAST_CHANCE: f32 = 0.01;
/// Playouts are more varied than `trained` is, as a fixed line of play would be easy to exploit.
const SHARPNESS: f32 = 2.0;
/// A game with no end of its own is scored after so many more moves.
const HORIZON: usize = 200;

struct Contender {
    made: Move,
    /// The log of the chance that `trained` gives it.
    prior: f32,
    /// By how much it did better than the mean of the contenders, over the deals so far.
    total: f32,
    squares: f32,
}

/// Nothing, if no deal fits the view.
pub fn best_move(searcher: &mut Searcher, view: &View, rng: &mut Rng) -> Option<Move> {
    let Searcher { rules, player, playouts } = searcher;
    let mut contenders = contenders(player, view, *playouts as usize);
    if let [only] = &contenders[..] {
        return Some(only.made);
    }
    let stages = stages(contenders.len(), *playouts as usize);
    let mut sampler = Sampler::new(rules, view, stages.iter().sum());
    let mut dealt = 0;
    for deals in stages {
        for _ in 0..deals {
            let (deal, luck) = (sampler.next(player, rng)?, rng.fork());
            let play = |own: &Contender| play_out(deal, own.made, player, luck.clone());
            let games = worths(&Vec::from_iter(contenders.iter().map(play)), view.rules());
            let worths = Vec::from_iter(games.iter().map(|game| game[view.seat().index()]));
            let mean = worths.iter().sum::<f32>() / worths.len() as f32;
            for (contender, worth) in contenders.iter_mut().zip(worths) {
                contender.total += worth - mean;
                contender.squares += (worth - mean) * (worth - mean);
            }
        }
        dealt += deals;
        drop_the_worse_half(&mut contenders, dealt);
    }
    Some(contenders[0].made)
}

/// The likeliest first. More playouts can tell more of them apart.
fn contenders(player: &mut TrainedPlayer, view: &View, playouts: usize) -> Vec<Contender> {
    let mut moves = Vec::from_iter(player.chances(view));
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    let usual = (2 * playouts.isqrt() / 5).clamp(2, MOST_MOVES);
    let likely = moves.partition_point(|&(_, chance)| 2.0 * chance >= moves[0].1);
    moves.truncate(usual.max(likely.min(playouts / 2)));
    let contender = |(made, chance): (Move, f32)| Contender {
        made,
        prior: libm::logf(chance + LEAST_CHANCE),
        total: 0.0,
        squares: 0.0,
    };
    moves.into_iter().map(contender).collect()
}

/// The deals before each halving. Each gets an equal share of the playouts, and at least one deal.
fn stages(mut contenders: usize, playouts: usize) -> Vec<usize> {
    let share = playouts / contenders.next_power_of_two().ilog2() as usize;
    let mut stages = Vec::new();
    while contenders > 1 {
        stages.push((share / contenders).max(1));
        contenders = contenders.div_ceil(2);
    }
    stages
}

/// A less likely move must be ahead by more than the noise of the playouts.
fn drop_the_worse_half(contenders: &mut Vec<Contender>, deals: usize) {
    let scatter = |own: &Contender| (own.squares - own.total * own.total / deals as f32).max(0.0);
    let noise =
        (contenders.iter().map(scatter).sum::<f32>() / (contenders.len() - 1) as f32).sqrt();
    let merit = |own: &Contender| own.total + TRUST * noise * own.prior;
    contenders.sort_by(|a, b| merit(b).total_cmp(&merit(a)).then(b.prior.total_cmp(&a.prior)));
    contenders.truncate(contenders.len().div_ceil(2));
}

/// What a move comes to, if all go on as `trained` would.
///
/// The moves of one deal are played out with the same luck, so little of it is left in their difference.
fn play_out(
    deal: &Host,
    made: Move,
    player: &mut TrainedPlayer,
    mut luck: Rng,
) -> Option<Vec<Value>> {
    let mut game = deal.clone();
    if game.state().misfit(game.rules(), made).is_none() {
        game.play(made, &mut ());
    }
    for _ in 0..HORIZON {
        let Ok(Some(_)) = game.turn_in_this_deal(&mut ()) else { break };
        game.play(player.draw(&game.view(), SHARPNESS, luck.f32()), &mut ());
    }
    game.close_deal(Ending::CutShort, &mut ());
    results(&game)
}
