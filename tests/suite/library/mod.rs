//! The public API.

mod games;
mod questions;
