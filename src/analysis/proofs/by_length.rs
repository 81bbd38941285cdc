//! Games of tricks, one length after another.
//!
//! The circuit starts as every opening. The solver is asked whether one of those meets the goal as a
//! game of no moves. If none does, an unknown move is added, and it is asked again. The first length
//! at which it finds a game is the shortest, and each length before that is ruled out.

use std::ops::RangeInclusive;

use super::pairs::Pairs;
use super::question::Goal;
use super::state::Inquiry;
use super::unknown_game::{Keep, NextStep, UnknownGame};
use super::witness::Witness;
use crate::circuit::{
    Circuit, FALSE, Mismatch, Reply, Scenario, TRUE, UnknownMove, UnknownOpening, Wire,
};
use crate::table::{Call, Move, Transcript};

/// The work for a question that only helps: whether two values are the same, or a game can be plainer.
const SIDE_EFFORT: u64 = 300_000;
/// The work for all the questions about how plain a game can be.
const PLAINNESS_WORK: u64 = 2_000_000;
/// A search that has no last length asks after each so many whether any game is longer.
const LENGTHS_IN_A_STRETCH: usize = 32;

/// Finding a game one move shorter is often far easier than ruling out all that are shorter still.
pub fn shorten(inquiry: &mut Inquiry, effort: u64) -> Result<(), Mismatch> {
    while inquiry.best.is_some() && inquiry.longest() > inquiry.ruled_out_below + 1 {
        let length = inquiry.longest();
        try_each_length(inquiry, length - 1..=length, effort)?;
        if inquiry.longest() == length {
            break;
        }
    }
    Ok(())
}

/// Asks about some lengths. One that takes more than `effort` is passed over, as a
/// longer game may be easy to find. No later length then counts as ruled out.
pub fn try_each_length(
    inquiry: &mut Inquiry,
    lengths: RangeInclusive<usize>,
    mut effort: u64,
) -> Result<(), Mismatch> {
    let (first, last) = lengths.into_inner();
    let circuit = &Circuit::new(&inquiry.work);
    let (opening, mut before) = UnknownGame::open(circuit, inquiry.question)?;
    let mut log = UnknownLog { circuit, opening, moves: Vec::new(), has_violation: Vec::new() };
    let mut pairs = Pairs::likely(&before);
    // A rule at the start can ask whether the log has calls, and stop the game before the first is
    // made. Such a log is no longer game's beginning, so it is asked about by itself.
    let mut unmade_call_is_ruled_out = true;
    for length in 0..=last {
        let after = before.after(log.latest_step());
        let is_met = after.is_met();
        if length >= first.max(inquiry.ruled_out_below) {
            let wanted = [is_met, !log.awaits_a_call()];
            let mut reply = log.search(&after, wanted, LastEntry::Move, effort, inquiry);
            if matches!(reply, Reply::Impossible) && length > 0 {
                reply = log.search_with_an_empty_round(&before, effort, inquiry);
            }
            match reply {
                Reply::Impossible if unmade_call_is_ruled_out => inquiry.rule_out(length),
                Reply::Impossible => {}
                Reply::Possible(_) => return Ok(()),
                // Longer games will be harder still to rule out, so only easy ones are worth a look.
                Reply::GaveUp if first == 0 => effort = effort.min(SIDE_EFFORT),
                Reply::GaveUp => {}
            }
        }
        if length == 0 {
            match log.meets_goal_with_an_unmade_call(&after, is_met, effort) {
                Reply::Impossible => {}
                Reply::Possible(scenario) if inquiry.longest() > 0 => {
                    let witness = log.confirm(&scenario, LastEntry::UnmadeCall, inquiry);
                    inquiry.offer(witness);
                    return Ok(());
                }
                Reply::Possible(_) | Reply::GaveUp => unmade_call_is_ruled_out = false,
            }
        }
        if circuit.is_spent() {
            return Ok(());
        }
        before = before.require_going_on(log.latest_step(), log.games_to_keep(&after, is_met));
        pairs.keep_equal(&mut before, SIDE_EFFORT);
        log.add_move(&before);

        // One more move is now required. If that has left no game at all, none is longer than the
        // lengths that are ruled out.
        let is_time_to_ask =
            length == last || last == usize::MAX && (length + 1) % LENGTHS_IN_A_STRETCH == 0;
        let covers_all = unmade_call_is_ruled_out && inquiry.ruled_out_below > length;
        if is_time_to_ask && covers_all && circuit.has_no_game_left(SIDE_EFFORT) {
            inquiry.is_proved = true;
            break;
        }
    }
    Ok(())
}

