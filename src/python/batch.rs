//! `referee.Batch`: many games that take a step together, so that Python's own cost is shared out.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::arguments::{self, Integer};
use super::errors::{IllegalMove, below_its_name};
use super::game::{go_on, legal_move_at};
use super::rewards;
use super::rules::Rules;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Value, narrow};
use crate::host::{Dealer, Host};
use crate::limits;
use crate::players::{Encoding, EncodingScratch};
use crate::table::Move;
use crate::wording::{counted, quoted};

/// `count` games of one rule set, each waiting for a move. A finished game starts anew.
///
/// Each step makes new arrays, with a row for each game, so the earlier ones may be kept.
/// `seed` and `length` are as for `Rules.deal`.
#[pyclass(module = "referee")]
pub struct Batch {
    /// The rules that deal its games.
    #[pyo3(get)]
    rules: Py<Rules>,
    games: BatchGames,
    /// What whoever is to move in each game sees: a column for each of `Rules.features`.
    #[pyo3(get)]
    observations: Py<PyArray2<u8>>,
    /// The moves that they may make: a column for each of `Rules.moves`.
    #[pyo3(get)]
    masks: Py<PyArray2<bool>>,
    /// Who they are, as an index into `Rules.players`. In a well, it is 0.
    #[pyo3(get)]
    players: Py<PyArray1<i64>>,
    /// Which of the games that the last step finished were ended by `length`, and not by the rules.
    #[pyo3(get)]
    cut_short: Py<PyArray1<bool>>,
    /// A step that fails has moved only some of the games, so there is no going on.
    failure: Option<Diagnostic>,
}

struct BatchGames {
    dealer: Dealer,
    /// How many have been dealt.
    dealt: u64,
    hosts: Vec<Host>,
    /// For each game and seat, the rewards that it has had.
    paid: Vec<Value>,
    scratch: EncodingScratch,
}

/// The arrays, each as one row after another.
struct BatchRows {
    observations: Vec<u8>,
    masks: Vec<bool>,
    players: Vec<i64>,
}

struct BatchStep {
    rewards: Vec<f64>,
    finished: Vec<bool>,
    cut_short: Vec<bool>,
}

type Arrays = (Py<PyArray2<u8>>, Py<PyArray2<bool>>, Py<PyArray1<i64>>);
type RewardsAndFinished<'py> = (Bound<'py, PyArray2<f64>>, Bound<'py, PyArray1<bool>>);

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (rules, count, seed = None, *, length = None))]
    fn new(
        py: Python,
        rules: Py<Rules>,
        count: Integer,
        seed: Option<Integer>,
        length: Option<Integer>,
    ) -> PyResult<Self> {
        let (own, encoding) = (rules.get(), rules.get().encoding()?);
        let most = limits::BATCH_GAMES.min(limits::BATCH_BYTES / encoding.columns() as u64);
        let count = arguments::within("count", count, 1..=most)? as usize;
        let recipe = arguments::recipe(arguments::seed_or_any(py, seed)?, length)?;
        let mut games = BatchGames {
            dealer: Dealer::new(&own.own.set, recipe),
            dealt: 0,
            hosts: Vec::new(),
            paid: vec![0; count * own.own.set.seat_count()],
            scratch: EncodingScratch::default(),
        };
        for _ in 0..count {
            let host = games.deal(own)?;
            games.hosts.push(host);
            py.check_signals()?;
        }
        let (observations, masks, players) = py.detach(|| games.rows(encoding)).into_arrays(py)?;
        let cut_short = PyArray1::zeros(py, count, false).unbind();
        Ok(Self { rules, games, observations, masks, players, cut_short, failure: None })
    }

    /// Makes one move in each game, given as indexes into `Rules.moves`.
    ///
    /// It gives the rewards, with a column for each seat, and which games have finished. If any move
    /// is not legal, it raises `IllegalMove`, and changes no game. If the rules themselves fail, it
    /// raises `Error`, and so does every later step.
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<RewardsAndFinished<'py>> {
        let (py, rules, games) = (actions.py(), self.rules.get(), &mut self.games);
        if let Some(failure) = &self.failure {
            return Err(failure.clone().into());
        }
        let encoding = rules.encoding()?;
        let moves = games.legal_moves(&indexes(actions)?, encoding)?;
        let stepped =
            py.detach(|| games.step(&moves, rules).map(|step| (step, games.rows(encoding))));
        let (step, rows) = stepped.inspect_err(|failure| self.failure = Some(failure.clone()))?;
        (self.observations, self.masks, self.players) = rows.into_arrays(py)?;
        self.cut_short = step.cut_short.into_pyarray(py).unbind();
        let rewards =
            step.rewards.into_pyarray(py).reshape([moves.len(), rules.own.set.seat_count()])?;
        Ok((rewards, step.finished.into_pyarray(py)))
    }

    fn __len__(&self) -> usize {
        self.games.hosts.len()
    }

    fn __repr__(&self) -> String {
        format!(
            "<referee.Batch of {} of {}>",
            counted(self.__len__(), "game"),
            self.rules.get().title()
        )
    }
}

