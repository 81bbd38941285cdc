//! Lets the players practise on all threads, unless the cache has what they would learn.

use std::hash::Hash;
use std::thread;

use indicatif::ProgressBar;

use super::options::Jobs;
use super::system::cache::DiskCache;
use super::system::console::progress_bar;
use crate::analysis::lineup::Lineup;
use crate::analysis::practice::{self, Facilities, Lane};
use crate::analysis::simulate::PRACTICE_RUNS;
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::host::Recipe;
use crate::players::Policy;

/// How to practise for a command's games.
#[derive(Clone, Copy)]
pub struct Schedule<'a> {
    pub recipe: Recipe,
    /// How many times it starts from nothing.
    pub runs: u64,
    /// Unless the user says how many games, a run has one of so many parts of the usual practice.
    pub parts: u64,
    pub threads: usize,
    pub is_stopped: IsStopped<'a>,
}

/// Says whether nobody is waiting for some work any more.
pub type IsStopped<'a> = &'a (dyn Fn() -> bool + Sync);

impl Schedule<'_> {
    /// On every core.
    pub fn once(recipe: Recipe) -> Self {
        Self {
            recipe,
            runs: 1,
            parts: 1,
            threads: Jobs::default().threads(),
            is_stopped: &|| false,
        }
    }

    /// For a simulation, whose margins allow for the luck of practice.
    pub fn for_statistics(recipe: Recipe, threads: usize) -> Self {
        Self { runs: PRACTICE_RUNS, parts: PRACTICE_RUNS, threads, ..Self::once(recipe) }
    }

    /// Lets the players practise if any needs to: for so many games in each run, or as usual.
    pub fn prepare(
        self,
        lineup: Lineup,
        rules: &Rules,
        games: Option<u64>,
    ) -> Result<Lineup, Diagnostic> {
        lineup.after_practice(|amount| {
            let usual = || amount.games(&rules.set, self.recipe, self.parts);
            self.policy(rules, games.map_or_else(usual, Ok)?)
        })
    }

    /// `games` are those of each run. Runs need not wait for each other, so they get threads first.
    fn policy(self, rules: &Rules, games: u64) -> Result<Policy, Diagnostic> {
        let bar = &progress_bar((games * self.runs) as usize, "practice games");
        let at_once = 1 << self.threads.min(self.runs as usize).ilog2();
        let threads = self.threads.div_ceil(at_once);
        let share =
            &Share { threads, cache: DiskCache::of_the_user(), bar, is_stopped: self.is_stopped };
        let mut learnt = Vec::new();
        for runs in Vec::from_iter(0..self.runs).chunks(at_once) {
            thread::scope(|scope| {
                let start = |&run| {
                    scope.spawn(move || practice::run(rules, self.recipe, games, run, share))
                };
                for run in Vec::from_iter(runs.iter().map(start)) {
                    learnt.push(run.join().expect("practice does not panic")?);
                }
                Ok::<_, Diagnostic>(())
            })?;
        }
        Ok(Policy::new(&rules.set, games, learnt))
    }
}

/// What one run has of this machine.
struct Share<'a> {
    threads: usize,
    cache: DiskCache,
    bar: &'a ProgressBar,
    is_stopped: IsStopped<'a>,
}

impl Facilities for Share<'_> {
    fn recall(&self, key: &impl Hash) -> Option<Vec<u8>> {
        self.cache.get(key)
    }

    fn keep(&self, key: &impl Hash, bytes: &[u8]) {
        self.cache.put(key, bytes);
    }

    fn advance(&self, games: u64) {
        self.bar.inc(games);
    }

    fn is_stopped(&self) -> bool {
        (self.is_stopped)()
    }

    fn share_out(&self, lanes: &mut [Lane], work: &(dyn Fn(&mut Lane) + Sync)) {
        let mut shares = lanes.chunks_mut(lanes.len().div_ceil(self.threads));
        let own = shares.next();
        thread::scope(|scope| {
            for share in shares {
                scope.spawn(|| share.iter_mut().for_each(work));
            }
            own.into_iter().flatten().for_each(work);
        });
    }
}
