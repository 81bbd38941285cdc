//! Lets `trained` practise on all threads, unless the cache has what it would learn.

use std::thread;

use super::options::Jobs;
use super::system::cache::DiskCache;
use super::system::console::progress_bar;
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::host::Recipe;
use crate::players::{Lane, Network, Policy, Practice};

/// How `trained` is to practise for a command's games.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub recipe: Recipe,
    /// How many times it starts from nothing.
    pub runs: u64,
    pub threads: usize,
}

impl Schedule {
    /// On every core.
    pub fn once(recipe: Recipe) -> Self {
        Self { recipe, runs: 1, threads: Jobs::default().threads() }
    }

    /// `games` are those of each run, if the user has said how many.
    pub fn policy(self, rules: &Rules, games: Option<u64>) -> Result<Policy, Diagnostic> {
        let games = games.map_or_else(|| Practice::usual_games(&rules.set, self.recipe), Ok)?;
        let (cache, bar) = (
            DiskCache::of_the_user(),
            progress_bar((games * self.runs) as usize, "practice games"),
        );
        let mut networks = Vec::new();
        for run in 0..self.runs {
            let mut practice = Practice::new(&rules.set, self.recipe, games, run);
            practice.step(|lanes, work| self.share_out(lanes, work))?;
            // The first step stands for the learner itself, which may change between two releases too.
            let Recipe { length, vary_givens, .. } = self.recipe;
            let key = (rules.meaning(), length, vary_givens, games, practice.network().to_bytes());
            networks.push(match cache.get(&key) {
                Some(bytes) => Network::from_bytes(&bytes),
                None => {
                    while !practice.is_done() {
                        practice.step(|lanes, work| self.share_out(lanes, work))?;
                        bar.set_position(run * games + practice.games_played().min(games));
                    }
                    cache.put(&key, &practice.network().to_bytes());
                    practice.network().clone()
                }
            });
        }
        Ok(Policy::new(&rules.set, networks))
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
