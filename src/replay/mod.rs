//! A rule set and a record to a verdict.
//!
//! A replay runs twice at most. The first run is silent, and only notes which rules applied.
//! If any of those is to be shown, a second run keeps the causes and words the messages.

mod binding;
mod changing;
mod expect;
mod matching;
mod narration;
mod narrator;
mod opening;
mod verdict;
mod violation;
mod well_view;

pub use binding::Replay;
pub use narration::{Beat, Narration};
pub use verdict::{Outcome, Tally, Verdict};
pub use violation::{Cause, Violation};
pub use well_view::{Cell, WellView};
