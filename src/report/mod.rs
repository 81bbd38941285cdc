//! Findings to text. Users' words pass through `printable` on their way out.

#[cfg(feature = "cli")]
pub mod check;
#[cfg(feature = "cli")]
pub mod diff;
mod excerpt;
#[cfg(feature = "cli")]
pub mod explain;
#[cfg(feature = "cli")]
pub mod json;
mod pretty;
#[cfg(feature = "cli")]
pub mod simulate;
mod styling;
mod violation;
mod well;

pub use styling::Styling;
