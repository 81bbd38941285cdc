//! `compare`, `find` and `solve`: answers about all games of a rule set.

mod all_games;
mod coverage;
mod exhaustive;
mod questions;
mod solve;
mod traps;
