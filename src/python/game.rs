//! `referee.Game`: a host, and what it takes to make it again from a pickle.

use numpy::{IntoPyArray, PyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString};

use super::arguments::{self, Integer};
use super::errors::{IllegalMove, below_its_name};
use super::rules::{PARSED, Rules, damaged_pickle};
use super::{Reduced, from_json, own_function, rewards};
use crate::diagnostic::Diagnostic;
use crate::eval::{Seat, Value};
use crate::files::locked;
use crate::host::{Dealer, Host, Recipe, View};
use crate::model::PLAYERS;
use crate::replay::in_brief;
use crate::report::{Styling, protocol, refusal, seat};
use crate::table::{Move, MoveList};
use crate::wording::{counted, quoted};

/// What a view says of the time for a move. It is that of a tournament, but no clock runs here.
const SECONDS: f64 = 1.0;

/// A game or a whole match, from `Rules.deal`. It waits for each move.
#[pyclass(module = "referee")]
pub struct Game {
    rules: Py<Rules>,
    /// Its turn is open, unless it is over.
    pub host: Host,
    recipe: Recipe,
    events: Vec<GameEvent>,
}

#[derive(Clone, Copy, FromPyObject, IntoPyObject)]
pub enum GameEvent {
    /// By its place among the legal ones.
    Move(usize),
    /// By which seat, and from which seed.
    Imagined(usize, u64),
}

/// The version of referee, the rules, the seed, the length and the events.
type Pickled = (String, Py<Rules>, u64, Integer, Vec<GameEvent>);

#[pyfunction]
pub fn restore_game(pickled: Pickled) -> PyResult<Game> {
    let (version, rules, seed, length, events) = pickled;
    if version != env!("CARGO_PKG_VERSION") {
        let message = format!("referee {version} pickled this game, and may have dealt otherwise");
        return Err(Diagnostic::usage(message, "keep games as logs, from `to_ron`").into());
    }
    Game::dealt(rules, arguments::recipe(seed, Some(length))?)?.after(&events)
}

#[pymethods]
impl Game {
    /// The rules that dealt it.
    #[getter]
    pub fn rules(&self) -> &Py<Rules> {
        &self.rules
    }

    /// The seed that dealt it. An imagined game keeps that of the true one.
    #[getter]
    fn seed(&self) -> u64 {
        self.recipe.seed
    }

    /// Whether there is nothing more to play.
    #[getter]
    fn is_finished(&self) -> bool {
        self.host.is_over()
    }

    /// Whether its `length` has ended it, and not its rules.
    #[getter]
    fn is_cut_short(&self) -> bool {
        self.host.is_over() && self.host.is_cut_short()
    }

    /// Whether it has ended because somebody had no legal move.
    #[getter]
    fn is_stuck(&self) -> bool {
        self.host.is_over() && self.host.has_got_stuck()
    }

    /// Who chooses the next move. It is `None` in a well, and once the game is finished.
    #[getter]
    fn player(&self) -> Option<&String> {
        let players = self.rules.get().own.players();
        players.get(self.host.view().seat().index()).filter(|_| !self.is_finished())
    }

    /// The moves that they may make.
    #[getter]
    fn legal(&self) -> Vec<String> {
        let vocabulary = &self.host.rules().vocabulary;
        self.host.view().legal.iter().map(|made| made.text(vocabulary)).collect()
    }

