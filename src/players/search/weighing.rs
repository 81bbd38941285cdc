//! Shares a decision's playouts out among the moves, and picks the best.
//!
//! This is sequential halving (Karnin, Koren and Somekh, 2013): all moves are played out in the same
//! deals, the worse half is dropped, and so on. Most playouts so go to the moves that matter.

use fastrand::Rng;

use super::deals::ImaginedDeals;
use super::playout::{Playouts, Whims};
use super::{Searcher, shuffle};
use crate::host::{SeatView, Seen};
use crate::model::RuleSet;
use crate::table::Move;

/// A choice among more calls than this gets more playouts, in proportion. Otherwise each bid of a
/// wide auction would be tried once, and the luckiest would win.
const FEW_CALLS: usize = 8;

/// For each bid so far in an auction, another must beat passing by this share of the spread of results.
///
/// The imagined deals do not heed what a bid says about its player's hand. Without this, two partners
/// would each think their own suit the better one, and outbid each other to the top.
const CAUTION: f64 = 0.15;

#[derive(Clone, Copy)]
struct Contender {
    made: Move,
    /// Its advantage summed over the deals so far, and the same for the square of that.
    total: f64,
    squares: f64,
}

impl Contender {
    fn add(&mut self, worth: f64) {
        self.total += worth;
        self.squares += worth * worth;
    }

    /// The standard deviation of its advantage, times the number of deals.
    fn spread(self, deals: usize) -> f64 {
        (self.squares * deals as f64 - self.total * self.total).max(0.0).sqrt()
    }
}

/// With whether no deal fitted the view.
pub fn best_move(
    searcher: &Searcher,
    view: &SeatView,
    legal: &[Move],
    rng: &mut Rng,
) -> (Move, bool) {
    let study = &*searcher.study;
    let mut contenders = contenders(searcher, legal, rng);
    let bids = bids_so_far(view, &study.rules);
    // The call of habit comes first. If it has no values it is a pass, and stays to the end.
    let is_passing = bids > 0 && is_plain_call(contenders[0].made, &study.rules);
    let mut pass = is_passing.then(|| contenders.remove(0));

    let mut deals = ImaginedDeals::new(study, view);
    let mut playouts = Playouts::new(&study.rules, study.habits());
    let calls = legal.iter().filter(|made| made.card().is_none()).count();
    let mut left = searcher.playouts as usize * calls.max(FEW_CALLS) / FEW_CALLS;
    let mut dealt = 0;
    while contenders.len() > 1 || dealt == 0 && pass.is_some() {
        let width = contenders.len() + usize::from(is_passing);
        // Each move is tried once, however few the playouts.
        let samples =
            deals_before_halving(contenders.len(), width, left).max(usize::from(dealt == 0));
        for _ in 0..samples {
            let Some(deal) = deals.next(rng) else { break };
            let whims = Whims::new(rng);
            for contender in contenders.iter_mut().chain(&mut pass) {
                contender.add(playouts.worth(deal, contender.made, &whims));
            }
        }
        dealt += samples;
        left = left.saturating_sub(samples * width);
        contenders.sort_by(|a, b| b.total.total_cmp(&a.total));
        contenders.truncate(contenders.len().div_ceil(2));
    }
    let best = contenders[0];
    let is_enough =
        |pass: &Contender| best.total <= pass.total + CAUTION * bids as f64 * pass.spread(dealt);
    let made = pass.filter(is_enough).unwrap_or(best).made;
    (made, deals.has_guessed())
}

/// Each of the halvings to come gets an equal share of the playouts left. A deal takes `width` of them.
fn deals_before_halving(contenders: usize, width: usize, left: usize) -> usize {
    let halvings = contenders.next_power_of_two().ilog2().max(1) as usize;
    (left / halvings).div_ceil(width).min(left / width)
}

/// The open calls with values since the last card.
fn bids_so_far(view: &SeatView, rules: &RuleSet) -> usize {
    let open = view.history.iter().rev().filter_map(|made| match made.seen {
        Seen::Open(made) => Some(made),
        Seen::Secret(_) => None,
    });
    open.take_while(|made| made.card().is_none())
        .filter(|&call| !is_plain_call(call, rules))
        .count()
}

fn is_plain_call(made: Move, rules: &RuleSet) -> bool {
    let calls = &rules.vocabulary.calls;
    let Move::Call(call) = made else { return false };
    calls.forms[usize::from(calls.form_of[usize::from(call.0)])].parameters.is_empty()
}

/// In the order that settles a tie. Cards come first, so that a call which does nothing is not
/// made for ever.
fn contenders(searcher: &Searcher, legal: &[Move], rng: &mut Rng) -> Vec<Contender> {
    let mut moves = Vec::from_iter(legal.iter().copied().filter(|made| made.card().is_some()));
    shuffle(&mut moves, rng);
    if legal.iter().any(|made| made.card().is_none()) {
        moves.extend(searcher.study.habits().all().filter(|call| legal.contains(call)));
    }
    moves.into_iter().map(|made| Contender { made, total: 0.0, squares: 0.0 }).collect()
}
