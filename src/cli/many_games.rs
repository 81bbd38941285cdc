//! Plays the games of a simulation on several threads.

use std::ops::Range;

use indicatif::ProgressBar;

use super::Failure;
use super::practice::IsStopped;
use super::system::parallel;
use crate::analysis::simulate::{Evidence, Experiment};

/// The bar is too slow to hear of each random game.
const RANDOM_GAMES_OF_A_STEP: u64 = 64;

/// Once it is stopped, it counts no more games.
pub fn gather<'a>(
    experiment: &Experiment<'a>,
    count: u64,
    threads: usize,
    bar: &ProgressBar,
    is_stopped: IsStopped,
) -> Result<Evidence<'a>, Failure> {
    let step = if experiment.is_all_random() { RANDOM_GAMES_OF_A_STEP } else { 1 };
    let shown = |number: &u64| {
        if number.is_multiple_of(step) {
            bar.inc(step);
        }
    };
    let play = |numbers: Range<u64>| {
        let numbers = numbers.take_while(|_| !is_stopped()).inspect(shown);
        (experiment.run_until(numbers, is_stopped), 0)
    };
    let mut all = experiment.no_evidence();
    parallel::in_order(experiment.parts(count).into_iter(), threads, play, |batch| {
        for part in batch {
            all.merge(&part?);
        }
        Ok::<_, Failure>(())
    })?;
    Ok(all)
}
