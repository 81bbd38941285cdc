//! One run of practice, which need not be played if a cache has what it would learn.

use std::hash::Hash;

use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic};
use crate::host::Recipe;
pub use crate::players::Lane;
use crate::players::{Learnt, Practice};

/// What practice needs of the machine that it runs on.
pub trait Facilities {
    fn recall(&self, key: &impl Hash) -> Option<Vec<u8>>;

    fn keep(&self, key: &impl Hash, bytes: &[u8]);

    /// Does some work on every lane, on any threads.
    fn share_out(&self, lanes: &mut [Lane], work: &(dyn Fn(&mut Lane) + Sync));

    /// So many more games are done with.
    fn advance(&self, games: u64);

    /// Whether nobody is waiting for it any more.
    fn is_stopped(&self) -> bool;
}

/// Runs with different numbers have different luck.
pub fn run(
    rules: &Rules,
    recipe: Recipe,
    games: u64,
    number: u64,
    machine: &impl Facilities,
) -> Result<Learnt, Diagnostic> {
    let mut practice = Practice::new(&rules.set, recipe, games, number);
    practice.step(|lanes, work| machine.share_out(lanes, work))?;
    // The first step stands for the learner itself, which may change between two releases too.
    let first_step = practice.learnt().to_bytes();
    let key = (rules.meaning(), recipe.length, recipe.vary_givens, games, first_step);
    if let Some(bytes) = machine.recall(&key) {
        machine.advance(games);
        return Ok(Learnt::from_bytes(&bytes));
    }
    machine.advance(practice.games_played());
    while !practice.is_done() {
        if machine.is_stopped() {
            return Err(Diagnostic::new(Code::Usage, "the practice was stopped"));
        }
        let before = practice.games_played();
        practice.step(|lanes, work| machine.share_out(lanes, work))?;
        machine.advance(practice.games_played() - before);
    }
    let learnt = practice.learnt();
    machine.keep(&key, &learnt.to_bytes());
    Ok(learnt)
}
