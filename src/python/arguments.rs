//! Python's values, held to the limits that the command line has.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::analysis::lineup::{Who, seat_called};
use crate::checking::Assignment;
use crate::diagnostic::Diagnostic;
use crate::eval::Seat;
use crate::host::Recipe;
use crate::limits;
use crate::model::RuleSet;
use crate::wording::quoted;

/// A number as Python hands it over, which may be negative or huge.
pub type Integer = i128;

pub fn within(name: &str, number: Integer, range: RangeInclusive<u64>) -> Result<u64, Diagnostic> {
    u64::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let help = format!("give a number from {} to {}", range.start(), range.end());
        Diagnostic::usage(format!("`{name}` cannot be {number}"), help)
    })
}

pub fn seed(seed: Integer) -> Result<u64, Diagnostic> {
    within("seed", seed, 0..=u64::MAX)
}

pub fn seed_or_any(py: Python, given: Option<Integer>) -> PyResult<u64> {
    match given {
        Some(given) => Ok(seed(given)?),
        None => py.import("secrets")?.call_method1("randbits", (63,))?.extract(),
    }
}

pub fn recipe(seed: u64, length: Option<Integer>) -> Result<Recipe, Diagnostic> {
    let Some(length) = length else { return Ok(Recipe::legal(seed)) };
    let length = within("length", length, 1..=limits::LENGTH as u64)? as usize;
    Ok(Recipe { length, ..Recipe::legal(seed) })
}

pub fn practice(games: Option<Integer>) -> Result<Option<u64>, Diagnostic> {
    games.map(|games| within("practice", games, 1..=limits::PRACTICE_GAMES)).transpose()
}

pub fn seat(name: &str, rules: &RuleSet) -> Result<Seat, Diagnostic> {
    seat_called(name, rules).map(Seat::new)
}

pub fn who(text: &str) -> Result<Who, Diagnostic> {
    let refusal = |help| Diagnostic::usage(format!("{} is no player", quoted(text)), help);
    let built_in = "choose `random`, `trained`, `search` or `search:PLAYOUTS`";
    Who::built_in(text).map_err(refusal)?.ok_or_else(|| refusal(built_in.to_owned()))
}

pub fn assignments(set: Option<&Bound<PyDict>>) -> PyResult<Vec<Assignment>> {
    let assignment = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
        Ok(Assignment { game: None, name: name.extract()?, value: as_written(&value, true)? })
    };
    set.into_iter().flatten().map(assignment).collect()
}

/// A value as a rule file has it. A string is that already.
fn as_written(value: &Bound<PyAny>, may_be_a_set: bool) -> PyResult<String> {
    if value.is_none() || value.is_instance_of::<PyBool>() {
        return Ok(value.str()?.to_cow()?.to_lowercase());
    }
    match value.try_iter() {
        Ok(items) if may_be_a_set && !value.is_instance_of::<PyString>() => {
            let items = items.map(|item| as_written(&item?, false));
            Ok(format!("[{}]", items.collect::<PyResult<Vec<_>>>()?.join(", ")))
        }
        _ => value.str()?.extract(),
    }
}
