//! Runs a game: it asks a player for each move, and makes it.

use super::agent::Foul;
use super::dice::Dice;
use super::seats::Seats;
use super::start::Start;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Fault, Probe, Seat};
use crate::limits;
use crate::model::{Rule, RuleSet};
use crate::table::{Lookahead, Move, Observer, Standing, State, Transcript};
use crate::wording::quoted;

/// What a player comes up with at its turn.
pub enum Pick {
    Move(Move),
    NoLegalMove,
    /// In a well: the promises let no figure come, so the input is over.
    NoFigure,
    /// A person leaves the game.
    Leave,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// By the rules, or by the last card.
    Over,
    /// By the length that was asked for.
    CutShort,
    /// Whoever was to move had no legal move.
    Stuck,
    /// By a person, before its end.
    Left,
    Fault(Fault),
}

/// Follows a game.
pub trait Follower: Observer {
    /// Whether to try every move of a turn for `restricted`, and not only until a legal one is found.
    const WEIGHS_CHOICES: bool = false;
    /// Whether a figure that has no legal move gives way to another.
    const SWAPS_FIGURES: bool = false;

    /// A rule is the first to forbid some move of this turn. It may be told more than once.
    #[inline]
    fn restricted(&mut self, _rule: usize) {}

    /// A deal is about to begin.
    #[inline]
    fn dealt(&mut self, _start: &Start) {}

    /// It has been played as far as it goes, and is about to be finished.
    #[inline]
    fn played_to(&mut self, _ending: Ending, _last: &State, _rules: &RuleSet) {}

    /// Its scores have been added to the totals.
    #[inline]
    fn counted(&mut self, _standing: &Standing, _rules: &RuleSet) {}

    #[inline]
    fn fouled(&mut self, _seat: Seat, _foul: Foul) {}

    /// A search has had to decide without a deal that fits what it has seen.
    #[inline]
    fn guessed(&mut self) {}

    #[inline]
    fn moving(&mut self, _next: Move, _before: &State, _rules: &RuleSet) {}

    #[inline]
    fn moved(&mut self, _after: &State) {}
}

/// Plays a game on to its end, or until it has `length` rounds, or moves in a well.
pub fn play(
    rules: &RuleSet,
    state: &mut State,
    length: usize,
    seats: &mut Seats,
    dice: &mut Dice,
    follower: &mut impl Follower,
) -> Result<Ending, Diagnostic> {
    while !state.is_over() && !state.is_played_out(rules) {
        let so_far = if rules.well().is_some() { state.moves() } else { state.rounds() };
        if so_far >= length && state.between_rounds() {
            return Ok(Ending::CutShort);
        }
        if state.calls_in_a_row() == limits::CALLS_IN_A_ROW {
            return Err(endless(rules, state));
        }
        let next = match seats.pick(state, dice, follower) {
            Pick::Move(next) => next,
            Pick::NoLegalMove => return Ok(Ending::Stuck),
            Pick::Leave => return Ok(Ending::Left),
            Pick::NoFigure => return Ok(Ending::Over),
        };
        follower.moving(next, state, rules);
        if let Err(fault) = state.step(rules, next, follower) {
            return Ok(Ending::Fault(fault));
        }
        follower.moved(state);
    }
    if !state.ended_stuck(rules) {
        return Ok(Ending::Over);
    }
    // The turn that ended it has been weighed by the table, and not yet for the follower.
    let mut lookahead = Lookahead::default();
    for next in state.offered(rules) {
        if let Some(rule) = lookahead.objection(state, rules, next) {
            follower.restricted(rule);
        }
    }
    Ok(Ending::Stuck)
}

impl Observer for Transcript {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {}
}

impl Follower for Transcript {
    fn moving(&mut self, next: Move, before: &State, rules: &RuleSet) {
        self.push(next, before, rules);
    }
}

fn endless(rules: &RuleSet, state: &State) -> Diagnostic {
    let Some(phase) = state.phase(rules) else {
        let player = rules.vocabulary.player(state.mover());
        let message =
            format!("{player} has laid no card after {} calls, the limit", limits::CALLS_IN_A_ROW);
        let offers = rules.tricks().into_iter().flat_map(|tricks| &tricks.offers);
        let mistake = Diagnostic::new(Code::Limit, message)
            .with_help("let a rule or the offer's `when` say how often a call may be made");
        return offers
            .take(1)
            .fold(mistake, |mistake, offer| mistake.at(rules.sources.site(offer.span)));
    };
    let name = quoted(&rules.vocabulary.phases[phase]);
    let message =
        format!("the phase {name} is not over after {} calls, the limit", limits::CALLS_IN_A_ROW);
    Diagnostic::new(Code::Limit, message)
        .at(rules.sources.site(rules.phases()[phase].span))
        .with_help("see that its `until` comes true when calls are made at random")
}
