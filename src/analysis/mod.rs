//! Jobs that are built on replaying.

#[cfg(feature = "cli")]
mod dice;
pub mod diff;
pub mod examples;
#[cfg(feature = "cli")]
pub mod generate;
#[cfg(feature = "cli")]
pub mod grade;
pub mod solve;
