//! The shortest game that meets a goal, or a proof that there is none.

mod bounded;
mod breadth;
mod induction;
mod judge;
mod luck;
mod question;
mod repertoire;
mod unrolled;
mod untested;

use std::time::Instant;

use crate::circuit::Allowance;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::model::RuleSet;
use crate::wording::quoted;
pub use judge::{Judge, Witness};
pub use question::{Goal, Question};
pub use untested::{Reach, reaches};

/// The work for a first try at each method. A million is about a tenth of a second.
const FIRST_PROOF: u64 = 1_000_000;
const FIRST_LUCK: u64 = 300_000;
const FIRST_LENGTH: u64 = 2_000_000;
const SHORTER: u64 = 10_000_000;
/// How many times that the second try gets.
const SECOND_TRY: u64 = 20;
/// The work that goes into a shorter game once one is in hand, unless a time was asked for.
const PATIENCE: u64 = 15_000_000;

#[derive(Clone, Copy)]
pub struct Bounds {
    /// The longest game to consider.
    pub moves: Option<usize>,
    pub deadline: Option<Instant>,
    pub work: u64,
    /// Whether to use all of those to prove that a game is the shortest.
    pub insists: bool,
}

pub struct Answer {
    pub witness: Option<Witness>,
    /// There is no such game with fewer moves than this.
    pub cleared: usize,
    /// With no witness: whether there is none up to the bound, and whether of any length.
    pub is_none: bool,
    pub is_proved: bool,
    pub work: u64,
}

/// What the methods have found out so far.
struct Findings<'a> {
    question: &'a Question,
    judge: Judge<'a>,
    allowance: Allowance,
    insists: bool,
    /// The longest game to prove anything about, and the longest to play.
    most: usize,
    most_random: usize,
    best: Option<Witness>,
    cleared: usize,
    /// Whether there is none of any length.
    is_proved: bool,
    /// Whether a search of a well has had every move, so that another could add nothing.
    knows_every_drop: bool,
    progress: &'a dyn Fn(usize),
}

/// `progress` is told of each length that is ruled out.
pub fn answer(
    question: &Question,
    bounds: Bounds,
    progress: &dyn Fn(usize),
) -> Result<Answer, Diagnostic> {
    let usual = match question.is_well() {
        true => limits::LOG_ENTRIES,
        false => limits::SEARCHED_MOVES
            .max(question.sides[0].vocabulary.deck.len() + limits::SEARCHED_CALLS),
    };
    let mut findings = Findings {
        question,
        judge: Judge::new(question),
        allowance: Allowance::new(bounds.work, bounds.deadline),
        insists: bounds.insists,
        most: bounds.moves.unwrap_or(usual),
        most_random: bounds.moves.unwrap_or(usize::MAX).min(limits::RANDOM_MOVES),
        best: None,
        cleared: 0,
        is_proved: false,
        knows_every_drop: false,
        progress,
    };
    if let Err(name) = findings.search() {
        let message = format!(
            "these rules cannot be compared: they declare {} in different ways",
            quoted(name)
        );
        let refusal = Diagnostic::new(Code::Unsearchable, message)
            .with_help("give it one type in both, or fix it with `--set`");
        findings.best.is_some().then_some(()).ok_or(refusal)?;
    }
    let Findings { best, cleared, is_proved, most, allowance, .. } = findings;
    let work = bounds.work - allowance.left();
    Ok(Answer {
        is_none: best.is_none() && (is_proved || cleared > most),
        witness: best,
        cleared,
        is_proved,
        work,
    })
}

impl<'a> Findings<'a> {
    fn search(&mut self) -> Result<(), String> {
        for (scale, is_last) in [(1, false), (SECOND_TRY, true)] {
            if self.best.is_none() {
                self.is_proved =
                    induction::proves(self.question, &self.allowance, scale * FIRST_PROOF);
            }
            if self.best.is_none() && !self.is_proved {
                self.play_at_random(scale, (scale * FIRST_LUCK).min(self.allowance.left() / 4));
            }
            match self.question.is_well() {
                _ if self.is_proved => {}
                true if self.knows_every_drop => {}
                true => self.search_breadth_first(scale)?,
                false if is_last => self.unroll(0, u64::MAX)?,
                false => self.unroll(0, FIRST_LENGTH).and_then(|()| self.descend(SHORTER))?,
            }
            if self.is_settled() || self.allowance.is_spent() {
                break;
            }
        }
        Ok(())
    }

    fn sides(&self) -> Vec<&'a RuleSet> {
        self.question.sides.iter().map(|rules| &**rules).collect()
    }

    /// The longest game that is still of interest.
    fn longest(&self) -> usize {
        self.best.as_ref().map_or(self.most, |best| best.game.length())
    }

    fn is_settled(&self) -> bool {
        self.is_proved || self.cleared + usize::from(self.best.is_some()) > self.longest()
    }

    /// There is no such game of this length.
    fn clear(&mut self, length: usize) {
        if self.cleared == length {
            self.cleared += 1;
            (self.progress)(length);
        }
    }

    /// Keeps a game that is shorter than the best, or as short with no more violations.
    fn offer(&mut self, witness: Option<Witness>) {
        let rank = |witness: &Witness| (witness.game.length(), witness.violations);
        let Some(witness) =
            witness.filter(|new| self.best.as_ref().is_none_or(|old| rank(new) <= rank(old)))
        else {
            return;
        };
        if self.best.replace(witness).is_none() && !self.insists {
            self.allowance.limit(PATIENCE);
        }
    }
}
