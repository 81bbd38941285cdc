//! Jobs that are built on replaying.

mod budget;
#[cfg(feature = "cli")]
pub mod contest;
pub mod diff;
pub mod examples;
#[cfg(feature = "cli")]
pub mod generate;
#[cfg(feature = "cli")]
pub mod grade;
#[cfg(feature = "cli")]
pub mod random;
#[cfg(feature = "cli")]
pub mod search;
#[cfg(feature = "cli")]
pub mod simulate;
pub mod solve;
mod watcher;
mod wells;