/// The last thing in a log.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastEntry {
    /// The latest of the unknown moves, if there are any.
    Move,
    /// In place of that move.
    EmptyRound,
    UnmadeCall,
}

/// An opening and some moves, all unknown.
struct UnknownLog<'a> {
    circuit: &'a Circuit,
    opening: UnknownOpening<'a>,
    moves: Vec<UnknownMove>,
    /// For each step but the last.
    has_violation: Vec<Wire>,
}

impl UnknownLog<'_> {
    fn latest_step(&self) -> NextStep<'_> {
        self.moves.last().map_or(NextStep::Start, NextStep::Move)
    }

    /// Whether the start has been told that the log has calls, and it has none yet.
    fn awaits_a_call(&self) -> Wire {
        match self.opening.has_calls {
            Some(has_calls) if self.moves.is_empty() => has_calls,
            _ => FALSE,
        }
    }

    fn add_move(&mut self, before: &UnknownGame) {
        let circuit = self.circuit;
        self.has_violation.push(circuit.any(before.sides.iter().map(|side| side.broke(|_| true))));
        let may_open = self.moves.last().map_or(TRUE, |last| last.opens);
        let next = UnknownMove::new(circuit, &before.sides, may_open);
        if let (Some(has_calls), true) = (self.opening.has_calls, self.moves.is_empty()) {
            // Those calls come first, so a log has some just if its first move is one.
            circuit.require(!circuit.xor(has_calls, next.opens));
        }
        self.moves.push(next);
    }

    /// Asks for a game that is wanted, and offers the plainest to the inquiry.
    fn search(
        &self,
        after: &UnknownGame,
        wanted: [Wire; 2],
        last: LastEntry,
        effort: u64,
        inquiry: &mut Inquiry,
    ) -> Reply {
        let scenario = match self.circuit.solve(&wanted, effort) {
            Reply::Possible(scenario) => self.plainest(scenario, wanted.into(), after, inquiry),
            other => return other,
        };
        let witness = self.confirm(&scenario, last, inquiry);
        inquiry.offer(witness);
        Reply::Possible(scenario)
    }

    /// The same, for a log that has an empty round in place of its latest move.
    fn search_with_an_empty_round(
        &self,
        before: &UnknownGame,
        effort: u64,
        inquiry: &mut Inquiry,
    ) -> Reply {
        if !before.question.minds_an_empty_round() {
            return Reply::Impossible;
        }
        let (circuit, after) = (self.circuit, before.after(NextStep::EmptyRound));
        let is_met = after.is_met();
        // If that round changes nothing, the log without it meets the goal too, and is shorter.
        if is_met == before.is_met() {
            return Reply::Impossible;
        }
        // It must follow a round that has cards, or else just the calls before the rounds.
        let can_be_written = match &self.moves[..self.moves.len() - 1] {
            [] => !self.opening.has_calls.unwrap_or(FALSE),
            made @ [.., latest] => {
                circuit.or(latest.opens, circuit.any(made.iter().map(|own| !own.is_call)))
            }
        };
        self.search(&after, [is_met, can_be_written], LastEntry::EmptyRound, effort, inquiry)
    }

    /// The start sees that a log has calls, even if it then stops the game on every side. That log has
    /// one move, which is never made, so no longer game stands for it.
    fn meets_goal_with_an_unmade_call(
        &self,
        started: &UnknownGame,
        is_met: Wire,
        effort: u64,
    ) -> Reply {
        let circuit = self.circuit;
        let is_over = started.sides.iter().map(|side| circuit.or(side.stopped, side.is_error()));
        circuit.solve(&[is_met, self.awaits_a_call(), circuit.all(is_over)], effort)
    }

    /// Touched games can go if they have all met the goal at this length: either there are none, or
    /// the shortest game is no longer than this. But a fault at the end of a log can hide a mark
    /// until a later move, and a log that awaits a call cannot end here at all.
    fn games_to_keep(&self, after: &UnknownGame, is_met: Wire) -> Keep {
        let circuit = self.circuit;
        let cannot_end_here = circuit.or(!is_met, self.awaits_a_call());
        let is_hidden = circuit.and(after.is_touched(), cannot_end_here);
        if circuit.rules_out(is_hidden, SIDE_EFFORT) { Keep::Untouched } else { Keep::All }
    }

    /// Another game of this length, with as few needless violations as can be had, and a simple deal.
    /// Each preference in turn is added to what is wanted, if the solver finds a game that has it.
    fn plainest(
        &self,
        mut scenario: Scenario,
        mut wanted: Vec<Wire>,
        after: &UnknownGame,
        inquiry: &Inquiry,
    ) -> Scenario {
        let preferences = self.preferences(after);
        let floor = inquiry.work.left().saturating_sub(PLAINNESS_WORK);
        // The first scenario is older than the preferences' gates, and has no values for them.
        let mut knows_the_preferences = false;
        for preference in preferences {
            if inquiry.work.left() <= floor {
                break;
            }
            wanted.push(preference);
            if knows_the_preferences && scenario.holds(preference) {
                continue;
            }
            match self.circuit.solve(&wanted, SIDE_EFFORT).scenario() {
                Some(plainer) => {
                    scenario = plainer;
                    knows_the_preferences = true;
                }
                None => _ = wanted.pop(),
            }
        }
        scenario
    }

    /// The most welcome first.
    fn preferences(&self, after: &UnknownGame) -> Vec<Wire> {
        let clean_steps: Vec<_> = self.has_violation.iter().map(|&any| !any).collect();
        let mut preferences = vec![self.circuit.all(clean_steps.clone())];
        preferences.extend(clean_steps);
        for side in &after.sides {
            let (end, _) = side.finished();
            let hits = side.step.hits.iter().chain(&end.step.hits);
            let needless = hits.filter(|hit| after.question.goal != Goal::Breaks(hit.rule));
            preferences.extend(needless.map(|hit| !hit.applies));
        }
        preferences.extend(self.opening.preferences());
        preferences
    }

    /// One of these games, as the first side writes it for which the real table agrees.
    fn confirm(
        &self,
        scenario: &Scenario,
        last: LastEntry,
        inquiry: &mut Inquiry,
    ) -> Option<Witness> {
        inquiry
            .question
            .writers()
            .into_iter()
            .find_map(|side| inquiry.check.confirm(self.written_by(side, scenario, last)?, side))
    }

    fn written_by(&self, side: usize, scenario: &Scenario, last: LastEntry) -> Option<Transcript> {
        let opening = self.opening.in_scenario(scenario, side)?;
        let mut game = Transcript::new(opening);
        for next in &self.moves[..self.moves.len() - usize::from(last == LastEntry::EmptyRound)] {
            let made = next.in_scenario(scenario, side)?;
            // A call may have begun the round that a card leads.
            let begins_a_round = match game.round_starts.len().checked_sub(1) {
                Some(latest) => scenario.holds(next.leads) && game.cards_in_round(latest) > 0,
                None => !scenario.holds(next.opens),
            };
            if begins_a_round {
                game.begin_round();
            }
            game.moves.push(made);
        }
        match last {
            LastEntry::Move => {}
            LastEntry::UnmadeCall => game.moves.push(Move::Call(Call(0))),
            LastEntry::EmptyRound => {
                // Calls that would have begun it go with the round before.
                game.round_starts.truncate(game.rounds_begun());
                game.begin_round();
            }
        }
        Some(game)
    }
}
