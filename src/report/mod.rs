//! Findings to text. Users' words pass through `printable` on their way out.

pub mod check;
pub mod diff;
mod excerpt;
pub mod explain;
pub mod json;
mod look;
mod pretty;
mod violation;
mod well;

pub use look::Look;
