//! referee's own players.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;

use super::arguments::{self, Integer};
use super::game::{Game, game_over};
use super::rules::Rules;
use super::waiting::wait_for;
use crate::analysis::lineup::{Lineup, Who};
use crate::cli::practice::Schedule;
use crate::diagnostic::Diagnostic;
use crate::files::locked;
use crate::host::{Host, Recipe, View};
use crate::limits;
use crate::players::{TrainedPlayer, any_move};
use crate::table::Move;

/// One of referee's players, as `--player` names it: "random", "trained", "search" or "search:PLAYOUTS".
///
/// It sees only what the seat that is to move can see. All but "random" first practise a card game, for
/// `practice` games or as many as a tournament would, and keep what they learn in the command's cache.
///
/// It makes the same choice whenever it meets the same turn of a game. Another `seed` gives other luck.
#[pyclass(frozen, subclass, module = "referee")]
pub struct Player {
    rules: Py<Rules>,
    /// It has this player in every seat.
    lineup: Arc<Lineup>,
    /// It keeps what it has worked out about the cards from one move to the next.
    trained: Option<Mutex<TrainedPlayer>>,
    practice: Option<u64>,
    seed: u64,
}

/// The player who has learnt the rules by playing against itself. See `Player`.
#[pyclass(frozen, extends = Player, module = "referee")]
pub struct Trained;

/// The player who also looks ahead, with so many playouts for a decision. See `Player`.
#[pyclass(frozen, extends = Player, module = "referee")]
pub struct Search(u32);

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (rules, who, practice = None, seed = 0))]
    fn new(
        rules: Bound<Rules>,
        who: &str,
        practice: Option<Integer>,
        seed: Integer,
    ) -> PyResult<Self> {
        Self::after_practice(rules, arguments::who(who)?, practice, seed)
    }

    /// A legal move for whoever is to move. The game stays as it is.
    fn choose(&self, py: Python, game: &Game) -> PyResult<String> {
        Ok(self.best_move(py, game)?.text(&game.host.rules().vocabulary))
    }

    fn __repr__(&self) -> String {
        format!("<referee.Player {} of {}>", self.lineup.seats[0], self.rules.get().title())
    }

    fn __getnewargs__(&self, py: Python) -> (Py<Rules>, String, Option<u64>, u64) {
        (self.rules.clone_ref(py), self.lineup.seats[0].to_string(), self.practice, self.seed)
    }
}

#[pymethods]
impl Trained {
    #[new]
    #[pyo3(signature = (rules, practice = None, seed = 0))]
    fn new(
        rules: Bound<Rules>,
        practice: Option<Integer>,
        seed: Integer,
    ) -> PyResult<PyClassInitializer<Self>> {
        let player = Player::after_practice(rules, Who::Trained, practice, seed)?;
        Ok(PyClassInitializer::from(player).add_subclass(Self))
    }

    fn __getnewargs__(slf: &Bound<Self>) -> (Py<Rules>, Option<u64>, u64) {
        let (rules, _, practice, seed) = slf.as_super().get().__getnewargs__(slf.py());
        (rules, practice, seed)
    }
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (rules, playouts = 100, practice = None, seed = 0))]
    fn new(
        rules: Bound<Rules>,
        playouts: Integer,
        practice: Option<Integer>,
        seed: Integer,
    ) -> PyResult<PyClassInitializer<Self>> {
        let playouts = arguments::within("playouts", playouts, 1..=limits::PLAYOUTS.into())? as u32;
        let player = Player::after_practice(rules, Who::Search(playouts), practice, seed)?;
        Ok(PyClassInitializer::from(player).add_subclass(Self(playouts)))
    }

    fn __getnewargs__(slf: &Bound<Self>) -> (Py<Rules>, u32, Option<u64>, u64) {
        let (rules, _, practice, seed) = slf.as_super().get().__getnewargs__(slf.py());
        (rules, slf.get().0, practice, seed)
    }
}

impl Player {
    fn after_practice(
        rules: Bound<Rules>,
        who: Who,
        practice: Option<Integer>,
        seed: Integer,
    ) -> PyResult<Self> {
        let (practice, seed) = (arguments::practice(practice)?, arguments::seed(seed)?);
        let own = rules.get().own.clone();
        let lineup = wait_for(rules.py(), move |abandonment| {
            let is_stopped = &|| abandonment.has_happened();
            let schedule = Schedule { is_stopped, ..Schedule::once(Recipe::legal(0)) };
            Ok(schedule.prepare(Lineup::of_all(&own.set, &who), &own, practice)?)
        })?;
        let trained = lineup.policy.is_some().then(|| lineup.trained().into());
        Ok(Self { rules: rules.unbind(), lineup: lineup.into(), trained, practice, seed })
    }

    fn best_move(&self, py: Python, game: &Game) -> PyResult<Move> {
        let (own, other, host) = (self.rules.get(), game.rules().get(), &game.host);
        if !own.plays_like(other) {
            let message =
                format!("this player of {} is given a game of {}", own.title(), other.title());
            return Err(Diagnostic::usage(message, "make both from the same rules").into());
        }
        if host.is_over() {
            return Err(game_over().into());
        }
        let view = &with_luck(host, self.seed);
        Ok(match (&self.lineup.seats[0], &self.trained) {
            (Who::Random, _) => any_move(view),
            (&Who::Search(playouts), Some(_)) if view.legal.len() > 1 => {
                let (lineup, host, seed) = (self.lineup.clone(), host.clone(), self.seed);
                wait_for(py, move |_| Ok(lineup.search(&with_luck(&host, seed), playouts)))?
            }
            (_, Some(trained)) => locked(trained).best_move(view),
            (_, None) => py.detach(|| self.lineup.hint(view)),
        })
    }
}

/// With the seed 0, a player has the luck that it would have in the commands.
fn with_luck(host: &Host, seed: u64) -> View<'_> {
    let view = host.view();
    View::new(host, view.legal, view.seed ^ seed)
}
