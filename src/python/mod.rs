//! The compiled part of the Python package. `referee/` has the rest, and the types of all that is here.
//!
//! The doc comments of what Python can reach are its docstrings.

mod arguments;
mod batch;
mod checking;
mod errors;
mod game;
mod player;
mod questions;
mod rewards;
mod rules;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        batch::Batch,
        checking::check,
        errors::{Error, IllegalMove},
        game::{Game, restore_game},
        player::{Player, Search, Trained},
        questions::{compare, simulate},
        rules::{Rules, load, parse, restore_rules, shipped},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `referee` command, and gives its exit code.
    #[pyfunction]
    fn command_line(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::main_with(&words))
    }
}

/// What a pickle calls to make its object again, and with what.
type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

fn own_function<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("referee._native")?.getattr(name)
}

fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json,))
}
