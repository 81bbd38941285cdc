//! What the tests of several jobs share.

mod folder;
pub mod model;
pub mod tiny_rules;

pub use folder::*;
