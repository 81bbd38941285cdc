//! Findings to text. Users' words pass through `printable` on their way out.

#[cfg(feature = "cli")]
pub mod answer;
#[cfg(feature = "cli")]
pub mod check;
#[cfg(feature = "cli")]
pub mod diff;
#[cfg(feature = "cli")]
pub mod example;
mod excerpt;
#[cfg(feature = "cli")]
pub mod explain;
#[cfg(feature = "cli")]
pub mod grade;
#[cfg(feature = "cli")]
mod ink;
#[cfg(feature = "cli")]
pub mod json;
#[cfg(feature = "cli")]
pub mod page;
mod pretty;
#[cfg(feature = "cli")]
mod reasons;
#[cfg(feature = "cli")]
pub mod simulate;
mod styling;
#[cfg(feature = "cli")]
pub mod untested;
mod violation;
mod well;

pub use styling::Styling;
