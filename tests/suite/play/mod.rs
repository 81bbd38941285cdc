//! Dealing games and playing them, with built-in players, bots and people.

mod generate;
mod search;
#[cfg(unix)]
mod tournament;
mod trying;
