//! The player who picks evenly among the legal moves.

use fastrand::Rng;

use super::{Agent, Decision};
use crate::diagnostic::Diagnostic;
use crate::host::{Dealer, Host, View};
use crate::log::NewLog;
use crate::table::{Move, Transcript};

/// An odd number whose multiples lie far apart, so that like moves get unlike lots.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct RandomPlayer;

impl Agent for RandomPlayer {
    #[inline]
    fn choose(&mut self, view: &View) -> Decision {
        Decision::Make(any_move(view))
    }
}

/// Each move draws a lot of its own, and the lowest wins. So under two rule sets that differ in a few
/// legal moves, it still makes the same move wherever it can.
pub fn any_move(view: &View) -> Move {
    if let [only] = *view.legal {
        return only;
    }
    let seed = seed_of_the_turn(view);
    let lot = |made: &Move| {
        let key = match *made {
            Move::Play(card) => u64::from(card.0),
            Move::Call(call) => !u64::from(call.0),
            Move::Drop { position, rotation, .. } => (4 * position + rotation) as u64,
        };
        Rng::with_seed(seed.wrapping_add(key.wrapping_mul(SPREAD))).u64(..)
    };
    view.moves_from_the_hand().min_by_key(lot).expect("a turn has a legal move")
}

/// A player's luck is not `Dice`: a search draws far more numbers than a deal does, and needs them cheap.
pub(super) fn seed_of_the_turn(view: &View) -> u64 {
    view.seed ^ Rng::with_seed(view.moves_so_far() as u64).u64(..)
}

/// One deal among random players, as far as it goes.
pub fn random_deal(dealer: &Dealer, number: u64) -> Result<Transcript, Diagnostic> {
    let mut host = Host::of_one_deal(dealer, number)?;
    while host.turn_in_this_deal(&mut ())?.is_some() {
        host.play(any_move(&host.view()), &mut ());
    }
    Ok(host.deal().transcript())
}

/// The same for a whole game or match, of at most so many moves.
pub fn random_game(dealer: &Dealer, number: u64, longest: usize) -> Result<NewLog, Diagnostic> {
    let mut host = Host::new(dealer, number)?;
    for _ in 0..longest {
        if host.next_turn(&mut ())?.is_none() {
            break;
        }
        host.play(any_move(&host.view()), &mut ());
    }
    Ok(host.log())
}
