//! Shares a decision's playouts out among the moves, and picks the best.
//!
//! This is sequential halving (Karnin, Koren and Somekh, 2013): all moves are played out in the same
//! deals, the worse half is dropped, and so on. Most playouts so go to the moves that matter.

use fastrand::Rng;

use super::deals::ImaginedDeals;
use super::playout::{Playouts, Whims};
use super::{Searcher, shuffle};
use crate::eval::CardSet;
use crate::players::agent::Decision;
use crate::players::view::SeatView;
use crate::table::Move;

/// A choice among more calls than this gets more playouts, in proportion. Otherwise each bid of a
/// wide auction would be tried once, and the luckiest would win.
const FEW_CALLS: usize = 8;

struct Contender {
    made: Move,
    /// Its advantage, summed over the deals so far.
    total: f64,
}

pub fn best_move(searcher: &Searcher, view: &SeatView, legal: &[Move], luck: &mut Rng) -> Decision {
    let study = &*searcher.study;
    let mut contenders = contenders(searcher, view, legal, luck);
    let mut deals = ImaginedDeals::new(study, view);
    let mut playouts = Playouts::new(&study.rules, study.habits());

    let calls = legal.iter().filter(|made| made.card().is_none()).count();
    let mut left = searcher.playouts as usize * calls.max(FEW_CALLS) / FEW_CALLS;
    while contenders.len() > 1 {
        let halvings = contenders.len().next_power_of_two().ilog2() as usize;
        let samples = (left / halvings).div_ceil(contenders.len()).min(left / contenders.len());
        // Each move is tried once, however few the playouts.
        for _ in 0..samples.max(usize::from(deals.is_unused())) {
            let Some(deal) = deals.next(luck) else { break };
            let whims = Whims::new(luck);
            for contender in &mut contenders {
                contender.total += playouts.worth(deal, contender.made, &whims);
            }
            left = left.saturating_sub(contenders.len());
        }
        contenders.sort_by(|a, b| b.total.total_cmp(&a.total));
        contenders.truncate(contenders.len().div_ceil(2));
    }
    Decision { made: contenders[0].made, is_a_guess: deals.has_guessed() }
}

/// In the order that settles a tie. Cards come first, so that a call which does nothing is not
/// made for ever.
fn contenders(
    searcher: &Searcher,
    view: &SeatView,
    legal: &[Move],
    luck: &mut Rng,
) -> Vec<Contender> {
    let mut moves = Vec::from_iter(legal.iter().copied().filter(|made| made.card().is_some()));
    let hand = view.hand().unwrap_or(CardSet::EMPTY);
    let is_held = |made: &Move| made.card().is_some_and(|card| hand.contains(card.0.into()));
    if moves.iter().any(is_held) {
        moves.retain(is_held);
    }
    shuffle(&mut moves, luck);
    if legal.iter().any(|made| made.card().is_none()) {
        moves.extend(searcher.study.habits().all().filter(|call| legal.contains(call)));
    }
    moves.into_iter().map(|made| Contender { made, total: 0.0 }).collect()
}
