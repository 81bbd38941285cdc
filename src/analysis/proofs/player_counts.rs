//! A rule set is for one number of players. Where its files allow a range, a question is asked of each.

use super::answer::{Answer, Conclusion, Shortfall};
use super::methods::answer;
use super::question::{Goal, Question};
use super::state::SearchLimits;
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;

/// An answer, with the sides and the question for the number of players that it comes from. A `none`
/// has those that it was asked with, and holds for every number.
pub struct Answered {
    pub sides: Vec<Rules>,
    pub question: Question,
    pub answer: Answer,
}

/// It starts with the sides' own number, and ends at the first game that it finds.
pub fn answer_for_every_count(
    question: &Question,
    sides: &[Rules],
    limits: &SearchLimits,
    progress: &dyn Fn(usize),
) -> Result<Answered, Diagnostic> {
    let ask = |question: Question, sides: Vec<Rules>| {
        let answer = answer(&question, limits.clone(), progress)?;
        Ok::<_, Diagnostic>(Answered { sides, question, answer })
    };
    let mut so_far = ask(question.clone(), sides.to_vec())?;
    for count in other_counts(sides) {
        if so_far.answer.witness().is_some()
            || limits.interrupt.as_ref().is_some_and(|is_late| is_late()) && so_far.is_undecided()
        {
            break;
        }
        let seated =
            Vec::from_iter(sides.iter().filter_map(|rules| rules.with_players(count)?.ok()));
        // Where no side can be played by so many, there is no game to find.
        if seated.is_empty() {
            continue;
        }
        let Some(same) = question.asked_of(&seated).filter(|_| seated.len() == sides.len()) else {
            if !so_far.is_undecided() {
                let shortfall = Shortfall::OtherPlayers(count);
                so_far.answer.conclusion = Conclusion::Undecided { shortfall, ruled_out_below: 0 };
            }
            continue;
        };
        let next = ask(same, seated)?;
        match next.answer.conclusion {
            Conclusion::Found { .. } => so_far = next,
            _ if so_far.is_undecided() => {}
            Conclusion::Undecided { .. } => so_far = next,
            Conclusion::NoneAtAll => {}
            bounded @ Conclusion::NoneSoShort { .. } => {
                so_far.answer.holders_can_move &= next.answer.holders_can_move;
                so_far.answer.conclusion = bounded;
            }
        }
    }
    Ok(so_far)
}

/// Those that any side allows besides its own.
pub fn other_counts(sides: &[Rules]) -> Vec<usize> {
    let mut counts = Vec::from_iter(sides.iter().flat_map(Rules::other_counts));
    counts.sort_unstable();
    counts.dedup();
    counts
}

impl Answered {
    fn is_undecided(&self) -> bool {
        matches!(self.answer.conclusion, Conclusion::Undecided { .. })
    }
}

impl Question {
    /// The same question of other sides, if those can be compared.
    fn asked_of(&self, sides: &[Rules]) -> Option<Self> {
        let question = match (self.goal, sides) {
            (Goal::Differ(aspects), [first, second]) => {
                Self::comparing([first, second], aspects).ok()?
            }
            (goal, _) => Self::about(sides[0].set.clone(), goal),
        };
        let question = Self { legal: self.legal, ..question };
        Some(if self.dealt.is_some() { question.only_dealt() } else { question })
    }
}
