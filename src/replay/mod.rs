//! A rule set and a record to a verdict.
//!
//! A replay usually runs once or twice. The first run is silent, and only notes which rules
//! applied. If any of those is to be shown, a second run keeps the causes and words the messages.
//! `Arranger`, `unfinished::report` and `Narrator::causes_at_the_end` each run it once more.

mod arrange;
mod aside;
mod binder;
mod binding;
mod deal;
mod deal_verdict;
mod expect;
mod givens;
mod legal;
mod matches;
mod matching;
mod narration;
mod narrator;
mod objections;
mod pending_update;
mod player_count;
mod rounds;
pub mod stated_score;
mod step;
mod tally;
mod unfinished;
mod verdict;
mod violation;
mod well_view;
mod wrappers;

pub use binding::Replay;
pub use deal_verdict::DealVerdict;
pub use legal::in_brief;
pub use matches::{MatchVerdict, totals_in_words};
pub use narration::Listing;
pub use objections::Objections;
pub use step::{Position, Remembered, Step};
pub use tally::{Outcome, Tally};
pub use verdict::Verdict;
pub use violation::{Cause, Violation};
pub use well_view::{Cell, WellView};

/// Why a later run of a replay cannot fail.
pub const REPLAYED: &str = "the same replay has already run without a fault";
