//! The player who tries to win. It knows no game, and decides from its seat's view alone.
//!
//! At a card table it imagines deals that fit what it has seen (`deals.rs`), plays each of its moves
//! out in the same ones (`playout.rs`), and keeps the move that does best (`weighing.rs`). In a well
//! it judges each move by the blocks that it leaves (`well.rs`).

mod clues;
mod deals;
mod habits;
mod layout;
mod playout;
mod secrets;
mod weighing;
mod well;

use std::sync::{Arc, OnceLock};

use fastrand::Rng;

use super::agent::{Agent, Decision};
use super::random::seed_of_the_turn;
use crate::host::{TableView, View};
use crate::model::{Hidden, RuleSet};
use crate::table::{Move, State};
use habits::Habits;

/// Says of a well whether it can be survived for ever. It may say no where it does not know.
pub type SafeWells = Box<dyn Fn(&State) -> bool + Send + Sync>;

/// What is worked out once from a rule set, for all who search its games.
pub struct Study {
    rules: Arc<RuleSet>,
    /// For each rule, whether it takes unseen cards or calls to tell that it is broken.
    veiled: Vec<bool>,
    /// The game without those rules. Its open moves go as they did, whatever the deal.
    lenient: RuleSet,
    habits: OnceLock<Habits>,
    safe_wells: Option<SafeWells>,
}

impl Study {
    pub fn new(rules: Arc<RuleSet>, safe_wells: Option<SafeWells>) -> Self {
        let hidden = Hidden::of(&rules);
        let veiled = Vec::from_iter(rules.rules.iter().map(|rule| hidden.veils(rule, &rules)));
        let lenient = rules.keeping(|rule| !veiled[rule.index]);
        Self { rules, veiled, lenient, habits: OnceLock::new(), safe_wells }
    }

    fn habits(&self) -> &Habits {
        self.habits.get_or_init(|| Habits::learn(&self.rules))
    }
}

#[derive(Clone)]
pub struct Searcher {
    pub study: Arc<Study>,
    /// For one decision at a card table.
    pub playouts: u32,
}

impl Searcher {
    pub const USUAL_PLAYOUTS: u32 = 100;
    pub const PLAYOUTS_OF_A_HINT: u32 = 1000;

    pub fn best_move(&self, view: &View) -> Move {
        self.decide(view).0
    }

    /// With whether it is a guess, as no deal was found that fits the view.
    fn decide(&self, view: &View) -> (Move, bool) {
        if let [only] = *view.legal {
            return (only, false);
        }
        match view.table() {
            TableView::Well(state) => (well::best_drop(&self.study, state, view.legal), false),
            TableView::Tricks(seen) => {
                let moves = Vec::from_iter(view.moves_from_the_hand());
                let mut rng = Rng::with_seed(seed_of_the_turn(view));
                weighing::best_move(self, &seen, &moves, &mut rng)
            }
        }
    }
}

impl Agent for Searcher {
    fn choose(&mut self, view: &View) -> Decision {
        match self.decide(view) {
            (made, false) => Decision::Make(made),
            (made, true) => Decision::Guess(made),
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