fn indexes(actions: &Bound<PyAny>) -> PyResult<Vec<Integer>> {
    match actions.extract::<PyReadonlyArray1<i64>>() {
        Ok(array) => Ok(array.as_array().iter().map(|&index| index.into()).collect()),
        Err(_) => actions.try_iter()?.map(|index| index?.extract()).collect(),
    }
}

impl BatchGames {
    /// The next game that has a move to make.
    fn deal(&mut self, rules: &Rules) -> Result<Host, Diagnostic> {
        for _ in 0..limits::GAMES_WITHOUT_A_MOVE {
            self.dealt += 1;
            let mut host = Host::new(&self.dealer, self.dealt)?;
            go_on(&mut host)?;
            if !host.is_over() {
                return rules.encoding_for(&host).map(|_| host);
            }
        }
        let (games, name) = (limits::GAMES_WITHOUT_A_MOVE, quoted(rules.own.name()));
        let message = format!("{games} games of {name} in a row have no move to make, the limit");
        Err(Diagnostic::new(Code::Limit, message).with_help("see why with `referee try`"))
    }

    fn legal_moves(&self, indexes: &[Integer], encoding: &Encoding) -> PyResult<Vec<Move>> {
        if indexes.len() != self.hosts.len() {
            let (actions, games) =
                (counted(indexes.len(), "action"), counted(self.hosts.len(), "game"));
            return Err(
                Diagnostic::usage(format!("{actions} for {games}"), "give one for each").into()
            );
        }
        let legal = |(row, (&index, host)): (usize, (&Integer, &Host))| {
            legal_move_at(index, &encoding.moves, host).map_err(|report| {
                let report = below_its_name(&report);
                IllegalMove::new_err(format!("action {index} in game {row} of the batch{report}"))
            })
        };
        indexes.iter().zip(&self.hosts).enumerate().map(legal).collect()
    }

    fn step(&mut self, moves: &[Move], rules: &Rules) -> Result<BatchStep, Diagnostic> {
        let seats = self.dealer.rules.seat_count();
        let (rewards, finished) = (vec![0.0; self.paid.len()], vec![false; moves.len()]);
        let mut step = BatchStep { rewards, cut_short: finished.clone(), finished };
        for (row, &made) in moves.iter().enumerate() {
            let in_this_game = |failure: Diagnostic| {
                failure.and_help(&format!("this was in game {row} of the batch"))
            };
            let (host, paid) = (&mut self.hosts[row], &mut self.paid[row * seats..][..seats]);
            let deals = host.standing().deals;
            host.play(made, &mut ());
            go_on(host).map_err(in_this_game)?;
            if rewards::may_have_changed(host, deals) {
                for (seat, earned) in rewards::returns(host).into_iter().enumerate() {
                    step.rewards[row * seats + seat] =
                        narrow(earned) as f64 - narrow(paid[seat]) as f64;
                    paid[seat] = earned;
                }
            }
            if host.is_over() {
                (step.finished[row], step.cut_short[row]) = (true, host.is_cut_short());
                paid.fill(0);
                self.hosts[row] = self.deal(rules).map_err(in_this_game)?;
            }
        }
        Ok(step)
    }

    fn rows(&mut self, encoding: &Encoding) -> BatchRows {
        let (games, moves) = (self.hosts.len(), encoding.moves.all().len());
        let (mut observations, mut masks) =
            (vec![0; games * encoding.columns()], vec![false; games * moves]);
        let rows = observations.chunks_mut(encoding.columns()).zip(masks.chunks_mut(moves));
        for (host, (observation, mask)) in self.hosts.iter().zip(rows) {
            encoding.write(&host.view(), &mut self.scratch, observation);
            host.view().legal.iter().for_each(|&made| mask[encoding.moves.place_of(made)] = true);
        }
        let players = self.hosts.iter().map(|host| host.view().seat().index() as i64).collect();
        BatchRows { observations, masks, players }
    }
}

impl BatchRows {
    fn into_arrays(self, py: Python) -> PyResult<Arrays> {
        let games = self.players.len();
        let (features, moves) = (self.observations.len() / games, self.masks.len() / games);
        Ok((
            self.observations.into_pyarray(py).reshape([games, features])?.unbind(),
            self.masks.into_pyarray(py).reshape([games, moves])?.unbind(),
            self.players.into_pyarray(py).unbind(),
        ))
    }
}
