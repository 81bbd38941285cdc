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

use super::agent::{Agent, Decision, rng_of_a_turn};
use super::view::{TableView, View};
use crate::model::{Hidden, RuleSet};
use crate::table::State;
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
}

impl Agent for Searcher {
    fn choose(&mut self, view: &View, seed: u64) -> Decision {
        match &view.table {
            _ if view.legal.len() == 1 => Decision::Make(view.legal[0]),
            TableView::Well(state) => {
                Decision::Make(well::best_drop(&self.study, state, &view.legal))
            }
            TableView::Tricks(seen) => weighing::best_move(
                self,
                seen,
                &view.moves_from_the_hand(),
                &mut rng_of_a_turn(view, seed),
            ),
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
