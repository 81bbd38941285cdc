//! referee's reports as Python's exceptions and warnings.

use pyo3::create_exception;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::cli::Failure;
use crate::diagnostic::{self, Diagnostic};
use crate::report::Styling;

create_exception!(
    referee,
    Error,
    PyException,
    "Bad rules, logs or arguments. Its text is the report."
);
create_exception!(referee, IllegalMove, Error, "A move that is not legal. Its text says why.");

/// A report starts on a line of its own, below the exception's name.
pub fn below_its_name(report: &str) -> String {
    format!("\n{}", report.trim_end())
}

impl From<diagnostic::Error> for PyErr {
    fn from(error: diagnostic::Error) -> Self {
        Error::new_err(below_its_name(&Styling::PLAIN.error(&error)))
    }
}

impl From<Diagnostic> for PyErr {
    fn from(diagnostic: Diagnostic) -> Self {
        diagnostic::Error::from(diagnostic).into()
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Reported(error) => error.into(),
            Failure::Output(cause) => cause.into(),
        }
    }
}

/// At the line of Python that has called.
pub fn warn(py: Python, report: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (below_its_name(report),)).map(drop)
}
