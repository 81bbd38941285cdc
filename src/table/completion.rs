//! Whether a game has been played to its end, and what it lacks if not.

use super::State;
use crate::eval::{NONE, Register};
use crate::model::{Hands, Moment, RuleSet, Timing};
use crate::source::Span;

/// What shows that a game is not over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// The phase at this place in the order waits for a call.
    Call(usize),
    /// The round waits for so many cards.
    RestOfRound(usize),
    /// Whoever leads next holds so many cards.
    Rounds(usize),
    /// This part of the rules ends the game, and has not yet.
    Ending(Span),
}

impl State {
    /// Whether there is nothing more to play: the game has been ended, the hands are played out,
    /// or no move is legal.
    pub fn is_finished(&self, rules: &RuleSet) -> bool {
        self.is_over() || self.is_played_out(rules) || !self.clone().has_legal_move(rules)
    }

    /// Nothing, if the game is finished, or if its rules let it stop here as well as anywhere.
    pub fn lack(&self, rules: &RuleSet) -> Option<Lack> {
        if self.is_over() || self.is_played_out(rules) {
            return None;
        }
        let lack = self.what_is_due(rules)?;
        // A stated result stands in for the rest of the play, but not for the calls before it.
        let has_a_result = self.timing(rules) != Some(Timing::Opening) && self.states_result(rules);
        (!has_a_result && self.clone().has_legal_move(rules)).then_some(lack)
    }

    /// Whether the log says how the game came out, as after a claim.
    fn states_result(&self, rules: &RuleSet) -> bool {
        let results = rules.stages.results.get_or_init(|| rules.result_givens());
        results.iter().any(|&register| self.machine[register] != NONE)
    }

    fn what_is_due(&self, rules: &RuleSet) -> Option<Lack> {
        // Without hands, nothing says that another round is to come.
        let may_have_ended = self.timing(rules) == Some(Timing::BeforeRound)
            && self.calls_in_a_row() == 0
            && self.hand(self.mover()).is_none();
        if let Some(phase) = self.phase(rules).filter(|_| !may_have_ended) {
            return Some(Lack::Call(phase));
        }
        if !self.between_rounds() {
            return Some(Lack::RestOfRound(self.machine[Register::MISSING] as usize));
        }
        if rules.hands() == Hands::Unused {
            return declared_ending(rules).map(Lack::Ending);
        }
        // Hands that are not known may have run out after any round.
        let hand = self.hand(self.mover())?;
        Some(Lack::Rounds(hand.len()))
    }
}

/// The first `ends` that a card or a figure can meet.
fn declared_ending(rules: &RuleSet) -> Option<Span> {
    let moments = [Moment::AfterMove, Moment::AfterRound, Moment::IgnoredMove];
    let ending = moments.into_iter().find_map(|moment| rules.stage(moment).ends.first());
    ending.map(|&(_, span)| span).or_else(|| rules.tricks()?.ends_when_stuck)
}
