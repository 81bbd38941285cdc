//! The result of one run of the table: a deal, or the whole game of a well.

use super::binding::Replay;
use super::narration::{Listing, Narration, Violations};
use super::tally::{Outcome, Tally};
use super::violation::Violation;

#[derive(Debug)]
pub struct DealVerdict {
    pub replay: Replay,
    pub tally: Tally,
    /// Whether each of the tally's hits was expected.
    pub expected: Vec<bool>,
}

impl DealVerdict {
    /// With no violation expected yet.
    pub fn new(replay: Replay, tally: Tally) -> Self {
        Self { replay, expected: vec![false; tally.hits.len()], tally }
    }

    /// The violations at some rising places among all of its own.
    pub fn violations_at(
        &self,
        places: impl Iterator<Item = usize>,
        listing: Listing,
    ) -> impl Iterator<Item = Violation> {
        let mut places = places.peekable();
        // A game with nothing to tell is not replayed again.
        let told = places.peek().is_some().then(|| {
            Violations::new(&self.replay, &self.tally.hits, &self.expected, places, listing)
        });
        told.into_iter().flatten()
    }

    pub fn steps(&self, listing: Listing) -> Narration<'_> {
        Narration::new(&self.replay, &self.tally.hits, &self.expected, listing)
    }

    pub fn outcome(&self) -> Outcome {
        self.tally.outcome(&self.replay.rules)
    }
}
