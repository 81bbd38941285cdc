//! Tries each method in turn.

use super::answer::{Answer, Shortfall};
use super::question::{Goal, Question};
use super::state::{Inquiry, SearchLimits};
use super::{by_length, induction, matches, random_games, stuck, well};
use crate::circuit::{Mismatch, Misreading};
use crate::diagnostic::{Code, Diagnostic};
use crate::wording::quoted;

/// The work for the first pass through the methods.
const INDUCTION_WORK: u64 = 1_000_000;
const STUCK_EFFORT: u64 = 4;
const RANDOM_WORK: u64 = 300_000;
const WORK_FOR_A_LENGTH: u64 = 2_000_000;
const WORK_FOR_A_SHORTER_GAME: u64 = 10_000_000;
/// Unless told otherwise, that pass goes this far, or as far as the deck and so many calls.
const QUICK_MOVES: usize = 50;
const QUICK_CALLS: usize = 12;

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
    // Where only one side is a match, the log of any match tells them apart.
    if question.is_of_a_match() && question.sides.iter().any(|rules| rules.as_match().is_none()) {
        random_games::play_matches(&mut inquiry, 0, RANDOM_WORK);
    }
    if inquiry.best.is_none() {
        search_single_deals(&mut inquiry);
    }
    if inquiry.best.is_none() && question.is_of_a_match() {
        search_whole_matches(&mut inquiry);
    }
    // A well has one player, who always wins, and a match is won by more than one deal's results.
    // But `won by` reads the totals, which a single deal may give any values.
    let both_state_it = question.sides.iter().all(|rules| rules.won_by.is_some());
    let hides_who_wins = question.sides[0].seat_count() == 1 || question.is_of_a_match();
    if inquiry.best.is_none() && question.counts_who_wins() && hides_who_wins && !both_state_it {
        inquiry.reopen(Shortfall::OppositeAims, 0);
    }
    inquiry.into_answer()
}

/// Whether a quick induction proves that no single deal meets the goal.
pub fn is_ruled_out_at_once(question: &Question) -> bool {
    let mut inquiry = Inquiry::new(question, SearchLimits::default(), &|_| ());
    prove_for_every_length(&mut inquiry, INDUCTION_WORK);
    inquiry.is_proved
}

fn search_single_deals(inquiry: &mut Inquiry) {
    if let Err(mismatch) = run(inquiry) {
        inquiry.reopen(Shortfall::Reading(explain_mismatch(&mismatch)), 0);
    } else if let Some(misreading) = inquiry.question.misreading() {
        inquiry
            .reopen(Shortfall::Reading(explain_misreading(&misreading)), misreading.fewest_moves);
    }
}

/// For a question to which no single deal has been found an answer.
fn search_whole_matches(inquiry: &mut Inquiry) {
    let steps = matches::steps_of_a_proof(inquiry.question);
    if steps.as_ref().is_some_and(Vec::is_empty) {
        return;
    }
    let has_no_such_deal = inquiry.is_settled();
    random_games::play_matches(inquiry, Pass::Quick.scale(), RANDOM_WORK);
    if inquiry.best.is_none()
        && has_no_such_deal
        && steps.is_some_and(|steps| steps.iter().all(|step| prove_step(inquiry, step)))
    {
        return;
    }
    if has_no_such_deal {
        inquiry.reopen(Shortfall::WholeMatches, 0);
    }
    // The lengths that are ruled out are only those of single deals.
    inquiry.ruled_out_below = 0;
    let scale = Pass::Thorough.scale();
    random_games::play_matches(inquiry, scale, scale * RANDOM_WORK);
}

/// Whether no deal meets the goal of a step, as far as the inquiry asks.
fn prove_step(inquiry: &mut Inquiry, step: &Question) -> bool {
    let limits = SearchLimits { plays_at_random: false, ..inquiry.limits.clone() };
    let mut own = Inquiry::new(step, limits, &|_| ());
    own.work = inquiry.work.clone();
    let is_ruled_out = run(&mut own).is_ok() && own.best.is_none() && own.is_settled();
    if is_ruled_out && !own.is_proved {
        (inquiry.is_proved, inquiry.ruled_out_below) = (false, own.ruled_out_below);
    }
    is_ruled_out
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
            by_length::try_each_length(inquiry, 0..=quick_length(inquiry), WORK_FOR_A_LENGTH)?;
            by_length::shorten(inquiry, WORK_FOR_A_SHORTER_GAME)?;
        } else {
            by_length::try_each_length(inquiry, 0..=inquiry.longest(), u64::MAX)?;
        }
        // With a misreading there can be no proof, so it does not go on for one.
        let is_in_vain = inquiry.best.is_none() && inquiry.question.misreading().is_some();
        if inquiry.is_settled() || inquiry.work.is_spent() || is_in_vain {
            break;
        }
    }
    Ok(())
}

fn quick_length(inquiry: &Inquiry) -> usize {
    if inquiry.best.is_some() || inquiry.limits.moves.is_some() {
        return inquiry.longest();
    }
    QUICK_MOVES.max(inquiry.question.sides[0].vocabulary.deck.len() + QUICK_CALLS)
}

fn prove_for_every_length(inquiry: &mut Inquiry, effort: u64) {
    let (question, work) = (inquiry.question, &inquiry.work);
    if question.has_a_hold() {
        return;
    }
    if question.goal == Goal::Stuck && question.has_hands() {
        // The search by length that follows is slow for these games, so this gets more than its share.
        let effort = STUCK_EFFORT * effort;
        inquiry.holders_can_move =
            inquiry.holders_can_move || stuck::holders_can_move(question, work, effort);
        inquiry.is_proved =
            inquiry.holders_can_move && stuck::nobody_runs_out(question, work, effort);
    }
    inquiry.is_proved = inquiry.is_proved || induction::proves(question, work, effort);
}

fn explain_mismatch(mismatch: &Mismatch) -> Diagnostic {
    let name = quoted(&mismatch.name);
    let message = format!("these rules cannot be compared: they declare {name} in different ways");
    Diagnostic::new(Code::Unsearchable, message)
        .with_help("give it one type in both, or fix it with `--set`")
        .or_in_the_library("give it one type in both, or fix it with `Rules::with_setting`")
}

fn explain_misreading(misreading: &Misreading) -> Diagnostic {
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
