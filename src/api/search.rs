//! The player who tries to win, for any [`Game`].

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::analysis::lineup::Lineup;
use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::players::Searcher;
use crate::table;
use crate::{Figure, Game, Move, Trained};

/// A player who looks ahead, as `--player search` does. It sees only what the seat that is to move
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
    /// Once it has practised.
    lineup: Arc<OnceLock<Result<Lineup, Diagnostic>>>,
    playouts: u32,
    seed: u64,
}

impl Search {
    /// With 100 playouts for a decision, and the seed 0. Before its first move at a card table it
    /// practises briefly, so keep it or clone it for more games.
    pub fn new(rules: &Rules) -> Self {
        let (lineup, playouts) = (Arc::default(), Searcher::USUAL_PLAYOUTS);
        Self { rules: rules.clone(), lineup, playouts, seed: 0 }
    }

    /// The same, with what a player has learnt in place of that brief practice. With
    /// [`Trained::new`], it is as strong as `--player search`.
    pub fn with(trained: &Trained) -> Self {
        let lineup = Lineup::new(&trained.rules.set, Vec::new()).knowing(trained.policy.clone());
        Self { lineup: Arc::new(Ok(lineup).into()), ..Self::new(&trained.rules) }
    }

    /// More playouts give better moves at a card table, and take longer. A well needs none.
    #[must_use]
    pub fn playouts(self, playouts: u32) -> Self {
        Self { playouts, ..self }
    }

    /// The same seed gives the same moves, within one release.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A legal move for whoever is to move at a card table, unless the game is finished.
    ///
    /// # Errors
    /// If the game is a well's, was not started from these `Rules` or a clone of them, or cannot be
    /// practised, as for [`Trained::with_practice`].
    pub fn choose(&self, game: &Game) -> Result<Option<Move>, Error> {
        game.require_rules(&self.rules, "the search")?;
        if self.rules.set.well().is_some() {
            return Err(Diagnostic::usage(
                "a well's player must be told the figure",
                "use `Search::place`",
            )
            .into());
        }
        self.best_move(game, None)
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
        self.best_move(game, Some(table::Figure(place)))
    }

    fn best_move(&self, game: &Game, figure: Option<table::Figure>) -> Result<Option<Move>, Error> {
        let lineup = self.lineup.get_or_init(|| Lineup::of_brief_searchers(&self.rules.set));
        let lineup = lineup.as_ref().map_err(Diagnostic::clone)?;
        Ok(game.chosen_by(figure, self.seed, |view| lineup.search(view, self.playouts)))
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Search").field("rules", &self.rules))
            .field("playouts", &self.playouts)
            .field("seed", &self.seed)
            .finish()
    }
}
