//! Where a log of a game may end, if its rules do not let it end everywhere.

use crate::eval::Fault;
use crate::model::RuleSet;
use crate::table::{Lookahead, Progress, State};

/// Is shown a game after each move, and keeps the last pause at which no end rule objects.
#[derive(Default)]
pub struct LastLegalEnd {
    /// The game's length there, and the fault that ending there would meet.
    pub found: Option<(usize, Option<Fault>)>,
    /// The rule that objects to the latest pause of all.
    pub objection: Option<usize>,
    lookahead: Lookahead,
}

impl LastLegalEnd {
    pub fn note(&mut self, state: &State, rules: &RuleSet) {
        if state.between_rounds() || state.progress() != Progress::Playing {
            let (breach, fault) = self.lookahead.ending(state, rules);
            self.objection = breach.0;
            if self.objection.is_none() {
                self.found = Some((state.steps(), fault));
            }
        }
    }
}
