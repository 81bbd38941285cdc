//! Anything that a log may settle before its first move, as each of some rule sets reads it.

use super::deal::{HandSizes, UnknownDeal};
use super::gates::Circuit;
use super::givens;
use super::givens::GivenValue;
use super::names::Mismatch;
use super::solver::Scenario;
use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use crate::eval::{CardSet, NONE, Register, Value};
use crate::limits;
use crate::model::{RuleSet, reads};
use crate::table::Opening;

pub struct UnknownOpening<'a> {
    circuit: &'a Circuit,
    /// One for each rule set, before the start.
    pub sides: Vec<UnknownState<'a>>,
    /// Whether the log has calls before its rounds. It is left out if no rule set asks, or if none reads any call.
    pub has_calls: Option<Wire>,
    /// Whether it draws a stack of its own.
    pub has_stack: Wire,
    deal: UnknownDeal,
    givens: Vec<GivenValue>,
}

impl<'a> UnknownOpening<'a> {
    pub fn new(circuit: &'a Circuit, all: &[&'a RuleSet]) -> Result<Self, Mismatch> {
        let mut sides: Vec<_> = all.iter().map(|rules| UnknownState::new(circuit, rules)).collect();
        let givens = givens::give(circuit, &mut sides)?;
        let deal = UnknownDeal::new(circuit, &mut sides)?;

        let has_stack = draw_any_stack(circuit, &mut sides);

        let asks = |rules: &&RuleSet| {
            let between_deals = rules.as_match().into_iter().flat_map(|as_match| {
                as_match.givens.iter().map(|given| &given.value).chain([&as_match.until])
            });
            reads(rules.expressions().chain(between_deals)).contains(&Register::CALLS_KNOWN)
        };
        let has_a_phase = |rules: &&RuleSet| !rules.phases().is_empty();
        let mut has_calls = None;
        if all.iter().any(asks) && all.iter().any(has_a_phase) {
            let wire = *has_calls.insert(circuit.input());
            for side in &mut sides {
                side.write(Register::CALLS_KNOWN, wire.into());
                if side.rules.phases().is_empty() {
                    side.unreadable = circuit.or(side.unreadable, wire);
                }
            }
        }
        Ok(Self { circuit, sides, has_calls, has_stack, deal, givens })
    }

    /// Whether `generate` could deal this under the rules of one side, if their start accepts it.
    pub fn is_random_deal(&self, side: usize, sizes: HandSizes) -> Wire {
        self.circuit.and(!self.has_stack, self.deal.is_random_deal(&self.sides[side], sizes))
    }

    /// What makes a game easier to read, the most welcome first. None of these is ever required.
    pub fn preferences(&self) -> Vec<Wire> {
        let (circuit, first) = (self.circuit, &self.sides[0]);
        let givens = || self.givens.iter();
        let mut wanted = vec![!self.deal.has_hands];
        wanted.extend(self.deal.piles_listed().map(|is_listed| !is_listed));
        wanted.extend(givens().map(|given| !given.is_stated));

        for (low, high) in [(-1000, 1000), (0, 10)] {
            let is_small = |given: &GivenValue| {
                let is_inside = circuit.between(&given.value, &low.into(), &high.into());
                circuit.or(circuit.is(&given.value, NONE), is_inside)
            };
            wanted.push(circuit.all(givens().filter(|given| given.is_number).map(is_small)));
        }

        let vocabulary = &first.rules.vocabulary;
        let players = vocabulary.players.len();
        let sizes: Vec<_> = (0..players).map(|seat| circuit.size(&first.hand(seat))).collect();
        for size in 1..=vocabulary.deck.len() / players.max(1) {
            wanted.push(circuit.all(sizes.iter().map(|own| circuit.is(own, size as Value))));
        }
        wanted.retain(|&wire| wire != TRUE && wire != FALSE);
        wanted
    }

    /// Whether the givens have another effect than in one game. Logs that give the same values to
    /// each side, and that the same sides can read, are the same opening however they are written.
    pub fn differs_from(&self, scenario: &Scenario) -> Wire {
        let circuit = self.circuit;
        let values = self.givens.iter().map(|given| {
            let word = self.sides[given.side].read(given.register);
            !circuit.is(&word, word.value(scenario))
        });
        let readers = self
            .sides
            .iter()
            .map(|side| side.unreadable.flipped_if(scenario.holds(side.unreadable)));
        circuit.any(values.chain(readers))
    }

    /// The opening of one game as one of the sides would write it, unless that side cannot read it.
    pub fn in_scenario(&self, scenario: &Scenario, side: usize) -> Option<Opening> {
        let state = &self.sides[side];
        if scenario.holds(state.unreadable) {
            return None;
        }
        let mut opening = Opening::default();
        for given in &self.givens {
            if given.side == side && scenario.holds(given.is_stated) {
                opening.give(given.register, given.value.value(scenario));
            }
        }
        if scenario.holds(self.deal.has_hands) {
            for player in state.rules.vocabulary.seats() {
                opening
                    .deal(player, CardSet::from_value(state.hand(player.index()).value(scenario)));
            }
        }
        for pile in state.rules.piles() {
            if scenario.holds(self.deal.lists(pile)) {
                let order = pile.order.into_iter().flat_map(|order| order.places().take(pile.size));
                for register in [pile.register].into_iter().chain(order) {
                    opening.give(register, state.read(register).value(scenario));
                }
            }
        }
        Some(opening)
    }
}

/// Says whether the log draws one. The start takes the blocks to be any, so only its width is needed.
fn draw_any_stack(circuit: &Circuit, sides: &mut [UnknownState]) -> Wire {
    let takes_one = |side: &UnknownState| side.rules.well().is_some_and(|well| well.stack_optional);
    if !sides.iter().any(takes_one) {
        return FALSE;
    }
    let width = circuit.one_of((0..=limits::SET_SIZE as Value).chain([NONE]));
    let has_stack = !circuit.is(&width, NONE);
    for side in sides {
        side.drawn_width = width.clone();
        if !takes_one(side) {
            side.unreadable = circuit.or(side.unreadable, has_stack);
        }
    }
    has_stack
}
