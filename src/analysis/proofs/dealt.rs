//! The deals that `generate` could make. `circuit/deal.rs` says the same of all deals at once.

use crate::circuit::{Circuit, HandSizes, UnknownOpening, WorkLimit};
use crate::eval::{CardSet, Machine, Register, Value};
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
    let mut machine = Machine::new(opening.registers(rules));
    let seats = rules.vocabulary.seats();
    let hands: Vec<_> = seats
        .map(|seat| CardSet::from_value(machine[Register::HANDS.plus(seat.index())]))
        .collect();
    let size = hands[0].len();
    let is_even = hands.iter().all(|hand| hand.len() == size);
    let has_its_size = match rules.deal() {
        Some(deal) => {
            let [fewest, most] = deal.each.each_ref().map(|end| end.eval(&mut machine).max(0));
            machine.fault.is_none() && (fewest..=most).contains(&(size as Value))
        }
        None => sizes == HandSizes::Any || size == rules.vocabulary.deck.len() / hands.len(),
    };
    has_hands && is_even && has_its_size && has_room_aside(&hands, &machine, rules)
}

/// Whether the cards that `deal` sets aside are among those that are left over.
fn has_room_aside(hands: &[CardSet], machine: &Machine, rules: &RuleSet) -> bool {
    let vocabulary = &rules.vocabulary;
    let mut rest = vocabulary.whole_deck();
    let piles = rules.piles().iter().map(|pile| CardSet::from_value(machine[pile.register]));
    for cards in hands.iter().copied().chain(piles) {
        rest = vocabulary.without(rest, cards);
    }
    for &given in rules.deal().into_iter().flat_map(|deal| &deal.aside) {
        let card = vocabulary.set_of([machine[given]]);
        if !(card - rest).is_empty() {
            return false;
        }
        rest = vocabulary.without(rest, card);
    }
    true
}