    /// Once it is finished: what each player is ranked by, or in a well that one number.
    #[getter]
    fn results<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (players, results) = (self.rules.get().own.players(), self.host.results());
        match players {
            _ if !self.is_finished() => py.None().into_bound_py_any(py),
            [] => results[0].into_bound_py_any(py),
            _ => Ok(players.iter().zip(results).into_py_dict(py)?.into_any()),
        }
    }

    /// For each seat, the sum of its rewards so far. More is better. At the end that is its result,
    /// with a minus where the lowest wins.
    #[getter]
    fn returns(&self) -> Vec<Value> {
        rewards::returns(&self.host)
    }

    /// All that a seat can see, as a bot's `turn` has it. Without a seat, it is whoever is to move.
    #[pyo3(signature = (seat = None))]
    fn view<'py>(&self, py: Python<'py>, seat: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &protocol::turn(&self.view_of(seat)?, SECONDS))
    }

    /// The same as numbers, which `Rules.features` names. They are all 0 when it is not the seat's turn.
    #[pyo3(signature = (seat = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&str>,
    ) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let (rules, view) = (self.rules.get(), self.view_of(seat)?);
        let row = rules.encoding_for(&self.host)?.row(&view, &mut locked(&rules.scratch));
        Ok(row.into_pyarray(py))
    }

    /// For each of `Rules.moves`, whether a seat may make it now.
    #[pyo3(signature = (seat = None))]
    fn mask<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&str>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let moves = &self.rules.get().encoding_for(&self.host)?.moves;
        Ok(moves.mask(self.view_of(seat)?.legal).into_pyarray(py))
    }

    /// Makes a move, given as text or as an index into `Rules.moves`.
    ///
    /// One that is not legal raises `IllegalMove`, and leaves the game as it was.
    #[pyo3(signature = (r#move, /))]
    fn play(&mut self, py: Python, r#move: &Bound<PyAny>) -> PyResult<()> {
        let made = match r#move.cast::<PyString>() {
            Ok(text) => legal_move_called(&text.to_cow()?, &self.host),
            Err(_) => {
                let moves = &self.rules.get().encoding_for(&self.host)?.moves;
                legal_move_at(r#move.extract()?, moves, &self.host)
            }
        };
        self.make(py, made.map_err(|report| IllegalMove::new_err(below_its_name(&report)))?)
    }

    /// Lets `others` make the moves of all other seats, until it is this seat's turn or the game is
    /// finished. It is a `Player`, or anything else that has `choose(game)`.
    fn play_until(slf: &Bound<Self>, seat: &str, others: &Bound<PyAny>) -> PyResult<()> {
        let seat = arguments::seat(seat, slf.try_borrow()?.host.rules())?;
        let awaits_another = |game: &Self| !game.is_finished() && game.host.view().seat() != seat;
        while awaits_another(&*slf.try_borrow()?) {
            let chosen = others.call_method1("choose", (slf,))?;
            slf.try_borrow_mut()?.play(slf.py(), &chosen)?;
        }
        Ok(())
    }

    /// The same game, hidden cards and all, which goes on apart from this one.
    fn copy(&self, py: Python) -> Self {
        let Self { rules, host, recipe, events } = self;
        Self {
            rules: rules.clone_ref(py),
            host: host.clone(),
            recipe: *recipe,
            events: events.clone(),
        }
    }

    /// A game that looks the same from a seat. All that the seat has not seen of this deal is drawn
    /// anew, and so are the deals or the figures to come. Without a seat, it is whoever is to move.
    #[pyo3(signature = (seat = None, seed = None))]
    fn imagine(&self, py: Python, seat: Option<&str>, seed: Option<Integer>) -> PyResult<Self> {
        let (seat, seed) = (self.view_of(seat)?.seat(), arguments::seed_or_any(py, seed)?);
        let mut imagined = self.copy(py);
        py.detach(|| imagined.reimagine(seat, seed))?;
        Ok(imagined)
    }

    /// The game so far as a log. It names a rule file of your own by its whole path, and rules from
    /// `parse` as `NAME.rules`, to be saved beside it.
    fn to_ron(&self) -> String {
        let rules = &self.rules.get().own;
        let mut log = self.host.log();
        for deal in log.earlier_deals.iter_mut().flatten().chain([&mut log.game]) {
            deal.opening.state_pinned_givens(&rules.set);
        }
        let is_stated =
            |name| name == PLAYERS || rules.set.givens.iter().any(|given| given.fact.name == name);
        let unstated = rules.settings().filter(|&(name, _)| !is_stated(name));
        log.heading = unstated.map(|(name, value)| format!("Needs --set {name}={value}")).collect();
        log.rules = Some(match rules.source().file() {
            Some(file) => file.display().to_string(),
            None if rules.source().name() == PARSED => format!("{}.rules", rules.name()),
            None => rules.name().to_owned(),
        });
        log.text(&rules.set)
    }

    /// The table as whoever is to move sees it, or how the game has come out.
    fn __str__(&self) -> String {
        if self.is_finished() {
            return Styling::PLAIN.wrapped(&seat::result(&self.host), 0);
        }
        let whose = self.player().map(|player| format!("You are {player}."));
        Vec::from_iter(whose.into_iter().chain(seat::turn(&self.host.view(), Styling::PLAIN)))
            .join("\n")
    }

    fn __repr__(&self) -> String {
        let moves = self.events.iter().filter(|event| matches!(event, GameEvent::Move(_))).count();
        let stage = match self.player() {
            _ if self.is_finished() => ", finished".to_owned(),
            player => player.map(|player| format!(", {player} to move")).unwrap_or_default(),
        };
        format!(
            "<referee.Game of {} after {}{stage}>",
            self.rules.get().title(),
            counted(moves, "move")
        )
    }

    fn __copy__(&self, py: Python) -> Self {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> Self {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Pickled,)> {
        let Self { rules, recipe, events, .. } = self.copy(py);
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let pickled = (version, rules, recipe.seed, recipe.length as Integer, events);
        Ok((own_function(py, "restore_game")?, (pickled,)))
    }
}

