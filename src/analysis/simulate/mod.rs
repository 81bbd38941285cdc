//! Statistics of many games, as figures. `report/simulate/` puts them into words.

mod contrast;
mod effort;
mod estimate;
mod fixed_length;
mod measures;
mod played;
mod practice_luck;
mod quantity;
mod sample;
mod shift;
mod statistics;
mod sweep;

use crate::analysis::lineup::Lineup;
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::host::{Dealer, Host, Recipe};
use crate::log::NewLog;
use crate::model::RuleSet;
use crate::players::Policy;
pub use contrast::{Comparisons, Contrast, Contrasted, least_evidence};
pub use effort::USUAL_COUNT;
pub use estimate::{Estimate, Moments, Support};
pub use measures::with_measures;
use played::PlayedGame;
pub use practice_luck::PRACTICE_RUNS;
pub use quantity::{Quantity, Topic};
pub use sample::Sample;
pub use statistics::Statistics;
use std::ops::Range;
pub use sweep::SweptSetting;

/// A run is cut into at most this many parts, whatever the number of threads.
const PARTS: u64 = 1024;
/// Random games are so quick that a part of fewer would be mostly overhead.
const LEAST_RANDOM_PART: u64 = 64;

/// The games that are asked for: those of one rule set, or of two that are to be compared.
pub struct Experiment<'a> {
    pub sides: Vec<&'a RuleSet>,
    /// For each side.
    pub lineups: Vec<Lineup>,
    pub recipe: Recipe,
    /// For each side.
    has_a_fixed_length: Vec<bool>,
    /// For each side: its players after half of their practice, if they are quick to play again.
    halfway: Vec<Option<Lineup>>,
}

/// What some of an experiment's games have shown.
pub struct Evidence<'a> {
    /// For each side.
    pub statistics: Vec<Statistics>,
    /// Between the two sides, or between the players of the only one.
    pub contrast: Contrast<'a>,
    /// For each side, what the second half of practice has changed.
    drift: Vec<Contrast<'a>>,
}

impl<'a> Experiment<'a> {
    /// With a lineup for each side.
    pub fn new(sides: &'a [Rules], lineups: Vec<Lineup>, recipe: Recipe) -> Self {
        let is_fixed = |rules: &Rules| fixed_length::is_proved(&rules.set, recipe);
        let has_a_fixed_length = sides.iter().map(is_fixed).collect();
        let sides = sides.iter().map(|rules| &*rules.set).collect();
        let halfway = lineups.iter().map(Lineup::halfway).collect();
        Self { sides, lineups, recipe, has_a_fixed_length, halfway }
    }

    /// The evidence of no games, to merge more into.
    pub fn no_evidence(&self) -> Evidence<'a> {
        let mut evidence = Evidence {
            statistics: self
                .sides
                .iter()
                .zip(&self.has_a_fixed_length)
                .map(|(rules, &is_fixed)| Statistics::new(rules, is_fixed))
                .collect(),
            contrast: match self.sides[..] {
                [first, second] => Contrast::between_rules(first, second),
                _ => Contrast::between_players(self.sides[0]),
            },
            drift: self.sides.iter().map(|rules| Contrast::between_lineups(rules)).collect(),
        };
        let runs = self.policy().map_or(0, Policy::runs);
        for statistics in &mut evidence.statistics {
            statistics.by_run = vec![statistics.clone(); runs];
        }
        evidence.contrast.by_run = vec![evidence.contrast.clone(); runs];
        evidence
    }

    /// That of any side, if the players have practised.
    pub fn policy(&self) -> Option<&Policy> {
        self.lineups.iter().find_map(|lineup| lineup.policy.as_deref())
    }

    pub fn is_all_random(&self) -> bool {
        self.lineups.iter().all(Lineup::is_all_random)
    }

    /// The numbers of `count` games, in the parts whose evidence is to be merged.
    pub fn parts(&self, count: u64) -> Vec<Range<u64>> {
        let least = if self.is_all_random() { LEAST_RANDOM_PART } else { 1 };
        let size = count.div_ceil(PARTS).max(least);
        let part = |first: u64| first..(first + size).min(count + 1);
        (1..=count).step_by(size as usize).map(part).collect()
    }

    /// Plays the games that have some numbers, each once on every side.
    pub fn run(&self, numbers: impl Iterator<Item = u64>) -> Result<Evidence<'a>, Diagnostic> {
        self.run_until(numbers, || false)
    }

    /// The game in which it is stopped does not count, as its bots may have been cut off.
    pub fn run_until(
        &self,
        numbers: impl Iterator<Item = u64>,
        is_stopped: impl Fn() -> bool,
    ) -> Result<Evidence<'a>, Diagnostic> {
        let mut evidence = self.no_evidence();
        let dealers = Vec::from_iter((0..self.sides.len()).map(|side| self.dealer(side)));
        let mut seats = Vec::from_iter(self.lineups.iter().map(Lineup::seated));
        let mut played = vec![PlayedGame::default(); self.sides.len()];
        let mut halfway =
            Vec::from_iter(self.halfway.iter().map(|own| own.as_ref().map(Lineup::seated)));
        let mut earlier = PlayedGame::default();
        for number in numbers {
            let run = self.policy().map(|policy| policy.run_of(number));
            for (side, game) in played.iter_mut().enumerate() {
                game.play(&dealers[side], &mut seats[side], number)?;
            }
            if is_stopped() {
                break;
            }
            for (side, game) in played.iter().enumerate() {
                evidence.statistics[side].add(number, game, run);
                // A failure that only those players meet is none of the run's.
                if let Some(seats) = halfway[side].as_mut().filter(|_| number <= USUAL_COUNT)
                    && earlier.play(&dealers[side], seats, number).is_ok()
                {
                    evidence.drift[side].add(&earlier, game, None);
                }
            }
            evidence.contrast.add(&played[0], &played[played.len() - 1], run);
        }
        Ok(evidence)
    }

    /// Plays one game of a side again.
    pub fn log(&self, side: usize, number: u64) -> Result<NewLog, Diagnostic> {
        let mut host = Host::new(&self.dealer(side), number)?;
        self.lineups[side].seated().play(&mut host, &mut ())?;
        Ok(host.log())
    }

    fn dealer(&self, side: usize) -> Dealer {
        let dealer = Dealer::new(&self.lineups[side].rules, self.recipe);
        if self.sides.len() == 2 { dealer.in_step_with(self.sides[1 - side]) } else { dealer }
    }
}

impl<'a> Evidence<'a> {
    /// The results of a side that the second half of practice has moved by more than their margins.
    /// Nothing, if that has not been tried.
    pub fn still_moving(&self, side: usize) -> Option<Vec<Contrasted<'a>>> {
        let statistics = &self.statistics[side];
        let mut moved = self.drift[side].comparisons(std::slice::from_ref(statistics)).all;
        moved.retain(|pair| {
            let margin = statistics.estimate(pair.quantities[0]).margin;
            pair.is_beyond_chance && pair.difference.mean.abs() > margin
        });
        (self.drift[side].games > 0).then_some(moved)
    }

    /// Adds later games.
    pub fn merge(&mut self, later: &Self) {
        for (own, later) in self.statistics.iter_mut().zip(&later.statistics) {
            own.merge(later);
        }
        self.contrast.merge(&later.contrast);
        self.drift.iter_mut().zip(&later.drift).for_each(|(own, later)| own.merge(later));
    }
}
