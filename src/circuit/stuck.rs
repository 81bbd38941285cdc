//! Whether whoever moves has a legal move, as `table/lookahead.rs` has it for one game.

use super::state::{Forbidden, StepEffects, UnknownState};
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Calls, Kind, Register};
use crate::model::{Moment, Tricks};

impl UnknownState<'_> {
    pub(super) fn end_if_stuck(&mut self, tricks: &Tricks) {
        if tricks.ends_when_stuck.is_some() {
            let is_stuck = self.circuit.and(self.is_playing(), !self.has_legal_move(tricks));
            self.ended = self.circuit.or(self.ended, is_stuck);
        }
    }

    /// Whether the game is not over, and whoever moves has no legal move.
    ///
    /// The circuit does not know a well's blocks, so there every game that is not over may be stuck.
    /// That loses no game, and leaves the question to the search through the real table.
    pub fn is_stuck(&self) -> Wire {
        let Some(tricks) = self.rules.tricks() else { return self.is_playing() };
        self.circuit.all([self.is_playing(), !self.is_played_out(), !self.has_legal_move(tricks)])
    }

    pub(super) fn is_played_out(&self) -> Wire {
        self.circuit.all([
            self.is_between_rounds(),
            !self.is_in_a_phase(),
            self.mover_has_no_card(),
        ])
    }

    pub(super) fn movers_hand(&self) -> Word {
        self.read_for(Register::HANDS, &self.read(Register::MOVER))
    }

    pub fn knows_the_hands(&self) -> Wire {
        !self.is(Register::HANDS_KNOWN, 0)
    }

    /// It is false if the log has no hands.
    pub fn mover_has_no_card(&self) -> Wire {
        self.circuit.and(self.knows_the_hands(), self.circuit.is(&self.movers_hand(), 0))
    }

    pub(super) fn has_legal_move(&self, tricks: &Tricks) -> Wire {
        let vocabulary = &self.rules.vocabulary;
        let mut legal = Vec::new();
        for call in vocabulary.values(Kind::Call(Calls::Any)).into_iter().map(Word::from) {
            legal.push(self.is_legal(self.takes(&call), |trial| {
                trial.make(tricks, (&call, TRUE), (&call, FALSE));
            }));
        }
        let has_later_rules = !self.rules.stage(Moment::AfterRound).rules.is_empty()
            || self.rules.has_rules_in_later_phases();
        for card in vocabulary.values(Kind::Card).into_iter().map(Word::from) {
            legal.push(self.is_legal(!self.is_in_a_phase(), |trial| {
                if has_later_rules {
                    trial.make(tricks, (&card, FALSE), (&card, TRUE));
                } else {
                    // No rule is tried after these, so the rest of the move cannot make it illegal.
                    trial.lay(&card, TRUE);
                    trial.judge(Moment::BeforeMove, TRUE);
                }
            }));
        }
        self.circuit.any(legal)
    }

    /// Whether a move is on offer, and breaks no rule when it is made on a copy.
    fn is_legal(&self, is_offered: Wire, make: impl FnOnce(&mut Self)) -> Wire {
        if is_offered == FALSE || self.circuit.is_spent() {
            return FALSE;
        }
        let mut trial = self.fork();
        trial.step = StepEffects::default();
        trial.forbidden = Forbidden::default();
        // The result counts only in games that are still playing, where all four are false.
        (trial.stopped, trial.ended, trial.fault, trial.unreadable) = (FALSE, FALSE, FALSE, FALSE);
        make(&mut trial);
        self.circuit.and(is_offered, !trial.broke(|_| true))
    }
}
