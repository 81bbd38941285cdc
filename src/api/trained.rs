//! The player who has learnt a rule set, for any [`Game`] at a card table.

use std::fmt;
use std::sync::{Arc, Mutex};

use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::files::locked;
use crate::host::Recipe;
use crate::players::{Amount, Policy, TrainedPlayer};
use crate::{Game, Move};

/// A player who has learnt a card game in practice against itself, as `--player trained` has. It sees
/// only what the seat that is to move can see, and its move depends on nothing but that and its seed.
///
/// ```
/// use referee::{Game, Rules, Trained};
///
/// let rules = Rules::built_in("schnapsen")?;
/// let trained = Trained::with_practice(&rules, 500)?.seed(1);
/// let mut game = Game::deal(&rules, 7)?;
/// while let Some(best) = trained.choose(&game)? {
///     assert!(game.play(best)?.is_empty());
/// }
/// assert!(game.is_finished());
/// # Ok::<(), referee::Error>(())
/// ```
pub struct Trained {
    pub(super) rules: Rules,
    pub(super) policy: Arc<Policy>,
    /// It keeps what it has worked out about the cards from one move to the next.
    player: Mutex<TrainedPlayer>,
    seed: u64,
}

impl Trained {
    /// Practises on this thread, for as many games as the command line would. That may take a minute,
    /// so keep it or clone it.
    ///
    /// # Errors
    /// As for [`Trained::with_practice`], or if the game has too many moves to learn in that time.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        refuse_a_well(rules)?;
        Self::with_practice(rules, Amount::Enough.games(&rules.set, Recipe::legal(0), 1)?)
    }

    /// The same, for so many games.
    ///
    /// # Errors
    /// If the game is a well's, no deal that the rules accept turns up, or its calls never end.
    pub fn with_practice(rules: &Rules, games: u64) -> Result<Self, Error> {
        refuse_a_well(rules)?;
        let policy = Arc::new(Policy::practise(&rules.set, Recipe::legal(0), games, 1, drop)?);
        let player = TrainedPlayer::new(policy.clone()).into();
        Ok(Self { rules: rules.clone(), policy, player, seed: 0 })
    }

    /// Where several moves are about as good, the seed picks one. It is 0 at first.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A legal move for whoever is to move, unless the game is finished.
    ///
    /// # Errors
    /// If the game was not started from these `Rules` or a clone of them.
    pub fn choose(&self, game: &Game) -> Result<Option<Move>, Error> {
        game.require_rules(&self.rules, "the player")?;
        Ok(game.chosen_by(None, self.seed, |view| locked(&self.player).best_move(view)))
    }
}

fn refuse_a_well(rules: &Rules) -> Result<(), Diagnostic> {
    match rules.set.well() {
        Some(_) => Err(Diagnostic::usage("a well needs no practice", "use `Search::place`")),
        None => Ok(()),
    }
}

impl Clone for Trained {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            policy: self.policy.clone(),
            player: locked(&self.player).clone().into(),
            seed: self.seed,
        }
    }
}

impl fmt::Debug for Trained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trained").field("rules", &self.rules).field("seed", &self.seed).finish()
    }
}
