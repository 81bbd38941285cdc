//! Tries a contestant's program on many inputs, and finds a small one that it gets wrong.

mod grader;
mod program;
mod run;
mod shrink;

pub use grader::{Grader, Plan, Tried};
pub use program::{Finding, Kind, Misconduct, Program, Reason};
