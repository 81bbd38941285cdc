//! Tries a contestant's program on many inputs, and finds a small one that it gets wrong.

mod grader;
pub mod jury;
mod program;
mod run;
mod shrink;

pub use grader::{Grader, GradingPlan, Tried};
pub use program::{FailureKind, Finding, Misconduct, Program, Reason};
