//! How many games to practise when nobody says.
//!
//! It is reckoned from the rules, and not by a clock, so that it is the same on any machine.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic};
use crate::host::{Dealer, Host, Recipe};
use crate::limits;
use crate::model::RuleSet;
use crate::players::random::any_move;
use crate::wording::quoted;

/// The usual practice is as many games as this much work allows, and at most so many. Weighing one
/// move counts as 1.
const USUAL_WORK: u64 = 160_000_000;
const MOST_USUAL_GAMES: u64 = 400_000;
const WORK_OF_A_TURN: u64 = 3;
const MOST_BRIEF_GAMES: u64 = 5000;
/// The random deals that show how much work a game is.
const TRIAL_DEALS: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    /// For `trained`, which has nothing but its practice. A game that leaves too little is refused.
    Enough,
    /// For `search`, which makes up for little practice by looking ahead.
    Usual,
    /// For a `search` that has no cache, as in the library and the playground.
    Brief,
}

impl Amount {
    /// Those of one part, where the practice is cut into several.
    pub fn games(
        self,
        rules: &Arc<RuleSet>,
        recipe: Recipe,
        parts: u64,
    ) -> Result<u64, Diagnostic> {
        let usual = (USUAL_WORK / work_of_a_game(rules, recipe)?).min(MOST_USUAL_GAMES);
        if self == Self::Enough && usual < limits::LEAST_USUAL_PRACTICE {
            return Err(too_many_moves(rules));
        }
        let most = if self == Self::Brief { MOST_BRIEF_GAMES } else { u64::MAX };
        let games = (usual / parts).clamp(1, most);
        // Two digits and zeros.
        Ok(games - games % 10_u64.pow(games.ilog10().saturating_sub(1)))
    }
}

fn work_of_a_game(rules: &Arc<RuleSet>, recipe: Recipe) -> Result<u64, Diagnostic> {
    let dealer = Dealer::new(rules, Recipe { seed: 0, slips: 0.0, ..recipe });
    let mut work = 0;
    for number in 0..TRIAL_DEALS {
        let mut host = Host::new(&dealer, number)?;
        while host.turn_in_this_deal(&mut ())?.is_some() {
            work += WORK_OF_A_TURN + host.state().offered_calls(rules).count() as u64;
            work += host.view().moves_from_the_hand().count() as u64;
            host.play(any_move(&host.view()), &mut ());
        }
    }
    Ok((work / TRIAL_DEALS).max(1))
}

fn too_many_moves(rules: &RuleSet) -> Diagnostic {
    let message =
        format!("{} has too many moves for `trained` to learn it quickly", quoted(rules.name()));
    Diagnostic::new(Code::Limit, message)
        .with_help("say how many games to practise with `--practice N`, or use `--player random`")
        .or_in_the_library("say how many games to practise with `Trained::with_practice`")
}
