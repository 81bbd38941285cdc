//! The player who tries to win, for any [`Game`].

use std::fmt;

use crate::analysis::lineup::study;
use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::players::Searcher;
use crate::table;
use crate::{Figure, Game, Move};

/// A player who tries to win, as `--player search` does. It sees only what the seat that is to move
/// can see, and its move depends on nothing but that and its seed.
///
/// ```
/// use referee::{Game, Rules, Search};
///
/// let rules = Rules::built_in("schnapsen")?;
/// let search = Search::new(&rules).playouts(50).seed(1);
/// let mut game = Game::deal(&rules, 7)?;
/// while let Some(best) = search.choose(&game)? {
///     assert!(game.play(best)?.is_empty());
/// }
/// assert!(game.is_finished());
/// # Ok::<(), referee::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    rules: Rules,
    searcher: Searcher,
    seed: u64,
}

impl Search {
    /// With 100 playouts for a decision, and the seed 0. It studies the rules once, so keep it or
    /// clone it for more games.
    pub fn new(rules: &Rules) -> Self {
        let searcher = Searcher { study: study(&rules.set), playouts: Searcher::USUAL_PLAYOUTS };
        Self { rules: rules.clone(), searcher, seed: 0 }
    }

    /// More playouts give better moves at a card table, and take longer. A well needs none.
    #[must_use]
    pub fn playouts(mut self, playouts: u32) -> Self {
        self.searcher.playouts = playouts;
        self
    }

    /// The same seed gives the same moves, within one release.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A legal move for whoever is to move at a card table, unless the game is finished.
    ///
    /// # Errors
    /// If the game is a well's, or was not started from these `Rules` or a clone of them.
    pub fn choose(&self, game: &Game) -> Result<Option<Move>, Error> {
        game.require_rules(&self.rules, "the search")?;
        if self.rules.set.well().is_some() {
            return Err(Diagnostic::usage(
                "a well's player must be told the figure",
                "use `Search::place`",
            )
            .into());
        }
        Ok(game.chosen_by(None, self.seed, |view| self.searcher.best_move(view)))
    }

    /// A legal drop for the figure that has come, if it has any.
    ///
    /// # Errors
    /// If the figure is not one of this game's, or the game was not started from these `Rules` or a
    /// clone of them.
    pub fn place(&self, game: &Game, figure: Figure) -> Result<Option<Move>, Error> {
        game.require_rules(&self.rules, "the search")?;
        let Some(place) = figure.place_in(&self.rules.set.vocabulary) else {
            return Err(Diagnostic::usage(
                "this figure is from another game",
                "use `Rules::figure`",
            )
            .into());
        };
        Ok(game
            .chosen_by(Some(table::Figure(place)), self.seed, |view| self.searcher.best_move(view)))
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Search").field("rules", &self.rules))
            .field("playouts", &self.searcher.playouts)
            .field("seed", &self.seed)
            .finish()
    }
}
