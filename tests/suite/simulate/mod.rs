//! `simulate`: its figures, and how sure they are.

mod chance;
mod command;
mod dealing;
mod measures;
