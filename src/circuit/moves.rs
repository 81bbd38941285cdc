//! Any one move of a log, as each of some rule sets reads it.

use super::gates::Circuit;
use super::solver::Scenario;
use super::state::{StepEffects, UnknownState};
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Calls, Field, Kind, LARGEST, Register, Value};
use crate::table::{Call, Card, Move};

#[derive(Clone)]
pub struct UnknownMove {
    pub is_call: Wire,
    /// Whether it is a call that the log has before its rounds.
    pub opens: Wire,
    /// Whether the log has it, or for a call the next card, as the first card of a round.
    pub leads: Wire,
    /// For each rule set: the call, and the card or the figure.
    calls: Vec<Word>,
    pieces: Vec<Word>,
    pub position: Word,
    pub rotation: Word,
    /// Whether the rule sets may disagree on how many cards a round has.
    rounds_may_differ: bool,
}

impl UnknownMove {
    /// The move that comes next. `may_open` is false once the log has a round.
    ///
    /// It is a call or a card, and leads a round or not, as one of the sides expects. That loses no
    /// game, as a move that no side expects is made by none.
    pub fn new(circuit: &Circuit, sides: &[UnknownState], may_open: Wire) -> Self {
        let (first, last) = (&sides[0], &sides[sides.len() - 1]);
        let opens = match (first.is_in_the_opening(), last.is_in_the_opening()) {
            (own, other) if own == other => own,
            _ => circuit.and(circuit.input(), may_open),
        };
        let mut is_call = opens;
        for side in sides.iter().filter(|side| side.rules.has_calls_during_play()) {
            is_call = circuit.or(is_call, circuit.and(circuit.input(), side.takes_a_call()));
        }
        let rounds_may_differ = rounds_may_differ(sides);
        // With rounds of one size, the sides that are still playing all expect the same.
        let follows_first = if rounds_may_differ {
            circuit.input()
        } else {
            circuit.and(!first.stopped, !first.is_error())
        };
        let leads = circuit.choice(follows_first, first.next_card_leads(), last.next_card_leads());

        let any_name = |kind| {
            let readers: Vec<_> = sides.iter().map(|side| (&side.rules.vocabulary, kind)).collect();
            circuit.any_name(&readers, false).0
        };
        let unread = || vec![Word::from(0); sides.len()];
        let is_well = first.rules.well().is_some();
        let piece = if is_well { Kind::Figure } else { Kind::Card };
        let any_number = || if is_well { circuit.number(-LARGEST, LARGEST) } else { 0.into() };
        Self {
            is_call,
            opens,
            leads,
            calls: if is_call == FALSE { unread() } else { any_name(Kind::Call(Calls::Any)) },
            pieces: if is_call == TRUE { unread() } else { any_name(piece) },
            position: any_number(),
            rotation: any_number(),
            rounds_may_differ,
        }
    }

    /// Makes it in the state of one of the sides.
    pub fn make(&self, state: &mut UnknownState, side: usize) {
        state.step = StepEffects::default();
        let Some(tricks) = state.rules.tricks() else {
            return state.drop_figure(&self.pieces[side], &self.position, &self.rotation);
        };
        let mut misfits = FALSE;
        if self.rounds_may_differ {
            misfits = state.count_off_a_card(self.leads, !self.is_call);
        }
        state.call_or_play(
            tricks,
            [self.is_call, self.opens],
            &self.calls[side],
            &self.pieces[side],
        );
        state.unreadable = state.circuit.or(state.unreadable, misfits);
    }

    /// Whether it is a card that whoever moves in the first side's state does not hold.
    pub fn is_a_card_not_held(&self, state: &UnknownState) -> Wire {
        let circuit = state.circuit;
        let is_held =
            circuit.has(&state.movers_hand(), &circuit.field(&self.pieces[0], Field::INDEX));
        circuit.and(!self.is_call, !is_held)
    }

    /// The call or the card in one game, unless that side lacks it.
    pub fn in_scenario(&self, scenario: &Scenario, side: usize) -> Option<Move> {
        if scenario.holds(self.is_call) {
            let call = u16::try_from(self.calls[side].value(scenario)).ok()?;
            Some(Move::Call(Call(call)))
        } else {
            let card = Kind::Card.index_of(self.pieces[side].value(scenario));
            Some(Move::Play(Card(card as u8)))
        }
    }
}

fn rounds_may_differ(sides: &[UnknownState]) -> bool {
    sides.len() > 1 && sides.iter().any(|side| side.rules.round_size().is_none())
}

/// Ends the log with a round that has no card yet.
///
/// In the middle of a round that has one size on all sides, no side reads such a log. There it does
/// nothing, which adds only a game that the circuit has already.
pub fn add_an_empty_round(sides: &mut [UnknownState]) {
    let rounds_may_differ = rounds_may_differ(sides);
    for state in sides {
        state.step = StepEffects::default();
        state.has_empty_round = true;
        if rounds_may_differ {
            let misfits = state.count_off_a_card(TRUE, TRUE);
            state.unreadable = state.circuit.or(state.unreadable, misfits);
        }
    }
}

/// In `cards_due`, for a side that no longer knows how long a round is.
pub(super) const ANY_NUMBER_DUE: Value = -1;

impl UnknownState<'_> {
    /// Says whether the log's rounds have another length than this side needs.
    ///
    /// A side that has stopped still minds the round in which it did, as `Replay::check_round` has
    /// looked at that. It minds the later ones too if all of its rounds have one size.
    fn count_off_a_card(&mut self, leads: Wire, on: Wire) -> Wire {
        let circuit = self.circuit;
        let missing = self.read(Register::MISSING);
        let due_in_play = circuit.choose(self.is_between_rounds(), &0.into(), &missing);
        let due = circuit.choose(self.stopped, &self.cards_due, &due_in_play);
        let is_minded = !circuit.is(&due, ANY_NUMBER_DUE);
        let misfits = circuit.all([on, is_minded, circuit.xor(leads, circuit.is(&due, 0))]);

        let size = match self.rules.round_size() {
            Some(size) => Word::from(size as Value),
            None => circuit.choose(self.stopped, &ANY_NUMBER_DUE.into(), &self.taking_part()),
        };
        let with_this_card = circuit.choose(leads, &size, &due);
        let later = circuit.map(&with_this_card, |due| (due - 1).max(ANY_NUMBER_DUE));
        self.cards_due = circuit.choose(on, &later, &self.cards_due);
        misfits
    }
}
