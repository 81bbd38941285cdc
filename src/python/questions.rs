//! `referee.simulate` and `referee.compare`, which give the JSON of their commands.

use std::rc::Rc;
use std::time::Duration;

use pyo3::prelude::*;

use super::arguments::{self, Integer};
use super::rules::Rules;
use super::waiting::{Abandonment, wait_for};
use crate::analysis::diff::Aspects;
use crate::analysis::lineup::{Lineup, Who};
use crate::analysis::proofs::{self, Answered, Question, SearchLimits};
use crate::analysis::simulate::{Experiment, with_measures};
use crate::cli::many_games::gather;
use crate::cli::options::Jobs;
use crate::cli::practice::Schedule;
use crate::cli::system::clock;
use crate::cli::system::console::progress_bar;
use crate::compile;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::report::Styling;
use crate::report::answer::Account;
use crate::report::simulate::Simulation;
use crate::wording::quoted;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SimulateOptions {
    count: Option<Integer>,
    seed: Integer,
    length: Option<Integer>,
    /// Each with its seat, or without one for all seats.
    players: Vec<(Option<String>, String)>,
    practice: Option<Integer>,
    measures: Vec<(String, String)>,
    conditions: Vec<String>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CompareOptions {
    only: Vec<String>,
    legal: bool,
    dealt: bool,
    moves: Option<Integer>,
    timeout: Option<f64>,
    example: bool,
}

/// Gives a line for each side, and the warnings.
#[pyfunction]
pub fn simulate(
    py: Python,
    sides: Vec<Py<Rules>>,
    options: SimulateOptions,
) -> PyResult<(String, Vec<String>)> {
    let measured = |rules: &Py<Rules>| {
        with_measures(rules.get().own.clone(), &options.measures, &options.conditions)
    };
    let sides = sides.iter().map(measured).collect::<Result<Vec<_>, _>>()?;
    wait_for(py, move |abandonment| simulate_all(&sides, &options, &abandonment))
}

fn simulate_all(
    sides: &[compile::Rules],
    options: &SimulateOptions,
    abandonment: &Abandonment,
) -> PyResult<(String, Vec<String>)> {
    let recipe = arguments::recipe(arguments::seed(options.seed)?, options.length)?;
    let count =
        options.count.map(|count| arguments::within("count", count, 1..=limits::SIMULATED_GAMES));
    let (count, practice) = (count.transpose()?, arguments::practice(options.practice)?);
    let players =
        options.players.iter().map(|(seat, who)| Ok((seat.as_deref(), arguments::who(who)?)));
    let players = players.collect::<Result<Vec<_>, Diagnostic>>()?;

    let (threads, is_stopped) = (Jobs::default().threads(), &|| abandonment.has_happened());
    let schedule = Schedule { is_stopped, ..Schedule::for_statistics(recipe, threads) };
    let lineup = |rules: &compile::Rules| {
        let lineup = Lineup::of_named(&rules.set, players.iter().cloned(), &Who::Trained)?;
        schedule.prepare(lineup, rules, practice)
    };
    let experiment =
        Experiment::new(sides, sides.iter().map(lineup).collect::<Result<_, _>>()?, recipe);
    let count = count.unwrap_or_else(|| experiment.usual_count(1));
    let bar = progress_bar(count as usize, "games");
    let evidence = gather(&experiment, count, threads, &bar, is_stopped)?;

    let (run, mut lines) = (Simulation::new(sides, &experiment, &evidence, count)?, Vec::new());
    run.write_json(&mut lines)?;
    let warnings = run.failures.iter().map(|failure| {
        let report = failure.error.as_ref().map(|error| Styling::PLAIN.error(error));
        format!("{}\n{}", run.introduction(failure), report.unwrap_or_default())
    });
    Ok((String::from_utf8_lossy(&lines).into_owned(), warnings.collect()))
}

#[pyfunction]
pub fn compare(
    py: Python,
    first: &Rules,
    second: &Rules,
    options: CompareOptions,
) -> PyResult<String> {
    let sides = [first.own.clone(), second.own.clone()];
    wait_for(py, move |abandonment| compare_both(&sides, &options, abandonment))
}

fn compare_both(
    sides: &[compile::Rules; 2],
    options: &CompareOptions,
    abandonment: Abandonment,
) -> PyResult<String> {
    let question = Question::comparing(sides.each_ref(), aspects(&options.only)?)?;
    let question = Question { legal: options.legal, ..question };
    let question = if options.dealt { question.only_dealt() } else { question };
    let moves = options
        .moves
        .map(|moves| arguments::within("moves", moves, 0..=limits::ASKED_MOVES as u64));
    let timeout = options.timeout.map(Duration::try_from_secs_f64).transpose().map_err(|_| {
        Diagnostic::usage("`timeout` is no time", "give a number of seconds, such as 2 or 0.5")
    })?;
    let is_late = clock::after(timeout.unwrap_or(clock::USUAL_TIMEOUT));
    let is_due = is_late.clone();
    let limits = SearchLimits {
        moves: moves.transpose()?.map(|moves| moves as usize),
        interrupt: Some(Rc::new(move || is_due() || abandonment.has_happened())),
        insists: timeout.is_some(),
        ..SearchLimits::default()
    };
    let Answered { sides, question, answer } =
        &proofs::answer_for_every_count(&question, sides, &limits, &|_| ())?;
    let (account, mut line) = (Account::new(question, sides, answer, is_late()), Vec::new());
    let witness = answer.witness().filter(|_| options.example);
    account.write_json(witness.and_then(|witness| account.example(witness).0), &mut line)?;
    Ok(String::from_utf8_lossy(&line).into_owned())
}

fn aspects(only: &[String]) -> Result<Aspects, Diagnostic> {
    const NAMES: [&str; 3] = ["violations", "winners", "scores"];
    if let Some(unknown) = only.iter().find(|name| !NAMES.contains(&name.as_str())) {
        let message = format!("`only` cannot have {}", quoted(unknown));
        return Err(Diagnostic::usage(
            message,
            "choose among `violations`, `winners` and `scores`",
        ));
    }
    let [violations, winners, scores] =
        NAMES.map(|name| only.is_empty() || only.iter().any(|own| own == name));
    Ok(Aspects { violations, winners, scores })
}
