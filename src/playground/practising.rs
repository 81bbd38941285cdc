//! Practice in a worker. The page keeps what has been learnt, and hands it to the other workers.

use std::cell::Cell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::Deserialize;
use serde_json::json;

use super::worker;
use crate::analysis::lineup::{Lineup, Who};
use crate::analysis::practice::{self, Facilities, Lane};
use crate::analysis::simulate::PRACTICE_RUNS;
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::host::Recipe;
use crate::players::{Amount, Learnt, Policy};

/// Who is to play, as `--player` and `--practice` say it.
#[derive(Deserialize)]
pub struct Contestants {
    pub player: String,
    pub practice: Option<u64>,
}

impl Contestants {
    /// Plays one of their runs of practice, if they need any. The page shares those out among workers.
    pub fn practise(&self, rules: &Rules, run: u64) -> Result<(), Diagnostic> {
        self.after(rules, run..run + 1).map(drop)
    }

    /// After so many runs. Those that the page has kept take no time.
    pub fn lineup(&self, rules: &Rules, runs: u64) -> Result<Lineup, Diagnostic> {
        self.after(rules, 0..runs)
    }

    fn after(&self, rules: &Rules, runs: std::ops::Range<u64>) -> Result<Lineup, Diagnostic> {
        let who = Who::built_in(&self.player).ok().flatten().unwrap_or(Who::Random);
        Lineup::of_all(&rules.set, &who).after_practice(|amount: Amount| {
            let recipe = Recipe::legal(0);
            let usual = || amount.games(&rules.set, recipe, PRACTICE_RUNS);
            let games = self.practice.map_or_else(usual, Ok)?;
            let run = |run| {
                practice::run(rules, recipe, games, run, &InAWorker { games, played: 0.into() })
            };
            Ok(Policy::new(&rules.set, games, runs.map(run).collect::<Result<Vec<Learnt>, _>>()?))
        })
    }
}

struct InAWorker {
    games: u64,
    played: Cell<u64>,
}

impl Facilities for InAWorker {
    fn recall(&self, key: &impl Hash) -> Option<Vec<u8>> {
        worker::recall(&name_of(key))
    }

    fn keep(&self, key: &impl Hash, bytes: &[u8]) {
        worker::keep(&name_of(key), bytes);
    }

    fn share_out(&self, lanes: &mut [Lane], work: &(dyn Fn(&mut Lane) + Sync)) {
        lanes.iter_mut().for_each(work);
    }

    fn advance(&self, games: u64) {
        self.played.update(|played| played + games);
        if worker::wants_news() {
            worker::tell(&json!({"practised": self.played.get() as f64 / self.games as f64}));
        }
    }

    /// The page stops it by ending its worker.
    fn is_stopped(&self) -> bool {
        false
    }
}

fn name_of(key: &impl Hash) -> String {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    format!("{:016x}", hasher.hash_one((env!("CARGO_PKG_VERSION"), key)))
}
