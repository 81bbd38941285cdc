//! Jobs that are built on replaying.

mod dice;
pub mod diff;
pub mod examples;
pub mod generate;
pub mod grade;
pub mod solve;