impl Game {
    pub fn dealt(rules: Py<Rules>, recipe: Recipe) -> PyResult<Self> {
        let mut host = Host::new(&Dealer::new(&rules.get().own.set, recipe), 1)?;
        go_on(&mut host)?;
        Ok(Self { rules, host, recipe, events: Vec::new() })
    }

    fn after(mut self, events: &[GameEvent]) -> PyResult<Self> {
        for &event in events {
            match event {
                GameEvent::Move(place) => {
                    self.advance(*self.host.view().legal.get(place).ok_or_else(damaged_pickle)?)?;
                }
                GameEvent::Imagined(seat, seed) if seat < self.host.rules().seat_count() => {
                    self.reimagine(Seat::new(seat), seed)?;
                }
                GameEvent::Imagined(..) => return Err(damaged_pickle().into()),
            }
        }
        Ok(self)
    }

    /// If the rules fail at a move, the game goes back to what it was.
    fn make(&mut self, py: Python, legal: Move) -> PyResult<()> {
        let Err(failure) = self.advance(legal) else { return Ok(()) };
        *self = Self::dealt(self.rules.clone_ref(py), self.recipe)?.after(&self.events)?;
        Err(failure.into())
    }

    fn advance(&mut self, legal: Move) -> Result<(), Diagnostic> {
        let place = self.host.view().legal.iter().position(|&own| own == legal);
        self.host.play(legal, &mut ());
        go_on(&mut self.host)?;
        self.events.push(GameEvent::Move(place.expect("the move is legal")));
        Ok(())
    }

    fn reimagine(&mut self, seat: Seat, seed: u64) -> Result<(), Diagnostic> {
        if self.is_finished() {
            return Err(game_over());
        }
        let imagined = self.rules.get().open_rules().imagine(&self.host, seat, seed);
        self.host = imagined.ok_or_else(|| {
            Diagnostic::usage(
                "no deal turned up that fits all that the seat has seen",
                "try another seed",
            )
        })?;
        self.events.push(GameEvent::Imagined(seat.index(), seed));
        Ok(())
    }

    fn view_of(&self, seat: Option<&str>) -> Result<View<'_>, Diagnostic> {
        match seat {
            Some(name) => Ok(self.host.view_of(arguments::seat(name, self.host.rules())?)),
            None => Ok(self.host.view()),
        }
    }
}

/// Opens the next turn, unless the game is over or its rules have failed.
#[inline]
pub fn go_on(game: &mut Host) -> Result<(), Diagnostic> {
    game.next_turn(&mut ())?;
    game.fault().map_or(Ok(()), |fault| Err(game.rules().explain_fault(fault, None)))
}

pub fn game_over() -> Diagnostic {
    Diagnostic::usage("the game is finished", "look at `is_finished` first")
}

/// The error is the report.
#[inline]
pub fn legal_move_at(index: Integer, moves: &MoveList, game: &Host) -> Result<Move, String> {
    match usize::try_from(index).ok().and_then(|index| moves.all().get(index)) {
        Some(&made) => if_legal(made, game),
        None => {
            let help =
                format!("an index into `rules.moves` is from 0 to {}", moves.all().len() - 1);
            Err(plainly(&Diagnostic::usage(format!("there is no move {index}"), help)))
        }
    }
}

fn legal_move_called(text: &str, game: &Host) -> Result<Move, String> {
    let Some(made) = game.view().read_move(text) else {
        let help = in_brief(game.view().legal, &game.rules().vocabulary);
        return Err(plainly(&Diagnostic::usage(
            format!("{} is no move of this game", quoted(text)),
            help,
        )));
    };
    if_legal(made, game)
}

#[inline]
fn if_legal(made: Move, game: &Host) -> Result<Move, String> {
    match game.view().legal {
        legal if legal.contains(&made) => Ok(made),
        [] => Err(plainly(&game_over())),
        _ => Err(refusal::text(game, made)),
    }
}

fn plainly(diagnostic: &Diagnostic) -> String {
    Styling::PLAIN.diagnostic(diagnostic)
}
