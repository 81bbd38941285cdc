//! Findings to text. Users' words pass through `printable` on their way out.

pub mod answer;
pub mod briefing;
pub mod check;
pub mod diff;
pub mod example;
mod excerpt;
pub mod explain;
pub mod fouls;
pub mod grade;
pub mod ink;
pub mod json;
pub mod page;
mod pretty;
pub mod protocol;
pub mod ranking;
mod reasons;
pub mod refusal;
pub mod seat;
pub mod simulate;
mod styling;
pub mod test;
mod titles;
pub mod untested;
mod values;
mod violation;
mod well;

pub use styling::Styling;
pub use titles::{played_by, titles_with_settings};
