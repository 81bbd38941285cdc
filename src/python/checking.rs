//! `referee.check`, by the same steps as the command.

use std::io::{self, Write};
use std::path::PathBuf;

use pyo3::prelude::*;

use super::rules::Rules;
use super::waiting::{Abandonment, wait_for};
use crate::checking::{CheckRun, Demands, Games, LogChecker, Selection};
use crate::cli::logs::{Logs, any_case_glob, glob};
use crate::cli::many_logs::ManyLogs;
use crate::cli::options::Jobs;
use crate::cli::system::console::progress_bar;
use crate::compile;
use crate::diagnostic::Diagnostic;
use crate::files::Finder;
use crate::report::Styling;
use crate::report::check::{Format, Json, LogResult, Pretty, Showing};
use crate::report::json::write_line;
use crate::source::Source;

const SHOWING: Showing = Showing { expected: false, most: Pretty::VIOLATIONS };

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CheckOptions {
    paths: Vec<PathBuf>,
    /// Logs in JSON, each with a name.
    texts: Vec<(String, String)>,
    include: Vec<String>,
    exclude: Vec<String>,
    ignore_expect: bool,
    complete: bool,
}

/// Two lines for each log: its object, and its report as a string.
struct JsonAndReport;

impl Format for JsonAndReport {
    fn entry(&mut self, entry: &LogResult, out: &mut dyn Write) -> io::Result<()> {
        let mut report = Vec::new();
        Pretty(SHOWING, Styling::PLAIN).entry(entry, &mut report)?;
        Json.entry(entry, out)?;
        write_line(out, &String::from_utf8_lossy(&report).trim_end())
    }
}

/// Gives the lines of the verdicts, and the warnings.
#[pyfunction]
pub fn check(
    py: Python,
    rules: Option<&Rules>,
    options: CheckOptions,
) -> PyResult<(String, Vec<String>)> {
    let rules = rules.map(|rules| rules.own.clone());
    wait_for(py, move |abandonment| check_all(rules, options, &abandonment))
}

fn check_all(
    rules: Option<compile::Rules>,
    options: CheckOptions,
    abandonment: &Abandonment,
) -> PyResult<(String, Vec<String>)> {
    let include = patterns(&options.include, any_case_glob)?;
    let logs = Logs { paths: options.paths, include, exclude: patterns(&options.exclude, glob)? };
    let finder = Finder::default();
    let mut selection = Selection::new(None, &[], &finder)?.judging_by(rules);
    selection.is_for_one_file = logs.is_one_file() || logs.paths.is_empty();
    let demands = Demands { ignores_expect: options.ignore_expect, complete: options.complete };
    let checker =
        LogChecker { selection: &selection, demands, shows_expected: false, lists_every_log: true };
    let (mut run, mut lines) = (CheckRun::new(Box::new(JsonAndReport), SHOWING, false), Vec::new());

    for entry in
        options.texts.into_iter().flat_map(|(name, text)| Games::of(Source::new(name, text)))
    {
        run.add(checker.game(entry).0, &mut lines)?;
    }
    let found = logs.find(&finder)?;
    let many = ManyLogs { logs: &logs, checker, threads: Jobs::default().threads() };
    many.files(&found, &progress_bar(found.len(), "files"), &mut |batch| {
        if abandonment.has_happened() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        batch.into_iter().try_for_each(|checked| run.add(checked, &mut lines))
    })?;
    if run.totals.logs() == 0 {
        return Err(logs.none_found(run.totals.other_json).into());
    }
    selection.check_applied()?;

    let mut warnings =
        Vec::from_iter(run.rule_warnings.iter().map(|own| Styling::PLAIN.diagnostic(own)));
    if run.totals.skipped + run.totals.other_json > 0 {
        warnings.push(run.totals.totals(Styling::PLAIN));
    }
    Ok((String::from_utf8_lossy(&lines).into_owned(), warnings))
}

fn patterns<P, E: ToString>(
    texts: &[String],
    read: fn(&str) -> Result<P, E>,
) -> Result<Vec<P>, Diagnostic> {
    let all: Result<_, E> = texts.iter().map(|text| read(text)).collect();
    all.map_err(|mistake| Diagnostic::usage(mistake.to_string(), "mend the pattern"))
}
