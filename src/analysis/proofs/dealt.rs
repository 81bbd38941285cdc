//! The deals that `generate` could make. `circuit/deal.rs` says the same of all deals at once.

use crate::circuit::{Circuit, HandSizes, UnknownOpening, WorkLimit};
use crate::eval::{Machine, Register};
use crate::model::{Hands, Moment, Rule, RuleSet, reads};
use crate::table::Opening;

const WORK: u64 = 5_000_000;

/// With no `deal`, smaller hands are dealt only after a rule has turned the largest ones down.
/// Where that is not ruled out, all sizes are allowed, which loses no deal.
pub fn hand_sizes(rules: &RuleSet) -> HandSizes {
    if rules.deal().is_some() || rules.hands() == Hands::Unused {
        return HandSizes::Largest;
    }
    let circuit = Circuit::new(&WorkLimit::new(WORK));
    let Ok(opening) = UnknownOpening::new(&circuit, &[rules]) else { return HandSizes::Any };
    let mut state = opening.sides[0].fork();
    state.start();
    let may_mind_the_cards = |rule: &Rule| {
        rule.moment != Moment::Start || reads(rule.inputs()).contains(&Register::HANDS)
    };
    let is_turned_down =
        circuit.and(opening.is_random_deal(0, HandSizes::Largest), state.broke(may_mind_the_cards));
    if circuit.rules_out(is_turned_down, WORK) { HandSizes::Largest } else { HandSizes::Any }
}

/// Whether `generate` could deal these hands and piles, if the start accepts them.
pub fn could_be_dealt(opening: &Opening, rules: &RuleSet) -> bool {
    is_random_deal(opening, rules, hand_sizes(rules))
}

pub fn is_random_deal(opening: &Opening, rules: &RuleSet, sizes: HandSizes) -> bool {
    let stated = opening.stated();
    let has_hands = stated.contains(&Register::HANDS);
    if rules.hands() == Hands::Unused {
        let lists_a_pile = rules.piles().iter().any(|pile| stated.contains(&pile.register));
        return !lists_a_pile && opening.stack().is_none();
    }
    let seats = rules.vocabulary.seats();
    let lengths = Vec::from_iter(seats.map(|seat| opening.hand(seat, rules).len()));
    let size = lengths[0];
    let has_its_size = match rules.deal() {
        Some(deal) => (deal.hand_sizes(&mut Machine::new(opening.registers(rules))))
            .is_some_and(|sizes| sizes.contains(&size)),
        None => sizes == HandSizes::Any || size == rules.vocabulary.deck.len() / lengths.len(),
    };
    let is_even = lengths.iter().all(|&length| length == size);
    has_hands && is_even && has_its_size && opening.left_over(rules).dealt_twice.is_empty()
}
