//! Jobs that are built on replaying.

pub mod diff;
pub mod examples;
#[cfg(feature = "cli")]
pub mod generate;
#[cfg(feature = "cli")]
pub mod grade;
#[cfg(feature = "cli")]
pub mod random;
#[cfg(feature = "cli")]
pub mod simulate;
pub mod solve;
