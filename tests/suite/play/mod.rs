//! Dealing games and playing them, with built-in players, bots and people.

#[cfg(unix)]
mod bots;
mod chooser;
mod generate;
mod own_logs;
mod search;
mod sight;
#[cfg(unix)]
mod tournament;
mod trained;
mod trying;
