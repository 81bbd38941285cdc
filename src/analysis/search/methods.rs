//! Tries each method in turn.

use super::answer::Answer;
use super::question::{Goal, Question};
use super::state::{Search, SearchLimits};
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
    let mut search = Search::new(question, limits, progress);
    let searched = run(&mut search);
    if let (Err(mismatch), None) = (searched, &search.best) {
        return Err(refuse_mismatch(&mismatch));
    }
    if let Some(misreading) = question.misreading() {
        if search.best.is_none() {
            return Err(refuse_misreading(&misreading));
        }
        // A shorter game may use that spelling.
        search.ruled_out_below = search.ruled_out_below.min(misreading.fewest_moves);
    }
    search.into_answer()
}

fn run(search: &mut Search) -> Result<(), Mismatch> {
    let mut well = well::WellSearch::default();
    for pass in [Pass::Quick, Pass::Thorough] {
        if search.best.is_none() {
            prove_for_every_length(search, pass.scale() * INDUCTION_WORK);
        }
        if search.is_proved {
            break;
        }
        if search.best.is_none() && search.limits.plays_at_random {
            let work = (pass.scale() * RANDOM_WORK).min(search.work.left() / 4);
            random_games::play(search, pass.scale(), work);
        }
        if search.question.is_well() {
            well.run(search, pass.scale())?;
        } else if pass == Pass::Quick {
            by_length::try_each_length(search, 0, WORK_FOR_A_LENGTH)?;
            by_length::shorten(search, WORK_FOR_A_SHORTER_GAME)?;
        } else {
            by_length::try_each_length(search, 0, u64::MAX)?;
        }
        if search.is_settled() || search.work.is_spent() {
            break;
        }
    }
    Ok(())
}

fn prove_for_every_length(search: &mut Search, effort: u64) {
    let (question, work) = (search.question, &search.work);
    if question.goal == Goal::Stuck && question.has_hands() {
        search.holders_can_move =
            search.holders_can_move || stuck::holders_can_move(question, work, effort);
        search.is_proved =
            search.holders_can_move && stuck::nobody_runs_out(question, work, effort);
    }
    search.is_proved = search.is_proved || induction::proves(question, work, effort);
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
