//! Lets the players practise on all threads, unless the cache has what they would learn.

use std::thread;

use indicatif::ProgressBar;

use super::options::Jobs;
use super::system::cache::DiskCache;
use super::system::console::progress_bar;
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::host::Recipe;
use crate::players::{Lane, Learnt, Policy, Practice};

/// How to practise for a command's games.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub recipe: Recipe,
    /// How many times it starts from nothing.
    pub runs: u64,
    /// Unless the user says how many games, a run has one of so many parts of the usual practice.
    pub parts: u64,
    pub threads: usize,
}

impl Schedule {
    /// On every core.
    pub fn once(recipe: Recipe) -> Self {
        Self { recipe, runs: 1, parts: 1, threads: Jobs::default().threads() }
    }

    /// `games` are those of each run. Runs need not wait for each other, so they get threads first.
    pub fn policy(self, rules: &Rules, games: u64) -> Result<Policy, Diagnostic> {
        let bar = &progress_bar((games * self.runs) as usize, "practice games");
        let at_once = 1 << self.threads.min(self.runs as usize).ilog2();
        let of_a_run = Self { threads: self.threads.div_ceil(at_once), ..self };
        let mut learnt = Vec::new();
        for runs in Vec::from_iter(0..self.runs).chunks(at_once) {
            thread::scope(|scope| {
                let start = |&run| scope.spawn(move || of_a_run.run(rules, games, run, bar));
                for run in Vec::from_iter(runs.iter().map(start)) {
                    learnt.push(run.join().expect("practice does not panic")?);
                }
                Ok::<_, Diagnostic>(())
            })?;
        }
        Ok(Policy::new(&rules.set, games, learnt))
    }

    fn run(
        self,
        rules: &Rules,
        games: u64,
        number: u64,
        bar: &ProgressBar,
    ) -> Result<Learnt, Diagnostic> {
        let mut practice = Practice::new(&rules.set, self.recipe, games, number);
        practice.step(|lanes, work| self.share_out(lanes, work))?;
        // The first step stands for the learner itself, which may change between two releases too.
        let Recipe { length, vary_givens, .. } = self.recipe;
        let key = (rules.meaning(), length, vary_givens, games, practice.learnt().to_bytes());
        let cache = DiskCache::of_the_user();
        if let Some(bytes) = cache.get(&key) {
            bar.dec_length(games);
            return Ok(Learnt::from_bytes(&bytes));
        }
        bar.inc(practice.games_played());
        while !practice.is_done() {
            let before = practice.games_played();
            practice.step(|lanes, work| self.share_out(lanes, work))?;
            bar.inc(practice.games_played() - before);
        }
        let learnt = practice.learnt();
        cache.put(&key, &learnt.to_bytes());
        Ok(learnt)
    }

    fn share_out(self, lanes: &mut [Lane], work: &(dyn Fn(&mut Lane) + Sync)) {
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
