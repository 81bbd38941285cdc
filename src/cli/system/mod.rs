//! Terminals, threads, processes, signals and saving. None of it knows a game.

pub mod cache;
pub mod clock;
pub mod console;
pub mod conversation;
pub mod links;
pub mod orphans;
pub mod parallel;
pub mod program;
pub mod save;
pub mod signals;
pub mod watch;
