//! What the tests of several jobs share.

#[cfg(unix)]
mod bots;
mod folder;
pub mod model;
pub mod tiny_rules;

#[cfg(unix)]
pub use bots::*;
pub use folder::*;
