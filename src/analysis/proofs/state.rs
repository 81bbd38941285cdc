//! What the methods of a search have found out so far.

use super::answer::{Answer, Conclusion, Shortfall};
use super::goal_check::GoalCheck;
use super::question::Question;
use super::witness::Witness;
use crate::circuit::{Interrupt, WorkLimit};
use crate::diagnostic::{Code, Diagnostic};
use crate::wording::counted;

/// The work that goes into a shorter game once one is in hand, unless the search insists.
const PATIENCE: u64 = 15_000_000;

#[derive(Clone)]
pub struct SearchLimits {
    /// The longest game to consider.
    pub moves: Option<usize>,
    pub work: u64,
    pub interrupt: Option<Interrupt>,
    /// Whether to use all of the work to prove that a game is the shortest.
    pub insists: bool,
    /// The tests turn this off, so that a lucky game cannot cover for a false proof.
    pub plays_at_random: bool,
}

impl Default for SearchLimits {
    fn default() -> Self {
        Self { moves: None, work: u64::MAX, interrupt: None, insists: false, plays_at_random: true }
    }
}

pub struct Inquiry<'a> {
    pub question: &'a Question,
    pub limits: SearchLimits,
    pub work: WorkLimit,
    pub check: GoalCheck<'a>,
    /// The shortest game so far.
    pub best: Option<Witness>,
    /// No game with fewer moves than this meets the goal.
    pub ruled_out_below: usize,
    /// Whether none of any length does.
    pub is_proved: bool,
    pub holders_can_move: bool,
    /// Why it is undecided, if it comes to that.
    pub shortfall: Shortfall,
    progress: &'a dyn Fn(usize),
}

impl<'a> Inquiry<'a> {
    pub fn new(question: &'a Question, limits: SearchLimits, progress: &'a dyn Fn(usize)) -> Self {
        Self {
            question,
            work: WorkLimit::new(limits.work).with_interrupt(limits.interrupt.clone()),
            limits,
            check: GoalCheck::new(question),
            best: None,
            ruled_out_below: 0,
            is_proved: false,
            holders_can_move: false,
            shortfall: if question.has_drawn_stacks() {
                Shortfall::DrawnStacks
            } else {
                Shortfall::Effort
            },
            progress,
        }
    }

    /// The longest game that is still of interest.
    pub fn longest(&self) -> usize {
        self.best.as_ref().map(Witness::length).or(self.limits.moves).unwrap_or(usize::MAX)
    }

    pub fn is_settled(&self) -> bool {
        match &self.best {
            Some(best) => self.ruled_out_below >= best.length(),
            None => self.is_proved || self.ruled_out_below > self.longest(),
        }
    }

    /// No game of just this length meets the goal. That counts only if the same is known of all shorter ones.
    pub fn rule_out(&mut self, length: usize) {
        if self.ruled_out_below == length {
            self.ruled_out_below += 1;
            (self.progress)(length);
        }
    }

    /// What has been proved has left out some games, of so many moves or more.
    pub fn reopen(&mut self, shortfall: Shortfall, fewest_moves: usize) {
        self.ruled_out_below = self.ruled_out_below.min(fewest_moves);
        (self.is_proved, self.shortfall) = (false, shortfall);
    }

    /// Keeps a game that is shorter than the best, or as short with no more violations.
    pub fn offer(&mut self, witness: Option<Witness>) {
        let Some(witness) = witness else { return };
        let rank = |witness: &Witness| (witness.length(), witness.violations);
        match &self.best {
            Some(best) if rank(best) < rank(&witness) => return,
            None if !self.limits.insists => self.work.lower_to(PATIENCE),
            _ => {}
        }
        self.best = Some(witness);
    }

    pub fn into_answer(self) -> Result<Answer, Diagnostic> {
        let ruled_out_below = self.ruled_out_below;
        let conclusion = match self.best {
            Some(witness) => {
                check_agreement(witness.length(), ruled_out_below, self.is_proved)?;
                Conclusion::Found { witness, ruled_out_below }
            }
            None if self.is_proved => Conclusion::NoneAtAll,
            None if self.is_settled() => Conclusion::NoneSoShort { ruled_out_below },
            None => Conclusion::Undecided { shortfall: self.shortfall, ruled_out_below },
        };
        let work = self.limits.work - self.work.left();
        Ok(Answer { conclusion, holders_can_move: self.holders_can_move, work })
    }
}

/// A game that the table has confirmed shows that a proof against it is wrong.
fn check_agreement(
    found: usize,
    ruled_out_below: usize,
    is_proved: bool,
) -> Result<(), Diagnostic> {
    if found >= ruled_out_below && !is_proved {
        return Ok(());
    }
    let message = format!(
        "referee contradicts itself: it has found such a game of {}, and proved that there is none",
        counted(found, "move")
    );
    Err(Diagnostic::new(Code::Internal, message)
        .with_help("this is a bug in referee; please report it, with the rule files"))
}

#[cfg(test)]
mod tests {
    use super::check_agreement;

    #[test]
    fn a_game_among_those_that_are_ruled_out_is_an_internal_error() {
        assert!(check_agreement(5, 5, false).is_ok());
        assert_eq!(check_agreement(5, 6, false).unwrap_err().code(), "internal");
        assert_eq!(check_agreement(5, 0, true).unwrap_err().code(), "internal");
    }
}
