//! Tries each method in turn.

use super::answer::Answer;
use super::question::{Goal, Question};
use super::state::{Inquiry, SearchLimits};
use super::{by_length, induction, random_games, stuck, well};
use crate::circuit::{Mismatch, Misreading};
use crate::diagnostic::{Code, Diagnostic};
use crate::wording::quoted;

/// The work for the first pass through the methods.
const INDUCTION_WORK: u64 = 1_000_000;
const RANDOM_WORK: u64 = 300_000;
const WORK_FOR_A_LENGTH: u64 = 2_000_000;
const WORK_FOR_A_SHORTER_GAME: u64 = 10_000_000;

/// Most questions are easy for one method and hard for another. So each gets a little work first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Quick,
    Thorough,
}

impl Pass {
    /// How many times the first pass's work it gets.
    fn scale(self) -> u64 {
        match self {
            Self::Quick => 1,
            Self::Thorough => 20,
        }
    }
}

/// `progress` is told of each length that is ruled out.
pub fn answer(
    question: &Question,
    limits: SearchLimits,
    progress: &dyn Fn(usize),
) -> Result<Answer, Diagnostic> {
    let mut inquiry = Inquiry::new(question, limits, progress);
    let searched = run(&mut inquiry);
    if let (Err(mismatch), None) = (searched, &inquiry.best) {
        return Err(refuse_mismatch(&mismatch));
    }
    if let Some(misreading) = question.misreading() {
        if inquiry.best.is_none() {
            return Err(refuse_misreading(&misreading));
        }
        // A shorter game may use that spelling.
        inquiry.ruled_out_below = inquiry.ruled_out_below.min(misreading.fewest_moves);
    }
    inquiry.into_answer()
}

fn run(inquiry: &mut Inquiry) -> Result<(), Mismatch> {
    let mut well = well::WellSearch::default();
    for pass in [Pass::Quick, Pass::Thorough] {
        if inquiry.best.is_none() {
            prove_for_every_length(inquiry, pass.scale() * INDUCTION_WORK);
        }
        if inquiry.is_proved {
            break;
        }
        if inquiry.best.is_none() && inquiry.limits.plays_at_random {
            let work = (pass.scale() * RANDOM_WORK).min(inquiry.work.left() / 4);
            random_games::play(inquiry, pass.scale(), work);
        }
        if inquiry.question.is_well() {
            well.run(inquiry, pass.scale())?;
        } else if pass == Pass::Quick {
            by_length::try_each_length(inquiry, 0, WORK_FOR_A_LENGTH)?;
            by_length::shorten(inquiry, WORK_FOR_A_SHORTER_GAME)?;
        } else {
            by_length::try_each_length(inquiry, 0, u64::MAX)?;
        }
        if inquiry.is_settled() || inquiry.work.is_spent() {
            break;
        }
    }
    Ok(())
}

fn prove_for_every_length(inquiry: &mut Inquiry, effort: u64) {
    let (question, work) = (inquiry.question, &inquiry.work);
    if question.goal == Goal::Stuck && question.has_hands() {
        inquiry.holders_can_move =
            inquiry.holders_can_move || stuck::holders_can_move(question, work, effort);
        inquiry.is_proved =
            inquiry.holders_can_move && stuck::nobody_runs_out(question, work, effort);
    }
    inquiry.is_proved = inquiry.is_proved || induction::proves(question, work, effort);
}

fn refuse_mismatch(mismatch: &Mismatch) -> Diagnostic {
    let name = quoted(&mismatch.name);
    let message = format!("these rules cannot be compared: they declare {name} in different ways");
    Diagnostic::new(Code::Unsearchable, message)
        .with_help("give it one type in both, or fix it with `--set`")
        .or_in_the_library("give it one type in both, or fix it with `Rules::with_setting`")
}

fn refuse_misreading(misreading: &Misreading) -> Diagnostic {
    let [first, second] = misreading.readings.each_ref().map(|reading| match reading {
        Some(name) => format!("means {}", quoted(name)),
        None => "means nothing".to_owned(),
    });
    let spelling = quoted(misreading.spelling.trim_end_matches([' ', '_']));
    let message = format!(
        "these rules cannot be compared: they read one log differently, as {spelling} {first} in the first, and {second} in the second"
    );
    Diagnostic::new(Code::Unsearchable, message)
        .with_help("spell each value alike in both, and then compare the rest")
}
