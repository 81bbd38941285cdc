//! How many games to play when nobody says, so that an answer comes in about a minute at most.
//!
//! It is reckoned from the rules, and not by a clock, so that a command gives the same games anywhere.

use super::Experiment;
use super::played::PlayedGame;
use crate::analysis::lineup::{Lineup, Who};

pub const USUAL_COUNT: u64 = 10_000;
const LEAST_COUNT: u64 = 10;
/// The moves that all playouts of a run may come to. Sampling their deals takes as long again.
const MOVES_OF_A_RUN: f64 = 2e7;
/// What judging one turn's drops costs, counted in such moves.
const MOVES_OF_A_DROP: f64 = 13.0;
/// The random games that show how long a game is.
const TRIAL_GAMES: u64 = 16;

impl Experiment<'_> {
    /// For each of so many runs like this one.
    pub fn usual_count(&self, runs: usize) -> u64 {
        let moves: f64 = (0..self.sides.len()).map(|side| self.moves_tried_in_a_game(side)).sum();
        let count = (MOVES_OF_A_RUN / (moves * runs as f64)) as u64;
        let count = count.clamp(LEAST_COUNT, USUAL_COUNT);
        // One digit and zeros.
        count - count % 10_u64.pow(count.ilog10())
    }

    fn moves_tried_in_a_game(&self, side: usize) -> f64 {
        let (rules, seats) = (self.sides[side], &self.lineups[side].seats);
        let playouts = |who: &Who| match *who {
            Who::Search(playouts) => playouts.into(),
            Who::Trained if rules.well().is_some() => 1.0,
            Who::Random | Who::Trained | Who::Bot(_) => 0.0,
        };
        let playouts = seats.iter().map(playouts).sum::<f64>() / seats.len() as f64;
        if playouts == 0.0 {
            return 0.0;
        }
        if rules.well().is_some() {
            return self.recipe.length as f64 * MOVES_OF_A_DROP;
        }
        let mut players = Lineup::of_all(&self.lineups[side].rules, &Who::Random).seated();
        let (dealer, mut game) = (self.dealer(side), PlayedGame::default());
        let mut tried = 0.0;
        for number in 1..=TRIAL_GAMES {
            // The run itself reports what goes wrong.
            if game.play(&dealer, &mut players, number).is_err() {
                break;
            }
            // On average, a playout starts in the middle of a deal.
            let (moves, deals) = (game.moves as f64, game.deals.max(1) as f64);
            tried += moves * playouts * (moves / deals / 2.0);
        }
        tried / TRIAL_GAMES as f64
    }
}
