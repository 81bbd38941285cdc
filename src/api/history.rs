//! The moves of a game, kept so that a copy of a long one is cheap.

use std::sync::Arc;

use crate::model::RuleSet;
use crate::table::{FirstBreach, Move, Opening, State, Transcript};

/// So many moves go into one shared piece.
const PIECE: usize = 128;

#[derive(Clone, Debug)]
pub struct History {
    opening: Arc<Opening>,
    earlier: Vec<Arc<[Move]>>,
    latest: Vec<Move>,
}

impl History {
    pub fn new(opening: Opening) -> Self {
        Self { opening: opening.into(), earlier: Vec::new(), latest: Vec::with_capacity(PIECE / 4) }
    }

    #[inline]
    pub fn push(&mut self, made: Move) {
        if self.latest.len() == PIECE {
            self.earlier.push(self.latest.as_slice().into());
            self.latest.clear();
        }
        self.latest.push(made);
    }

    /// Only the table knows where rounds begin, so the game is played again.
    pub fn transcript(&self, rules: &RuleSet) -> Transcript {
        let mut game = Transcript::new(Opening::clone(&self.opening));
        let mut state = State::start(rules, &self.opening, &mut FirstBreach::default())
            .expect("this game has started before");
        for &made in self.earlier.iter().flat_map(|piece| &**piece).chain(&self.latest) {
            game.push(made, &state, rules);
            // Only the last move can have failed.
            let _ = state.step(rules, made, &mut FirstBreach::default());
        }
        game
    }
}
