//! When a game of tricks has a score to show.

use crate::eval::Value;
use crate::replay::{DealVerdict, Step};
use crate::table::Occasion;

/// The rules give a score at any step, but until a card has changed it, that is no score so far:
/// it is a stand-in such as 0, or a result that the log states for the end.
#[derive(Default)]
pub struct RunningScore {
    latest: Option<Vec<Value>>,
    has_begun: bool,
}

impl RunningScore {
    /// Takes the scores after each step in turn, and gives those to show there.
    pub fn after(
        &mut self,
        step: &Step,
        scores: Option<Vec<Value>>,
        deal: &DealVerdict,
    ) -> Option<Vec<Value>> {
        let is_card = step.occasion.move_number().is_some();
        let is_last = step.occasion == deal.tally.last_move || step.occasion == Occasion::End;
        let has_points = scores.iter().flatten().any(|&score| score != 0);
        if is_card && scores != self.latest || is_last && has_points {
            self.has_begun = true;
        }
        self.latest = scores;
        if self.has_begun { self.latest.clone() } else { None }
    }
}
