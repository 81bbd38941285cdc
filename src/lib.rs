//! Replays game logs against rules that are written in a small declarative language.
//!
//! Load [`Rules`], read a [`Log`], and replay it to get a [`Verdict`]:
//!
//! ```
//! use referee::{Log, Rules};
//!
//! let rules = Rules::built_in("paradoks")?;
//! let log = Log::parse("game.ron", r#"Tricks(rounds: ["Y5 Z3 Y6 C2 Y1", "Z4 Z7 Z2 Y2 P3"])"#)?;
//! let verdict = rules.replay(&log)?;
//! assert!(!verdict.passed());
//!
//! let violation = verdict.violations().next().unwrap();
//! assert_eq!(violation.move_number, Some(9));
//! assert_eq!(violation.causes[0].move_number, Some(2));
//! println!("{}", violation.report());
//! # Ok::<(), referee::Error>(())
//! ```
//!
//! For bots, a [`Game`] lists its legal moves and takes one at a time, [`Trained`] and [`Search`] try to
//! win any game, and a [`Player`] plays a well perfectly. A [`Question`] is about all games of a rule set, and a [`Simulation`] plays
//! random ones.

mod api;
mod blocks;
mod circuit;
#[cfg(feature = "cli")]
mod cli;
mod compile;
mod diagnostic;
mod eval;
mod host;
mod log;
mod model;
mod players;
#[cfg(feature = "playground")]
mod playground;
#[cfg(feature = "python")]
mod python;
mod replay;
mod source;
mod syntax;
mod table;
mod wording;

// What the front ends stand on: the command line, and a browser. These are no part of the API, and
// may change in any release.
#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod checking;
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod report;

pub use analysis::simulate::Estimate;
pub use api::{
    Answer, Breach, Call, Card, Figure, FoundGame, Game, Log, Move, Player, PlayerSummary,
    Question, Round, Search, Simulation, SimulationSummary, Trained,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use compile::Rules;
pub use diagnostic::{Diagnostic, Error};
pub use model::{Consequence, Table};
pub use replay::{Cause, Outcome, Verdict, Violation};
pub use source::Location;

#[cfg(doctest)]
#[doc = include_str!("../docs/guides/library.md")]
struct LibraryPage;

/// The readers of contest text, which only the command line offers.
#[cfg(fuzzing)]
pub fn fuzz_contest_input(rules: &Rules, text: &str) -> Result<(), Error> {
    let source = source::Source::new("input", text);
    if rules.table() == Table::Tricks {
        return rules
            .replay(&Log(log::contest::read_rounds(&source, &rules.set)?.into()))
            .map(drop);
    }
    let figures = log::contest::read_figures(&source, &rules.set.vocabulary)?;
    Ok(log::contest::read_answers(&source, &figures).map(drop)?)
}
