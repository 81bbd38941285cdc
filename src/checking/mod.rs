//! Checking a log: choosing its rules, and judging it by them.

mod cache;
mod log_checker;
mod selection;

pub use crate::log::Games;
pub use log_checker::{Checked, Demands, LogChecker};
pub use selection::{Assignment, Selection, Unjudged};
