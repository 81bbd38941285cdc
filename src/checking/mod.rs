//! Checking a log: choosing its rules, and judging it by them.

mod cache;
pub mod importing;
mod log_checker;
mod log_differ;
mod run;
mod selection;

pub use crate::log::{Games, is_other_json};
pub use log_checker::{Checked, Demands, LogChecker};
pub use log_differ::{LogDiffer, Verdicts};
pub use run::CheckRun;
pub use selection::{Assignment, Selection, Unjudged};
