//! The player who looks ahead at a card table. It knows no game, and decides from its seat's view alone.
//!
//! It samples deals that fit what it has seen (`sampling.rs`), plays its likeliest moves out in the
//! same ones, and keeps the move that does best (`halving.rs`). What `trained` has learnt picks those
//! moves, plays the games out, and tells which deals the others' moves point to.

mod determinization;
mod halving;
mod layout;
mod sampling;
mod secrets;

use std::sync::Arc;

use fastrand::Rng;

use super::random::seed_of_the_turn;
use super::{Agent, Decision, TrainedPlayer};
use crate::eval::{Kind, Register, Seat};
use crate::host::{Host, View};
use crate::model::{Fact, Hidden, Moment, RuleSet, reads};
use crate::table::Move;
use sampling::Sampler;

/// Each is as many deals as the sampler tries by itself.
const TRIES_TO_IMAGINE: usize = 100;

/// A rule set, by which of its rules all can see being kept.
pub struct OpenRules {
    all: Arc<RuleSet>,
    /// For each rule, whether it takes unseen cards or calls to tell that it is broken.
    veiled: Vec<bool>,
    /// The given cards that such rules `at start` read, each with which rules do.
    placed_cards: Vec<(Register, Vec<bool>)>,
    /// The game without the veiled rules. Its open moves go as they did, whatever the deal.
    lenient: RuleSet,
}

impl OpenRules {
    pub fn of(rules: &Arc<RuleSet>) -> Self {
        let hidden = Hidden::of(rules);
        let veiled = Vec::from_iter(rules.rules.iter().map(|rule| hidden.veils(rule, rules)));
        let lenient = rules.keeping(|rule| !veiled[rule.index]);
        let cards = rules.open_givens().map(|given| &given.fact);
        let cards = cards.filter(|fact| fact.ty.kind() == Some(Kind::Card) && fact.per.is_empty());
        let with_its_rules = |fact: &Fact| {
            let reads_it = rules.rules.iter().map(|rule| {
                let is_at_start = veiled[rule.index] && rule.moment == Moment::Start;
                is_at_start && reads(rule.inputs()).contains(&fact.register)
            });
            Some((fact.register, Vec::from_iter(reads_it))).filter(|(_, own)| own.contains(&true))
        };
        let placed_cards = cards.filter_map(with_its_rules).collect();
        Self { all: rules.clone(), veiled, placed_cards, lenient }
    }

    /// A game that looks to a seat as one does whose turn is open. What the seat has not seen of
    /// this deal, and all that is still to come, is drawn anew. Nothing, if no such deal turns up.
    pub fn imagine(&self, game: &Host, seat: Seat, seed: u64) -> Option<Host> {
        if self.all.well().is_some() {
            return Some(game.with_the_deal_of(game, seed));
        }
        let (view, rng) = (game.view_of(seat), &mut Rng::with_seed(seed));
        let mut sampler = Sampler::new(self, &view, 1);
        (0..TRIES_TO_IMAGINE).find_map(|_| {
            let mut imagined = game.with_the_deal_of(&sampler.any(rng)?, seed);
            imagined.turn_in_this_deal(&mut ()).ok()??;
            (imagined.view_of(seat).legal == view.legal).then_some(imagined)
        })
    }
}

pub struct Searcher {
    pub rules: Arc<OpenRules>,
    pub player: TrainedPlayer,
    /// For one decision.
    pub playouts: u32,
}

impl Searcher {
    pub const USUAL_PLAYOUTS: u32 = 100;

    pub fn best_move(&mut self, view: &View) -> Move {
        self.look_ahead(view).unwrap_or_else(|| self.player.best_move(view))
    }

    /// Nothing, if no deal was found that fits the view.
    fn look_ahead(&mut self, view: &View) -> Option<Move> {
        if let [only] = *view.legal {
            return Some(only);
        }
        halving::best_move(self, view, &mut Rng::with_seed(seed_of_the_turn(view)))
    }
}

impl Agent for Searcher {
    fn choose(&mut self, view: &View) -> Decision {
        match self.look_ahead(view) {
            Some(made) => Decision::Make(made),
            None => Decision::Guess(self.player.best_move(view)),
        }
    }
}

/// An index into `count` things. The library's own depends on the size of a pointer.
fn below(count: usize, rng: &mut Rng) -> usize {
    rng.u32(..count as u32) as usize
}

fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(last + 1, rng));
    }
}
