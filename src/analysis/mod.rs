//! Jobs that are built on replaying.

pub mod contest;
pub mod diff;
pub mod examples;
pub mod generate;
pub mod grade;
pub mod lineup;
mod memory_limit;
pub mod practice;
pub mod proofs;
pub mod simulate;
pub mod solve;
pub mod tournament;
mod watcher;
mod wells;
pub(crate) mod winners;
