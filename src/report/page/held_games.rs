//! The games that a page holds, within its limits.

use super::game::PageGame;
use super::matches::PageMatch;
use super::texts::Texts;
use crate::limits;
use crate::replay::{DealVerdict, Verdict};
use crate::report::explain::Story;

/// Of a game that is too long for a page, so many rounds or moves on each side of what is to be seen.
const SURROUNDINGS: usize = 50;

#[derive(Default)]
pub struct HeldGames {
    pub texts: Texts,
    pub games: Vec<PageGame>,
    pub matches: Vec<PageMatch>,
    frames: usize,
}

impl HeldGames {
    /// Takes as many deals of one log as there is room for, and gives the place of the first. `centre`
    /// says which round or move of a deal is to be seen, if not all can be.
    pub fn add<'a>(
        &mut self,
        verdict: &'a Verdict,
        deals: impl Iterator<Item = &'a DealVerdict>,
        centre: impl Fn(&Story) -> usize,
    ) -> Option<usize> {
        let first = self.games.len();
        for deal in deals {
            if self.is_full() {
                break;
            }
            let mut story = Story { verdict, deal, range: 1..=usize::MAX, lists_every_move: true };
            if deal.replay.game.length() - deal.tally.unplayed > limits::PAGE_MOVES {
                let centre = centre(&story);
                story.range = centre.saturating_sub(SURROUNDINGS).max(1)..=centre + SURROUNDINGS;
            }
            if let Some(mut game) = PageGame::new(&story, &mut self.texts) {
                game.in_match = verdict.as_match().map(|_| self.matches.len());
                self.frames += game.frames.len();
                self.games.push(game);
            }
        }
        if self.games.len() == first {
            return None;
        }
        self.matches.extend(verdict.as_match().map(|whole| PageMatch::new(whole, &mut self.texts)));
        Some(first)
    }

    pub fn is_full(&self) -> bool {
        self.games.len() >= limits::PAGE_GAMES || self.frames >= limits::PAGE_GAMES_MOVES
    }
}
