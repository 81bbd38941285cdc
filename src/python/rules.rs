//! `referee.Rules`, and the ways to get one.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::arguments::{self, Integer};
use super::errors::warn;
use super::game::Game;
use super::{Reduced, own_function};
use crate::checking::Selection;
use crate::compile::{self, Chain, Parents};
use crate::diagnostic::{self, Code, Diagnostic};
use crate::files::{Finder, built_in};
use crate::host::{Dealer, Host, Recipe};
use crate::players::{Encoding, EncodingScratch, OpenRules};
use crate::report::{Styling, titles_with_settings};
use crate::source::Source;
use crate::wording::quoted;

/// What reports call the text that `parse` is given.
pub const PARSED: &str = "<text>";

/// A checked rule set, from `load` or `parse`. It never changes.
#[pyclass(frozen, module = "referee")]
pub struct Rules {
    pub own: compile::Rules,
    meaning: Vec<Vec<String>>,
    /// These are made when they are first needed.
    encoding: OnceLock<Result<Encoding, Diagnostic>>,
    open_rules: OnceLock<OpenRules>,
    pub scratch: Mutex<EncodingScratch>,
}

/// Each file's name, path and text, and then each changed setting. So a pickle needs no file.
type Texts = (Vec<(String, Option<PathBuf>, String)>, Vec<(String, String)>);

/// Reads a rule file, or the rules that have a name. `set` changes settings, as `--set` does.
#[pyfunction]
#[pyo3(signature = (rules, set = None))]
pub fn load(py: Python, rules: PathBuf, set: Option<&Bound<PyDict>>) -> PyResult<Rules> {
    Rules::of_source(py, Finder::default().find(&rules.to_string_lossy(), "".as_ref())?, set)
}

/// The same for the text of a rule file.
#[pyfunction]
#[pyo3(signature = (text, set = None))]
pub fn parse(py: Python, text: String, set: Option<&Bound<PyDict>>) -> PyResult<Rules> {
    Rules::of_source(py, Source::new(PARSED, text), set)
}

/// The names of the rule sets that come with referee.
#[pyfunction]
pub fn shipped() -> Vec<&'static str> {
    built_in::names().collect()
}

#[pyfunction]
pub fn restore_rules(texts: Texts) -> PyResult<Rules> {
    let (files, settings) = texts;
    let sources =
        files.into_iter().map(|(name, path, text)| Source::decode(name, path, text.into()));
    let lineage = Lineage(sources.collect());
    let own = lineage.0.first().ok_or_else(damaged_pickle)?;
    let chain = Chain::load(own.clone(), &lineage);
    let chain = settings
        .iter()
        .fold(chain, |chain, (name, value)| chain.with_setting("--set", name, value));
    Ok(Rules::of(compile::Rules::from_chain(chain)?))
}

/// Each file extends the next.
struct Lineage(Vec<Source>);

impl Parents for Lineage {
    fn parent(&self, _: &str, child: &Source) -> Result<Source, Diagnostic> {
        let mut from_the_child = self.0.iter().skip_while(|own| own.name() != child.name());
        from_the_child.nth(1).cloned().ok_or_else(damaged_pickle)
    }
}

pub fn damaged_pickle() -> Diagnostic {
    Diagnostic::usage("this pickle is damaged", "make it again")
}

#[pymethods]
impl Rules {
    /// The name on the `game` line.
    #[getter]
    fn name(&self) -> &str {
        self.own.name()
    }

    /// The text of the rule file.
    #[getter]
    fn text(&self) -> &str {
        self.own.source().text()
    }

    /// The players, in the order of their seats. A well has none.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.own.players())
    }

    /// Every move of the game. An action is an index into it.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let moves = self.encoding()?.moves.all().iter();
        PyTuple::new(py, moves.map(|made| made.text(&self.own.set.vocabulary)))
    }

    /// The name of each number of an observation.
    #[getter]
    fn features<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.encoding()?.names(&self.own.set))
    }

    /// Starts a game, or a whole match. Without a seed, it is a new one each time.
    ///
    /// `length` is the most rounds, or the most figures in a well: 100 unless it is given.
    #[pyo3(signature = (seed = None, *, length = None))]
    fn deal(slf: &Bound<Self>, seed: Option<Integer>, length: Option<Integer>) -> PyResult<Game> {
        let recipe = arguments::recipe(arguments::seed_or_any(slf.py(), seed)?, length)?;
        Game::dealt(slf.clone().unbind(), recipe)
    }

    fn __repr__(&self) -> String {
        format!("<referee.Rules {}>", self.title())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.name() == other.name() && self.meaning == other.meaning
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.name().into_pyobject(py)?.hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Texts,)> {
        let files = self.own.chain.layers.iter().map(|layer| {
            let source = &layer.source;
            (source.name().to_owned(), source.file().map(PathBuf::from), source.text().to_owned())
        });
        let settings = self.own.settings().map(|(name, value)| (name.to_owned(), value));
        Ok((own_function(py, "restore_rules")?, ((files.collect(), settings.collect()),)))
    }
}

impl Rules {
    fn of(own: compile::Rules) -> Self {
        let (encoding, open_rules, scratch) = Default::default();
        Self { meaning: own.meaning(), own, encoding, open_rules, scratch }
    }

    fn of_source(py: Python, source: Source, set: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let (assignments, finder) = (arguments::assignments(set)?, Finder::default());
        let rules = py.detach(|| {
            let selection = Selection::new(None, &assignments, &finder)?;
            let rules = selection.load(source)?;
            selection.check_settings()?;
            Ok::<_, diagnostic::Error>(rules)
        })?;
        for warning in rules.warnings().iter().filter(|warning| !warning.is(&Code::Unused)) {
            warn(py, &Styling::PLAIN.diagnostic(warning))?;
        }
        Ok(Self::of(rules))
    }

    /// Its name, with the settings that were changed.
    pub fn title(&self) -> String {
        titles_with_settings(std::slice::from_ref(&self.own)).concat()
    }

    pub fn plays_like(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.meaning == other.meaning
    }

    pub fn open_rules(&self) -> &OpenRules {
        self.open_rules.get_or_init(|| OpenRules::of(&self.own.set))
    }

    pub fn encoding(&self) -> Result<&Encoding, Diagnostic> {
        let rules = &self.own.set;
        let made = || {
            let any_game = || Host::new(&Dealer::new(rules, Recipe::legal(0)), 1);
            let width =
                if rules.well().is_some() { any_game()?.state().stack().width() } else { 0 };
            Ok(Encoding::of(rules, width))
        };
        self.encoding.get_or_init(made).as_ref().map_err(Diagnostic::clone)
    }

    /// The same, unless a game has other moves than that has.
    pub fn encoding_for(&self, game: &Host) -> Result<&Encoding, Diagnostic> {
        let encoding = self.encoding()?;
        if encoding.moves.width != game.state().stack().width() {
            let message = format!("the wells of {} differ in width", quoted(self.name()));
            let help = "actions and observations need one width, so fix it with `set`";
            return Err(Diagnostic::usage(message, help));
        }
        Ok(encoding)
    }
}
